// Package verify holds the frames of many scenarios to their budgets, and to those of a base: a
// stored baseline, or another build of the game. It is what `aego verify` does once it has found the files.
package verify

import (
	"slices"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Scenario is some traces, how to replay them, and what they must keep to.
type Scenario struct {
	// File names it in a report and a baseline. Project is empty if there is none.
	File, Project string
	// Path, which may be empty, is the file as seen from the working directory.
	Path   string
	Config simulate.Config
	// HasStepCost is set if Config.StepCost is meant, even if it is 0. Otherwise an engine's trace is replayed with its measured cost.
	HasStepCost bool
	Budget      simulate.Budget
	// Tolerance, if not nil, is the share by which a figure may be worse than the base's.
	Tolerance *float64
	// The frames come from Inputs or, if it is not nil, from a Play.
	Inputs []Input
	Play   *Play
	// Mistake, if not nil, says that the scenario or its project has errors. It then
	// fails, whatever its inputs come to.
	Mistake error
	// Err, if not nil, says why it could not be loaded.
	Err error
}

func (s *Scenario) toleranceOr(usual float64) float64 {
	if s.Tolerance == nil {
		return usual
	}
	return *s.Tolerance
}

// An Input is one trace of a scenario.
type Input struct {
	File string // names it in a report
	Path string // from the working directory; empty for a pattern
	// Open may be called on any goroutine. The function that it returns is called once the trace is read.
	Open func() (t *trace.Trace, done func(), err error)
	// Doubts are those that the trace itself cannot show.
	Doubts []trace.Doubt
}

// A Status is how something did. The graver of two is the greater.
type Status int

// The statuses.
const (
	Passed   Status = iota
	Failed          // a budget is broken, a file has errors, a run crashed, or it is worse than the base
	Unjudged        // a trace is unreadable or in doubt, the runs vary too much, or there was nothing to judge
)

// A Report is what some scenarios came to.
type Report struct {
	Scenarios []ScenarioResult
	// Gone are the scenarios that only the baseline has.
	Gone []string
	// Err, if not nil, says why the run as a whole cannot pass.
	Err error
}

// Status returns the gravest of the scenarios'. With none, nothing has passed.
func (r *Report) Status() Status {
	if r.Err != nil || len(r.Scenarios) == 0 {
		return Unjudged
	}
	status := Passed
	for i := range r.Scenarios {
		status = max(status, r.Scenarios[i].Status())
	}
	return status
}

// IsOnlyMeasured reports whether that is so of every scenario. The report then passes, but says nothing.
func (r *Report) IsOnlyMeasured() bool {
	return r.Status() == Passed && !slices.ContainsFunc(r.Scenarios, func(s ScenarioResult) bool { return !s.IsOnlyMeasured() })
}

// A ScenarioResult has a result for each input or run, in order.
type ScenarioResult struct {
	// Scenario has no Inputs, and only the Model of its Config, since a report holds any number of them.
	Scenario
	Traces []TraceResult
	// Comparison is nil if it was not compared with a base.
	Comparison *Comparison
	// BaseErr, if not nil, says why a base that was given has no figures for it.
	BaseErr error
	// RenamedFrom, if not empty, is its File in the baseline.
	RenamedFrom string
}

// Status returns the gravest of its own and its traces'.
func (s *ScenarioResult) Status() Status {
	status := Passed
	switch {
	case s.Err != nil, s.Mistake == nil && len(s.Traces) == 0:
		status = Unjudged
	case s.Mistake != nil, s.Comparison.IsWorse():
		status = Failed
	case s.Comparison != nil && s.Comparison.IsTooNoisy && s.BrokenLimits() == nil:
		status = Unjudged
	}
	for _, t := range s.Traces {
		if !t.isOnlyShort() || !s.Comparison.IsWorse() { // the base shows that it was cut short
			status = max(status, t.Status)
		}
	}
	return status
}

// IsOnlyMeasured reports whether it passes for want of any limit, and of anything to compare with.
func (s *ScenarioResult) IsOnlyMeasured() bool {
	return s.Status() == Passed && !s.Budget.HasLimits() && s.Comparison == nil
}

// A Breach is a limit that some traces of a scenario break.
type Breach struct {
	Limit  string
	Traces int
	// Fails is set unless they are runs of a Play, and under half of those.
	Fails bool
}

// Breaches returns each limit that any trace breaks.
func (s *ScenarioResult) Breaches() []Breach {
	var breaches []Breach
	for _, t := range s.Traces {
		for _, l := range t.Limits {
			if l.OK {
				continue
			}
			i := slices.IndexFunc(breaches, func(b Breach) bool { return b.Limit == l.Name })
			if i < 0 {
				i = len(breaches)
				breaches = append(breaches, Breach{Limit: l.Name})
			}
			breaches[i].Traces++
			breaches[i].Fails = s.Play == nil || 2*breaches[i].Traces >= len(s.Traces)
		}
	}
	return breaches
}

// BrokenLimits names the breaches that fail the scenario.
func (s *ScenarioResult) BrokenLimits() []string {
	var names []string
	for _, b := range s.Breaches() {
		if b.Fails {
			names = append(names, b.Limit)
		}
	}
	return names
}

// A TraceResult is what one trace came to. If Err is set, only File, Path and Status are too.
type TraceResult struct {
	// Of a run, File is such as "run 3", and Path is empty unless the trace was kept.
	File, Path string
	Status     Status
	Err        error

	Info         trace.Info
	MeasuredCost bool             // it was replayed with the step cost that it measured
	Summary      simulate.Summary // without its Shape
	Limits       []simulate.Limit
	// Worst is the costliest episode; nil if there is none.
	Worst    *simulate.Episode
	Doubts   []trace.Doubt
	Warnings []string // those that are no doubts
}

func (t *TraceResult) breaks(limit string) bool {
	return slices.ContainsFunc(t.Limits, func(l simulate.Limit) bool { return l.Name == limit && !l.OK })
}

func (t *TraceResult) isOnlyShort() bool {
	return len(t.Doubts) == 1 && t.Doubts[0].Kind == simulate.Short
}
