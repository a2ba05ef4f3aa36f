package gate

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate/verify"
)

var marks = map[verify.Status]struct {
	word string
	tone terminal.Tone
}{
	verify.Passed:   {"ok", terminal.Good},
	verify.Failed:   {"FAIL", terminal.Bad},
	verify.Unjudged: {"ERROR", terminal.Doubtful},
}

const (
	markWidth = len("ERROR ")
	// labelWidth fits the name of any limit.
	labelWidth = len("maxDropped  ")
	// mostInText is how many traces of a scenario are explained.
	mostInText = 10
)

// Text writes a line for each scenario, then what failed, and last the headline.
func Text(w io.Writer, p Page) {
	nameWidth := 0
	for _, s := range p.Scenarios {
		nameWidth = max(nameWidth, terminal.Width(terminal.Clean(s.Path)))
	}
	shown := p.shownFigures()
	for i := range p.Scenarios {
		p.writeLine(w, &p.Scenarios[i], nameWidth, shown)
	}
	for _, file := range p.Gone {
		fmt.Fprintln(w, terminal.PadRight("gone", markWidth)+terminal.CleanMidLine(file)+"  only in the baseline")
	}
	for i := range p.Scenarios {
		p.writeFailures(w, &p.Scenarios[i])
	}
	fmt.Fprintln(w)
	if p.hasUnjudgedTrace() {
		fmt.Fprintln(w, p.Style.PaintLines(terminal.Faint, terminal.Wrap(flagHint, p.Style.Width())))
	}
	if p.Err != nil {
		for line := range strings.SplitSeq(p.Err.Error(), "\n") {
			terminal.WriteMessage(w, p.Style, terminal.Bad, "error:", terminal.Clean(line))
		}
	}
	fmt.Fprintln(w, p.Style.Paint(marks[p.Status()].tone, p.headline()+"."))
}

// writeLine puts the figures on a second line only if the first has no room.
func (p Page) writeLine(w io.Writer, s *verify.ScenarioResult, nameWidth int, shown []figure) {
	mark := marks[s.Status()]
	line := terminal.PadRight(terminal.CleanMidLine(s.Path), nameWidth) + "  " + p.outcome(s)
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
	case markWidth+terminal.Width(line+"; "+values) <= p.Style.Width():
		line += "; " + values
	case s.Changes != nil:
		below = values
	}
	const indent = markWidth + 2
	lines := p.Style.Fit(line, markWidth, indent)
	lines[0] = p.Style.Paint(mark.tone, mark.word) + terminal.Spaces(markWidth-len(mark.word)) + lines[0]
	if below != "" {
		lines = append(lines, terminal.Spaces(indent)+strings.Join(p.Style.Fit(below, indent, indent), "\n"))
	}
	fmt.Fprintln(w, strings.Join(lines, "\n"))
}

func (p Page) writeFailures(w io.Writer, s *verify.ScenarioResult) {
	if facts := scenarioFacts(s); facts != nil {
		p.writeBlock(w, s.Path, facts)
	}
	traces := accountsOf(s)
	for _, t := range traces[:min(len(traces), mostInText)] {
		p.writeBlock(w, cmp.Or(t.Path, "pattern "+t.File), t.facts)
		if t.Err == nil {
			p.writeCommand(w, "see", p.command(s.Path, t.Path))
		}
	}
	if more := len(traces) - mostInText; more > 0 {
		fmt.Fprintf(w, "\nand %s of %s; --format json has them all\n", aegofile.Plural(more, "more trace"), terminal.CleanMidLine(s.Path))
	}
}

func (p Page) writeCommand(w io.Writer, label, command string) {
	lead := "  " + terminal.PadRight(label, labelWidth)
	lines := []string{command}
	if p.Style.IsTerminal() {
		lines = terminal.BreakCommand(command, p.Style.Width()-len(lead))
	}
	for _, line := range lines {
		fmt.Fprintln(w, lead+p.Style.Paint(terminal.Accent, line))
		lead = terminal.Spaces(len(lead))
	}
}

func (p Page) writeBlock(w io.Writer, title string, facts terminal.Facts) {
	fmt.Fprintf(w, "\n%s\n", p.Style.Paint(terminal.Strong, terminal.Clean(title)))
	for _, fact := range facts {
		margin := "  " + terminal.PadRight(fact.Label, labelWidth)
		for _, line := range terminal.Wrap(terminal.Clean(fact.Text), p.Style.Width()-len(margin)) {
			fmt.Fprintln(w, margin+line)
			margin = terminal.Spaces(len(margin))
		}
	}
}
