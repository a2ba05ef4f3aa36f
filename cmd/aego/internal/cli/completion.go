package cli

import (
	"github.com/spf13/cobra"
)

func (a *app) completionCommand() *cobra.Command {
	shell := choice{options: []string{"bash", "zsh", "fish", "powershell"}}
	return &cobra.Command{
		Use:       "completion SHELL",
		Short:     "Print the completion script for bash, zsh, fish or powershell",
		Example:   a.examples("completion bash > ~/.local/share/bash-completion/completions/"+a.name, "completion fish | source"),
		Args:      takes(1, 1),
		ValidArgs: shell.options,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := shell.Set(args[0]); err != nil {
				return err
			}
			switch root := cmd.Root(); shell.value {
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
