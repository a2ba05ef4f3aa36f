package timing

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/verify"
)

var icons = map[verify.Status]string{verify.Passed: "✅", verify.Failed: "❌", verify.Unjudged: "⚠️"}

// These keep a comment quick to read, and far within the size that a code host takes.
const (
	mostRows      = 50
	mostExplained = 10 // scenarios
	mostOfOne     = 3  // traces of a scenario
	longestReason = 400
)

// VerifyMarkdown writes a comment for a pull request: the headline, a row for each scenario, and what failed.
func VerifyMarkdown(w io.Writer, p VerifyPage) {
	fmt.Fprintf(w, "### %s Frame timing: %s\n\n", icons[p.Status()], p.headline())
	if p.Err != nil {
		fmt.Fprintf(w, "**Error:** %s\n\n", EscapeMarkdown(strings.ReplaceAll(p.Err.Error(), "\n", "; ")))
	}
	var passed, others []*verify.ScenarioResult
	for i := range p.Scenarios {
		if s := &p.Scenarios[i]; s.Status() == verify.Passed {
			passed = append(passed, s)
		} else {
			others = append(others, s)
		}
	}
	p.writeTable(w, append(others, passed...))
	if gone := p.Gone; len(gone) > 0 {
		fmt.Fprintf(w, "Only in the baseline: %s.\n\n", EscapeMarkdown(term.Shorten(strings.Join(gone, ", "), longestReason)))
	}
	for _, note := range p.Notes[:min(len(p.Notes), mostExplained)] {
		fmt.Fprintf(w, "> ⚠️ %s\n\n", EscapeMarkdown(term.Shorten(note, longestReason)))
	}
	var commands []string
	for _, s := range others[:min(len(others), mostExplained)] {
		commands = append(commands, p.explain(w, s)...)
	}
	if p.hasUnjudgedTrace() {
		fmt.Fprintf(w, "%s\n\n", flagHint)
	}
	if commands != nil {
		// An indented block has no fence that a file's name could close.
		fmt.Fprintf(w, "<details><summary>See the frames, from the repository's root</summary>\n\n    %s\n\n</details>\n", strings.Join(commands, "\n    "))
	}
}

func (p VerifyPage) writeTable(w io.Writer, scenarios []*verify.ScenarioResult) {
	shown := p.shownFigures()
	fmt.Fprint(w, "| | Scenario | Result |")
	for _, f := range shown {
		fmt.Fprintf(w, " %s |", strings.ToUpper(f.title[:1])+f.title[1:])
	}
	fmt.Fprintf(w, "\n|---|---|---|%s\n", strings.Repeat("--:|", len(shown)))
	for _, s := range scenarios[:min(len(scenarios), mostRows)] {
		fmt.Fprintf(w, "| %s | %s | %s |", icons[s.Status()], EscapeMarkdown(s.File), p.outcome(s))
		for _, f := range shown {
			text, isWorse := f.in(s)
			if isWorse {
				text = "**" + text + "**"
			}
			fmt.Fprintf(w, " %s |", text)
		}
		fmt.Fprintln(w)
	}
	legend := "Each figure is the median of a scenario's traces"
	if len(shown) == len(figures) {
		legend += ", and stalls are their total"
	}
	if p.HasBaseline {
		legend += ". An arrow shows a change since the baseline"
	}
	fmt.Fprintf(w, "\n<sub>%s.</sub>\n\n", legend)
	if more := len(scenarios) - mostRows; more > 0 {
		fmt.Fprintf(w, "… and %s.\n\n", words.Plural(more, "more scenario"))
	}
}

// explain lists what failed in a scenario, and returns the commands that show it.
func (p VerifyPage) explain(w io.Writer, s *verify.ScenarioResult) (commands []string) {
	fmt.Fprintf(w, "**%s**\n\n", EscapeMarkdown(strings.TrimSpace(s.File)))
	writeItems(w, "", fileErrors(s)) // the table shows what is worse
	traces := accountsOf(s)
	for _, t := range traces[:min(len(traces), mostOfOne)] {
		// The word keeps a name such as "1. take.csv" from starting a list.
		fmt.Fprintf(w, "- Trace %s\n", EscapeMarkdown(term.Shorten(t.File, longestReason)))
		writeItems(w, "  ", t.facts)
		if t.Err == nil {
			commands = append(commands, p.commandFromRoot(s, t.TraceResult))
		}
	}
	if more := len(traces) - mostOfOne; more > 0 {
		fmt.Fprintf(w, "- … and %s\n", words.Plural(more, "more trace"))
	}
	fmt.Fprintln(w)
	return commands
}

func writeItems(w io.Writer, indent string, facts term.Facts) {
	for _, fact := range facts {
		fmt.Fprintf(w, "%s- **%s:** %s\n", indent, fact.Label, EscapeMarkdown(term.Shorten(fact.Text, longestReason)))
	}
}
