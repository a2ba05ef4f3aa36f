package events

import (
	"bytes"
	"hash/maphash"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// The names of Chrome's events.
const (
	beginEvent   = "BeginMainThreadFrame"
	fireEvent    = "FireAnimationFrame"
	drawEvent    = "DrawFrame"
	requestEvent = "RequestAnimationFrame"
	startEvent   = "TracingStartedInBrowser"
	processEvent = "process_name"
)

// A Browser collects the events of one recording that could mark a frame.
type Browser struct {
	event      string // the one that the user has named, if any
	threads    []*thread
	byID       map[threadID]*thread
	processes  map[string]string // their names, by PID
	recordings int
	end        cell.Decimal // the start of its latest event
	seed       maphash.Seed
}

type threadID struct{ pid, tid string }

type thread struct {
	threadID
	marks     map[string][]cell.Decimal // by event name
	callbacks []call
	requests  []call
	// lastMark is the latest of the event that the user has named, and lastEnd the latest end of that or of a callback.
	lastMark call
	lastEnd  cell.Decimal
}

// A call is an animation callback, or the request for one.
type call struct {
	time     cell.Decimal
	duration float64
	isBegun  bool   // another event gives its end, unless the trace stops first
	id       uint64 // shared by the two; 0 if the event has none
}

// NewBrowser takes the name of the event that marks a frame, or "" to find the best.
func NewBrowser(event string) *Browser {
	return &Browser{event: event, byID: map[threadID]*thread{}, processes: map[string]string{}, seed: maphash.MakeSeed()}
}

// Visit takes the next event, in any order of time.
func (c *Browser) Visit(e *Event) error {
	time, isTimed := e.timeIfAny()
	if isTimed && Compare(time, c.end) > 0 {
		c.end = time
	}
	switch {
	case bytes.EqualFold(e.phase, []byte("E")): // it repeats its beginning's name, if it has one
		t := c.byID[threadID{pid: string(e.pid), tid: string(e.tid)}]
		if t != nil && c.isWanted(e.name) && Compare(time, t.lastEnd) > 0 {
			t.lastEnd = time
		}
	case c.isWanted(e.name):
		return c.keep(e)
	case string(e.name) == startEvent:
		c.recordings++
	case string(e.name) == processEvent && len(c.processes) < frames.MaxStreams:
		c.processes[string(e.pid)] = cell.Text(e.label)
	}
	return nil
}

func (c *Browser) isWanted(name []byte) bool {
	switch string(name) {
	case c.event:
		return true
	case beginEvent, fireEvent, drawEvent:
		return c.event == ""
	case requestEvent:
		return c.event == "" || c.event == fireEvent
	}
	return false
}

func (c *Browser) keep(e *Event) error {
	t, err := c.threadOf(e)
	if err != nil {
		return err
	}
	time, err := e.Hold()
	if err != nil {
		return err
	}
	work := call{time: time, duration: e.Duration(), isBegun: string(e.phase) == "B", id: c.callID(e)}
	if string(e.name) == c.event && Compare(time, t.lastMark.time) >= 0 {
		t.lastMark = work
	}
	switch name := string(e.name); {
	case name == fireEvent:
		t.callbacks = append(t.callbacks, work)
	case name == requestEvent && name != c.event:
		t.requests = append(t.requests, work)
	default:
		t.marks[name] = append(t.marks[name], time)
	}
	return nil
}

// callID covers the document, as each of a page's iframes numbers its callbacks from 1.
func (c *Browser) callID(e *Event) uint64 {
	if len(e.callback) == 0 {
		return 0
	}
	return maphash.Comparable(c.seed, [2]string{string(e.document), string(e.callback)})
}

func (c *Browser) threadOf(e *Event) (*thread, error) {
	id := threadID{pid: string(e.pid), tid: string(e.tid)}
	if t := c.byID[id]; t != nil {
		return t, nil
	}
	if len(c.threads) == frames.MaxStreams {
		return nil, rows.Errorf("the file has more than the limit of %d threads with frames; record one page", frames.MaxStreams)
	}
	t := &thread{threadID: id, marks: map[string][]cell.Decimal{}}
	c.byID[id] = t
	c.threads = append(c.threads, t)
	return t, nil
}

// lastFrame returns how long a thread worked on the frame with that start, which is its last, in a capture with that end.
func (t *thread) lastFrame(start, end cell.Decimal) float64 {
	lasted := 0.0
	for _, c := range append(t.callbacks, t.lastMark) {
		since := c.time.Minus(start)
		if since < 0 || since > lasted+idleAfter {
			continue
		}
		switch {
		case !c.isBegun:
			lasted = max(lasted, since+c.duration)
		case Compare(t.lastEnd, c.time) < 0:
			lasted = end.Minus(start)
		}
	}
	if ended := t.lastEnd.Minus(start); len(t.callbacks) == 0 || Compare(t.callbacks[len(t.callbacks)-1].time, start) == 0 {
		lasted = max(lasted, ended)
	}
	return lasted
}
