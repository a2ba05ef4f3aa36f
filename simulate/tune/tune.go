// Package tune searches for the engine settings that keep traces within a budget.
//
// [Record] reads each trace into memory, and [Search] replays them under many settings.
package tune

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// A Result is the answer of [Search].
type Result struct {
	// Fits reports whether Settings keep every trace within its budget. If not,
	// they are the nearest miss, and Why says what stands in the way.
	// It takes no account of doubts: see [Result.Judge].
	Fits     bool
	Why      string
	Settings *schema.Values
	// Accept, if nothing fits, holds the arguments that make `aego tune` answer with
	// Settings, such as "--min-fps" and "25". It is empty if there are none.
	Accept []string
	// Notes say what else Settings change, and what may be wrong with the request.
	Notes []string
	// One for each trace: what it was held to, and its result with today's settings and with Settings.
	Budgets       []simulate.Budget
	Before, After []simulate.Result
}

// Judge is [simulate.Budget.Judge] for all the traces under Settings. One that is over its
// budget outweighs one in doubt.
func (r *Result) Judge() simulate.Verdict {
	if !r.Fits {
		return simulate.OverBudget
	}
	for i, budget := range r.Budgets {
		if len(r.After[i].Doubts) > 0 && !budget.AllowDoubts {
			return simulate.InDoubt
		}
	}
	return simulate.InBudget
}

// Search finds the lowest maxFixedSteps, and then the lowest maxFrameDelta in whole
// milliseconds, that keep every trace within the budget on the Aego clock. A
// bound that the budget leaves open is no dropped tick, no more lost time than today
// and, with a step cost, an average of 30 fps or today's, whichever is lower.
// Today's settings are those of config.
//
// The engine's own trace is replayed with its measured cost, unless config gives one.
//
// It raises maxFrameDelta only if the budget bounds lost time. Neither setting goes
// below today's unless config has a step cost and nothing else fits. If rates are offered,
// fixedHz is the first of them that fits: today's, and then from the highest down.
//
// Settings never fit if they earn the project a warning or worsen one, if a spiral
// remains under them, or if a step costs at least the time that it simulates.
func Search(config simulate.Config, traces []*Recording, budget simulate.Budget, rates []float64) (*Result, error) {
	probe, err := simulate.NewRun(config)
	if err != nil {
		return nil, err
	}
	config = probe.Config()
	if err := checkArguments(config, traces, budget, rates); err != nil {
		return nil, err
	}
	s, err := newSearch(config, traces)
	if err != nil {
		return nil, err
	}
	asked := request{budget: budget, rates: orderRates(rates, s.today.hz)}
	result := &Result{Budgets: s.budgetsFor(budget), Before: s.before}
	best, err := s.answer(asked)
	if err != nil {
		return nil, err
	}
	result.Fits = best != nil
	whyNamesRate := false
	if !result.Fits {
		miss, err := s.nearestMiss(asked)
		if err != nil {
			return nil, err
		}
		best = miss.trial
		result.Accept = miss.flags(asked)
		result.Why = s.whyNothingFits(asked, miss)
		whyNamesRate = miss.spiral != nil && miss.spiral.FittingRate() > 0
	}
	result.After = best.results
	for i := range result.After { // that other settings run other steps than were recorded is expected
		result.After[i].Warnings = result.Before[i].Warnings
		result.After[i] = result.After[i].WithDoubts(budget.Doubts(result.After[i]))
	}
	result.Notes = s.notesOn(best, budget, result.Fits, whyNamesRate)
	result.Settings, err = best.settings(config)
	if err != nil {
		return nil, err
	}
	return result, nil
}

// stallLength is the length of a frame, in seconds, from which it is likely a loading screen.
const stallLength = 1

// notesOn says what to know before taking the trial's settings. If whyNamesRate,
// Result.Why says already what changes with the rate.
func (s *search) notesOn(t *trial, budget simulate.Budget, isFit, whyNamesRate bool) []string {
	var notes []string
	if t.delta > s.today.delta {
		notes = append(notes, noteLongDelta(t.delta))
	}
	if t.delta < s.today.delta {
		notes = append(notes, noteShortDelta(t.delta))
	}
	change := s.config.Model.OnRateChange
	if t.hz != s.today.hz && change != "" && !whyNamesRate {
		notes = append(notes, change)
	}
	for i, base := range s.base {
		got := t.results[i].Summary.AvgFPS
		if budget.MinFPS == nil && isFit && got < clock.PlayableFPS-1 && base.frames/base.wall >= clock.PlayableFPS {
			notes = append(notes, fmt.Sprintf("The steps still hold %q to %.3g fps. To ask for more, add --min-fps %.0f, and offer lower rates with --hz.",
				s.before[i].Trace.Name, got, clock.PlayableFPS-1.0))
		}
		if worst, isHarmed := harmOf(s.before[i], t.results[i]); isHarmed {
			notes = append(notes, fmt.Sprintf("These settings cost the player far more than they give back in %q, so today's may be the better choice. %s",
				s.before[i].Trace.Name, worst.Account))
		}
		if base.longest >= stallLength && s.config.Stall == 0 {
			notes = append(notes, fmt.Sprintf("%q has a frame of %s. If that is a loading screen, leave it out with --stall %ds.",
				s.before[i].Trace.Name, clock.FormatDuration(base.longest), stallLength))
		}
	}
	return notes
}

