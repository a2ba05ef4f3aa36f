package cli

import (
	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/cli/internal/flagset"
)

func (a *app) completionCommand() *cobra.Command {
	shell := flagset.Choice{Options: []string{"bash", "zsh", "fish", "powershell"}}
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion script for bash, zsh, fish or powershell",
		Long: "Print the completion script for bash, zsh, fish or powershell. In bash it needs the bash-completion package. " +
			"For PowerShell, put the last example in your profile.",
		Example:   a.examples("completion bash > "+a.name+".bash", "completion fish | source", "completion powershell | Out-String | Invoke-Expression"),
		Args:      argsBetween(1, 1),
		ValidArgs: shell.Options,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := shell.Set(args[0]); err != nil {
				return err
			}
			root := cmd.Root()
			switch shell.Value {
			case "bash":
				return root.GenBashCompletionV2(a.out, true)
			case "zsh":
				return root.GenZshCompletion(a.out)
			case "fish":
				return root.GenFishCompletion(a.out, true)
			default:
				return root.GenPowerShellCompletionWithDesc(a.out)
			}
		},
	}
}
