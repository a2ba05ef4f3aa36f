package simulate_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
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

func TestTune(t *testing.T) {
	nothingLost := simulate.Budget{Lost: new(0.0)}
	_, got := tune(t, simulate.Config{}, simulate.Budget{}, nil, "60fps*9")
	assert.Equal(t, "60 4 0.1", got, "nothing is lowered")
	_, got = tune(t, simulate.Config{}, simulate.Budget{}, nil, "60fps*9 0.5s")
	assert.Equal(t, "60 6 0.1", got)
	_, got = tune(t, simulate.Config{}, nothingLost, nil, "0.2s", "0.2505s")
	assert.Equal(t, "60 15 0.251", got)
	_, got = tune(t, simulate.Config{StepCost: 0.018}, nothingLost, []float64{30, 60, 50}, "8ms*300")
	assert.Equal(t, "50 4 0.1", got)

	_, got = tune(t, simulate.Config{StepCost: 0.018}, simulate.Budget{}, nil, "8ms*300")
	assert.Equal(t, "60 1 0.016", got, "a clamp far below a step is no answer")

	tuning, _ := tune(t, configure(t, "aego 1:scale=4"), nothingLost, nil, "0.9s")
	assert.Zero(t, tuning.After[0].Summary.Dropped)
	tuning, got = tune(t, simulate.Config{}, nothingLost, nil, "60fps*9 3s")
	assert.Equal(t, "nothing", got)
	assert.Contains(t, tuning.Why, "a frame of 3 s")
	assert.InDelta(t, 2, tuning.After[0].Summary.LostTime, 1e-9, "as close as it gets")
}

type fixedSettings map[string]float64

func (s fixedSettings) Number(name string) float64 { return s[name] }
func (fixedSettings) Bool(string) bool             { return false }
func (fixedSettings) Text(string) string           { return "" }

func TestTuneAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hz := rapid.SampledFrom([]float64{30, 60, 144}).Draw(t, "hz")
		scale := rapid.SampledFrom([]float64{1, 1, 0.3, 2}).Draw(t, "scale")
		config := configure(t, fmt.Sprintf("aego fixedHz=%g 1:scale=%g", hz, scale))
		config.StepCost = rapid.SampledFrom([]float64{0, 0, 0.004, 0.02}).Draw(t, "cost")
		var walls []float64
		var pattern []string
		for _, tenths := range rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 300), rapid.IntRange(0, 4000)), 1, 8).Draw(t, "frames") {
			walls, pattern = append(walls, float64(tenths)/1e4), append(pattern, fmt.Sprint(float64(tenths)/1e4, "s"))
		}
		budget := simulate.Budget{Dropped: new(rapid.Int64Range(0, 6).Draw(t, "dropped"))}
		if rapid.Bool().Draw(t, "bounds lost time") {
			budget.Lost = new(float64(rapid.IntRange(0, 200).Draw(t, "lost")) / 1e3)
		}
		tuning, got := tune(t, config, budget, nil, strings.Join(pattern, " "))

		settings := fixedSettings{"fixedHz": hz}
		fits := func() bool {
			c, _ := config.Model.New(settings, clock.Cast{})
			c.Apply(clock.ScaleTo(scale))
			dropped, lost, debt := int64(0), 0.0, 0.0
			for _, wall := range walls {
				r := c.Advance(1, wall+debt)
				dropped, lost, debt = dropped+r.Dropped, lost+r.Lost, float64(float64(r.Steps)*config.StepCost)
			}
			return dropped <= *budget.Dropped && lost <= *tuning.Budgets[0].Lost+1e-9
		}
		lowest := func(fromSteps, fromMs float64) string {
			for steps := fromSteps; steps <= 64; steps++ {
				for ms := fromMs; ms <= 1000; ms++ {
					if settings["maxFixedSteps"], settings["maxFrameDelta"] = steps, ms/1e3; fits() {
						return fmt.Sprint(hz, steps, ms/1e3)
					}
				}
			}
			return "nothing"
		}
		want := lowest(4, 100)
		if want == "nothing" && config.StepCost > 0 {
			want = lowest(1, math.Floor(1e3/hz))
		}
		require.Equal(t, want, got)
	})
}

// BenchmarkTune tunes a million frames. Its peer is one replay of them.
func BenchmarkTune(b *testing.B) {
	data := soak(1e6, "frame,frametime_ms", "%d,%.3f")
	read := func() *trace.Trace {
		tr, err := trace.Open(bytes.NewReader(data), trace.Options{})
		require.NoError(b, err)
		return tr
	}
	b.Run("one-replay", func(b *testing.B) {
		for b.Loop() {
			run, err := simulate.NewRun(simulate.Config{})
			require.NoError(b, err)
			require.NoError(b, simulate.Replay(read(), run))
		}
	})
	recording, err := simulate.Record(read())
	require.NoError(b, err)
	for _, c := range []struct {
		name   string
		cost   float64
		budget simulate.Budget
	}{
		{name: "default"},
		{name: "nothing-lost", budget: simulate.Budget{Lost: new(0.0)}},
		{name: "step-cost", cost: 0.004, budget: simulate.Budget{Lost: new(0.0)}},
		{name: "drops-allowed", budget: simulate.Budget{Dropped: new(int64(10000)), Lost: new(5.0)}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, err := simulate.Tune(simulate.Config{StepCost: c.cost}, []*simulate.Recording{recording}, c.budget, nil)
				require.NoError(b, err)
			}
		})
	}
}
