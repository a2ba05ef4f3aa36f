// Package advice is the one adviser, of findings and of tuning alike. It advises
// what a senior engine programmer would set, and says only what is true of the
// engine in hand.
//
// It never advises a higher delta limit: a frame that the limit cuts is the limit
// doing its job.
package advice

import (
	"math"

	"github.com/aego-tools/aego/simulate/clock"
)

// unlimitedReach is the seconds of steps that a model without a delta limit may be advised to run in a frame.
const unlimitedReach = 0.1

// stepsIn returns the most steps that so much time can bring due, whatever fraction
// of a step is left from before. The slack is the clocks' own.
func stepsIn(seconds float64, l clock.Limits) float64 {
	const slack = 1e-9
	return math.Ceil(seconds/l.Step - slack)
}

// admitted returns the most steps that the delta limit lets a frame owe at that pace.
func admitted(l clock.Limits, pace float64) float64 {
	if l.MaxDelta == 0 {
		return math.Floor(unlimitedReach/l.Step + 1e-9)
	}
	return stepsIn(float64(l.MaxDelta*pace), l)
}

// A Demand works out, row by row, the lowest step cap under which no tick would be dropped.
type Demand struct {
	// StepCost is what each step adds to the next frame. More steps then make longer
	// frames, which owe more steps in turn.
	StepCost float64
	// Lengthen returns how long a frame lasts that has that much work, as vsync makes it. It is needed only with a StepCost.
	Lengthen func(work float64) float64

	dropped      int64
	losingFrames int64
	lostToCap    float64 // see lostToCap
	mostOwed     float64 // by a frame, as it ran
	mostPossible float64 // by a frame, whatever was left from the one before
	mostScale    float64
	carried      float64 // the most steps that the last frame could have run under any cap
	uncapped     uncappedRun
}

// Add takes a row, whose frame had that much work of its own. Without a step cost
// it needs only the rows that lost time or dropped ticks.
func (d *Demand) Add(r *clock.Row, work float64, l clock.Limits) {
	pace := r.Pace
	owed := r.Steps + r.Dropped
	if r.Strain.Machine != "" { // the row's steps are one machine's, and its drops those of all
		pace = r.Strain.Pace
		owed = r.Strain.Owed
	}
	d.mostScale = max(d.mostScale, r.Scale, pace)
	if d.StepCost > 0 && !l.FollowsFrames {
		d.tryWithoutCap(r, work, l)
	}
	d.dropped += r.Dropped
	if r.Lost > 0 || r.Dropped > 0 {
		d.losingFrames++
	}
	d.lostToCap += lostToCap(r, pace, l)
	wall := r.WallDt
	if d.StepCost > 0 {
		wall = d.Lengthen(work + float64(d.carried*d.StepCost))
	}
	if l.MaxDelta > 0 {
		wall = min(wall, l.MaxDelta)
	}
	if l.FollowsFrames || r.Strain.IsByScale {
		wall = l.Step
	}
	possible := min(stepsIn(float64(wall*pace), l), math.MaxInt32)
	d.mostPossible = max(d.mostPossible, possible)
	// After dropped steps, rounding can make the Aego clock owe one more than its frame's time holds.
	d.mostOwed = max(d.mostOwed, min(float64(owed), possible))
	d.carried = possible
	if pace == 0 {
		d.carried = 1 // a debugger's step
	}
}

// lostToCap returns the seconds that a cap which takes a step's fraction too took from a row. It is 0 for any other cap.
func lostToCap(r *clock.Row, pace float64, l clock.Limits) float64 {
	const rounding = 1e-9
	lost := r.Lost - float64(r.Clamped*pace)
	if !l.CapsFraction || lost < rounding {
		return 0
	}
	return lost
}

// A Setup is what else decides which cap to advise.
type Setup struct {
	Limits     clock.Limits
	HighestCap float64 // that the setting takes
	// MovableScale is the highest time scale, if events are timed by the wall clock;
	// else 0. With a step cost, another cap moves them to other frames.
	MovableScale float64
}

// Cap returns the lowest step cap that is sure to run the ticks that were dropped.
// It is 0 if none were, not even in fractions that add up to one, or if no cap that may be advised is enough.
func (d *Demand) Cap(s Setup) int64 {
	l := s.Limits
	if d.dropped == 0 && d.lostToCap < l.Step {
		return 0
	}
	pace := max(d.mostScale, s.MovableScale)
	needed := d.mostOwed
	switch {
	case d.StepCost > 0 && s.MovableScale > 0 && l.MaxDelta == 0:
		return 0
	case d.StepCost > 0 && s.MovableScale > 0:
		needed = admitted(l, pace)
	// Where the cap drops a step's fraction too, another cap leaves later frames another fraction.
	// That fraction needs room as well.
	case l.CapsFraction && d.losingFrames > 1:
		needed = max(d.mostPossible, min(d.mostPossible+1, admitted(l, pace), s.HighestCap))
	case d.StepCost > 0:
		needed = d.mostPossible
	}
	needed = max(needed, float64(l.MaxSteps+1))
	if needed > admitted(l, pace) || needed > s.HighestCap {
		return 0
	}
	return int64(needed)
}
