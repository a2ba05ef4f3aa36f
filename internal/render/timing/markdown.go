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
	fmt.Fprintf(m.w, "### Replay of %s\n\n", EscapeMarkdown(term.Shorten(m.Trace.Name, maxTitleWidth)))
	answer := m.Answer(result)
	budget, _ := Verdict(m.Budget, result)
	verdict := term.Facts{{Label: "Verdict", Text: answer.Verdict}}
	for _, fact := range slices.Concat(verdict, budget, DoubtFacts(result.Doubts)) {
		fmt.Fprintf(m.w, "**%s:** %s\n\n", fact.Label, EscapeMarkdown(fact.Text))
	}
	m.writeFindings(answer.Findings)
	m.writeList(answer.Worst)
	if cause := answer.Cause; cause.Text != "" {
		fmt.Fprintf(m.w, "**Cause:** %s\n\n", EscapeMarkdown(cause.Text))
		m.writeList(cause.Zones)
	}
	for _, warning := range result.Warnings {
		fmt.Fprintf(m.w, "> **Warning:** %s\n\n", EscapeMarkdown(warning))
	}
	m.writeHeadlines(summary)
	if lines := Shape(summary, m.Run.Limits().Step, term.Style{}.Width()); lines != nil {
		fmt.Fprintf(m.w, "```text\n%s\n```\n\n", strings.Join(lines, "\n"))
	}
	fmt.Fprint(m.w, "| Details | |\n|---|---|\n")
	for _, fact := range slices.Concat(m.Heading(), m.SummaryFacts(summary)) {
		fmt.Fprintf(m.w, "| %s | %s |\n", fact.Label, EscapeMarkdown(fact.Text))
	}
	return nil
}

// writeHeadlines writes a table of one row.
func (m markdownSink) writeHeadlines(summary simulate.Summary) {
	var labels, alignments, values string
	for _, fact := range Headlines(summary) {
		labels += " " + fact.Label + " |"
		alignments += "--:|"
		values += " " + fact.Text + " |"
	}
	fmt.Fprintf(m.w, "|%s\n|%s\n|%s\n\n", labels, alignments, values)
}

func (m markdownSink) writeFindings(findings []simulate.Finding) {
	for _, finding := range findings {
		fmt.Fprintf(m.w, "- **%s** (%s): %s\n", finding.Kind, finding.Severity, EscapeMarkdown(finding.String()))
	}
	if len(findings) > 0 {
		fmt.Fprintln(m.w)
	}
}

func (m markdownSink) writeList(list List) {
	if len(list.Rows) == 0 {
		return
	}
	fmt.Fprintf(m.w, "| %s |\n|%s\n", strings.Join(list.Titles, " | "), strings.Repeat("---|", len(list.Titles)))
	for _, cells := range list.Rows {
		for _, cell := range cells {
			fmt.Fprintf(m.w, "| %s ", EscapeMarkdown(cell))
		}
		fmt.Fprintln(m.w, "|")
	}
	fmt.Fprintln(m.w)
	if list.More != "" {
		fmt.Fprintf(m.w, "… %s.\n\n", list.More)
	}
}
