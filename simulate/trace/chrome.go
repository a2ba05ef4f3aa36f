package trace

import (
	"encoding/json"
	"slices"
	"strings"
)

// chromeEvents mark a frame, best first.
var chromeEvents = []string{"BeginMainThreadFrame", "FireAnimationFrame", "DrawFrame"}

// chrome collects the timestamps of every event that could mark a frame.
type chrome struct {
	*input
	names     []string
	streams   map[string][]*stream // by event name
	byThread  map[[3]string]*stream
	stamps    [][]decimal // by stream id
	processes map[string]string
	engine    aegoFrames // in case the engine's frames start too late to be detected
}

func openChrome(in *input) error {
	c := &chrome{input: in, names: chromeEvents, streams: map[string][]*stream{}, byThread: map[[3]string]*stream{}, processes: map[string]string{}}
	if in.opts.Event != "" {
		c.names = []string{in.opts.Event}
	}
	if err := in.readEvents(c.visit); err != nil {
		return err
	}
	var others []*stream // streams that --process leaves out
	for _, name := range c.names {
		for _, s := range c.streams[name] {
			s.process = c.processes[s.pid]
		}
		if slices.ContainsFunc(c.streams[name], func(s *stream) bool { return s.frames > 0 && s.matches(in.opts) }) {
			return c.yield(name, c.streams[name])
		}
		if others == nil {
			others = slices.DeleteFunc(c.streams[name], func(s *stream) bool { return s.frames == 0 })
		}
	}
	switch {
	case len(others) > 0:
		return c.yield("", others)
	case len(c.engine.stamps) > 0 && in.opts.Event == "":
		c.engine.yield(in.Trace)
		return nil
	}
	return in.errorf(0, "the trace has no frames: no thread has two events named %s; name the event that marks a frame with --event", strings.Join(c.names, " or "))
}

func (c *chrome) yield(name string, streams []*stream) error {
	s, err := c.pick(streams)
	if err == nil {
		c.info.Column = name
		c.yieldGaps(c.stamps[s.id])
	}
	return err
}

func (c *chrome) visit(e *traceEvent, stamp func() (decimal, error)) error {
	if e.Name == "process_name" && len(c.processes) < maxStreams {
		var args struct{ Name string }
		if json.Unmarshal(e.Args, &args) == nil {
			c.processes[e.thread()[0]] = args.Name
		}
	}
	if !slices.Contains(c.names, e.Name) || strings.EqualFold(e.Ph, "E") { // an end repeats its beginning's name
		return c.engine.visit(e, stamp)
	}
	thread := e.thread()
	key := [3]string{e.Name, thread[0], thread[1]}
	s := c.byThread[key]
	if s == nil {
		if len(c.stamps) == maxStreams {
			return c.errorf(0, "the file has more than the limit of %d threads with frames; record one page", maxStreams)
		}
		s = &stream{id: uint32(len(c.stamps)), pid: thread[0], part: thread[1], thread: true, frames: -1} // at most maxStreams
		c.byThread[key], c.streams[e.Name], c.stamps = s, append(c.streams[e.Name], s), append(c.stamps, nil)
	}
	ts, err := stamp()
	c.stamps[s.id] = append(c.stamps[s.id], ts)
	s.frames++
	return err
}
