package simulate

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/simulate/clock"
)

// A frameLength is how long a frame lasts in a replay, in seconds.
type frameLength struct {
	wall float64
	base float64 // wall without the time of its fixed steps
	idle float64 // the part of base that is a wait for the display
}

// lengthen adds the cost of the steps that are due, and the wait for the display, to the
// length that the trace gives the current frame.
func (r *Run) lengthen(given float64) frameLength {
	r.given = given
	refresh := r.config.Refresh
	if r.capture != nil {
		r.capture.begin(r.frame, r.clock)
	}
	var length frameLength
	if r.capture.hasCosts() {
		length = r.capture.measuredLength(&r.config)
	} else {
		length.wall = untilRefresh(given+r.stepsCost, refresh)
		length.base = untilRefresh(given, refresh)
		length.idle = length.base - given
	}
	if refresh > 0 && !r.config.MeasuredCost && !r.isHeadless && isJustPastRefresh(given, refresh) {
		r.narrowMisses++
	}
	if r.observer.limits.FollowsFrames { // a long frame owes no more steps, so they start no spiral
		length.base = length.wall
		length.idle = 0
	}
	length.wall = min(length.wall, clock.MaxDuration)
	return length
}

// chargeSteps notes what a row's steps add to the next frame, and shows the row to the cap adviser.
func (r *Run) chargeSteps(row *clock.Row, given float64) {
	adviser := &r.observer.adviser
	work := given
	if r.capture.hasCosts() {
		adviser.stepCost = r.capture.costs.perStep[r.capture.index]
		work = 0 // lengthenForAdvice adds it
	}
	adviser.add(row, work, r.observer.limits)
	r.stepsCost = float64(float64(row.Steps) * r.config.StepCost)
	if r.capture != nil {
		r.capture.end(row)
	}
}

// untilRefresh returns how long a frame lasts that has that much work, on a display of that rate, or of none.
func untilRefresh(work, rate float64) float64 {
	if rate == 0 {
		return work
	}
	const slack = 1e-4 // of a refresh, for a whole number of them that is rounded, as 16.667 ms is
	return max(math.Ceil(float64(work*rate)-slack), 1) / rate
}

func isJustPastRefresh(work, rate float64) bool {
	const just = 0.05 // of a refresh
	refreshes := float64(work * rate)
	waited := float64(untilRefresh(work, rate)*rate) - refreshes
	return refreshes > 1 && waited > 1-just
}

// warnOfRefresh warns if the trace seems to hold the wait for vsync already.
func (r *Run) warnOfRefresh() []string {
	const many = 5 // one in so many
	if r.narrowMisses*many < r.tally.totals.Frames {
		return nil
	}
	return []string{fmt.Sprintf("%d frames are just over a whole number of refreshes, and --refresh makes each wait for one more; "+
		"if the trace was recorded with vsync on, leave --refresh out", r.narrowMisses)}
}
