package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/validate"
)

// A Request names what a replay is made from. Every field may be left out.
type Request struct {
	// Project is a path, as [Find] reads it. Left out, a scenario that has frames takes
	// the nearest project above itself.
	Project string
	// Scenario is the path of a scenario file.
	Scenario string
	// Model is the clock. Left out, it is the scenario's, or else the default.
	Model *clock.Model
	// Assignments are settings of the model, each as KEY=VALUE.
	Assignments []string
	// NeedsFrames refuses a scenario that has no `traces`, `pattern` or `args`.
	NeedsFrames bool
}

// A Setup is a replay without its trace, and what a user should know about it.
type Setup struct {
	Config simulate.Config

	// Scenario is nil if none was asked for. Its diagnostics hold no error.
	Scenario            *Document
	ScenarioDiagnostics []aegofile.Diagnostic

	// Project is nil if the model reads none, or none was found.
	Project            *Document
	ProjectProblems    OtherProblems
	projectDiagnostics []aegofile.Diagnostic
	// followsScenario is set if the project was looked for above the scenario.
	followsScenario bool
	// ProjectMissing is set if the model would have read a project, had there been one.
	ProjectMissing bool
	// onDefaults is set if the project is missing, and no assignment stands in for it.
	onDefaults bool
	// ProjectUnused is set if a project was named, but the model reads none.
	ProjectUnused bool

	// Warnings are about assignments that may not be what was meant.
	Warnings []string
}

// Prepare loads the scenario, the project and the settings of a replay. With an
// error, the Setup still holds what was found before it.
//
// A Loader reads each path once, so setups that name one file share its Document.
func (l *Loader) Prepare(request Request) (Setup, error) {
	setup := Setup{Config: simulate.Config{Model: request.Model}}
	if request.Scenario != "" {
		if err := l.addScenario(&setup, request.Scenario); err != nil {
			return setup, err
		}
	}
	if setup.Config.Model == nil {
		setup.Config.Model = clock.Default()
	}
	setup.followsScenario = request.Project == "" && setup.Scenario != nil && hasFrames(setup.Scenario.Values())
	if request.NeedsFrames && !setup.followsScenario {
		return setup, fmt.Errorf("%s has no frames to replay; give it `traces=[\"FILE\"]`, a `pattern` or `args`", request.Scenario)
	}
	if err := l.addProject(&setup, request.Project); err != nil {
		return setup, err
	}
	setup.onDefaults = setup.ProjectMissing && len(request.Assignments) == 0
	err := setup.configure(request.Assignments)
	return setup, err
}

// HasStepCost reports whether the scenario gives a step cost, even one of 0.
func (s Setup) HasStepCost() bool {
	return s.Scenario != nil && s.Scenario.Values().Entry("stepCost").Field != nil
}

// PrepareScenario is the part of Prepare that loads the scenario. model may be nil.
func (l *Loader) PrepareScenario(path string, model *clock.Model) (Setup, error) {
	setup := Setup{Config: simulate.Config{Model: model}}
	err := l.addScenario(&setup, path)
	return setup, err
}

// defaultsDoubt is the kind of the doubt that [Setup.Doubts] raises.
const defaultsDoubt = "defaults"

// Doubts returns a doubt if the trace file at path would be replayed with the
// default settings, although there is a project in or above its folder.
func (s Setup) Doubts(path string) []trace.Doubt {
	if !s.onDefaults || path == Stdin {
		return nil
	}
	folder := filepath.Dir(path)
	project, err := findFrom(absolute(folder), folder)
	if err != nil { // the folder may be a link into a project
		folder = filepath.Dir(followLinks(absolute(path)))
		project, err = findFrom(folder, folder)
	}
	if err != nil {
		return nil
	}
	advice := "pass " + project + " as an argument"
	if s.followsScenario {
		advice = "move the scenario into the folder of " + project
	}
	message := "the default settings were used, but the trace lies in a project; " + advice + ", to use its settings"
	return []trace.Doubt{{Kind: defaultsDoubt, Message: message}}
}

// addScenario loads the scenario, whose model runs unless the setup has one.
func (l *Loader) addScenario(setup *Setup, path string) error {
	doc, diagnostics, err := l.scenarios.get(path, l.Load)
	if err != nil {
		return err
	}
	isOtherKind := doc.Root != nil && schema.Root(doc.Root.Name) != schema.Scenario()
	if isOtherKind && !doc.HasErrors() {
		reason := fmt.Errorf("%s is no scenario: its root block is `%s`; expected `scenario { ... }`", doc.Name, doc.Root.Name)
		return doc.refuse(nil, reason)
	}
	diagnostics = slices.Clone(diagnostics)
	if setup.Config.Model != nil {
		// configure judges these again, for the model that runs.
		diagnostics = slices.DeleteFunc(diagnostics, validate.DependsOnModel)
	}
	if aegofile.Count(diagnostics, aegofile.Error) > 0 {
		return doc.refuse(diagnostics, fmt.Errorf("the scenario %s has errors; mend them first", doc.Name))
	}
	setup.Scenario = doc
	setup.ScenarioDiagnostics = diagnostics
	if setup.Config.Model == nil {
		setup.Config.Model = schema.ScenarioModel(doc.Values())
	}
	return nil
}

// addProject loads the project, if the model takes its settings from one.
func (l *Loader) addProject(setup *Setup, path string) error {
	if !setup.Config.Model.ReadsProject {
		setup.ProjectUnused = path != ""
		return nil
	}
	doc, diagnostics, err := l.loadProjectOf(setup, path)
	if errors.Is(err, errNoProject) {
		setup.ProjectMissing = true
		return nil
	}
	if err != nil {
		return err
	}
	root := doc.Values()
	if err := doc.refuseScenarioAsProject(diagnostics, root); err != nil {
		return err
	}
	if root.Section != schema.Project() {
		return fmt.Errorf("%s is a scenario, not a project; give it with --scenario", doc.Name)
	}
	setup.ProjectProblems, err = doc.requireValid(diagnostics, root.Child("engine"))
	if err != nil {
		return err
	}
	setup.Project = doc
	setup.projectDiagnostics = diagnostics
	return nil
}

func (l *Loader) loadProjectOf(setup *Setup, path string) (*Document, []aegofile.Diagnostic, error) {
	if !setup.followsScenario {
		return l.projects.get(path, l.LoadProject)
	}
	folder := filepath.Dir(setup.Scenario.Name)
	path, err := findFrom(realPath(folder), folder)
	if err != nil {
		return nil, nil, err
	}
	return l.projects.get(path, l.LoadProject)
}

// configure fills in the Config from the documents and the assignments.
func (s *Setup) configure(assignments []string) error {
	model := s.Config.Model
	settings, warnings, err := Settings(model, s.Project, assignments)
	s.Warnings = warnings
	if err != nil {
		return err
	}
	if s.Scenario != nil {
		config, err := simulate.FromScenario(s.Scenario.Values(), model)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Scenario.Name, err)
		}
		s.Config = config
	}
	s.Config.Settings = settings
	return nil
}
