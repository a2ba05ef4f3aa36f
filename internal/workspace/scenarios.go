package workspace

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/simulate/verify"
	"github.com/aego-tools/aego/validate"
)

// scenarioSuffix ends the names of the scenarios that a search finds.
const scenarioSuffix = ".scenario" + Extension

// A Suite is the scenarios that some paths name.
type Suite struct {
	Files []string
	// Idle are scenarios that were found with a budget, but no frames to check against it.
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
		files, err := suite.findScenarios(path)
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
			scenario := s.load(file)
			s.loader.scenarios.keepLatest()
			s.loader.projects.keepLatest() // the next scenario is likely to share it
			if !yield(scenario) {
				return
			}
		}
	}
}

func (s *Suite) findScenarios(path string) ([]string, error) {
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
	files = slices.DeleteFunc(files, s.skips)
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there is no *%s with `traces`, a `pattern` or `args` in or below %s; see `explain scenario.budget`", scenarioSuffix, path)
	}
	return files, err
}

// skips reports whether a scenario certainly has no frames, and adds it to Idle if it has a
// budget. One with errors may only have misspelt `traces`, so it is kept, and fails later.
func (s *Suite) skips(file string) bool {
	defer s.loader.scenarios.keepLatest()
	doc, diagnostics, err := s.loader.scenarios.get(file, s.loader.Load)
	if err != nil || aegofile.Count(diagnostics, aegofile.Error) > 0 || hasFrames(doc.Values()) {
		return false
	}
	if slices.ContainsFunc(doc.Root.Attrs, func(f *aegofile.Field) bool { return f.Name != "version" }) { // or have put it before the brace
		return false
	}
	if doc.Values().Child("budget").Block() != nil && !slices.Contains(s.Idle, file) {
		s.Idle = append(s.Idle, file)
	}
	return true
}

func (s *Suite) load(file string) verify.Scenario {
	scenario := verify.Scenario{File: RepositoryPath(file), Path: file}
	setup, err := s.loader.Prepare(Request{Scenario: file, NeedsFrames: true})
	if strict := withIgnoredAsErrors(setup.ScenarioDiagnostics); len(errorsIn(strict)) > 0 {
		err = setup.Scenario.refuse(strict, nil)
	} else {
		s.note(setup.Scenario, strict)
	}
	var refusal *Refusal
	if errors.As(err, &refusal) {
		scenario.Mistake = s.refuse(refusal)
		return scenario
	}
	if err != nil {
		scenario.Err = err
		return scenario
	}
	if project := setup.Project; project != nil {
		scenario.Project = RepositoryPath(project.Name)
		mistakes := slices.DeleteFunc(errorsIn(setup.projectDiagnostics), validate.IsShortForm)
		if len(mistakes) > 0 {
			scenario.Mistake = s.refuse(project.refuse(mistakes, nil))
		}
	}
	scenario.Config = setup.Config
	values := setup.Scenario.Values()
	scenario.HasStepCost = setup.HasStepCost()
	scenario.Budget = simulate.BudgetOf(values)
	if share, err := clock.ParsePercent(values.Text("tolerance")); err == nil {
		scenario.Tolerance = &share
	}
	scenario.Inputs = setup.inputs()
	scenario.Play = setup.play()
	return scenario
}

// withIgnoredAsErrors returns a scenario's diagnostics as a gate must see them: a limit that is ignored would pass unjudged.
func withIgnoredAsErrors(diagnostics []aegofile.Diagnostic) []aegofile.Diagnostic {
	diagnostics = slices.Clone(diagnostics)
	for i, d := range diagnostics {
		if validate.IsIgnoredText(d) {
			diagnostics[i].Severity = aegofile.Error
		}
	}
	return diagnostics
}

// play returns nil unless the scenario has `args`.
func (s Setup) play() *verify.Play {
	values := s.Scenario.Values()
	if values.Entry("args").Field == nil {
		return nil
	}
	timeout, _ := clock.ParseDuration(values.Text("timeout")) // 0 if it is not given
	play := &verify.Play{Dir: filepath.Dir(s.Scenario.Name), Timeout: time.Duration(timeout * float64(time.Second)), Options: s.Frames().Options}
	for _, arg := range values.Entry("args").Value.Items {
		play.Args = append(play.Args, arg.Text)
	}
	return play
}

// Notes are what a report should say beside its results: the scenarios that were skipped, and the warnings of those loaded.
func (s *Suite) Notes() []string {
	var notes []string
	for _, file := range s.Idle {
		notes = append(notes, IdleNote(RepositoryPath(file)))
	}
	return append(notes, s.warnings...)
}

// IdleNote says why a file of [Suite.Idle] has no result.
func IdleNote(file string) string {
	return file + " has a budget but no `traces`, `pattern` or `args`, so it is not verified"
}

// describe gives a diagnostic in one line, with its place in the repository.
func (p Problems) describe(diagnostic aegofile.Diagnostic) string {
	line, column := aegofile.NewLines(p.Source).Position(diagnostic.Range.Start)
	return fmt.Sprintf("%s:%d:%d: %s", RepositoryPath(p.Name), line, column, diagnostic.Message)
}

// note passes the diagnostics of doc to OnProblems, unless it has had that file.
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

// refuse passes a refusal's diagnostics to OnProblems, and returns its first error as one line for the report.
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

// fileInput is [verify.File] with this package's message for a file that cannot be opened.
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
