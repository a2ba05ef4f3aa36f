package frames

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A clockColumn is a column that says when each row was written.
type clockColumn struct {
	*column
	slot int
	// seconds is the length of its unit, and tick the least that it can tell, in seconds.
	seconds, tick float64
	// hasOwnUnit is set if the file states that unit, which was not chosen to fit the frames.
	hasOwnUnit bool
	// mayBeScaled is set if it could follow the game's time scale, as Unity's `time` does.
	mayBeScaled bool
	// mayBeDurations is set if by its name it could be a cost that happens to grow.
	mayBeDurations bool
	// isBare is set if its cells are read as they stand, with no unit or date in them.
	isBare bool
	// fromDate is set if it holds dates as plain numbers. It returns them in seconds.
	fromDate func(cell.Decimal) (cell.Decimal, bool)
}

// newClockColumn takes the clock's stated unit, if any, and the frame of each row of the sample.
func newClockColumn(c *column, unit cell.Unit, walls []float64) *clockColumn {
	own := &clockColumn{column: c, seconds: 1, hasOwnUnit: true}
	if c.unitInCells == cell.NoUnit && unit == cell.NoUnit {
		own.fromDate = dateConversion(c.values)
		own.hasOwnUnit = own.fromDate != nil
	}
	intervals, tick := own.sampledIntervals(walls)
	own.isBare = c.unitInCells == cell.NoUnit && own.fromDate == nil
	if own.isBare {
		own.seconds = cmp.Or(unit, fittingUnit(intervals)).Seconds()
	}
	own.tick = tick * own.seconds
	return own
}

// read returns the clock's reading in a cell, in its own unit.
func (c *clockColumn) read(reading rows.Cell) (cell.Decimal, bool) {
	if c.fromDate != nil && reading.HasNumber() {
		return c.fromDate(reading.Decimal())
	}
	return reading.Decimal().In(reading.Unit), reading.HasNumber() && (reading.Unit == cell.NoUnit) == (c.unitInCells == cell.NoUnit)
}

// An interval is a rise of a clock, in its own unit, and the seconds of the frames that ended during it.
type interval struct{ rise, frames float64 }

// sampledIntervals also returns the clock's tick, in its own unit.
func (c *clockColumn) sampledIntervals(walls []float64) (intervals []interval, tick float64) {
	var last cell.Decimal
	var hasLast, stoodStill bool
	var frames float64
	finestDigit := math.MaxInt16
	leastRise := math.Inf(1)
	for i, parsed := range c.parsed {
		reading, ok := c.read(parsed)
		if !ok {
			continue
		}
		finestDigit = min(finestDigit, reading.Exp)
		frames += walls[i]
		rise := reading.Minus(last)
		switch {
		case hasLast && rise == 0:
			stoodStill = true
			continue
		case hasLast && rise > 0:
			intervals = append(intervals, interval{rise: rise, frames: frames})
			leastRise = min(leastRise, rise)
		}
		last = reading
		hasLast = true
		frames = 0
	}
	switch {
	case stoodStill && len(intervals) == 0: // times of day in minutes are the coarsest that logs have
		return nil, 60
	case stoodStill: // it is coarser than its digits
		return intervals, leastRise
	}
	return intervals, math.Pow10(min(finestDigit, 0))
}

// fittingUnit returns the unit in which a clock fits the frames. If none does, it leans
// to the longer span, as samples are far commoner than frames that overlap.
func fittingUnit(intervals []interval) cell.Unit {
	const mostOverlap = 3
	var all interval
	var ratios []float64
	for _, each := range intervals {
		all.rise += each.rise
		all.frames += each.frames
		ratios = append(ratios, each.frames/each.rise)
	}
	units := []cell.Unit{cell.Nanoseconds, cell.Microseconds, cell.Milliseconds, cell.Seconds}
	for _, unit := range units {
		if share := all.frames / (all.rise * unit.Seconds()); share > 0.5 && share < 2 {
			return unit
		}
	}
	typical := lowerMedian(ratios) // which one long gap does not sway
	for _, unit := range units {
		if typical > 0 && typical <= mostOverlap*unit.Seconds() {
			return unit
		}
	}
	return cell.Seconds
}

// dateConversion returns how dates that are written as plain numbers become seconds, or nil if the values are none.
func dateConversion(all []float64) func(cell.Decimal) (cell.Decimal, bool) {
	if len(all) < 2 {
		return nil
	}
	first := all[0]
	risePerRow := (all[len(all)-1] - first) / float64(len(all)-1)
	switch {
	case isDotNetDate(first):
		return fromDotNetTicks
	case first > 36526 && first < 73051 && risePerRow < 2e-5: // the years 2000 to 2099; as seconds, over 50,000 rows in each
		return fromSerialDays
	}
	for _, x := range all {
		if _, ok := fromDateDigits(cell.Decimal{Digits: uint64(x)}); !ok {
			return nil
		}
	}
	return fromDateDigits
}

// isDotNetDate reports whether a number is DateTime.Ticks of this century. As nanoseconds since 1970 it would be about 1990.
func isDotNetDate(x float64) bool { return x > 6.3e17 && x < 6.63e17 }

func fromDotNetTicks(d cell.Decimal) (cell.Decimal, bool) {
	return cell.Decimal{Digits: d.Digits, Exp: d.Exp - 7}, true
}

// fromSerialDays reads a spreadsheet's date.
func fromSerialDays(d cell.Decimal) (cell.Decimal, bool) {
	for d.Digits > 1e15 { // so that the product fits
		d.Digits /= 10
		d.Exp++
	}
	return cell.Decimal{Digits: d.Digits * 864, Exp: d.Exp + 2}, true
}

// fromDateDigits reads a date such as 20260131120001.
func fromDateDigits(d cell.Decimal) (cell.Decimal, bool) {
	moment, err := time.Parse("20060102150405", strconv.FormatUint(d.Digits, 10))
	isOurCentury := err == nil && moment.Year()/100 == 20
	return cell.Decimal{Digits: uint64(max(moment.Unix(), 0))}, isOurCentury && d.Exp == 0
}
