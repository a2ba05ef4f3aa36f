package simulate

import (
	"errors"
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
	budgets []Budget       // for each trace
	groups  [][]frameGroup // for each trace

	// The highest valid maxFixedSteps and maxFrameDelta.
	mostSteps, longestDelta float64
}

// A frameGroup is frames of about one pace and one length.
type frameGroup struct {
	frames, wall float64 // their number and summed length
	shortest     float64
	pace         float64 // at most theirs
}

// Frames are grouped by whole milliseconds of length, and by eighths of pace.
const paceDivisions = 8

func newSearch(config Config, traces []*Recording) *search {
	config.Cast = clock.Cast{} // it changes no figure that a budget bounds
	return &search{
		config:       config,
		traces:       traces,
		mostSteps:    highestValid(config.Settings, stepsSetting),
		longestDelta: highestValid(config.Settings, deltaSetting),
	}
}

func (s *search) newRun(c candidate) (*Run, error) {
	settings, err := c.settings(s.config)
	if err != nil {
		return nil, err
	}
	config := s.config
	config.Settings = settings
	return NewRun(config)
}

// results replays every trace with c's settings.
func (s *search) results(c candidate) ([]Result, error) {
	var results []Result
	for _, recording := range s.traces {
		run, err := s.newRun(c)
		if err != nil {
			return nil, err
		}
		if err := recording.replay(run); err != nil {
			return nil, err
		}
		results = append(results, run.Result())
	}
	return results, nil
}

// prepare takes the budgets, and groups each trace's frames for isRuledOut.
func (s *search) prepare(budgets []Budget) error {
	s.budgets = budgets
	hasTimedCue := slices.ContainsFunc(s.config.Cues, func(c clock.Cue) bool { return c.Frame == 0 })
	if s.config.StepCost > 0 && hasTimedCue {
		return nil // the cost moves timed events, so no frame's pace is known beforehand
	}
	for _, recording := range s.traces {
		groups, err := s.groupFrames(recording)
		if err != nil {
			return err
		}
		s.groups = append(s.groups, groups)
	}
	return nil
}

// groupFrames sorts a trace's frames, as they are without a step cost, into groups.
func (s *search) groupFrames(recording *Recording) ([]frameGroup, error) {
	config := s.config
	config.StepCost = 0
	run, err := NewRun(config)
	if err != nil {
		return nil, err
	}
	type groupKey struct{ ms, pace int32 }
	byKey := map[groupKey]*frameGroup{}
	run.Sink = func(r *clock.Row) error {
		key := groupKey{
			ms:   int32(min(r.WallDt, s.longestDelta) * 1e3),
			pace: int32(r.Pace * paceDivisions),
		}
		g := byKey[key]
		if g == nil {
			g = &frameGroup{shortest: r.WallDt, pace: float64(key.pace) / paceDivisions}
			byKey[key] = g
		}
		g.frames++
		g.wall += r.WallDt
		g.shortest = min(g.shortest, r.WallDt)
		return nil
	}
	if err := recording.replay(run); err != nil {
		return nil, err
	}
	var groups []frameGroup
	for _, g := range byKey {
		groups = append(groups, *g)
	}
	return groups, nil
}

// isRuledOut reports whether c breaks a budget whatever the accumulator holds. A
// step cost only lengthens frames, so the bounds hold with one too.
func (s *search) isRuledOut(c candidate) bool {
	// These margins keep the bounds below the truth, whatever the clock rounds away.
	const (
		stepsMargin   = 1e-6
		secondsMargin = 2e-6
	)
	for i, groups := range s.groups {
		var leastDropped, leastLost float64
		for _, g := range groups {
			owed := math.Floor(float64(min(g.shortest, c.delta)*g.pace*c.hz) - stepsMargin)
			leastDropped += float64(g.frames * max(owed-c.steps, 0))
			// A frame simulates at most its clamped length, and at most its steps and a fraction.
			kept := min(c.delta*g.pace, (c.steps+1)/c.hz)
			leastLost += max(float64(g.wall*g.pace)-float64(g.frames*(kept+secondsMargin)), 0)
		}
		if s.budgets[i].isBrokenBy(int64(leastDropped), leastLost) {
			return true
		}
	}
	return false
}

// firstFit returns the first candidate that fits, trying the rates in order.
// floorAt gives the lowest candidate to try at a rate.
func (s *search) firstFit(rates []float64, floorAt func(hz float64) candidate) (candidate, bool, error) {
	for _, hz := range rates {
		c, fits, err := s.firstFitFrom(floorAt(hz))
		if fits || err != nil {
			return c, fits, err
		}
	}
	return candidate{}, false, nil
}

// firstFitFrom returns the lowest steps, and with them the lowest delta, that fit at floor's rate.
func (s *search) firstFitFrom(floor candidate) (candidate, bool, error) {
	deltas := s.deltasFrom(floor.delta)
	failsWithAnySteps := make([]bool, len(deltas))
	for steps := floor.steps; steps <= s.mostSteps; steps++ {
		for i, delta := range deltas {
			c := candidate{hz: floor.hz, steps: steps, delta: delta}
			if failsWithAnySteps[i] || s.isRuledOut(c) {
				continue
			}
			failure, err := s.try(c)
			if err != nil {
				return candidate{}, false, err
			}
			if failure == nil {
				return c, true, nil
			}
			// Raising a limit that played no part in the failure cannot mend it.
			failsWithAnySteps[i] = failure.Dropped == 0
			if failure.ClampedFrames == 0 {
				break
			}
		}
	}
	return candidate{}, false, nil
}

// deltasFrom lists the lowest delta, and then every valid whole millisecond above it.
func (s *search) deltasFrom(lowest float64) []float64 {
	deltas := []float64{lowest}
	for ms := 1.0; ms <= s.longestDelta*1e3; ms++ {
		if ms/1e3 > lowest {
			deltas = append(deltas, ms/1e3)
		}
	}
	return deltas
}

var errOverBudget = errors.New("over budget")

// try replays c until it breaks a budget, and returns the totals at that frame.
// They are nil if it fits.
func (s *search) try(c candidate) (*Summary, error) {
	for i, recording := range s.traces {
		run, err := s.newRun(c)
		if err != nil {
			return nil, err
		}
		totals := &run.tally.totals
		budget := s.budgets[i]
		run.Sink = func(*clock.Row) error {
			if budget.isBrokenBy(totals.Dropped, totals.LostTime) {
				return errOverBudget
			}
			return nil
		}
		err = recording.replay(run)
		if errors.Is(err, errOverBudget) {
			return totals, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}
