package trace

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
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

// A logLine is `STAMP LEVEL [CHANNEL] MESSAGE`.
type logLine struct {
	stamp float64 // seconds, rounded to 1 ms
	level []byte
	text  []byte // from the channel on
}

// parseLogLine allows other text before the stamp, as from a CI job or from the game's stdout.
func parseLogLine(line []byte) (logLine, bool) {
	for at := 0; ; at++ {
		skipped := bytes.IndexByte(line[at:], '[')
		if skipped < 0 {
			return logLine{}, false
		}
		at += skipped
		before, level := cutLastWord(line[:at], 'A', 'Z')
		_, digits := cutLastWord(before, '.', '9')
		if stamp, ok := parseSeconds(digits); ok && len(level) > 0 {
			return logLine{stamp: stamp, level: level, text: bytes.TrimSpace(line[at:])}, true
		}
	}
}

// cutLastWord cuts off the last run of bytes from low to high, and the spaces after it.
func cutLastWord(text []byte, low, high byte) (before, word []byte) {
	text = bytes.TrimRight(text, " ")
	start := len(text)
	for start > 0 && low <= text[start-1] && text[start-1] <= high {
		start--
	}
	return text[:start], text[start:]
}

// parseSeconds reads a number that is not negative. It is in seconds, unless it has a unit.
func parseSeconds(text []byte) (float64, bool) {
	const longest = 1e8
	q, ok := cell.Points.Parse(text)
	seconds := q.Decimal.In(cmp.Or(q.Unit, cell.Seconds)).Float()
	return seconds, ok && !q.Negative && seconds <= longest
}

// A loggedFrame is a line of the frame logger.
type loggedFrame struct {
	line, number     int64
	stamp, dt, scale float64
	paused           bool
}

// frame reads `[script] frame N dt=X`, and the scale and the pause if they follow.
func (l logLine) frame() (f loggedFrame, ok bool) {
	rest, ok := bytes.CutPrefix(l.text, []byte("[script] frame "))
	if !ok {
		return f, false
	}
	number, rest, _ := bytes.Cut(rest, []byte(" dt="))
	dt, rest, _ := bytes.Cut(rest, []byte(" "))
	f.stamp = l.stamp
	f.scale = 1
	f.dt, ok = parseSeconds(dt)
	if scale, hasScale := bytes.CutPrefix(rest, []byte("scale=")); ok && hasScale {
		scale, rest, _ = bytes.Cut(scale, []byte(" "))
		f.scale, ok = parseSeconds(scale)
	}
	f.paused = bytes.HasPrefix(rest, []byte("paused=true"))
	var err error
	f.number, err = strconv.ParseInt(string(number), 10, 64)
	return f, ok && err == nil && f.number >= 0
}

func (l logLine) says(start string) bool { return bytes.HasPrefix(l.text, []byte(start)) }

