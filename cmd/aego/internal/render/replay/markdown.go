package replay

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

type markdownSink struct {
	Setup
	w io.Writer
}

// Markdown returns the sink that writes a summary fit for a pull request.
func Markdown(w io.Writer, r Setup) Sink { return markdownSink{r, w} }

func (markdownSink) WantsRows() bool      { return false }
func (markdownSink) Row(*clock.Row) error { return nil }

func (m markdownSink) End(result simulate.Result) error {
	s := result.Summary
	fmt.Fprintf(m.w, "### Replay of %s\n\n", escapeMarkdown(terminal.Shorten(m.Trace.Name, 80)))
	for _, f := range m.Verdict(s) {
		fmt.Fprintf(m.w, "**%s:** %s\n\n", f.Label, escapeMarkdown(f.Text))
	}
	var labels, values string
	for _, f := range Headlines(s) {
		labels, values = labels+" "+f.Label+" |", values+" "+f.Text+" |"
	}
	fmt.Fprintf(m.w, "|%s\n|%s\n|%s\n\n`%s`\n\n", labels, strings.Repeat("--:|", len(Headlines(s))), values, sparkline(s.Peaks, m.Run.Limits().Step))
	for _, f := range result.Findings {
		fmt.Fprintf(m.w, "- **%s**: %s\n", f.Kind, escapeMarkdown(f.Message))
	}
	if len(result.Findings) == 0 {
		fmt.Fprintln(m.w, "No findings.")
	}
	for _, warning := range result.Warnings {
		fmt.Fprintf(m.w, "\n> **Warning:** %s\n", escapeMarkdown(warning))
	}
	fmt.Fprint(m.w, "\n| Details | |\n|---|---|\n")
	for _, f := range append(m.Heading(), SummaryFacts(s)...) {
		fmt.Fprintf(m.w, "| %s | %s |\n", f.Label, escapeMarkdown(f.Text))
	}
	return nil
}

// escapeMarkdown keeps text from becoming markup, a link or a mention.
func escapeMarkdown(text string) string {
	var b strings.Builder
	for _, r := range terminal.Clean(text) {
		switch {
		case r == '<' || r == '>' || r == '&':
			b.WriteString(map[rune]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}[r])
		case r == '@' || r == '#':
			b.WriteString(string(r) + "&#8203;")
		case strings.ContainsRune("\\`*_[]|~$!", r):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return strings.ReplaceAll(b.String(), "://", ":&#8203;//")
}
