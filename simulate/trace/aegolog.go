package trace

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// aegoLogFormat is the engine's own log, with a line from the frame logger in each frame:
//
//	0.213 INFO  [script] frame 2 dt=0.016666668 scale=1 paused=false
//
// A script's dt is cut to the delta limit, but the stamp that opens the line is true time.
func aegoLogFormat() format {
	return format{name: "aego-log", title: "Aego engine log", detect: detectAegoLog, open: openAegoLog}
}

// A logHead is what the start of a log says of its run.
type logHead struct {
	isEngine, hasNoWindow bool
	fixedHz               float64
	deltas                []float64 // of the first frames that have a length
}

func readLogHead(file *rows.File) logHead {
	const enough = 10
	var h logHead
	for text := range bytes.Lines(file.Head) {
		line, _ := parseLogLine(text)
		h.isEngine = h.isEngine || line.says("[engine] aego started ")
		h.hasNoWindow = h.hasNoWindow || line.says("[engine] platform backend=headless")
		if _, hz, ok := bytes.Cut(line.text, []byte(" fixed_hz=")); ok && line.says("[engine] display ") {
			hz, _, _ = bytes.Cut(hz, []byte(" "))
			h.fixedHz, _ = parseSeconds(hz)
		}
		if f, ok := line.frame(); ok && f.dt > 0 && f.dt <= 1 {
			h.deltas = append(h.deltas, f.dt)
		}
		if len(h.deltas) == enough {
			break
		}
	}
	return h
}

// isHeadless reports whether the deltas are the fixed ones of --headless with --frames, which a lower limit may cut.
func (h logHead) isHeadless() bool {
	return h.hasNoWindow && len(h.deltas) > 0 && slices.Min(h.deltas) == slices.Max(h.deltas) && h.deltas[0] < 1.001/HeadlessRate
}

// detectAegoLog also takes a log of the engine that has no frames, to say how to get them.
func detectAegoLog(file *rows.File, opts Options) bool {
	if !bytes.Contains(file.Head, []byte(" [script] frame ")) && !bytes.Contains(file.Head, []byte(" [engine] ")) {
		return false
	}
	head := readLogHead(file)
	return len(head.deltas) > 0 || head.isEngine && opts.Column == "" && !rows.GuessLog(file, "").NamesFrames
}

// A logSource gives a frame that may be cut once it has read the lines after it, and any other at once.
type logSource struct {
	findings
	file    *rows.File
	lines   *bufio.Reader
	count   int64         // of lines
	latest  float64       // the highest stamp of the run
	ahead   []loggedFrame // read, but not yet given
	read    loggedFrame   // the last that was read; its line is 0 before the first
	counter frames.Counter

	given      loggedFrame // the last that was given, or left out as the first of a run
	state      loggedFrame // the scale and the pause that the replay has
	clock      stampClock
	hasFrames  bool
	headlessDt float64
}

func openAegoLog(file *rows.File, _ Options) (source, error) {
	const longestLine = 64 << 10 // the rest of a longer one is read as further lines
	head := readLogHead(file)
	s := &logSource{
		file:    file,
		lines:   bufio.NewReaderSize(file.Reader(), longestLine),
		counter: frames.Counter{Name: "frame N"},
		state:   loggedFrame{scale: 1},
	}
	s.info = Info{Column: "dt", Unit: cell.Seconds.String(), FixedHz: head.fixedHz}
	s.info.PausesLate = true
	s.beside.IsEngines = true
	if head.isHeadless() {
		s.info.Column = "stamp"
		s.info.Cumulative = true
		s.info.Headless = true
		s.headlessDt = head.deltas[0]
	}
	return s, nil
}

func (s *logSource) fill(b *Batch) error {
	deadline := time.Now().Add(frames.LiveDelay)
	for len(b.Walls) < frames.BatchSize {
		if len(b.Walls) > 0 && s.lines.Buffered() == 0 && !s.file.WaitUntil(deadline) {
			b.Waiting = true
			return nil
		}
		text, err := s.lines.ReadSlice('\n')
		isWhole := err == nil || bytes.HasSuffix(text, []byte("=false")) || bytes.HasSuffix(text, []byte("=true"))
		if line, ok := parseLogLine(text); ok {
			s.take(b, line, isWhole)
		}
		switch {
		case err == nil:
			s.count++
		case errors.Is(err, io.EOF):
			return s.end(b)
		case !errors.Is(err, bufio.ErrBufferFull):
			return rows.ReadError(err)
		}
	}
	return nil
}

func (s *logSource) take(b *Batch, line logLine, isWhole bool) {
	f, isFrame := line.frame()
	switch {
	case isFrame && isWhole:
		f.line = s.count + 1
		s.takeFrame(b, f)
	case line.isFault():
		quoted, _, _ := bytes.Cut(line.text, []byte(" stack="))
		s.doubt(frames.Doubtf(frames.Fault, "line %d says %.200q, so the frames lack a part of the game's work; mend that, and record again",
			s.count+1, cell.Text(quoted)))
	case line.says("[engine] aego started "): // another run's log was joined to this one
		s.endRun(b)
	}
	s.latest = max(s.latest, line.stamp)
}

