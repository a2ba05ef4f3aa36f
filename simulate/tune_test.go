package simulate_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

func record(t require.TestingT, patterns ...string) []*simulate.Recording {
	var recordings []*simulate.Recording
	for _, pattern := range patterns {
		r, err := simulate.Record(open(t, pattern, 0))
		require.NoError(t, err)
		recordings = append(recordings, r)
	}
	return recordings
}

// tune also returns the answer as "HZ STEPS DELTA", or "nothing".
func tune(t require.TestingT, config simulate.Config, budget simulate.Budget, rates []float64, patterns ...string) (*simulate.Tuning, string) {
	tuning, err := simulate.Tune(config, record(t, patterns...), budget, rates)
	require.NoError(t, err)
	if !tuning.Fits {
		return tuning, "nothing"
	}
	s := tuning.Settings
	return tuning, fmt.Sprint(s.Number("fixedHz"), s.Number("maxFixedSteps"), s.Number("maxFrameDelta"))
}

var nothingLost = simulate.Budget{Lost: new(0.0)}

func TestTune(t *testing.T) {
	for name, c := range map[string]struct {
		patterns []string
		cost     float64
		budget   simulate.Budget
		want     string
	}{
		"nothing is lowered":        {patterns: []string{"60fps*9"}, want: "60 4 0.1"},
		"no tick is dropped":        {patterns: []string{"60fps*9 0.5s"}, want: "60 6 0.1"},
		"every trace fits":          {patterns: []string{"0.2s", "0.2505s"}, budget: nothingLost, want: "60 15 0.251"},
		"each has its own budget":   {patterns: []string{"60fps", "0.5s"}, want: "60 6 0.1"},
		"no clamp far below a step": {patterns: []string{"8ms*300"}, cost: 0.018, want: "60 1 0.016"},
	} {
		_, got := tune(t, simulate.Config{StepCost: c.cost}, c.budget, nil, c.patterns...)
		assert.Equal(t, c.want, got, name)
	}
}

func TestTuneReachesTheHighestLimits(t *testing.T) {
	_, got := tune(t, configure(t, "aego fixedHz=64"), nothingLost, nil, "1s")
	assert.Equal(t, "64 64 1", got)
}

func TestTuneTriesTodaysRateAndThenTheHighest(t *testing.T) {
	for _, c := range []struct {
		rates []float64
		cost  float64
		want  string
	}{
		{rates: []float64{120, 60, 30}, want: "60 4 0.1"},
		{rates: []float64{30, 120, 50}, want: "120 4 0.1"},
		{rates: []float64{30, 60, 50}, cost: 0.018, want: "50 4 0.1"},
	} {
		_, got := tune(t, simulate.Config{StepCost: c.cost}, nothingLost, c.rates, "8ms*300")
		assert.Equal(t, c.want, got, c.rates)
	}
}

func TestTuneMarksJustWhatItChanges(t *testing.T) {
	tuning, _ := tune(t, configure(t, "aego fixedHz=50"), simulate.Budget{}, nil, "0.5s")
	for _, e := range tuning.Settings.Entries {
		assert.Equal(t, e.Name == "maxFixedSteps", e.Overridden, e.Name)
	}
}

func TestTuneSaysWhyNothingFits(t *testing.T) {
	tuning, got := tune(t, simulate.Config{}, nothingLost, nil, "60fps", "60fps*9 3s")
	assert.Equal(t, "nothing", got)
	assert.Contains(t, tuning.Why, "a frame of 3 s")
	assert.InDelta(t, 2, tuning.After[1].Summary.LostTime, 1e-9, "as close as it gets")
	assert.InDelta(t, 60, tuning.Settings.Number("maxFixedSteps"), 0, "and no higher than that needs")

	tuning, _ = tune(t, configure(t, "aego 1:scale=4"), nothingLost, nil, "0.9s")
	assert.Contains(t, tuning.Why, "owe more steps than the 64")
	assert.Zero(t, tuning.After[0].Summary.Dropped)

	tuning, _ = tune(t, simulate.Config{StepCost: 0.018}, nothingLost, nil, "8ms*300")
	assert.Contains(t, tuning.Why, "a step costs 18 ms but simulates only 16.7 ms")
}

// A bruteForce tunes by running the clock itself with every setting in turn.
type bruteForce struct {
	hz, steps, delta float64
	scale, cost      float64
	walls            []float64
	budget           simulate.Budget
}

func (b *bruteForce) Bool(string) bool   { return false }
func (b *bruteForce) Text(string) string { return "" }

func (b *bruteForce) Number(name string) float64 {
	switch name {
	case "fixedHz":
		return b.hz
	case "maxFixedSteps":
		return b.steps
	}
	return b.delta
}

func (b *bruteForce) fits(t *rapid.T) bool {
	c, err := clock.Default().New(b, clock.Cast{})
	if err != nil {
		t.Fatal(err)
	}
	c.Apply(clock.Event{Name: clock.Scale, Number: b.scale})
	var dropped int64
	var lost, stepsCost float64
	for _, wall := range b.walls {
		r := c.Advance(1, wall+stepsCost)
		dropped += r.Dropped
		lost += r.Lost
		stepsCost = float64(float64(r.Steps) * b.cost)
	}
	return dropped <= *b.budget.Dropped && lost <= *b.budget.Lost+1e-9
}

func (b *bruteForce) lowest(t *rapid.T, fromSteps, fromMs float64) string {
	for steps := fromSteps; steps <= 64; steps++ {
		for ms := fromMs; ms <= 1000; ms++ {
			b.steps = steps
			b.delta = ms / 1e3
			if b.fits(t) {
				return fmt.Sprint(b.hz, b.steps, b.delta)
			}
		}
	}
	return "nothing"
}

func TestTuneAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := &bruteForce{
			hz:    rapid.SampledFrom([]float64{30, 60, 144}).Draw(t, "hz"),
			scale: rapid.SampledFrom([]float64{1, 1, 0.3, 2}).Draw(t, "scale"),
			cost:  rapid.SampledFrom([]float64{0, 0, 0.004, 0.02}).Draw(t, "cost"),
		}
		config := configure(t, fmt.Sprintf("aego fixedHz=%g 1:scale=%g", b.hz, b.scale))
		config.StepCost = b.cost
		var pattern []string
		tenthsOfMs := rapid.OneOf(rapid.IntRange(0, 300), rapid.IntRange(0, 4000))
		for _, tenths := range rapid.SliceOfN(tenthsOfMs, 1, 8).Draw(t, "frames") {
			wall := float64(tenths) / 1e4
			b.walls = append(b.walls, wall)
			pattern = append(pattern, fmt.Sprint(wall, "s"))
		}
		budget := simulate.Budget{Dropped: new(rapid.Int64Range(0, 6).Draw(t, "dropped"))}
		if rapid.Bool().Draw(t, "bounds lost time") {
			budget.Lost = new(float64(rapid.IntRange(0, 200).Draw(t, "lost")) / 1e3)
		}
		tuning, got := tune(t, config, budget, nil, strings.Join(pattern, " "))

		b.budget = simulate.Budget{Dropped: budget.Dropped, Lost: tuning.Budgets[0].Lost}
		want := b.lowest(t, 4, 100)
		if want == "nothing" && b.cost > 0 {
			want = b.lowest(t, 1, math.Floor(1e3/b.hz))
		}
		require.Equal(t, want, got)
	})
}
