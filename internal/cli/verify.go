package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate/verify"
)

type verifyFlags struct {
	output      flagset.Output
	baseline    string
	tolerance   flagset.Percent
	allowDoubts bool
}

var (
	gateFormats = map[string]func(io.Writer, timing.VerifyPage){
		"text": timing.VerifyText, "markdown": timing.VerifyMarkdown, "json": timing.VerifyJSON, "junit": timing.VerifyJUnit,
	}
	gateExtensions = map[string]string{".md": "markdown", ".json": "json", ".xml": "junit"}
	gateExitCodes  = map[verify.Status]int{verify.Passed: exitOK, verify.Failed: exitProblems, verify.Unjudged: exitFailure}
)

func (a *app) verifyCommand() *cobra.Command {
	f := verifyFlags{tolerance: flagset.Percent{Share: verify.DefaultTolerance}}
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
			if err := flagset.OnlyWith(cmd, "baseline", "tolerance"); err != nil {
				return err
			}
			if cmd.Flags().Changed("baseline") && f.baseline == "" { // as from a variable that is not set
				return errors.New("--baseline is empty; give the JSON of an earlier run, or leave the flag out")
			}
			return a.verify(args, &f)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.baseline, "baseline", "", "fail what is worse than in this `FILE`, the JSON of an earlier run")
	flags.Var(&f.tolerance, "tolerance", "how much worse than the baseline a figure may be")
	flags.BoolVar(&f.allowDoubts, flagset.AllowDoubts, false, "let a trace in doubt, such as a sampled log, pass")
	f.output.Add(cmd, gateExtensions, "text", "markdown", "json", "junit")
	return cmd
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
		report.HoldTo(baseline, f.tolerance.Share)
	}
	page := timing.VerifyPage{Report: report, Program: a.name, Notes: suite.Notes()}
	err = a.withOutput(&f.output, append(tracePaths(report), f.baseline), func(w io.Writer) error {
		page.Style = a.style(w)
		out := bufio.NewWriter(w)
		if f.output.Format() == "text" {
			timing.VerifyText(legible(out, w), page)
		} else {
			gateFormats[f.output.Format()](out, page)
		}
		return out.Flush()
	})
	if err != nil && !isClosedPipe(err) { // a reader that has gone must not turn a failure into a pass
		return err
	}
	a.warn(page.Warnings()...)
	isShown := f.output.Format() == "text" && f.output.IsStdout()
	if !isShown && (page.Status() != verify.Passed || page.HasRemarks()) {
		page.Style = a.style(a.stderr)
		timing.VerifyText(legible(a.stderr, a.stderr), page) // or a log would not say why the step failed, or what it left out
	}
	return exitWith(gateExitCodes[page.Status()])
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
