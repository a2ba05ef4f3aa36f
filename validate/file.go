package validate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks the text as a whole: its syntax, its root block and its end.

// checkSyntax passes on the parser's diagnostics. The parser knows no setting, so
// only here can `100ms` become 0.1 for one field and 100 for another.
func (c *checker) checkSyntax() {
	settingAt := c.malformedFields()
	for _, d := range c.file.Diagnostics {
		s := settingAt[d.Range]
		isNumeric := s != nil && s.IsNumeric()
		switch {
		case isNumeric && d.Fix != nil && d.Is(aegofile.RuleBadNumber, aegofile.RuleMissingQuote):
			d = c.explainNumber(d, s)
		case s != nil && d.Is(aegofile.RuleMissingValue):
			d.Help = writeItLike(s)
		case d.Is(aegofile.RuleOutsideRoot) && c.root.Block() == nil:
			d = c.explainMissingRoot(d)
		}
		c.report(d)
	}
}

// malformedFields finds the setting of each field whose value did not parse, by
// either range that a diagnostic may have: that of the field, or of the value.
func (c *checker) malformedFields() map[aegofile.Range]*schema.Setting {
	settingAt := map[aegofile.Range]*schema.Setting{}
	for _, v := range c.root.All() {
		for _, e := range v.Entries {
			for _, f := range e.Fields {
				if f.Value.Kind == aegofile.Invalid {
					settingAt[f.Value.Range] = e.Setting
					settingAt[f.Range()] = e.Setting
				}
			}
		}
	}
	return settingAt
}

func writeItLike(s *schema.Setting) string { return "write it like `" + s.Name + "=" + s.Example + "`" }

// explainNumber replaces the parser's advice on a malformed value with advice in the unit of s.
func (c *checker) explainNumber(d aegofile.Diagnostic, s *schema.Setting) aegofile.Diagnostic {
	text := c.source(d.Range)
	if d.Is(aegofile.RuleMissingQuote) { // quotes would not make it a number
		d.Rule = aegofile.RuleBadNumber.Name
		d.Message = words.Excerpt(text) + " is not a number"
	}
	d.Help = writeItLike(s)
	d.Fix = nil
	if meant, ok := s.Convert(text); ok {
		d.Help = "write `" + meant + "`"
		d.Fix = replaceFix(d.Range, meant)
	}
	if s.Unit != "" {
		d.Help = "`" + s.Name + "` is in " + s.Unit + ": " + d.Help
	}
	return d
}

// explainMissingRoot rewords a diagnostic about what follows the first block,
// where that block is no `project`, so that nothing should be moved into it.
func (c *checker) explainMissingRoot(d aegofile.Diagnostic) aegofile.Diagnostic {
	d.Help = "put everything inside one `project version=1 { ... }` block"
	d.Fix = nil
	first := c.file.Root
	if project := first.Block("project"); project != nil && project.NameRange == d.Range {
		d.Range = first.NameRange
		d.Message = words.Excerpt(first.Name) + " comes before the `project` block, so the engine refuses the file"
		d.Related = related(project.NameRange, "it belongs in this block")
	}
	return d
}

// checkRoot checks the root block, and reports whether its sections can be judged.
func (c *checker) checkRoot() bool {
	root := c.file.Root
	if root == nil {
		return false
	}
	c.checkFinalNewline()
	switch {
	case c.root.Section == schema.Scenario() && c.isProjectFile():
		c.report(ruleWrongRoot.At(root.NameRange, c.wrongRootMessage(root),
			"move the scenario to a file of its own, such as `boss.scenario.aego`, and write `project version=1 { ... }` here"))
		return false
	case c.root.Block() != nil:
		return true
	case slices.ContainsFunc(root.Blocks, func(b *aegofile.Block) bool { return b.Outside }):
		return false // several blocks with no root around them, as checkSyntax has said
	case root.Name == "engine":
		c.reportBareEngine(root)
		return true
	}
	c.reportWrongRoot(root)
	return false
}

var ruleFinalNewline = aegofile.Rule{
	Name: "final-newline", Severity: aegofile.Warning,
	Summary: "The file does not end with a newline.",
	Detail:  "The engine's own checker fails on that.",
	Wrong:   strings.TrimSpace(example("engine { fixedHz=60 }")),
	Right:   example("engine { fixedHz=60 }"),
}

func (c *checker) checkFinalNewline() {
	if bytes.HasSuffix(c.file.Source, []byte("\n")) || !c.file.Root.Closed() {
		return
	}
	edit := insertion(len(c.file.Source), c.file.Newline())
	message := "the file does not end with a newline, which the engine's own checker refuses"
	d := ruleFinalNewline.At(edit.Range, message, "add one")
	d.Fix = &aegofile.Fix{Title: "Add a final newline", Safe: true, Edits: []aegofile.Edit{edit}}
	c.report(d)
}

var ruleWrongRoot = aegofile.Rule{
	Name: "wrong-root", Severity: aegofile.Error,
	Summary: "The root block is not `project` or `scenario`.",
	Detail:  "In a file named project.aego it must be `project`.",
	Wrong:   "projekt version=1 {\n  module=\"game\"\n}\n",
	Right:   "project version=1 {\n  module=\"game\"\n}\n",
}

func (c *checker) wrongRootMessage(root *aegofile.Block) string {
	return fmt.Sprintf("the root block must be `project`, but is %s%s", words.Excerpt(root.Name), c.refusal())
}

func (c *checker) reportWrongRoot(root *aegofile.Block) {
	d := ruleWrongRoot.At(root.NameRange, c.wrongRootMessage(root), "put everything inside `project version=1 { ... }`")
	if near := words.Nearest(root.Name, []string{"project", "scenario", "engine"}); near != "" {
		d.Help = didYouMean(near)
		d.Fix = replaceFix(root.NameRange, near)
	}
	c.report(d)
}

// IsShortForm reports whether d is about a way of writing that the engine refuses,
// but that this module reads as meant: a bare `engine` block, or angle brackets.
// That is an error in a game's project file, yet changes no value.
func IsShortForm(d aegofile.Diagnostic) bool { return d.Is(aegofile.RuleAngleBrackets, ruleBareEngine) }

var ruleBareEngine = aegofile.Rule{
	Name: "bare-engine", Severity: aegofile.Warning, Varies: true,
	Summary: "An `engine` block stands alone in the file.",
	Detail:  "The engine's manual prints it that way, without the `project` around it. " + aegofile.RuleAngleBrackets.Detail,
	Wrong:   "engine { fixedHz=60 }\n",
	Right:   example("engine { fixedHz=60 }"),
}

func (c *checker) reportBareEngine(b *aegofile.Block) {
	d := ruleBareEngine.At(b.NameRange,
		"this `engine` block stands alone, but the engine reads it only inside `project`",
		"wrap it in `project version=1 { module=\"game\" ... }`")
	if b.Closed() {
		block := strings.ReplaceAll(c.source(b.Range()), "\r\n", "\n")
		project := aegofile.Enclose("project version=1", "module=\"game\"\n"+block)
		edit := aegofile.Edit{Range: b.Range(), Text: strings.ReplaceAll(project, "\n", c.file.Newline())}
		d.Fix = &aegofile.Fix{Title: "Wrap it in a project block", Safe: true, Edits: []aegofile.Edit{edit}}
	}
	c.report(d)
}
