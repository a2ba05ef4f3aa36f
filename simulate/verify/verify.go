// Package verify holds the traces of many scenarios to their budgets, and to the
// figures of an earlier run. It is what `aego verify` does once it has found the files.
package verify

import (
	"cmp"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync"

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
	Budget simulate.Budget
	Inputs []Input
	// Mistake, if not nil, says that the scenario or its project has errors. It then
	// fails, whatever its inputs come to.
	Mistake error
	// Err, if not nil, says why it could not be loaded.
	Err error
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
	Failed          // a budget is broken, a file has errors, or it is worse than the baseline
	Unjudged        // a trace is unreadable or in doubt, or there was nothing to judge
)

// A Report is what some scenarios came to.
type Report struct {
	Scenarios []ScenarioResult
	// HasBaseline is set by [Report.HoldTo]. Gone are then the scenarios that only the baseline has.
	HasBaseline bool
	Gone        []string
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

// A ScenarioResult has a result for each input, in order.
type ScenarioResult struct {
	// Scenario has no Inputs, and only the Model of its Config, since a report holds any number of them.
	Scenario
	Traces []TraceResult
	// Changes are those since the baseline; nil if it was not compared with one.
	Changes []Change
	// Before holds the baseline's figures; nil if the baseline lacks the scenario. If it could
	// judge none of its traces, Traces is 0.
	Before *Figures
}

// Status returns the gravest of its own and its traces'.
func (s *ScenarioResult) Status() Status {
	status := Passed
	switch {
	case s.Err != nil, s.Mistake == nil && len(s.Traces) == 0:
		status = Unjudged
	case s.Mistake != nil, s.IsWorse():
		status = Failed
	}
	for _, t := range s.Traces {
		status = max(status, t.Status)
	}
	return status
}

// IsWorse reports whether it fails against the baseline.
func (s *ScenarioResult) IsWorse() bool {
	return slices.ContainsFunc(s.Changes, func(c Change) bool { return !c.OK })
}

// A TraceResult is what one trace came to. If Err is set, only File, Path and Status are too.
type TraceResult struct {
	File, Path string
	Status     Status
	Err        error

	Info    trace.Info
	Summary simulate.Summary // without its Shape
	Limits  []simulate.Limit
	// Worst is the costliest episode; nil if there is none.
	Worst *simulate.Episode
	// Before holds the baseline's figures for the same file; nil if it has none.
	Before   *Figures
	Doubts   []trace.Doubt
	Warnings []string // those that are no doubts
}

// maxAtOnce bounds the memory of a run. A replay reads, parses and sums up side by side, so
// this many keep about twice as many cores busy.
const maxAtOnce = 10

// Run replays each input on its own, and several at a time. One that fails
// does not stop the others. It takes a scenario only when it is about to replay it.
func Run(scenarios iter.Seq[Scenario]) *Report {
	report := &Report{}
	var replays sync.WaitGroup
	cores := make(chan struct{}, min(runtime.GOMAXPROCS(0), maxAtOnce))
	for scenario := range scenarios {
		results := make([]TraceResult, len(scenario.Inputs))
		kept := scenario
		kept.Config = simulate.Config{Model: scenario.Config.Model}
		kept.Inputs = nil
		report.Scenarios = append(report.Scenarios, ScenarioResult{Scenario: kept, Traces: results})
		for j, input := range scenario.Inputs {
			cores <- struct{}{}
			replays.Go(func() {
				results[j] = judge(scenario, input)
				<-cores
			})
		}
	}
	replays.Wait()
	return report
}

func judge(scenario Scenario, input Input) TraceResult {
	result, err := replay(scenario.Config, input)
	if err != nil {
		return TraceResult{File: input.File, Path: input.Path, Status: Unjudged, Err: err}
	}
	t := TraceResult{
		File:     input.File,
		Path:     input.Path,
		Info:     result.Trace,
		Summary:  result.Summary,
		Limits:   scenario.Budget.Limits(result.Summary),
		Doubts:   slices.Concat(result.Doubts, input.Doubts),
		Warnings: result.Warnings,
	}
	if fault := result.SpeedFault(); fault != "" { // which no budget can catch
		t.Warnings = append(t.Warnings, fault)
	}
	t.Summary.Shape = nil // a report holds any number of traces
	if len(result.Episodes) > 0 {
		t.Worst = new(slices.MaxFunc(result.Episodes, byCost))
	}
	switch {
	case len(t.Doubts) > 0 && !scenario.Budget.AllowDoubts:
		t.Status = Unjudged
	case scenario.Budget.Judge(result) == simulate.OverBudget:
		t.Status = Failed
	}
	return t
}

// byCost compares whole microseconds, so that rounding does not choose between equals.
func byCost(a, b simulate.Episode) int {
	return cmp.Compare(math.Round(a.Cost*1e6), math.Round(b.Cost*1e6))
}

func replay(config simulate.Config, input Input) (simulate.Result, error) {
	run, err := simulate.NewRun(config)
	if err != nil {
		return simulate.Result{}, err
	}
	if input.Open == nil {
		return simulate.Result{}, errNoOpen
	}
	frames, done, err := input.Open()
	if err != nil {
		return simulate.Result{}, err
	}
	defer done()
	err = simulate.Replay(frames, run)
	return run.Result(), err
}
