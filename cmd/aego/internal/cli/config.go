package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/cmd/aego/internal/render/reference"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/schema"
)

func (a *app) configCommand() *cobra.Command {
	cmd := group(&cobra.Command{
		Use:     "config",
		Short:   "Show, read and change settings",
		Example: a.examples("config show", "config get engine.fixedHz", "config set engine.fixedHz 120"),
	})
	cmd.AddCommand(a.configShowCommand(), a.configGetCommand(), a.configSetCommand(), a.configUnsetCommand())
	return cmd
}

func (a *app) configShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show [PATH]",
		Short:   "Show every setting, with the defaults filled in",
		Example: a.examples("config show", "config show --format json games/hopper"),
		Args:    takes(0, 1),
	}
	format := addChoice(cmd, cmd.Flags(), "format", "output format", "text", "json")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		doc, err := a.readProject(optional(args, 0))
		if err != nil {
			return err
		}
		root := doc.values()
		if err := a.trust(doc, append([]*schema.Values{root}, root.Children...)...); err != nil {
			return err
		}
		if format.value == "json" {
			reference.ConfigJSON(a.out, root)
		} else {
			reference.Config(a.out, a.style(a.stdout), doc.name, doc.Source, root)
		}
		return nil
	}
	return cmd
}

func (a *app) configGetCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "get KEY [PATH]",
		Short:             "Print the value that the engine ends up with",
		Example:           a.examples("config get engine.fixedHz", "config get input.action.Jump.bind"),
		Args:              takes(1, 2),
		ValidArgsFunction: a.completeKey,
		RunE: func(_ *cobra.Command, args []string) error {
			doc, e, err := a.findEntry(args[0], optional(args, 1))
			if err == nil {
				err = a.trust(doc, e.In)
			}
			if err == nil {
				fmt.Fprintln(a.out, reference.Bare(e.Value))
			}
			return err
		},
	}
}

func (a *app) findEntry(key, path string) (*document, *schema.Entry, error) {
	doc, err := a.readProject(path)
	if err != nil {
		return nil, nil, err
	}
	e, err := doc.values().Find(key)
	if err != nil {
		return nil, nil, problem(err)
	}
	return doc, e, nil
}

// completeKey offers the keys of the project around the working directory, or
// without one, those that every project has.
func (a *app) completeKey(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	root := schema.Resolve(nil, "")
	if doc, err := a.readProject(""); err == nil {
		root = doc.values()
	}
	var words []string
	switch {
	case len(args) == 0:
		for _, v := range root.All() {
			for _, e := range v.Entries {
				words = append(words, terminal.Clean(e.Key())+"\t"+e.Setting.Doc)
			}
		}
	case len(args) == 1 && cmd.Name() == "set":
		if e, err := root.Find(args[0]); err == nil {
			if words = e.Setting.Choices; e.Setting.Type == schema.Bool {
				words = []string{"true", "false"}
			}
		}
	default:
		return nil, cobra.ShellCompDirectiveDefault
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