// isFault reports whether the engine says that a part of the game no longer runs.
func (l logLine) isFault() bool {
	return string(l.level) != "INFO" && slices.ContainsFunc([]string{
		"[script] script stopped: ",
		"[script] script type is not compiled",
		"[engine] scripts could not start",
		"[engine] crash bundle written",
	}, l.says)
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

// nearLines is how many lines on each side of a cut frame show its length. Steps that catch up after it take a while to settle.
const nearLines = 32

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

// A stampClock holds the frames against the stamps, and gives a cut frame its true length.
//
// The logger runs some way into its frame, so a line is *late*: its stamp is past the sum of the frames. That
// varies with the work before the logger, but its lowest value over a few lines is steady. Only a cut frame raises it.
type stampClock struct {
	sum      float64            // of the frames so far
	stamp    float64            // of the last
	lateness [nearLines]float64 // of the last few lines, outside runs of cut frames
	next     int                // the place of the next in lateness
	highest  float64            // the highest dt so far
	longest  float64            // the longest frame so far

	// The drift is judged over a few seconds at a time, as the engine's two clocks may run apart.
	markStamp, markLateness, longestSinceMark float64
}

func (c *stampClock) start(f loggedFrame) {
	*c = stampClock{sum: f.stamp, stamp: f.stamp, markStamp: f.stamp, highest: max(c.highest, f.dt), longest: max(c.longest, f.dt)}
}

func (c *stampClock) usualLateness() float64 { return slices.Min(c.lateness[:]) }

// lastStall returns how much later than usual the last line was.
func (c *stampClock) lastStall() float64 { return c.stamp - c.sum - c.usualLateness() }

// advance returns the length of the first of some consecutive frames.
func (c *stampClock) advance(ahead []loggedFrame) float64 {
	f := ahead[0]
	wall := f.dt
	if f.dt >= c.highest {
		wall = c.rebuild(ahead)
		c.highest = f.dt
	}
	c.sum += wall
	c.stamp = f.stamp
	c.longest = max(c.longest, wall)
	c.longestSinceMark = max(c.longestSinceMark, wall)
	mayBeInRun := f.dt == c.highest && len(ahead) > 1 && ahead[1].dt == f.dt
	if late := f.stamp - c.sum; !mayBeInRun || late < c.usualLateness() {
		c.lateness[c.next] = late
		c.next = (c.next + 1) % len(c.lateness)
	}
	return wall
}

// rebuild returns the length of a frame that may have been cut.
func (c *stampClock) rebuild(ahead []loggedFrame) float64 {
	const noise = 2e-3 // of two rounded stamps, and of the work before the logger
	f := ahead[0]
	start := c.sum + c.usualLateness()
	// The frame had ended by its own stamp, and by each later one less the frames between.
	end := f.stamp
	between, nextDt := 0.0, f.dt
	for _, later := range ahead[1:] {
		if later.dt > f.dt {
			return f.dt
		}
		between += later.dt
		end = min(end, later.stamp-between)
	}
	if len(ahead) > 1 {
		nextDt = ahead[1].dt
	}
	isInRun := len(ahead) > 1 && nextDt == f.dt
	// More work before the logger also makes lines later, though by less than a frame.
	explained := nextDt
	if isInRun || f.dt == c.highest || looksTyped(f.dt) {
		explained = noise
	}
	wall := end - start
	if wall-f.dt <= explained {
		return f.dt
	}
	if isInRun { // the later stamps say little, so take the logger to run as far into this frame as into the last
		wall = min(wall, max(f.stamp-c.stamp, c.lastStall(), f.dt))
	}
	return math.Round(wall*1e6) / 1e6
}

// looksTyped reports whether a delta is like a setting, such as 0.1 or 1/30, and unlike a measurement.
func looksTyped(dt float64) bool {
	isWhole := func(x float64) bool { return math.Abs(x-math.Round(x)) < 1e-3 }
	return isWhole(float64(dt*1e5)) || isWhole(1/dt)
}

// doubtDrift speaks up once the frames and the stamps have parted by more than the logger's place in a frame explains.
func (c *stampClock) doubtDrift(f loggedFrame) []Doubt {
	const allowance, stretch = 0.02, 5 // seconds
	const every = 4                    // frames, since the lowest lateness moves slowly
	if f.number%every != 0 {
		return nil
	}
	drift := c.usualLateness() - c.markLateness
	limit := c.longestSinceMark + allowance
	if f.stamp-c.markStamp < stretch && math.Abs(drift) <= limit {
		return nil
	}
	c.markStamp = f.stamp
	c.markLateness += drift
	c.longestSinceMark = f.dt
	switch {
	case drift > limit:
		return []Doubt{frames.Doubtf(frames.Sampled, "by line %d, the frames add up to less than the stamps, so dt is not their length; "+
			`log the dt of Update unchanged, from a script with @pause("always")`, f.line)}
	case drift < -limit:
		return []Doubt{frames.Doubtf(frames.OverClock, "by line %d, the frames add up to more than the stamps, so dt is not their length; "+
			"pass the whole log, whose first lines say if it is headless, and log the dt of Update unchanged", f.line)}
	}
	return nil
}

// doubtEnd takes the last frame that was logged. No later line gives its length, but a stall before the logger shows.
func (c *stampClock) doubtEnd(last loggedFrame) []Doubt {
	const byFar, noticeable = 1.5, 0.1
	lasted := c.lastStall()
	if last.line == 0 || lasted < noticeable || lasted < byFar*c.longest {
		return nil
	}
	return []Doubt{frames.Doubtf(frames.Partial, "the frame on line %d took %.3f s or more, far the longest, and no line gives its length; "+
		"record until the game runs again", last.line, lasted)}
}
