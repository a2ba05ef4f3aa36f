package simulate_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// configure takes a model's name, then settings and cues.
func configure(t require.TestingT, spec string) simulate.Config {
	name, words, _ := strings.Cut(spec, " ")
	model, err := clock.Lookup(name)
	require.NoError(t, err)
	config := simulate.Config{Model: model, Settings: schema.ModelValues(name, nil)}
	for word := range strings.FieldsSeq(words) {
		if strings.Contains(word, ":") {
			cue, err := model.ParseCue(word, clock.Cast{})
			require.NoError(t, err)
			config.Cues = append(config.Cues, cue)
		} else {
			key, value, _ := strings.Cut(word, "=")
			_, err := config.Settings.Set(key, value)
			require.NoError(t, err)
		}
	}
	return config
}

// open takes a pattern or, if it has lines, the text of a file.
func open(t require.TestingT, frames string, jitter float64) *trace.Trace {
	if strings.Contains(frames, "\n") {
		tr, err := trace.Open(strings.NewReader(frames), trace.Options{Name: "t.csv"})
		require.NoError(t, err)
		return tr
	}
	tr, err := trace.Pattern(frames, jitter, 1)
	require.NoError(t, err)
	return tr
}

func newRun(t require.TestingT, config simulate.Config) *simulate.Run {
	run, err := simulate.NewRun(config)
	require.NoError(t, err)
	return run
}

func resultOf(t require.TestingT, config simulate.Config, tr *trace.Trace) simulate.Result {
	run := newRun(t, config)
	require.NoError(t, simulate.Replay(tr, run))
	return run.Result()
}

// replay also returns each row, as "FRAME WALL GAME_TIME EVENTS".
func replay(t require.TestingT, config simulate.Config, tr *trace.Trace) (result simulate.Result, rows []string) {
	run := newRun(t, config)
	run.Sink = func(r *clock.Row) error {
		rows = append(rows, fmt.Sprintf("%d %.3f %.3f %v", r.Frame, r.WallDt, r.GameTime, r.Events))
		return nil
	}
	require.NoError(t, simulate.Replay(tr, run))
	return run.Result(), rows
}

// checkEveryModel runs a property for each model, so that a new one is held to it too.
func checkEveryModel(t *testing.T, property func(*rapid.T, *clock.Model)) {
	for _, model := range clock.Models() {
		t.Run(model.Name, rapid.MakeCheck(func(t *rapid.T) { property(t, model) }))
	}
}

// drawPattern gives a few stretches of frames, of up to 300 ms each.
func drawPattern(t *rapid.T) string {
	pattern := ""
	for range rapid.IntRange(1, 4).Draw(t, "stretches") {
		ms := rapid.IntRange(1, 300).Draw(t, "ms")
		count := rapid.IntRange(1, 15).Draw(t, "count")
		pattern += fmt.Sprintf("%dms*%d ", ms, count)
	}
	return pattern
}

func TestEventsApplyInOrder(t *testing.T) {
	const frames = "dt,event,scale,paused\n0.1,,,\n0.1,scale=2 pause,3,false\n0.1,,4,\n0.1,,,\n"
	result, rows := replay(t, configure(t, "aego 0.3s:pause 0.1s:scale=5 2:scale=4 9:resume"), open(t, frames, 0))
	assert.Equal(t, []string{
		"1 0.100 0.100 []",
		"2 0.100 0.500 [scale=2 pause scale=3 resume scale=5 scale=4]",
		"3 0.100 0.900 []",
		"4 0.100 0.900 [pause]",
	}, rows)
	require.Len(t, result.Warnings, 1)
	assert.Contains(t, result.Warnings[0], `"9:resume" is past the end`)
}

func TestEventsMayHaveCommas(t *testing.T) {
	_, rows := replay(t, simulate.Config{}, open(t, "wall_dt,event\n0.1,\"resume, scale=0,5\"\n", 0))
	assert.Equal(t, []string{"1 0.100 0.050 [resume scale=0.5]"}, rows)
}

func TestABadEventNamesItsLineAndFrame(t *testing.T) {
	err := simulate.Replay(open(t, "dt,scale\n0.1,1\n\n0.1,9\n", 0), newRun(t, simulate.Config{}))
	assert.ErrorContains(t, err, "t.csv:4: at frame 2, the scale 9 is outside")
}

