package simulate_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"regexp"
	"slices"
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
	words := strings.Fields(spec)
	model, err := clock.Lookup(words[0])
	require.NoError(t, err)
	config := simulate.Config{Model: model, Settings: schema.ModelValues(model.Name, nil)}
	for _, word := range words[1:] {
		if key, value, _ := strings.Cut(word, "="); strings.Contains(word, ":") {
			cue, err := model.ParseCue(word, clock.Cast{})
			require.NoError(t, err)
			config.Cues = append(config.Cues, cue)
		} else {
			_, err := config.Settings.Set(key, value)
			require.NoError(t, err)
		}
	}
	return config
}

// open takes a pattern or, if it has lines, the text of a file.
func open(t require.TestingT, frames string, jitter float64) *trace.Trace {
	tr, err := trace.Pattern(frames, jitter, 1)
	if strings.Contains(frames, "\n") {
		tr, err = trace.Open(strings.NewReader(frames), trace.Options{Name: "t.csv"})
	}
	require.NoError(t, err)
	return tr
}

func replay(t require.TestingT, config simulate.Config, tr *trace.Trace) (result simulate.Result, rows []string) {
	run, err := simulate.NewRun(config)
	require.NoError(t, err)
	run.Sink = func(r *clock.Row) error {
		rows = append(rows, fmt.Sprintf("%d %.3f %.3f %v", r.Frame, r.WallDt, r.GameTime, r.Events))
		return nil
	}
	require.NoError(t, simulate.Replay(tr, run))
	return run.Result(), rows
}

func TestEventsApplyInOrder(t *testing.T) {
	const frames = "dt,event,scale,paused\n0.1,,,\n0.1,scale=2 pause,3,false\n0.1,,4,\n0.1,,,\n"
	result, rows := replay(t, configure(t, "aego 0.3s:pause 0.1s:scale=5 2:scale=4 9:resume"), open(t, frames, 0))
	assert.Equal(t, []string{"1 0.100 0.100 []", "2 0.100 0.500 [scale=2 pause scale=3 resume scale=5 scale=4]", "3 0.100 0.900 []", "4 0.100 0.900 [pause]"}, rows)
	assert.Contains(t, result.Warnings[0], `"9:resume" is past the end`)
}

func TestABadEventNamesItsLineAndFrame(t *testing.T) {
	run, err := simulate.NewRun(simulate.Config{})
	require.NoError(t, err)
	assert.ErrorContains(t, simulate.Replay(open(t, "dt,scale\n0.1,1\n\n0.1,9\n", 0), run), "t.csv:4: at frame 2, the scale 9 is outside")
}

func TestSkipKeepsNumbersAndControls(t *testing.T) {
	config := configure(t, "aego 1:scale=0.5 2:pause 2:step-fixed 4:resume")
	config.Skip = 2.05
	result, rows := replay(t, config, open(t, "2s 0.05*3", 0))
	assert.Equal(t, []string{"3 0.050 0.000 []", "4 0.050 0.025 [resume]"}, rows)
	assert.InDelta(t, 0.1, result.Summary.WallTime, 1e-12)
}

func TestStepCostLengthensTheNextFrame(t *testing.T) {
	result, rows := replay(t, simulate.Config{StepCost: 0.01}, open(t, "50ms 10ms 0", 0))
	assert.Equal(t, []string{"1 0.050 0.050 []", "2 0.040 0.090 []", "3 0.020 0.110 []"}, rows)
	assert.InDelta(t, 0.04, result.Summary.P50Dt, 1e-12)
}

func TestSummary(t *testing.T) {
	result, _ := replay(t, configure(t, "aego 5:pause"), open(t, "60fps*3 1s 2s", 0))
	s := result.Summary
	assert.Equal(t, "5 7 2 2 map[0:1 1:3 4:1] frame 4", fmt.Sprint(s.Frames, s.Ticks, s.Dropped, s.ClampedFrames, s.StepsHistogram, s.Losing))
	assert.InDeltaSlice(t, []float64{3.05, 0.25, 0.15, 2.8, 1 - 4.0/60, 5 / 3.05, 2, 0.5},
		[]float64{s.WallTime, s.RealTime, s.GameTime, s.ClampedTime, s.LostTime, s.AvgFPS, s.MaxDt, s.Low1FPS}, 1e-9)
}

func TestPercentilesAndLowsAreWithinATenthOfAPercent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var walls []float64
		text := "wall_dt\n"
		for _, wall := range rapid.SliceOfN(rapid.Float64Range(0.001, 2), 1, 30).Draw(t, "walls") {
			for i := range rapid.IntRange(1, 100).Draw(t, "repeats") {
				walls = append(walls, wall*(1+float64(i)/5000))
				text += fmt.Sprintln(walls[len(walls)-1])
			}
		}
		result, _ := replay(t, simulate.Config{}, open(t, text, 0))
		slices.Sort(walls)
		n, s := len(walls), result.Summary
		rank := func(percent int) float64 { return walls[(n*percent+99)/100-1] }
		low := func(count int) float64 {
			sum := 0.0
			for _, wall := range walls[n-count:] {
				sum += wall
			}
			return float64(count) / sum
		}
		require.InEpsilonSlice(t, []float64{rank(50), rank(95), rank(99), low(n/100 + 1), low(n/1000 + 1)}, []float64{s.P50Dt, s.P95Dt, s.P99Dt, s.Low1FPS, s.Low01FPS}, 0.001)
		require.Zero(t, math.Abs(walls[n-1]-s.MaxDt)+math.Abs(walls[n-1]-slices.Max(s.Peaks)))
	})
}