// harmOf returns the worst problem under other settings, if they make the player wait for
// a second more, and for far more than the simulation time that they win.
func harmOf(before, after simulate.Result) (simulate.Finding, bool) {
	const minWait, farMore = 1, 10
	waited := costOf(after.Episodes) - costOf(before.Episodes)
	won := before.Summary.LostTime - after.Summary.LostTime
	if waited < max(minWait, farMore*won) {
		return simulate.Finding{}, false
	}
	return after.Findings[0], true
}

func costOf(episodes []simulate.Episode) float64 {
	cost := 0.0
	for _, e := range episodes {
		cost += e.Cost
	}
	return cost
}

// checkArguments refuses arguments of Search that simulate.NewRun does not judge.
func checkArguments(config simulate.Config, traces []*Recording, budget simulate.Budget, rates []float64) error {
	settings := config.Settings
	hasSettings := settings.Has(rateSetting) && settings.Has(stepsSetting) && settings.Has(deltaSetting)
	if !config.Model.Tunable || !hasSettings {
		return fmt.Errorf("the %s model cannot be tuned; tuning needs the %s model", config.Model.Name, clock.Default().Name)
	}
	if len(traces) == 0 {
		return errors.New("tuning needs at least one trace; read each with tune.Record")
	}
	for i, recording := range traces {
		if recording == nil || len(recording.batches) == 0 {
			return fmt.Errorf("recording %d is nil or empty; make it with tune.Record", i+1)
		}
	}
	highest := settings.Entry(rateSetting).Setting.Limits.Max
	for _, hz := range rates {
		inRange := hz > 0 && hz <= highest
		if !inRange {
			return fmt.Errorf("the rate %g cannot be offered; %s must be above 0 and at most %g", hz, rateSetting, highest)
		}
		if hz != settings.Number(rateSetting) && earnsWarning(config.Model, hz) {
			return fmt.Errorf("the rate %g cannot be offered, since it would add a warning to the project; "+
				"%s is steps a second, such as 60", hz, rateSetting)
		}
	}
	return budget.Check()
}

// earnsWarning reports whether a rate is suspect by itself, as one that looks like a step's length is.
func earnsWarning(model *clock.Model, hz float64) bool {
	warning, _ := schema.ModelValues(model.Name, nil).Set(rateSetting, aegofile.FormatNumber(hz)) // it is in range
	return warning != ""
}

// budgetsFor gives each trace the budget, with its open bounds filled in from today's result.
func (s *search) budgetsFor(budget simulate.Budget) []simulate.Budget {
	var budgets []simulate.Budget
	for i, today := range s.before {
		filled := budget
		filled.Dropped = cmp.Or(budget.Dropped, new(int64))
		filled.Lost = cmp.Or(budget.MaxLost(today.Summary.WallTime), &today.Summary.LostTime)
		if budget.MinFPS == nil && s.hasCost(s.traces[i]) {
			filled.MinFPS = new(min(clock.PlayableFPS, today.Summary.AvgFPS))
		}
		budgets = append(budgets, filled)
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

// The settings that Search searches.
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
func (c candidate) settings(config simulate.Config) (*schema.Values, error) {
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

func (c candidate) limits() clock.Limits {
	return clock.Limits{
		Step: 1 / c.hz, StepSetting: rateSetting, StepSettingIsRate: true,
		MaxDelta: c.delta, DeltaSetting: deltaSetting,
		MaxSteps: int64(c.steps), StepsSetting: stepsSetting,
	}
}

// noteLongDelta says what a delta that long does to a game.
func noteLongDelta(seconds float64) string {
	return fmt.Sprintf("After a long frame, Update then gets up to %s at once: what it moves jumps that far, "+
		"and the frame that catches up is long itself.", clock.FormatDuration(seconds))
}

// noteShortDelta says what lowering the delta limit to that does, and does not.
func noteShortDelta(seconds float64) string {
	return fmt.Sprintf("A frame then counts for %s at most. That keeps the steps after a long one few, but the rest of its time is still lost: "+
		"it is cut off, and no longer dropped.", clock.FormatDuration(seconds))
}
