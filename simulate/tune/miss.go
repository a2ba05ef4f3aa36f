package tune

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// A miss is the answer to a looser request, when the one that was made has none.
type miss struct {
	*trial
	loosened request // the same as was made, if not even a looser one has an answer
	// spiral is the load at the lowest offered rate, if every one spirals whatever the budget.
	spiral *simulate.StepLoad
}

// nearestMiss loosens the request as little as it can. It then answers the looser
// one, so the settings that it shows are those that its flags give.
func (s *search) nearestMiss(asked request) (miss, error) {
	m := miss{loosened: asked}
	near, err := s.nearest(asked)
	if err != nil {
		return miss{}, err
	}
	if near == nil {
		m.spiral, err = s.spiralLoad(slices.Min(asked.rates))
		if err != nil {
			return miss{}, err
		}
		near, err = s.atLowerRate(asked.budget, m.spiral)
		if err != nil {
			return miss{}, err
		}
	}
	if near == nil {
		m.trial = &trial{candidate: s.today, results: s.before}
		return m, nil
	}
	m.loosened = s.loosen(asked, near)
	m.trial, err = s.answer(m.loosened)
	m.trial = cmp.Or(m.trial, near)
	return m, err
}

// nearest returns, of some likely candidates with no spiral, the one that needs the
// fewest flags, and then is least over budget. It is nil if all spiral.
func (s *search) nearest(asked request) (*trial, error) {
	const minGain = 1e-6 // seconds; less is rounding
	var best *trial
	fewest := math.MaxInt
	least := math.Inf(1)
	for _, c := range s.likelyCandidates(asked.rates) {
		// A longer delta that nobody asked for is the last resort.
		if best != nil && c.delta > max(s.today.delta, best.delta) && !boundsLoss(asked.budget) {
			continue
		}
		t, err := s.replay(c)
		if err != nil {
			return nil, err
		}
		if s.anySpirals(t) {
			continue
		}
		flags := len(miss{loosened: s.loosen(asked, t)}.flags(asked))
		excess := s.excess(asked, t)
		if flags < fewest || flags == fewest && excess < least-minGain {
			best = t
			fewest = flags
			least = excess
		}
	}
	return best, nil
}

func (s *search) anySpirals(t *trial) bool {
	for i, r := range t.results {
		if s.spirals(i, r) {
			return true
		}
	}
	return false
}

// likelyCandidates returns, shortest delta first, today's limits, today's delta with
// the steps that it admits, the highest limits that drop no tick, and the highest of all.
func (s *search) likelyCandidates(rates []float64) []candidate {
	var candidates []candidate
	for _, hz := range rates {
		if !s.keepsUp(hz) {
			continue
		}
		covered := min(math.Floor(s.maxSteps/hz/s.highestPace()*1e3)/1e3, s.longestDelta)
		candidates = append(candidates,
			candidate{hz: hz, steps: s.today.steps, delta: s.today.delta},
			s.admitting(hz, s.today.delta),
			s.admitting(hz, max(covered, s.today.delta)),
			s.admitting(hz, s.longestDelta))
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.delta, b.delta) })
	return slices.DeleteFunc(slices.Compact(candidates), s.addsWarning)
}

// admitting returns the candidate with the steps that the delta admits, as far as they are valid.
func (s *search) admitting(hz, delta float64) candidate {
	admitted := math.Ceil(float64(delta*hz*s.highestPace()) - tolerance.Slack)
	return candidate{hz: hz, steps: min(max(admitted, s.today.steps), s.maxSteps), delta: delta}
}

// highestPace returns that of all the traces, and at least 1.
func (s *search) highestPace() float64 {
	pace := 1.0
	for _, base := range s.base {
		pace = max(pace, base.highestPace)
	}
	return pace
}

// excess returns how far t is over all the budgets, in seconds. A tick counts as its
// length, and a low frame rate as the time that the frames take too long.
func (s *search) excess(asked request, t *trial) float64 {
	excess := 0.0
	for i, budget := range s.budgetsFor(asked.budget) {
		got := t.results[i].Summary
		excess += float64(max(got.Dropped-*budget.Dropped, 0)) / t.hz
		excess += max(got.LostTime-*budget.Lost, 0)
		if tolerance.IsUnder(got.AvgFPS, budget.MinFPS) {
			excess += got.WallTime - float64(got.Frames) / *budget.MinFPS
		}
	}
	return excess
}

