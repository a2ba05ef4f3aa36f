package workspace

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/simulate/verify"
)

// scenarioSuffix ends the names of the scenarios that a search finds.
const scenarioSuffix = ".scenario" + Extension

// A Suite is the scenarios that some paths name.
type Suite struct {
	Files []string
	// Idle are scenarios that were found with a budget, but no frames to hold to it.
	Idle []string
	// Err says which paths gave no scenario. The others are found all the same.
	Err error
	// OnProblems must be set. It gets the diagnostics of the scenarios as they are
	// loaded, and the errors of their projects, with each file once.
	OnProblems func(Problems)

	loader   *Loader
	noted    map[string]bool // the files that OnProblems has had
	warnings []string
}

// Problems are some diagnostics of one file.
type Problems struct {
	Name        string
	Source      []byte
	Diagnostics []aegofile.Diagnostic
}

// FindSuite takes scenario files, and folders in which to find those that have frames.
// No path stands for the working directory.
func (l *Loader) FindSuite(paths []string) *Suite {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	suite := &Suite{loader: l, noted: map[string]bool{}}
	seen := map[string]bool{}
	for _, path := range ExpandGlobs(paths) {
		files, err := l.findScenarios(path, suite)
		suite.Err = errors.Join(suite.Err, err)
		for _, file := range files {
			if key := followLinks(absolute(filepath.Dir(file))) + "/" + filepath.Base(file); !seen[key] {
				seen[key] = true
				suite.Files = append(suite.Files, file)
			}
		}
	}
	return suite
}

// Scenarios loads each file as it is asked for, and holds none for longer.
func (s *Suite) Scenarios() iter.Seq[verify.Scenario] {
	return func(yield func(verify.Scenario) bool) {
		for _, file := range s.Files {
			scenario := s.loader.loadScenario(file, s)
			s.loader.scenarios.keepLatest()
			s.loader.projects.keepLatest() // the next scenario is likely to share it
			if !yield(scenario) {
				return
			}
		}
	}
}

func (l *Loader) findScenarios(path string, suite *Suite) ([]string, error) {
	if filepath.Base(path) == everyProject {
		path = filepath.Clean(strings.TrimSuffix(path, everyProject))
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Explain("read", path, err)
	case filepath.Base(path) == ProjectFile, !info.IsDir() && !hasExtension(path):
		return nil, fmt.Errorf("%s is no scenario; give a *%s file that has `traces` and a `budget`, or a folder with some", path, scenarioSuffix)
	case !info.IsDir():
		return []string{filepath.Clean(path)}, nil
	}
	files, err := walk(filepath.Clean(path), func(name string) bool { return strings.HasSuffix(strings.ToLower(name), scenarioSuffix) })
	files = slices.DeleteFunc(files, func(file string) bool { return l.isPassedOver(file, suite) })
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there is no *%s with `traces` or a `pattern` in or below %s; see `explain scenario.budget`", scenarioSuffix, path)
	}
	return files, err
}

// isPassedOver reports whether a scenario surely has no frames. One with errors may
// only have misspelt `traces`, so it is kept, to fail.
func (l *Loader) isPassedOver(file string, suite *Suite) bool {
	defer l.scenarios.keepLatest()
	doc, diagnostics, err := l.scenarios.get(file, l.Load)
	if err != nil || aegofile.Count(diagnostics, aegofile.Error) > 0 || hasFrames(doc.Values()) {
		return false
	}
	if doc.Values().Child("budget").Block() != nil && !slices.Contains(suite.Idle, file) {
		suite.Idle = append(suite.Idle, file)
	}
	return true
}

func (l *Loader) loadScenario(file string, suite *Suite) verify.Scenario {
	scenario := verify.Scenario{File: RepositoryPath(file), Path: file}
	setup, err := l.Prepare(Request{Scenario: file, NeedsFrames: true})
	suite.note(setup.Scenario, setup.ScenarioDiagnostics)
	var refusal *Refusal
	if errors.As(err, &refusal) {
		scenario.Mistake = suite.refuse(refusal)
		return scenario
	}
	if err != nil {
		scenario.Err = err
		return scenario
	}
	if project := setup.Project; project != nil {
		scenario.Project = RepositoryPath(project.Name)
		if mistakes := errorsIn(setup.projectDiagnostics); len(mistakes) > 0 {
			scenario.Mistake = suite.refuse(project.refuse(mistakes, nil))
		}
	}
	scenario.Config = setup.Config
	scenario.Budget = simulate.BudgetOf(setup.Scenario.Values())
	scenario.Inputs = setup.inputs()
	return scenario
}

// Notes are what a report should say beside its results: the scenarios that were passed over, and the warnings of those loaded.
func (s *Suite) Notes() []string {
	var notes []string
	for _, file := range s.Idle {
		notes = append(notes, RepositoryPath(file)+" has a budget but neither `traces` nor a `pattern`, so it is not verified")
	}
	return append(notes, s.warnings...)
}

// describe gives a diagnostic in one line, with its place in the repository.
func (p Problems) describe(diagnostic aegofile.Diagnostic) string {
	line, column := aegofile.NewLines(p.Source).Position(diagnostic.Range.Start)
	return fmt.Sprintf("%s:%d:%d: %s", RepositoryPath(p.Name), line, column, diagnostic.Message)
}

func (s *Suite) note(doc *Document, diagnostics []aegofile.Diagnostic) {
	if len(diagnostics) == 0 || s.noted[doc.Name] {
		return
	}
	s.noted[doc.Name] = true
	problems := Problems{Name: doc.Name, Source: doc.Source, Diagnostics: diagnostics}
	s.OnProblems(problems)
	for _, d := range diagnostics {
		if d.Severity == aegofile.Warning {
			s.warnings = append(s.warnings, problems.describe(d))
		}
	}
}

// refuse notes the diagnostics of a refusal, and words its first error for a report that has no room for more.
func (s *Suite) refuse(r *Refusal) error {
	s.note(r.Document, r.Diagnostics)
	mistakes := errorsIn(r.Diagnostics)
	if len(mistakes) == 0 {
		return r
	}
	text := Problems{Name: r.Document.Name, Source: r.Document.Source}.describe(mistakes[0])
	if more := len(mistakes) - 1; more > 0 {
		text += " (and " + words.Plural(more, "more error") + ")"
	}
	return errors.New(text)
}

func (s Setup) inputs() []verify.Input {
	frames := s.Frames()
	if frames.Pattern != "" {
		pattern := strings.Clone(frames.Pattern) // or the report would hold the whole file's text
		return []verify.Input{verify.Pattern(pattern)}
	}
	var inputs []verify.Input
	for _, match := range frames.Traces {
		input := verify.Missing(match.Path, match.Err)
		if match.Err == nil {
			input = fileInput(match.Path, frames.Options)
			input.Doubts = s.Doubts(match.Path)
		}
		input.File = RepositoryPath(match.Path)
		input.Path = match.Path
		inputs = append(inputs, input)
	}
	return inputs
}

// fileInput is [verify.File] with this package's words for a file that cannot be opened.
func fileInput(path string, options trace.Options) verify.Input {
	input := verify.File(path, options)
	open := input.Open
	input.Open = func() (*trace.Trace, func(), error) {
		t, done, err := open()
		if errors.As(err, new(*os.PathError)) {
			err = Explain("read", path, err)
		}
		return t, done, err
	}
	return input
}
