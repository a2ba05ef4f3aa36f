package lsp

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// openInput starts a project, up to where a third entry of its input section would stand.
const openInput = "project {\n  input version=2 {\n    action { name=Jump }\n    context { name=Menu }\n    "

func TestCompletion(t *testing.T) {
	c := start(t, "")
	for _, tc := range []struct {
		text      string   // | is the cursor
		offers    []string // texts to insert
		withholds []string // labels
	}{
		{text: "pro|", offers: []string{"project version=1 {}"}},
		{
			text:      "project {\n  engine {}\n  |",
			offers:    []string{"physics {}", "input version=2 {}", "native=false"},
			withholds: []string{"engine"},
		},
		{
			text:      "project {\n  engine {\n    fixedHz=\n    max|\n  }\n}",
			offers:    []string{"maxFixedSteps=4"},
			withholds: []string{"fixedHz", "name"},
		},
		{text: "engine { spikeMs=1 fi|xedHz=3 }", offers: []string{"fixedHz"}, withholds: []string{"spikeMs"}},
		{text: "engine { crashScene=|", offers: []string{"true"}, withholds: []string{"fixedHz"}},
		{text: "engine {\n  fixedHz=|\n  spikeMs=1\n}", offers: []string{"60"}, withholds: []string{"spikeMs"}},
		{text: "project { defaultSpace=| }", offers: []string{`"3d"`}},
		{text: "project { defaultSpace=\"|\" }", offers: []string{"3d"}},
		{text: "project { input { | } }", offers: []string{"axes {}"}, withholds: []string{"action"}},
		{text: openInput + "action { type=ax| }\n  }\n}", offers: []string{"axis2"}, withholds: []string{"name"}},
		{
			text:      openInput + "action {\n      bind=[\"Key.A/Key.|",
			offers:    []string{"Key.D", "Pad.LT"},
			withholds: []string{"invert"},
		},
		{text: openInput + "action { bind=[\"Key.A\", |] }", offers: []string{`"Mouse.Left"`}},
		{text: openInput + "action { bind=[\"Pad.LT |\"] }", offers: []string{"invert"}, withholds: []string{"Key.A"}},
		{text: openInput + "action { bind=[\"Key.A\"] | }", offers: []string{"buffer=0"}, withholds: []string{"Key.A"}},
		{text: openInput + "context {\n      actions=[\n|\n", offers: []string{"Jump"}, withholds: []string{"Menu"}},
		{text: openInput + "stack=|\n  }\n}", offers: []string{"[Menu]"}},
		{
			text:      "project { physics { layers=[A, B] collide { A=[] | } } }",
			offers:    []string{"B=[]"},
			withholds: []string{"A"},
		},
		{text: "project { physics { layers=[A, B] collide { A=[A, | } } }", offers: []string{"B"}},
		{text: "project { animation { event \"E\" payload=| {} } }", offers: []string{"float"}},
		{text: "project { defaults { audio { bus.m| } } }", offers: []string{"bus.music.volume=1"}},
		{text: "project { lint { ignore=[\"slow-|\"] } }", offers: []string{"slow-simulation"}},
		{
			text:      "scenario { events=[\"3:|\"] machine \"m\" {} }",
			offers:    []string{"m.timer-start"},
			withholds: []string{"step-frame"},
		},
		{text: "project { module=\"g\"| }", withholds: []string{"name"}},
		{text: "project version=|", withholds: []string{"project"}},
		{text: "engine {\n  fixedHz:|\n}", withholds: []string{"spikeMs"}},
		{text: "engine { // a |\n}", withholds: []string{"spikeMs"}},
		{text: "project { | }", offers: []string{`name=""`}},
		{text: "project { eng| { fixedHz=60 } }", offers: []string{"engine"}},
		{text: "project {\n  input ver|\n}", offers: []string{"version=2"}, withholds: []string{"name"}},
		{text: "project { input version=| {} }", offers: []string{"2"}},
		{text: openInput + "action { bind=[\"Key.A\"|] }", withholds: []string{"Key.A"}},
		{text: openInput + "action { bind=[\"Pad.LT scale=|\"] }", withholds: []string{"invert"}},
		{text: openInput + "action { bind=[\"|\"] }", offers: []string{"Pad.A"}, withholds: []string{"Pad.LeftStick"}},
		{text: openInput + "action { type=axis2 bind=[\"|\"] }", offers: []string{"Pad.LeftStick"}},
		{text: "project { weather { | } }", withholds: []string{"name"}},
	} {
		var texts, labels []string
		for _, item := range ask[[]completionItem](c, "completion", tc.text) {
			texts = append(texts, item.TextEdit.NewText)
			labels = append(labels, item.Label)
		}
		for _, text := range tc.offers {
			assert.Contains(t, texts, text, tc.text)
		}
		for _, label := range tc.withholds {
			assert.NotContains(t, labels, label, tc.text)
		}
	}
}

func itemLabelled(t *testing.T, items []completionItem, label string) completionItem {
	t.Helper()
	i := slices.IndexFunc(items, func(item completionItem) bool { return item.Label == label })
	require.NotEqual(t, -1, i, "%s is not offered", label)
	return items[i]
}

func TestCompletionReplacesTheWholeWord(t *testing.T) {
	const src = openInput + `action { bind=["Key.A/Key.Sp|a"] } } }`
	item := itemLabelled(t, ask[[]completionItem](start(t, ""), "completion", src), "Key.B")
	assert.Contains(t, apply(src, []textEdit{item.TextEdit}), `"Key.A/Key.B"`)
}

func TestCompletionWithSnippets(t *testing.T) {
	c := start(t, `"textDocument":{"completion":{"completionItem":{"snippetSupport":true}}}`)
	items := ask[[]completionItem](c, "completion", "project { | }")
	for label, want := range map[string]string{
		"native": "native=${1:false}",
		"name":   `name="$1"`,
		"input":  "input version=2 {\n\t$0\n}",
	} {
		item := itemLabelled(t, items, label)
		assert.Equal(t, want, item.TextEdit.NewText)
		assert.Equal(t, formatSnippet, item.Format)
	}
}
