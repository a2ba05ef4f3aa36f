package timing

import (
	"fmt"
	"io"
	"slices"

	"github.com/aego-tools/aego/internal/term"
)

// ComparisonTable writes the comparison for a terminal. Its warnings are left to [ComparisonWarnings].
func ComparisonTable(w io.Writer, style term.Style, c Comparison) {
	term.WriteFacts(w, style, term.Strong, c.heading())
	fmt.Fprintln(w)
	label := "Verdict"
	for _, verdict := range c.verdicts() {
		lines := term.Wrap(term.Clean(verdict.Text), style.FactWidth())
		term.WriteLines(w, style, term.Strong, label, convert(lines, func(line string) string { return style.Paint(verdict.Tone, line) }))
		label = ""
	}
	term.WriteFacts(w, style, term.Doubtful, c.doubtNotice())
	for _, contest := range c.contests() {
		writeSideBySide(w, style, contest.rows, c.titleLines(contest.columns)...)
	}
}

// titleLines heads the columns with what differs between them: a line of traces, of variants, or both.
func (c Comparison) titleLines(columns []compareColumn) [][]string {
	variantTitles := shortenApart(convert(c[0], func(r Replay) string { return r.Variant }))
	titles := c.traceTitles()
	var traces, variants []string
	for _, column := range columns {
		variant := variantTitles[column.variant]
		if !c.hasSeveralTraces() {
			variant = column.number + " " + variant
		}
		variants = append(variants, variant)
		traces = append(traces, column.number+" "+titles[column.trace])
	}
	switch {
	case !c.hasSeveralTraces():
		return [][]string{variants}
	case !c.hasSeveralVariants():
		return [][]string{traces}
	}
	return [][]string{traces, variants}
}

// doubtNotice says which columns are in doubt, if any are.
func (c Comparison) doubtNotice() term.Facts {
	var kinds []string
	for _, w := range c.warnings() {
		if w.doubt != "" && !slices.Contains(kinds, w.doubt) {
			kinds = append(kinds, w.doubt)
		}
	}
	columns := c.columns()
	isInDoubt := func(column compareColumn) bool { return len(column.Result.Doubts) > 0 }
	if len(filter(columns, isInDoubt)) < len(columns) {
		return doubtNotice("The figures of "+numbersOf(columns, isInDoubt), kinds)
	}
	return doubtNotice("These figures", kinds)
}

var toneIcons = map[term.Tone]string{term.Good: "🟢", term.Bad: "🔴", term.Doubtful: "🟡", term.Plain: "⚪"}

// ComparisonMarkdown writes the comparison for a pull request: the verdicts and warnings, then the figures.
func ComparisonMarkdown(w io.Writer, c Comparison) {
	text := c.Words()
	fmt.Fprint(w, "### Timing comparison\n\n")
	for _, verdict := range text.Verdicts {
		fmt.Fprintf(w, "- %s %s\n", toneIcons[verdict.Tone], escapeMarkdown(verdict.Text))
	}
	fmt.Fprintln(w)
	for _, warning := range text.Warnings {
		writeMarkdownWarning(w, warning.Label, warning.Text)
	}
	writeMarkdownHead(w, []string{""}, convert(text.Titles, escapeMarkdown))
	for _, row := range text.Figures {
		writeMarkdownRow(w, append([]string{row.Label}, convert(row.Cells, markdownFigure)...)...)
	}
	fmt.Fprintln(w)
	writeMarkdownDetails(w, text.Heading)
}

func markdownFigure(cell figureCell) string {
	if cell.IsBest {
		return "**" + cell.Text + "**" + cell.change() + " **best**"
	}
	return cell.Text + cell.change()
}
