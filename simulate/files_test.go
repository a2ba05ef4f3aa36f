package simulate_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

func writeFile(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestReadProjectTakesTheEngineSettings(t *testing.T) {
	for src, want := range map[string]float64{
		"project version=1 { engine { fixedHz=30 } }":              30,
		"project { window { width=-5 } engine { fixedHz=30 } }":    30, // the error is elsewhere
		"project { engine { fixedHz=20 fixedHz=30 } }":             30,
		"project { engine { fixedHz=0 maxFixedSteps=4.5 } }":       60, // only warnings
		"project { window { width=640 } input { action {} } }":     60,
		"project { engine fixedHz=120 {} }":                        60, // the engine ignores an attribute
		"project { engine { fixedHz=5000 fixedHz=30 } }":           30, // only the last is held to the limits
		"project { native=true car { engine { fixedHz=30 } } }":    60,
		"project { engine { fixedHz=30 }":                          30, // the syntax error is elsewhere
		"engine { fixedHz=30 }":                                    30,
		"project { engine { fixedHz=30 } engine { fixedHz=120 } }": 30,
	} {
		config, err := simulate.ReadProject(writeFile(t, "project.aego", src))
		require.NoError(t, err, src)
		assert.InDelta(t, want, config.Settings.Number("fixedHz"), 0, src)
	}
}

func TestReadProjectRefusesMistakenSettings(t *testing.T) {
	for src, want := range map[string]string{
		"":                                       "project.aego:1:1: ",
		"project {\n engine { fixedHz=\n } }":    "project.aego:2:",
		"project { engine { fixedHz=30":          "project.aego:1:",
		"scenario {}":                            "the root block is `scenario`",
		"project version=2 { engine {} }":        "no such version of `project`",
		"project { engine version=2 {} }":        "no such version of `engine`",
		"project { engine { fixedHz=5000 } }":    "project.aego:1:28: the clock's settings are in doubt: `fixedHz`",
		`engine { fixedHz="30" }`:                "`fixedHz` must be",
		"project { engine { fixedHZ=30 } }":      "no setting `fixedHZ`; its settings are fixedHz, ",
		"project { engine { window {} } }":       "has no block `window`",
		"project { engin { fixedHz=30 } }":       "this `engin` block is not read",
		"project { window { engine {} } }":       "this `engine` block is not read",
		strings.Repeat(" ", aegofile.MaxSize+10): aegofile.ErrTooLarge.Error(),
	} {
		_, err := simulate.ReadProject(writeFile(t, "project.aego", src))
		assert.ErrorContains(t, err, want)
	}
}

func TestMissingFiles(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	_, err := simulate.ReadProject(missing)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = simulate.ReplayFile(missing, trace.Options{}, simulate.Config{})
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestReplayFileUsesItsOptionsAndConfig(t *testing.T) {
	path := writeFile(t, "frames.csv", "a,b\n1,50\n2,50\n")
	result, err := simulate.ReplayFile(path, trace.Options{Column: "b", Unit: "ms"}, configure(t, "aego fixedHz=20"))
	require.NoError(t, err)
	assert.Equal(t, path, result.Trace.Name)
	assert.EqualValues(t, 2, result.Summary.Ticks)
}

func TestReplayFileReportsFaults(t *testing.T) {
	path := writeFile(t, "frames.csv", "wall_dt,event\n0.1,jump\n")
	_, err := simulate.ReplayFile(path, trace.Options{}, simulate.Config{})
	assert.ErrorContains(t, err, "frames.csv:2: at frame 1")
	_, err = simulate.ReplayFile(path, trace.Options{Format: "wav"}, simulate.Config{})
	assert.ErrorContains(t, err, `"wav"`)
	_, err = simulate.ReplayFile(path, trace.Options{}, simulate.Config{Skip: -1})
	assert.ErrorContains(t, err, "Config.Skip")
}
