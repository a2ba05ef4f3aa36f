package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/verify"
)

type verifyFlags struct {
	gateFlags
	output      outputsFlags
	baseline    string
	tolerance   flagValue[float64]
	target      flagValue[float64]
	allowDoubts bool
}

var (
	// verifyFormats has every format but text, which may need drawing in ASCII.
	verifyFormats = map[string]func(io.Writer, timing.VerifyPage){
		"markdown": timing.VerifyMarkdown, "json": timing.VerifyJSON, "junit": timing.VerifyJUnit,
	}
	verifyExtensions = map[string]string{".md": "markdown", ".json": "json", ".xml": "junit"}
	verifyExitCodes  = map[verify.Status]int{verify.Passed: exitOK, verify.Failed: exitProblems, verify.Unjudged: exitFailure}
)

func (a *app) verifyCommand() *cobra.Command {
	var f verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [PATH...]",
		Short: "Hold a game's frames to their budgets, and to those of its base branch",
		Long: "Hold a game's frames to their budgets, and to those of its base branch. PATH is a scenario, or a\n" +
			"folder in which to find each *.scenario.aego that has frames; by default the working directory.\n" +
			"Each is replayed under the nearest project above it. A scenario looks like this:\n\n" +
			"  scenario {\n    args=[\"--headless\", \"--frames\", \"3600\", \"--log\", \"{trace}\"]\n" +
			"    budget { maxStutter=5 minFrames=3400 }\n  }\n\n" +
			"With traces=[\"captures/*.csv\"] in place of args, it replays stored captures, and runs nothing.\n\n" +
			"Exit 1: a budget is broken, a file has errors, a run failed, or it is worse than the base.\n" +
			"Exit 2, which wins: nothing was judged, a trace is unreadable or in doubt, or the runs vary too much.",
		Example: a.examples(
			"verify --run exports/new/game --against exports/base/game",
			"verify --run ./game --keep runs -o summary.md -o results.xml",
			"verify -o main.json",
			"verify --baseline main.json --format markdown",
		),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			return a.verify(cmd, args, &f)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.addGateFlags(cmd)
	flags.StringVar(&f.baseline, "baseline", "", "fail what is worse than in this `FILE`, the JSON of an earlier run")
	f.tolerance.define(flags, "tolerance", "PERCENT", parseTolerance, fmt.Sprintf(
		"how much worse a figure may be (default %.6g%% with --against, %.6g%% with --baseline)", 100*verify.AgainstTolerance, 100*verify.DefaultTolerance))
	f.target.define(flags, "target-fps", "FPS", parseTargetRate, "the frame rate to hold, in place of a scenario's targetFps")
	flags.BoolVar(&f.allowDoubts, "allow-doubts", false, "let a trace in doubt, such as a sampled log, pass")
	f.output.addFlags(cmd, verifyExtensions, "text", "markdown", "json", "junit")
	return cmd
}

// check refuses flags that are empty, lack their partner or contradict each other.
func (f *verifyFlags) check(cmd *cobra.Command) error {
	for _, name := range givenFlags(cmd, []string{"run", "against", "keep", "baseline"}) {
		if cmd.Flags().Lookup(name).Value.String() == "" { // an unset shell variable must not turn a check off
			return fmt.Errorf("--%s is empty; give it a path, or leave the flag out", name)
		}
	}
	return cmp.Or(
		exclusive(cmd, "against", "baseline"),
		onlyWith(cmd, "run", f.program != "", "against", "runs", "keep", "timeout", "arg"),
		onlyWith(cmd, "against or --baseline", f.base != "" || f.baseline != "", "tolerance"),
	)
}

// parseTolerance reads 10% or 10 as 0.1. A bare 0.5 could mean 0.5% or 50%, so it is refused.
func parseTolerance(text string) (float64, error) {
	if x, err := strconv.ParseFloat(text, 64); err == nil && (x == 0 || x >= 1) {
		text += "%"
	}
	return clock.ParsePercent(text)
}

