package simulate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

func TestSummary(t *testing.T) {
	s := resultOf(t, configure(t, "aego 5:pause"), open(t, "60fps*3 1s 2s", 0)).Summary
	assert.Equal(t, "5 7 2 2", fmt.Sprint(s.Frames, s.Ticks, s.Dropped, s.ClampedFrames))
	assert.Equal(t, map[int64]int64{0: 1, 1: 3, 4: 1}, s.StepsHistogram)
	assert.Equal(t, "frame 4", s.Losing.String())
	assert.InDelta(t, 3.05, s.WallTime, 1e-9)
	assert.InDelta(t, 0.25, s.RealTime, 1e-9)
	assert.InDelta(t, 0.15, s.GameTime, 1e-9)
	assert.InDelta(t, 2.8, s.ClampedTime, 1e-9)
	assert.InDelta(t, 1-4.0/60, s.LostTime, 1e-9)
	assert.InDelta(t, 4/1.05, s.AvgFPS, 1e-9)
	assert.InDelta(t, 2, s.MaxDt, 1e-9)
}

func TestTheSummaryAgreesWithTheRows(t *testing.T) {
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		cost := rapid.SampledFrom([]float64{0, 0.004}).Draw(t, "cost")
		run := newRun(t, simulate.Config{Model: model, StepCost: cost})
		want := simulate.Summary{StepsHistogram: map[int64]int64{}}
		run.Sink = func(r *clock.Row) error {
			want.Ticks += r.Steps
			want.Dropped += r.Dropped
			want.StepsHistogram[r.Steps]++
			want.MaxSteps = max(want.MaxSteps, r.Steps)
			want.LostTime += r.Lost
			want.ClampedTime += r.Clamped
			want.MaxGameDt = max(want.MaxGameDt, r.GameDt)
			want.MaxDt = max(want.MaxDt, r.WallDt)
			return nil
		}
		require.NoError(t, simulate.Replay(open(t, drawPattern(t), 0), run))
		got := run.Result().Summary
		require.Equal(t, want, simulate.Summary{
			Ticks: got.Ticks, Dropped: got.Dropped, StepsHistogram: got.StepsHistogram, MaxSteps: got.MaxSteps,
			LostTime: got.LostTime, ClampedTime: got.ClampedTime, MaxGameDt: got.MaxGameDt, MaxDt: got.MaxDt,
		})
	})
}

func TestALongHistogramIsRoundedToTwoDigits(t *testing.T) {
	// After its first frame, this clock runs two steps for each second.
	config := configure(t, "unity fixedDeltaTime=0.5 maximumDeltaTime=3600")
	pattern := []string{"0"}
	for steps := 1000; steps < 1000+4096; steps++ {
		pattern = append(pattern, fmt.Sprintf("%gs", float64(steps)/2))
	}
	pattern = append(pattern, "3394.5s")
	s := resultOf(t, config, open(t, strings.Join(pattern, " "), 0)).Summary
	assert.EqualValues(t, 1, s.StepsHistogram[5095], "the last one that is exact")
	assert.EqualValues(t, 1, s.StepsHistogram[6700])
	assert.EqualValues(t, 6789, s.MaxSteps)
}

func TestPercentilesTakeTheNearestRank(t *testing.T) {
	s := resultOf(t, simulate.Config{}, open(t, "10ms*50 20ms*45 30ms*4 40ms", 0)).Summary
	assert.Equal(t, "0.01 0.02 0.03 0.04", fmt.Sprint(s.P50Dt, s.P95Dt, s.P99Dt, s.MaxDt))
	s = resultOf(t, simulate.Config{}, open(t, "10ms 20ms 30ms", 0)).Summary
	assert.Equal(t, "0.02 0.03", fmt.Sprint(s.P50Dt, s.P95Dt), "a rank is rounded up")
}

func TestLowsTakeOneFrameMoreThanTheirShare(t *testing.T) {
	s := resultOf(t, simulate.Config{}, open(t, "10ms*998 100ms 300ms", 0)).Summary
	assert.InDelta(t, 2/0.4, s.Low01FPS, 1e-9)
	assert.InDelta(t, 11/0.49, s.Low1FPS, 1e-9)
}

func TestPercentilesAndLowsAreWithinATenthOfAPercent(t *testing.T) {
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		var walls []float64
		var text strings.Builder
		text.WriteString("wall_dt\n")
		for _, base := range rapid.SliceOfN(rapid.Float64Range(0.001, 2), 1, 30).Draw(t, "walls") {
			for i := range rapid.IntRange(1, 100).Draw(t, "repeats") {
				wall := base * (1 + float64(i)/5000)
				walls = append(walls, wall)
				fmt.Fprintln(&text, wall)
			}
		}
		s := resultOf(t, simulate.Config{Model: model}, open(t, text.String(), 0)).Summary
		slices.Sort(walls)
		n := len(walls)
		percentile := func(percent int) float64 { return walls[(n*percent+99)/100-1] }
		low := func(count int) float64 {
			sum := 0.0
			for _, wall := range walls[n-count:] {
				sum += wall
			}
			return float64(count) / sum
		}
		require.InEpsilon(t, percentile(50), s.P50Dt, 0.001)
		require.InEpsilon(t, percentile(95), s.P95Dt, 0.001)
		require.InEpsilon(t, percentile(99), s.P99Dt, 0.001)
		require.InEpsilon(t, low(n/100+1), s.Low1FPS, 0.001)
		require.InEpsilon(t, low(n/1000+1), s.Low01FPS, 0.001)
		require.InDelta(t, slices.Max(walls), s.MaxDt, 0)
	})
}

func TestFramesNameTheFirstFewRanges(t *testing.T) {
	for want, f := range map[string]simulate.Frames{
		"frame 8":                            {Count: 1, First: []int64{8}, Last: 8},
		"frames 8-107":                       {Count: 100, First: []int64{8, 9}, Last: 107},
		"frames 1, 3-5":                      {Count: 4, First: []int64{1, 3, 4, 5}, Last: 5},
		"frames 1, 3-4, 6, 8, 10 and 2 more": {Count: 8, First: []int64{1, 3, 4, 6, 8, 10, 12, 14}, Last: 14},
	} {
		assert.Equal(t, want, f.String())
	}
}
