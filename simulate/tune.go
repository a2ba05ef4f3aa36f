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
	Fits     bool
	Why      string
	Settings *schema.Values
	// One for each trace: what it was held to, and its result with today's settings and with Settings.
	Budgets       []Budget
	Before, After []Result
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
	if config = probe.Config(); !config.Model.Tunable || len(traces) == 0 {
		return nil, errors.New("tuning needs the aego model and at least one trace")
	}
	config.Cast = clock.Cast{} // it changes no figure that a budget bounds
	s := &search{config: config, traces: traces}
	today := candidate{config.Settings.Number("fixedHz"), config.Settings.Number("maxFixedSteps"), config.Settings.Number("maxFrameDelta")}
	t := &Tuning{}
	if t.Before, err = s.results(today); err != nil {
		return nil, err
	}
	for _, before := range t.Before {
		t.Budgets = append(t.Budgets, Budget{cmp.Or(budget.Dropped, new(int64)), cmp.Or(budget.Lost, &before.Summary.LostTime)})
	}
	if err := s.prepare(t.Budgets); err != nil {
		return nil, err
	}
	rates = orderRates(rates, today.hz)
	best, fits, err := s.first(rates, today)
	if !fits && err == nil && config.StepCost > 0 {
		best, fits, err = s.first(rates, candidate{steps: 1})
	}
	if !fits && err == nil {
		best, err = s.closest(rates, today)
	}
	if err == nil {
		t.Settings, err = best.settings(config.Settings)
	}
	if err == nil {
		t.After, err = s.results(best)
	}
	if t.Fits = fits; !fits && err == nil {
		t.Why = s.why(t, best)
	}
	return t, err
}

func orderRates(offered []float64, today float64) []float64 {
	rates := slices.Compact(slices.Sorted(slices.Values(offered)))
	slices.Reverse(rates)
	if i := slices.Index(rates, today); i >= 0 || len(rates) == 0 {
		rates = append([]float64{today}, slices.DeleteFunc(rates, func(hz float64) bool { return hz == today })...)
	}
	return rates
}

// A candidate is a value for each setting of the clock.
type candidate struct{ hz, steps, delta float64 }

// settings returns today's, with those that c changes set.
func (c candidate) settings(today *schema.Values) (*schema.Values, error) {
	v := schema.ModelValues(today.Section.Name, nil)
	for i, e := range today.Entries {
		*v.Entries[i] = *e
		v.Entries[i].Overridden = false
	}
	for name, x := range map[string]float64{"fixedHz": c.hz, "maxFixedSteps": c.steps, "maxFrameDelta": c.delta} {
		if x != v.Number(name) {
			if _, err := v.Set(name, aegofile.FormatNumber(x)); err != nil {
				return nil, err
			}
		}
	}
	return v, nil
}

// closest returns, of some likely candidates, the one least over budget.
func (s *search) closest(rates []float64, today candidate) (best candidate, err error) {
	least, pace := math.Inf(1), 1.0
	for _, g := range slices.Concat(s.groups...) {
		pace = max(pace, g.pace)
	}
	for _, hz := range rates {
		covered := min(math.Floor(s.mostSteps/hz/pace*1e3)/1e3, s.longestDelta)
		for _, c := range []candidate{
			{hz, today.steps, today.delta},
			{hz, max(math.Ceil(float64(covered*hz*pace)-1e-9), today.steps), max(covered, today.delta)},
			{hz, s.mostSteps, s.longestDelta},
		} {
			results, err := s.results(c)
			if err != nil {
				return c, err
			}
			excess := 0.0
			for i, r := range results {
				excess += float64(max(r.Summary.Dropped-*s.budgets[i].Dropped, 0))/hz + max(r.Summary.LostTime-*s.budgets[i].Lost, 0)
			}
			if excess < least-1e-6 {
				best, least = c, excess
			}
		}
	}
	return best, nil
}

func (s *search) why(t *Tuning, best candidate) string {
	worst := t.After[0]
	for i, r := range slices.Backward(t.After) {
		if len(t.Budgets[i].Breaches(r.Summary)) > 0 {
			worst = r
		}
	}
	longest := worst.Summary.MaxDt
	switch step := 1 / best.hz; {
	case s.config.StepCost >= step:
		return fmt.Sprintf("a step costs %s but simulates only %s, so no limit lets the game keep up; offer lower rates with --hz, or make the step cheaper",
			clock.FormatDuration(s.config.StepCost), clock.FormatDuration(step))
	case longest > s.longestDelta:
		return fmt.Sprintf("the trace %q has a frame of %s, and maxFrameDelta can be at most %g s, so the rest is always lost; allow it with --max-lost, or leave it out with --skip",
			worst.Trace.Name, clock.FormatDuration(longest), s.longestDelta)
	}
	return fmt.Sprintf("the longest frames of the trace %q owe more steps than the %g that maxFixedSteps can allow; loosen the budget, or offer lower rates with --hz",
		worst.Trace.Name, s.mostSteps)
}
