package table

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// ErrSkipped marks a row that should have given a frame, and is left out.
var ErrSkipped = errors.New("the row has no frame time")

// FrameTime reads the current row's cell of c, in seconds. A row without a frame
// gives ErrSkipped if the user should hear of it, and otherwise [column.ErrNoFrame].
func (t *Table) FrameTime(c *column.Column) (float64, error) {
	cell := t.Rows.Cell(c.Index)
	if c.IsDirect() && t.IsUsual() && !t.fit.opensWithCounter {
		d, isPlain := number.ParseDigits(cell, c.Style.Point)
		if wall, isUsual := c.Usual(d); isPlain && isUsual {
			return wall, nil
		}
	}
	if t.IsEmpty() {
		return 0, column.ErrNoFrame
	}
	if t.fit.opensWithCounter && isFooter(t.Rows.Cell(0)) {
		return 0, ErrSkipped
	}
	if err := t.CheckFit(c.Index); err != nil {
		return 0, err
	}
	if number.IsMissing(cell) || t.IsShort() {
		return 0, ErrSkipped
	}
	return c.Read(cell, t.Rows.Line())
}

// AppendUsual appends the frames of the rows that are left in the current block,
// up to the first that is in any way unusual. The column must be direct. It leaves
// the block's last row, so that what stands beside the frames is read now and then.
func (t *Table) AppendUsual(walls []float64, c *column.Column) []float64 {
	block, rowEnds, start := t.Rows.Ahead()
	if len(rowEnds) < 2 || t.sawForeign {
		return walls
	}
	text := block.Text
	bounds := block.Bounds
	width := t.fit.usualWidth
	rows := t.countUsualRows(block, rowEnds[:len(rowEnds)-1], start)
	before := len(walls)
	walls = slices.Grow(walls, rows)[:before+rows]
	walls = walls[:before+c.ReadUsual(walls[before:], text, bounds[start+c.Index:], width)]
	first := start + width*(len(walls)-before)
	// One search of all those rows costs far less than one of each.
	for i := range len(t.fit.foreign) {
		if bytes.IndexByte(text[bounds[start]:bounds[first]], t.fit.foreign[i]) >= 0 {
			t.sawForeign = true
			return walls[:before]
		}
	}
	t.Rows.Pass(len(walls) - before)
	return walls
}

// countUsualRows returns how many of those rows, the first of whose cells has that index, are as wide as most and open as they do.
func (t *Table) countUsualRows(block *scan.Block, rowEnds []int32, first int) int {
	// A row may not open as a comment does, nor with a word where the others count.
	highestOpening := byte(math.MaxUint8)
	if t.fit.opensWithCounter {
		highestOpening = '9'
	}
	text := block.Text
	bounds := block.Bounds
	width := t.fit.usualWidth
	for i, end := range rowEnds {
		opening := text[bounds[first]]
		first += width
		if int(end) != first || !scan.OpensRow(opening) || opening > highestOpening {
			return i
		}
	}
	return len(rowEnds)
}

var footerWords = []string{"total", "totals", "grand total", "sum", "average", "avg", "mean", "median", "min", "max", "count"}

// isFooter reports whether a counter's cell labels a row that sums up the others.
func isFooter(cell []byte) bool {
	return len(cell) > 0 && cell[0] > '9' && isOneOf(bytes.TrimRight(number.Trim(cell), ":"), footerWords)
}

func isOneOf(cell []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.EqualFold(cell, []byte(word)) })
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
