package trace

import (
	"bytes"
	"errors"
	"fmt"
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

// usual reads a cell of bare digits, which is all that a long capture holds. It
// declines anything else.
func (c *column) usual(cell []byte) (wall float64, ok bool) {
	d, ok := parseDigits(cell, c.point)
	if d.exp += c.unit.exp(); !ok || !d.isSmall() {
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
	text, bounds, next, before := t.text, t.bounds, t.first+t.count+1, len(walls)
	for _, end := range t.rowEnds[t.handed:] {
		cell := next + c.index
		if cell+1 >= int(end) || t.tidy && cell+2 < int(end) || t.counted && text[bounds[next]] > '9' {
			break
		}
		wall, ok := c.usual(text[bounds[cell] : bounds[cell+1]-1])
		if !ok {
			break
		}
		walls, next = append(walls, wall), int(end)
	}
	t.pass(len(walls) - before)
	return walls
}

// frameTime reads the current row's cell of c, in seconds.
func (t *table) frameTime(c *column) (float64, error) {
	if wall, ok := c.usual(t.cell(c.index)); ok && c.isDirect() && !t.isShort() && !t.counted && !t.tidy {
		return wall, nil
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
		t.skipRow()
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

func (t *table) skipRow() {
	if t.skipped++; t.skipped == 1 {
		t.firstSkipped = t.line
	}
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
