package cli

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
)

func (a *app) fmtCommand() *cobra.Command {
	var check, diff bool
	cmd := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Lay files out as the engine writes them",
		Long: "Lay files out as the engine writes them, keeping every literal as typed. It takes any file of the\n" +
			"engine's syntax, scenes included. PATH is as for check; - formats stdin to stdout.",
		Example: a.examples("fmt", "fmt --check games/...", "fmt --diff scenes/level1.aescene"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.format(args, check, diff) },
	}
	cmd.Flags().BoolVar(&check, "check", false, "write nothing, and exit 1 if a file would change")
	cmd.Flags().BoolVar(&diff, "diff", false, "as --check, and show the changes")
	return cmd
}

type formatted struct {
	*document
	text []byte // nil if the file has syntax errors
}

func (a *app) formatFile(path string, write bool) (formatted, error) {
	doc, err := a.read(path, "")
	if err != nil || doc.HasErrors() {
		return formatted{document: doc}, err
	}
	text, err := aegofile.Format(doc.File)
	if err != nil {
		return formatted{}, err
	}
	next, err := doc.with(text)
	switch {
	case err != nil:
		err = fmt.Errorf("once formatted, %w", err)
	case next.HasErrors():
		err = fmt.Errorf("%s: the formatted text does not parse, so the file is left alone; please report this", doc.name)
	case write && !doc.piped:
		err = doc.save(next)
	}
	return formatted{doc, text}, err
}

func (a *app) format(paths []string, check, diff bool) error {
	write := !check && !diff
	results, code := forEach(a, paths, func(path string) (formatted, error) { return a.formatFile(path, write) })
	for _, r := range results {
		switch changed := !bytes.Equal(r.raw, r.text); {
		case r.text == nil:
			a.show(r.document, slices.DeleteFunc(r.Diagnostics, func(d aegofile.Diagnostic) bool { return d.Severity != aegofile.Error }))
			a.fail(fmt.Errorf("%s has syntax errors, so it is left alone", r.name))
			code = max(code, exitProblems)
		case write && r.piped:
			a.emit(r.text)
		case !changed:
		case write:
			a.tell("formatted", r.name)
		case diff:
			terminal.Diff(a.out, r.name, r.raw, r.text)
			code = max(code, exitProblems)
		default:
			fmt.Fprintln(a.out, terminal.Clean(r.name)+": would be reformatted")
			code = max(code, exitProblems)
		}
	}
	return exitWith(code)
}
