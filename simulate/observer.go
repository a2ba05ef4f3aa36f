package simulate

import (
	"cmp"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
)

// An observer gathers, row by row, the evidence for episodes, notes and advice.
type observer struct {
	tracker   tracker
	adviser   capAdviser
	overloads overloads

	limits  clock.Limits
	history limitHistory
	// fullSpeed is the longest frame at full speed, at the pace of the last row.
	pace, fullSpeed float64
	asked           askedTime
}

// askedTime adds up the game time that the wall time comes to, one stretch of a pace at a time.
type askedTime struct {
	pace, since float64 // of the current stretch
	before      float64 // the game time of the earlier ones
}

func (a askedTime) at(wallTime float64) float64 { return a.before + float64((wallTime-a.since)*a.pace) }

// overloads are the machines of a scenario that were owed the most updates: because of
// their scale, and because of long frames. Either may name none.
type overloads struct{ byScale, byFrames clock.Overload }

// setLimits takes the clock's limits, which an event may have changed, from that frame on.
func (o *observer) setLimits(l clock.Limits, frame int64) {
	if l != o.limits {
		o.history = append(o.history[:min(len(o.history), maxChanges)], limitChange{frame: frame, limits: l})
	}
	o.limits = l
	o.pace = math.NaN() // so that the next row works out fullSpeed
	o.tracker.groups.followsFrames = l.FollowsFrames
	o.tracker.rhythm.step = l.Step
	if l.FollowsFrames {
		o.tracker.rhythm.step = 0
	}
}

func (o *observer) add(r *clock.Row, length frameLength) {
	if r.Pace != o.pace {
		since := r.WallTime - r.WallDt
		o.asked = askedTime{pace: r.Pace, since: since, before: o.asked.at(since)}
		o.pace = r.Pace
		o.fullSpeed = longestAtFullSpeed(o.limits, r.Pace)
	}
	f := o.tracker.next()
	f.number = r.Frame
	f.start = r.Start
	f.wall = r.WallDt
	f.base = length.base
	f.idle = length.idle
	f.pace = r.Pace
	f.fullSpeed = o.fullSpeed
	f.lost = r.Lost
	f.steps = r.Steps
	f.paused = r.IsIdle()
	f.isCut = r.Clamped > 0
	if r.Overload.Machine != "" {
		o.addOverload(f, r.Overload)
	}
}

// addOverload makes a frame describe the machine that dropped updates in it. The row
// itself describes the first root machine, which may be paused or run at another pace.
func (o *observer) addOverload(f *trackedFrame, overload clock.Overload) {
	f.paused = false
	f.pace = overload.Pace
	f.fullSpeed = longestAtFullSpeed(o.limits, overload.Pace)
	worst := &o.overloads.byFrames
	if overload.IsByScale {
		f.fullSpeed = 0
		worst = &o.overloads.byScale
	}
	if overload.Owed > worst.Owed {
		*worst = overload
	}
}

// longestAtFullSpeed returns the longest frame that keeps the simulation at that pace.
func longestAtFullSpeed(l clock.Limits, pace float64) float64 {
	const tolerance = 1.05 // where steps follow frames, a rate within 5% counts as full speed
	switch {
	case pace == 0, l.FollowsFrames && l.MaxSteps == 0: // no time is meant to pass, or it is meant to pass by frames
		return math.Inf(1)
	case l.FollowsFrames && pace > float64(l.MaxSteps):
		return 0
	case l.FollowsFrames:
		return tolerance * l.Step
	}
	return 1 / l.LowestFullSpeed(pace)
}

// A limitHistory lists the clock's limits from the start, and after each event that changed them.
type limitHistory []limitChange

// A limitChange is the clock's limits from one frame on.
type limitChange struct {
	frame  int64
	limits clock.Limits
}

// maxChanges bounds a limitHistory. Past it, each change replaces the last entry.
const maxChanges = 10_000

// at returns the limits as they stood in a frame.
func (h limitHistory) at(frame int64) clock.Limits {
	after, _ := slices.BinarySearchFunc(h, frame+1, func(c limitChange, frame int64) int { return cmp.Compare(c.frame, frame) })
	return h[max(after-1, 0)].limits
}

// hasOneStep reports whether the step had one length in every frame from first on.
func (h limitHistory) hasOneStep(first int64) bool {
	step := h.at(first).Step
	return !slices.ContainsFunc(h, func(c limitChange) bool { return c.frame > first && c.limits.Step != step })
}
