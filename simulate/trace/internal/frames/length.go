package frames

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A lengthColumn turns the cells of a column into the lengths of frames.
type lengthColumn struct {
	*column
	slot int // its place among a row's selected cells
	unit cell.Unit
	// unitGuessed is set if unit was told from the size of the sample's frames.
	unitGuessed bool
	// unitForced is set if the user gave unit, which then overrides those that cells name.
	unitForced bool
	// cumulative is set for a running clock, whose differences are the frames.
	cumulative bool

	// typicalCell is the median of the sample's cells, as they are written.
	typicalCell float64

	// The last reading of a running clock, in seconds.
	previous    cell.Decimal
	hasPrevious bool
}

// lengths reads a column in the first unit that is stated by the request, the line
// of units, the heading, or usual. That may be NoUnit, and [lengthColumn.infer] must then follow.
func lengths(c *column, request Request, usual cell.Unit) *lengthColumn {
	return &lengthColumn{
		column:      c,
		unit:        cmp.Or(request.Unit, c.statedUnit(), usual),
		unitForced:  request.Unit != cell.NoUnit,
		cumulative:  request.Cumulative,
		typicalCell: lowerMedian(c.values) / c.unitInCells.Seconds(),
	}
}

// isDirect reports whether a cell's number is a frame's length as it stands.
func (l *lengthColumn) isDirect() bool { return !l.cumulative && l.unit != cell.PerSecond }

// infer decides from the sample whether the column is a running clock and what its unit is, where nothing has said so.
func (l *lengthColumn) infer(s *sample) error {
	if l.cumulative && l.unit == cell.PerSecond {
		return rows.Errorf("a frame rate cannot be a running clock; leave out --cumulative or choose another --column")
	}
	if l.holds == rows.TimesOfDay && !slices.ContainsFunc(l.values, func(x float64) bool { return x != math.Trunc(x) }) {
		return rows.ErrorAt(s.HeaderLine, "%q holds times of day in whole seconds, which cannot time a frame; log each frame's length, such as dt=16.7ms", l.title())
	}
	isNamedClock := l.name.Meaning == cell.RunningClock || l.alwaysRises() && namesClock(l.column)
	if l.isDirect() && isNamedClock && l.risesSteadily() && 2*l.rises >= len(l.values) {
		l.cumulative = true
	}
	typical := l.typicalBare()
	switch {
	case typical == 0 && l.unitInCells != cell.NoUnit && !l.unitForced:
		l.unit = l.unitInCells
	case l.unit != cell.NoUnit:
	case typical == 0 && !s.IsWhole:
		return rows.ErrorAt(s.HeaderLine, "the first rows of %q hold no frame time above 0, so its unit cannot be told; give it with --unit", l.title())
	case typical > 0.25 && typical < 2 && !l.name.IsDelta():
		return rows.ErrorAt(s.HeaderLine, "a typical frame in %q is %.3g, which could be seconds or milliseconds; say which with --unit s or --unit ms", l.title(), typical)
	default:
		l.unit = likelyUnit(typical)
		l.unitGuessed = true
	}
	return nil
}

// typicalBare returns the median of the sample's frames whose cells name no unit, as they are written.
func (l *lengthColumn) typicalBare() float64 {
	var frames []float64
	var last *rows.Cell
	for i, parsed := range l.parsed {
		switch {
		case !parsed.HasNumber() || parsed.Unit != cell.NoUnit:
			continue
		case !l.cumulative:
			frames = append(frames, parsed.Decimal().Float())
		case last != nil:
			frames = append(frames, parsed.Decimal().Minus(last.Decimal()))
		}
		last = &l.parsed[i]
	}
	return lowerMedian(frames)
}

// likelyUnit returns the unit in which a typical frame is one that a game might have.
func likelyUnit(typical float64) cell.Unit {
	switch {
	case typical < 2:
		return cell.Seconds
	case typical < 1e3:
		return cell.Milliseconds
	case typical < 1e6:
		return cell.Microseconds
	}
	return cell.Nanoseconds
}

// errNoFrame marks the first reading of a running clock, which only starts it.
var errNoFrame = errors.New("no frame")

// appendPlain is [lengthColumn.read] for the rows of a run, up to the first whose cell is not just a number above 0.
func (l *lengthColumn) appendPlain(walls []float64, run *rows.Run) []float64 {
	if !l.isDirect() {
		return walls
	}
	exp := cell.Decimal{}.In(l.unit).Exp
	first := len(walls)
	walls = slices.Grow(walls, len(run.Rows))[:first+len(run.Rows)]
	return walls[:first+readPlain(walls[first:], run.Cells, run.Width, exp)]
}

// readPlain fills walls from cells that are width apart, times ten to the power exp, and returns how many it could.
func readPlain(walls []float64, cells []rows.Cell, width, exp int) int {
	at := 0
	for i := range walls {
		c := &cells[at]
		number := c.Decimal()
		number.Exp += exp
		wall, ok := number.Quick()
		if !ok || !c.IsBare() || wall <= 0 || wall > clock.MaxDuration {
			return i
		}
		walls[i] = wall
		at += width
	}
	return len(walls)
}

// read returns the seconds of the column's next frame. Its error, if not errNoFrame, says what was expected of the cell.
func (l *lengthColumn) read(c rows.Cell) (float64, error) {
	if !c.HasNumber() {
		return 0, errNoLength
	}
	unit := l.unitOf(c)
	value := c.Decimal().In(unit)
	wall := value.Float()
	switch {
	case l.cumulative && !l.hasPrevious:
		l.previous = value
		l.hasPrevious = true
		return 0, errNoFrame
	case l.cumulative:
		wall = value.Minus(l.previous)
		l.previous = value
	case unit == cell.PerSecond:
		wall = 1 / wall
	}
	switch {
	case wall >= 0 && wall <= clock.MaxDuration: // false for NaN
		return wall, nil
	case wall < 0:
		return 0, errEarlierTime
	case unit == cell.PerSecond:
		return 0, errZeroRate
	}
	return 0, errTooLong
}

func (l *lengthColumn) unitOf(c rows.Cell) cell.Unit {
	if c.Unit != cell.NoUnit && !l.unitForced {
		return c.Unit
	}
	return l.unit
}

// What a bad cell should have been.
var (
	errNoLength    = errors.New("a frame time: a number from 0 up, such as 16.7")
	errEarlierTime = errors.New("a later time than the row above, as the column is a running clock")
	errZeroRate    = errors.New("a frame rate above 0")
	errTooLong     = fmt.Errorf("a frame of at most %.0f seconds; check --unit, or use --cumulative for a running clock", clock.MaxDuration)
)

// sampled returns the frame of each row of the sample, or 0 for a row that gives none.
func (l lengthColumn) sampled() []float64 {
	walls := make([]float64, len(l.parsed))
	for i, parsed := range l.parsed {
		walls[i], _ = l.read(parsed)
	}
	return walls
}
