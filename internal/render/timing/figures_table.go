package timing

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
)

const (
	figureLabelWidth = 21
	figureGap        = "   "
)

// A figureColumn is the layout of one replay's figures. The values line up on the right, and their remarks on the left.
type figureColumn struct {
	index              int
	width, remarkWidth int
}

func (c figureCell) remark() string {
	if c.IsBest {
		return c.change() + " best"
	}
	return c.change()
}

func newFigureColumn(index int, titles [][]string, rows []FigureRow) figureColumn {
	column := figureColumn{index: index}
	for _, row := range rows {
		cell := row.Cells[index]
		column.width = max(column.width, term.Width(cell.Text))
		column.remarkWidth = max(column.remarkWidth, term.Width(cell.remark()))
	}
	for _, line := range titles { // a title may reach over the remarks
		column.width = max(column.width, term.Width(line[index])-column.remarkWidth)
	}
	return column
}

func (c figureColumn) cell(style term.Style, tone term.Tone, text, remark string) string {
	text = term.PadLeft(text, c.width) + remark
	return figureGap + style.Paint(tone, text) + term.Spaces(c.room()-len(figureGap)-term.Width(text))
}

func (c figureColumn) room() int { return len(figureGap) + c.width + c.remarkWidth }

// writeSideBySide writes the rows under lines of titles, which are already clean.
// Columns that do not fit the page go in another table below.
func writeSideBySide(w io.Writer, style term.Style, rows []FigureRow, titles ...[]string) {
	var columns []figureColumn
	for i := range rows[0].Cells {
		columns = append(columns, newFigureColumn(i, titles, rows))
	}
	for len(columns) > 0 {
		n := countFitting(columns, style.Width())
		fmt.Fprintln(w)
		writeFigureTable(w, style, columns[:n], titles, rows)
		columns = columns[n:]
	}
}

// countFitting returns how many of the columns fit the page, and at least one.
func countFitting(columns []figureColumn, width int) int {
	used := figureLabelWidth
	for i, column := range columns {
		used += column.room()
		if used > width {
			return max(i, 1)
		}
	}
	return len(columns)
}

func writeFigureTable(w io.Writer, style term.Style, columns []figureColumn, titles [][]string, rows []FigureRow) {
	for _, texts := range titles {
		line := term.Spaces(figureLabelWidth)
		for _, column := range columns {
			line += column.cell(style, term.Strong, texts[column.index], "")
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
	for _, row := range rows {
		line := term.PadRight(row.Label, figureLabelWidth)
		for _, column := range columns {
			cell := row.Cells[column.index]
			line += column.cell(style, cell.Change.tone(), cell.Text, cell.remark())
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}
