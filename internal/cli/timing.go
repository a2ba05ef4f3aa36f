package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// runFlags say what happens during a replay. Every timing command has them.
type runFlags struct {
	at          []string
	scale       string
	scenario    string
	skip, until flagset.Time
	stall       flagset.Duration
	stepCost    flagset.Cost
	refresh     flagset.Rate
}

// addRunFlags gives them to a command. model returns the clock that other flags choose, or nil.
func (a *app) addRunFlags(cmd *cobra.Command, f *runFlags, model func() *clock.Model) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.at, "at", nil, "an event before a frame or a wall time, as `WHEN:EVENT`: 30:pause, 2s:scale=0.25")
	flagset.CompleteCues(cmd, "at", func() simulate.Config {
		if setup, err := a.loader.Prepare(workspace.Request{Scenario: f.scenario, Model: model()}); err == nil {
			return setup.Config
		}
		return simulate.Config{Model: cmp.Or(model(), clock.Default())}
	})
	flags.StringVar(&f.scale, "scale", "", "the time scale from the start; short for --at 1:scale=`X`")
	flags.StringVar(&f.scenario, "scenario", "", "a `FILE` of traces, a budget, events or scripts; a flag wins over it")
	flags.Var(&f.skip, "skip", "leave out the start of the trace, up to a time such as 5s or 21:30")
	flags.Var(&f.until, "until", "leave out the trace from this time on")
	flags.Var(&f.stall, "stall", "leave out frames at least this long, as loading screens")
	flags.Var(&f.stepCost, "step-cost", "each fixed step lengthens the next frame by this much; measured takes it from the engine's trace")
	flagset.Complete(cmd, "step-cost", func() []string { return []string{clock.Measured} })
	flags.Var(&f.refresh, "refresh", "vsync: each frame lasts until the display's next refresh")
}

// addWindow puts the flags that were given in place of the scenario's settings, and
// refuses values that would leave no frame to replay.
func (f *runFlags) addWindow(config *simulate.Config) error {
	if f.skip.Text != "" {
		config.Skip = f.skip.Seconds
	}
	if f.until.Text != "" {
		config.Until = f.until.Seconds
	}
	if f.stall.Given {
		config.Stall = f.stall.Seconds
	}
	switch {
	case f.until.Text != "" && config.Until == 0:
		return fmt.Errorf("--until %s leaves no frames; give a later time, or leave it out to replay to the end", f.until.Text)
	case config.Until > 0 && config.Until <= config.Skip:
		return fmt.Errorf("%s is not after %s; both count from the start of the trace",
			nameTime("until", f.until, config.Until), nameTime("skip", f.skip, config.Skip))
	case f.stall.Given && config.Stall == 0:
		return errors.New("--stall 0 would leave out every frame; give the length of the shortest loading screen, such as 1s")
	}
	return nil
}

// nameTime says where a time came from: the flag of that name, or else the scenario.
func nameTime(name string, flag flagset.Time, seconds float64) string {
	if flag.Text != "" {
		return "--" + name + " " + flag.Text
	}
	return fmt.Sprintf("the scenario's `%s` of %s", name, clock.FormatDuration(seconds))
}

// addTo returns the config with what the flags add. Their events follow the scenario's.
func (f *runFlags) addTo(config simulate.Config) (simulate.Config, error) {
	if err := f.addWindow(&config); err != nil {
		return config, err
	}
	config.Refresh = cmp.Or(f.refresh.Hz, config.Refresh)
	if f.stepCost.Given {
		config.StepCost = f.stepCost.Seconds
		config.MeasuredCost = f.stepCost.IsMeasured
	}
	if f.scale != "" {
		cue, err := config.Model.ParseCue("1:scale="+f.scale, config.Cast)
		if err != nil {
			return config, fmt.Errorf("--scale %s: %w", f.scale, err)
		}
		config.Cues = append(config.Cues, cue)
	}
	for _, text := range f.at {
		cue, err := config.Model.ParseCue(text, config.Cast)
		if err != nil {
			return config, fmt.Errorf("--at %s: %w", text, err)
		}
		config.Cues = append(config.Cues, cue)
	}
	return config, nil
}

// newRun starts the replay of config, with what the flags add.
func (f *runFlags) newRun(config simulate.Config) (*simulate.Run, error) {
	config, err := f.addTo(config)
	if err != nil {
		return nil, err
	}
	return simulate.NewRun(config)
}

// budgetOf returns the budget of the flags and the setup's scenario, for a replay of config.
func (a *app) budgetOf(flags *flagset.Budget, setup workspace.Setup, config simulate.Config) simulate.Budget {
	var budget simulate.Budget
	if setup.Scenario != nil {
		budget = simulate.BudgetOf(setup.Scenario.Values())
	}
	if flags.Over(simulate.Budget{}).Stalls != nil && config.Stall == 0 {
		a.warn("without --stall no frame is left out, so --max-stalls can never be broken; add --stall with the length of the shortest loading screen, such as 1s")
	}
	return flags.Over(budget)
}

// A preparer loads the replays of one command, and tells the user what it
// found. A file that several replays share is spoken of once.
type preparer struct {
	app *app
	// noProjectNote, if not empty, is said when the defaults stand in for a project.
	noProjectNote string
	mentioned     []*workspace.Document
}

func (p *preparer) prepare(request workspace.Request) (workspace.Setup, error) {
	setup, err := p.app.loader.Prepare(request)
	// What was found before an error is said too, since it may explain it.
	if p.isNew(setup.Scenario) {
		p.app.showDiagnostics(setup.Scenario.Name, setup.Scenario.Source, setup.ScenarioDiagnostics)
	}
	switch {
	case p.isNew(setup.Project):
		p.app.noteOtherProblems(setup.Project, setup.ProjectProblems)
	case setup.ProjectUnused:
		p.app.notef("the %s model reads no project file, so %s is not used; give its settings with --set",
			setup.Config.Model.Name, request.Project)
	case setup.ProjectMissing && p.noProjectNote != "":
		p.app.tell("note", p.noProjectNote)
		p.noProjectNote = ""
	}
	p.app.warn(setup.Warnings...)
	p.mentioned = append(p.mentioned, setup.Scenario, setup.Project)
	return setup, err
}

func (p *preparer) isNew(doc *workspace.Document) bool {
	return doc != nil && !slices.Contains(p.mentioned, doc)
}

// projectName returns the name of the setup's project, or "" if it has none.
func projectName(setup workspace.Setup) string {
	if setup.Project == nil {
		return ""
	}
	return setup.Project.Name
}

func modelNames() []string {
	var names []string
	for _, model := range clock.Models() {
		names = append(names, model.Name)
	}
	return names
}
