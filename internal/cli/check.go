package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/validate"
)

type checkFlags struct {
	options workspace.CheckOptions
	format  *choiceFlag
	strict  bool
}

// checkFormats has an entry for each value of --format.
var checkFormats = map[string]project.Writer{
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
		Long: "Report every problem in a project file, and in the scripts, scenes and recordings that rely on it.\n\n" +
			"PATH is a file, a folder that holds project.aego, DIR/... for every project below DIR, or - for\n" +
			"stdin. Left out, project.aego is looked for from the working directory upwards. A script, a scene,\n" +
			"a prefab, a clip or a recording is checked against the project above it.\n\n" +
			"--against adds what the changes since BASE break: moved layers, and another module or fixedHz.\n" +
			"BASE is a Git revision, or a folder that holds the old project.\n\n" +
			"The formats github, gitlab and sarif name files from the root of their Git repository.",
		Example: a.examples("check --strict", "check --fix games/...", "check --against main", "check --strict --format github"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := onlyWith(cmd, "fix", cmd.Flags().Changed("fix"), "unsafe", "diff"); err != nil {
				return err
			}
			if err := checkIgnored(f.options.Ignore, validate.RuleNames(), "rule", "`explain` lists them"); err != nil {
				return err
			}
			if cmd.Flags().Changed("against") && f.options.Against == "" { // as from a variable that CI did not set
				return errors.New("--against is empty; give it a Git revision, or a folder that holds the old project")
			}
			return a.check(args, f)
		},
	}
	flags := cmd.Flags()
	f.format = addFormat(cmd, "text", "short", "json", "github", "gitlab", "sarif")
	flags.BoolVar(&f.strict, "strict", false, "fail on warnings too")
	flags.StringSliceVar(&f.options.Ignore, "ignore", nil, "mute the warnings and infos of these rules: `RULE,...`")
	flags.StringVar(&f.options.Against, "against", "", "add what has broken since `BASE`, a Git revision or a folder")
	flags.BoolVar(&f.options.Fix, "fix", false, "apply the safe fixes")
	flags.BoolVar(&f.options.Unsafe, "unsafe", false, "with --fix, apply guesses and removals too")
	flags.BoolVar(&f.options.DryRun, "diff", false, "with --fix, only show the changes")
	flags.StringVar(&a.loader.StdinPath, "stdin-filename", "", "the `PATH` that stdin stands for")
	completeWords(cmd, "ignore", validate.RuleNames)
	return cmd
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
	files, stop := unlessEmpty(run.checkEach(paths))
	defer stop()
	if files == nil { // an empty report could be mistaken for a clean one
		return exitWith(run.code)
	}
	var report io.Writer = a.out
	stream := a.stdout
	stdoutIsTaken := f.options.DryRun || f.options.Fix && slices.ContainsFunc(paths, workspace.IsPiped)
	if stdoutIsTaken { // by a diff or the fixed text
		report = a.stderr
		stream = a.stderr
	}
	isText := f.format.value == "text"
	if isText { // it cuts long lines with an ellipsis
		report = tableWriter(report, stream)
	}
	if f.options.DryRun {
		for range files {
			continue // checking a file prints its diff
		}
	} else {
		checkFormats[f.format.value](report, a.style(stream), files)
	}
	if f.options.DryRun || isText {
		fmt.Fprintln(report, run.tally.Verdict(a.style(stream)))
	}
	return exitWith(run.code)
}

// unlessEmpty reads ahead by one file, and returns nil if there is none. Otherwise it
// returns all the files, to be read once. The caller must call stop.
func unlessEmpty(files iter.Seq[project.Checked]) (all iter.Seq[project.Checked], stop func()) {
	next, stop := iter.Pull(files)
	file, ok := next()
	if !ok {
		return nil, stop
	}
	return func(yield func(project.Checked) bool) {
		for ok && yield(file) {
			file, ok = next()
		}
	}, stop
}

// checkEach checks and perhaps fixes the files, and yields those that it could read.
func (r *checkRun) checkEach(paths []string) iter.Seq[project.Checked] {
	return func(yield func(project.Checked) bool) {
		for result, err := range r.loader.Check(paths, r.options) {
			_, isSkipped := errors.AsType[*workspace.Skipped](err)
			_, isUncompared := errors.AsType[*workspace.Uncompared](err)
			switch {
			case isSkipped, isUncompared:
				r.notef("%v", err)
			case err != nil:
				r.fail(err)
				r.code = exitFailure
			case result.IsFixOnly:
				r.showFixes(result)
			default:
				r.showFixes(result)
				r.record(result)
				if !yield(reportEntry(result)) {
					return
				}
			}
		}
	}
}

func (r *checkRun) showFixes(result workspace.Checked) {
	switch {
	case r.options.DryRun && result.Changed():
		r.code = max(r.code, exitProblems)
		term.Diff(r.out, result.Name, result.Before, result.After)
		r.flushResults()
	case r.options.Fix && result.Piped && !r.options.DryRun:
		r.printContent(result.After)
		r.flushResults()
	case result.Changed():
		r.tell("fixed", words.Plural(result.Fixes, "problem")+" in "+result.Name)
		r.noteLosses(result.Name, result.Losses)
	}
}

// record adds a file's result to the tally and the exit code.
func (r *checkRun) record(result workspace.Checked) {
	r.tally.Add(result.Name, result.Diagnostics)
	if stoppedEarly(result) {
		limit := words.Plural(aegofile.MaxDiagnostics, "diagnostic")
		r.notef("%s: checking stopped at %s; mend these and check again", result.Name, limit)
	}
	if r.fails(result) {
		r.code = max(r.code, exitProblems)
	}
}

// reportEntry returns what a report needs to know of a file.
func reportEntry(result workspace.Checked) project.Checked {
	file := project.Checked{
		Path:           result.Name,
		RepositoryPath: result.Name,
		Source:         result.Source,
		Diagnostics:    result.Diagnostics,
	}
	if len(result.Diagnostics) > 0 && result.Name != workspace.StdinName { // stdin is in no repository
		file.RepositoryPath = workspace.RepositoryPath(result.Name)
	}
	if of := result.Project; of != nil && len(result.Diagnostics) > 0 {
		file.Project = &project.Checked{Path: of.Name, RepositoryPath: workspace.RepositoryPath(of.Name), Source: of.Source}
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
	}
	return stoppedEarly(result) // the unchecked part may hold an error
}
