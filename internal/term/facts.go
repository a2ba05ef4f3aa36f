package term

import (
	"fmt"
	"io"
	"strings"
)

// A Fact is a labelled line of a heading or a summary.
type Fact struct{ Label, Text string }

// Facts are facts in the order in which they are shown.
type Facts []Fact

// Add appends a fact.
func (f *Facts) Add(label, text string) {
	*f = append(*f, Fact{label, text})
}

// Addf appends a fact whose text is formatted as by [fmt.Sprintf].
func (f *Facts) Addf(label, format string, args ...any) {
	f.Add(label, fmt.Sprintf(format, args...))
}

// labelWidth is the column in which the text of a fact starts.
const labelWidth = 10

// FactWidth is the room beside a label.
func (s Style) FactWidth() int { return s.Width() - labelWidth }

// WriteFacts writes each label in the margin, and its text cleaned and wrapped beside it.
func WriteFacts(w io.Writer, style Style, labelTone Tone, facts Facts) {
	for _, fact := range facts {
		gap := max(labelWidth-Width(fact.Label), 1)
		margin := style.Paint(labelTone, fact.Label) + Spaces(gap)
		for _, line := range Wrap(Clean(fact.Text), style.FactWidth()) {
			fmt.Fprintln(w, margin+line)
			margin = Spaces(labelWidth)
		}
	}
}

// WriteMessage writes a label and then a message, both clean, as [Style.Fit] breaks it.
func WriteMessage(w io.Writer, style Style, labelTone Tone, label, message string) {
	const indent = 2
	lines := style.Fit(strings.TrimLeft(label+" "+message, " "), 0, indent)
	if rest, isWhole := strings.CutPrefix(lines[0], label); isWhole {
		lines[0] = style.Paint(labelTone, label) + rest
	}
	fmt.Fprintln(w, strings.Join(lines, "\n"))
}

// WriteLines writes a label in the margin, and beside it lines that are already
// clean and laid out. With no lines it writes nothing.
func WriteLines(w io.Writer, style Style, label string, lines []string) {
	margin := style.Paint(Strong, label) + Spaces(labelWidth-Width(label))
	for _, line := range lines {
		fmt.Fprintln(w, margin+line)
		margin = Spaces(labelWidth)
	}
}
