package validate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks the `input` section, its contexts and its axes. Actions are in actions.go.

func (c *checker) checkInput(v *schema.Values) {
	if _, version := schema.VersionOf(v.Block()); v.Section.AllowsVersion(version) {
		c.checkInputVersion(v)
	}
	c.checkHasActions(v.Block())
}

var ruleInputVersion = aegofile.Rule{
	Name: "input-version", Severity: aegofile.Error, Varies: true,
	Summary: "Something in `input` belongs to the section's other version.",
	Detail:  "Without `version=2`, the section is version 1: it allows only `axes`, and ignores `stack`.",
	Wrong:   example("input { action { name=Jump } }"),
	Right:   actionExample("name=Jump"),
}

// checkInputVersion checks that the section holds only what its version has.
func (c *checker) checkInputVersion(v *schema.Values) {
	for _, child := range v.Block().Blocks {
		if s := v.Section.Block(child.Name); s != nil && s.OnlyIn != v.Version {
			c.reportOtherVersion(v, child)
			return
		}
	}
	stack := v.Entry("stack")
	if !stack.IsIgnored() {
		c.checkReferences(stack)
		c.checkActionsAreListed(v)
		c.checkHasStack(stack)
		return
	}
	if stack.Field == nil || isEmptyList(stack.Field.Value) {
		return
	}
	d := ruleInputVersion.At(stack.Field.Range(),
		"a version 1 `input` has no contexts, so the engine ignores `stack`",
		"remove it, or move to `input version=2`")
	d.Severity = aegofile.Warning
	d.Fix = c.removeFix(stack.Field.Range(), "`stack`")
	c.report(d)
}

var ruleNoStack = aegofile.Rule{
	Name: "no-stack", Severity: aegofile.Warning,
	Summary: "No context is ever active, so no action fires.",
	Detail: "`input` has contexts but no `stack`, and no script of the game calls `PushContext` or `SetContext`. " +
		"It is not reported in a native project, nor in one that declares the context `Settings`.",
	Wrong: example("input version=2 { action { name=Jump } context { name=Play actions=[Jump] } }"),
	Right: example("input version=2 { stack=[Play] action { name=Jump } context { name=Play actions=[Jump] } }"),
}

func (c *checker) checkHasStack(stack *schema.Entry) {
	contexts := c.scopeOf(schema.Context)
	hasStack := len(stack.Value.Items) > 0 || stack.Unread || hasUnreadItems(stack) || c.file.HasErrors()
	isExempt := c.root.Bool("native") || contexts.has[schema.SettingsContext] || contexts.incomplete
	if hasStack || isExempt || len(contexts.candidates) == 0 || !c.isProjectFile() || !c.folder.IsGame() {
		return
	}
	if slices.ContainsFunc(c.folder.Scripts(), maySwitchContext) {
		return
	}
	first := aegofile.Literal(contexts.candidates[0])
	field := "stack=[" + first + "]"
	input := stack.In.Block()
	d := ruleNoStack.At(input.NameRange,
		"no context is in `stack`, and no script calls `PushContext` or `SetContext`, so no action ever fires",
		"list the contexts that are active at the start, as in "+words.Excerpt(field))
	edit := c.file.AddField(input, field)
	if stack.Field != nil {
		edit = aegofile.Edit{Range: stack.Field.Range(), Text: field}
	}
	if len(contexts.candidates) == 1 {
		d.Fix = unsafeFix("Write "+words.Excerpt(field), edit)
	}
	c.report(d)
}

func maySwitchContext(script *game.File) bool {
	return script.Unread != nil || slices.ContainsFunc(script.Uses, func(u game.Use) bool { return u.Kind == game.ContextSwitch })
}

func isEmptyList(v *aegofile.Value) bool { return v.Kind == aegofile.List && len(v.Items) == 0 }

func (c *checker) reportOtherVersion(v *schema.Values, misplaced *aegofile.Block) {
	message := fmt.Sprintf("`%s` is not allowed in a version %d `input`%s", misplaced.Name, v.Version, c.refusal())
	d := ruleInputVersion.At(misplaced.NameRange, message, "write each axis as an `action` with `type=axis1`")
	d.Related = related(v.Block().NameRange, fmt.Sprintf("this section is version %d", v.Version))
	if v.Version == 1 {
		d.Help = "write `input version=2`"
		d.Fix = unsafeFix("Add version=2", setVersion2(v.Block()))
	}
	c.report(d)
}

