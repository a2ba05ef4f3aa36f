package column

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// A Column turns cells into frame times.
type Column struct {
	Index      int
	Name       string
	Unnamed    bool // it has no heading, so Name is its number
	Style      number.Style
	Unit       number.Unit
	Cumulative bool // it is a running clock, whose differences are the frames
	// UnitGuessed is set if Unit was told from the size of the sample's frames.
	UnitGuessed bool
	// Doubts are those about cells that have been read.
	Doubts []doubt.Doubt

	// smallest is the least that a cell is expected to hold, as written; 0 if that is not known.
	smallest float64
	isStamps bool // it holds times of day, or durations written as such
	isForced bool // the user's unit overrides those that cells name
	// The last reading of a running clock, in seconds.
	previous    number.Decimal
	hasPrevious bool
}

// Column describes a column. Its unit is the first that is stated by the request,
// the line of units, the heading, or usual, which may be NoUnit.
func (s *Sample) Column(index int, request Request, usual number.Unit) *Column {
	return &Column{
		Index:      index,
		Name:       s.Name(index),
		Unnamed:    s.Headings[index] == "",
		Style:      s.Style(index),
		Unit:       cmp.Or(request.Unit, s.unitBelow(index), parseName(s.Name(index)).unit, usual),
		Cumulative: request.Cumulative,
		smallest:   s.smallestExpected(index),
		isStamps:   s.opensWithStamp(index),
		isForced:   request.Unit != number.NoUnit,
	}
}

// unitBelow returns a column's unit by the line of units, or NoUnit.
func (s *Sample) unitBelow(index int) number.Unit {
	if index >= len(s.Units) {
		return number.NoUnit
	}
	return UnitIn(s.Units[index])
}

// smallestExpected is a quarter of the median of the cells that have only one reading.
func (s *Sample) smallestExpected(index int) float64 {
	style := s.Style(index)
	var sure []float64
	for _, cell := range s.Cells(index) {
		if q, ok := style.Parse([]byte(cell)); ok && !style.IsAmbiguous([]byte(cell)) {
			sure = append(sure, q.Float())
		}
	}
	return lowerMedian(sure) / 4
}

// Continue makes c read as the column of the same name in an earlier capture did.
func (c *Column) Continue(earlier *Column) {
	c.Unit = earlier.Unit
	c.UnitGuessed = earlier.UnitGuessed
	c.Cumulative = earlier.Cumulative
}

// Restart says that another capture begins, so that a running clock gives no frame across the join.
func (c *Column) Restart() { c.hasPrevious = false }

// ErrNoFrame marks a row that is valid but gives no frame.
var ErrNoFrame = errors.New("no frame")

// IsDirect reports whether a cell's number is a frame time as it stands.
func (c *Column) IsDirect() bool { return !c.Cumulative && c.Unit != number.PerSecond }

// Usual converts a number of a direct column, if it is of ordinary size. That is
// all that a long capture holds; [Column.Read] takes any other.
func (c *Column) Usual(d number.Decimal) (wall float64, ok bool) {
	d = d.In(c.Unit)
	if !d.IsSmall() {
		return 0, false
	}
	wall = d.Quotient()
	return wall, wall <= clock.MaxDuration
}

// ReadUsual fills walls from cells of text, up to the first that is not of ordinary size or form, and returns
// how many. The first cell lies between the first two bounds, and each other that many bounds further on.
func (c *Column) ReadUsual(walls []float64, text []byte, bounds []int32, stride int) int {
	if len(walls) == 0 {
		return 0
	}
	done := 0
	if fixed, isFixed := number.FixedLike(text[bounds[0]:bounds[1]-1], c.Style.Point, c.Unit); isFixed {
		done = fixed.Read(walls, text, bounds, stride)
	}
	for i := done; i < len(walls); i++ {
		d, isPlain := number.ParseDigits(scan.Cut(text, bounds[i*stride], bounds[i*stride+1]), c.Style.Point)
		wall, isUsual := c.Usual(d)
		if !isPlain || !isUsual {
			return i
		}
		walls[i] = wall
	}
	return len(walls)
}

// Read returns the frame time of the column's next cell, which stands on that
// line. The first cell of a running clock gives ErrNoFrame.
func (c *Column) Read(cell []byte, line int64) (float64, error) {
	q, ok := parse(cell, c.Style, c.isStamps)
	if !ok || q.Negative {
		return 0, BadCell(line, c.Name, cell, "a frame time: a number from 0 up, such as 16.7")
	}
	if c.smallest > 0 && c.Style.IsAmbiguous(cell) {
		q = c.weighMark(q, cell, line)
	}
	if c.Cumulative {
		c.smallest = q.Float()
	}
	unit := c.Unit
	if q.Unit != number.NoUnit && !c.isForced {
		unit = q.Unit
	}
	value := q.In(unit)
	wall := value.Float()
	switch {
	case c.Cumulative && !c.hasPrevious:
		c.previous = value
		c.hasPrevious = true
		return 0, ErrNoFrame
	case c.Cumulative:
		wall = value.Minus(c.previous)
		c.previous = value
	case unit == number.PerSecond:
		wall = 1 / wall
	}
	if wall >= 0 && wall <= clock.MaxDuration { // false for NaN
		return wall, nil
	}
	return 0, BadCell(line, c.Name, cell, c.expectedInsteadOf(wall))
}

func parse(cell []byte, style number.Style, isStamp bool) (number.Quantity, bool) {
	if !isStamp {
		return style.Parse(cell)
	}
	seconds, ok := number.ParseStamp(cell)
	return number.Quantity{Decimal: seconds, Unit: number.Seconds}, ok
}

// weighMark holds the style's reading of a cell such as `16,700` against the size of
// the other cells, since a file's style can change after its sample.
func (c *Column) weighMark(q number.Quantity, cell []byte, line int64) number.Quantity {
	asDecimal, _ := number.Points.Parse(cell)
	looksDecimal := asDecimal.Float() >= c.smallest
	switch {
	case looksDecimal == (q == asDecimal):
	case c.Style.Unmarked:
		return asDecimal
	case len(c.Doubts) == 0:
		c.Doubts = []doubt.Doubt{doubt.New(doubt.Unit, "%s on line %d was read as %g, but its mark could be a decimal one or a thousands separator; "+
			"save the file with one decimal mark and no separators", fault.Quote(scan.Text(number.Trim(cell))), line, q.Float())}
	}
	return q
}

func (c *Column) expectedInsteadOf(wall float64) string {
	switch {
	case wall < 0:
		return "a later time than the row above, as the column is a running clock"
	case c.Unit == number.PerSecond:
		return "a frame rate above 0"
	}
	return fmt.Sprintf("a frame of at most %.0f seconds; check --unit, or use --cumulative for a running clock", clock.MaxDuration)
}

// BadCell returns the fault of a cell that is not what its column should hold.
func BadCell(line int64, name string, cell []byte, expected string) error {
	return fault.At(line, "%s is %s; expected %s", name, fault.Quote(scan.Text(number.Trim(cell))), expected)
}
