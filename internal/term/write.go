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

// FactWidth returns how many columns are left for the text beside a label.
func (s Style) FactWidth() int { return s.Width() - labelWidth }

// WriteFacts writes each label in the margin, and its text cleaned and wrapped beside it.
func WriteFacts(w io.Writer, style Style, labelTone Tone, facts Facts) {
	for _, fact := range facts {
		WriteLines(w, style, labelTone, fact.Label, Wrap(Clean(fact.Text), style.FactWidth()))
	}
}

// WriteLines writes a label in the margin, and beside it lines that are already
// clean and laid out. With no lines it writes nothing.
func WriteLines(w io.Writer, style Style, labelTone Tone, label string, lines []string) {
	if len(lines) == 0 {
		return
	}
	gap := max(labelWidth-Width(label), 1)
	fmt.Fprintln(w, Hang(style.Paint(labelTone, label)+Spaces(gap), labelWidth, lines))
}

// WriteMessage writes a label such as "warning:" and a message, wrapped by [Style.Fit].
// Both must already be clean.
func WriteMessage(w io.Writer, style Style, labelTone Tone, label, message string) {
	const indent = 2
	lines := style.Fit(strings.TrimLeft(label+" "+message, " "), 0, indent)
	if rest, isWhole := strings.CutPrefix(lines[0], label); isWhole {
		lines[0] = style.Paint(labelTone, label) + rest
	}
	fmt.Fprintln(w, strings.Join(lines, "\n"))
}
