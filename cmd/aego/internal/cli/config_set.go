package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

func (a *app) configSetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "set KEY VALUE [PATH]",
		Short:             "Change one field and no other byte",
		Long:              "Change one field and no other byte, making its block if need be. Text needs no quotes, and a\nlist no brackets.",
		Example:           a.examples("config set engine.fixedHz 120", "config set window.title 'Moon Hopper'", "config set physics.gravity 0,-9.81"),
		Args:              takes(2, 3),
		ValidArgsFunction: a.completeKey,
		RunE: func(_ *cobra.Command, args []string) error {
			doc, err := a.readProject(optional(args, 2))
			if err != nil {
				return err
			}
			return a.edit(doc, assignment(args[0], args[1]))
		},
	}
	cmd.Flags().SetInterspersed(false) // so that a value may be negative
	return cmd
}

func (a *app) configUnsetCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "unset KEY [PATH]",
		Short:             "Remove one field, so that its default applies",
		Example:           a.examples("config unset engine.maxFixedSteps"),
		Args:              takes(1, 2),
		ValidArgsFunction: a.completeKey,
		RunE: func(_ *cobra.Command, args []string) error {
			doc, err := a.readProject(optional(args, 1))
			if err != nil {
				return err
			}
			return a.edit(doc, change{args[0], func(e *schema.Entry, f *aegofile.File) ([]aegofile.Edit, error) { return e.Unset(f), nil }})
		},
	}
}

// A change is what to do to the setting with that key.
type change struct {
	key   string
	edits func(*schema.Entry, *aegofile.File) ([]aegofile.Edit, error)
}

func assignment(key, text string) change {
	return change{key, func(e *schema.Entry, f *aegofile.File) ([]aegofile.Edit, error) {
		literal, _, _, err := e.Setting.Parse(text)
		if err != nil {
			return nil, err
		}
		return e.Assign(f, literal)
	}}
}

// edit makes the changes and saves the file, unless they are not valid.
func (a *app) edit(doc *document, changes ...change) error {
	if doc.piped {
		return errors.New("stdin cannot be changed in place; give the file's path")
	}
	old := doc.check()
	if doc.HasErrors() || slices.ContainsFunc(old, func(d aegofile.Diagnostic) bool { return d.Rule == "wrong-root" }) {
		a.show(doc, slices.DeleteFunc(old, func(d aegofile.Diagnostic) bool { return d.Severity != aegofile.Error }))
		return problem(fmt.Errorf("%s cannot be read as a project, so it is left alone; mend it first", doc.name))
	}
	next := doc
	for _, c := range changes {
		e, err := next.values().Find(c.key)
		if err != nil {
			return problem(err)
		}
		edits, err := c.edits(e, next.File)
		if err != nil {
			return problem(err)
		}
		if next, err = next.with(aegofile.Apply(next.raw, edits...)); err != nil {
			return err
		}
	}
	added := slices.DeleteFunc(next.check(), func(d aegofile.Diagnostic) bool {
		return slices.ContainsFunc(old, func(was aegofile.Diagnostic) bool { return was.Message == d.Message })
	})
	a.show(next, added)
	if slices.ContainsFunc(added, isInvalid) {
		return problem(fmt.Errorf("the change is not valid, so %s is left alone", doc.name))
	}
	return doc.save(next)
}

// isInvalid tells a value that would not be read as typed from one that is only unwise.
func isInvalid(d aegofile.Diagnostic) bool {
	return d.Severity == aegofile.Error || slices.Contains([]string{"dropped-fraction", "unknown-rule", "binding-option"}, d.Rule)
}
