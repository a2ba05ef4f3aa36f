package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/diagnostic"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

type checkFlags struct {
	format                    *choice
	strict, fix, unsafe, diff bool
	ignore                    []string
	stdinFilename             string
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report what the engine would refuse, ignore or misread",
		Long: "Report every problem in project and scenario files.\n\n" +
			"PATH is a file, a folder that holds project.aego, DIR/... for every project below DIR, or - for\n" +
			"stdin. Left out, project.aego is looked for from the working directory upwards.",
		Example: a.examples("check --strict", "check --fix games/...", "check --strict --format github"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(needs(cmd, "fix", "unsafe", "diff"), checkRules(f.ignore)); err != nil {
				return err
			}
			return a.check(args, f)
		},
	}
	flags := cmd.Flags()
	f.format = addChoice(cmd, flags, "format", "output format", "text", "short", "json", "github", "sarif")
	flags.BoolVar(&f.strict, "strict", false, "fail on warnings too")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "mute the warnings and infos of these rules: `RULE,...`")
	flags.BoolVar(&f.fix, "fix", false, "apply the safe fixes")
	flags.BoolVar(&f.unsafe, "unsafe", false, "with --fix, apply guesses and removals too")
	flags.BoolVar(&f.diff, "diff", false, "with --fix, only show the changes")
	flags.StringVar(&f.stdinFilename, "stdin-filename", "", "the `PATH` that stdin stands for")
	complete(cmd, "ignore", validate.RuleNames)
	return cmd
}

func checkRules(names []string) error {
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

// A checked is one file's outcome. It holds no tree, so that many stay small.
type checked struct {
	diagnostic.Checked
	before, after []byte // with --fix
	fixes         int
	piped         bool
}

func (a *app) checkFile(path string, f checkFlags) (checked, error) {
	doc, err := a.read(path, f.stdinFilename)
	if err != nil {
		return checked{}, err
	}
	opts, out := doc.options(f.ignore), checked{before: doc.raw, piped: doc.piped}
	if f.fix {
		if out.after, out.fixes, err = validate.Fix(doc.raw, opts, f.unsafe); err != nil {
			return out, err
		}
	}
	if out.fixes > 0 && !f.diff {
		fixed, err := doc.with(out.after)
		if err == nil && !doc.piped {
			err = doc.save(fixed)
		}
		if err != nil {
			return out, err
		}
		doc = fixed
	}
	out.Checked = doc.report(validate.Check(doc.File, opts))
	return out, nil
}

func (a *app) check(paths []string, f checkFlags) error {
	results, code := forEach(a, paths, func(path string) (checked, error) { return a.checkFile(path, f) })
	var files []diagnostic.Checked
	// The report gives way when stdout carries a diff or the fixed text.
	report, styled := io.Writer(a.out), a.stdout
	for _, r := range results {
		files = append(files, r.Checked)
		changed := f.fix && !bytes.Equal(r.before, r.after)
		if aegofile.Count(r.Diagnostics, aegofile.Error) > 0 || f.strict && aegofile.Count(r.Diagnostics, aegofile.Warning) > 0 || changed && f.diff {
			code = max(code, exitProblems)
		}
		switch {
		case f.diff:
			terminal.Diff(a.out, r.Path, r.before, r.after)
			report, styled = a.stderr, a.stderr
		case f.fix && r.piped:
			a.emit(r.after)
			report, styled = a.stderr, a.stderr
		case changed:
			a.tell("fixed", aegofile.Plural(r.fixes, "problem")+" in "+r.Path)
		}
		if len(r.Diagnostics) == aegofile.MaxDiagnostics {
			code = max(code, exitProblems) // what was not reached may be an error
			a.notef("%s: checking stopped at %s; mend these and check again", r.Path, aegofile.Plural(aegofile.MaxDiagnostics, "diagnostic"))
		}
	}
	if len(files) > 0 {
		if report == a.stderr {
			_ = a.out.Flush() // only for the order; Main reports a failure
		}
		writeReport(report, a.style(styled), files, f)
	}
	return exitWith(code)
}

func writeReport(w io.Writer, style terminal.Style, files []diagnostic.Checked, f checkFlags) {
	format := f.format.value
	if !f.diff {
		map[string]func(io.Writer, terminal.Style, []diagnostic.Checked){
			"text": diagnostic.Text, "short": diagnostic.Short, "json": diagnostic.JSON, "github": diagnostic.GitHub, "sarif": diagnostic.SARIF,
		}[format](w, style, files)
	}
	if f.diff || format == "text" {
		fmt.Fprintln(w, diagnostic.Verdict(style, files))
	}
}