func (a *app) verify(cmd *cobra.Command, paths []string, f *verifyFlags) error {
	baseline, err := readBaseline(f.baseline)
	if err != nil {
		return err
	}
	gate, err := f.gate()
	if err != nil {
		return err
	}
	outputs := f.output.each()
	inputs := []string{f.baseline, f.program, f.base}
	for _, output := range outputs {
		if err := a.tryOutput(&output, inputs); err != nil {
			return err
		}
	}
	suite := a.loader.FindSuite(paths)
	suite.OnProblems = func(p workspace.Problems) { a.showDiagnostics(p.Name, p.Source, p.Diagnostics) }
	for _, file := range suite.Idle {
		a.tell("note", workspace.IdleNote(file))
	}
	if len(suite.Files) == 0 {
		return suite.Err
	}
	report := a.runGate(gate, func(yield func(verify.Scenario) bool) {
		for scenario := range suite.Scenarios() {
			if !yield(f.apply(scenario)) {
				return
			}
		}
	})
	report.Err = errors.Join(suite.Err, report.Err)
	if baseline != nil {
		report.HoldTo(baseline, verify.DefaultTolerance)
	}
	if report.IsOnlyMeasured() && !slices.ContainsFunc(outputs, func(o outputFlags) bool { return o.format() == "json" }) {
		report.Err = errors.New("nothing was judged; give a scenario a `budget`, compare with --against or --baseline, or store the figures with -o FILE.json")
	}
	page := timing.VerifyPage{
		Report: report, Program: a.name, Notes: suite.Notes(),
		Rerun: f.rerun(cmd), Keeps: f.keep != "", FromRoot: workspace.RepositoryPath,
	}
	return a.showReport(page, outputs, slices.Concat(inputs, tracePaths(report)))
}

// rerun returns the flags that run the game again in the same way, or nil if it is not run.
func (f *verifyFlags) rerun(cmd *cobra.Command) []timing.Flag {
	if f.program == "" {
		return nil
	}
	var flags []timing.Flag
	for _, name := range givenFlags(cmd, []string{"run", "against", "baseline", "runs", "tolerance", "timeout", "target-fps", "allow-doubts"}) {
		value := cmd.Flags().Lookup(name).Value
		flag := timing.Flag{Name: name, Value: typedText(value)}
		if name == "run" || name == "against" || name == "baseline" {
			_, err := os.Stat(flag.Value) // or it is on the PATH
			flag.IsPath = err == nil
		}
		flags = append(flags, flag)
	}
	for _, arg := range f.args {
		flags = append(flags, timing.Flag{Name: "arg", Value: arg})
	}
	return flags
}

// apply returns the scenario with the flags in place of its settings.
func (f *verifyFlags) apply(s verify.Scenario) verify.Scenario {
	s.Budget.AllowDoubts = s.Budget.AllowDoubts || f.allowDoubts
	s.Config.TargetFPS = f.target.or(s.Config.TargetFPS)
	if f.tolerance.given {
		s.Tolerance = &f.tolerance.value
	}
	if s.Play != nil {
		s.Play.Timeout = f.timeout.or(s.Play.Timeout)
		if f.args != nil {
			s.Play.Args = f.args
		}
	}
	return s
}

// showReport writes the report to each output, and returns how the command ends.
func (a *app) showReport(page timing.VerifyPage, outputs []outputFlags, inputs []string) error {
	isShown := false
	for _, output := range outputs {
		format := output.format()
		isShown = isShown || format == "text" && output.isStdout()
		err := a.withOutput(&output, inputs, func(w io.Writer) error {
			page.Style = a.style(w)
			out := bufio.NewWriter(w)
			if format == "text" {
				timing.VerifyText(tableWriter(out, w), page)
			} else {
				verifyFormats[format](out, page)
			}
			return out.Flush()
		})
		if err != nil && !isClosedPipe(err) { // a closed pipe must not turn a failure into a pass
			return err
		}
	}
	// A CI log must say why the step failed and what it left out, even if the report went elsewhere.
	if !isShown && (page.Status() != verify.Passed || page.HasRemarks() || page.Rerun != nil) {
		page.Style = a.style(a.stderr)
		timing.VerifyText(tableWriter(a.stderr, a.stderr), page)
	}
	return exitWith(verifyExitCodes[page.Status()])
}

func tracePaths(report *verify.Report) []string {
	var paths []string
	for _, scenario := range report.Scenarios {
		for _, t := range scenario.Traces {
			paths = append(paths, t.Path)
		}
	}
	return paths
}

// readBaseline returns nil for an empty path.
func readBaseline(path string) (*verify.Baseline, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", workspace.Explain("read", path, err))
	}
	defer file.Close()
	baseline, err := verify.ReadBaseline(file)
	if errors.As(err, new(*os.PathError)) {
		return nil, fmt.Errorf("--baseline: %w", workspace.Explain("read", path, err))
	}
	if err != nil {
		return nil, fmt.Errorf("--baseline %s: %w", path, err)
	}
	return baseline, nil
}
