// Package browser finds a game's frames among the events of a Chrome trace.
package browser

import (
	"bytes"
	"hash/maphash"

	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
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

// A Capture collects the events of one recording that could mark a frame.
type Capture struct {
	event      string // the one that the user has named, if any
	threads    []*thread
	byID       map[threadID]*thread
	processes  map[string]string // their names, by PID
	recordings int
	seed       maphash.Seed
}

type threadID struct{ pid, tid string }

type thread struct {
	threadID
	marks     map[string][]number.Decimal // by event name
	callbacks []call
	requests  []call
}

// A call is an animation callback, or the request for one.
type call struct {
	time     number.Decimal
	duration float64
	id       uint64 // shared by the two; 0 if the event has none
}

// NewCapture takes the name of the event that marks a frame, or "" to find the best.
func NewCapture(event string) *Capture {
	return &Capture{event: event, byID: map[threadID]*thread{}, processes: map[string]string{}, seed: maphash.MakeSeed()}
}

// Visit takes the next event, in any order of time.
func (c *Capture) Visit(e *events.Event) error {
	switch {
	case bytes.EqualFold(e.Phase, []byte("E")): // it repeats its beginning's name
	case c.isWanted(e.Name):
		return c.keep(e)
	case string(e.Name) == startEvent:
		c.recordings++
	case string(e.Name) == processEvent && len(c.processes) < stream.Max:
		c.processes[string(e.Pid)] = scan.Text(e.Label)
	}
	return nil
}

func (c *Capture) isWanted(name []byte) bool {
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

func (c *Capture) keep(e *events.Event) error {
	t, err := c.threadOf(e)
	if err != nil {
		return err
	}
	time, err := e.Hold()
	if err != nil {
		return err
	}
	switch name := string(e.Name); {
	case name == fireEvent:
		t.callbacks = append(t.callbacks, call{time: time, duration: e.Duration(), id: c.callID(e)})
	case name == requestEvent && name != c.event:
		t.requests = append(t.requests, call{time: time, id: c.callID(e)})
	default:
		t.marks[name] = append(t.marks[name], time)
	}
	return nil
}

// callID covers the document, as each of a page's iframes numbers its callbacks from 1.
func (c *Capture) callID(e *events.Event) uint64 {
	if len(e.Callback) == 0 {
		return 0
	}
	return maphash.Comparable(c.seed, [2]string{string(e.Document), string(e.Callback)})
}

func (c *Capture) threadOf(e *events.Event) (*thread, error) {
	id := threadID{pid: string(e.Pid), tid: string(e.Tid)}
	if t := c.byID[id]; t != nil {
		return t, nil
	}
	if len(c.threads) == stream.Max {
		return nil, fault.InFile("the file has more than the limit of %d threads with frames; record one page", stream.Max)
	}
	t := &thread{threadID: id, marks: map[string][]number.Decimal{}}
	c.byID[id] = t
	c.threads = append(c.threads, t)
	return t, nil
}
