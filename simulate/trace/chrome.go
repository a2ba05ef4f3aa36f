package trace

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/stream"
)

// chromeFormat is a profile saved from Chrome's Performance panel.
func chromeFormat() format {
	return format{
		name:   "chrome",
		title:  "Chrome trace",
		takes:  []option{processOption, eventOption},
		detect: func(file *input.File, _ Options) bool { return file.IsJSON() },
		open:   openChrome,
	}
}

// chromeEvents mark a frame, best first.
var chromeEvents = []string{"BeginMainThreadFrame", "FireAnimationFrame", "DrawFrame"}

// chrome collects the times of every event that could mark a frame.
type chrome struct {
	names     []string                    // of those events
	streams   map[string][]*stream.Stream // by event name
	byThread  map[chromeKey]*stream.Stream
	times     [][]number.Decimal // by stream ID
	processes map[string]string  // their names, by PID
	engine    engineFrames       // in case the engine's frames start too late to be detected
}

type chromeKey struct{ event, pid, thread string }

func openChrome(file *input.File, opts Options) (source, error) {
	c := &chrome{
		names:     chromeEvents,
		streams:   map[string][]*stream.Stream{},
		byThread:  map[chromeKey]*stream.Stream{},
		processes: map[string]string{},
	}
	if opts.Event != "" {
		c.names = []string{opts.Event}
	}
	if err := events.Read(file, c.visit); err != nil {
		return nil, err
	}
	for _, s := range c.byThread {
		s.Process = c.processes[s.PID]
	}
	return c.choose(opts)
}

// choose takes the best event that a thread of the wanted process has.
func (c *chrome) choose(opts Options) (source, error) {
	hasFrames := func(s *stream.Stream) bool { return s.Frames > 0 }
	isWanted := func(s *stream.Stream) bool { return hasFrames(s) && s.Matches(opts.stream()) }
	for _, name := range c.names {
		if slices.ContainsFunc(c.streams[name], isWanted) {
			return c.pick(name, c.streams[name], opts)
		}
	}
	for _, name := range c.names {
		if others := stream.Where(c.streams[name], hasFrames); len(others) > 0 {
			return c.pick(name, others, opts) // fails, and lists them
		}
	}
	if len(c.engine.starts) > 0 && opts.Event == "" {
		return c.engine.source(), nil
	}
	return nil, fault.InFile("the trace has no frames: no thread has two events named %s; name the event that marks a frame with --event", strings.Join(c.names, " or "))
}

func (c *chrome) pick(name string, streams []*stream.Stream, opts Options) (source, error) {
	chosen, err := stream.Pick(streams, opts.stream())
	if err != nil {
		return nil, err
	}
	s := newGapSource(name, c.times[chosen.ID])
	s.info.Stream = chosen.String()
	return s, nil
}

func (c *chrome) visit(e *events.Event) error {
	if e.Name == "process_name" && len(c.processes) < stream.Max {
		c.processes[e.Process()] = e.Label
	}
	isEnd := strings.EqualFold(e.Phase, "E") // it repeats its beginning's name
	if isEnd || !slices.Contains(c.names, e.Name) {
		return c.engine.visit(e)
	}
	s, err := c.streamOf(e)
	if err != nil {
		return err
	}
	time, err := e.Time()
	if err != nil {
		return err
	}
	s.Frames = int64(len(c.times[s.ID])) // one fewer than the events
	c.times[s.ID] = append(c.times[s.ID], time)
	return nil
}

func (c *chrome) streamOf(e *events.Event) (*stream.Stream, error) {
	key := chromeKey{event: e.Name, pid: e.Process(), thread: e.Thread()}
	if s := c.byThread[key]; s != nil {
		return s, nil
	}
	if len(c.times) == stream.Max {
		return nil, fault.InFile("the file has more than the limit of %d threads with frames; record one page", stream.Max)
	}
	s := &stream.Stream{ID: uint32(len(c.times)), PID: key.pid, Part: key.thread, IsThread: true}
	c.byThread[key] = s
	c.streams[e.Name] = append(c.streams[e.Name], s)
	c.times = append(c.times, nil)
	return s, nil
}
