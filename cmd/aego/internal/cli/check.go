package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/cmd/aego/internal/render/diagnostic"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

type checkFlags struct {
	options workspace.CheckOptions
	format  *flagset.Choice
	strict  bool
}

// reportFormats has an entry for each value of --format.
var reportFormats = map[string]struct {
	write diagnostic.Writer
	// isByFile is set if a report is only those of its files, one after another.
	isByFile bool
}{
	"text":   {diagnostic.Text, true},
	"short":  {diagnostic.Short, true},
	"github": {diagnostic.GitHub, true},
	"json":   {diagnostic.JSON, false},
	"gitlab": {diagnostic.GitLab, false},
	"sarif":  {diagnostic.SARIF(currentVersion()), false},
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report what the engine would refuse, ignore or misread",
		Long: "Report every problem in project and scenario files.\n\n" +
			"PATH is a file, a folder that holds project.aego, DIR/... for every project below DIR, or - for\n" +
			"stdin. Left out, project.aego is looked for from the working directory upwards.\n\n" +
			"The formats github, gitlab and sarif name files from the root of their Git repository.",
		Example: a.examples("check --strict", "check --fix games/...", "check --strict --format github"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flagset.OnlyWith(cmd, "fix", "unsafe", "diff"); err != nil {
				return err
			}
			if err := requireKnownRules(f.options.Ignore); err != nil {
				return err
			}
			return a.check(args, f)
		},
	}
	flags := cmd.Flags()
	f.format = flagset.AddFormat(cmd, "text", "short", "json", "github", "gitlab", "sarif")
	flags.BoolVar(&f.strict, "strict", false, "fail on warnings too")
	flags.StringSliceVar(&f.options.Ignore, "ignore", nil, "mute the warnings and infos of these rules: `RULE,...`")
	flags.BoolVar(&f.options.Fix, "fix", false, "apply the safe fixes")
	flags.BoolVar(&f.options.Unsafe, "unsafe", false, "with --fix, apply guesses and removals too")
	flags.BoolVar(&f.options.DryRun, "diff", false, "with --fix, only show the changes")
	flags.StringVar(&a.loader.StdinPath, "stdin-filename", "", "the `PATH` that stdin stands for")
	flagset.Complete(cmd, "ignore", validate.RuleNames)
	return cmd
}

func requireKnownRules(names []string) error {
	for _, name := range names {
		if slices.Contains(validate.RuleNames(), name) {
			continue
		}
		if near := schema.Guess(name, validate.RuleNames()); near != "" {
			return fmt.Errorf("--ignore: there is no rule %q; did you mean %s?", name, near)
		}
		return fmt.Errorf("--ignore: there is no rule %q; `explain` lists them", name)
	}
	return nil
}

func (a *app) check(paths []string, f checkFlags) error {
	results := workspace.ForEach(paths, func(path string) (workspace.Checked, error) {
		doc, err := a.loader.Load(path)
		if err != nil {
			return workspace.Checked{}, err
		}
		return doc.Check(f.options)
	})
	code := exitOK
	format := reportFormats[f.format.Value]
	// With --fix, it is known only at the end whether the report must leave stdout to a text.
	isStreamed := format.isByFile && !f.options.Fix
	style := a.style(a.stdout)
	var report io.Writer = a.out
	if f.format.Value == "text" { // it marks where a long line is cut
		report = legible(a.out, a.stdout)
	}
	var tally diagnostic.Tally
	var held []diagnostic.Checked
	stdoutTaken := false
	for result, err := range results {
		if err != nil {
			a.fail(err)
			code = exitFailure
			continue
		}
		tally.Add(result.Name, result.Diagnostics)
		switch {
		case len(result.Diagnostics) == 0:
		case isStreamed:
			format.write(report, style, []diagnostic.Checked{reported(result)})
		default:
			held = append(held, reported(result))
		}
		switch {
		case f.options.DryRun:
			terminal.Diff(a.out, result.Name, result.Before, result.After)
			stdoutTaken = true
		case f.options.Fix && result.Piped:
			a.printContent(result.After)
			stdoutTaken = true
		case result.Changed():
			a.tell("fixed", aegofile.Plural(result.Fixes, "problem")+" in "+result.Name)
			a.noteLosses(result.Name, result.Losses)
		}
		if stoppedEarly(result) {
			limit := aegofile.Plural(aegofile.MaxDiagnostics, "diagnostic")
			a.notef("%s: checking stopped at %s; mend these and check again", result.Name, limit)
		}
		if f.fails(result) {
			code = max(code, exitProblems)
		}
	}
	switch {
	case stdoutTaken:
		// The report gives way to a diff or the fixed text.
		a.flushResults()
		f.writeReport(a.stderr, a.style(a.stderr), held, tally)
	case tally.Files > 0:
		f.writeReport(report, style, held, tally)
	}
	return exitWith(code)
}

// reported returns what a report needs to know of a file.
func reported(result workspace.Checked) diagnostic.Checked {
	file := diagnostic.Checked{
		Path:           result.Name,
		RepositoryPath: result.Name,
		Source:         result.Source,
		Diagnostics:    result.Diagnostics,
	}
	if result.Name != workspace.StdinName { // which is in no folder
		file.RepositoryPath = workspace.RepositoryPath(result.Name)
	}
	return file
}

func stoppedEarly(result workspace.Checked) bool {
	return len(result.Diagnostics) == aegofile.MaxDiagnostics
}

// fails reports whether a file fails the run.
func (f checkFlags) fails(result workspace.Checked) bool {
	switch {
	case aegofile.Count(result.Diagnostics, aegofile.Error) > 0:
		return true
	case f.strict && aegofile.Count(result.Diagnostics, aegofile.Warning) > 0:
		return true
	case f.options.DryRun && result.Changed():
		return true
	}
	return stoppedEarly(result) // what was not reached may be an error
}

func (f checkFlags) writeReport(w io.Writer, style terminal.Style, files []diagnostic.Checked, tally diagnostic.Tally) {
	if !f.options.DryRun {
		reportFormats[f.format.Value].write(w, style, files)
	}
	if f.options.DryRun || f.format.Value == "text" {
		fmt.Fprintln(w, tally.Verdict(style))
	}
}
