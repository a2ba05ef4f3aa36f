// Package zones makes sense of the profiler's zones in the engine's own trace.
package zones

import (
	"cmp"
	"slices"
	"strings"
)

// The zones whose meaning is known.
const (
	phasePrefix = "phase."
	stepBegin   = "phase.FixedBegin"
	stepEnd     = "phase.FixedEnd"
	vsyncWait   = "engine.swap"
	update      = "script.update"
)

// Unknown is a count that the trace does not give.
const Unknown = -1

// A Span is one zone, as the trace has it. Times are seconds.
type Span struct {
	Name            string
	Thread          string
	Start, Duration float64
}

func (s *Span) end() float64 { return s.Start + s.Duration }

// reach ranks zones that start together. A phase with one system is just as long as it, but lies outside.
func (s *Span) reach() float64 {
	if strings.HasPrefix(s.Name, phasePrefix) {
		return s.Duration + slack
	}
	return s.Duration
}

// A Mark is a `frame N` event.
type Mark struct {
	Number      int64
	Thread      string
	Start       float64
	Steps       int64 // by its ticks, or Unknown
	Collections int64
	Rest        float64 // the waits that its arguments give
	// IsPartial is set if some of its zones were lost.
	IsPartial bool
}

// A Frame is the time from one mark to the next, and where it went.
type Frame struct {
	Number           int64
	Wall             float64
	Steps, NextSteps int64
	StepTime, Wait   float64
	Rest             float64
	Collections      int64
	Zones            []Zone
	Outside          float64
	// IsNextPaused is set if the clock was paused when it got this frame's length.
	IsNextPaused bool

	hasZones, hasUpdate bool
	zonedSteps          int64
}

// A Zone is the time under one name, without the zones inside it.
type Zone struct {
	Name   string
	Time   float64
	InStep bool
}

// slack is the seconds by which rounding may move the edge of a zone.
const slack = 1e-8

// framesOf returns the frames of one capture, which are one fewer than its marks.
// The marks are in order; the spans need not be.
func framesOf(marks []Mark, spans []Span) []Frame {
	// Of zones that start together, the longer holds the shorter.
	slices.SortStableFunc(spans, func(a, b Span) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.reach(), a.reach()))
	})
	// The last frame gives only its steps and its pause, and the file may end in the middle of it.
	last := &marks[len(marks)-1]
	last.IsPartial = last.IsPartial || !slices.ContainsFunc(spans[firstFrom(spans, last.Start):], isPastUpdate)
	frames := make([]Frame, len(marks))
	for i, mark := range marks {
		within := spans[firstFrom(spans, mark.Start):]
		wall := 0.0
		if i+1 < len(marks) {
			wall = marks[i+1].Start - mark.Start
			within = within[:firstFrom(within, marks[i+1].Start)]
			endBy(within, marks[i+1].Start)
		}
		frames[i] = frameOf(mark, wall, within)
	}
	fillInSteps(frames, marks)
	markPauses(frames, marks)
	return frames[:len(frames)-1]
}

// endBy shortens the spans that run on past their frame.
func endBy(spans []Span, end float64) {
	for i := range spans {
		spans[i].Duration = min(spans[i].Duration, end-spans[i].Start)
	}
}

// isPastUpdate reports whether a zone shows that its frame's steps and its update are over.
func isPastUpdate(s Span) bool { return s.Name == update || s.Name == vsyncWait }

// firstFrom returns the index of the first span that starts at or after a time.
func firstFrom(spans []Span, time float64) int {
	i, _ := slices.BinarySearchFunc(spans, time-slack, func(s Span, t float64) int { return cmp.Compare(s.Start, t) })
	return i
}

// fillInSteps counts steps by their zones where the ticks are missing, and tells each frame of the next one's.
func fillInSteps(frames []Frame, marks []Mark) {
	hasStepZones := slices.ContainsFunc(frames, func(f Frame) bool { return f.zonedSteps > 0 })
	for i := range frames {
		f := &frames[i]
		if f.Steps == Unknown && hasStepZones && f.hasZones && !marks[i].IsPartial {
			f.Steps = f.zonedSteps
		}
		if i > 0 {
			frames[i-1].NextSteps = f.Steps
		}
	}
}

// markPauses finds the frames that neither update nor step, in a trace whose others do.
func markPauses(frames []Frame, marks []Mark) {
	if !slices.ContainsFunc(frames, func(f Frame) bool { return f.hasUpdate }) {
		return
	}
	isPaused := false
	for i, f := range frames {
		switch {
		case f.hasUpdate || f.Steps > 0:
			isPaused = false
		case f.hasZones && !marks[i].IsPartial: // otherwise the zone may only be lost
			isPaused = true
		}
		if i > 0 {
			frames[i-1].IsNextPaused = isPaused
		}
	}
}
