package replay

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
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
	fmt.Fprintf(m.w, "### Replay of %s\n\n", escapeMarkdown(terminal.Shorten(m.Trace.Name, maxTitleWidth)))
	verdict, _ := Verdict(m.Budget, result)
	for _, fact := range slices.Concat(verdict, DoubtFacts(result.Doubts)) {
		fmt.Fprintf(m.w, "**%s:** %s\n\n", fact.Label, escapeMarkdown(fact.Text))
	}
	m.writeHeadlines(summary)
	fmt.Fprintf(m.w, "`%s`\n\n", sparkline(summary.Peaks, m.Run.Limits().Step))
	m.writeFindings(result)
	fmt.Fprint(m.w, "\n| Details | |\n|---|---|\n")
	for _, fact := range slices.Concat(m.Heading(), SummaryFacts(summary)) {
		fmt.Fprintf(m.w, "| %s | %s |\n", fact.Label, escapeMarkdown(fact.Text))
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

func (m markdownSink) writeFindings(result simulate.Result) {
	for _, finding := range result.Findings {
		fmt.Fprintf(m.w, "- **%s**: %s\n", finding.Kind, escapeMarkdown(finding.Message))
	}
	if len(result.Findings) == 0 {
		fmt.Fprintln(m.w, "No findings.")
	}
	for _, warning := range OtherWarnings(result) {
		fmt.Fprintf(m.w, "\n> **Warning:** %s\n", escapeMarkdown(warning))
	}
}

// zeroWidthSpace breaks up what a code host would make a link of, and cannot be seen.
const zeroWidthSpace = "&#8203;"

// escapeMarkdown keeps text from becoming markup, a link or a mention.
func escapeMarkdown(text string) string {
	var b strings.Builder
	for _, r := range terminal.Clean(text) {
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
