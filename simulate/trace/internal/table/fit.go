package table

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// A fit is what the sample leads a table to expect of every row. A row that is
// written in another way would put the wrong number under the frames' heading.
type fit struct {
	// wholeWidth is the fewest cells of a sampled row. A last line with fewer was cut short.
	wholeWidth int
	// alignedWidth is the cells below which a row aligned with spaces has a gap, so
	// that its cells cannot be told apart. It is 0 for other separators.
	alignedWidth int

	// The rest is known once the frames' column is.

	usualWidth int
	// widest is the most cells that a row may have without a look at its commas.
	widest int
	// numeric says which columns open with a number, up to the one after the frames.
	numeric []bool
	// foreign are separators that the rows lack, and that decimal commas could hide.
	foreign string
	// opensWithCounter is set if the first column numbers the frames.
	opensWithCounter bool
}

// Expect says which column holds the frame times. It must be called before the
// first row, and again for each new sample.
func (t *Table) Expect(index int) {
	s := t.Sample
	f := &t.fit
	f.usualWidth = t.medianWidth(index + 1)
	f.widest = len(s.Headings)
	if mostHavePoints(s.Cells(index)) { // so cells past the header are no halves of numbers
		f.widest = max(f.widest, f.usualWidth)
	}
	f.usualWidth = min(f.usualWidth, f.widest)
	f.opensWithCounter = index > 0 && s.IsCounter(0) && s.IsNumeric(0)
	f.numeric = nil
	words := 0
	for i := range min(index+2, len(s.Headings)) {
		f.numeric = append(f.numeric, i == index || t.opensWithNumber(i))
		if !f.numeric[i] {
			words++
		}
	}
	// `12;16,7` has as many commas as `12,16.7`. Two columns of words would leave it too few.
	if t.layout.Sep == ',' && words < 2 && len(s.Rows) > 0 {
		first := strings.Join(s.Rows[0].Cells, "")
		for _, sep := range otherSeparators(',') {
			if strings.IndexByte(first, sep) < 0 {
				f.foreign += string(sep)
			}
		}
	}
}

func (t *Table) opensWithNumber(index int) bool {
	rows := t.Sample.Rows
	return len(rows) > 0 && index < len(rows[0].Cells) && number.Is(rows[0].Cells[index])
}

func otherSeparators(sep byte) []byte {
	return slices.DeleteFunc([]byte(scan.Delimiters+string(scan.Spaces)), func(other byte) bool { return other == sep })
}

func mostHavePoints(cells []string) bool {
	points := 0
	for _, cell := range cells {
		if strings.Contains(cell, ".") {
			points++
		}
	}
	return 2*points > len(cells)
}

// medianWidth is that of the sampled rows that have at least so many cells.
func (t *Table) medianWidth(least int) int {
	widths := slices.DeleteFunc(slices.Clone(t.widths), func(width int) bool { return width < least })
	if len(widths) == 0 {
		return len(t.layout.Headings)
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// IsShort reports whether the current row lacks cells that it cannot be read without.
func (t *Table) IsShort() bool {
	count := t.Rows.Count()
	return t.Rows.IsOpen() && count < t.fit.wholeWidth || count < t.fit.alignedWidth
}

// IsUsual reports whether the current row surely fits, without a look at its cells.
func (t *Table) IsUsual() bool {
	return t.Rows.Count() == t.fit.usualWidth && t.fit.foreign == "" && !t.Rows.IsOpen()
}

// CheckFit refuses the current row if it is not cut as the sample was, so that the
// cell at index is not its frame time.
func (t *Table) CheckFit(index int) error {
	if t.scanner == nil || t.layout.Sep == scan.NoSeparator { // a row of one cell is read whole, or refused
		return nil
	}
	if err := t.checkSeparator(index); err != nil {
		return err
	}
	if t.layout.Sep != ',' || t.Rows.Count() <= t.fit.widest {
		return nil
	}
	if t.splitsNumber(index) {
		return fault.At(t.Rows.Line(), "a row has more cells than the header, as if commas both separated cells and stood inside numbers; "+
			"save the file with semicolons, quotes or decimal points")
	}
	if t.RowsGrow {
		t.fit.widest = t.Rows.Count()
		t.fit.usualWidth = t.Rows.Count()
	}
	return nil
}

var separatorNames = map[byte]string{'\t': "tabs", ';': "semicolons", '|': "bars", ',': "commas", scan.Spaces: "spaces"}

// checkSeparator refuses a row that has its numbers in the right columns only
// when it is cut at another separator.
func (t *Table) checkSeparator(index int) error {
	rows := t.Rows
	isWide := index < rows.Count() && rows.Count() >= t.fit.usualWidth
	if isWide && !bytes.ContainsAny(rows.Cells(0, min(rows.Count(), index+2)), t.fit.foreign) {
		return nil
	}
	line := rows.Cells(0, rows.Count())
	for _, sep := range otherSeparators(t.layout.Sep) {
		if bytes.IndexByte(line, sep) >= 0 && t.fitsAsCut(scan.Split(string(line), sep), index) {
			return fault.At(rows.Line(), "this row is separated by %s, unlike those above; save the whole file with one separator", separatorNames[sep])
		}
	}
	return nil
}

// fitsAsCut reports whether cells have numbers where the sample has them, and
// elsewhere no text that the table's own separator would have cut.
func (t *Table) fitsAsCut(cells []string, index int) bool {
	if len(cells) < 2 || len(cells) <= index || !number.Is(cells[index]) {
		return false
	}
	for i, isNumeric := range t.fit.numeric[:min(len(cells), len(t.fit.numeric))] {
		switch cell := cells[i]; {
		case number.Is(cell) || number.IsMissing([]byte(cell)):
		case isNumeric || strings.IndexByte(cell, t.layout.Sep) >= 0:
			return false
		}
	}
	return true
}

// splitsNumber reports whether a row that has too many cells could owe them to a
// comma inside its frame time, or inside a number before that.
func (t *Table) splitsNumber(index int) bool {
	rows := t.Rows
	next := number.Trim(rows.Cell(index + 1))
	isCutAtFrame := isWhole(rows.Cell(index)) && len(next) > 0 && number.IsDigit(next[0])
	if t.RowsGrow { // a longer row is then no sign by itself
		hasPoints := bytes.IndexByte(rows.Cells(0, rows.Count()), '.') >= 0
		return isCutAtFrame && (!hasPoints || isThousands(rows.Cell(index), next))
	}
	for i := range min(index, rows.Count()-1) {
		if isThousands(rows.Cell(i), rows.Cell(i+1)) {
			return true
		}
	}
	return isCutAtFrame
}

func isWhole(cell []byte) bool {
	cell = number.Trim(cell)
	return len(cell) > 0 && number.AllDigits(cell)
}

// isThousands reports whether two cells could be the halves of `1,016.5`.
func isThousands(left, right []byte) bool {
	whole, _, _ := bytes.Cut(right, []byte("."))
	return isWhole(left) && number.IsGrouped(slices.Concat(number.Trim(left), []byte(","), whole))
}
