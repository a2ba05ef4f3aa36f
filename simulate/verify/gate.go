package verify

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Gate says how to get the frames of the scenarios that have a Play. The zero value runs no program.
type Gate struct {
	// Program is the game. Base, which may be nil, is the build to compare it with.
	Program, Base *Program
	// Runs, if above 0, is how often each runs. Otherwise that is 5 times or, with a Base, until the answer is clear.
	Runs int
	// Keep, if not empty, is a folder in which to save the trace of each run.
	Keep string
	// OnTurn, if set, is called before each run.
	OnTurn func(Turn)
}

// Run is [Gate.Run] for scenarios that run no program.
func Run(scenarios iter.Seq[Scenario]) *Report { return Gate{}.Run(context.Background(), scenarios) }

// maxAtOnce bounds the memory of a run. A replay reads, parses and sums up side by side, so
// this many keep about twice as many cores busy.
const maxAtOnce = 10

// Run judges each scenario, and takes it only when it is about to. One that fails does not stop
// the others. Inputs are replayed several at a time, but a program runs with nothing beside it.
// If ctx ends, so do the program and its children.
func (g Gate) Run(ctx context.Context, scenarios iter.Seq[Scenario]) *Report {
	report := &Report{}
	var replays sync.WaitGroup
	cores := make(chan struct{}, min(runtime.GOMAXPROCS(0), maxAtOnce))
	for scenario := range scenarios {
		if ctx.Err() != nil {
			break
		}
		result := ScenarioResult{Scenario: scenario, Traces: make([]TraceResult, len(scenario.Inputs))}
		result.Config = simulate.Config{Model: scenario.Config.Model}
		result.Inputs = nil
		for j, input := range scenario.Inputs {
			cores <- struct{}{}
			replays.Go(func() {
				result.Traces[j] = judge(scenario, input)
				<-cores
			})
		}
		switch {
		case scenario.Play == nil, scenario.Mistake != nil:
		case g.Program == nil:
			result.Err = errors.New("its `args` are for a program, and none was given; name the exported game with --run")
		default:
			replays.Wait()
			g.play(ctx, scenario, &result)
		}
		report.Scenarios = append(report.Scenarios, result)
	}
	replays.Wait()
	report.Err = cmp.Or(ctx.Err(), g.whyUnused(report.Scenarios))
	return report
}

// whyUnused returns an error if a program was given, and could not affect the result.
func (g Gate) whyUnused(scenarios []ScenarioResult) error {
	var played, uncompared int
	for _, s := range scenarios {
		if s.Play != nil || s.Mistake != nil || s.Err != nil {
			played++
		}
		if s.BaseErr != nil {
			uncompared++
		}
	}
	switch {
	case g.Program != nil && played == 0:
		return errors.New("no scenario has `args`, so the game was not run; see `explain scenario.args`")
	case uncompared > 0 && uncompared == played:
		return errors.New("the base could run no scenario, so nothing was compared; until the base branch can, leave out --against")
	}
	return nil
}

func judge(scenario Scenario, input Input) TraceResult {
	result, config, err := replay(scenario, input)
	if err != nil {
		return TraceResult{File: input.File, Path: input.Path, Status: Unjudged, Err: err}
	}
	t := TraceResult{
		File:         input.File,
		Path:         input.Path,
		Info:         result.Trace,
		MeasuredCost: config.MeasuredCost,
		Summary:      result.Summary,
		Limits:       scenario.Budget.Limits(result.Summary),
		Doubts:       slices.Concat(result.Doubts, input.Doubts, scenario.Budget.Doubts(result)),
		Warnings:     result.Warnings,
	}
	if fault := result.SpeedFault(); fault != "" { // which no budget can catch
		t.Warnings = append(t.Warnings, fault)
	}
	t.Summary.Shape = nil // a report holds any number of traces
	if len(result.Episodes) > 0 {
		t.Worst = new(slices.MaxFunc(result.Episodes, byCost))
	}
	t.Status = statusOfDoubts(t.Doubts, scenario.Budget)
	if scenario.Budget.Judge(result) == simulate.OverBudget {
		t.Status = Failed
	}
	return t
}

// statusOfDoubts returns the status of a trace that keeps its budget.
func statusOfDoubts(doubts []trace.Doubt, budget simulate.Budget) Status {
	if len(doubts) > 0 && !budget.AllowDoubts {
		return Unjudged
	}
	return Passed
}

// byCost compares whole microseconds, so that rounding does not choose between equals.
func byCost(a, b simulate.Episode) int {
	return cmp.Compare(math.Round(a.Cost*1e6), math.Round(b.Cost*1e6))
}

// replay also returns the configuration that it used.
func replay(scenario Scenario, input Input) (simulate.Result, simulate.Config, error) {
	config := scenario.Config
	if input.Open == nil {
		return simulate.Result{}, config, errNoOpen
	}
	frames, done, err := input.Open()
	if err != nil {
		return simulate.Result{}, config, err
	}
	defer done()
	if frames.Info().TimesSteps && !scenario.HasStepCost && config.StepCost == 0 {
		config.MeasuredCost = true
	}
	run, err := simulate.NewRun(config)
	if err != nil {
		return simulate.Result{}, config, err
	}
	err = simulate.Replay(frames, run)
	return run.Result(), config, err
}
