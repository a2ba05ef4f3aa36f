package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/replay"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type tuneFlags struct {
	traceFlags
	runFlags
	budgetFlags
	outputFormat *choice
	rates        []string
	write        bool
}

func (a *app) tuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune [PATH] --trace FILE [--trace FILE]...",
		Short: "Find the engine settings that keep traces within a budget",
		Long: "Find the lowest maxFixedSteps, and then the lowest maxFrameDelta, that keep every trace within the\n" +
			"budgets: by default no dropped tick, and no more lost time than today. Exit 1 if nothing fits.",
		Example: a.examples("tune --trace boss.csv --trace menu.csv", "tune --trace boss.csv --max-lost 0 --write", "tune --trace boss.csv --step-cost 6ms --hz 30,50,60"),
		Args:    takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd, optional(args, 0), true); err != nil {
				return err
			}
			return a.tune(optional(args, 0), &f)
		},
	}
	f.traceFlags.add(cmd)
	f.budgetFlags.add(cmd, "a setting does not fit if")
	cmd.Flags().StringSliceVar(&f.rates, "hz", nil, "choose fixedHz among these `RATES`: today's if it fits, else the highest")
	cmd.Flags().BoolVar(&f.write, "write", false, "put the answer in the project file")
	f.runFlags.add(cmd)
	f.outputFormat = addChoice(cmd, cmd.Flags(), "format", "output format", "table", "json")
	return cmd
}

func (a *app) offeredRates(texts []string) ([]float64, error) {
	var rates []float64
	for _, text := range texts {
		v, err := a.settings(clock.Models()[0], nil, []string{"fixedHz=" + text})
		if err != nil {
			return nil, fmt.Errorf("--hz: %w", err)
		}
		rates = append(rates, v.Number("fixedHz"))
	}
	return rates, nil
}

func (a *app) tune(path string, f *tuneFlags) error {
	rates, err := a.offeredRates(f.rates)
	if err != nil {
		return err
	}
	model, err := a.loadScenario(&f.runFlags, modelNames()[0])
	if err != nil {
		return err
	}
	project, err := a.clockProject(model, path)
	if err != nil {
		return err
	} else if project == nil && f.write {
		return errors.New("--write needs a project file, and none was found; give its path")
	}
	today, err := a.settings(model, project, nil)
	if err != nil {
		return err
	}
	t, err := a.search(f, model, today, rates)
	if err != nil {
		return err
	}
	for _, before := range t.Before {
		a.warn(before.Warnings)
	}
	switch {
	case f.outputFormat.value == "json":
		replay.TuningJSON(a.out, t)
	case project != nil:
		replay.Tuning(a.out, a.style(a.stdout), project.name, today, t)
	default:
		replay.Tuning(a.out, a.style(a.stdout), "", today, t)
	}
	if !t.Fits {
		return problem(errors.New("no settings keep every trace within the budget"))
	} else if f.write {
		return a.writeTuning(project, t.Settings)
	}
	return nil
}

func (a *app) search(f *tuneFlags, model *clock.Model, today *schema.Values, rates []float64) (*simulate.Tuning, error) {
	config, err := f.config(model, today)
	if err != nil {
		return nil, err
	}
	var recordings []*simulate.Recording
	err = a.withTraces(&f.traceFlags, func(t *trace.Trace, _ *progress) error {
		r, err := simulate.Record(t)
		recordings = append(recordings, r)
		return err
	})
	if err != nil {
		return nil, err
	}
	defer a.startProgress().stop()
	return simulate.Tune(config, recordings, f.budget(), rates)
}

func (a *app) writeTuning(project *document, settings *schema.Values) error {
	var changes []change
	for _, e := range settings.Entries {
		if e.Overridden {
			changes = append(changes, assignment(e.Setting.Key(), schema.Literal(e.Value)))
		}
	}
	if len(changes) == 0 {
		return nil
	}
	if err := a.edit(project, changes...); err != nil {
		return err
	}
	_ = a.out.Flush() // only for the order; Main reports a failure
	a.tell("changed", aegofile.Plural(len(changes), "setting")+" in "+project.name)
	return nil
}
