package timing

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/verify"
)

var statusMarks = map[verify.Status]struct {
	word string
	tone term.Tone
}{
	verify.Passed:   {"ok", term.Good},
	verify.Failed:   {"FAIL", term.Bad},
	verify.Unjudged: {"ERROR", term.Doubtful},
}

const (
	markWidth = len("ERROR ")
	// limitNameWidth fits the name of any limit.
	limitNameWidth = len("maxDropped  ")
	// maxTextTraces is how many traces of a scenario are explained.
	maxTextTraces = 10
)

// VerifyText writes a line for each scenario, then what failed, and last the headline.
func VerifyText(w io.Writer, p VerifyPage) {
	nameWidth := 0
	for _, s := range p.Scenarios {
		nameWidth = max(nameWidth, term.Width(term.Clean(s.Path)))
	}
	shown := p.shownFigures()
	for i := range p.Scenarios {
		p.writeLine(w, &p.Scenarios[i], nameWidth, shown)
	}
	for _, file := range p.Gone {
		fmt.Fprintln(w, term.PadRight("gone", markWidth)+term.CleanMidLine(file)+"  only in the baseline")
	}
	for i := range p.Scenarios {
		p.writeFailures(w, &p.Scenarios[i])
	}
	fmt.Fprintln(w)
	if p.hasUnjudgedTrace() {
		fmt.Fprintln(w, p.Style.PaintLines(term.Faint, term.Wrap(flagHint, p.Style.Width())))
	}
	if p.Err != nil {
		for line := range strings.SplitSeq(p.Err.Error(), "\n") {
			term.WriteMessage(w, p.Style, term.Bad, "error:", term.Clean(line))
		}
	}
	fmt.Fprintln(w, p.Style.Paint(statusMarks[p.Status()].tone, p.headline()+"."))
}

// writeLine puts the figures on a second line only if the first has no room.
func (p VerifyPage) writeLine(w io.Writer, s *verify.ScenarioResult, nameWidth int, shown []verifyFigure) {
	mark := statusMarks[s.Status()]
	line := term.PadRight(term.CleanMidLine(s.Path), nameWidth) + "  " + p.outcome(s)
	var parts []string
	for _, f := range shown {
		if text, _ := f.in(s); text != "" {
			parts = append(parts, f.title+" "+text)
		}
	}
	values := strings.Join(parts, ", ")
	below := ""
	switch {
	case values == "":
	case markWidth+term.Width(line+"; "+values) <= p.Style.Width():
		line += "; " + values
	case s.Changes != nil:
		below = values
	}
	const indent = markWidth + 2
	lines := p.Style.Fit(line, markWidth, indent)
	lines[0] = p.Style.Paint(mark.tone, mark.word) + term.Spaces(markWidth-len(mark.word)) + lines[0]
	if below != "" {
		lines = append(lines, term.Spaces(indent)+strings.Join(p.Style.Fit(below, indent, indent), "\n"))
	}
	fmt.Fprintln(w, strings.Join(lines, "\n"))
}

func (p VerifyPage) writeFailures(w io.Writer, s *verify.ScenarioResult) {
	if facts := scenarioFacts(s); facts != nil {
		p.writeBlock(w, s.Path, facts)
	}
	traces := traceReports(s)
	for _, t := range traces[:min(len(traces), maxTextTraces)] {
		p.writeBlock(w, cmp.Or(t.Path, "pattern "+t.File), t.facts)
		if t.Err == nil {
			p.writeCommand(w, p.command(s.Path, t.Path))
		}
	}
	if more := len(traces) - maxTextTraces; more > 0 {
		fmt.Fprintf(w, "\nand %s of %s; --format json has them all\n", words.Plural(more, "more trace"), term.CleanMidLine(s.Path))
	}
}

func (p VerifyPage) writeCommand(w io.Writer, command string) {
	margin := failureMargin("see")
	lines := []string{command}
	if p.Style.IsTerminal() {
		lines = term.BreakCommand(command, p.Style.Width()-len(margin))
	}
	painted := convert(lines, func(line string) string { return p.Style.Paint(term.Accent, line) })
	fmt.Fprintln(w, term.Hang(margin, len(margin), painted))
}

func (p VerifyPage) writeBlock(w io.Writer, title string, facts term.Facts) {
	fmt.Fprintf(w, "\n%s\n", p.Style.Paint(term.Strong, term.Clean(title)))
	for _, fact := range facts {
		margin := failureMargin(fact.Label)
		lines := term.Wrap(term.Clean(fact.Text), p.Style.Width()-len(margin))
		fmt.Fprintln(w, term.Hang(margin, len(margin), lines))
	}
}

func failureMargin(label string) string { return "  " + term.PadRight(label, limitNameWidth) }
