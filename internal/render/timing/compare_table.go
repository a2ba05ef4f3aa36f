package timing

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
)

// ComparisonTable writes the comparison for a terminal. Its warnings are left to [WriteWarnings].
func ComparisonTable(w io.Writer, style term.Style, c Comparison) {
	rows := c.figures()
	term.WriteFacts(w, style, term.Strong, c.heading())
	term.WriteFacts(w, style, term.Doubtful, c.doubtMark())
	WriteSideBySide(w, style, rows, c.titleLines()...)
	fmt.Fprintln(w)
	fmt.Fprintln(w, style.Paint(term.Faint, "* differs from [1]"))

	var verdicts term.Facts
	for _, verdict := range c.verdicts(rows) {
		verdicts.Add("", verdict.Text)
	}
	if len(verdicts) > 0 {
		verdicts[0].Label = "Verdict"
		fmt.Fprintln(w)
		term.WriteFacts(w, style, term.Strong, verdicts)
	}
}

// titleLines heads the columns with what differs between them: a line of traces, of variants, or both.
func (c Comparison) titleLines() [][]string {
	titles := c.traceTitles()
	var traces, variants []string
	for _, own := range c.columns() {
		variant := variantTitle(own.Variant, own.Run.Config().Model.Name)
		if !c.hasSeveralTraces() {
			variant = own.number + " " + variant
		}
		variants = append(variants, variant)
		traces = append(traces, own.number+" "+titles[own.trace])
	}
	switch {
	case !c.hasSeveralTraces():
		return [][]string{variants}
	case !c.hasSeveralVariants():
		return [][]string{traces}
	}
	return [][]string{traces, variants}
}

// doubtMark is the line that marks columns in doubt, if any are. The evidence is
// left to stderr, so that a terminal shows it once.
func (c Comparison) doubtMark() term.Facts {
	var kinds []string
	for _, w := range c.warnings() {
		if w.doubt != "" && !slices.Contains(kinds, w.doubt) {
			kinds = append(kinds, w.doubt)
		}
	}
	if len(kinds) == 0 {
		return nil
	}
	columns := c.columns()
	isInDoubt := func(own column) bool { return len(own.Result.Doubts) > 0 }
	figures := "These figures"
	if len(filter(columns, isInDoubt)) < len(columns) {
		figures = "The figures of " + numbers(columns, isInDoubt)
	}
	var facts term.Facts
	facts.Addf("In doubt", "%s may not be the game's (%s). The warning says what settles it.", figures, strings.Join(kinds, ", "))
	return facts
}
