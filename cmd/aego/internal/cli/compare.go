package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/cmd/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/cmd/aego/internal/cli/internal/progress"
	"github.com/aego-tools/aego/cmd/aego/internal/render/replay"
	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type compareFlags struct {
	traceFlags
	runFlags
	outputFormat *flagset.Choice
}

func (a *app) compareCommand() *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare --trace FILE VARIANT...",
		Short: "Replay one trace under several models or settings, side by side",
		Long: "Replay one trace under several models or settings, side by side.\n\n" +
			"A VARIANT is a project's path, or MODEL[:KEY=VALUE,...]. The models are " + strings.Join(modelNames(), ", ") + ";\n" +
			"aego starts from the project found from the working directory upwards.",
		Example: a.examples(
			"compare --trace hitch.csv aego unity",
			"compare --trace hitch.csv aego aego:fixedHz=120,maxFixedSteps=8",
		),
		ValidArgsFunction: cobra.FixedCompletions(modelNames(), cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.requireOneTrace(cmd, optionalArg(args, 0)); err != nil {
				return err
			}
			if len(args) == 0 {
				return errors.New("there is nothing to compare; name variants, such as: aego aego:fixedHz=120 unity")
			}
			return a.compare(args, &f)
		},
	}
	f.traceFlags.add(cmd)
	f.runFlags.add(cmd)
	f.outputFormat = flagset.AddFormat(cmd, "table", "json")
	return cmd
}

// parseVariant reads MODEL[:KEY=VALUE,...], or failing that, a project's path.
func parseVariant(variant string) (workspace.Request, error) {
	name, list, _ := strings.Cut(variant, ":")
	if model, err := clock.Lookup(name); err == nil {
		assignments := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
		return workspace.Request{Model: model, Assignments: assignments}, nil
	}
	if _, err := os.Stat(variant); err == nil {
		return workspace.Request{Model: clock.Default(), Project: variant}, nil
	}
	models := strings.Join(modelNames(), ", ")
	return workspace.Request{}, fmt.Errorf("this is neither a project's path nor a model; the models are %s", models)
}

// variantRun returns a variant's replay, and the doubts about its settings.
func (f *compareFlags) variantRun(variant string, inputs *preparer) (*simulate.Run, []trace.Doubt, error) {
	request, err := parseVariant(variant)
	if err != nil {
		return nil, nil, err
	}
	request.Scenario = f.scenario
	setup, err := inputs.prepare(request)
	if err != nil {
		return nil, nil, err
	}
	run, err := f.newRun(setup.Config)
	return run, f.setupDoubts(setup, 0), err
}

func (a *app) compare(names []string, f *compareFlags) error {
	inputs := &preparer{app: a, noProjectNote: "no project file was found, so aego starts from the defaults"}
	var runs []*simulate.Run
	var doubts []trace.Doubt
	for _, name := range names {
		run, own, err := f.variantRun(name, inputs)
		if err != nil {
			return fmt.Errorf("variant %s: %w", name, err)
		}
		runs = append(runs, run)
		doubts = append(doubts, own...)
	}
	// Every run sees the same frames, so the first can speak for the trace.
	first := runs[0]
	err := a.withTraces(&f.traceFlags, func(frames *trace.Trace, line *progress.Line) error {
		line.CountFrames(first)
		return simulate.Replay(frames, runs...)
	})
	if err != nil {
		return err
	}
	var variants []replay.Variant
	for i, run := range runs {
		variants = append(variants, replay.Variant{
			Name:            names[i],
			Model:           run.Config().Model.Name,
			Settings:        run.Config().Settings,
			Summary:         run.Result().Summary,
			HasMeasuredCost: run.Config().MeasuredCost,
		})
	}
	result := withDoubts(first.Result(), slices.Compact(doubts))
	if f.outputFormat.Value == "json" {
		replay.CompareJSON(a.out, result, variants)
	} else {
		replay.Compare(a.out, a.style(a.stdout), result, variants)
	}
	a.flushResults()
	a.showWarnings(result)
	return nil
}
