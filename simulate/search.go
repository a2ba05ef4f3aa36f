package simulate

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

// A search tries candidates in order, and takes the first that a real replay
// shows to fit. Losses are not monotonic in the settings, so it cannot bisect.
// Instead it skips only the candidates that are proven not to fit.
type search struct {
	config  Config
	traces  []*Recording
	budgets []Budget
	groups  [][]frameGroup // for each trace

	mostSteps, longestDelta float64
}

// A frameGroup is running frames of one pace and about one length.
type frameGroup struct {
	frames, wall float64 // their number and summed length
	shortest     float64
	pace         float64 // at most theirs
}

func (s *search) newRun(c candidate, config Config) (*Run, error) {
	var err error
	if config.Settings, err = c.settings(config.Settings); err != nil {
		return nil, err
	}
	return NewRun(config)
}

func (s *search) results(c candidate) ([]Result, error) {
	var results []Result
	for _, recording := range s.traces {
		run, err := s.newRun(c, s.config)
		if err == nil {
			err = recording.replay(run)
		}
		if err != nil {
			return nil, err
		}
		results = append(results, run.Result())
	}
	return results, nil
}

// prepare groups each trace's frames, for ruledOut.
func (s *search) prepare(budgets []Budget) error {
	s.budgets, s.groups = budgets, make([][]frameGroup, len(s.traces))
	s.mostSteps = s.config.Settings.Entry("maxFixedSteps").Setting.Limits.Max
	s.longestDelta = s.config.Settings.Entry("maxFrameDelta").Setting.Limits.Max
	free := s.config
	if free.StepCost = 0; s.config.StepCost > 0 && slices.ContainsFunc(free.Cues, func(c clock.Cue) bool { return c.Frame == 0 }) {
		return nil // the cost moves timed events, so no frame's pace is known beforehand
	}
	for i, recording := range s.traces {
		groups := map[[2]int32]*frameGroup{}
		run, err := NewRun(free)
		if err != nil {
			return err
		}
		run.Sink = func(r *clock.Row) error {
			key := [2]int32{int32(min(r.WallDt, s.longestDelta) * 1e3), int32(r.Pace * 8)}
			g := groups[key]
			if g == nil {
				g = &frameGroup{shortest: r.WallDt, pace: float64(key[1]) / 8}
				groups[key] = g
			}
			g.frames, g.wall, g.shortest = g.frames+1, g.wall+r.WallDt, min(g.shortest, r.WallDt)
			return nil
		}
		if err := recording.replay(run); err != nil {
			return err
		}
		for g := range maps.Values(groups) {
			s.groups[i] = append(s.groups[i], *g)
		}
	}
	return nil
}

// ruledOut reports whether c breaks a budget whatever the accumulator holds. A
// step cost only lengthens frames, so the bounds hold with one too.
func (s *search) ruledOut(c candidate) bool {
	for i, groups := range s.groups {
		dropped, lost := 0.0, 0.0
		for _, g := range groups {
			dropped += float64(g.frames * max(math.Floor(float64(min(g.shortest, c.delta)*g.pace*c.hz)-1e-6)-c.steps, 0))
			// A frame simulates at most its clamped length, and at most its steps and a fraction.
			kept := min(c.delta*g.pace, (c.steps+1)/c.hz)
			lost += max(float64(g.wall*g.pace)-float64(g.frames*(kept+2e-6)), 0)
		}
		if s.budgets[i].dropsTooMany(int64(dropped)) || s.budgets[i].losesTooMuch(lost) {
			return true
		}
	}
	return false
}

// first returns the first candidate from floor upwards that fits. A floor with no
// delta starts at one step's length. Below that, a clamp meets any budget by
// slowing the game until the costly steps hardly run.
func (s *search) first(rates []float64, floor candidate) (candidate, bool, error) {
	for _, hz := range rates {
		deltas := []float64{cmp.Or(floor.delta, min(max(math.Floor(1e3/hz), 1)/1e3, s.longestDelta))}
		for ms := 1.0; ms <= s.longestDelta*1e3; ms++ {
			if ms/1e3 > deltas[0] {
				deltas = append(deltas, ms/1e3)
			}
		}
		hopeless := make([]bool, len(deltas))
		for steps := floor.steps; steps <= s.mostSteps; steps++ {
			for i, delta := range deltas {
				c := candidate{hz, steps, delta}
				if hopeless[i] || s.ruledOut(c) {
					continue
				}
				failure, err := s.try(c)
				if failure == nil || err != nil {
					return c, err == nil, err
				}
				// A limit that played no part in the failure can be raised to no effect.
				if hopeless[i] = failure.Dropped == 0; failure.ClampedFrames == 0 {
					break
				}
			}
		}
	}
	return candidate{}, false, nil
}

var errOverBudget = errors.New("over budget")

// try replays c until it breaks a budget, and returns the totals at that frame.
// They are nil if it fits.
func (s *search) try(c candidate) (*Summary, error) {
	for i, recording := range s.traces {
		run, err := s.newRun(c, s.config)
		if err != nil {
			return nil, err
		}
		sum, budget := &run.tally.sum, s.budgets[i]
		run.Sink = func(*clock.Row) error {
			if budget.dropsTooMany(sum.Dropped) || budget.losesTooMuch(sum.LostTime) {
				return errOverBudget
			}
			return nil
		}
		if err := recording.replay(run); errors.Is(err, errOverBudget) {
			return sum, nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil
}
