package reference

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

func severityOf(r validate.Rule) string {
	if r.Varies {
		return "error or warning"
	}
	return r.Severity.String()
}

func writeParagraph(w io.Writer, text string) {
	if text != "" {
		fmt.Fprintf(w, "\n%s\n", strings.Join(terminal.Wrap(text, terminal.PageWidth), "\n"))
	}
}

// visible shows the characters of an example that are wrong because they cannot be seen.
func visible(example string) string {
	if example == "" {
		return "(an empty file)\n"
	}
	if !strings.HasSuffix(example, "\n") {
		example += "<no newline>\n"
	}
	return strings.NewReplacer("\uFEFF", "<BOM>", "\u00A0", "<NBSP>").Replace(example)
}

func writeExamples(w io.Writer, style terminal.Style, wrong, right string) {
	for _, e := range []struct {
		label, text string
		tone        terminal.Tone
	}{{"Wrong:", wrong, terminal.Bad}, {"Right:", right, terminal.Good}} {
		fmt.Fprintf(w, "\n%s\n", style.Paint(e.tone, e.label))
		for line := range strings.Lines(visible(e.text)) {
			fmt.Fprint(w, "    "+line)
		}
	}
}

// ExplainRule writes what a rule means, with an example.
func ExplainRule(w io.Writer, style terminal.Style, r validate.Rule) {
	fmt.Fprintf(w, "%s (%s)\n", style.Paint(terminal.Strong, r.Name), severityOf(r))
	writeParagraph(w, strings.TrimSpace(r.Summary+" "+r.Detail))
	writeExamples(w, style, r.Wrong, r.Right)
}

// ExplainSetting writes what a setting means and takes, with an example.
func ExplainSetting(w io.Writer, style terminal.Style, key string, s *schema.Setting) {
	fmt.Fprintln(w, style.Paint(terminal.Strong, key))
	writeParagraph(w, s.Doc)
	facts := []terminal.Fact{{Label: "Type", Text: s.TypeDoc()}, {Label: "Default", Text: s.DefaultDoc()}}
	if limits := s.LimitsDoc(); limits != "" {
		facts = append(facts, terminal.Fact{Label: "Limits", Text: limits})
	}
	fmt.Fprintln(w)
	terminal.WriteFacts(w, style, terminal.Strong, facts)
	wrong, right := Examples(s)
	writeExamples(w, style, wrong, right)
}

// ExplainSection writes what a section is for, and lists its settings.
func ExplainSection(w io.Writer, style terminal.Style, t schema.Topic) {
	fmt.Fprintln(w, style.Paint(terminal.Strong, t.Key))
	writeParagraph(w, t.Section.Doc)
	fmt.Fprintln(w)
	for _, other := range schema.Topics() {
		if other.Setting != nil && other.Section == t.Section || other.Setting == nil && other.Section.Parent == t.Section {
			writeTopic(w, style, other)
		}
	}
}

func writeTopic(w io.Writer, style terminal.Style, t schema.Topic) {
	doc := t.Section.Doc
	if t.Setting != nil {
		doc = t.Setting.Doc
	}
	writeListed(w, style, t.Key, 42, doc)
}

func writeListed(w io.Writer, style terminal.Style, name string, nameWidth int, doc string) {
	if first, _, more := strings.Cut(doc, ". "); more {
		doc = first + "."
	}
	fmt.Fprintf(w, "  %s%s\n", style.Paint(terminal.Pointer, terminal.PadRight(name, nameWidth)), terminal.Shorten(doc, terminal.PageWidth-nameWidth-2))
}

// ExplainAll lists the rules and the settings.
func ExplainAll(w io.Writer, style terminal.Style) {
	fmt.Fprintln(w, style.Paint(terminal.Strong, "Rules"))
	for _, r := range validate.Rules() {
		writeListed(w, style, r.Name, 21, r.Summary)
	}
	fmt.Fprintln(w, "\n"+style.Paint(terminal.Strong, "Settings"))
	for _, t := range schema.Topics() {
		if t.Setting != nil {
			writeTopic(w, style, t)
		}
	}
}
