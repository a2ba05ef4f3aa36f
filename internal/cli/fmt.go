package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/workspace"
)

type fmtFlags struct {
	check, diff bool
}

func (a *app) fmtCommand() *cobra.Command {
	var f fmtFlags
	cmd := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Lay files out as the engine writes them",
		Long: "Lay files out as the engine writes them, keeping every literal as typed. It takes any file of the\n" +
			"engine's syntax, scenes included. PATH is as for check; - formats stdin to stdout.",
		Example: a.examples("fmt", "fmt --check games/...", "fmt --diff scenes/level1.aescene"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.format(args, f) },
	}
	cmd.Flags().BoolVar(&f.check, "check", false, "write nothing, and exit 1 if a file would change")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "as --check, and show the changes")
	return cmd
}

// A formatResult is a file's new text, or why it was left alone.
type formatResult struct {
	workspace.Rewrite
	refusal *workspace.Refusal
}

func (a *app) formatFile(path string, write bool) (formatResult, error) {
	doc, err := a.loader.Load(path)
	if err != nil {
		return formatResult{}, err
	}
	rewrite, err := doc.Format(write)
	var refusal *workspace.Refusal
	if errors.As(err, &refusal) {
		return formatResult{refusal: refusal}, nil
	}
	return formatResult{Rewrite: rewrite}, err
}

func (a *app) format(paths []string, f fmtFlags) error {
	write := !f.check && !f.diff
	results := workspace.ForEach(paths, func(path string) (formatResult, error) {
		return a.formatFile(path, write)
	})
	code := exitOK
	for result, err := range results {
		switch {
		case err != nil:
			a.fail(err)
			code = exitFailure
		case result.refusal != nil:
			a.showRefusal(result.refusal)
			code = max(code, exitProblems)
		case write && result.Piped:
			a.printContent(result.After)
		case !result.Changed():
			continue
		case write:
			a.tell("formatted", result.Name)
			a.noteLosses(result.Name, result.Losses)
		case f.diff:
			term.Diff(a.out, result.Name, result.Before, result.After)
			code = max(code, exitProblems)
		default:
			fmt.Fprintln(a.out, term.Clean(result.Name)+": would be reformatted")
			code = max(code, exitProblems)
		}
	}
	return exitWith(code)
}