// atLowerRate returns a trial with no spiral below the load's rate, or nil. It starts
// from the load's fitting rate, if there is one, and halves that until the steps keep up.
func (s *search) atLowerRate(budget simulate.Budget, load *simulate.StepLoad) (*trial, error) {
	first := cmp.Or(load.FittingRate(), math.Floor(math.Round(1/load.Limits.Step)/2))
	for hz := first; hz >= 1; hz = math.Floor(hz / 2) {
		t, err := s.nearest(request{budget: budget, rates: []float64{hz}})
		if t != nil || err != nil {
			return t, err
		}
	}
	return nil, nil
}

// spiralLoad describes the frames of the costliest spiral at that rate. If the traces
// are too short to have one, it describes the one that runs at the highest pace.
func (s *search) spiralLoad(hz float64) (*simulate.StepLoad, error) {
	c := s.admitting(hz, s.today.delta)
	t, err := s.replay(c)
	if err != nil {
		return nil, err
	}
	culprit := 0
	worst := simulate.Episode{LastFrame: math.MaxInt64}
	for i, r := range t.results {
		if worst.Cost == 0 && s.base[i].meanPace > s.base[culprit].meanPace {
			culprit = i
		}
		for _, e := range r.Episodes {
			if s.isSpiral(i, e) && e.Cost > worst.Cost {
				culprit = i
				worst = e
			}
		}
	}
	config, err := s.configFor(c, s.traces[culprit])
	if err != nil {
		return nil, err
	}
	load, err := simulate.MeasureLoad(s.traces[culprit], config, worst.FirstFrame, worst.LastFrame)
	return &load, err
}

// loosen returns the request with just the bounds changed that keep t out. Since one
// flag bounds every trace, each is the worst of their figures, rounded outward.
func (s *search) loosen(asked request, t *trial) request {
	worst := worstOf(t.results)
	loose := asked
	needsLongerDelta := t.delta > s.today.delta && !boundsLoss(asked.budget)
	for i, budget := range s.budgetsFor(asked.budget) {
		got := t.results[i].Summary
		if isTooMany(got.Dropped, budget.Dropped) {
			loose.budget.Dropped = &worst.Dropped
		}
		if tolerance.IsOver(got.LostTime, budget.MaxLost(got.WallTime)) || needsLongerDelta {
			loose.budget.Lost = roundUp(worst.LostTime, 1e3)
			loose.budget.LostShare = nil
		}
		if tolerance.IsOver(got.StutterRate, budget.Stutter) {
			loose.budget.Stutter = roundUp(worst.StutterRate, 10)
		}
		if tolerance.IsOver(got.MaxRunningDt, budget.Frame) {
			loose.budget.Frame = roundUp(worst.MaxRunningDt, 1e3)
		}
		if isTooMany(got.Stalls, budget.Stalls) {
			loose.budget.Stalls = &worst.Stalls
		}
		if budget.MinFrames != nil && got.Frames < *budget.MinFrames {
			loose.budget.MinFrames = &worst.Frames
		}
		if tolerance.IsUnder(got.AvgFPS, budget.MinFPS) {
			loose.budget.MinFPS = new(math.Floor(worst.AvgFPS*10) / 10)
		}
		if tolerance.IsUnder(got.Low1FPS, budget.MinLowFPS) {
			loose.budget.MinLowFPS = new(math.Floor(worst.Low1FPS*10) / 10)
		}
	}
	if !slices.Contains(asked.rates, t.hz) {
		loose.rates = []float64{t.hz}
	}
	return loose
}

// worstOf returns, of each figure that a budget bounds, the worst in any of the results.
func worstOf(results []simulate.Result) simulate.Summary {
	worst := results[0].Summary
	for _, r := range results {
		got := r.Summary
		worst.Dropped = max(worst.Dropped, got.Dropped)
		worst.LostTime = max(worst.LostTime, got.LostTime)
		worst.StutterRate = max(worst.StutterRate, got.StutterRate)
		worst.MaxRunningDt = max(worst.MaxRunningDt, got.MaxRunningDt)
		worst.Stalls = max(worst.Stalls, got.Stalls)
		worst.Frames = min(worst.Frames, got.Frames)
		worst.AvgFPS = min(worst.AvgFPS, got.AvgFPS)
		worst.Low1FPS = min(worst.Low1FPS, got.Low1FPS)
	}
	return worst
}

// roundUp returns the lowest limit that admits x, of those that are whole in so many parts of a unit.
func roundUp(x, parts float64) *float64 {
	return new(math.Ceil(max(x-tolerance.Slack/2, 0)*parts) / parts)
}

