package schema_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// settingAt returns the setting that the manual lists under that key.
func settingAt(t *testing.T, key string) *schema.Setting {
	t.Helper()
	for _, topic := range schema.Topics() {
		if topic.Key == key && topic.Setting != nil {
			return topic.Setting
		}
	}
	require.FailNow(t, "no such setting", key)
	return nil
}

// problemsOf reads a literal, and lists the severity and the rule of each problem.
func problemsOf(t *testing.T, s *schema.Setting, literal string) string {
	t.Helper()
	v, ok := aegofile.ParseValue(literal)
	require.True(t, ok, literal)
	_, problems := s.Read(v)
	var list []string
	for _, p := range problems {
		list = append(list, p.Severity.String()+" "+p.Rule)
	}
	return strings.Join(list, ", ")
}

func listOf(n int, item string) string {
	return "[" + strings.Repeat(item+", ", n-1) + item + "]"
}

func TestEachSettingsExampleIsValidAndNotItsDefault(t *testing.T) {
	for _, topic := range schema.Topics() {
		if s := topic.Setting; s != nil {
			assert.Empty(t, problemsOf(t, s, s.Example), topic.Key)
			assert.NotEqual(t, s.DefaultDoc(), s.Example, topic.Key)
			assert.NotEmpty(t, s.Doc, topic.Key)
		}
	}
}

func TestLimitsAreExact(t *testing.T) {
	cases := []struct{ key, inside, outside string }{
		{"engine.fixedHz", "1000", "1000.001"},
		{"engine.maxFrameDelta", "1", "1.001"},
		{"engine.maxFixedSteps", "64", "65"},
		{"engine.spikeMs", "0", "-0.001"},
		{"window.width", "1", "0"},
		{"render2d.pixelsPerUnit", "2147483647", "2147483648"},
		{"debug.maxPrimitives", "1048576", "1048577"},
		{"input.players", "1", "0"},
		{"input.players", "4", "5"},
		{"input.deadzone", "0.999", "1"},
		{"input.deadzone", "0.9999999", "0.999999999"}, // which is 1 in 32 bits
		{"physics.substeps", "64", "65"},
		{"physics.linearSlop", "0.02", "0.021"},
		{"physics.gravity", "[1, 2]", "[1]"},
		{"physics.gravity", "[1, 2]", "[1, 2, 3]"},
		{"physics.layers", listOf(32, "A"), listOf(33, "A")},
		{"art.palette", listOf(64, `"abc"`), listOf(65, `"abc"`)},
		{"defaults.display.vsync", "2", "3"},
		{"defaults.display.frameLimit", "1000", "1001"},
		{"defaults.display.uiScale", "0.5", "0.49"},
		{"defaults.input.deadzone", "0.95", "0.951"},
		{"scenario.events", listOf(10000, `"x"`), listOf(10001, `"x"`)},
		{"scenario.coroutine.yields", listOf(1000, `"x"`), listOf(1001, `"x"`)},
		{"scenario.coroutine.start", "1", "0"},
	}
	for _, c := range cases {
		s := settingAt(t, c.key)
		assert.Empty(t, problemsOf(t, s, c.inside), c.key)
		assert.Contains(t, problemsOf(t, s, c.outside), "out-of-range", c.key)
	}
}

func TestTextsOfAFixedLength(t *testing.T) {
	validLengths := map[string][]int{"art.palette": {3, 6}, "mainScene": {32}}
	for key, want := range validLengths {
		var got []int
		for length := 1; length <= 40; length++ {
			_, _, _, err := settingAt(t, key).Parse(`"` + strings.Repeat("a", length) + `"`)
			if err == nil {
				got = append(got, length)
			}
		}
		assert.Equal(t, want, got, key)
	}
}

func TestSeverities(t *testing.T) {
	cases := []struct{ key, literal, want string }{
		{"engine.fixedHz", "0", "info zero-means-default"},
		{"engine.fixedHz", "0.02", "warning unit-slip"},
		{"engine.fixedHz", `"60"`, "error wrong-kind"},
		{"engine.maxFixedSteps", "2.5", "warning dropped-fraction"},
		{"engine.maxFixedSteps", "-1", "error out-of-range"},
		{"unity.fixedDeltaTime", "1.9", ""},
		{"unity.fixedDeltaTime", "2", "warning unit-slip"},
		{"window.width", `"800"`, "warning wrong-kind"},
		{"window.width", "-1", "warning out-of-range"},
		{"module", "5", "error wrong-kind"},
		{"module", `"My Game"`, "error bad-value"},
		{"defaultSpace", `"4d"`, "error bad-choice"},
		{"defaults.display.vsync", "maybe", "warning bad-choice"},
		{"art.palette", `"abc"`, "warning wrong-kind"},
		{"art.palette", `["abg"]`, "error bad-value"},
		{"physics.gravity", "1", "error wrong-kind"},
	}
	for _, c := range cases {
		assert.Equal(t, c.want, problemsOf(t, settingAt(t, c.key), c.literal), "%s=%s", c.key, c.literal)
	}
}

func TestConvert(t *testing.T) {
	cases := []struct{ key, text, want string }{
		{"engine.maxFrameDelta", "100 ms", "0.1"},
		{"engine.maxFrameDelta", "250us", "0.00025"},
		{"engine.maxFrameDelta", "0,125", "0.125"},
		{"engine.maxFrameDelta", "20fps", "0.05"},
		{"engine.maxFrameDelta", "1/4", "0.25"},
		{"engine.spikeMs", "0.07s", "70"},
		{"engine.fixedHz", "1/60", "60"},
		{"engine.fixedHz", "20ms", "50"},
		{"engine.fixedHz", "120Hz", "120"},
		{"debug.maxPrimitives", "16,384", "16384"},
		{"input.deadzone", "25%", "0.25"},
	}
	for _, c := range cases {
		got, ok := settingAt(t, c.key).Convert(c.text)
		assert.True(t, ok, c.text)
		assert.Equal(t, c.want, got, c.text)
	}
	for _, text := range []string{"2,5", "65", "4kg", "4ms", "1/0", ""} {
		_, ok := settingAt(t, "engine.maxFixedSteps").Convert(text)
		assert.False(t, ok, text)
	}
}

func TestTopicsListEachModelsSettingsOnce(t *testing.T) {
	var keys []string
	for _, topic := range schema.Topics() {
		keys = append(keys, topic.Key)
	}
	assert.Subset(t, keys, []string{"project", "name", "engine.fixedHz", "scenario.events", "wyrd.maxDelta"})
	assert.NotContains(t, keys, "aego")
}

func TestLimitsInWords(t *testing.T) {
	cases := map[string]string{
		"engine.fixedHz":    "from 0 to 1000; 0 means the default",
		"window.width":      "at least 1; anything else gives the default",
		"input.deadzone":    "at least 0 and below 1",
		"physics.gravity":   "exactly 2 items",
		"defaultSpace":      `one of "2d", "3d"`,
		"input.action.bind": "repeating the field appends",
	}
	for key, want := range cases {
		assert.Equal(t, want, settingAt(t, key).LimitsDoc(), key)
	}
}
