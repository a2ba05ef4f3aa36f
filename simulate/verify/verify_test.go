package verify_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/simulate/verify"
)

func Example() {
	scenario := verify.Scenario{
		File:   "boss",
		Budget: simulate.Budget{Frame: new(0.1)},
		Inputs: []verify.Input{verify.File("../../testdata/hitch.csv", trace.Options{})},
	}
	report := verify.Run(slices.Values([]verify.Scenario{scenario}))
	fmt.Println(report.Status() == verify.Passed)
	fmt.Println(report.Scenarios[0].Traces[0].Limits[0].Breach)
	// Output:
	// false
	// frame 4 took 0.412 s, 0.312 s more than the 0.1 s allowed
}

func TestTheGravestStatusWins(t *testing.T) {
	good := verify.Pattern("60fps*9")
	bad := verify.Pattern("1s")
	doubted := verify.Pattern("60fps*9")
	doubted.Doubts = []trace.Doubt{{Kind: "defaults"}}
	strict := simulate.Budget{Dropped: new(int64)}
	for name, c := range map[string]struct {
		verify.Scenario
		want verify.Status
	}{
		"kept":           {verify.Scenario{Budget: strict, Inputs: []verify.Input{good}}, verify.Passed},
		"broken":         {verify.Scenario{Budget: strict, Inputs: []verify.Input{good, bad}}, verify.Failed},
		"a mistake":      {verify.Scenario{Mistake: errors.New("x"), Inputs: []verify.Input{good}}, verify.Failed},
		"in doubt":       {verify.Scenario{Inputs: []verify.Input{doubted}}, verify.Unjudged},
		"doubts allowed": {verify.Scenario{Budget: simulate.Budget{AllowDoubts: true}, Inputs: []verify.Input{doubted}}, verify.Passed},
		"unreadable":     {verify.Scenario{Budget: strict, Inputs: []verify.Input{verify.File("none", trace.Options{}), bad}}, verify.Unjudged},
		"an empty input": {verify.Scenario{Inputs: []verify.Input{{}}}, verify.Unjudged},
		"no input":       {verify.Scenario{}, verify.Unjudged},
	} {
		assert.Equal(t, c.want, verify.Run(slices.Values([]verify.Scenario{c.Scenario})).Status(), name)
	}
	assert.Equal(t, verify.Unjudged, verify.Run(slices.Values([]verify.Scenario{})).Status())
}

// A played is a trace of 100 s.
type played struct {
	lost, stutter, low float64
	stalls             int64
}

func baselineText(traces ...played) string {
	var objects []string
	for i, p := range traces {
		objects = append(objects, fmt.Sprintf(`{"file":"%d","ok":true,"summary":{"wall_time":100,"lost_time":%g,"stutter_rate":%g,"low_1_fps":%g,"stalls":%d}}`,
			i, p.lost, p.stutter, p.low, p.stalls))
	}
	return `{"version":1,"scenarios":[{"file":"a","traces":[` + strings.Join(objects, ",") + `]}]}`
}

func heldTo(t *testing.T, text string, traces ...played) *verify.Report {
	t.Helper()
	baseline, err := verify.ReadBaseline(strings.NewReader(text))
	require.NoError(t, err)
	scenario := verify.ScenarioResult{Scenario: verify.Scenario{File: "a"}}
	for i, p := range traces {
		summary := simulate.Summary{WallTime: 100, LostTime: p.lost, StutterRate: p.stutter, Low1FPS: p.low, Stalls: p.stalls}
		scenario.Traces = append(scenario.Traces, verify.TraceResult{File: fmt.Sprint(i), Summary: summary})
	}
	report := &verify.Report{Scenarios: []verify.ScenarioResult{scenario}}
	report.HoldTo(baseline, verify.DefaultTolerance)
	return report
}