func (s *logSource) takeFrame(b *Batch, f loggedFrame) {
	switch {
	case s.read.line == 0:
	case f.number == s.read.number && f.dt == s.read.dt: // the logger is on two nodes
		return
	case f.number <= s.read.number || f.stamp < s.read.stamp:
		s.endRun(b)
	case f.number > s.read.number+1:
		s.flush(b)
	}
	if s.read.line == 0 && f.number > 2 && s.noted == nil {
		s.noted = []string{fmt.Sprintf("the first frame that is logged is number %d; to see the earlier ones, attach the logger in the first scene too", f.number)}
	}
	s.counter.See(f.number)
	s.read = f
	s.ahead = append(s.ahead, f)
	for len(s.ahead) > nearLines || len(s.ahead) > 0 && !s.mayBeCut() {
		s.give(b)
	}
}

// mayBeCut reports whether the first frame that waits has the highest dt so far. Only that can be the limit.
func (s *logSource) mayBeCut() bool {
	dt := s.ahead[0].dt
	return !s.info.Headless && dt >= s.clock.highest && dt >= s.read.dt
}

// flush gives the frames that wait, since the next does not follow them.
func (s *logSource) flush(b *Batch) {
	for len(s.ahead) > 0 {
		s.give(b)
	}
	s.doubt(s.clock.doubtEnd(s.given)...)
	s.given.line = 0
}

func (s *logSource) endRun(b *Batch) {
	const longestExit = 5 // seconds
	s.flush(b)
	if silent := s.latest - s.read.stamp; s.read.line > 0 && silent > longestExit {
		s.doubt(frames.Doubtf(frames.Partial, "the log goes on for %.1f s after its last frame, on line %d, so the logger stopped before the game; "+
			"attach it to a node that lasts, in each scene that gets loaded", silent, s.read.line))
	}
	s.counter.Restart()
	s.read = loggedFrame{}
	s.given = loggedFrame{}
	s.latest = 0
	s.clock = stampClock{}
}

func (s *logSource) end(b *Batch) error {
	s.doubt(s.counter.Doubts(`attach the logger, with @pause("always"), in each scene that gets loaded`)...)
	s.endRun(b)
	if !s.hasFrames {
		return rows.Errorf("this log of the engine has no frames; expected a line such as `frame 2 dt=0.0167 scale=1 paused=false` for each. " +
			"Attach the frame logger to a node of the scene, as docs/recording.md shows")
	}
	return io.EOF
}

// give adds the first frame that waits to the batch.
func (s *logSource) give(b *Batch) {
	f := s.ahead[0]
	previous := s.given
	isFirst := previous.line == 0
	wall := f.dt
	switch {
	case s.info.Headless && !isFirst:
		wall = math.Round((f.stamp-previous.stamp)*1e3) / 1e3
		if f.dt != s.headlessDt {
			s.doubt(frames.Doubtf(frames.Partial, "the log opens with a headless run, but line %d is from another kind; pass each as a file of its own", f.line))
		}
	case isFirst:
		s.clock.start(f)
		previous = f
	default:
		s.doubt(s.doubtLength(previous)...)
		wall = s.clock.advance(s.ahead)
		s.doubt(s.clock.doubtDrift(f)...)
	}
	s.given = f
	s.ahead = slices.Delete(s.ahead, 0, 1)
	if isFirst && (f.dt == 0 || s.info.Headless) { // it has no length
		return
	}
	// A line's scale and pause apply from the next frame.
	if !s.hasFrames || f.number != s.state.number+1 || previous.scale != s.state.scale || previous.paused != s.state.paused {
		b.Controls = append(b.Controls, Control{
			Index: len(b.Walls), Line: previous.line, Frame: f.number,
			Scale: previous.scale, HasScale: previous.scale != s.state.scale,
			Paused: previous.paused, HasPaused: previous.paused != s.state.paused, BeganRunning: !s.state.paused,
		})
	}
	s.state = loggedFrame{number: f.number, scale: previous.scale, paused: previous.paused}
	s.hasFrames = true
	b.Walls = append(b.Walls, wall)
}

// doubtLength speaks up for a cut frame whose length the stamps cannot give, where a budget would depend on it.
func (s *logSource) doubtLength(previous loggedFrame) []Doubt {
	f := s.ahead[0]
	if len(s.ahead) == 1 || !looksTyped(f.dt) {
		return nil
	}
	next := s.ahead[1]
	stalledBeforeLogger := func(before, cut loggedFrame) bool { return cut.stamp-before.stamp < cut.dt/2 }
	endsPause := s.state.paused && previous.paused && !f.paused
	stalledAfterLogger := s.clock.lastStall() < f.dt/10
	switch {
	case !s.hasFrames && next.dt < f.dt && stalledBeforeLogger(previous, f):
		doubt := frames.Doubtf(frames.Partial, "frame %d took %g s or more as the game started, and no stamp says how long; leave it out with --skip %[2]gs", f.number, f.dt)
		doubt.Frame = f.number
		return []Doubt{doubt}
	case endsPause && next.dt == f.dt && stalledAfterLogger && stalledBeforeLogger(f, next):
		return []Doubt{frames.Doubtf(frames.Partial, "two cut frames meet on line %d, where a pause ends, and the stamps do not say which was the long one; "+
			"end the pause a frame after the work that it hides", f.line)}
	}
	return nil
}
