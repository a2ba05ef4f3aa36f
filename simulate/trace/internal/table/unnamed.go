package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// unnamedLayout is the layout of a file whose header, if it has one, names no
// known column. The separator is worked out, unless one is stated.
func unnamedLayout(lines []input.Line, stated byte) Layout {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line input.Line) bool { return line.Comment })
	first := slices.IndexFunc(lines, input.Line.IsData)
	if first < 0 {
		return Layout{Sep: scan.NoSeparator}
	}
	var above *input.Line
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
func isBadRow(line input.Line, sep byte) bool {
	cells := line.Cells(sep)
	opensAsNumber := func(cell string) bool { return cell != "" && (number.IsDigit(cell[0]) || cell[0] == '#') }
	if len(strings.Fields(line.Text)) == 1 && slices.ContainsFunc(cells, opensAsNumber) {
		return true
	}
	return len(cells) == 1 && (number.IsMissing([]byte(cells[0])) || strings.EqualFold(cells[0], "nan"))
}

// separatorOf tells how rows are cut. A lone comma is a decimal one, unless what
// stands before it counts up or the line above has one too.
func separatorOf(above *input.Line, rows []input.Line) byte {
	for _, sep := range []byte(scan.Delimiters) {
		if sep != ',' && strings.IndexByte(strings.TrimSpace(rows[0].Text), sep) >= 0 {
			return sep
		}
	}
	var beforeCommas []string
	eachIsOneNumber := true
	for _, row := range rows {
		beforeCommas = append(beforeCommas, row.Cells(',')[0])
		if row.IsData() && !number.Is(row.Cells(scan.NoSeparator)[0]) {
			eachIsOneNumber = false
		}
	}
	words := rows[0].Cells(scan.Spaces)
	if len(words) > 1 && number.Is(words[0]) && !eachIsOneNumber {
		return scan.Spaces
	}
	hasComma := len(rows[0].Cells(',')) > 1
	headerHasComma := above != nil && len(above.Cells(',')) > 1 && !strings.Contains(above.Text, " ")
	if hasComma && (!eachIsOneNumber || column.CountsUp(beforeCommas) || headerHasComma) {
		return ','
	}
	return scan.NoSeparator
}
