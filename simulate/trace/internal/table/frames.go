package table

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// ErrSkipped marks a row that should have given a frame, and is left out.
var ErrSkipped = errors.New("the row has no frame time")

// FrameTime reads the current row's cell of c, in seconds. A row without a frame
// gives ErrSkipped if the user should hear of it, and otherwise [column.ErrNoFrame].
func (t *Table) FrameTime(c *column.Column) (float64, error) {
	cell := t.Rows.Cell(c.Index)
	if c.IsDirect() && !t.IsShort() && !t.opensWithCounter && !t.timeIsLastCell {
		d, isPlain := number.ParseDigits(cell, c.Style.Point)
		if wall, isUsual := c.Usual(d); isPlain && isUsual {
			return wall, nil
		}
	}
	switch {
	case t.IsEmpty():
		return 0, column.ErrNoFrame
	case number.IsMissing(cell), t.IsShort(), t.opensWithCounter && isFooter(t.Rows.Cell(0)):
		return 0, ErrSkipped
	case t.timeIsLastCell && isSplitNumber(cell, t.Rows.Cell(c.Index+1)):
		return 0, splitNumber(t.Rows.Line())
	}
	return c.Read(cell, t.Rows.Line())
}

// AppendUsual appends the frames of the rows that are left in the current block,
// up to the first that is in any way unusual. The column must be direct.
func (t *Table) AppendUsual(walls []float64, c *column.Column) []float64 {
	// A row may not open as a comment does, nor with a word where the others count.
	highestOpening := byte(math.MaxUint8)
	if t.opensWithCounter {
		highestOpening = '9'
	}
	mostCellsAfter := math.MaxInt32
	if t.timeIsLastCell {
		mostCellsAfter = 0
	}
	block, rowEnds, first := t.Rows.Ahead()
	text := block.Text
	bounds := block.Bounds
	before := len(walls)
	for _, end := range rowEnds {
		cell := first + c.Index
		opening := text[bounds[first]]
		cellsAfter := uint(int(end) - cell - 1) // huge if the row is too short
		if cellsAfter > uint(mostCellsAfter) || opening < '0' || opening > highestOpening {
			break
		}
		d, isPlain := number.ParseDigits(scan.Cut(text, bounds[cell], bounds[cell+1]), c.Style.Point)
		wall, isUsual := c.Usual(d)
		if !isPlain || !isUsual {
			break
		}
		walls = append(walls, wall)
		first = int(end)
	}
	t.Rows.Pass(len(walls) - before)
	return walls
}

// ExpectFooters makes the table skip a spreadsheet's totals, if a frame counter
// opens its rows and the frame times are at index.
func (t *Table) ExpectFooters(index int) {
	t.opensWithCounter = index > 0 && t.Sample.IsCounter(0) && t.Sample.IsNumeric(0)
}

var footerWords = []string{"total", "totals", "grand total", "sum", "average", "avg", "mean", "median", "min", "max", "count"}

// isFooter reports whether a counter's cell labels a row that sums up the others.
func isFooter(cell []byte) bool {
	return len(cell) > 0 && cell[0] > '9' && isOneOf(bytes.TrimRight(number.Trim(cell), ":"), footerWords)
}

func isOneOf(cell []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.EqualFold(cell, []byte(word)) })
}

// CheckCommas refuses `1,16,7` under `frame,dt`, which would read as 16. A column
// that the user asked for is refused only if most rows are like that.
func (t *Table) CheckCommas(index int, wasAsked bool) error {
	if t.sep != ',' {
		return nil
	}
	var longer, split []column.Row
	for _, row := range t.Sample.Rows {
		if len(row.Cells) <= len(t.Sample.Headings) {
			continue
		}
		longer = append(longer, row)
		whole := row.Cells[index]
		rest := row.Cells[index+1]
		if whole != "" && rest != "" && number.AllDigits([]byte(whole+strings.Replace(rest, ".", "", 1))) {
			split = append(split, row)
		}
	}
	t.timeIsLastCell = len(longer) == 0 && index == len(t.Sample.Headings)-1
	if len(split) == 0 || wasAsked && 2*len(split) <= len(t.Sample.Rows) {
		return nil
	}
	return splitNumber(split[0].Line)
}

func isSplitNumber(cell, next []byte) bool {
	return len(next) > 0 && number.IsDigit(next[0]) && number.AllDigits(cell)
}

func splitNumber(line int64) error {
	return fault.At(line, "a row has more cells than the header, as if commas both separated cells and stood inside numbers; "+
		"save the file with semicolons, quotes or decimal points")
}

// Skipped counts rows without a frame time.
type Skipped struct{ count, firstLine int64 }

// Add counts the row on that line.
func (s *Skipped) Add(line int64) { s.Merge(Skipped{count: 1, firstLine: line}) }

// Merge counts the rows of other too.
func (s *Skipped) Merge(other Skipped) {
	if s.count == 0 || other.count > 0 && other.firstLine < s.firstLine {
		s.firstLine = other.firstLine
	}
	s.count += other.count
}

// Warnings returns the one warning for all the rows, if there are any.
func (s Skipped) Warnings() []string {
	switch s.count {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("skipped 1 row that has no frame time or is cut short, on line %d", s.firstLine)}
	}
	return []string{fmt.Sprintf("skipped %d rows that have no frame time or are cut short, the first on line %d", s.count, s.firstLine)}
}
