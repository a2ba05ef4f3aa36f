package cli

import (
	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lsp",
		Short:   "Run the language server, for an editor to start",
		Example: a.examples("lsp --stdio"),
		Args:    argsBetween(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if isTerminal(a.stdout) {
				a.notef("this is a language server, which waits for an editor on stdin; press Ctrl-C to leave")
			}
			if !lsp.Serve(a.stdin, a.stdout, a.stderr, currentVersion()) {
				return exitWith(exitProblems) // the protocol's code for an exit without shutdown
			}
			return nil
		},
	}
	cmd.Flags().Bool("stdio", true, "speak over stdin and stdout, which is the only way")
	return cmd
}
