package trace

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// plainLayout finds the table in a file that no tool is known to have written.
func (in *input) plainLayout() layout {
	lines, seps := in.lines, slices.Concat(delimiters, []byte{sepNone, sepSpaces})
	stated := false
	if len(lines) > 0 {
		if sep, ok := strings.CutPrefix(strings.ToLower(strings.Trim(lines[0].text, `"`)), "sep="); ok && len(sep) == 1 {
			lines, seps, stated = lines[1:], []byte{sep[0]}, true
		}
	}
	best, found := layout{}, false
	for i, line := range lines {
		data := line.isData()
		if data && found {
			break
		}
		// A later header wins over a title that happens to be a column's name.
		if data || found && (line.comment || best.isUnitLine(line)) {
			continue
		}
		if l, ok := in.asHeader(line, lines[i+1:], seps); ok {
			best, found = l, true
		}
	}
	if !found {
		if !stated {
			seps = nil
		}
		best = unnamedLayout(lines, seps)
	}
	for _, line := range lines {
		switch {
		case line.number <= best.skip || line.comment && !strings.HasPrefix(line.text, "#"+string(best.sep)):
		case best.isUnitLine(line):
			best.units, best.skip = line.cells(best.sep), line.number
		case line.comment:
		case strings.Trim(line.text, "-=+|: \t") == "": // the rule under a typed table's header
			best.skip = line.number
		default:
			return best
		}
	}
	return best
}

// asHeader tries a line as the header of the lines below it.
func (in *input) asHeader(line headLine, below []headLine, seps []byte) (best layout, found bool) {
	first := slices.IndexFunc(below, headLine.isData)
	for _, sep := range seps {
		if len(seps) > 1 && sep != sepNone && strings.IndexByte(line.text, sep) < 0 {
			continue
		}
		l := layout{sep: sep, columns: line.cells(sep), header: line.number, skip: line.number}
		var row []string
		if first >= 0 {
			row = below[first].cells(sep)
			for _, next := range below[first:min(first+5, len(below))] { // the first row may have a gap
				if cells := next.cells(sep); len(cells) > len(row) && next.isData() {
					row = cells
				}
			}
			l.alignTo(line, len(row))
		}
		// Prose splits into words too, so it has to match the rows to count.
		prose := (sep == sepSpaces || line.comment) && (len(row) < l.required() || len(row) > len(l.columns) && l.required() == len(l.columns))
		if prose || !slices.ContainsFunc(l.columns, in.isKnown) {
			continue
		}
		for i, name := range l.columns {
			if in.isKnown(name) && i < len(row) && isNumber(row[i]) {
				return l, true
			}
		}
		if !found && !line.comment {
			best, found = l, true
		}
	}
	return best, found
}

// required is the number of columns without the optional ones at the end.
func (l *layout) required() int {
	n := len(l.columns)
	for n > 1 && isSideColumn(l.columns[n-1]) {
		n--
	}
	return n
}

// alignTo reads a header again if it does not have the n cells of a row: its
// names may have spaces in them, or its `#` may be the name of the counter.
func (l *layout) alignTo(line headLine, n int) {
	if l.sep == sepSpaces && l.required() > n && strings.Contains(strings.TrimSpace(line.text), "  ") {
		l.columns = regexp.MustCompile(`\s{2,}|\t`).Split(strings.TrimLeft(strings.TrimSpace(line.text), "#/ "), -1)
	}
	if after := strings.TrimLeft(line.text, " #"); line.comment && len(l.columns) == n-1 && (l.sep == sepSpaces || after != "" && after[0] == '\t') {
		l.columns = append([]string{"#"}, l.columns...)
	}
}

func (in *input) isKnown(name string) bool {
	if want := in.opts.Column; want != "" && fold(name) == fold(want) {
		return true
	}
	return rank(name) >= 0
}

// isUnitLine reports whether a line below the header gives the columns' units.
func (l *layout) isUnitLine(line headLine) bool {
	cells := line.cells(l.sep)
	for i, cell := range cells {
		if cell != "" && (i >= len(l.columns) || l.columns[i] == "") {
			return false // more than the line above names, which is then only a title
		}
	}
	return l.header > 0 && !slices.ContainsFunc(cells, isNumber) &&
		slices.ContainsFunc(cells, func(cell string) bool { return unitNamed([]byte(fold(cell))) != noUnit }) &&
		!slices.ContainsFunc(cells, func(cell string) bool { return rank(cell) >= 0 && unitNamed([]byte(fold(cell))) == noUnit })
}

// unnamedLayout is the layout of a file whose header, if it has one, names no known column.
func unnamedLayout(lines []headLine, stated []byte) layout {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l headLine) bool { return l.comment })
	first := slices.IndexFunc(lines, headLine.isData)
	if first < 0 {
		return layout{sep: sepNone}
	}
	l := layout{skip: lines[first].number - 1}
	var above *headLine
	if first > 0 {
		above = &lines[first-1]
	}
	if l.sep = separatorOf(above, lines[first:]); stated != nil {
		l.sep = stated[0]
	}
	l.columns = make([]string, len(lines[first].cells(l.sep)))
	if above == nil {
		return l
	}
	switch cells := above.cells(l.sep); {
	case slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && strings.ContainsAny(cell[:1], "0123456789#") }) && len(strings.Fields(above.text)) == 1,
		len(cells) == 1 && (isMissing([]byte(cells[0])) || strings.EqualFold(cells[0], "nan")):
		l.skip = above.number - 1 // a bad first row, which must not pass for a title
	case len(cells) == len(l.columns):
		l.columns, l.header = cells, above.number
	}
	return l
}

// separatorOf tells how rows are cut. A lone comma is a decimal one, unless what
// stands before it counts up or the line above has one too.
func separatorOf(above *headLine, rows []headLine) byte {
	for _, sep := range delimiters[:3] {
		if strings.IndexByte(strings.TrimSpace(rows[0].text), sep) >= 0 {
			return sep
		}
	}
	var firsts []string
	lone := true
	for _, row := range rows {
		firsts = append(firsts, row.cells(',')[0])
		lone = lone && (!row.isData() || isNumber(row.cells(sepNone)[0]))
	}
	spaced := rows[0].cells(sepSpaces)
	switch hasComma := len(rows[0].cells(',')) > 1; {
	case len(spaced) > 1 && isNumber(spaced[0]) && !lone:
		return sepSpaces
	case hasComma && (!lone || countsUp(firsts) || above != nil && len(above.cells(',')) > 1 && !strings.Contains(above.text, " ")):
		return ','
	}
	return sepNone
}

// countsUp reports whether the cells are a frame counter: whole numbers that
// rise, mostly by one.
func countsUp(cells []string) bool {
	byOne, previous := 0, int64(0)
	for i, cell := range cells {
		n, err := strconv.ParseInt(strings.TrimSuffix(cell, ".0"), 10, 64)
		if err != nil || i > 0 && n <= previous {
			return false
		}
		if i > 0 && n == previous+1 {
			byOne++
		}
		previous = n
	}
	return byOne > 0 && 2*byOne >= len(cells)-1
}