func TestFindings(t *testing.T) {
	for _, c := range []struct {
		pattern, spec string
		jitter, cost  float64
		kinds, says   string
	}{
		{pattern: "60fps*5000", spec: "aego"},
		{pattern: "16.667ms*100000", spec: "aego"},
		{pattern: "60fps*600", spec: "aego 1:scale=0.25"},
		{pattern: "60fps*10 1s*20", spec: "aego 11:pause"},
		{pattern: "60fps*600 25ms*9 60fps*600", spec: "aego"},
		{pattern: "144fps*600", spec: "statement"},
		{pattern: "50fps*5", spec: "unity"},
		{pattern: "60fps*60 0.5s 60fps*60", spec: "aego", kinds: "hitch", says: "Frame 61 took 0.5 s and lost 0.433 s of simulation time: 0.4 s cut off by maxFrameDelta and 2 ticks"},
		{pattern: "1s*9 60fps 2s*9", spec: "aego", kinds: "hitch", says: "2 hitches"},
		{pattern: "1s*10", spec: "aego", kinds: "slow", says: "7% speed"},
		{pattern: "60fps*600", spec: "aego fixedHz=500", kinds: "slow", says: "48% speed for 10 s (frames 1-600): it gets 60 fps, and the lowest rate at full speed is 125 fps"},
		{pattern: "60fps*600", spec: "aego 1:scale=8", kinds: "slow", says: "50% speed"},
		{pattern: "59.94fps*5000", spec: "aego", kinds: "beat", says: "doubled every 16.7 s"},
		{pattern: "60.01fps*50000", spec: "aego", kinds: "beat", says: "every 100 s"},
		{pattern: "0.1s*30", spec: "aego", cost: 0.02, kinds: "slow", says: "higher limits only make it worse"},
		{pattern: "61fps*5000", spec: "aego", kinds: "beat", says: "missed every 1 s"},
		{pattern: "62fps*5000", spec: "aego"},
		{pattern: "60fps*2000", spec: "aego", jitter: 0.0002, kinds: "jitter", says: "241 times"},
		{pattern: "59.94fps*5000", spec: "aego", jitter: 0.002, kinds: "jitter", says: "0 then 2"},
		{pattern: "144fps*1000", spec: "aego", kinds: "stepless", says: "58% of running frames"},
		{pattern: "8ms*300", spec: "aego", cost: 0.018, kinds: "spiral", says: "12.5 fps"},
		{pattern: "8ms*300", spec: "aego maxFixedSteps=64", cost: 0.018, kinds: "spiral", says: "at most 15.3 ms"},
		{pattern: "8ms*300", spec: "aego", cost: 0.0146},
		{pattern: "0.2s*30", spec: "aego", cost: 0.001, kinds: "slow", says: "33% speed"},
	} {
		config := configure(t, c.spec)
		config.StepCost = c.cost
		result, _ := replay(t, config, open(t, c.pattern, c.jitter))
		var kinds, messages []string
		for _, f := range result.Findings {
			kinds, messages = append(kinds, f.Kind), append(messages, f.Message)
			assert.True(t, len(f.Frames) >= 1 && len(f.Frames) <= 20)
		}
		assert.Equal(t, c.kinds, strings.Join(kinds, " "), c)
		assert.Contains(t, strings.Join(messages, " "), c.says)
	}
}

func TestASuggestedRemedyWorks(t *testing.T) {
	suggestion := regexp.MustCompile(`max\w+=[\d.]*\d`)
	rapid.Check(t, func(t *rapid.T) {
		pattern := ""
		for range rapid.IntRange(1, 4).Draw(t, "runs") {
			pattern += fmt.Sprintf("%dms*%d ", rapid.IntRange(1, 300).Draw(t, "ms"), rapid.IntRange(1, 15).Draw(t, "count"))
		}
		spec, cost := "aego", rapid.SampledFrom([]float64{0, 0.003, 0.008}).Draw(t, "cost")
		for range 3 { // a remedy can be for the slow stretch or for the hitches
			config := configure(t, spec)
			config.StepCost = cost
			result, _ := replay(t, config, open(t, pattern, 0))
			if result.Summary.LostTime == 0 {
				return
			}
			remedy := suggestion.FindAllString(result.Findings[0].Message, -1)
			if remedy == nil {
				return
			}
			spec += " " + strings.Join(remedy, " ")
		}
		t.Fatalf("%s still loses time with %s", pattern, spec)
	})
}

var errEnough = errors.New("enough frames")

func FuzzPatternAndCue(f *testing.F) {
	f.Add("60fps*7 1.016s, 0.5", "3:scale=0.25", uint8(0))
	f.Add("250us*9", "1ms:mode=elapsed", uint8(3))
	f.Fuzz(func(t *testing.T, pattern, event string, model uint8) {
		config := simulate.Config{Model: clock.Models()[int(model)%len(clock.Models())], StepCost: float64(model>>4) / 100}
		if cue, err := config.Model.ParseCue(event, clock.Cast{}); err == nil {
			config.Cues = []clock.Cue{cue}
		}
		tr, err := trace.Pattern(pattern, float64(model>>2&3)/1000, 1)
		if err != nil {
			return
		}
		run, err := simulate.NewRun(config)
		require.NoError(t, err)
		run.Sink = func(r *clock.Row) error {
			if sum := r.WallTime + r.GameTime + r.FixedTime + r.Lost; r.Steps < 0 || r.Dropped < 0 || !(r.Alpha >= 0 && r.Alpha <= 1) || !(sum >= 0 && sum < math.Inf(1)) {
				t.Fatalf("%+v", r)
			}
			if r.Frame > 2000 {
				return errEnough
			}
			return nil
		}
		if err := simulate.Replay(tr, run); err != nil {
			require.ErrorIs(t, err, errEnough)
		}
	})
}
