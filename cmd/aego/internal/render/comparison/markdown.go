package comparison

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/markdown"
	"github.com/aego-tools/aego/cmd/aego/internal/render/replay"
)

// Markdown writes the comparison for a pull request: the verdicts and warnings, then the figures.
func Markdown(w io.Writer, c Comparison) {
	rows := c.figures()
	fmt.Fprint(w, "### Timing comparison\n\n")
	for _, verdict := range c.verdicts(rows) {
		fmt.Fprintf(w, "**Verdict:** %s\n\n", markdown.Escape(verdict))
	}
	for _, warning := range c.warnings() {
		label := "Warning"
		if warning.doubt != "" {
			label = "In doubt (" + warning.doubt + ")"
		}
		fmt.Fprintf(w, "> **%s:** %s\n\n", label, markdown.Escape(warning.text()))
	}
	c.writeMarkdownFigures(w, rows)
	fmt.Fprint(w, "\n| Details | |\n|---|---|\n")
	for _, fact := range c.heading() {
		fmt.Fprintf(w, "| %s | %s |\n", markdown.Escape(fact.Label), markdown.Escape(fact.Text))
	}
}

func (c Comparison) writeMarkdownFigures(w io.Writer, rows []replay.FigureRow) {
	columns := c.columns()
	fmt.Fprint(w, "| |")
	for _, own := range columns {
		fmt.Fprintf(w, " %s |", markdown.Escape(own.number+" "+c.name(own)))
	}
	fmt.Fprintf(w, "\n|---|%s\n", strings.Repeat("--:|", len(columns)))
	for _, row := range rows {
		fmt.Fprintf(w, "| %s |", row.Label)
		for _, cell := range row.Cells {
			if cell.Change == replay.Better || cell.Change == replay.Worse {
				fmt.Fprintf(w, " **%s** (%s) |", cell.Text, cell.Change.Mark())
			} else {
				fmt.Fprintf(w, " %s |", cell.Text)
			}
		}
		fmt.Fprintln(w)
	}
}
