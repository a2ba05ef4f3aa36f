package rows

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// unnamedLayout is the layout of a file whose header, if it has one, names no
// known column. The separator is worked out, unless one is stated.
func unnamedLayout(lines []Line, stated byte) Layout {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line Line) bool { return line.Comment })
	first := slices.IndexFunc(lines, Line.IsData)
	if first < 0 {
		return Layout{Sep: noSeparator}
	}
	var above *Line
	if first > 0 {
		above = &lines[first-1]
	}
	l := Layout{Sep: cmp.Or(stated, separatorOf(above, lines[first:])), Skip: lines[first].Number - 1}
	l.Headings = make([]string, len(lines[first].Cells(l.Sep)))
	switch {
	case above == nil:
	case isBadRow(*above, l.Sep):
		l.Skip = above.Number - 1
	case len(above.Cells(l.Sep)) == len(l.Headings):
		l.Headings = above.Cells(l.Sep)
		l.HeaderLine = above.Number
	}
	return l
}

// isBadRow reports whether a line that holds no number was meant to, and so must not pass for a title.
func isBadRow(line Line, sep byte) bool {
	cells := line.Cells(sep)
	opensAsNumber := func(text string) bool { return text != "" && (cell.IsDigit(text[0]) || text[0] == '#') }
	if len(strings.Fields(line.Text)) == 1 && slices.ContainsFunc(cells, opensAsNumber) {
		return true
	}
	return len(cells) == 1 && (cell.IsMissing([]byte(cells[0])) || strings.EqualFold(cells[0], "nan"))
}

// separatorOf tells how rows are cut. A lone comma is a decimal one, unless what
// stands before it counts up or the line above has one too.
func separatorOf(above *Line, rows []Line) byte {
	for _, sep := range []byte(Delimiters) {
		if sep != ',' && strings.IndexByte(strings.TrimSpace(rows[0].Text), sep) >= 0 {
			return sep
		}
	}
	var beforeCommas []string
	eachIsOneNumber := true
	for _, row := range rows {
		beforeCommas = append(beforeCommas, row.Cells(',')[0])
		if row.IsData() && !cell.Is(row.Cells(noSeparator)[0]) {
			eachIsOneNumber = false
		}
	}
	words := rows[0].Cells(Spaces)
	if len(words) > 1 && cell.Is(words[0]) && !eachIsOneNumber {
		return Spaces
	}
	hasComma := len(rows[0].Cells(',')) > 1
	headerHasComma := above != nil && len(above.Cells(',')) > 1 && !strings.Contains(above.Text, " ")
	if hasComma && (!eachIsOneNumber || cell.CountsUp(beforeCommas) || headerHasComma) {
		return ','
	}
	return noSeparator
}
