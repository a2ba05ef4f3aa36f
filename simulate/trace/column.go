package trace

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/aego-tools/aego/simulate/clock"
)

// A column turns cells into frame times.
type column struct {
	index int
	name  string
	style
	unit       unit
	forced     bool // Options.Unit overrides the units that cells name
	cumulative bool
	previous   decimal
	started    bool
}

// newColumn describes a column whose unit is u, unless an option or its name says otherwise.
func (t *table) newColumn(index int, u unit) *column {
	c := &column{index: index, name: t.columnName(index), style: styleOf(t.sampled(index)), unit: u, cumulative: t.opts.Cumulative}
	if _, named := parseName(c.name); named != noUnit {
		c.unit = named
	}
	if index < len(t.units) && unitNamed([]byte(fold(t.units[index]))) != noUnit {
		c.unit = unitNamed([]byte(fold(t.units[index])))
	}
	if t.opts.Unit != "" {
		c.unit, c.forced = unitNamed([]byte(t.opts.Unit)), true
	}
	return c
}

// errNoFrame marks a row that is valid but gives no frame.
var errNoFrame = errors.New("no frame")

// seconds converts a number of ordinary size, which is all that a long capture
// holds. It declines any other.
func (c *column) seconds(d decimal) (wall float64, ok bool) {
	if d.exp += c.unit.exp(); !d.isSmall() {
		return 0, false
	}
	wall = d.quotient()
	return wall, wall <= clock.MaxDuration
}

// isDirect reports whether a cell's number is a frame time as it stands.
func (c *column) isDirect() bool { return !c.cumulative && c.unit != perSecond }

// usualRows appends the frames of the rows that are left in the scanner's block,
// up to the first that is in any way unusual.
func (t *table) usualRows(c *column, walls []float64) []float64 {
	text, bounds, first, before := t.text, t.bounds, t.first+t.count, len(walls)
	// A row may not open as a comment does, nor with a word where the others count.
	lowest, highest, spare := byte('0'), byte(0xFF), math.MaxInt32
	if t.counted {
		highest = '9'
	}
	if t.tidy {
		spare = 1
	}
	for _, end := range t.rowEnds[t.handed:] {
		cell := first + c.index
		if opening := text[bounds[first]]; uint(int(end)-cell-1) >= uint(spare) || opening < lowest || opening > highest {
			break
		}
		d, ok := parseDigits(between(text, bounds[cell], bounds[cell+1]), c.point)
		wall, usual := c.seconds(d)
		if !ok || !usual {
			break
		}
		walls, first = append(walls, wall), int(end)
	}
	t.pass(len(walls) - before)
	return walls
}

// frameTime reads the current row's cell of c, in seconds.
func (t *table) frameTime(c *column) (float64, error) {
	if d, ok := parseDigits(t.cell(c.index), c.point); ok && c.isDirect() && !t.isShort() && !t.counted && !t.tidy {
		if wall, ok := c.seconds(d); ok {
			return wall, nil
		}
	}
	q, err := t.quantity(c)
	if err != nil {
		return 0, err
	}
	d, u := q.decimal, c.unit
	if q.unit != noUnit && !c.forced {
		u = q.unit
	}
	d.exp += u.exp()
	wall := d.float()
	switch {
	case c.cumulative:
		wall, c.previous = d.minus(c.previous), d
		if !c.started {
			c.started = true
			return 0, errNoFrame
		}
	case u == perSecond:
		wall = 1 / wall
	}
	if !(wall >= 0 && wall <= clock.MaxDuration) {
		return 0, t.impossible(c, wall)
	}
	return wall, nil
}

func (t *table) quantity(c *column) (quantity, error) {
	cell := t.cell(c.index)
	if t.isEmpty() {
		return quantity{}, errNoFrame
	}
	if isMissing(cell) || t.counted && isFooter(t.cell(0)) || t.isShort() {
		t.skipped.add(t.line)
		return quantity{}, errNoFrame
	}
	if extra := t.cell(c.index + 1); t.tidy && len(extra) > 0 && isDigit(extra[0]) && allDigits(cell) {
		return quantity{}, t.errorf(t.line, "%s", splitNumber)
	}
	q, ok := c.parse(cell)
	if !ok || q.negative {
		return q, t.badCell(c.index, "a frame time: a number from 0 up, such as 16.7")
	}
	return q, nil
}

func (t *table) impossible(c *column, wall float64) error {
	switch {
	case wall < 0:
		return t.badCell(c.index, "a later time than the row above, as the column is a running clock")
	case c.unit == perSecond:
		return t.badCell(c.index, "a frame rate above 0")
	}
	return t.badCell(c.index, fmt.Sprintf("a frame of at most %.0f seconds; check --unit, or use --cumulative for a running clock", clock.MaxDuration))
}

func (t *table) badCell(index int, want string) error {
	return t.errorf(t.line, "%s is %s; expected %s", t.columnName(index), excerpt(text(trim(t.cell(index)))), want)
}

func excerpt(cell string) string {
	if runes := []rune(cell); len(runes) > 40 {
		cell = string(runes[:40]) + "…"
	}
	return strconv.Quote(cell)
}

// isFooter reports whether a counter's cell labels a row that a spreadsheet sums up.
func isFooter(cell []byte) bool {
	return len(cell) > 0 && cell[0] > '9' && isOneOf(bytes.TrimRight(trim(cell), ":"), "total", "totals", "grand total", "sum", "average", "avg", "mean", "median", "min", "max", "count")
}
