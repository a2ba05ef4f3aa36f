package rows

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// A fit is what the sample leads a table to expect of every row. A row that is
// written in another way would put the wrong number under the frames' heading.
type fit struct {
	sep      byte
	index    int // of the frames' column
	rowsGrow bool

	usualWidth int
	// widest is the most cells that a row may have without a look at its commas.
	widest int
	// wholeWidth is the fewest cells of a sampled row. A last line with fewer was cut short.
	wholeWidth int
	// alignedWidth is the cells below which a row aligned with spaces has a gap, so
	// that its cells cannot be told apart. It is 0 for other separators.
	alignedWidth int

	// numeric says which columns hold numbers, up to the one after the frames.
	numeric []bool
	// foreign are separators that the rows lack, and that decimal commas could hide.
	foreign string
	// opensWithCounter is set if the first column numbers the frames.
	opensWithCounter bool
}

// fitFor takes the column that holds the frames' lengths.
func (t *delimited) fitFor(index int) fit {
	l := &t.layout
	s := t.sample
	f := fit{sep: l.Sep, index: index, rowsGrow: l.RowsGrow, widest: len(s.Headings), wholeWidth: t.wholeWidth}
	f.usualWidth = t.medianWidth(index + 1)
	if mostHavePoints(s.Cells(index)) { // so cells past the header are no halves of numbers
		f.widest = max(f.widest, f.usualWidth)
	}
	f.usualWidth = min(f.usualWidth, f.widest)
	if l.Sep == Spaces {
		f.alignedWidth = min(t.medianWidth(1), l.required())
	}
	wordColumns := 0
	for i := range min(index+2, len(s.Headings)) {
		f.numeric = append(f.numeric, i == index || len(s.Rows) > 0 && i < len(s.Rows[0]) && cell.Is(s.Rows[0][i]))
		if !f.numeric[i] {
			wordColumns++
		}
	}
	f.opensWithCounter = index > 0 && f.numeric[0] && (cell.IsCounterName(s.Headings[0]) || cell.CountsUp(s.Cells(0)))
	// `12;16,7` has as many commas as `12,16.7`. Two columns of words would leave it too few.
	if l.Sep == ',' && wordColumns < 2 {
		for _, sep := range otherSeparators(',') {
			if strings.IndexByte(t.firstRow, sep) < 0 {
				f.foreign += string(sep)
			}
		}
	}
	return f
}

func otherSeparators(sep byte) []byte {
	return slices.DeleteFunc([]byte(Delimiters+string(Spaces)), func(other byte) bool { return other == sep })
}

func mostHavePoints(cells []string) bool {
	points := 0
	for _, text := range cells {
		if strings.Contains(text, ".") {
			points++
		}
	}
	return 2*points > len(cells)
}

// medianWidth is that of the sampled rows that have at least so many cells.
func (t *delimited) medianWidth(least int) int {
	widths := slices.DeleteFunc(slices.Clone(t.widths), func(width int) bool { return width < least })
	if len(widths) == 0 {
		return len(t.layout.Headings)
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// surelyHolds reports whether a row is like the sample's, by its width and its frame's length.
func (f *fit) surelyHolds(width int, length *Cell) bool {
	return length.State == Number && (width == f.usualWidth || f.rowsGrow && width > f.usualWidth && length.exp < 0)
}

// isShort reports whether a row lacks cells that it cannot be read without.
func (f *fit) isShort(row *Row) bool {
	return row.IsOpen && int(row.Width) < f.wholeWidth || int(row.Width) < f.alignedWidth
}

var separatorNames = map[byte]string{'\t': "tabs", ';': "semicolons", '|': "bars", ',': "commas", Spaces: "spaces"}

// check says what is wrong with a row that is not cut as the sample was, or returns "".
func (f *fit) check(text []byte, cells [][]byte) string {
	if f.sep == noSeparator { // a row of one cell is read whole, or refused
		return ""
	}
	if sep, ok := f.otherSeparator(text, cells); ok {
		return fmt.Sprintf("this row is separated by %s, unlike those above; save the whole file with one separator", separatorNames[sep])
	}
	if f.sep == ',' && len(cells) > f.widest && f.splitsNumber(text, cells) {
		return "a row has more cells than the header, as if commas both separated cells and stood inside numbers; " +
			"save the file with semicolons, quotes or decimal points"
	}
	return ""
}

// otherSeparator returns the one at which a row must be cut to have its numbers in the right columns.
func (f *fit) otherSeparator(text []byte, cells [][]byte) (byte, bool) {
	isWide := f.index < len(cells) && len(cells) >= f.usualWidth
	hasForeign := func(text []byte) bool { return bytes.ContainsAny(text, f.foreign) }
	if isWide && (f.foreign == "" || !slices.ContainsFunc(cells[:min(len(cells), f.index+2)], hasForeign)) {
		return 0, false
	}
	for _, sep := range otherSeparators(f.sep) {
		if bytes.IndexByte(text, sep) >= 0 && f.holdsFor(splitLine(string(text), sep)) {
			return sep, true
		}
	}
	return 0, false
}

// holdsFor reports whether cells have numbers where the sample has them, and
// elsewhere no text that the table's own separator would have cut.
func (f *fit) holdsFor(cells []string) bool {
	if len(cells) < 2 || len(cells) <= f.index || !cell.Is(cells[f.index]) {
		return false
	}
	for i, isNumeric := range f.numeric[:min(len(cells), len(f.numeric))] {
		isWord := !cell.Is(cells[i]) && !cell.IsMissing([]byte(cells[i]))
		if isWord && (isNumeric || strings.IndexByte(cells[i], f.sep) >= 0) {
			return false
		}
	}
	return true
}

// splitsNumber reports whether a row that has too many cells could owe them to a
// comma inside its frame time, or inside a number before that.
func (f *fit) splitsNumber(text []byte, cells [][]byte) bool {
	length := cells[f.index]
	next := cells[f.index+1]
	isCutAtLength := isWhole(length) && len(next) > 0 && cell.IsDigit(next[0])
	if f.rowsGrow { // a longer row is then no sign by itself
		hasPoints := bytes.IndexByte(text, '.') >= 0
		return isCutAtLength && (!hasPoints || isThousands(length, next))
	}
	for i := range f.index {
		if isThousands(cells[i], cells[i+1]) {
			return true
		}
	}
	return isCutAtLength
}

func isWhole(text []byte) bool { return len(text) > 0 && cell.AllDigits(text) }

// isThousands reports whether two cells could be the halves of `1,016.5`.
func isThousands(left, right []byte) bool {
	whole, _, _ := bytes.Cut(right, []byte("."))
	return isWhole(left) && cell.IsGrouped(slices.Concat(left, []byte(","), whole))
}

// isFooter reports whether a counter's cell labels a row that sums up the others.
func isFooter(text []byte) bool {
	var buf [16]byte
	switch string(cell.Lower(buf[:0], bytes.TrimRight(text, ":"))) {
	case "total", "totals", "grand total", "sum", "average", "avg", "mean", "median", "min", "max", "count":
		return true
	}
	return false
}