// flags returns the arguments that turn the request that was made into the loosened one.
func (m miss) flags(asked request) []string {
	var flags []string
	loose := m.loosened.budget
	if !slices.Equal(m.loosened.rates, asked.rates) {
		flags = append(flags, "--hz", aegofile.FormatNumber(m.loosened.rates[0]))
	}
	add := func(flag string, isChanged bool, limit *float64, unit string) {
		if isChanged {
			flags = append(flags, flag, aegofile.FormatNumber(*limit)+unit)
		}
	}
	addCount := func(flag string, isChanged bool, limit *int64) {
		if isChanged {
			flags = append(flags, flag, strconv.FormatInt(*limit, 10))
		}
	}
	was := asked.budget
	addCount("--max-dropped", loose.Dropped != was.Dropped, loose.Dropped)
	add("--max-lost", loose.Lost != was.Lost, loose.Lost, "s")
	add("--max-stutter", loose.Stutter != was.Stutter, loose.Stutter, "")
	add("--max-frame", loose.Frame != was.Frame, loose.Frame, "s")
	addCount("--min-frames", loose.MinFrames != was.MinFrames, loose.MinFrames)
	addCount("--max-stalls", loose.Stalls != was.Stalls, loose.Stalls)
	add("--min-fps", loose.MinFPS != was.MinFPS, loose.MinFPS, "")
	add("--min-low-fps", loose.MinLowFPS != was.MinLowFPS, loose.MinLowFPS, "")
	return flags
}

// whyNothingFits says what keeps the nearest miss out.
func (s *search) whyNothingFits(asked request, m miss) string {
	if m.spiral != nil {
		return whyAllSpiral(m.spiral.StepCost, slices.Min(asked.rates)) + " " + m.spiral.Advice()
	}
	for i, budget := range s.budgetsFor(asked.budget) {
		if budget.Judge(m.results[i]) == simulate.OverBudget {
			return s.whyOverBudget(i, budget, m)
		}
	}
	return "Within today's maxFrameDelta the budget is broken or a spiral remains, and only --max-lost lets it rise."
}

// whyAllSpiral says why no limit helps at hz, the lowest offered rate.
func whyAllSpiral(stepCost, hz float64) string {
	cost := clock.FormatDuration(stepCost)
	if stepCost > 1/hz {
		return fmt.Sprintf("A step costs %s but simulates only %s, so no limit lets the game keep up.", cost, clock.FormatDuration(1/hz))
	}
	return fmt.Sprintf("At %s=%g, steps that cost %s spiral under every limit; a harder clamp would only hide that.",
		rateSetting, hz, cost)
}

// whyOverBudget says why the miss breaks the budget of trace i.
func (s *search) whyOverBudget(i int, budget simulate.Budget, m miss) string {
	name := m.results[i].Trace.Name
	got := m.results[i].Summary
	base := s.base[i]
	baseBreaches := s.baseBreaches(i, budget)
	aboutFrames := simulate.Budget{Stutter: budget.Stutter, Frame: budget.Frame, MinLowFPS: budget.MinLowFPS}.Breaches(got)
	switch {
	case baseBreaches != nil:
		return fmt.Sprintf("The frames of %q break the budget by themselves, whatever the settings: %s.", name, baseBreaches[0])
	case aboutFrames != nil:
		return fmt.Sprintf("At %s=%g, running the steps that %q owes breaks the budget: %s.", rateSetting, m.hz, name, aboutFrames[0])
	case tolerance.IsUnder(base.frames/base.wall, budget.MinFPS):
		return fmt.Sprintf("The frames of %q average only %.3g fps by themselves, and no setting shortens them.",
			name, base.frames/base.wall)
	case tolerance.IsUnder(got.AvgFPS, budget.MinFPS):
		return fmt.Sprintf("At %s=%g, running the steps that %q owes brings it down to %.3g fps.",
			rateSetting, m.hz, name, got.AvgFPS)
	case tolerance.IsOver(base.longest-s.longestDelta, budget.Lost) && tolerance.IsOver(got.LostTime, budget.Lost):
		return fmt.Sprintf("%q has a frame of %s, and %s can be at most %g s, so the rest is always lost.",
			name, clock.FormatDuration(base.longest), deltaSetting, s.longestDelta)
	case got.MaxDt*base.highestPace*m.hz > s.maxSteps && got.MaxSteps >= int64(s.maxSteps)-1:
		return fmt.Sprintf("The longest frames of %q owe more steps than the %g that %s can allow.",
			name, s.maxSteps, stepsSetting)
	case isTooMany(got.Dropped, budget.Dropped):
		return fmt.Sprintf("Every limit that drops fewer ticks of %q breaks another bound, or leaves a spiral.", name)
	}
	return fmt.Sprintf("With the steps that it owes, %q has frames that %s cuts, and they lose more than the budget allows.",
		name, deltaSetting)
}
