package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/simulate/tune"
)

type tuneFlags struct {
	replayFlags
	outputFormat *choiceFlag
	rates        []string
	write        bool
}

func (a *app) tuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune [PATH] --trace FILE [--trace FILE]...",
		Short: "Find the engine settings that keep traces within a budget",
		Long: "Find the lowest maxFixedSteps that keeps every trace within the budgets: by default no dropped\n" +
			"tick, and no more lost time than today. With a step cost, the average rate stays at 30 fps, or today's\n" +
			"if that is lower. Only --max-lost lets it raise maxFrameDelta. An answer adds no warning to the\n" +
			"project, and leaves no spiral. --pattern repeats, as --trace does.\n" +
			"If nothing fits, it gives the nearest miss and the flags that accept it, and exits 1.",
		Example: a.examples(
			"tune --trace boss.csv --trace menu.csv",
			"tune --trace boss.csv --stall 1s --write",
			"tune --trace boss.csv --step-cost 6ms --hz 30,50,60",
		),
		Args: argsBetween(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := optionalArg(args, 0)
			if err := a.findFrames(&f.replayFlags, clock.Default()); err != nil {
				return err
			}
			if err := f.requireFrames(cmd, path); err != nil {
				return err
			}
			return a.tune(cmd, path, &f)
		},
	}
	f.addTraceFlags(cmd)
	addBudgetFlags(cmd, "no fit if")
	cmd.Flags().StringSliceVar(&f.rates, "hz", nil, "choose fixedHz among these `RATES`: today's if it fits, else the highest")
	cmd.Flags().BoolVar(&f.write, "write", false, "put the answer in the project file")
	a.addReplayFlags(cmd, &f.replayFlags, clock.Default)
	f.outputFormat = addFormat(cmd, "table", "json")
	return cmd
}

// parseRates reads the values of --hz, and checks each as a value of fixedHz.
func (a *app) parseRates(model *clock.Model, texts []string) ([]float64, error) {
	const setting = "fixedHz"
	var rates []float64
	for _, text := range texts {
		settings, warnings, err := workspace.Settings(model, nil, []string{setting + "=" + text})
		if err != nil {
			return nil, fmt.Errorf("--hz: %w", err)
		}
		a.warn(warnings...)
		rates = append(rates, settings.Number(setting))
	}
	return rates, nil
}

func (a *app) tune(cmd *cobra.Command, path string, f *tuneFlags) error {
	model := clock.Default()
	rates, err := a.parseRates(model, f.rates)
	if err != nil {
		return err
	}
	loader := setupLoader{app: a}
	setup, err := loader.load(workspace.Request{Project: path, Scenario: f.scenario, Model: model})
	if err != nil {
		return err
	}
	if f.write && setup.Project == nil {
		return errors.New("--write needs a project file, and none was found; give its path")
	}
	config, err := f.apply(setup.Config)
	if err != nil {
		return err
	}
	budget := a.budget(cmd, setup, config)
	tuning, err := a.searchSettings(f, config, budget, rates)
	if err != nil {
		return err
	}
	for i := range tuning.After {
		tuning.After[i] = tuning.After[i].WithDoubts(f.setupDoubts(setup, i))
	}
	if f.outputFormat.value == "json" {
		timing.TuningJSON(a.out, tuning)
	} else {
		timing.Tuning(tableWriter(a.out, a.stdout), a.style(a.stdout), projectName(setup), config, tuning)
	}
	a.flushResults()
	for _, after := range tuning.After {
		a.showWarnings(after)
	}
	return a.actOnTuning(f, budget, setup.Project, tuning)
}

// actOnTuning writes the answer if it may, and returns how the command ends. With
// no budget and no --write the answer is only advice, which a doubt does not stop.
func (a *app) actOnTuning(f *tuneFlags, budget simulate.Budget, project *workspace.Document, tuning *tune.Result) error {
	verdict := tuning.Judge()
	switch {
	case verdict == simulate.OverBudget:
		return &workspace.Refusal{Reason: errors.New("no settings keep every trace within the budget")}
	case verdict == simulate.InDoubt && f.write:
		return a.stopForDoubt("--write changes nothing")
	case verdict == simulate.InDoubt && budget.HasLimits():
		return a.stopForDoubt("no budget passes")
	case f.write:
		return a.writeTuning(project, tuning.Settings)
	}
	return nil
}

func (a *app) searchSettings(f *tuneFlags, config simulate.Config, budget simulate.Budget, rates []float64) (*tune.Result, error) {
	const (
		bytesPerFrame = 8
		headroom      = 100 << 20
	)
	workspace.LimitHeap(bytesPerFrame*tune.MaxRecorded + headroom)
	var recordings []*tune.Recording
	for i := range f.count() {
		err := a.withTrace(&f.traceFlags, i, func(frames *trace.Trace, _ *progressLine) error {
			recording, err := tune.Record(frames, recordings...)
			recordings = append(recordings, recording)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	line := a.startProgress()
	defer line.erase()
	return tune.Search(config, recordings, budget, rates)
}

func (a *app) writeTuning(project *workspace.Document, settings *schema.Values) error {
	changes := workspace.Overrides(settings)
	if len(changes) == 0 {
		return nil
	}
	edited, err := project.Edit(changes...)
	if err != nil {
		return err
	}
	a.showEdited(edited)
	a.flushResults()
	a.tell("changed", words.Plural(len(changes), "setting")+" in "+project.Name)
	return nil
}
