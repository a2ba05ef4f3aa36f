package timing

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/verify"
)

var statusIcons = map[verify.Status]string{verify.Passed: "✅", verify.Failed: "❌", verify.Unjudged: "⚠️"}

// These keep a comment quick to read, and far within the size that a code host takes.
const (
	maxScenarioRows   = 50
	maxExplained      = 10 // scenarios
	maxMarkdownTraces = 3  // traces of a scenario
	maxReasonWidth    = 400
)

// VerifyMarkdown writes a comment for a pull request: the headline, a row for each scenario, and what failed.
func VerifyMarkdown(w io.Writer, p VerifyPage) {
	fmt.Fprintf(w, "### %s Frame timing: %s\n\n", statusIcons[p.Status()], p.headline())
	if p.Err != nil {
		writeMarkdownFact(w, "Error", strings.ReplaceAll(p.Err.Error(), "\n", "; "))
	}
	var passed, others []*verify.ScenarioResult
	for i := range p.Scenarios {
		if s := &p.Scenarios[i]; s.Status() == verify.Passed {
			passed = append(passed, s)
		} else {
			others = append(others, s)
		}
	}
	p.writeMarkdownTable(w, append(others, passed...))
	if gone := p.Gone; len(gone) > 0 {
		fmt.Fprintf(w, "Only in the baseline: %s.\n\n", escapeMarkdown(term.Shorten(strings.Join(gone, ", "), maxReasonWidth)))
	}
	for _, note := range p.Notes[:min(len(p.Notes), maxExplained)] {
		fmt.Fprintf(w, "> ⚠️ %s\n\n", escapeMarkdown(term.Shorten(note, maxReasonWidth)))
	}
	var commands []string
	for _, s := range others[:min(len(others), maxExplained)] {
		commands = append(commands, p.writeMarkdownFailures(w, s)...)
	}
	if p.hasUnjudgedTrace() {
		fmt.Fprintf(w, "%s\n\n", flagHint)
	}
	if commands != nil {
		// An indented block has no fence that a file's name could close.
		fmt.Fprintf(w, "<details><summary>See the frames, from the repository's root</summary>\n\n    %s\n\n</details>\n", strings.Join(commands, "\n    "))
	}
}

func (p VerifyPage) writeMarkdownTable(w io.Writer, scenarios []*verify.ScenarioResult) {
	shown := p.shownFigures()
	titles := convert(shown, func(f verifyFigure) string { return strings.ToUpper(f.title[:1]) + f.title[1:] })
	writeMarkdownHead(w, []string{"", "Scenario", "Result"}, titles)
	for _, s := range scenarios[:min(len(scenarios), maxScenarioRows)] {
		cells := []string{statusIcons[s.Status()], escapeMarkdown(s.File), p.outcome(s)}
		for _, f := range shown {
			text, isWorse := f.in(s)
			if isWorse {
				text = "**" + text + "**"
			}
			cells = append(cells, text)
		}
		writeMarkdownRow(w, cells...)
	}
	legend := "Each figure is the median of a scenario's traces"
	if len(shown) == len(verifyFigures) {
		legend += ", and stalls are their total"
	}
	if p.HasBaseline {
		legend += ". An arrow shows a change since the baseline"
	}
	fmt.Fprintf(w, "\n<sub>%s.</sub>\n\n", legend)
	if more := len(scenarios) - maxScenarioRows; more > 0 {
		fmt.Fprintf(w, "… and %s.\n\n", words.Plural(more, "more scenario"))
	}
}

// writeMarkdownFailures lists what failed in a scenario, and returns the commands that show it.
func (p VerifyPage) writeMarkdownFailures(w io.Writer, s *verify.ScenarioResult) (commands []string) {
	fmt.Fprintf(w, "**%s**\n\n", escapeMarkdown(strings.TrimSpace(s.File)))
	writeMarkdownItems(w, "", fileErrors(s)) // the table shows what is worse
	traces := traceReports(s)
	for _, t := range traces[:min(len(traces), maxMarkdownTraces)] {
		// The word keeps a name such as "1. boss.csv" from starting a list.
		fmt.Fprintf(w, "- Trace %s\n", escapeMarkdown(term.Shorten(t.File, maxReasonWidth)))
		writeMarkdownItems(w, "  ", t.facts)
		if t.Err == nil {
			commands = append(commands, p.commandFromRoot(s, t.TraceResult))
		}
	}
	if more := len(traces) - maxMarkdownTraces; more > 0 {
		fmt.Fprintf(w, "- … and %s\n", words.Plural(more, "more trace"))
	}
	fmt.Fprintln(w)
	return commands
}

func writeMarkdownItems(w io.Writer, indent string, facts term.Facts) {
	for _, fact := range facts {
		fmt.Fprintf(w, "%s- **%s:** %s\n", indent, fact.Label, escapeMarkdown(term.Shorten(fact.Text, maxReasonWidth)))
	}
}
