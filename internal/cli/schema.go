package cli

import (
	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/render/project"
)

func (a *app) schemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of `config show --format json`, or the reference page",
		Example: a.examples("schema > project.schema.json", "schema --format markdown"),
		Args:    argsBetween(0, 0),
	}
	format := addFormat(cmd, "json", "markdown")
	cmd.Run = func(*cobra.Command, []string) {
		if format.value == "json" {
			project.JSONSchema(a.out)
		} else {
			project.Settings(a.out)
		}
	}
	return cmd
}
