package trace

import (
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/frames"
)

// nearLines is how many lines on each side of a cut frame show its length. Steps that catch up after it take a while to settle.
const nearLines = 32

// A stampClock holds the frames against the stamps, and gives a cut frame its true length.
//
// The logger runs some way into its frame, so a line is *late*: its stamp is past the sum of the frames. That
// varies with the work before the logger, but its lowest value over a few lines is steady. Only a cut frame raises it.
type stampClock struct {
	sum      float64            // of the frames so far
	stamp    float64            // of the last
	lateness [nearLines]float64 // of the last few lines, outside runs of cut frames
	next     int                // the place of the next in lateness
	highest  float64            // the highest dt so far
	longest  float64            // the longest frame so far

	// The drift is judged over a few seconds at a time, as the engine's two clocks may run apart.
	markStamp, markLateness, longestSinceMark float64
}

func (c *stampClock) start(f loggedFrame) {
	*c = stampClock{sum: f.stamp, stamp: f.stamp, markStamp: f.stamp, highest: max(c.highest, f.dt), longest: max(c.longest, f.dt)}
}

func (c *stampClock) usualLateness() float64 { return slices.Min(c.lateness[:]) }

// lastStall returns how much later than usual the last line was.
func (c *stampClock) lastStall() float64 { return c.stamp - c.sum - c.usualLateness() }

// advance returns the length of the first of some consecutive frames.
func (c *stampClock) advance(ahead []loggedFrame) float64 {
	f := ahead[0]
	wall := f.dt
	if f.dt >= c.highest {
		wall = c.rebuild(ahead)
		c.highest = f.dt
	}
	c.sum += wall
	c.stamp = f.stamp
	c.longest = max(c.longest, wall)
	c.longestSinceMark = max(c.longestSinceMark, wall)
	mayBeInRun := f.dt == c.highest && len(ahead) > 1 && ahead[1].dt == f.dt
	if late := f.stamp - c.sum; !mayBeInRun || late < c.usualLateness() {
		c.lateness[c.next] = late
		c.next = (c.next + 1) % len(c.lateness)
	}
	return wall
}

// rebuild returns the length of a frame that may have been cut.
func (c *stampClock) rebuild(ahead []loggedFrame) float64 {
	const noise = 2e-3 // of two rounded stamps, and of the work before the logger
	f := ahead[0]
	start := c.sum + c.usualLateness()
	// The frame had ended by its own stamp, and by each later one less the frames between.
	end := f.stamp
	between, nextDt := 0.0, f.dt
	for _, later := range ahead[1:] {
		if later.dt > f.dt {
			return f.dt
		}
		between += later.dt
		end = min(end, later.stamp-between)
	}
	if len(ahead) > 1 {
		nextDt = ahead[1].dt
	}
	isInRun := len(ahead) > 1 && nextDt == f.dt
	// More work before the logger also makes lines later, though by less than a frame.
	explained := nextDt
	if isInRun || f.dt == c.highest || looksTyped(f.dt) {
		explained = noise
	}
	wall := end - start
	if wall-f.dt <= explained {
		return f.dt
	}
	if isInRun { // the later stamps say little, so take the logger to run as far into this frame as into the last
		wall = min(wall, max(f.stamp-c.stamp, c.lastStall(), f.dt))
	}
	return math.Round(wall*1e6) / 1e6
}

// looksTyped reports whether a delta is like a setting, such as 0.1 or 1/30, and unlike a measurement.
func looksTyped(dt float64) bool {
	isWhole := func(x float64) bool { return math.Abs(x-math.Round(x)) < 1e-3 }
	return isWhole(float64(dt*1e5)) || isWhole(1/dt)
}

// doubtDrift speaks up once the frames and the stamps have parted by more than the logger's place in a frame explains.
func (c *stampClock) doubtDrift(f loggedFrame) []Doubt {
	const allowance, stretch = 0.02, 5 // seconds
	const every = 4                    // frames, since the lowest lateness moves slowly
	if f.number%every != 0 {
		return nil
	}
	drift := c.usualLateness() - c.markLateness
	limit := c.longestSinceMark + allowance
	if f.stamp-c.markStamp < stretch && math.Abs(drift) <= limit {
		return nil
	}
	c.markStamp = f.stamp
	c.markLateness += drift
	c.longestSinceMark = f.dt
	switch {
	case drift > limit:
		return []Doubt{frames.Doubtf(frames.Sampled, "by line %d, the frames add up to less than the stamps, so dt is not their length; "+
			`log the dt of Update unchanged, from a script with @pause("always")`, f.line)}
	case drift < -limit:
		return []Doubt{frames.Doubtf(frames.OverClock, "by line %d, the frames add up to more than the stamps, so dt is not their length; "+
			"pass the whole log, whose first lines say if it is headless, and log the dt of Update unchanged", f.line)}
	}
	return nil
}

// doubtEnd takes the last frame that was logged. No later line gives its length, but a stall before the logger shows.
func (c *stampClock) doubtEnd(last loggedFrame) []Doubt {
	const byFar, noticeable = 1.5, 0.1
	lasted := c.lastStall()
	if last.line == 0 || lasted < noticeable || lasted < byFar*c.longest {
		return nil
	}
	return []Doubt{frames.Doubtf(frames.Partial, "the frame on line %d took %.3f s or more, far the longest, and no line gives its length; "+
		"record until the game runs again", last.line, lasted)}
}
