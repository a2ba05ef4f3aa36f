package advice

import (
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/episode"
)

// An uncappedRun goes beside a replay whose steps cost time, and shows what running every step would do to its frames.
type uncappedRun struct {
	loop
	spiraling int64 // the frames that its steps took past the delta limit
	// lastingWait is how much longer its frames were than the replay's, once they should have recovered.
	lastingWait float64

	// Of the replay.
	cappedSteps float64 // in the last frame
	sinceDrop   int     // frames
}

// recoveryFrames are enough to work off a hitch, even with steps that cost nine tenths of what they simulate.
const recoveryFrames = 30

func (d *Demand) tryWithoutCap(r *clock.Row, work float64, l clock.Limits) {
	u := &d.uncapped
	frameWith := func(steps float64) float64 { return d.Lengthen(work + float64(steps*d.StepCost)) }
	isCapped := r.Dropped > 0 || lostToCap(r, r.Pace, l) > 0
	if d.dropped == 0 && d.lostToCap == 0 && !isCapped { // the two have not parted yet
		u.loop = loop{owed: r.Alpha, steps: float64(r.Steps)}
		u.cappedSteps = u.steps
		return
	}
	wall := frameWith(u.steps)
	u.sinceDrop++
	if isCapped {
		u.sinceDrop = 0
	}
	if u.sinceDrop > recoveryFrames {
		u.lastingWait += wall - frameWith(u.cappedSteps)
	}
	u.cappedSteps = float64(r.Steps)
	l.MaxSteps = 0
	isLosing := u.advance(wall, r.Pace, l)
	if isLosing && episode.IsInduced(wall, frameWith(0), 1/l.LowestFullSpeed(r.Pace)) {
		u.spiraling++
	}
}

// CapWouldHarm reports whether running the dropped ticks would start a spiral, or leave
// the frames longer for good. Under vsync, a game may never find its way back from a hitch.
func (d *Demand) CapWouldHarm(l clock.Limits) bool {
	const noise = 0.1 // seconds; the two runs take their steps in different frames
	won := max(float64(float64(d.dropped)*l.Step), d.lostToCap)
	return d.uncapped.spiraling >= episode.FewestFrames || d.uncapped.lastingWait > max(won, noise)
}
