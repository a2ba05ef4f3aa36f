package tune

import (
	"errors"
	"math"
	"slices"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// A search tries candidates in order, and takes the first that a real replay
// shows to fit. Losses are not monotonic in the settings, so it cannot bisect.
// Instead it skips only the candidates that are proven not to fit.
type search struct {
	config simulate.Config
	traces []*Recording
	today  candidate
	before []simulate.Result // for each trace, under today's settings
	base   []baseFrames      // for each trace

	// The highest valid maxFixedSteps and maxFrameDelta.
	maxSteps, longestDelta float64
}

// A request is what the user asks of a search.
type request struct {
	budget simulate.Budget // with its open bounds still open
	rates  []float64       // in the order to try them
}

// A trial is a candidate, and its result for each trace.
type trial struct {
	candidate
	results []simulate.Result
}

// newSearch replays the traces as they are today.
func newSearch(config simulate.Config, traces []*Recording) (*search, error) {
	config.Cast = clock.Cast{} // it changes no figure that a budget bounds
	s := &search{
		config:       config,
		traces:       traces,
		today:        candidateOf(config.Settings),
		maxSteps:     config.Settings.Entry(stepsSetting).Setting.Limits.Max,
		longestDelta: config.Settings.Entry(deltaSetting).Setting.Limits.Max,
	}
	today, err := s.replay(s.today)
	if err != nil {
		return nil, err
	}
	s.before = today.results
	for _, recording := range traces {
		base, err := recording.baseFrames(config, s.longestDelta)
		if err != nil {
			return nil, err
		}
		s.base = append(s.base, base)
	}
	return s, nil
}

// configFor returns the configuration that replays a recording with c's settings.
func (s *search) configFor(c candidate, recording *Recording) (simulate.Config, error) {
	settings, err := c.settings(s.config)
	config := recording.withOwnCost(s.config)
	config.Settings = settings
	return config, err
}

func (s *search) newRun(c candidate, recording *Recording) (*simulate.Run, error) {
	config, err := s.configFor(c, recording)
	if err != nil {
		return nil, err
	}
	return simulate.NewRun(config)
}

// replay runs every trace to its end with c's settings.
func (s *search) replay(c candidate) (*trial, error) {
	t := &trial{candidate: c}
	for _, recording := range s.traces {
		run, err := s.newRun(c, recording)
		if err != nil {
			return nil, err
		}
		if err := simulate.Replay(recording, run); err != nil {
			return nil, err
		}
		t.results = append(t.results, run.Result())
	}
	return t, nil
}

// answer returns the first candidate that fits, or nil.
func (s *search) answer(r request) (*trial, error) {
	budgets := s.budgetsFor(r.budget)
	if s.isHopeless(r.budget) {
		return nil, nil
	}
	highestDelta := s.today.delta
	if boundsLoss(r.budget) {
		highestDelta = s.longestDelta
	}
	var floors []candidate
	for _, hz := range r.rates {
		floors = append(floors, candidate{hz: hz, steps: s.today.steps, delta: s.today.delta})
	}
	if slices.ContainsFunc(s.traces, s.hasCost) { // then lower limits can lose less than today's
		for _, hz := range r.rates {
			floors = append(floors, s.lowestCandidate(hz))
		}
	}
	for _, floor := range floors {
		fit, err := s.firstFitFrom(floor, highestDelta, budgets)
		if fit != nil || err != nil {
			return fit, err
		}
	}
	return nil, nil
}

// isHopeless reports whether the frames of a trace break the budget by themselves, whatever the settings.
func (s *search) isHopeless(budget simulate.Budget) bool {
	for i := range s.traces {
		if s.baseBreaches(i, budget) != nil {
			return true
		}
	}
	return false
}

// baseBreaches says which bounds on the length of frames trace i breaks even with steps that cost nothing.
func (s *search) baseBreaches(i int, b simulate.Budget) []string {
	onLength := simulate.Budget{Frame: b.Frame, Stalls: b.Stalls, MinLowFPS: b.MinLowFPS, MinFrames: b.MinFrames}
	if !s.hasCost(s.traces[i]) { // costlier steps can hide a spike
		onLength.Stutter = b.Stutter
	}
	return onLength.Breaches(s.base[i].summary)
}

// lowestCandidate allows one step, and about one step's length of delta. A lower
// delta would meet any budget, by slowing the game until the costly steps hardly run.
func (s *search) lowestCandidate(hz float64) candidate {
	stepMs := max(math.Floor(1e3/hz), 1)
	return candidate{hz: hz, steps: 1, delta: min(stepMs/1e3, s.today.delta)}
}

// addsWarning reports whether c would earn the project the slow-simulation warning, or worsen it.
func (s *search) addsWarning(c candidate) bool {
	return !c.limits().KeepsFullSpeedAt(max(clock.PlayableFPS, s.today.limits().LowestFullSpeed(1)))
}

// keepsUp reports whether steps at that rate cost less than they simulate, in every trace.
func (s *search) keepsUp(hz float64) bool {
	limits := candidate{hz: hz, steps: s.today.steps, delta: s.today.delta}.limits()
	for i, base := range s.base {
		load := simulate.StepLoad{Limits: limits, StepCost: s.worstCost(i), Pace: base.meanPace}
		if !load.KeepsUp() {
			return false
		}
	}
	return true
}

// hasCost reports whether steps lengthen a trace's frames.
func (s *search) hasCost(r *Recording) bool { return r.withOwnCost(s.config).HasCost() }

// worstCost returns the given cost of a step or, if it is higher, what one costs in a spiral that trace i has today.
func (s *search) worstCost(i int) float64 {
	cost := s.config.StepCost
	for _, e := range s.before[i].Episodes {
		if e.Kind == simulate.Spiral {
			cost = max(cost, e.StepCost)
		}
	}
	return cost
}

// isSpiral judges an episode of trace i. Under a limit that its frames exceed even
// without their steps, a spiral is only called slow. So with a step cost a slow
// stretch counts too, unless it is one today and takes in no spiral of today's.
func (s *search) isSpiral(i int, e simulate.Episode) bool {
	if e.Kind == simulate.Slow && s.hasCost(s.traces[i]) {
		today := s.before[i].Episodes
		return overlapsKind(today, simulate.Spiral, e) || !overlapsKind(today, simulate.Slow, e)
	}
	return e.Kind == simulate.Spiral
}

// spirals reports whether a spiral remains in a result for trace i.
func (s *search) spirals(i int, r simulate.Result) bool {
	return slices.ContainsFunc(r.Episodes, func(e simulate.Episode) bool { return s.isSpiral(i, e) })
}

func overlapsKind(episodes []simulate.Episode, kind string, e simulate.Episode) bool {
	return slices.ContainsFunc(episodes, func(other simulate.Episode) bool {
		return other.Kind == kind && other.FirstFrame <= e.LastFrame && e.FirstFrame <= other.LastFrame
	})
}

// isRuledOut reports whether c is known not to fit, without a replay.
func (s *search) isRuledOut(c candidate, budgets []simulate.Budget) bool {
	if s.addsWarning(c) {
		return true
	}
	for i, base := range s.base {
		if base.mustBreak(budgets[i], c) {
			return true
		}
	}
	return false
}

// firstFitFrom returns the lowest steps, and with them the lowest delta, that fit at floor's rate, or nil.
func (s *search) firstFitFrom(floor candidate, highestDelta float64, budgets []simulate.Budget) (*trial, error) {
	if !s.keepsUp(floor.hz) {
		return nil, nil
	}
	deltas := s.deltasBetween(floor.delta, highestDelta)
	failsWithAnySteps := make([]bool, len(deltas))
	for steps := floor.steps; steps <= s.maxSteps; steps++ {
		for i, delta := range deltas {
			c := candidate{hz: floor.hz, steps: steps, delta: delta}
			if failsWithAnySteps[i] || s.isRuledOut(c, budgets) {
				continue
			}
			fit, blamed, err := s.try(c, budgets)
			if fit != nil || err != nil {
				return fit, err
			}
			// Raising a limit that played no part in the failure cannot mend it.
			failsWithAnySteps[i] = !blamed.steps
			if !blamed.delta && !blamed.steps {
				deltas = deltas[:i]
			}
			if !blamed.delta {
				break
			}
		}
	}
	return nil, nil
}

// deltasBetween lists in order, within the bounds, the lowest delta, today's, and every whole millisecond.
func (s *search) deltasBetween(lowest, highest float64) []float64 {
	deltas := []float64{lowest, s.today.delta}
	for ms := 1.0; ms/1e3 <= highest; ms++ {
		if ms/1e3 > lowest {
			deltas = append(deltas, ms/1e3)
		}
	}
	slices.Sort(deltas)
	return slices.Compact(deltas)
}

// A blame says which limits played a part in a failure.
type blame struct{ steps, delta bool }

var errOverBudget = errors.New("over budget")

// A budgetWatch stops a replay as soon as it is sure to break the budget.
type budgetWatch struct {
	budget      simulate.Budget
	longestWall float64

	// These sum up the rows so far.
	dropped     int64
	lost        float64
	wasClamped  bool
	highestPace float64
}

func (w *budgetWatch) add(r *clock.Row) error {
	w.dropped += r.Dropped
	w.lost += r.Lost
	w.wasClamped = w.wasClamped || r.Clamped > 0
	if r.Pace > w.highestPace {
		w.highestPace = r.Pace
	}
	isTooLong := r.WallTime > w.longestWall || !r.IsIdle() && tolerance.IsOver(r.WallDt, w.budget.Frame)
	if isTooLong || r.Troubled() && isBrokenBy(w.budget, w.dropped, w.lost) {
		return errOverBudget
	}
	return nil
}

// try replays c until it is known not to fit. The trial is nil unless it fits.
func (s *search) try(c candidate, budgets []simulate.Budget) (*trial, blame, error) {
	t := &trial{candidate: c}
	for i, recording := range s.traces {
		run, err := s.newRun(c, recording)
		if err != nil {
			return nil, blame{}, err
		}
		budget := budgets[i]
		watch := budgetWatch{budget: budget, longestWall: longestWall(budget, s.base[i].frames)}
		run.Sink = watch.add
		err = simulate.Replay(recording, run)
		wasStopped := errors.Is(err, errOverBudget)
		if err != nil && !wasStopped {
			return nil, blame{}, err
		}
		blamed := blame{steps: watch.dropped > 0, delta: watch.wasClamped}
		if wasStopped || budget.Judge(run.Result()) == simulate.OverBudget {
			return nil, blamed, nil
		}
		if s.spirals(i, run.Result()) {
			// A cap that drops no tick yet can still be what makes frames count as slow.
			if c.limits().DropsFrom(watch.highestPace) > 0 {
				blamed.steps = true
			}
			return nil, blamed, nil
		}
		t.results = append(t.results, run.Result())
	}
	return t, blame{}, nil
}

func boundsLoss(b simulate.Budget) bool { return b.Lost != nil || b.LostShare != nil }

func isTooMany(count int64, limit *int64) bool { return limit != nil && count > *limit }

// isBrokenBy judges the totals that only grow, so it may be asked before a replay ends.
func isBrokenBy(b simulate.Budget, dropped int64, lost float64) bool {
	return isTooMany(dropped, b.Dropped) || tolerance.IsOver(lost, b.Lost)
}

// longestWall returns the time past which that many frames are sure to be too slow.
func longestWall(b simulate.Budget, frames float64) float64 {
	if b.MinFPS == nil || *b.MinFPS == 0 {
		return math.Inf(1)
	}
	return frames / *b.MinFPS * (1 + 2*tolerance.Slack)
}