func TestSkipKeepsNumbersAndControls(t *testing.T) {
	config := configure(t, "aego 1:scale=0.5 2:pause 2:step-fixed 4:resume")
	config.Skip = 2.05
	result, rows := replay(t, config, open(t, "2s 0.05*3", 0))
	assert.Equal(t, []string{"3 0.050 0.000 []", "4 0.050 0.025 [resume]"}, rows)
	assert.InDelta(t, 0.1, result.Summary.WallTime, 1e-12)
}

func TestATimeThatRoundingMissesIsStillReached(t *testing.T) {
	config := configure(t, "aego 1s:pause")
	config.Skip = 1 // ten times 0.1 is a little less
	_, rows := replay(t, config, open(t, "0.1s*11", 0))
	assert.Equal(t, []string{"11 0.100 0.000 [pause]"}, rows)
}

func TestStepCostLengthensTheNextFrame(t *testing.T) {
	result, rows := replay(t, simulate.Config{StepCost: 0.01}, open(t, "50ms 10ms 0", 0))
	assert.Equal(t, []string{"1 0.050 0.050 []", "2 0.040 0.090 []", "3 0.020 0.110 []"}, rows)
	assert.InDelta(t, 0.04, result.Summary.P50Dt, 1e-12)
}

func TestRunsThatShareATraceDoNotDisturbEachOther(t *testing.T) {
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		pattern := drawPattern(t)
		config := simulate.Config{Model: model}
		costly := newRun(t, simulate.Config{Model: model, StepCost: 0.005})
		shared := newRun(t, config)
		require.NoError(t, simulate.Replay(open(t, pattern, 0), costly, shared))
		require.Equal(t, resultOf(t, config, open(t, pattern, 0)), shared.Result())
	})
}

var errEnough = errors.New("enough frames")

func FuzzPatternAndCue(f *testing.F) {
	f.Add("60fps*7 1.016s, 0.5", "3:scale=0.25", uint8(0), uint8(0))
	f.Add("250us*9", "1ms:mode=elapsed", uint8(2), uint8(1))
	f.Fuzz(func(t *testing.T, pattern, event string, costMs, jitterMs uint8) {
		for _, model := range clock.Models() {
			tr, err := trace.Pattern(pattern, float64(jitterMs)/1e3, 1)
			if err != nil {
				return
			}
			config := simulate.Config{Model: model, StepCost: float64(costMs) / 1e3}
			if cue, err := model.ParseCue(event, clock.Cast{}); err == nil {
				config.Cues = []clock.Cue{cue}
			}
			run := newRun(t, config)
			run.Sink = func(r *clock.Row) error {
				if !isSane(r) {
					t.Fatalf("%s: %+v", model.Name, r)
				}
				if r.Frame > 2000 {
					return errEnough
				}
				return nil
			}
			if err := simulate.Replay(tr, run); err != nil {
				require.ErrorIs(t, err, errEnough)
			}
		}
	})
}

// isSane reports whether nothing in the row is negative, infinite or NaN.
func isSane(r *clock.Row) bool {
	times := r.WallTime + r.GameTime + r.FixedTime + r.Lost
	isFinite := times >= 0 && times < math.Inf(1)
	return isFinite && r.Steps >= 0 && r.Dropped >= 0 && r.Alpha >= 0 && r.Alpha <= 1
}

func TestFreeStepsLengthenNoFrame(t *testing.T) {
	_, rows := replay(t, simulate.Config{StepCost: 0.01, FreeSteps: true}, open(t, "50ms 10ms", 0))
	assert.Equal(t, []string{"1 0.050 0.050 []", "2 0.010 0.060 []"}, rows)
}

func TestALoadDescribesJustTheFramesAskedFor(t *testing.T) {
	config := configure(t, "aego 21:scale=2")
	config.StepCost = 0.009
	load, err := simulate.MeasureLoad(open(t, "20ms*20 8ms*20", 0), config, 21, 40)
	require.NoError(t, err)
	assert.Equal(t, []float64{0.009, 0.008, 2}, []float64{load.StepCost, load.Work, load.Pace})
	assert.False(t, load.KeepsUp(), "at scale 2 a step is due every 8.3 ms")
}
