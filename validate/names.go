package validate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks the names that a file declares, and their uses.

// checkName checks that a block which repeats has a name, and one of its own.
func (c *checker) checkName(v *schema.Values) {
	name := v.Name()
	switch {
	case name == nil || name.Text == "":
		c.reportMissingName(v)
	case !isValidName(v.Section, name.Text):
		message := words.Excerpt(name.Text) + " is not valid as a name here" + c.refusal()
		c.report(schema.RuleBadValue.At(name.Range, message, "use only letters, digits and `_`"))
	default:
		c.checkUnique(ownerOfName(v), v.Section.Declares, name)
	}
}

// isValidName checks a name that is given as a label or as a block's name. The schema checks those in fields.
func isValidName(s *schema.Section, name string) bool {
	switch {
	case s.Declares == schema.Axis:
		return schema.IsIdentifier(name)
	case s.Name == "machine", s.Declares == schema.State:
		return isMachineName(name)
	}
	return true
}

// isMachineName reports whether an event can refer to that name, even from a cell of a trace.
func isMachineName(name string) bool {
	isForbidden := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}
	return !strings.ContainsFunc(name, isForbidden) && !strings.HasPrefix(name, "-")
}

var ruleMissingName = aegofile.Rule{
	Name: "missing-name", Severity: aegofile.Error,
	Summary: "An action, a context, an event or a member of a scenario has no name.",
	Wrong:   example(`input version=2 { action "Jump" {} }`),
	Right:   actionExample("name=Jump"),
}

func (c *checker) reportMissingName(v *schema.Values) {
	b := v.Block()
	name := v.Entry("name") // nil where the label is the name
	hasBadName := name != nil && (name.Unread || name.Field != nil)
	if b.Damaged || hasBadName {
		return // another diagnostic says what is wrong
	}
	d := ruleMissingName.At(b.NameRange, fmt.Sprintf("this `%s` has no name%s", b.Name, c.refusal()), "")
	switch {
	case v.Section.Labelled:
		d.Help = fmt.Sprintf("give it a label: `%s \"Name\" { ... }`", b.Name)
	case b.Label != nil:
		field := "name=" + b.Label.Raw
		d.Help = "the engine ignores its label; write " + words.Excerpt(field) + " inside the braces"
		d.Fix = unsafeFix("Make the label its name", c.file.Remove(b.Label.Range), c.file.AddField(b, field))
	default:
		d.Help = "add a field such as `name=" + v.Section.Setting("name").Example + "`"
	}
	c.report(d)
}

var ruleDuplicateName = aegofile.Rule{
	Name: "duplicate-name", Severity: aegofile.Error,
	Summary: "Two things of one kind have the same name, or a layer has two collision rules.",
	Wrong:   example("physics { layers=[Ground, Ground] }"),
	Right:   example("physics { layers=[Ground, Water] }"),
}

// A declaration is a name given to a thing of some kind.
type declaration struct {
	kind  schema.Target
	name  string
	owner *schema.Values // within which it must be unique; nil for the whole file
}

// ownerOfName returns the machine of a state, and nil for any other block.
func ownerOfName(v *schema.Values) *schema.Values {
	if v.Section.Declares == schema.State {
		return v.Parent
	}
	return nil
}

// checkUnique reports a name that was given before to a thing of the same kind in
// owner, or if that is nil, anywhere in the file.
func (c *checker) checkUnique(owner *schema.Values, kind schema.Target, name *aegofile.Value) {
	key := declaration{kind: kind, name: name.Text, owner: owner}
	first, isTaken := c.declaredAt[key]
	if !isTaken {
		c.declaredAt[key] = name.Range
		return
	}
	message := fmt.Sprintf("the %s %s is given twice%s", kind, words.Excerpt(name.Text), c.refusal())
	d := ruleDuplicateName.At(name.Range, message, "rename one of them, or merge the two")
	d.Related = related(first, "first given here")
	c.report(d)
}

var ruleUndeclaredName = aegofile.Rule{
	Name: "undeclared-name", Severity: aegofile.Error,
	Summary: "A layer, an action, a context or a state is used but not declared.",
	Wrong:   example("physics { layers=[Ground] collide { Ground=[Grund] } }"),
	Right:   example("physics { layers=[Ground] collide { Ground=[Ground] } }"),
}

// checkReferences checks the names in a list that refers to things declared elsewhere.
func (c *checker) checkReferences(e *schema.Entry) {
	for _, item := range e.Value.Items {
		c.checkDeclared(e.Setting.Refers, item)
	}
}

// checkDeclared reports a use of a name that nothing declares.
func (c *checker) checkDeclared(kind schema.Target, use *aegofile.Value) {
	s := c.scopeOf(kind)
	if s.has[use.Text] || s.incomplete || c.full() {
		return
	}
	help := fmt.Sprintf("declare it with `%s { name=... }`, or remove it here", kind)
	if kind == schema.Layer {
		help = "add it to `layers`, or remove it here"
	}
	d := ruleUndeclaredName.At(use.Range, fmt.Sprintf("no %s is named %s%s", kind, words.Excerpt(use.Text), c.refusal()), help)
	if near := words.Guess(use.Text, s.candidates); near != "" {
		d.Help = "did you mean " + words.Excerpt(near) + "?"
		d.Fix = wholeText(use).replaceWith(near)
	}
	c.report(d)
}

// A scope is the declared names of one kind.
type scope struct {
	has        map[string]bool
	candidates []string // those that may be suggested
	// incomplete is set when a declaration could not be read, so that any name may be right.
	incomplete bool
}

// maxCandidates bounds the cost of a suggestion, which is a comparison with each name.
const maxCandidates = 500

func newScope(names []string, incomplete bool) *scope {
	return &scope{has: setOf(names), candidates: names[:min(len(names), maxCandidates)], incomplete: incomplete}
}

func (c *checker) scopeOf(kind schema.Target) *scope {
	if c.scopes[kind] == nil {
		c.scopes[kind] = newScope(texts(c.root.Declared(kind)), c.hasUnreadDeclaration(kind))
	}
	return c.scopes[kind]
}

func (c *checker) hasUnreadDeclaration(kind schema.Target) bool {
	if kind == schema.Layer {
		layers := c.root.Child("physics").Entry("layers")
		return layers.Unread || hasUnreadItems(layers)
	}
	input := c.root.Child("input")
	isNameless := func(v *schema.Values) bool { return v.Section.Declares == kind && v.Name() == nil }
	isUnknown := func(b *aegofile.Block) bool { return input.Section.Block(b.Name) == nil }
	return slices.ContainsFunc(input.Children, isNameless) || slices.ContainsFunc(input.Block().Blocks, isUnknown)
}

// hasUnreadItems reports whether a list has more items in the file than the engine reads.
func hasUnreadItems(e *schema.Entry) bool {
	return e.Field != nil && len(e.Value.Items) < len(e.Field.Value.Items)
}
