package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/verify"
)

type verifyFlags struct {
	output      outputFlags
	baseline    string
	tolerance   flagValue[float64]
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
		Short: "Hold the traces of scenario files to their budgets, and to a baseline",
		Long: "Hold the traces of scenario files to their budgets, and to a baseline. PATH is a scenario, or a\n" +
			"folder in which to find each *.scenario.aego that has frames; by default the working directory.\n" +
			"Each is replayed under the nearest project above it. A scenario looks like this:\n\n" +
			"  scenario {\n    traces=[\"captures/boss-*.csv\"]\n    budget { maxLost=\"0.1%\" minLowFps=30 }\n  }\n\n" +
			"Exit 1: a budget is broken, a file has errors, or it is worse than the baseline.\n" +
			"Exit 2, which wins: there is nothing to run, or a trace is missing, unreadable or in doubt.",
		Example: a.examples(
			"verify",
			"verify games/boss.scenario.aego -o results.xml",
			"verify -o main.json",
			"verify --baseline main.json --format markdown",
		),
		RunE: func(cmd *cobra.Command, args []string) error {
			hasBaseline := cmd.Flags().Changed("baseline")
			if err := onlyWith(cmd, "baseline", hasBaseline, "tolerance"); err != nil {
				return err
			}
			if hasBaseline && f.baseline == "" { // an unset shell variable must not turn the check off
				return errors.New("--baseline is empty; give the JSON of an earlier run, or leave the flag out")
			}
			return a.verify(args, &f)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.baseline, "baseline", "", "fail what is worse than in this `FILE`, the JSON of an earlier run")
	f.tolerance.define(flags, "tolerance", "PERCENT", parseTolerance,
		fmt.Sprintf("how much worse than the baseline a figure may be (default %.6g%%)", 100*verify.DefaultTolerance))
	flags.BoolVar(&f.allowDoubts, "allow-doubts", false, "let a trace in doubt, such as a sampled log, pass")
	f.output.addFlags(cmd, verifyExtensions, "text", "markdown", "json", "junit")
	return cmd
}

// parseTolerance reads 10% or 10 as 0.1. A bare 0.5 could mean 0.5% or 50%, so it is refused.
func parseTolerance(text string) (float64, error) {
	if x, err := strconv.ParseFloat(text, 64); err == nil && (x == 0 || x >= 1) {
		text += "%"
	}
	return clock.ParsePercent(text)
}

func (a *app) verify(paths []string, f *verifyFlags) error {
	baseline, err := readBaseline(f.baseline)
	if err != nil {
		return err
	}
	suite := a.loader.FindSuite(paths)
	suite.OnProblems = func(p workspace.Problems) { a.showDiagnostics(p.Name, p.Source, p.Diagnostics) }
	for _, file := range suite.Idle {
		a.notef("%s has a budget but neither `traces` nor a `pattern`, so it is not verified", file)
	}
	if len(suite.Files) == 0 {
		return suite.Err
	}
	report := verify.Run(func(yield func(verify.Scenario) bool) {
		for scenario := range suite.Scenarios() {
			scenario.Budget.AllowDoubts = scenario.Budget.AllowDoubts || f.allowDoubts
			if !yield(scenario) {
				return
			}
		}
	})
	report.Err = suite.Err
	if baseline != nil {
		report.HoldTo(baseline, f.tolerance.or(verify.DefaultTolerance))
	}
	return a.showReport(timing.VerifyPage{Report: report, Program: a.name, Notes: suite.Notes()}, f)
}

// showReport writes the report, and returns how the command ends.
func (a *app) showReport(page timing.VerifyPage, f *verifyFlags) error {
	format := f.output.format()
	err := a.withOutput(&f.output, append(tracePaths(page.Report), f.baseline), func(w io.Writer) error {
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
	a.warn(page.Warnings()...)
	// A CI log must say why the step failed and what it left out, even if the report went elsewhere.
	isShown := format == "text" && f.output.isStdout()
	if !isShown && (page.Status() != verify.Passed || page.HasRemarks()) {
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
