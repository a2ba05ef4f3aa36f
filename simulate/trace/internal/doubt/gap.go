package doubt

import (
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// clockUnits are those in which a clock without one may be read, longest first.
var clockUnits = [...]number.Unit{number.Seconds, number.Milliseconds, number.Microseconds, number.Nanoseconds}

var secondsIn = func() (seconds [len(clockUnits)]float64) {
	for i, unit := range clockUnits {
		seconds[i] = number.Decimal{Digits: 1}.In(unit).Float()
	}
	return seconds
}()

// A gap is a rise of a clock that the frames beside it do not account for. Times are seconds.
type gap struct {
	rise, uncovered float64
	after           float64 // the frames before it
}

// gaps holds the widest for each of clockUnits, since a clock's unit is known only at the end.
type gaps [len(clockUnits)]gap

// note takes two readings in a row, between which the clock rose by so much of its own unit.
func (g *gaps) note(from, to reading, rise float64) {
	// Nothing says at which end of its frame a row is written.
	covered := float64(highestShare*(to.total-from.total)) + from.wall
	for i, perUnit := range secondsIn {
		seconds := float64(rise * perUnit)
		if seconds <= covered {
			return // and so it is in each finer unit
		}
		if seconds-covered > g[i].uncovered {
			g[i] = gap{rise: seconds, uncovered: seconds - covered, after: from.total}
		}
	}
}

// missingGap returns the widest gap, and whether it is time that the file lacks. A
// logger that stamps its rows in bursts has gaps too, but its frames still add up.
func (f fit) missingGap() (gap, bool) {
	const noticeable = 0.1
	c := f.clock
	var widest gap
	for i, perUnit := range secondsIn {
		if perUnit == f.perUnit {
			widest = c.gaps[i]
		}
	}
	missing := min(widest.uncovered, f.span-c.frames) - float64(c.tick()*f.perUnit)
	isLoggedElsewhere := c.longestFrame > lowestShare*widest.rise
	return widest, missing > noticeable && !isLoggedElsewhere && !c.MayBeScaled
}

// doubtGap finds a hitch that the clock shows and the frames do not.
func (f fit) doubtGap() []Doubt {
	const noticeable = 0.05
	c := f.clock
	rise := float64(c.mostRise * f.perUnit)
	if c.BesideRates && rise-float64(c.tick()*f.perUnit) >= 2*c.longestFrame+noticeable {
		return []Doubt{New(Sampled, "%q has a gap of %s that no frame rate in the file shows, so the rates are smoothed or sampled; "+
			"read that column with --column and --cumulative, or log each frame's time", c.Name, clock.FormatDuration(rise))}
	}
	if widest, isMissing := f.missingGap(); isMissing {
		return []Doubt{widest.doubt(c.Name)}
	}
	return nil
}

func (g gap) doubt(name string) Doubt {
	return New(Sampled, "%q runs about %s ahead of the frames after their first %s, so a hitch is clamped or missing, or a second session begins; "+
		"record every frame at its true length, or split the file there", name, clock.FormatDuration(g.uncovered), clock.FormatDuration(g.after))
}
