package validate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

func (c *checker) input(v *schema.Values) {
	b := v.Block()
	var misplaced, actions []*aegofile.Block
	for _, child := range b.Blocks {
		if s := v.Section.Block(child.Name); s != nil && s.OnlyIn != v.Version {
			misplaced = append(misplaced, child)
		}
		if child.Name != "context" {
			actions = append(actions, child)
		}
	}
	stack := v.Entry("stack")
	switch _, version := schema.VersionOf(b); {
	case !v.Section.AllowsVersion(version):
	case len(misplaced) > 0:
		c.wrongInputVersion(v, misplaced[0])
	case v.Version == 1 && len(stack.Value.Items) > 0:
		c.report(aegofile.Diagnostic{
			Rule: "input-version", Severity: aegofile.Warning, Range: stack.Field.Range(),
			Message: "a version 1 `input` has no contexts, so the engine ignores `stack`",
			Help:    "remove it, or move to `input version=2`", Fix: c.removal("`stack`", stack.Field.Range()),
		})
	default:
		c.references(stack)
	}
	if len(actions) == 0 && !b.Damaged {
		c.report(aegofile.Diagnostic{
			Rule: "no-actions", Severity: aegofile.Info, Range: b.NameRange,
			Message: "this `input` declares no action, yet it replaces the built-in `Move`, `Jump`, `horizontal` and `vertical`",
			Help:    "declare the actions that the game uses, or remove the section",
		})
	}
}

func (c *checker) wrongInputVersion(v *schema.Values, misplaced *aegofile.Block) {
	b := v.Block()
	d := aegofile.Diagnostic{
		Rule: "input-version", Range: misplaced.NameRange,
		Message: fmt.Sprintf("`%s` is not allowed in a version %d `input`%s", misplaced.Name, v.Version, c.refusal()),
		Help:    "write each axis as an `action` with `type=axis1`",
		Related: related(b.NameRange, fmt.Sprintf("this section is version %d", v.Version)),
	}
	if v.Version == 1 {
		edit := insertion(b.Open.Start, "version=2 ")
		if attr, _ := schema.VersionOf(b); attr != nil {
			edit = aegofile.Edit{Range: attr.Value.Range, Text: "2"}
		} else if b.Label == nil {
			edit = insertion(b.NameRange.End, " version=2")
		}
		d.Help, d.Fix = "write `input version=2`", &aegofile.Fix{Title: "Add version=2", Edits: []aegofile.Edit{edit}}
	}
	c.report(d)
}

func (c *checker) context(v *schema.Values) { c.references(v.Entry("actions")) }

func (c *checker) axis(v *schema.Values) {
	for _, names := range [][2]string{{"negative", "positive"}, {"altNegative", "altPositive"}} {
		for i, name := range names {
			e, other := v.Entry(name), v.Entry(names[1-i])
			switch key := e.Value.Text; {
			case key == "":
			case other.Value.Text == "" && other.Field == nil && !other.Unread && !v.Block().Damaged:
				c.report(aegofile.Diagnostic{
					Rule: "half-axis", Severity: aegofile.Warning, Range: e.Field.Range(),
					Message: fmt.Sprintf("`%s` has no `%s` beside it, so the engine ignores it", name, other.Name),
					Help:    fmt.Sprintf("add the other key, as in `%s=%s`", other.Name, other.Setting.Example),
				})
			case other.Value.Text != "" && !slices.Contains(schema.Keys(), key):
				c.unknownControl(e.Value, 0, key, schema.Keys())
			}
		}
	}
}