func setVersion2(b *aegofile.Block) aegofile.Edit {
	attr, _ := schema.VersionOf(b)
	switch {
	case attr != nil:
		return aegofile.Edit{Range: attr.Value.Range, Text: "2"}
	case b.Label == nil:
		return insertion(b.NameRange.End, " version=2")
	}
	return insertion(b.Open.Start, "version=2 ")
}

var ruleNoActions = aegofile.Rule{
	Name: "no-actions", Severity: aegofile.Info,
	Summary: "An `input` section declares no action, yet replaces the built-in ones.",
	Wrong:   example("input version=2 { players=2 }"),
	Right:   example("input version=2 { players=2 action { name=Jump } context { name=Play actions=[Jump] } }"),
}

func (c *checker) checkHasActions(b *aegofile.Block) {
	// An unknown block counts, since it may be a misspelt action.
	mayBeAction := func(child *aegofile.Block) bool { return child.Name != "context" }
	if b.Damaged || slices.ContainsFunc(b.Blocks, mayBeAction) {
		return
	}
	c.report(ruleNoActions.At(b.NameRange,
		"this `input` declares no action, yet it replaces the built-in `Move`, `Jump`, `horizontal` and `vertical`",
		"declare the actions that the game uses, or remove the section"))
}

func (c *checker) checkContext(v *schema.Values) { c.checkReferences(v.Entry("actions")) }

var ruleHalfAxis = aegofile.Rule{
	Name: "half-axis", Severity: aegofile.Warning,
	Summary: "A version 1 axis has one key of a pair, which the engine ignores.",
	Wrong:   example("input { axes { horizontal { negative=A } } }"),
	Right:   example("input { axes { horizontal { negative=A positive=D } } }"),
}

func (c *checker) checkAxis(v *schema.Values) {
	c.checkAxisPair(v.Entry("negative"), v.Entry("positive"))
	c.checkAxisPair(v.Entry("altNegative"), v.Entry("altPositive"))
}

// checkAxisPair checks two keys, which the engine looks at only if both are given.
func (c *checker) checkAxisPair(negative, positive *schema.Entry) {
	switch {
	case negative.Unread || positive.Unread:
	case negative.Field == nil:
		c.reportHalfAxis(positive, negative)
	case positive.Field == nil:
		c.reportHalfAxis(negative, positive)
	case isOneWord(negative.Value) && isOneWord(positive.Value):
		c.checkAxisKey(negative.Value)
		c.checkAxisKey(positive.Value)
	default:
		// The engine pastes the pair into a binding, so what follows a key may be one of its options.
		malformed := negative.Value
		if isOneWord(malformed) {
			malformed = positive.Value
		}
		pasted := "Key." + negative.Value.Text + "/Key." + positive.Value.Text
		c.checkBinding(&aegofile.Value{Kind: aegofile.String, Text: pasted, Range: malformed.Range}, "axis1")
	}
}

func isOneWord(key *aegofile.Value) bool {
	return !strings.ContainsFunc(key.Text, func(r rune) bool { return unicode.IsSpace(r) || r == '+' || r == '/' })
}

func (c *checker) checkAxisKey(key *aegofile.Value) {
	if !slices.Contains(schema.Keys(), key.Text) {
		c.reportUnknownControl(wholeText(key), nearestKey)
	}
	if "Key."+key.Text == settingsKey {
		c.checkSettingsKey(wholeText(key), "")
	}
}

func (c *checker) reportHalfAxis(key, partner *schema.Entry) {
	if key.Value.Text == "" || key.In.Block().Damaged {
		return
	}
	c.report(ruleHalfAxis.At(key.Field.Range(),
		fmt.Sprintf("`%s` has no `%s` beside it, so the engine ignores it", key.Name, partner.Name),
		fmt.Sprintf("add the other key, as in `%s=%s`", partner.Name, partner.Setting.Example)))
}
