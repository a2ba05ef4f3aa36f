package zones

import (
	"cmp"
	"slices"
	"unique"

	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// The most that a collector holds, which bounds its memory. The frames fit in one batch.
const (
	MostFrames = 20_000
	MostSpans  = 500_000
)

// A Collector makes frames of a file's events. Its zero value is ready for the first.
type Collector struct {
	frames     []Frame
	spansSoFar int
	marksSoFar int

	// Of the current capture. Times count from its first event, so that they keep their precision.
	origin *number.Decimal
	marks  []Mark
	spans  []Span
}

// IsFull reports whether the file has more than a collector holds. It then has no frames.
func (c *Collector) IsFull() bool { return c.marksSoFar > MostFrames || c.spansSoFar > MostSpans }

// Frames returns those of every capture that has ended.
func (c *Collector) Frames() []Frame { return c.frames }

// Add takes an event, if it is a frame or a zone.
func (c *Collector) Add(e *events.Event) {
	if string(e.Phase) != "X" || c.IsFull() {
		return
	}
	time, err := e.Time()
	if err != nil { // the frames' reader refuses such a frame, and a zone can be spared
		return
	}
	if c.origin == nil {
		c.origin = &time
	}
	start := time.Minus(*c.origin)
	thread := intern(string(e.Pid) + " " + string(e.Tid))
	if n, ok := e.EngineFrame(); ok {
		c.marksSoFar++
		c.marks = append(c.marks, markOf(e, n, thread, start))
		return
	}
	c.spansSoFar++
	c.spans = append(c.spans, Span{Name: nameOf(e), Thread: thread, Start: start, Duration: e.Duration()})
}

func nameOf(e *events.Event) string {
	const longest = 200 // bytes
	return intern(scan.Text(e.Name[:min(len(e.Name), longest)]))
}

// intern spares memory, since a few names stand in every frame.
func intern(text string) string { return unique.Make(text).Value() }

func markOf(e *events.Event, n int64, thread string, start float64) Mark {
	mark := Mark{Number: n, Thread: thread, Start: start, Steps: Unknown}
	mark.Collections, _ = e.Count(events.Collections)
	lost, _ := e.Count(events.LostZones)
	mark.IsPartial = lost > 0
	pace, _ := e.Count(events.PaceWait)
	idle, _ := e.Count(events.IdleWait)
	mark.Rest = (float64(pace) + float64(idle)) / 1e9
	first, hasFirst := e.Count(events.FirstTick)
	last, hasLast := e.Count(events.LastTick)
	switch {
	case !hasFirst || !hasLast || last < first:
	case last == 0:
		mark.Steps = 0
	default:
		mark.Steps = last - first + 1
	}
	return mark
}

// EndCapture follows the events of each capture.
func (c *Collector) EndCapture() {
	if c.IsFull() {
		c.frames = nil
	} else if len(c.marks) > 0 {
		slices.SortFunc(c.marks, func(a, b Mark) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Number, b.Number)) })
		c.frames = append(c.frames, framesOf(c.marks, c.spans)...)
	}
	c.origin = nil
	c.marks = nil
	c.spans = nil
}
