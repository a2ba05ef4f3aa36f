package simulate

import (
	"fmt"
	"math"
)

// SearchBothWays answers within smaller ranges than Tune's: first by the search, and
// then by replaying every candidate to its end. It serves the tests of package simulate_test.
func SearchBothWays(config Config, traces []*Recording, budget Budget, mostSteps, longestDelta float64) (searched, forced string, err error) {
	s, err := newSearch(config.withDefaults(), traces)
	if err != nil {
		return "", "", err
	}
	s.mostSteps = mostSteps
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

func bruteForce(s *search, budget Budget, fromSteps, fromMs float64) (*trial, error) {
	highest := s.today.delta
	if budget.Lost != nil {
		highest = s.longestDelta
	}
	filled := s.budgetsFor(budget)[0]
	for steps := fromSteps; steps <= s.mostSteps; steps++ {
		for ms := fromMs; ms/1e3 <= highest; ms++ {
			c := candidate{hz: s.today.hz, steps: steps, delta: ms / 1e3}
			if s.addsWarning(c) || !s.keepsUp(c.hz) {
				continue
			}
			t, err := s.replay(c)
			if err != nil || filled.Judge(t.results[0]) == InBudget && !s.anySpirals(t) {
				return t, err
			}
		}
	}
	return nil, nil
}
