package doubt

import (
	"math"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// A Clock is a column that says when each row was written. The frames should add
// up to the time that it spans.
//
// A stretch is rows over which it runs on. Where it falls, another capture has
// begun, and each stretch is measured by itself.
type Clock struct {
	Name string
	Unit number.Unit // NoUnit if nothing states it
	// MayBeScaled is set if it could follow the game's time scale, as Unity's does.
	MayBeScaled bool
	// MayBeDurations is set if by its name it could be a cost that happens to grow. It is then no evidence where it spans too little.
	MayBeDurations bool
	// BesideRates is set if the frames are rates, which are often smoothed. One gap in the clock is then evidence too.
	BesideRates bool

	isRead      bool
	readings    int64 // of this stretch
	first, last reading
	opening     reading // of the first stretch

	// Over the stretches that have ended:
	stretches int
	span      float64 // in the clock's own unit
	frames    float64 // seconds
	ends      float64 // the longer of each one's first and last frame

	rises, falls int64
	stoodStill   bool
	leastRise    float64
	mostRise     float64
	longestFrame float64
	finestDigit  int // the lowest exponent of a reading
	gaps         gaps
}

// A reading is what the clock showed beside a frame.
type reading struct {
	time  number.Decimal
	wall  float64 // the frame
	total float64 // the sum of all frames up to and including it
}

// startupRows may hold a made-up length while the game still loads, so a jump among them hides no hitch of play.
const startupRows = 2

// See takes the clock's reading beside a frame of wall seconds, with which all
// frames so far add up to total. Rows may be passed over.
func (c *Clock) See(time number.Decimal, wall, total float64) {
	now := reading{time: time, wall: wall, total: total}
	if !c.isRead {
		c.isRead = true
		c.opening = now
		c.finestDigit = time.Exp
	}
	c.finestDigit = min(c.finestDigit, time.Exp)
	if c.readings > 0 {
		rise := time.Minus(c.last.time)
		if c.readings > startupRows {
			c.gaps.note(c.last, now, rise)
		}
		c.note(rise)
	}
	if c.readings == 0 {
		c.first = now
	}
	c.last = now
	c.longestFrame = max(c.longestFrame, wall)
	c.readings++
}

func (c *Clock) note(rise float64) {
	switch {
	case rise < 0:
		c.falls++
		c.endStretch()
	case rise == 0:
		c.stoodStill = true
	default:
		if c.rises == 0 || rise < c.leastRise {
			c.leastRise = rise
		}
		c.rises++
		c.mostRise = max(c.mostRise, rise)
	}
}

// Restart says that a header has come, after which the clock may have jumped. A
// log that repeats its header every row or two is still one stretch.
func (c *Clock) Restart() {
	if c.readings > 2 {
		c.endStretch()
	}
}

func (c *Clock) endStretch() {
	if c.readings > 1 {
		c.stretches++
		c.span += c.last.time.Minus(c.first.time)
		c.frames += c.last.total - c.first.total + c.first.wall
		c.ends += max(c.first.wall, c.last.wall)
	}
	c.readings = 0
}

// tick returns the least that the clock can tell, in its own unit.
func (c *Clock) tick() float64 {
	if c.stoodStill { // it is coarser than its digits
		return c.leastRise
	}
	return math.Pow10(c.finestDigit)
}

// A fit is how the frames compare with a clock that is read in one unit.
type fit struct {
	clock       *Clock
	perUnit     float64 // the seconds in that unit
	span        float64 // seconds
	under, over bool
}

// The frames agree with a clock if they add up to between these shares of its span.
const lowestShare, highestShare = 0.9, 1.1

func (c *Clock) fitIn(unit number.Unit) fit {
	perUnit := number.Decimal{Digits: 1}.In(unit).Float()
	span := float64(c.span * perUnit)
	ticks := float64(float64(c.stretches) * c.tick() * perUnit)
	// N rows span only N-1 frames, and nothing says at which end of its frame a row is written.
	return fit{
		clock:   c,
		span:    span,
		perUnit: perUnit,
		under:   c.frames+ticks < lowestShare*span,
		over:    c.frames-c.ends-ticks > highestShare*span,
	}
}

// bestFit reads a clock without a unit in the one that fits. If none does, it
// leans to the longer span, as samples are far commoner than frames that overlap.
func (c *Clock) bestFit() fit {
	if c.Unit != number.NoUnit {
		return c.fitIn(c.Unit)
	}
	const mostOverlap = 3
	best := c.fitIn(clockUnits[0])
	for _, unit := range clockUnits[1:] {
		next := c.fitIn(unit)
		if best.under && (!next.over || c.frames <= mostOverlap*next.span || next.fitsLastFrame()) {
			best = next
		}
	}
	return best
}

// fitsLastFrame reports whether the clock rises by about an ordinary frame a row,
// so that only some impossible frames are over it.
func (f fit) fitsLastFrame() bool {
	c := f.clock
	share := c.last.wall / (f.span / float64(c.rises))
	return share > 0.5 && share < 2
}

// judgeClocks doubts a file that has clocks, none of which agrees with its frames.
// One is enough, since another may count something else, such as time spent loading.
func judgeClocks(e Evidence) []Doubt {
	var doubts []Doubt
	for _, c := range e.Clocks {
		c.endStretch()
		if !c.risesSteadily() {
			continue
		}
		f := c.bestFit()
		switch {
		case !f.under && !f.over:
			return f.doubtGap()
		case f.over && c.MayBeDurations:
		case !c.MayBeScaled || f.isPastAnyScale():
			doubts = append(doubts, f.doubt(e))
		}
	}
	return doubts[:min(len(doubts), 1)]
}

// risesSteadily tells a clock from a column of durations that changes its level once or twice.
func (c *Clock) risesSteadily() bool {
	const fewestTicks = 3
	return c.span > 0 && 2*c.falls <= c.rises && (!c.stoodStill || c.rises >= fewestTicks)
}

// GapTo returns the seconds between this clock's last frame and the first frame
// of next, which reads the same column. Both must have been weighed.
func (c *Clock) GapTo(next *Clock) float64 {
	if !c.isRead || !next.isRead || c.Unit == number.NoUnit && c.span == 0 {
		return 0
	}
	between := float64(next.opening.time.Minus(c.last.time) * c.bestFit().perUnit)
	return between - max(c.last.wall, next.opening.wall)
}

// isPastAnyScale reports whether the span is too long even for a game on fast forward.
func (f fit) isPastAnyScale() bool {
	const highestScale = 10
	return f.under && highestScale*f.clock.frames < f.span
}

func (f fit) doubt(e Evidence) Doubt {
	frames := clock.FormatDuration(f.clock.frames)
	span := clock.FormatDuration(f.span)
	if widest, isMissing := f.missingGap(); isMissing && f.clock.frames >= lowestShare*(f.span-widest.uncovered) {
		return widest.doubt(f.clock.Name)
	}
	if f.under {
		advice := e.howToRecord()
		if share := f.span / f.clock.frames; f.clock.Unit == number.NoUnit && share > 9.5 && share < 10.5 { // as ticks of 100 ns would give
			advice += `; or, if that column counts a timer's ticks, head it "ticks"`
		}
		return New(Sampled, "this log is sampled: its frames add up to %s of the %s that %q spans, so it misses most hitches; %s",
			frames, span, f.clock.Name, advice)
	}
	return New(OverClock, "the frames add up to %s, but %q spans only %s, so some are not the game's frames or their unit is wrong; "+
		`check --column and --unit; or, if that clock stops in pauses, head it "game_time"`, frames, f.clock.Name, span)
}
