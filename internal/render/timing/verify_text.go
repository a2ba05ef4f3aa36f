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

// A mark opens a scenario's line.
type mark struct {
	word string
	tone term.Tone
}

func markOf(status verify.Status, isOnlyMeasured bool) mark {
	if isOnlyMeasured {
		return mark{"measured", term.Faint}
	}
	return statusMarks[status]
}

var statusMarks = map[verify.Status]mark{
	verify.Passed:   {"ok", term.Good},
	verify.Failed:   {"FAIL", term.Bad},
	verify.Unjudged: {"ERROR", term.Doubtful},
}

const (
	// limitNameWidth fits the name of any limit.
	limitNameWidth = len("maxDropped  ")
	// maxTextTraces is how many traces of a scenario are explained.
	maxTextTraces = 10
)

// VerifyText writes a line for each scenario, then what failed, and last the headline.
func VerifyText(w io.Writer, p VerifyPage) {
	markWidth, nameWidth := len("ERROR "), 0
	for _, s := range p.Scenarios {
		markWidth = max(markWidth, len(markOf(s.Status(), s.IsOnlyMeasured()).word)+1)
		nameWidth = max(nameWidth, term.Width(term.Clean(s.Path)))
	}
	shown := p.shownFigures()
	for i := range p.Scenarios {
		p.writeLine(w, &p.Scenarios[i], markWidth, nameWidth, shown)
	}
	for _, file := range p.Gone {
		fmt.Fprintln(w, term.PadRight("gone", markWidth)+term.CleanMidLine(file)+"  only in the baseline")
	}
	for i := range p.Scenarios {
		p.writeFailures(w, &p.Scenarios[i])
	}
	fmt.Fprintln(w)
	if p.needsFlagHint() {
		fmt.Fprintln(w, p.Style.PaintLines(term.Faint, term.Wrap(flagHint, p.Style.Width())))
	}
	if p.Err != nil {
		for line := range strings.SplitSeq(p.Err.Error(), "\n") {
			term.WriteMessage(w, p.Style, term.Bad, "error:", term.Clean(line))
		}
	}
	fmt.Fprintln(w, p.Style.Paint(markOf(p.Status(), p.IsOnlyMeasured()).tone, p.headline()+"."))
}

// writeLine puts the figures on a second line only if the first has no room. Any remarks follow.
func (p VerifyPage) writeLine(w io.Writer, s *verify.ScenarioResult, markWidth, nameWidth int, shown []verify.Figure) {
	mark := markOf(s.Status(), s.IsOnlyMeasured())
	line := term.PadRight(term.CleanMidLine(s.Path), nameWidth) + "  " + outcome(s)
	var parts, below []string
	for _, name := range shown {
		if text, _ := figureIn(s, name); text != "" {
			parts = append(parts, verifyFigures[name].title+" "+text)
		}
	}
	switch values := strings.Join(parts, ", "); {
	case values == "":
	case markWidth+term.Width(line+"; "+values) <= p.Style.Width():
		line += "; " + values
	default:
		below = append(below, values)
	}
	for _, remark := range remarks(s) {
		below = append(below, "note: "+term.Clean(remark))
	}
	indent := markWidth + 2
	lines := p.Style.Fit(line, markWidth, indent)
	lines[0] = p.Style.Paint(mark.tone, mark.word) + term.Spaces(markWidth-len(mark.word)) + lines[0]
	for _, text := range below {
		lines = append(lines, term.Spaces(indent)+strings.Join(p.Style.Fit(text, indent, indent), "\n"))
	}
	fmt.Fprintln(w, strings.Join(lines, "\n"))
}

func (p VerifyPage) writeFailures(w io.Writer, s *verify.ScenarioResult) {
	if facts := scenarioFacts(s); facts != nil {
		p.writeBlock(w, s.Path, facts)
	}
	traces := traceReports(s)
	for _, t := range traces[:min(len(traces), maxTextTraces)] {
		switch {
		case t.facts == nil: // the command follows what is worse
		case s.Play != nil:
			p.writeBlock(w, s.Path+", "+cmp.Or(t.Path, t.File), t.facts)
		default:
			p.writeBlock(w, cmp.Or(t.Path, "pattern "+t.File), t.facts)
		}
		if lines := outputOf(t.TraceResult); lines != nil {
			margin := failureMargin("output")
			fmt.Fprintln(w, term.Hang(margin, len(margin), lines))
		}
		if command := p.command(s, t.TraceResult, asGiven); command != "" {
			p.writeCommand(w, command)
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
