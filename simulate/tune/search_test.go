package tune

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate"
)

// searchBothWays answers within smaller ranges than Search's: first by the search, and
// then by replaying every candidate to its end.
func searchBothWays(config simulate.Config, traces []*Recording, budget simulate.Budget, maxSteps, longestDelta float64) (searched, forced string, err error) {
	s, err := newSearch(config, traces)
	if err != nil {
		return "", "", err
	}
	s.maxSteps = maxSteps
	s.longestDelta = longestDelta
	found, err := s.answer(request{budget: budget, rates: []float64{s.today.hz}})
	if err != nil {
		return "", "", err
	}
	want, err := bruteForce(s, budget, s.today.steps, s.today.delta*1e3)
	if want == nil && err == nil && config.StepCost > 0 {
		want, err = bruteForce(s, budget, 1, math.Floor(1e3/s.today.hz))
	}
	return describeTrial(found), describeTrial(want), err
}

func describeTrial(t *trial) string {
	if t == nil {
		return "nothing"
	}
	return fmt.Sprint(t.candidate)
}

func bruteForce(s *search, budget simulate.Budget, fromSteps, fromMs float64) (*trial, error) {
	highest := s.today.delta
	if budget.Lost != nil {
		highest = s.longestDelta
	}
	filled := s.budgetsFor(budget)[0]
	for steps := fromSteps; steps <= s.maxSteps; steps++ {
		for ms := fromMs; ms/1e3 <= highest; ms++ {
			c := candidate{hz: s.today.hz, steps: steps, delta: ms / 1e3}
			if s.addsWarning(c) || !s.keepsUp(c.hz) {
				continue
			}
			t, err := s.replay(c)
			if err != nil || filled.Judge(t.results[0]) == simulate.InBudget && !s.anySpirals(t) {
				return t, err
			}
		}
	}
	return nil, nil
}

func TestTuneAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := drawQuestion(t, "fixedHz="+rapid.SampledFrom([]string{"30", "60", "144"}).Draw(t, "hz"))
		cues := []string{"0.1s:pause", "0.2s:resume", "0.15s:scale=0.25", "0.3s:scale=2", "0.05s:scale=1", "4:scale=3", "6:resume"}
		events := rapid.SliceOfN(rapid.SampledFrom(cues), 0, 3).Draw(t, "events")
		q.config.Cues = append(q.config.Cues, configure(t, strings.Join(events, " ")).Cues...)
		const maxSteps, longestDelta = 12, 0.13 // every candidate is replayed, so the ranges are small
		got, want, err := searchBothWays(q.config, record(t, q.pattern), q.budget, maxSteps, longestDelta)
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestASpiralBlamesTheCapOnlyIfAFrameCanReachIt(t *testing.T) {
	// Seven steps cover the delta limit at scale 1, but not at scale 2. Neither replay drops a tick.
	c := candidate{hz: 60, steps: 7, delta: 0.1}
	for cues, want := range map[string]blame{
		"":                    {delta: true},
		"1:scale=2 2:scale=1": {delta: true, steps: true},
	} {
		config := configure(t, cues)
		config.StepCost = 0.018
		s, err := newSearch(config, record(t, "8ms*300"))
		require.NoError(t, err)
		fit, blamed, err := s.try(c, []simulate.Budget{{Dropped: new(int64(0))}})
		require.NoError(t, err)
		assert.Nil(t, fit, cues)
		assert.Equal(t, want, blamed, cues)
	}
}
