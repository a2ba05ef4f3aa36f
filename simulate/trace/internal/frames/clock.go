package frames

import (
	"cmp"
	"math"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// The frames agree with a clock if they add up to between these shares of its span.
const lowestShare, highestShare = 0.9, 1.1

// leastJump is the seconds by which a clock must outrun the frames beside it to show that one is missing.
const leastJump = 0.1

// A clockCheck holds every frame against one of the file's own clocks. Times are seconds.
//
// Where the clock falls or a header comes, another capture has begun, and each such run is measured by itself.
type clockCheck struct {
	*clockColumn
	places string // what the lines that it is given count, if not lines

	// digitSeconds is the worth of the last reading's last digit, or 0 if the next must be read in full.
	digitSeconds float64

	// Of the current run:
	readings            int64
	last                cell.Decimal
	firstWall, lastWall float64
	unread              float64 // the frames since the last reading
	hasRisen            bool
	// credit is how far the frames are ahead of the clock. A clock that is coarse, or that
	// is read at the start of each frame, catches up with them later.
	credit float64
	// debt is how far the clock outran the last frame. The next may yet account for that,
	// since many games log a frame's length during the frame after it.
	debt float64

	// Of all runs:
	opening      cell.Decimal
	openingWall  float64
	span, frames float64 // frames leaves out the first of each run
	firstFrames  float64
	ends         float64 // the longer of each run's first and last frame
	runs         int
	rows         int64
	rises, falls int64
	jumps        int64
	jumped       float64
	firstJump    int64 // its line
	debtLine     int64
}

// see takes the frames of a run's first rows.
func (c *clockCheck) see(run *rows.Run, walls []float64) {
	cells := run.Cells[c.slot:]
	for i, wall := range walls {
		beside := &cells[i*run.Width]
		reading := beside.Decimal()
		// Nearly every reading is a bare number with the decimals of the last, which needs no division.
		rise := float64(float64(int64(reading.Digits-c.last.Digits)) * c.digitSeconds)
		if !beside.IsBare() || reading.Exp != c.last.Exp || c.digitSeconds == 0 {
			var ok bool
			reading, ok = c.read(*beside)
			if !ok {
				c.unread += wall
				c.digitSeconds = 0
				continue
			}
			rise = c.riseTo(reading)
			wall += c.unread
			c.unread = 0
		}
		if c.readings == 0 || rise < 0 {
			c.startRun(reading, wall)
			continue
		}
		if c.debt > 0 {
			const ordinaryFrame = 0.02
			c.settleDebt(max(wall-ordinaryFrame, 0))
		}
		c.span += rise
		c.frames += wall
		c.credit += wall - rise
		if rise > 0 {
			c.rises++
			if !c.hasRisen || c.credit < -leastJump {
				c.noteRise(wall, run.Line(i))
			}
			c.boundCredit(rise, wall)
		}
		c.last = reading
		c.lastWall = wall
		c.readings++
	}
}

// riseTo returns the seconds from the last reading to the next, however each is written.
func (c *clockCheck) riseTo(reading cell.Decimal) float64 {
	if c.isBare {
		c.digitSeconds = math.Pow10(reading.Exp) * c.seconds
	}
	return float64(reading.Minus(c.last) * c.seconds)
}

func (c *clockCheck) startRun(reading cell.Decimal, wall float64) {
	if c.readings > 0 {
		c.falls++
		c.endRun()
	}
	if c.runs == 0 {
		c.opening = reading
		c.openingWall = wall
	}
	c.firstWall = wall
	c.credit = wall
	c.hasRisen = false
	c.last = reading
	c.lastWall = wall
	c.readings = 1
}

// noteRise takes the first rise of a run, or one that is far ahead of the frames.
func (c *clockCheck) noteRise(wall float64, line int64) {
	if !c.hasRisen { // the run may have begun anywhere within a tick
		c.hasRisen = true
		if c.credit > -c.tick {
			c.credit = max(c.credit, wall+min(c.tick, c.lastWall))
		} else {
			c.credit += c.tick
		}
	}
	if c.credit < -leastJump {
		c.debt = -c.credit
		c.debtLine = line
	}
}

// boundCredit lets neither a debt nor more than a frame's credit build up. Frames that
// are rounded up would otherwise save enough to hide a freeze.
func (c *clockCheck) boundCredit(rise, wall float64) {
	if c.credit < 0 {
		c.credit = 0
	} else if c.credit > wall+c.tick && 2*rise >= wall {
		c.credit = min(c.credit, max(rise, wall+c.tick))
	}
}

// settleDebt counts a jump, unless that much more of a frame accounts for it.
func (c *clockCheck) settleDebt(late float64) {
	const drift = highestShare - 1 // which a coarse clock shows all at once
	if jump := c.debt - late; jump > leastJump+float64(drift*c.tick) {
		c.jumps++
		c.jumped += jump
		c.firstJump = cmp.Or(c.firstJump, c.debtLine)
	}
	c.debt = 0
}

// restart says that another capture may begin, at any time. A log that repeats its header every row or two is still one run.
func (c *clockCheck) restart() {
	if c.readings > 2 {
		c.endRun()
	}
}

func (c *clockCheck) endRun() {
	c.settleDebt(0)
	if c.readings > 0 {
		c.rows += c.readings - 1
		c.runs++
		c.firstFrames += c.firstWall
		c.ends += max(c.firstWall, c.lastWall)
	}
	c.readings = 0
}

// isEvidence tells a clock from a column of durations that changes its level once or twice. The last run must have ended.
func (c *clockCheck) isEvidence() bool {
	const fewestTicks = 3
	return c.span > 0 && 2*c.falls <= c.rises && (c.rises == c.rows || c.rises >= fewestTicks || c.holds == rows.TimesOfDay)
}

// N rows span only N-1 frames, and nothing says at which end of its frame a row is written.
// So one frame and one tick are allowed at the ends of each run.
func (c *clockCheck) total() float64 { return c.frames + c.firstFrames }
func (c *clockCheck) ticks() float64 { return float64(float64(c.runs) * c.tick) }
func (c *clockCheck) isUnder() bool  { return c.total()+c.ticks() < lowestShare*c.span }
func (c *clockCheck) isOver() bool   { return c.total()-c.ends-c.ticks() > highestShare*c.span }

func (c *clockCheck) agrees() bool {
	return c.isEvidence() && !c.isUnder() && !c.isOver() && (c.jumps == 0 || c.mayBeScaled)
}

// confirms reports whether the clock agrees, and not only by what is allowed at its ends.
func (c *clockCheck) confirms() bool {
	return c.agrees() && 2*c.total() >= c.span && c.span >= c.ticks()
}

// leavesNoRoomFor reports whether so many more frames could not fit in the clock's span.
func (c *clockCheck) leavesNoRoomFor(count int64) bool {
	spare := c.span + c.ticks() - c.frames
	return c.confirms() && 2*spare <= float64(count)*c.frames/float64(c.rows)
}

// gapTo returns the seconds between this clock's last frame and the first frame of next, which reads the same column.
func (c *clockCheck) gapTo(next *clockCheck) float64 {
	if c.runs == 0 || next.runs == 0 {
		return 0
	}
	return float64(next.opening.Minus(c.last)*c.seconds) - max(c.lastWall, next.openingWall)
}

// doubts says how the clock disagrees with the frames, if it is one that should not.
func (c *clockCheck) doubts(everyFrame string) []Doubt {
	const highestScale = 10
	isPastAnyScale := c.isUnder() && highestScale*c.total() < c.span
	isExcused := c.mayBeScaled && !isPastAnyScale || c.mayBeDurations && c.isOver()
	if !c.isEvidence() || isExcused {
		return nil
	}
	frames := clock.FormatDuration(c.total())
	span := clock.FormatDuration(c.span)
	switch {
	case c.isOver():
		return []Doubt{Doubtf(OverClock, "the frames add up to %s, but %q spans only %s, so some are not the game's frames or their unit is wrong; "+
			`check --column and --unit; or, if that clock stops in pauses, head it "game_time"`, frames, c.title(), span)}
	case c.jumps > 0 && 2*c.jumps <= c.rises:
		return []Doubt{Doubtf(Sampled, "%q jumps ahead of the frames %s, by %s in all, first %s %d, so a freeze is clamped or missing, "+
			"or another session begins; record every frame at its true length, or split the file there",
			c.title(), times(c.jumps), clock.FormatDuration(c.jumped), cmp.Or(c.places, "on line"), c.firstJump)}
	}
	if share := c.span / c.total(); !c.hasOwnUnit && share > 9.5 && share < 10.5 { // as ticks of 100 ns would give
		everyFrame += `; or, if that column counts a timer's ticks, head it "ticks"`
	}
	return []Doubt{Doubtf(Sampled, "this log is sampled: its frames add up to %s of the %s that %q spans, so it misses most hitches; %s",
		frames, span, c.title(), everyFrame)}
}

func times(count int64) string {
	if count == 1 {
		return "once"
	}
	return words.Plural(count, "time")
}

// A ListedClock holds frames against their times, for a format that keeps the two in lists of their own.
type ListedClock struct {
	check clockCheck
	run   rows.Run // of one row
}

// NewListedClock takes the name of the list of times, and the least that they can tell, in seconds.
func NewListedClock(name string, tick float64) *ListedClock {
	own := &clockColumn{column: &column{heading: name}, seconds: 1, tick: tick, hasOwnUnit: true, isBare: true}
	return &ListedClock{check: clockCheck{clockColumn: own, places: "at the run's frame"}, run: rows.Run{Rows: make([]rows.Row, 1), Cells: make([]rows.Cell, 1), Width: 1}}
}

// See takes the next frame and its time, in seconds.
func (c *ListedClock) See(wall, time float64) {
	nanoseconds := uint64(math.Round(min(time, 1e10) * 1e9))
	c.run.Cells[0] = rows.NumberCell(cell.Decimal{Digits: nanoseconds, Exp: -9}, cell.NoUnit)
	c.run.FirstLine++
	c.check.see(&c.run, []float64{wall})
}

// Doubts is called after the last frame, with the advice on how to record every one.
func (c *ListedClock) Doubts(everyFrame string) []Doubt {
	c.check.endRun()
	if c.check.agrees() {
		return nil
	}
	return c.check.doubts(everyFrame)
}
