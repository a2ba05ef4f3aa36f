package timing

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/verify"
)

var statusIcons = map[verify.Status]string{verify.Passed: "✅", verify.Failed: "❌", verify.Unjudged: "⚠️"}

func iconOf(status verify.Status, isOnlyMeasured bool) string {
	if isOnlyMeasured {
		return "📏"
	}
	return statusIcons[status]
}

// These keep a comment quick to read, and far within the size that a code host takes.
const (
	maxScenarioRows   = 50
	maxExplained      = 10 // scenarios
	maxMarkdownTraces = 3  // traces of a scenario
	maxMarkdownNotes  = 20
	maxReasonWidth    = 400
)

// VerifyMarkdown writes a comment for a pull request: the headline, what failed, and then a row for each scenario.
func VerifyMarkdown(w io.Writer, p VerifyPage) {
	fmt.Fprintf(w, "### %s Frame timing: %s\n\n", iconOf(p.Status(), p.IsOnlyMeasured()), p.headline())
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
	scenarios := slices.Concat(others, passed)
	explained := slices.DeleteFunc(slices.Clone(scenarios), func(s *verify.ScenarioResult) bool {
		return s.Status() == verify.Passed && scenarioFacts(s) == nil
	})
	for _, s := range explained[:min(len(explained), maxExplained)] {
		p.writeMarkdownFailures(w, s)
	}
	if p.needsFlagHint() {
		fmt.Fprintf(w, "%s\n\n", flagHint)
	}
	p.writeMarkdownTable(w, scenarios)
	p.writeMarkdownNotes(w, scenarios)
}

func (p VerifyPage) writeMarkdownNotes(w io.Writer, scenarios []*verify.ScenarioResult) {
	notes := slices.Clone(p.Notes)
	if len(p.Gone) > 0 {
		notes = append(notes, "only in the baseline: "+strings.Join(p.Gone, ", "))
	}
	for _, s := range scenarios {
		for _, remark := range remarks(s) {
			notes = append(notes, s.File+": "+remark)
		}
	}
	if more := len(notes) - maxMarkdownNotes; more > 1 {
		notes = append(notes[:maxMarkdownNotes], fmt.Sprintf("and %d more, in the job's log", more))
	}
	for _, note := range notes {
		fmt.Fprintf(w, "> Note: %s\n\n", escapeMarkdown(term.Shorten(note, maxReasonWidth)))
	}
}

func (p VerifyPage) writeMarkdownTable(w io.Writer, scenarios []*verify.ScenarioResult) {
	shown := p.shownFigures()
	titles := convert(shown, func(name verify.Figure) string {
		title := verifyFigures[name].title
		return strings.ToUpper(title[:1]) + title[1:]
	})
	writeMarkdownHead(w, []string{"", "Scenario", "Result"}, titles)
	var hasArrow, hasP bool
	for _, s := range scenarios[:min(len(scenarios), maxScenarioRows)] {
		hasP = hasP || slices.ContainsFunc(changesOf(s), func(c verify.Change) bool { return c.Verdict != verify.NotWorse && c.P > 0 && !s.Comparison.HasFewRuns })
		hasArrow = hasArrow || slices.ContainsFunc(changesOf(s), func(c verify.Change) bool { return c.Before != c.After })
		result := outcome(s)
		if s.IsOnlyMeasured() {
			result = "measured: " + result
		}
		cells := []string{iconOf(s.Status(), s.IsOnlyMeasured()), escapeMarkdown(s.File), result}
		for _, name := range shown {
			text, isWorse := figureIn(s, name)
			if isWorse {
				text = "**" + text + "**"
			}
			cells = append(cells, text)
		}
		writeMarkdownRow(w, cells...)
	}
	legend := "Each figure is the median of a scenario's runs"
	if slices.Contains(shown, verify.Stalls) {
		legend += ", and stalls are their total"
	}
	if hasArrow {
		legend += ". An arrow leads from the base to the change"
	}
	if hasP {
		legend += ". p is how often noise alone would look so bad"
	}
	fmt.Fprintf(w, "\n<sub>%s.</sub>\n\n", legend)
	if more := len(scenarios) - maxScenarioRows; more > 0 {
		fmt.Fprintf(w, "… and %s.\n\n", words.Plural(more, "more scenario"))
	}
}

// writeMarkdownFailures lists what failed in a scenario, and the commands that show it.
func (p VerifyPage) writeMarkdownFailures(w io.Writer, s *verify.ScenarioResult) {
	fmt.Fprintf(w, "**%s**\n\n", escapeMarkdown(strings.TrimSpace(s.File)))
	writeMarkdownItems(w, "", scenarioFacts(s))
	traces := traceReports(s)
	var output, commands []string
	for _, t := range traces[:min(len(traces), maxMarkdownTraces)] {
		if t.facts != nil {
			// The word keeps a name such as "1. boss.csv" from starting a list.
			fmt.Fprintf(w, "- In %s\n", escapeMarkdown(term.Shorten(t.File, maxReasonWidth)))
			writeMarkdownItems(w, "  ", t.facts)
		}
		output = append(output, outputOf(t.TraceResult)...)
		if command := p.command(s, t.TraceResult, p.FromRoot); command != "" {
			commands = append(commands, command)
		}
	}
	if more := len(traces) - maxMarkdownTraces; more > 0 {
		fmt.Fprintf(w, "- … and %s\n", words.Plural(more, "more trace"))
	}
	fmt.Fprintln(w)
	writeMarkdownCode(w, "The end of its output", output)
	writeMarkdownCode(w, "To see it, from the repository's root", commands)
}

// writeMarkdownCode writes an indented block, which has no fence that a user's text could close.
func writeMarkdownCode(w io.Writer, title string, lines []string) {
	if lines != nil {
		fmt.Fprintf(w, "%s:\n\n    %s\n\n", title, strings.Join(lines, "\n    "))
	}
}

func writeMarkdownItems(w io.Writer, indent string, facts term.Facts) {
	for _, fact := range facts {
		fmt.Fprintf(w, "%s- **%s:** %s\n", indent, fact.Label, escapeMarkdown(term.Shorten(fact.Text, maxReasonWidth)))
	}
}
