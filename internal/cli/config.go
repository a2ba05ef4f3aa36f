package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/workspace"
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
		Args:    argsBetween(0, 1),
	}
	format := addFormat(cmd, "text", "json")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.configShow(optionalArg(args, 0), format.value)
	}
	return cmd
}

func (a *app) configShow(path, format string) error {
	doc, err := a.loader.LoadProject(path)
	if err != nil {
		return err
	}
	root := doc.Values()
	sections := append([]*schema.Values{root}, root.Children...)
	problems, err := doc.RequireValid(sections...)
	if err != nil {
		return err
	}
	a.noteOtherProblems(doc, problems)
	if format == "json" {
		project.ConfigJSON(a.out, root)
	} else {
		project.Config(a.out, a.style(a.stdout), doc.Name, doc.Source, root)
	}
	return nil
}

func (a *app) configGetCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "get KEY [PATH]",
		Short:             "Print the value that the engine ends up with",
		Example:           a.examples("config get engine.fixedHz", "config get input.action.Jump.bind"),
		Args:              argsBetween(1, 2),
		ValidArgsFunction: a.completeKey,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.configGet(optionalArg(args, 1), args[0])
		},
	}
}

func (a *app) configGet(path, key string) error {
	doc, err := a.loader.LoadProject(path)
	if err != nil {
		return err
	}
	entry, err := doc.Find(key)
	if err != nil {
		return err
	}
	problems, err := doc.RequireValid(entry.In)
	if err != nil {
		return err
	}
	a.noteOtherProblems(doc, problems)
	fmt.Fprintln(a.out, project.Bare(entry.Value))
	return nil
}

func (a *app) configSetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set KEY VALUE [PATH]",
		Short: "Change one field and no other byte",
		Long:  "Change one field and no other byte, making its block if need be. Text needs no quotes, and a\nlist no brackets.",
		Example: a.examples(
			"config set engine.fixedHz 120",
			"config set window.title \"Moon Hopper\"",
			"config set physics.gravity 0,-9.81",
		),
		Args:              argsBetween(2, 3),
		ValidArgsFunction: a.completeKeyAndValue,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.configChange(optionalArg(args, 2), workspace.Change{Key: args[0], Value: args[1]})
		},
	}
	cmd.Flags().SetInterspersed(false) // so that a negative value is not taken for a flag
	return cmd
}

func (a *app) configUnsetCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "unset KEY [PATH]",
		Short:             "Remove one field, so that its default applies",
		Example:           a.examples("config unset engine.maxFixedSteps"),
		Args:              argsBetween(1, 2),
		ValidArgsFunction: a.completeKey,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.configChange(optionalArg(args, 1), workspace.Change{Key: args[0], Unset: true})
		},
	}
}

func (a *app) configChange(path string, change workspace.Change) error {
	edited, err := a.loader.EditProject(path, change)
	if err != nil {
		return err
	}
	a.showEdited(edited)
	return nil
}

// nearbySettings returns the settings of the project that the working directory
// is in. Outside a project it returns the defaults.
func (a *app) nearbySettings() *schema.Values {
	doc, err := a.loader.LoadProject("")
	if err != nil {
		return schema.Resolve(nil, "")
	}
	return doc.Values()
}

// completeKey completes the arguments KEY [PATH].
func (a *app) completeKey(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var keys []string
	for _, section := range a.nearbySettings().All() {
		for _, entry := range section.Entries {
			keys = append(keys, cobra.CompletionWithDesc(term.Clean(entry.Key()), entry.Setting.Doc))
		}
	}
	return keys, cobra.ShellCompDirectiveNoFileComp
}

// completeKeyAndValue completes the arguments KEY VALUE [PATH].
func (a *app) completeKeyAndValue(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) != 1 {
		return a.completeKey(cmd, args, typed)
	}
	entry, err := a.nearbySettings().Find(args[0])
	switch {
	case err != nil:
		return nil, cobra.ShellCompDirectiveNoFileComp
	case entry.Setting.Type == schema.Bool:
		return []string{"true", "false"}, cobra.ShellCompDirectiveNoFileComp
	}
	return entry.Setting.Choices, cobra.ShellCompDirectiveNoFileComp
}
