// Package timed bounds the pace of frames whose events are timed by the wall clock.
//
// Costly steps lengthen frames, so such an event comes at an earlier frame than
// in a replay with free steps, and never at a later one. Which frame that is depends on the settings.
package timed

import (
	"math"

	"github.com/aego-tools/aego/simulate/clock"
)

// A Floor gives the lowest pace that a frame may have, under any settings.
type Floor struct {
	// ahead holds, for each timed event in order, the lowest pace that it and those after it can bring.
	ahead []bound
	// always holds for every frame.
	always float64
}

type bound struct{ time, pace float64 }

// FloorOf takes a replay's cues, and whether its steps have a cost and its trace has events of its own.
func FloorOf(cues []clock.Cue, hasCost, hasOwnEvents bool) *Floor {
	f := &Floor{always: math.Inf(1)}
	lowest := math.Inf(1)
	isInOrder := true // no cost can change which of two events comes last
	for _, cue := range cues {
		lowest = min(lowest, paceAfter(cue.Event))
		last := len(f.ahead) - 1
		followsLaterCue := last >= 0 && (cue.Frame == 1 || cue.Time < f.ahead[last].time)
		if cue.Frame > 1 || followsLaterCue {
			isInOrder = false
		}
		if cue.Frame == 0 {
			f.ahead = append(f.ahead, bound{time: cue.Time, pace: paceAfter(cue.Event)})
		}
	}
	switch {
	case !hasCost || f.ahead == nil:
		f.ahead = nil
	case hasOwnEvents:
		f.always = 0
	case !isInOrder:
		f.always = lowest
	}
	for i := len(f.ahead) - 2; i >= 0; i-- {
		f.ahead[i].pace = min(f.ahead[i].pace, f.ahead[i+1].pace)
	}
	return f
}

// paceAfter is infinite for an event that cannot lower the pace.
func paceAfter(e clock.Event) float64 {
	switch e.Name {
	case clock.Pause:
		return 0
	case clock.Scale:
		return e.Number
	}
	return math.Inf(1)
}

// At takes the rows of a replay with free steps, in order.
func (f *Floor) At(row *clock.Row) float64 {
	for len(f.ahead) > 0 && f.ahead[0].time <= row.Start {
		f.ahead = f.ahead[1:]
	}
	if len(f.ahead) == 0 {
		return min(row.Pace, f.always)
	}
	return min(row.Pace, f.always, f.ahead[0].pace)
}
