package events

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
)

// The most that a collector holds, which bounds its memory.
const (
	MostFrames = 20_000
	MostSpans  = 500_000
)

// A Collector makes frames of a file's events. Its zero value is ready for the first.
type Collector struct {
	frames     []zonedFrame
	spansSoFar int
	marksSoFar int
	names      map[string]string
	threadID   []byte

	// Of the current capture. Times count from its first event, so that they keep their precision.
	origin *cell.Decimal
	marks  []frameMark
	spans  []span
}

// IsFull reports whether the file has more than a collector holds. It then has no frames.
func (c *Collector) IsFull() bool { return c.marksSoFar > MostFrames || c.spansSoFar > MostSpans }

// Profile returns what is known of the frames of every capture that has ended, and a
// control for each frame at which the clock was paused or resumed.
func (c *Collector) Profile() (*frames.Profile, []frames.Control) {
	restAfterZones(c.frames)
	profile := &frames.Profile{Refresh: refreshOf(c.frames), IsHeadless: isHeadless(c.frames)}
	var pauses []frames.Control
	isPaused := false
	for i, f := range c.frames {
		profile.Frames = append(profile.Frames, f.ProfiledFrame)
		if f.isNextPaused != isPaused {
			isPaused = f.isNextPaused
			pauses = append(pauses, frames.Control{Index: i, Paused: isPaused, HasPaused: true, BeganRunning: !f.isPaused})
		}
	}
	return profile, pauses
}

// Add takes an event, if it is a frame or a zone.
func (c *Collector) Add(e *Event) {
	if string(e.phase) != "X" || c.IsFull() {
		return
	}
	time, err := e.time()
	if err != nil { // the frames' reader refuses such a frame, and a zone can be spared
		return
	}
	if c.origin == nil {
		c.origin = new(time)
	}
	start := time.Minus(*c.origin)
	c.threadID = append(c.threadID[:0], e.pid...)
	c.threadID = append(c.threadID, ' ')
	c.threadID = append(c.threadID, e.tid...)
	thread := c.intern(c.threadID)
	if n, ok := e.EngineFrame(); ok {
		c.marksSoFar++
		c.marks = append(c.marks, markOf(e, n, thread, start))
		return
	}
	c.spansSoFar++
	c.spans = append(c.spans, span{Name: c.intern(e.name), Thread: thread, Start: start, Duration: e.Duration()})
}

// intern spares memory, since a few names stand in every frame.
func (c *Collector) intern(text []byte) string {
	const longest = 200 // bytes
	text = text[:min(len(text), longest)]
	name, ok := c.names[string(text)]
	if !ok {
		if c.names == nil {
			c.names = map[string]string{}
		}
		name = cell.Text(text)
		c.names[string(text)] = name
	}
	return name
}

func markOf(e *Event, n int64, thread string, start float64) frameMark {
	mark := frameMark{Number: n, Thread: thread, Start: start, Steps: unknown}
	mark.Collections, _ = e.count(collections)
	lost, _ := e.count(lostZones)
	mark.isPartial = lost > 0
	pace, _ := e.count(paceWait)
	idle, _ := e.count(idleWait)
	mark.Rest = float64(max(pace, idle)) / 1e9 // the idle wait is a part of the other
	first, hasFirst := e.count(firstTick)
	last, hasLast := e.count(lastTick)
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
		slices.SortFunc(c.marks, func(a, b frameMark) int {
			return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Number, b.Number))
		})
		c.frames = append(c.frames, framesOf(c.marks, c.spans)...)
	}
	c.origin = nil
	c.marks = nil
	c.spans = nil
}
