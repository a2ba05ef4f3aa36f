package events

import (
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// ThreadFrames are those of one thread, by one event.
type ThreadFrames struct {
	frames.Stream
	Event  string
	Starts []cell.Decimal // in order; at least two
	// IsGuess is set if nothing showed which callbacks share a frame.
	IsGuess bool
	Doubts  []frames.Doubt

	lasted float64 // the seconds of work in the frame that the last start opens
	isLoop bool    // they come from a loop of animation callbacks
}

// Choices are the threads that could be the game's, in groups, best first.
type Choices struct {
	groups     [][]*ThreadFrames
	recordings int
}

// Choices returns what the capture offers, once it has seen every event.
func (c *Browser) Choices() Choices {
	var best, drawn []*ThreadFrames
	add := func(group []*ThreadFrames, t *thread, f ThreadFrames) []*ThreadFrames {
		if len(f.Starts) < 2 {
			return group
		}
		f.Stream = frames.Stream{ID: uint32(len(group)), Process: c.processes[t.pid], PID: t.pid, Part: t.tid, IsThread: true, Frames: int64(len(f.Starts) - 1)}
		f.lasted = t.lastFrame(f.Starts[len(f.Starts)-1], c.end)
		return append(group, &f)
	}
	for _, t := range c.threads {
		best = add(best, t, t.frames(c.event))
		if c.event != drawEvent {
			drawn = add(drawn, t, t.marked(drawEvent))
		}
	}
	return Choices{groups: [][]*ThreadFrames{best, drawn}, recordings: c.recordings}
}

func (t *thread) marked(event string) ThreadFrames {
	slices.SortFunc(t.marks[event], Compare)
	return ThreadFrames{Event: event, Starts: t.marks[event]}
}

// frames returns the thread's frames by that event, or by its best.
func (t *thread) frames(event string) ThreadFrames {
	if event != "" && event != fireEvent {
		return t.marked(event)
	}
	l := t.loop()
	fired := ThreadFrames{Event: fireEvent, Starts: l.running(), IsGuess: l.isGuess, isLoop: true}
	begun := t.marked(beginEvent)
	if len(fired.Starts) < 2 {
		return begun
	}
	if len(begun.Starts) < 2 || 2*len(begun.Starts) < len(fired.Starts) {
		return fired
	}
	// Callbacks that are sparse, or brief in a long trace, are not what drives the game.
	during := within(begun.Starts, fired.Starts)
	isDense := 2*len(fired.Starts) >= len(during)
	isLong := len(fired.Starts) >= surelyLoop || 2*len(during) > len(begun.Starts)
	if isDense && isLong && len(during) > 1 {
		begun.Starts = during
		begun.isLoop = true
	}
	return begun
}

// Has reports whether some thread with frames matches the request.
func (c Choices) Has(r frames.StreamRequest) bool { return c.groupFor(r) != nil }

func (c Choices) groupFor(r frames.StreamRequest) []*ThreadFrames {
	for _, group := range c.groups {
		if slices.ContainsFunc(group, func(f *ThreadFrames) bool { return f.Matches(r) }) {
			return group
		}
	}
	return nil
}

// Pick returns the game's frames, or an error that lists the threads. The capture must have some frames.
func (c Choices) Pick(r frames.StreamRequest) (*ThreadFrames, error) {
	group := c.groupFor(r)
	if group == nil {
		group = c.groupFor(frames.StreamRequest{})
	}
	busiestLoop := map[string]int64{} // by PID
	for _, f := range group {
		if f.isLoop && f.Matches(r) {
			busiestLoop[f.PID] = max(busiestLoop[f.PID], f.Frames)
		}
	}
	var streams []*frames.Stream
	for _, f := range group {
		// The main thread of a page whose game runs in a worker draws only what is around the game.
		if isBystander := !f.isLoop && 2*busiestLoop[f.PID] >= f.Frames; !isBystander {
			streams = append(streams, &f.Stream)
		}
	}
	picked, err := frames.Pick(streams, r)
	if err != nil {
		return nil, err
	}
	chosen := group[picked.ID]
	if c.recordings > 1 {
		chosen.doubt("the trace is %d recordings merged into one list, so the time between them may be taken for a frame; pass each as a file of its own", c.recordings)
	}
	c.doubtOthers(chosen, group, r)
	chosen.Doubts = append(chosen.Doubts, DoubtLastFrame(chosen.Starts, "the last frame", chosen.lasted)...)
	return chosen, nil
}

// doubtOthers looks for frames of the game on the threads that were passed over.
func (c Choices) doubtOthers(chosen *ThreadFrames, group []*ThreadFrames, r frames.StreamRequest) {
	for _, f := range group {
		isRival := f != chosen && f.Matches(r) && f.isLoop == chosen.isLoop && f.Frames >= shortestLoop
		if isRival && (f.endsBefore(chosen) || chosen.endsBefore(f)) {
			chosen.doubt("%d frames of %s were left out, which ran before or after those that were read, as when a page is loaded again; "+
				"choose with --process %s:%s or --process %s:%s", f.Frames, f.String(), chosen.PID, chosen.Part, f.PID, f.Part)
		}
	}
	for _, f := range group {
		isOtherGame := f.PID != chosen.PID && f.isLoop && f.Frames >= shortestLoop && r.Process == ""
		if isOtherGame && 2*f.span() >= chosen.span() {
			chosen.Doubts = append(chosen.Doubts, frames.DoubtRival(&chosen.Stream, &f.Stream, nil))
		}
	}
	const farMore = 10
	for _, f := range c.groups[len(c.groups)-1] {
		if chosen.Event == beginEvent && !chosen.isLoop && f.PID == chosen.PID && f.Frames > farMore*chosen.Frames {
			chosen.doubt("the page drew %d frames, but its main thread only %d, so the game may run in a worker; "+
				"record with the devtools.timeline category, or pass --event %s", f.Frames, chosen.Frames, drawEvent)
		}
	}
}

func (f *ThreadFrames) span() float64 { return f.Starts[len(f.Starts)-1].Minus(f.Starts[0]) }

func (f *ThreadFrames) endsBefore(other *ThreadFrames) bool {
	return Compare(f.Starts[len(f.Starts)-1], other.Starts[0]) <= 0
}

func (f *ThreadFrames) doubt(format string, args ...any) {
	f.Doubts = append(f.Doubts, frames.Doubtf(frames.Partial, format, args...))
}

// NoFrames returns the fault of a trace in which no thread has two of that event, or of any known one.
func NoFrames(event string) error {
	if event == "" {
		event = beginEvent + " or " + fireEvent + " or " + drawEvent
	}
	return rows.Errorf("the trace has no frames: no thread has two events named %s; name the event that marks a frame with --event", event)
}
