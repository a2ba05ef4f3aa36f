package simulate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// A Tuning is the answer of [Tune].
type Tuning struct {
	// Fits reports whether Settings keep every trace within its budget. If not,
	// they are the closest that were tried, and Why says what stands in the way.
	// It takes no account of doubts: see [Tuning.Judge].
	Fits     bool
	Why      string
	Settings *schema.Values
	// One for each trace: what it was held to, and its result with today's settings and with Settings.
	Budgets       []Budget
	Before, After []Result
}

// Judge is [Budget.Judge] for all the traces under Settings. One that is over its
// budget outweighs one in doubt.
func (t *Tuning) Judge() Verdict {
	if !t.Fits {
		return OverBudget
	}
	for i, budget := range t.Budgets {
		if budget.Judge(t.After[i]) == InDoubt {
			return InDoubt
		}
	}
	return InBudget
}

// Tune finds the lowest maxFixedSteps, and then the lowest maxFrameDelta in whole
// milliseconds, that keep every trace within the budget on the Aego clock. A
// bound that the budget leaves open is no dropped tick, or no more lost time than today.
//
// Neither setting goes below today's unless config has a step cost and nothing
// else fits, and even then maxFrameDelta stays at about a step or more: clamping
// harder only hides dropped ticks. If rates are offered,
// fixedHz is the first of them that fits: today's, and then from the highest down.
func Tune(config Config, traces []*Recording, budget Budget, rates []float64) (*Tuning, error) {
	probe, err := NewRun(config)
	if err != nil {
		return nil, err
	}
	config = probe.Config()
	if err := checkTuning(config, traces, budget, rates); err != nil {
		return nil, err
	}
	s := newSearch(config, traces)
	today := candidateOf(config.Settings)
	before, err := s.results(today)
	if err != nil {
		return nil, err
	}
	if err := s.prepare(budgetsFor(before, budget)); err != nil {
		return nil, err
	}
	best, fits, err := s.best(orderRates(rates, today.hz), today)
	if err != nil {
		return nil, err
	}
	settings, err := best.settings(config)
	if err != nil {
		return nil, err
	}
	after, err := s.results(best)
	if err != nil {
		return nil, err
	}
	t := &Tuning{Fits: fits, Settings: settings, Budgets: s.budgets, Before: before, After: after}
	if !fits {
		t.Why = s.whyNothingFits(best, after)
	}
	return t, nil
}

// checkTuning refuses arguments of Tune that NewRun does not judge.
func checkTuning(config Config, traces []*Recording, budget Budget, rates []float64) error {
	settings := config.Settings
	hasSettings := settings.Has(rateSetting) && settings.Has(stepsSetting) && settings.Has(deltaSetting)
	if !config.Model.Tunable || !hasSettings {
		return fmt.Errorf("the %s model cannot be tuned; tuning needs the %s model", config.Model.Name, clock.Default().Name)
	}
	if len(traces) == 0 {
		return errors.New("tuning needs at least one trace; read each with simulate.Record")
	}
	for i, recording := range traces {
		if recording == nil || len(recording.batches) == 0 {
			return fmt.Errorf("recording %d is nil or empty; make it with simulate.Record", i+1)
		}
	}
	highest := highestValid(settings, rateSetting)
	for _, hz := range rates {
		inRange := hz > 0 && hz <= highest
		if !inRange {
			return fmt.Errorf("the rate %g cannot be offered; %s must be above 0 and at most %g", hz, rateSetting, highest)
		}
	}
	return budget.check()
}

// budgetsFor gives each trace the budget, with its open bounds filled in from today's result.
func budgetsFor(today []Result, budget Budget) []Budget {
	var budgets []Budget
	for _, result := range today {
		budgets = append(budgets, Budget{
			Dropped:     cmp.Or(budget.Dropped, new(int64)),
			Lost:        cmp.Or(budget.Lost, &result.Summary.LostTime),
			AllowDoubts: budget.AllowDoubts,
		})
	}
	return budgets
}

// orderRates returns the rates to try: today's if it is offered or none is, and
// then the others from the highest down.
func orderRates(offered []float64, today float64) []float64 {
	var rates []float64
	if len(offered) == 0 || slices.Contains(offered, today) {
		rates = append(rates, today)
	}
	for _, hz := range slices.Backward(slices.Sorted(slices.Values(offered))) {
		if !slices.Contains(rates, hz) {
			rates = append(rates, hz)
		}
	}
	return rates
}

// The settings that Tune searches.
const (
	rateSetting  = "fixedHz"
	stepsSetting = "maxFixedSteps"
	deltaSetting = "maxFrameDelta"
)

// A candidate is a value for each of those settings.
type candidate struct{ hz, steps, delta float64 }

func candidateOf(v *schema.Values) candidate {
	return candidate{hz: v.Number(rateSetting), steps: v.Number(stepsSetting), delta: v.Number(deltaSetting)}
}

