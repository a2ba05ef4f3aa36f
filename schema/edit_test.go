package schema_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

func TestAssignChangesOneFieldAndNoOtherByte(t *testing.T) {
	cases := []struct{ src, key, value, want string }{
		{
			src: "project{engine{fixedHz  =  60.0}}",
			key: "engine.fixedHz", value: "120",
			want: "project{engine{fixedHz  =  120}}",
		},
		{
			src: "engine < fixedHz=1 fixedHz=2 >",
			key: "engine.fixedHz", value: "3",
			want: "engine < fixedHz=1 fixedHz=3 >",
		},
		{
			src: "engine < fixedHz=1 >",
			key: "engine.spikeMs", value: "3",
			want: "engine < fixedHz=1 spikeMs=3 >",
		},
		{
			src: "project {\n  engine {}\n}\n",
			key: "engine.fixedHz", value: "50",
			want: "project {\n  engine {\n    fixedHz=50\n  }\n}\n",
		},
		{
			src: "project {\r\n\tname=\"a\"\r\n}",
			key: "engine.fixedHz", value: "50",
			want: "project {\r\n\tname=\"a\"\r\n\tengine {\r\n\t  fixedHz=50\r\n\t}\r\n}",
		},
		{
			src: "project {window{}}",
			key: "name", value: `Say "hi"`,
			want: `project { name="Say \"hi\"" window{}}`,
		},
		{
			src: "project { name=\"a\" }",
			key: "defaults.display.vsync", value: "off",
			want: "project { name=\"a\" defaults { display { vsync=off } } }",
		},
		{
			src: "project { physics { gravity=[0,1] } }",
			key: "physics.gravity", value: "0,-9.81",
			want: "project { physics { gravity=[0, -9.81] } }",
		},
		{
			src: `project { art { palette=["abc"] palette=["def"] } }`,
			key: "art.palette", value: "123",
			want: `project { art { palette=["123"] } }`,
		},
		{
			src: `project { animation { event "E" {} } }`,
			key: "animation.event.E.payload", value: "int",
			want: `project { animation { event "E" payload=int {} } }`,
		},
	}
	for _, c := range cases {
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
	cases := map[string]string{
		"fixedHz=1001":        "from 0 to 1000",
		"fixedHz=fast":        "must be a number",
		"fixedHz=":            "must be a number",
		"maxFrameDelta=100ms": "did you mean `0.1`",
		"fixedhz=1":           "did you mean fixedHz",
		"x=1":                 "fixedHz, maxFrameDelta, maxFixedSteps",
	}
	for text, want := range cases {
		key, value, _ := strings.Cut(text, "=")
		_, err := schema.ModelValues("aego", nil).Set(key, value)
		assert.ErrorContains(t, err, want)
	}
}

func TestSetOverridesAValueAndWarnsOfASurprise(t *testing.T) {
	values := schema.ModelValues("aego", nil)
	warning, err := values.Set("engine.maxFixedSteps", "2.5")
	require.NoError(t, err)
	assert.Contains(t, warning, "reads 2.5 as 2")
	assert.Equal(t, "2", schema.Literal(values.Entry("maxFixedSteps").Value))
	assert.True(t, values.Entry("maxFixedSteps").Overridden)
	assert.False(t, values.Entry("fixedHz").Overridden)
}

func TestParseRefusesAValueThatTheEngineWouldReplace(t *testing.T) {
	for _, text := range []string{"0", `"800"`} {
		_, _, _, err := settingAt(t, "window.width").Parse(text)
		assert.ErrorContains(t, err, "uses 1280", text)
	}
}
