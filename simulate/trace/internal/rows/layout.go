package rows

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// FindLayout finds the table in a file that no known tool wrote. A heading that
// the user asked for counts as known. The layout has no headings if there is no table.
func FindLayout(f *File, asked string) Layout {
	search := headerSearch{
		lines: f.Lines,
		seps:  []byte(Delimiters + string(noSeparator) + string(Spaces)),
		asked: asked,
	}
	stated, isStated := statedSeparator(f.Lines)
	if isStated {
		search.lines = f.Lines[1:]
		search.seps = []byte{stated}
	}
	for _, line := range search.lines {
		search.isData = append(search.isData, line.IsData())
	}
	l, found := search.run()
	if !found {
		l = unnamedLayout(search.lines, stated)
	}
	l.skipBelowHeader(search.lines)
	l.IsHeader = func(cells []string) bool { return slices.ContainsFunc(cells, search.isKnown) }
	return l
}

// HasKnownHeader reports whether the header names a known column.
func (l *Layout) HasKnownHeader() bool { return l.HeaderLine > 0 && l.IsHeader(l.Headings) }

// statedSeparator reads Excel's first line, such as `sep=;`.
func statedSeparator(lines []Line) (byte, bool) {
	if len(lines) == 0 {
		return 0, false
	}
	sep, ok := strings.CutPrefix(strings.ToLower(strings.Trim(lines[0].Text, `"`)), "sep=")
	if !ok || len(sep) != 1 {
		return 0, false
	}
	return sep[0], true
}

// A headerSearch looks for a line that names a known column.
type headerSearch struct {
	lines  []Line
	isData []bool // for each line
	seps   []byte // those to try
	asked  string
}

// run returns the last header above the rows that follow it. An earlier one is a
// title that happens to be a column's name.
func (h headerSearch) run() (best Layout, found bool) {
	for i, line := range h.lines {
		isData := h.isData[i]
		if isData && found {
			break
		}
		if isData || found && (line.Comment || best.isUnitLine(line)) {
			continue
		}
		if l, ok := h.try(line, h.rowsBelow(i)); ok {
			best = l
			found = true
		}
	}
	return best, found
}

// try takes a line as the header of the rows below it. The separator that puts a
// number under a known heading wins.
func (h headerSearch) try(line Line, below []Line) (best Layout, found bool) {
	for _, sep := range h.seps {
		if len(h.seps) > 1 && !line.Has(sep) {
			continue
		}
		l := layoutUnder(line, sep)
		row := widest(below, sep)
		if row != nil {
			l.realign(line, len(row))
		}
		// Prose splits into words too, so it has to match the rows to count.
		mayBeProse := sep == Spaces || line.Comment
		if mayBeProse && !l.fits(row) || !slices.ContainsFunc(l.Headings, h.isKnown) {
			continue
		}
		for i, heading := range l.Headings {
			if h.isKnown(heading) && i < len(row) && cell.Is(row[i]) {
				return l, true
			}
		}
		if !found && !line.Comment {
			best = l
			found = true
		}
	}
	return best, found
}

func (h headerSearch) isKnown(heading string) bool {
	return h.asked != "" && cell.Fold(heading) == cell.Fold(h.asked) || cell.IsKnown(heading)
}

// rowsBelow returns the rows among the first few lines from the next row on.
func (h headerSearch) rowsBelow(index int) []Line {
	const few = 5
	offset := slices.Index(h.isData[index:], true)
	if offset < 0 {
		return nil
	}
	var rows []Line
	for i := index + offset; i < min(index+offset+few, len(h.lines)); i++ {
		if h.isData[i] {
			rows = append(rows, h.lines[i])
		}
	}
	return rows
}

// widest returns the cells of the widest row, as the very first may have a gap.
func widest(rows []Line, sep byte) []string {
	var most []string
	for _, row := range rows {
		if cells := row.Cells(sep); len(cells) > len(most) {
			most = cells
		}
	}
	return most
}

// required is the number of columns without the optional ones at the end.
func (l *Layout) required() int {
	n := len(l.Headings)
	for n > 1 && cell.IsControl(l.Headings[n-1]) {
		n--
	}
	return n
}

// fits reports whether a row has a cell for each heading. Events may add more.
func (l *Layout) fits(row []string) bool {
	endsInControls := l.required() < len(l.Headings)
	return len(row) >= l.required() && (len(row) <= len(l.Headings) || endsInControls)
}

// realign reads a header again if it does not have the cells of a row: its
// headings may have spaces in them, or its `#` may be the heading of the counter.
func (l *Layout) realign(header Line, cells int) {
	text := strings.TrimSpace(header.Text)
	if l.Sep == Spaces && l.required() > cells && strings.Contains(text, "  ") {
		l.Headings = regexp.MustCompile(`\s{2,}|\t`).Split(strings.TrimLeft(text, "#/ "), -1)
	}
	hashStandsAlone := l.Sep == Spaces || strings.HasPrefix(strings.TrimLeft(header.Text, " #"), "\t")
	if header.Comment && hashStandsAlone && len(l.Headings) == cells-1 {
		l.Headings = slices.Insert(l.Headings, 0, "#")
	}
}

// skipBelowHeader moves the first row past a line of units, and past the rule
// under a typed table's header.
func (l *Layout) skipBelowHeader(lines []Line) {
	for _, line := range lines {
		opensWithCounter := strings.HasPrefix(line.Text, "#"+string(l.Sep)) // as in `#,[ms]`
		switch {
		case line.Number <= l.Skip, line.Comment && !opensWithCounter:
		case l.isUnitLine(line):
			l.Units = line.Cells(l.Sep)
			l.Skip = line.Number
		case line.Comment:
		case strings.Trim(line.Text, "-=+|: \t") == "":
			l.Skip = line.Number
		default:
			return
		}
	}
}

// isUnitLine reports whether a line below the header gives the columns' units.
func (l *Layout) isUnitLine(line Line) bool {
	hasUnit := false
	for i, text := range line.Cells(l.Sep) {
		isUnit := cell.UnitIn(text) != cell.NoUnit
		// With more cells than the line above names, that line was only a title.
		lacksHeading := text != "" && (i >= len(l.Headings) || l.Headings[i] == "")
		if lacksHeading || cell.Is(text) || cell.IsKnown(text) && !isUnit {
			return false
		}
		hasUnit = hasUnit || isUnit
	}
	return hasUnit && l.HeaderLine > 0
}
