package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/cmd/aego/internal/render/replay"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

type compareFlags struct {
	traceFlags
	runFlags
	outputFormat *choice
}

func (a *app) compareCommand() *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare --trace FILE VARIANT...",
		Short: "Replay one trace under several models or settings, side by side",
		Long: "Replay one trace under several models or settings, side by side.\n\n" +
			"A VARIANT is a project's path, or MODEL[:KEY=VALUE,...]. The models are " + strings.Join(modelNames(), ", ") + ";\n" +
			"aego starts from the project found from the working directory upwards.",
		Example: a.examples("compare --trace hitch.csv aego unity", "compare --trace hitch.csv aego aego:fixedHz=120,maxFixedSteps=8"),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return modelNames(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd, optional(args, 0), false); err != nil {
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
	f.outputFormat = addChoice(cmd, cmd.Flags(), "format", "output format", "table", "json")
	return cmd
}

// variant prepares the run that an argument names. Projects are read once, through the cache.
func (a *app) variant(text string, f *compareFlags, projects map[string]*document) (*simulate.Run, error) {
	name, list, _ := strings.Cut(text, ":")
	path := ""
	if _, err := os.Stat(text); !slices.Contains(modelNames(), name) && err == nil {
		name, list, path = modelNames()[0], "", text
	} else if !slices.Contains(modelNames(), name) {
		return nil, fmt.Errorf("this is neither a project's path nor a model; the models are %s", strings.Join(modelNames(), ", "))
	}
	model, err := a.loadScenario(&f.runFlags, name)
	if err != nil {
		return nil, err
	}
	project, known := projects[name+":"+path]
	if !known {
		if project, err = a.clockProject(model, path); err != nil {
			return nil, err
		}
		if projects[name+":"+path] = project; project == nil && name == modelNames()[0] {
			a.notef("no project file was found, so aego starts from the defaults")
		}
	}
	settings, err := a.settings(model, project, strings.FieldsFunc(list, func(r rune) bool { return r == ',' }))
	if err != nil {
		return nil, err
	}
	config, err := f.config(model, settings)
	if err != nil {
		return nil, err
	}
	return simulate.NewRun(config)
}

func (a *app) compare(names []string, f *compareFlags) error {
	var runs []*simulate.Run
	projects := map[string]*document{}
	for _, name := range names {
		run, err := a.variant(name, f, projects)
		if err != nil {
			return fmt.Errorf("variant %s: %w", name, err)
		}
		runs = append(runs, run)
	}
	err := a.withTraces(&f.traceFlags, func(t *trace.Trace, p *progress) error {
		p.run.Store(runs[0])
		return simulate.Replay(t, runs...)
	})
	if err != nil {
		return err
	}
	var variants []replay.Variant
	for i, run := range runs {
		variants = append(variants, replay.Variant{Name: names[i], Model: run.Config().Model.Name, Settings: run.Config().Settings, Summary: run.Result().Summary})
	}
	first := runs[0].Result()
	if a.warn(first.Warnings); f.outputFormat.value == "json" {
		replay.CompareJSON(a.out, first.Trace, variants, first.Warnings)
	} else {
		replay.Compare(a.out, a.style(a.stdout), first.Trace, variants)
	}
	return nil
}
