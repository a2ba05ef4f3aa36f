package schema_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

func parse(t *testing.T, src string) *aegofile.File {
	t.Helper()
	f, err := aegofile.Parse([]byte(src))
	require.NoError(t, err)
	return f
}

func find(t *testing.T, src, key string) (*aegofile.File, *schema.Entry) {
	t.Helper()
	f := parse(t, src)
	e, err := schema.Resolve(f, "folder").Find(key)
	require.NoError(t, err)
	return f, e
}

// assertValues checks the KEY=LITERAL pairs in want against a project with that body.
func assertValues(t *testing.T, body, want string) {
	t.Helper()
	for pair := range strings.FieldsSeq(want) {
		key, literal, _ := strings.Cut(pair, "=")
		_, e := find(t, "project { "+body+" }", key)
		got := strings.ReplaceAll(schema.Literal(e.Value), " ", "")
		assert.Equal(t, literal, got, "%s in %s", key, body)
	}
}

func TestDefaults(t *testing.T) {
	assertValues(t, "", `
		name="folder" module="game" native=false defaultSpace="2d"
		window.title="folder" window.width=1280 window.height=720
		engine.fixedHz=60 engine.maxFrameDelta=0.1 engine.maxFixedSteps=4 engine.crashScene=true engine.spikeMs=0
		render2d.pixelsPerUnit=64 debug.enabled=true debug.maxPrimitives=16384 debug.maxPerChannel=4096
		physics.gravity=[0,9.81] physics.substeps=4 physics.velocityIterations=1 physics.relaxIterations=1
		physics.contactHertz=30 physics.contactDampingRatio=10 physics.contactPushVelocity=3
		physics.restitutionThreshold=1 physics.linearSlop=0.005 physics.layers=[Default]
		physics.sleepLinear=0.01 physics.sleepAngular=0.0349066 physics.sleepTime=0.5
		input.players=1 input.deadzone=0.2
		defaults.audio.bus.ui.volume=1 defaults.audio.bus.ui.mute=false
		defaults.display.preset=High defaults.display.vsync=on defaults.display.window.mode=windowed
		defaults.accessibility.reducedMotion=false defaults.accessibility.highContrast=false
		defaults.accessibility.subtitles=false defaults.accessibility.colorblindPalette=none
		defaults.input.invertX=false defaults.input.invertY=false
		defaults.render2d.postProcessing=true defaults.particles.enabled=true`)
}

func TestEffectiveValues(t *testing.T) {
	cases := []struct{ body, want string }{
		{`name="A" name="B"`, `name="A" window.title="A"`},
		{"window { width=0 height=1 height=2 }", "window.width=1280 window.height=1"},
		{"engine { fixedHz=30 fixedHz=50 maxFixedSteps=2.9 }", "engine.fixedHz=50 engine.maxFixedSteps=2"},
		{"engine {} engine { spikeMs=5 }", "engine.spikeMs=0"},
		{"engine fixedHz=120 { maxFrameDelta=0 }", "engine.fixedHz=60 engine.maxFrameDelta=0.1"},
		{"render { pixelsPerUnit=8 } art { pixelsPerUnit=0 }", "render2d.pixelsPerUnit=8 art.pixelsPerUnit=8"},
		{"render { pixelsPerUnit=8 } render2d {}", "render2d.pixelsPerUnit=64"},
		{"physics { layers=[A] sleepTime=0.1000000001 }", "physics.collide.A=[A] physics.sleepTime=0.1"},
		{"defaults { display { uiScale=2 } display { uiScale=9 } }", "defaults.display.uiScale=2"},
		{`animation { event "Step" payload=int { payload=bool } }`, "animation.event.Step.payload=int"},
		{"input { axes { h { negative=A negative=B } } }", "input.axes.h.negative=A"},
		{"input { action { name=J interaction=hold time=0 } }", "input.action.J.time=0.4 input.action.J.sensitivity=1"},
		{"input { action { name=J interaction=tap } }", "input.action.J.time=0.2"},
		{"input { action { name=J interaction=doubleTap } }", "input.action.J.time=0.3"},
		{"input { deadzone=0.3 action { name=J } }", "input.action.J.deadzone=0.3 defaults.input.deadzone=0.3"},
		{`input { action { name=J bind=[] bind=["Key.A"] bind=[] } }`, `input.action.J.bind=["Key.A"]`},
	}
	for _, c := range cases {
		assertValues(t, c.body, c.want)
	}
}

func TestFindSuggestsAKey(t *testing.T) {
	cases := map[string]string{
		"fixedhz":       "did you mean engine.fixedHz?",
		"engine.fixdHz": "did you mean engine.fixedHz?",
		"engine":        "is a section",
		"zzz":           "lists them all",
	}
	for key, want := range cases {
		_, err := schema.Resolve(nil, "").Find(key)
		assert.ErrorContains(t, err, want)
	}
}

func TestScenarioCast(t *testing.T) {
	scenario := schema.Resolve(parse(t, `scenario {
		system "s" { phase=fixed pause=always }
		script "p" {}
		coroutine "c" { start=3 yields=["frames(2)", "nonsense"] }
		machine "outer" { scale=0.5 hosted=false machine "inner" { inheritPause=false } }
		script {}
	}`), "")
	yield, err := clock.ParseYield("frames(2)")
	require.NoError(t, err)
	inner := clock.Machine{Name: "inner", Scale: 1, Hosted: true}
	want := clock.Cast{
		Systems:    []clock.System{{Name: "s", Phase: "fixed", Pause: "always"}},
		Scripts:    []clock.Script{{Name: "p", Pause: "normal"}},
		Coroutines: []clock.Coroutine{{Name: "c", Start: 3, Yields: []clock.Yield{yield}}},
		Machines:   []clock.Machine{{Name: "outer", Scale: 0.5, InheritPause: true, Children: []clock.Machine{inner}}},
	}
	assert.Equal(t, want, schema.ScenarioCast(scenario))
	assert.Equal(t, "statement", schema.ScenarioModel(scenario).Name)
}

func TestNumberedKeysEndWhereTheKeyboardDoes(t *testing.T) {
	assert.Subset(t, schema.Keys(), []string{"F1", "F12", "Digit0", "Digit9", "KP0", "KP9"})
	for _, key := range []string{"F0", "F13", "Digit10"} {
		assert.NotContains(t, schema.Keys(), key)
	}
}

func TestAWrongNameGivesAnEmptyAnswer(t *testing.T) {
	project := schema.Resolve(nil, "")
	for _, v := range []*schema.Values{project, project.Child("nope"), project.Child("nope").Child("deeper")} {
		assert.Nil(t, v.Entry("nope"))
		assert.Nil(t, v.Block())
		assert.Zero(t, v.Number("nope"))
		assert.False(t, v.Bool("nope"))
		assert.Empty(t, v.Text("nope"))
	}
	missing := schema.Root("nope").Block("deeper")
	assert.Nil(t, missing.Setting("nope"))
	assert.Empty(t, missing.SettingNames())
	assert.Empty(t, missing.BlockNames())
	assert.Empty(t, schema.Literal(schema.Project().Setting("name").Default()))
	assert.Same(t, clock.Default(), schema.ScenarioModel(project))
}
