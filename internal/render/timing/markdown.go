package timing

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

const maxTitleWidth = 80

type markdownSink struct {
	Setup
	w io.Writer
}

// Markdown returns the sink that writes a summary fit for a pull request.
func Markdown(w io.Writer, setup Setup) Sink { return markdownSink{Setup: setup, w: w} }

func (markdownSink) WantsRows() bool      { return false }
func (markdownSink) Row(*clock.Row) error { return nil }

func (m markdownSink) End(result simulate.Result) error {
	summary := result.Summary
	fmt.Fprintf(m.w, "### Replay of %s\n\n", escapeMarkdown(term.Shorten(m.Trace.Name, maxTitleWidth)))
	answer := m.Answer(result)
	budget, _ := BudgetFacts(m.Budget, result)
	writeMarkdownFact(m.w, "Verdict", answer.Verdict)
	for _, fact := range slices.Concat(budget, DoubtFacts(result.Doubts)) {
		writeMarkdownFact(m.w, fact.Label, fact.Text)
	}
	m.writeFindings(answer.Findings)
	m.writeList(answer.Worst)
	if cause := answer.Cause; cause.Text != "" {
		writeMarkdownFact(m.w, "Cause", cause.Text)
		m.writeList(cause.Zones)
	}
	for _, warning := range result.Warnings {
		writeMarkdownWarning(m.w, "Warning", warning)
	}
	m.writeHeadlines(summary)
	if lines := shapeLines(summary, m.Run.Limits().Step, term.Style{}.Width()); lines != nil {
		fmt.Fprintf(m.w, "```text\n%s\n```\n\n", strings.Join(lines, "\n"))
	}
	writeMarkdownDetails(m.w, slices.Concat(m.Heading(), m.SummaryFacts(summary)))
	return nil
}

// writeHeadlines writes a table of one row.
func (m markdownSink) writeHeadlines(summary simulate.Summary) {
	var labels, values []string
	for _, fact := range Headlines(summary) {
		labels = append(labels, fact.Label)
		values = append(values, fact.Text)
	}
	writeMarkdownHead(m.w, nil, labels)
	writeMarkdownRow(m.w, values...)
	fmt.Fprintln(m.w)
}

func (m markdownSink) writeFindings(findings []simulate.Finding) {
	for _, finding := range findings {
		fmt.Fprintf(m.w, "- **%s** (%s): %s\n", finding.Kind, finding.Severity, escapeMarkdown(finding.String()))
	}
	if len(findings) > 0 {
		fmt.Fprintln(m.w)
	}
}

func (m markdownSink) writeList(list List) {
	if len(list.Rows) == 0 {
		return
	}
	writeMarkdownHead(m.w, list.Titles, nil)
	for _, cells := range list.Rows {
		writeMarkdownRow(m.w, convert(cells, escapeMarkdown)...)
	}
	fmt.Fprintln(m.w)
	if list.More != "" {
		fmt.Fprintf(m.w, "… %s.\n\n", list.More)
	}
}

// zeroWidthSpace breaks up what a code host would make a link of, and cannot be seen.
const zeroWidthSpace = "&#8203;"

// escapeMarkdown keeps text from becoming markup, a link or a mention.
func escapeMarkdown(text string) string {
	var b strings.Builder
	for _, r := range term.Clean(text) {
		switch r {
		case '<':
			b.WriteString("&lt;")
		case '>':
			b.WriteString("&gt;")
		case '&':
			b.WriteString("&amp;")
		case '@', '#':
			b.WriteString(string(r) + zeroWidthSpace)
		case '\\', '`', '*', '_', '[', ']', '|', '~', '$', '!':
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return strings.ReplaceAll(b.String(), "://", ":"+zeroWidthSpace+"//")
}

// writeMarkdownHead starts a table. Its columns of text come first, and then those of numbers, aligned right.
// The titles must be escaped already.
func writeMarkdownHead(w io.Writer, texts, numbers []string) {
	for _, title := range slices.Concat(texts, numbers) {
		if title != "" {
			title += " "
		}
		fmt.Fprint(w, "| ", title)
	}
	fmt.Fprintf(w, "|\n|%s%s\n", strings.Repeat("---|", len(texts)), strings.Repeat("--:|", len(numbers)))
}

// writeMarkdownRow writes a row of a table. The cells must be escaped already.
func writeMarkdownRow(w io.Writer, cells ...string) {
	fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
}

// writeMarkdownDetails writes facts as a table of two columns.
func writeMarkdownDetails(w io.Writer, facts term.Facts) {
	writeMarkdownHead(w, []string{"Details", ""}, nil)
	for _, fact := range facts {
		writeMarkdownRow(w, escapeMarkdown(fact.Label), escapeMarkdown(fact.Text))
	}
}

// writeMarkdownFact writes a paragraph that starts with a bold label.
func writeMarkdownFact(w io.Writer, label, text string) {
	fmt.Fprintf(w, "**%s:** %s\n\n", label, escapeMarkdown(text))
}

// writeMarkdownWarning is writeMarkdownFact in a block quote.
func writeMarkdownWarning(w io.Writer, label, text string) {
	fmt.Fprint(w, "> ")
	writeMarkdownFact(w, label, text)
}
