package project

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/validate"
)

// The columns that a list gives to names.
const (
	ruleNameWidth    = 22
	findingNameWidth = 10
	settingKeyWidth  = 42
)

const exampleIndent = "    "

// ExplainRule writes what a rule means, with an example.
func ExplainRule(w io.Writer, style term.Style, rule validate.Rule) {
	fmt.Fprintf(w, "%s (%s)\n", style.Paint(term.Strong, rule.Name), severityOf(rule))
	writeParagraph(w, style, descriptionOf(rule))
	writeExamples(w, style, rule.Wrong, rule.Right)
}

// ExplainFinding writes what a kind of finding means, and a command that produces one.
// program is the name of the binary.
func ExplainFinding(w io.Writer, style term.Style, program string, kind simulate.FindingKind) {
	fmt.Fprintf(w, "%s (%s)\n", style.Paint(term.Strong, kind.Name), kind.Severity)
	writeParagraph(w, style, kind.Summary)
	writeParagraph(w, style, kind.Detail)
	command := []string{program, "simulate"}
	for _, arg := range kind.Example {
		if strings.ContainsAny(arg, " *") { // a shell would split or expand it
			arg = `"` + arg + `"`
		}
		command = append(command, arg)
	}
	lines := term.BreakCommand(strings.Join(command, " "), style.Width()-len(exampleIndent))
	writeExample(w, style.Paint(term.Strong, "Example:"), strings.Join(lines, "\n")+"\n")
}

// ExplainSetting writes what a setting means and takes, with an example.
func ExplainSetting(w io.Writer, style term.Style, key string, setting *schema.Setting) {
	fmt.Fprintln(w, style.Paint(term.Strong, key))
	writeParagraph(w, style, setting.Doc)

	var facts term.Facts
	facts.Add("Type", setting.TypeDoc())
	facts.Add("Default", setting.DefaultDoc())
	if limits := setting.LimitsDoc(); limits != "" {
		facts.Add("Limits", limits)
	}
	fmt.Fprintln(w)
	term.WriteFacts(w, style, term.Strong, facts)

	wrong, right := Examples(setting)
	writeExamples(w, style, wrong, right)
}

// ExplainSection writes what a section is for, and lists its settings and blocks.
func ExplainSection(w io.Writer, style term.Style, section schema.Topic) {
	fmt.Fprintln(w, style.Paint(term.Strong, section.Key))
	writeParagraph(w, style, section.Section.Doc)
	fmt.Fprintln(w)
	for _, topic := range schema.Topics() {
		if parentOf(topic) == section.Section {
			listTopic(w, style, topic)
		}
	}
}

// parentOf returns the section in which a setting or a block is written.
func parentOf(topic schema.Topic) *schema.Section {
	if topic.Setting != nil {
		return topic.Section
	}
	return topic.Section.Parent
}

// ExplainAll lists the rules, the kinds of finding and the settings.
func ExplainAll(w io.Writer, style term.Style) {
	fmt.Fprintln(w, style.Paint(term.Strong, "Rules"))
	for _, rule := range validate.Rules() {
		listEntry(w, style, rule.Name, rule.Summary, ruleNameWidth)
	}
	fmt.Fprintln(w)
	fmt.Fprintln(w, style.Paint(term.Strong, "Findings"))
	for _, kind := range simulate.FindingKinds() {
		listEntry(w, style, kind.Name, kind.Summary, findingNameWidth)
	}
	fmt.Fprintln(w)
	fmt.Fprintln(w, style.Paint(term.Strong, "Settings"))
	for _, topic := range schema.Topics() {
		if topic.Setting != nil {
			listTopic(w, style, topic)
		}
	}
}

func listTopic(w io.Writer, style term.Style, topic schema.Topic) {
	doc := topic.Section.Doc
	if topic.Setting != nil {
		doc = topic.Setting.Doc
	}
	listEntry(w, style, topic.Key, doc, settingKeyWidth)
}

// listEntry writes a name and the first sentence of doc: beside it or, where that leaves too little room, below it.
func listEntry(w io.Writer, style term.Style, name, doc string, nameWidth int) {
	const (
		indent        = "  "
		minRoom       = 30
		hangingMargin = 6
	)
	if sentence, _, hasMore := strings.Cut(doc, ". "); hasMore {
		doc = sentence + "."
	}
	margin := len(indent) + nameWidth
	lead := indent + style.Paint(term.Accent, term.PadRight(name, nameWidth))
	if style.Width()-margin < minRoom {
		fmt.Fprintln(w, indent+style.Paint(term.Accent, name))
		margin = hangingMargin
		lead = term.Spaces(margin)
	}
	fmt.Fprintln(w, term.Hang(lead, margin, term.Wrap(doc, style.Width()-margin)))
}

func writeParagraph(w io.Writer, style term.Style, text string) {
	if text != "" {
		fmt.Fprintf(w, "\n%s\n", strings.Join(term.Wrap(text, style.Width()), "\n"))
	}
}

func writeExamples(w io.Writer, style term.Style, wrong, right string) {
	if isTooWide(wrong, style) || isTooWide(right, style) {
		wrong = formatted(wrong)
		right = formatted(right)
	}
	writeExample(w, style.Paint(term.Bad, "Wrong:"), wrong)
	writeExample(w, style.Paint(term.Good, "Right:"), right)
}

func isTooWide(example string, style term.Style) bool {
	return slices.ContainsFunc(strings.Split(example, "\n"), func(line string) bool {
		return term.Width(exampleIndent+line) > style.Width()
	})
}

// formatted gives each field of an example a line, if it has no syntax error.
func formatted(example string) string {
	f, err := aegofile.Parse([]byte(example))
	if err != nil {
		return example
	}
	text, err := aegofile.Format(f)
	if err != nil {
		return example
	}
	return string(text)
}

func writeExample(w io.Writer, label, example string) {
	fmt.Fprintf(w, "\n%s\n", label)
	for line := range strings.Lines(revealInvisible(example)) {
		fmt.Fprint(w, exampleIndent+line)
	}
}

func severityOf(rule validate.Rule) string {
	var names []string
	for _, severity := range rule.Severities() {
		names = append(names, severity.String())
	}
	return strings.Join(names, " or ")
}

func descriptionOf(rule validate.Rule) string {
	return strings.TrimSpace(rule.Summary + " " + rule.Detail)
}

var invisibleNames = strings.NewReplacer("\uFEFF", "<BOM>", "\u00A0", "<NBSP>")

// revealInvisible spells out what cannot be seen in an example, which may be
// the very thing that makes it wrong.
func revealInvisible(example string) string {
	if example == "" {
		return "(an empty file)\n"
	}
	if !strings.HasSuffix(example, "\n") {
		example += "<no newline>\n"
	}
	return invisibleNames.Replace(example)
}
