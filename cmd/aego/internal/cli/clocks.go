package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// runFlags say what happens during a replay. Every timing command has them.
type runFlags struct {
	at             []string
	scale          string
	scenarioPath   string
	skip, stepCost duration

	scenario *document // once loaded
}

func (f *runFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.at, "at", nil, "an event before a frame or a wall time, as `WHEN:EVENT`: 30:pause, 2s:scale=0.25")
	flags.StringVar(&f.scale, "scale", "", "the time scale from the start; short for --at 1:scale=`X`")
	flags.StringVar(&f.scenarioPath, "scenario", "", "a `FILE` of events, systems, scripts, coroutines or machines")
	flags.Var(&f.skip, "skip", "leave out the start of the trace, such as a loading screen")
	flags.Var(&f.stepCost, "step-cost", "each fixed step lengthens the next frame by this much")
}

// loadScenario reads the scenario, if there is one, and returns the model that
// runs: the one named, else the scenario's, else the default.
func (a *app) loadScenario(f *runFlags, model string) (*clock.Model, error) {
	if f.scenarioPath != "" && f.scenario == nil {
		doc, err := a.read(f.scenarioPath, "")
		if err != nil {
			return nil, err
		}
		if doc.Root != nil && schema.Root(doc.Root.Name) != schema.Scenario() && !doc.HasErrors() {
			return nil, problem(fmt.Errorf("%s is no scenario: its root block is `%s`; expected `scenario { ... }`", doc.name, doc.Root.Name))
		}
		diagnostics := slices.DeleteFunc(doc.check(), func(d aegofile.Diagnostic) bool {
			return model != "" && (d.Rule == "bad-event" || d.Rule == "wrong-model") // judged later, for the model that runs
		})
		if a.show(doc, diagnostics); aegofile.Count(diagnostics, aegofile.Error) > 0 {
			return nil, problem(fmt.Errorf("the scenario %s has errors; mend them first", doc.name))
		}
		f.scenario = doc
	}
	switch {
	case model != "":
		return clock.Lookup(model)
	case f.scenario != nil:
		return schema.ScenarioModel(f.scenario.values()), nil
	}
	return clock.Models()[0], nil
}

// config returns the replay that the flags describe, for one model and its settings.
func (f *runFlags) config(model *clock.Model, settings *schema.Values) (simulate.Config, error) {
	config := simulate.Config{Model: model, Settings: settings}
	if f.scenario != nil {
		var err error
		if config, err = simulate.FromScenario(f.scenario.values(), model); err != nil {
			return config, fmt.Errorf("%s: %w", f.scenario.name, err)
		}
	}
	config.Settings, config.Skip, config.StepCost = settings, f.skip.seconds, f.stepCost.seconds
	if f.scale != "" {
		cue, err := model.ParseCue("1:scale="+f.scale, config.Cast)
		if err != nil {
			return config, fmt.Errorf("--scale %s: %w", f.scale, err)
		}
		config.Cues = append(config.Cues, cue)
	}
	for _, text := range f.at {
		cue, err := model.ParseCue(text, config.Cast)
		if err != nil {
			return config, fmt.Errorf("--at %s: %w", text, err)
		}
		config.Cues = append(config.Cues, cue)
	}
	return config, nil
}

// clockProject returns the project whose clock settings a model takes. It is
// nil if the model reads none, or if path is empty and none is found.
func (a *app) clockProject(model *clock.Model, path string) (*document, error) {
	if model != clock.Models()[0] {
		if path != "" {
			a.notef("the %s model reads no project file, so %s is not used; give its settings with --set", model.Name, path)
		}
		return nil, nil
	}
	doc, err := a.readProject(path)
	if errors.Is(err, workspace.ErrNoProject) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	root := doc.values()
	if root.Section != schema.Project() {
		return nil, fmt.Errorf("%s is a scenario, not a project; give it with --scenario", doc.name)
	}
	return doc, a.trust(doc, root.Child("engine"))
}

// settings returns a model's settings: the project's, if any, with each KEY=VALUE applied.
func (a *app) settings(model *clock.Model, project *document, assignments []string) (*schema.Values, error) {
	var root *schema.Values
	if project != nil {
		root = project.values()
	}
	values := schema.ModelValues(model.Name, root)
	for _, text := range assignments {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return nil, fmt.Errorf("%s: write it as KEY=VALUE; the settings of %s are %s", text, model.Name, strings.Join(values.Section.SettingNames(), ", "))
		}
		warning, err := values.Set(strings.TrimSpace(key), strings.TrimSpace(value))
		if err != nil {
			return nil, fmt.Errorf("%s: %w%s", text, err, otherOwner(model, key))
		}
		if warning != "" {
			a.tell("warning", text+": "+warning)
		}
	}
	return values, nil
}

func otherOwner(model *clock.Model, key string) string {
	for _, other := range clock.Models() {
		if other != model && slices.Contains(schema.Model(other.Name).SettingNames(), key) {
			return fmt.Sprintf(" (%s belongs to the %s model)", key, other.Name)
		}
	}
	return ""
}

func modelNames() []string {
	var names []string
	for _, m := range clock.Models() {
		names = append(names, m.Name)
	}
	return names
}

func (a *app) warn(warnings []string) {
	for _, warning := range warnings {
		a.tell("warning", warning)
	}
}