func TestWorseIsPastBothToleranceAndFloor(t *testing.T) {
	for _, c := range []struct {
		before, after []played
		worse         string
	}{
		{[]played{{lost: 0}}, []played{{lost: 0.05}}, ""},
		{[]played{{lost: 0}}, []played{{lost: 0.051}}, verify.LostShare},
		{[]played{{lost: 2}}, []played{{lost: 2.2}}, ""},
		{[]played{{lost: 2}}, []played{{lost: 2.21}}, verify.LostShare},
		{[]played{{stutter: 1}}, []played{{stutter: 2}}, ""},
		{[]played{{stutter: 1}}, []played{{stutter: 2.1}}, verify.StutterRate},
		{[]played{{stutter: 30}}, []played{{stutter: 33}}, ""},
		{[]played{{low: 60}}, []played{{low: 54}}, ""},
		{[]played{{low: 60}}, []played{{low: 53.9}}, verify.Low1FPS},
		{[]played{{low: 5}}, []played{{low: 4}}, ""},
		{[]played{{lost: 9, stutter: 9, low: 9, stalls: 9}}, []played{{low: 60}}, ""},
		// The median passes over one bad capture of three, and lies between the two of two.
		{[]played{{low: 60}}, []played{{low: 10}, {low: 60}, {low: 60}}, ""},
		{[]played{{low: 60}}, []played{{low: 50}, {low: 60}}, ""},
		{[]played{{low: 60}}, []played{{low: 40}, {low: 60}}, verify.Low1FPS},
		// One more stall anywhere fails, but a trace that is added or removed does not.
		{[]played{{}, {}, {}}, []played{{}, {}, {stalls: 1}}, verify.Stalls},
		{[]played{{stalls: 1}}, []played{{stalls: 1}, {stalls: 1}}, ""},
		{[]played{{stalls: 1}}, []played{{stalls: 2}, {}, {}, {}}, verify.Stalls},
		{[]played{{stalls: 1}, {}}, []played{{stalls: 1}}, ""},
		{[]played{{stalls: 2}, {stalls: 2}}, []played{{stalls: 3}}, verify.Stalls},
		{[]played{{stalls: 2}, {stalls: 2}}, []played{{stalls: 3}, {stalls: 1}}, ""},
	} {
		report := heldTo(t, baselineText(c.before...), c.after...)
		worse := ""
		for _, change := range report.Scenarios[0].Changes {
			if !change.OK {
				worse += change.Name
			}
		}
		assert.Equal(t, c.worse, worse, "%v to %v", c.before, c.after)
		assert.Equal(t, c.worse == "", report.Status() == verify.Passed)
	}
}

func TestFewerTracesUnderNewNamesHideNoStall(t *testing.T) {
	text := strings.ReplaceAll(baselineText(played{stalls: 2}, played{stalls: 2}), `"file":"0"`, `"file":"old"`)
	assert.Equal(t, verify.Failed, heldTo(t, text, played{stalls: 3}).Status())
	assert.Equal(t, verify.Passed, heldTo(t, text, played{stalls: 2}).Status())
}

func TestABaselineInDoubtIsNotCompared(t *testing.T) {
	text := strings.Replace(baselineText(played{lost: 50}), `"ok":true`, `"ok":false,"doubts":[{"kind":"unit"}]`, 1)
	assert.Equal(t, verify.Unjudged, heldTo(t, text, played{lost: 9}).Status())
}

func TestABaselineReadsAsWindowsSavesIt(t *testing.T) {
	text := baselineText(played{low: 60})
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{wide, "\uFEFF" + text + "\r\n"} {
		assert.Equal(t, verify.Failed, heldTo(t, saved, played{low: 30}).Status())
	}
}

func TestADamagedBaselineIsRefused(t *testing.T) {
	whole := baselineText(played{low: 60})
	for text, want := range map[string]string{
		"":                            "empty",
		whole[:len(whole)-2]:          "line 1",
		whole + whole:                 "line 1",
		"\n[]":                        "line 2 has a JSON array",
		`{"summary":{}}`:              `no "version"`,
		`{"version":1}`:               `no "scenarios"`,
		`{"version":2,"scenarios":3}`: "update aego",
		`{"version":1,"scenarios":[{"file":"a"}]}`:                     `lacks its "file" or its "traces"`,
		strings.Replace(whole, "low_1", "low", 1):                      "number 1, whose summary lacks",
		strings.Replace(whole, "60", "-60", 1):                         "number 1, whose summary lacks",
		strings.Replace(whole, "summary", "x", 1):                      "number 1, whose summary lacks",
		strings.Replace(whole, "60", `"60"`, 1):                        "has a JSON string",
		strings.Replace(whole, "[{", `[{"file":"a","traces":[]},{`, 1): "is a again",
	} {
		_, err := verify.ReadBaseline(strings.NewReader(text))
		assert.ErrorContains(t, err, want, text)
	}
}
