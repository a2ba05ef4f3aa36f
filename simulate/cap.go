package simulate

import (
	"math"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate/clock"
)

// maxAdvisedCatchUp stands in for the delta limit of a model that has none. No advised
// cap lets one frame simulate more seconds than this.
const maxAdvisedCatchUp = 0.1

// maxStepsIn returns the most steps that a frame of that length can owe. It rounds up,
// since the frame before may have left a fraction of a step.
func maxStepsIn(seconds float64, l clock.Limits) float64 {
	return math.Ceil(seconds/l.Step - tolerance.Slack)
}

// admittedSteps returns the most steps that the delta limit lets a frame owe at that pace.
func admittedSteps(l clock.Limits, pace float64) float64 {
	if l.MaxDelta == 0 {
		return math.Floor(maxAdvisedCatchUp/l.Step + tolerance.Slack)
	}
	return maxStepsIn(float64(l.MaxDelta*pace), l)
}

// A capAdviser works out, row by row, the lowest step cap that would drop no tick.
// It never advises a higher delta limit, since that limit is meant to cut long frames.
type capAdviser struct {
	// stepCost is what each step adds to the next frame. More steps then make longer
	// frames, which owe more steps in turn.
	stepCost float64
	// lengthen returns the length of a frame with that much work, including the wait
	// for vsync. It is used only with a step cost.
	lengthen func(work float64) float64

	dropped      int64
	losingFrames int64
	lostToCap    float64 // the sum of lostToCap over the rows
	winnable     float64 // the lost time that the delta limit did not cut off
	maxOwed      float64 // the most steps that a frame owed
	maxPossible  float64 // the same, had the frame before left the largest fraction of a step
	maxScale     float64
	carried      float64 // the most steps that the last frame could have run under any cap
	uncapped     uncappedRun
}

// add takes a row. work is the length of its frame without the steps.
// If steps cost nothing, the caller may skip rows that lose no time and drop no tick.
func (a *capAdviser) add(r *clock.Row, work float64, l clock.Limits) {
	pace := r.Pace
	owed := r.Steps + r.Dropped
	if r.Overload.Machine != "" { // Steps and Dropped mix several machines, so use the overloaded one's figures
		pace = r.Overload.Pace
		owed = r.Overload.Owed
	}
	a.maxScale = max(a.maxScale, r.Scale, pace)
	if a.stepCost > 0 && !l.FollowsFrames {
		a.tryWithoutCap(r, work, l)
	}
	a.dropped += r.Dropped
	if r.Lost > 0 || r.Dropped > 0 {
		a.losingFrames++
	}
	a.lostToCap += lostToCap(r, pace, l)
	a.winnable += max(r.Lost-float64(r.Clamped*pace), 0)
	wall := r.WallDt
	if a.stepCost > 0 {
		wall = a.lengthen(work + float64(a.carried*a.stepCost))
	}
	if l.MaxDelta > 0 {
		wall = min(wall, l.MaxDelta)
	}
	if l.FollowsFrames || r.Overload.IsByScale {
		wall = l.Step
	}
	possible := min(maxStepsIn(float64(wall*pace), l), math.MaxInt32)
	a.maxPossible = max(a.maxPossible, possible)
	// After dropped steps, rounding can make the Aego clock owe one more than its frame's time holds.
	a.maxOwed = max(a.maxOwed, min(float64(owed), possible))
	a.carried = possible
	if pace == 0 {
		a.carried = 1 // a debugger's step
	}
}

// lostToCap returns the seconds that a row lost to the step cap. It is only for a cap that also
// discards fractions of a step, whose loss the dropped ticks understate. For other caps it is 0.
func lostToCap(r *clock.Row, pace float64, l clock.Limits) float64 {
	lost := r.Lost - float64(r.Clamped*pace)
	if !l.CapsFraction || lost < tolerance.Slack {
		return 0
	}
	return lost
}

// isWorthAdvising reports whether a higher cap could win back a tenth of the time that the run lost.
func (a *capAdviser) isWorthAdvising(lost float64) bool { return a.winnable >= lost/10-tolerance.Slack }

// lowestCap returns the lowest step cap that is sure to run the ticks that were dropped.
// It returns 0 if the cap cost less than one step in all, or if the cap that is needed
// is more than the setting or the delta limit allows.
func (a *capAdviser) lowestCap(l clock.Limits, config Config) int64 {
	highestCap := highestValid(config.Settings, l.StepsSetting)
	movableScale := config.movableScale()
	if a.dropped == 0 && a.lostToCap < l.Step {
		return 0
	}
	pace := max(a.maxScale, movableScale)
	needed := a.maxOwed
	switch {
	case a.stepCost > 0 && movableScale > 0 && l.MaxDelta == 0:
		return 0
	case a.stepCost > 0 && movableScale > 0:
		needed = admittedSteps(l, pace)
	// A higher cap keeps fractions that this one discarded, so a later frame may owe one step more.
	case l.CapsFraction && a.losingFrames > 1:
		needed = max(a.maxPossible, min(a.maxPossible+1, admittedSteps(l, pace), highestCap))
	case a.stepCost > 0:
		needed = a.maxPossible
	}
	needed = max(needed, float64(l.MaxSteps+1))
	if needed > admittedSteps(l, pace) || needed > highestCap {
		return 0
	}
	return int64(needed)
}

// An uncappedRun models the same frames with no step cap. If steps cost time, it shows
// whether running all of them would make the frames longer.
type uncappedRun struct {
	loopModel
	spiraling int64 // the frames that its steps took past the delta limit
	// lastingWait is how much longer its frames were than the replay's, once they should have recovered.
	lastingWait float64

	// These describe the real replay.
	cappedSteps float64 // in the last frame
	sinceDrop   int     // frames since the cap last took anything
}

// recoveryFrames are enough to work off a hitch, even with steps that cost nine tenths of what they simulate.
const recoveryFrames = 30

func (a *capAdviser) tryWithoutCap(r *clock.Row, work float64, l clock.Limits) {
	u := &a.uncapped
	frameWith := func(steps float64) float64 { return a.lengthen(work + float64(steps*a.stepCost)) }
	isCapped := r.Dropped > 0 || lostToCap(r, r.Pace, l) > 0
	if a.dropped == 0 && a.lostToCap == 0 && !isCapped { // the two runs are still the same
		u.loopModel = loopModel{owed: r.Alpha, steps: float64(r.Steps)}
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
	if isLosing && isSlowedBySteps(wall, frameWith(0), 1/l.LowestFullSpeed(r.Pace)) {
		u.spiraling++
	}
}

// capWouldHarm reports whether running the dropped ticks would start a spiral, or leave
// the frames longer for good. Under vsync, a game may never find its way back from a hitch.
func (a *capAdviser) capWouldHarm(l clock.Limits) bool {
	const noise = 0.1 // seconds; the two runs take their steps in different frames
	won := max(float64(float64(a.dropped)*l.Step), a.lostToCap)
	return a.uncapped.spiraling >= minStretchFrames || a.uncapped.lastingWait > max(won, noise)
}
