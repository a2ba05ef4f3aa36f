package validate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// name checks that a block which repeats has a name, and one of its own.
func (c *checker) name(v *schema.Values) {
	b, name := v.Block(), v.Name()
	switch kind := v.Section.Declares; {
	case name == nil || name.Text == "":
		c.missingName(v, b)
	case kind == schema.Axis && !schema.IsIdentifier(name.Text), v.Section.Name == "machine" && !isMachineName(name.Text):
		c.report(aegofile.Diagnostic{
			Rule: "bad-value", Range: name.Range,
			Message: fmt.Sprintf("%s is not valid as a name here%s", q(name.Text), c.refusal()), Help: "use only letters, digits and `_`",
		})
	default:
		c.unique(kind, name)
	}
}

func (c *checker) missingName(v *schema.Values, b *aegofile.Block) {
	d := aegofile.Diagnostic{Rule: "missing-name", Range: b.NameRange, Message: fmt.Sprintf("this `%s` has no name%s", b.Name, c.refusal())}
	switch {
	case b.Damaged, !v.Section.Labelled && (v.Entry("name").Unread || v.Entry("name").Field != nil): // another diagnostic says what is wrong
		return
	case v.Section.Labelled:
		d.Help = fmt.Sprintf("give it a label: `%s \"Name\" { ... }`", b.Name)
	case b.Label != nil:
		d.Help = "the engine ignores its label; write " + q("name="+b.Label.Raw) + " inside the braces"
		d.Fix = &aegofile.Fix{Title: "Make the label its name", Edits: []aegofile.Edit{c.file.Remove(b.Label.Range), c.file.AddField(b, "name="+b.Label.Raw)}}
	default:
		d.Help = "add a field such as `name=" + v.Section.Setting("name").Example + "`"
	}
	c.report(d)
}

// unique reports a name that was given to a thing of the same kind before.
func (c *checker) unique(kind schema.Target, name *aegofile.Value) {
	key := declaration{kind, name.Text}
	first, taken := c.taken[key]
	if !taken {
		c.taken[key] = name.Range
		return
	}
	c.report(aegofile.Diagnostic{
		Rule: "duplicate-name", Range: name.Range,
		Message: fmt.Sprintf("the %s %s is given twice%s", kind, q(name.Text), c.refusal()),
		Help:    "rename one of them, or merge the two",
		Related: related(first, "first given here"),
	})
}

type declaration struct {
	kind schema.Target
	name string
}

// A scope is the declared names of one kind.
type scope struct {
	kind  schema.Target
	names []string
	has   map[string]bool
	// unsure is set when a declaration could not be read, so that any name may be right.
	unsure bool
}

func (c *checker) scope(kind schema.Target) *scope {
	if c.scopes[kind] != nil {
		return c.scopes[kind]
	}
	s := &scope{kind: kind, names: texts(c.root.Declared(kind))}
	s.has = setOf(s.names)
	if kind == schema.Layer {
		layers := c.root.Child("physics").Entry("layers")
		s.unsure = layers.Unread || layers.Field != nil && len(layers.Value.Items) < len(layers.Field.Value.Items)
	} else {
		input := c.root.Child("input")
		s.unsure = slices.ContainsFunc(input.Children, func(v *schema.Values) bool { return v.Section.Declares == kind && v.Name() == nil }) ||
			slices.ContainsFunc(input.Block().Blocks, func(b *aegofile.Block) bool { return input.Section.Block(b.Name) == nil })
	}
	// Suggestions cost a comparison with each name, for each mistake.
	s.names = s.names[:min(len(s.names), 500)]
	c.scopes[kind] = s
	return s
}

// declared reports a use of a name that nothing declares.
func (c *checker) declared(kind schema.Target, use *aegofile.Value) {
	s := c.scope(kind)
	if s.has[use.Text] || s.unsure || c.full() {
		return
	}
	d := aegofile.Diagnostic{
		Rule: "undeclared-name", Range: use.Range,
		Message: fmt.Sprintf("no %s is named %s%s", kind, q(use.Text), c.refusal()),
		Help:    fmt.Sprintf("declare it with `%s { name=... }`, or remove it here", kind),
	}
	if kind == schema.Layer {
		d.Help = "add it to `layers`, or remove it here"
	}
	if near := schema.Guess(use.Text, s.names); near != "" {
		d.Help, d.Fix = "did you mean "+q(near)+"?", respell(use, 0, len(use.Text), near)
	}
	c.report(d)
}

// references checks the names in a list that refers to things declared elsewhere.
func (c *checker) references(e *schema.Entry) {
	for _, item := range e.Value.Items {
		c.declared(e.Setting.Refers, item)
	}
}
