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

func find(t *testing.T, src, key string) (*aegofile.File, *schema.Entry) {
	f, err := aegofile.Parse([]byte(src))
	require.NoError(t, err)
	e, err := schema.Resolve(f, "folder").Find(key)
	require.NoError(t, err)
	return f, e
}

func TestEffectiveValues(t *testing.T) {
	for body, want := range map[string]string{
		"": `name="folder" module="game" window.title="folder" window.width=1280 window.height=720 defaultSpace="2d" engine.fixedHz=60
			engine.maxFrameDelta=0.1 engine.maxFixedSteps=4 engine.crashScene=true engine.spikeMs=0 render2d.pixelsPerUnit=64 debug.enabled=true
			debug.maxPrimitives=16384 debug.maxPerChannel=4096 physics.substeps=4 physics.velocityIterations=1 physics.relaxIterations=1
			physics.contactHertz=30 physics.contactDampingRatio=10 physics.contactPushVelocity=3 physics.restitutionThreshold=1 physics.linearSlop=0.005
			physics.sleepLinear=0.01 physics.sleepAngular=0.0349066 physics.sleepTime=0.5 physics.layers=[Default] input.players=1 input.deadzone=0.2
			defaults.display.preset=High defaults.display.vsync=on defaults.audio.bus.ui.volume=1 defaults.particles.enabled=true`,
		`name="A" name="B" window { width=0 height=1 height=2 }`:                  `name="A" window.title="A" window.width=1280 window.height=1`,
		"engine { fixedHz=30 fixedHz=50 maxFixedSteps=2.9 } engine { spikeMs=5 }": "engine.fixedHz=50 engine.maxFixedSteps=2 engine.spikeMs=0",
		"engine fixedHz=120 { maxFrameDelta=0 }":                                  "engine.fixedHz=60 engine.maxFrameDelta=0.1",
		"render { pixelsPerUnit=8 } art { pixelsPerUnit=0 }":                      "render2d.pixelsPerUnit=8 art.pixelsPerUnit=8",
		"render { pixelsPerUnit=8 } render2d {}":                                  "render2d.pixelsPerUnit=64",
		"physics { layers=[A] sleepTime=0.1000000001 }":                           "physics.collide.A=[A] physics.sleepTime=0.1",
		"defaults { display { uiScale=2 } display { uiScale=9 } }":                "defaults.display.uiScale=2",
		`animation { event "Step" payload=int { payload=bool } }`:                 "animation.event.Step.payload=int",
		"input { axes { h { negative=A negative=B } } }":                          "input.axes.h.negative=A",
		`input version=2 { deadzone=0.3 action { name=J interaction=hold time=0 bind=[] bind=["Key.A"] bind=[] } }`: `input.action.J.time=0.4
			input.action.J.deadzone=0.3 input.action.J.sensitivity=1 input.action.J.bind=["Key.A"] defaults.input.deadzone=0.3`,
	} {
		for pair := range strings.FieldsSeq(want) {
			key, literal, _ := strings.Cut(pair, "=")
			_, e := find(t, "project { "+body+" }", key)
			assert.Equal(t, literal, schema.Literal(e.Value), "%s in %s", key, body)
		}
	}
}

func TestAssignChangesOneFieldAndNoOtherByte(t *testing.T) {
	for _, c := range []struct{ src, key, value, want string }{
		{"project{engine{fixedHz  =  60.0}}", "engine.fixedHz", "120", "project{engine{fixedHz  =  120}}"},
		{"engine < fixedHz=1 fixedHz=2 >", "engine.fixedHz", "3", "engine < fixedHz=1 fixedHz=3 >"},
		{"engine < fixedHz=1 >", "engine.spikeMs", "3", "engine < fixedHz=1 spikeMs=3 >"},
		{"project {\n  engine {}\n}\n", "engine.fixedHz", "50", "project {\n  engine {\n    fixedHz=50\n  }\n}\n"},
		{"project {\r\n\tname=\"a\"\r\n}", "engine.fixedHz", "50", "project {\r\n\tname=\"a\"\r\n\tengine {\r\n\t  fixedHz=50\r\n\t}\r\n}"},
		{"project {window{}}", "name", `Say "hi"`, `project { name="Say \"hi\"" window{}}`},
		{"project { name=\"a\" }", "defaults.display.vsync", "off", "project { name=\"a\" defaults { display { vsync=off } } }"},
		{"project { physics { gravity=[0,1] } }", "physics.gravity", "0,-9.81", "project { physics { gravity=[0, -9.81] } }"},
		{`project { art { palette=["abc"] palette=["def"] } }`, "art.palette", "123", `project { art { palette=["123"] } }`},
		{`project { animation { event "E" {} } }`, "animation.event.E.payload", "int", `project { animation { event "E" payload=int {} } }`},
	} {
		f, e := find(t, c.src, c.key)
		literal, _, _, err := e.Setting.Parse(c.value)
		require.NoError(t, err)
		edits, err := e.Assign(f, literal)
		require.NoError(t, err)
		assert.Equal(t, c.want, string(aegofile.Apply(f.Source, edits...)))
	}
}

func TestUnsetRemovesEveryField(t *testing.T) {
	f, e := find(t, "engine {\r\n  fixedHz=1\r\n  spikeMs=2 fixedHz=3 fixedHz=4\r\n}\r\n", "engine.fixedHz")
	assert.Equal(t, "engine {\r\n  spikeMs=2\r\n}\r\n", string(aegofile.Apply(f.Source, e.Unset(f)...)))
}

func TestSetRefusesWhatTheFileWould(t *testing.T) {
	for text, want := range map[string]string{
		"fixedHz=1001": "from 0 to 1000", "fixedHz=fast": "must be a number", "fixedHz=": "must be a number",
		"maxFrameDelta=100ms": "did you mean `0.1`", "fixedhz=1": "did you mean fixedHz", "x=1": "fixedHz, maxFrameDelta, maxFixedSteps",
	} {
		key, value, _ := strings.Cut(text, "=")
		_, err := schema.ModelValues("aego", nil).Set(key, value)
		assert.ErrorContains(t, err, want)
	}
}

func TestNearest(t *testing.T) {
	sections := schema.Project().BlockNames()
	for word, want := range map[string]string{"engin": "engine", "Engine": "engine", "anmiation": "animation", "atr": "art", "weather": "", "ai": "", "audio": ""} {
		assert.Equal(t, want, schema.Nearest(word, sections), word)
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
