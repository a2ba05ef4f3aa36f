package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/workspace"
)

type fmtFlags struct {
	check bool
	diff  bool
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

func (a *app) format(paths []string, f fmtFlags) error {
	write := !f.check && !f.diff
	results := workspace.ForEach(paths, func(path string) (workspace.Rewrite, error) {
		doc, err := a.loader.Load(path)
		if err != nil {
			return workspace.Rewrite{}, err
		}
		return doc.Format(write)
	})
	code := exitOK
	for result, err := range results {
		refusal, isRefused := errors.AsType[*workspace.Refusal](err)
		switch {
		case isRefused:
			a.showRefusal(refusal)
			code = max(code, exitProblems)
		case err != nil:
			a.fail(err)
			code = exitFailure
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
