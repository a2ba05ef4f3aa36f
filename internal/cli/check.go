package cli

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/validate"
)

type checkFlags struct {
	options workspace.CheckOptions
	format  *flagset.Choice
	strict  bool
}

// reportFormats has an entry for each value of --format.
var reportFormats = map[string]project.Writer{
	"text":   project.Text,
	"short":  project.Short,
	"github": project.GitHub,
	"json":   project.JSON,
	"gitlab": project.GitLab,
	"sarif":  project.SARIF(currentVersion()),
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
		if near := words.Guess(name, validate.RuleNames()); near != "" {
			return fmt.Errorf("--ignore: there is no rule %q; did you mean %s?", name, near)
		}
		return fmt.Errorf("--ignore: there is no rule %q; `explain` lists them", name)
	}
	return nil
}

// A checkRun is one run of the check command.
type checkRun struct {
	*app
	checkFlags
	tally project.Tally
	code  int
}

func (a *app) check(paths []string, f checkFlags) error {
	run := &checkRun{app: a, checkFlags: f}
	next, stop := iter.Pull(run.checkEach(paths))
	defer stop()
	first, hasFile := next()
	if !hasFile { // an empty report would pass for a clean one
		return exitWith(run.code)
	}
	files := func(yield func(project.Checked) bool) {
		for file, ok := first, true; ok && yield(file); {
			file, ok = next()
		}
	}

	var report io.Writer = a.out
	stream := a.stdout
	// The report gives way to a diff or the fixed text.
	if f.options.DryRun || f.options.Fix && slices.ContainsFunc(paths, workspace.IsPiped) {
		report = a.stderr
		stream = a.stderr
	}
	if f.format.Value == "text" { // it marks where a long line is cut
		report = legible(report, stream)
	}
	if f.options.DryRun {
		for range files {
			continue // checking a file prints its diff
		}
	} else {
		reportFormats[f.format.Value](report, a.style(stream), files)
	}
	if f.options.DryRun || f.format.Value == "text" {
		fmt.Fprintln(report, run.tally.Verdict(a.style(stream)))
	}
	return exitWith(run.code)
}

// checkEach checks and perhaps fixes the files, and yields those that it could read.
func (r *checkRun) checkEach(paths []string) iter.Seq[project.Checked] {
	results := workspace.ForEach(paths, func(path string) (workspace.Checked, error) {
		doc, err := r.loader.Load(path)
		if err != nil {
			return workspace.Checked{}, err
		}
		return doc.Check(r.options)
	})
	return func(yield func(project.Checked) bool) {
		for result, err := range results {
			if err != nil {
				r.fail(err)
				r.code = exitFailure
				continue
			}
			r.note(result)
			if !yield(reported(result)) {
				return
			}
		}
	}
}

// note counts a file's result, and shows what a fix made of it.
func (r *checkRun) note(result workspace.Checked) {
	r.tally.Add(result.Name, result.Diagnostics)
	switch {
	case r.options.DryRun:
		term.Diff(r.out, result.Name, result.Before, result.After)
		r.flushResults()
	case r.options.Fix && result.Piped:
		r.printContent(result.After)
		r.flushResults()
	case result.Changed():
		r.tell("fixed", words.Plural(result.Fixes, "problem")+" in "+result.Name)
		r.noteLosses(result.Name, result.Losses)
	}
	if stoppedEarly(result) {
		limit := words.Plural(aegofile.MaxDiagnostics, "diagnostic")
		r.notef("%s: checking stopped at %s; mend these and check again", result.Name, limit)
	}
	if r.fails(result) {
		r.code = max(r.code, exitProblems)
	}
}

// reported returns what a report needs to know of a file.
func reported(result workspace.Checked) project.Checked {
	file := project.Checked{
		Path:           result.Name,
		RepositoryPath: result.Name,
		Source:         result.Source,
		Diagnostics:    result.Diagnostics,
	}
	if len(result.Diagnostics) > 0 && result.Name != workspace.StdinName { // which is in no folder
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
