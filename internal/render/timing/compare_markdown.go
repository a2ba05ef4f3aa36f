package timing

import (
	"fmt"
	"io"
	"strings"
)

// ComparisonMarkdown writes the comparison for a pull request: the verdicts and warnings, then the figures.
func ComparisonMarkdown(w io.Writer, c Comparison) {
	words := c.Words()
	fmt.Fprint(w, "### Timing comparison\n\n")
	for _, verdict := range words.Verdicts {
		fmt.Fprintf(w, "**Verdict:** %s\n\n", EscapeMarkdown(verdict.Text))
	}
	for _, warning := range words.Warnings {
		fmt.Fprintf(w, "> **%s:** %s\n\n", warning.Label, EscapeMarkdown(warning.Text))
	}
	writeMarkdownFigures(w, words.Titles, words.Figures)
	fmt.Fprint(w, "\n| Details | |\n|---|---|\n")
	for _, fact := range words.Heading {
		fmt.Fprintf(w, "| %s | %s |\n", EscapeMarkdown(fact.Label), EscapeMarkdown(fact.Text))
	}
}

func writeMarkdownFigures(w io.Writer, titles []string, rows []FigureRow) {
	fmt.Fprint(w, "| |")
	for _, title := range titles {
		fmt.Fprintf(w, " %s |", EscapeMarkdown(title))
	}
	fmt.Fprintf(w, "\n|---|%s\n", strings.Repeat("--:|", len(titles)))
	for _, row := range rows {
		fmt.Fprintf(w, "| %s |", row.Label)
		for _, cell := range row.Cells {
			if cell.Change.IsJudged() {
				fmt.Fprintf(w, " **%s** (%s) |", cell.Text, cell.Change.Mark())
			} else {
				fmt.Fprintf(w, " %s |", cell.Text)
			}
		}
		fmt.Fprintln(w)
	}
}