// settings returns a copy of config's, in which just those that c changes are overridden.
func (c candidate) settings(config Config) (*schema.Values, error) {
	v := schema.ModelValues(config.Model.Name, nil)
	wanted := map[string]float64{rateSetting: c.hz, stepsSetting: c.steps, deltaSetting: c.delta}
	for _, e := range v.Entries {
		*e = *config.Settings.Entry(e.Name)
		e.Overridden = false
		x, isSearched := wanted[e.Name]
		if !isSearched || x == e.Value.Number {
			continue
		}
		if _, err := v.Set(e.Name, aegofile.FormatNumber(x)); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// best returns the first candidate that fits or, if none does, the closest.
func (s *search) best(rates []float64, today candidate) (best candidate, fits bool, err error) {
	best, fits, err = s.firstFit(rates, func(hz float64) candidate {
		return candidate{hz: hz, steps: today.steps, delta: today.delta}
	})
	if fits || err != nil {
		return best, fits, err
	}
	if s.config.StepCost > 0 { // then lower limits can lose less than today's
		best, fits, err = s.firstFit(rates, s.lowestCandidate)
		if fits || err != nil {
			return best, fits, err
		}
	}
	best, err = s.closest(rates, today)
	return best, false, err
}

// lowestCandidate allows one step, and about one step's length of delta. A lower
// delta would meet any budget, by slowing the game until the costly steps hardly run.
func (s *search) lowestCandidate(hz float64) candidate {
	stepMs := max(math.Floor(1e3/hz), 1)
	return candidate{hz: hz, steps: 1, delta: min(stepMs/1e3, s.longestDelta)}
}

// closest returns, of some likely candidates, the first of those least over budget.
func (s *search) closest(rates []float64, today candidate) (candidate, error) {
	const leastGain = 1e-6 // seconds; less is rounding
	var best candidate
	least := math.Inf(1)
	for _, hz := range rates {
		for _, c := range s.likelyCandidates(hz, today) {
			excess, err := s.excess(c)
			if err != nil {
				return candidate{}, err
			}
			if excess < least-leastGain {
				best = c
				least = excess
			}
		}
	}
	return best, nil
}

// likelyCandidates returns today's limits, the highest that drop no tick, and the highest of all.
func (s *search) likelyCandidates(hz float64, today candidate) []candidate {
	pace := 1.0
	for _, g := range slices.Concat(s.groups...) {
		pace = max(pace, g.pace)
	}
	delta := min(math.Floor(s.mostSteps/hz/pace*1e3)/1e3, s.longestDelta)
	steps := math.Ceil(float64(delta*hz*pace) - roundingSlack)
	return []candidate{
		{hz: hz, steps: today.steps, delta: today.delta},
		{hz: hz, steps: max(steps, today.steps), delta: max(delta, today.delta)},
		{hz: hz, steps: s.mostSteps, delta: s.longestDelta},
	}
}

// excess returns how far c is over all the budgets, in seconds. A tick counts as its length.
func (s *search) excess(c candidate) (float64, error) {
	results, err := s.results(c)
	if err != nil {
		return 0, err
	}
	excess := 0.0
	for i, r := range results {
		ticks := max(r.Summary.Dropped-*s.budgets[i].Dropped, 0)
		seconds := max(r.Summary.LostTime-*s.budgets[i].Lost, 0)
		excess += float64(ticks)/c.hz + seconds
	}
	return excess, nil
}

// whyNothingFits says what keeps the closest candidate, whose results are given, over budget.
func (s *search) whyNothingFits(closest candidate, results []Result) string {
	step := 1 / closest.hz
	if s.config.StepCost >= step {
		return fmt.Sprintf("a step costs %s but simulates only %s, so no limit lets the game keep up; "+
			"offer lower rates with --hz, or make the step cheaper",
			clock.FormatDuration(s.config.StepCost), clock.FormatDuration(step))
	}
	culprit := s.firstOverBudget(results)
	if longest := culprit.Summary.MaxDt; longest > s.longestDelta {
		return fmt.Sprintf("the trace %q has a frame of %s, and maxFrameDelta can be at most %g s, so the rest is always lost; "+
			"allow it with --max-lost, or leave it out with --skip",
			culprit.Trace.Name, clock.FormatDuration(longest), s.longestDelta)
	}
	return fmt.Sprintf("the longest frames of the trace %q owe more steps than the %g that maxFixedSteps can allow; "+
		"loosen the budget, or offer lower rates with --hz",
		culprit.Trace.Name, s.mostSteps)
}

// firstOverBudget returns the first result that breaks its budget, or else the first of all.
func (s *search) firstOverBudget(results []Result) Result {
	for i, r := range results {
		if s.budgets[i].isBrokenBy(r.Summary.Dropped, r.Summary.LostTime) {
			return r
		}
	}
	return results[0]
}
