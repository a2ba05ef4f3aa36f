package events

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/frames"
)

// The zones whose meaning is known.
const (
	phasePrefix = "phase."
	stepBegin   = "phase.FixedBegin"
	stepEnd     = "phase.FixedEnd"
	vsyncWait   = "engine.swap"
	update      = "script.update"
)

// unknown is a count that the trace does not give.
const unknown = -1

// A span is one zone, as the trace has it. Times are seconds.
type span struct {
	Name            string
	Thread          string
	Start, Duration float64
}

func (s *span) end() float64 { return s.Start + s.Duration }

// reach ranks zones that start together. A phase with one system is just as long as it, but lies outside.
func (s *span) reach() float64 {
	if strings.HasPrefix(s.Name, phasePrefix) {
		return s.Duration + slack
	}
	return s.Duration
}

// A frameMark is a `frame N` event.
type frameMark struct {
	Number      int64
	Thread      string
	Start       float64
	Steps       int64 // by its ticks, or unknown
	Collections int64
	Rest        float64 // the waits that its arguments give
	// isPartial is set if some of its zones were lost.
	isPartial bool
}

// A zonedFrame is the time from one mark to the next, and where it went.
type zonedFrame struct {
	frames.ProfiledFrame
	wall float64
	tail float64 // the time after its last zone; 0 if zones were lost
	// isPaused is set if the engine was paused in this frame, and isNextPaused if
	// it was in the next, when the clock got this frame's length.
	isPaused, isNextPaused bool

	hasZones, hasUpdate bool
	zonedSteps          int64
}

// slack is the seconds by which rounding may move the edge of a zone.
const slack = 1e-8

// framesOf returns the frames of one capture, which are one fewer than its marks.
// The marks are in order; the spans need not be.
func framesOf(marks []frameMark, spans []span) []zonedFrame {
	// Of zones that start together, the longer holds the shorter.
	slices.SortStableFunc(spans, func(a, b span) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.reach(), a.reach()))
	})
	// The last frame gives only its steps and its pause, and the file may end in the middle of it.
	last := &marks[len(marks)-1]
	last.isPartial = last.isPartial || !slices.ContainsFunc(spans[firstFrom(spans, last.Start):], isPastUpdate)
	frames := make([]zonedFrame, len(marks))
	for i, mark := range marks {
		within := spans[firstFrom(spans, mark.Start):]
		wall := 0.0
		if i+1 < len(marks) {
			wall = marks[i+1].Start - mark.Start
			within = within[:firstFrom(within, marks[i+1].Start)]
			fitInto(within, mark.Start, marks[i+1].Start)
		}
		frames[i] = frameOf(mark, wall, within)
	}
	fillInSteps(frames, marks)
	markPauses(frames, marks)
	return frames[:len(frames)-1]
}

// fitInto makes the spans of a frame end with it at the latest.
//
// The engine counts a zone's edges in 32 bits of nanoseconds, so they stop 4.295 s into the frame. A zone that
// reaches that point lasted to the end, as far as is known. One that starts there has no length, and keeps none.
func fitInto(spans []span, start, end float64) {
	const furthest, rounding = (1<<32 - 1) / 1e9, 1e-4
	isAtStop := func(time float64) bool { return math.Abs(time-start-furthest) < rounding }
	for i := range spans {
		s := &spans[i]
		if s.end() > end || isAtStop(s.end()) && !isAtStop(s.Start) {
			s.Duration = end - s.Start
		}
	}
}

// restAfterZones finds the sleep of a game's frame limiter, which has no zone: it is the time after the
// last one, in frames of the usual length. In a longer frame, the limiter had no cause to sleep.
func restAfterZones(frames []zonedFrame) {
	const usual, fewest = 1.1, 10 // a limiter shows in one frame of so many
	var walls []float64
	for _, f := range frames {
		walls = append(walls, f.wall)
	}
	slices.Sort(walls)
	var resting []*zonedFrame
	for i := range frames {
		if f := &frames[i]; f.tail >= noticeableWait && f.wall <= usual*walls[len(walls)/2] {
			resting = append(resting, f)
		}
	}
	if len(resting)*fewest < len(frames) {
		return
	}
	for _, f := range resting {
		more := max(f.tail-f.Rest, 0)
		f.Rest += more
		f.Outside = max(f.Outside-more, 0)
	}
}

// isPastUpdate reports whether a zone shows that its frame's steps and its update are over.
func isPastUpdate(s span) bool { return s.Name == update || s.Name == vsyncWait }

// firstFrom returns the index of the first span that starts at or after a time.
func firstFrom(spans []span, time float64) int {
	i, _ := slices.BinarySearchFunc(spans, time-slack, func(s span, t float64) int { return cmp.Compare(s.Start, t) })
	return i
}

// fillInSteps counts steps by their zones where the ticks are missing, and tells each frame of the next one's.
func fillInSteps(frames []zonedFrame, marks []frameMark) {
	hasStepZones := slices.ContainsFunc(frames, func(f zonedFrame) bool { return f.zonedSteps > 0 })
	for i := range frames {
		f := &frames[i]
		if f.Steps == unknown && hasStepZones && f.hasZones && !marks[i].isPartial {
			f.Steps = f.zonedSteps
		}
		if i > 0 {
			frames[i-1].NextSteps = f.Steps
		}
	}
}

// markPauses finds the frames that neither update nor step, in a trace whose others do.
func markPauses(frames []zonedFrame, marks []frameMark) {
	if !slices.ContainsFunc(frames, func(f zonedFrame) bool { return f.hasUpdate }) {
		return
	}
	isPaused := false
	for i, f := range frames {
		switch {
		case f.hasUpdate || f.Steps > 0:
			isPaused = false
		case f.hasZones && !marks[i].isPartial: // otherwise the zone may only be lost
			isPaused = true
		}
		frames[i].isPaused = isPaused
		if i > 0 {
			frames[i-1].isNextPaused = isPaused
		}
	}
}
