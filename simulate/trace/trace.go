// Package trace reads frame times from the files that games and capture tools
// write, or makes them from a pattern, as a stream.
//
// [Open] recognises the tool by the file's content, and [Trace.Info] says what
// it took the file for. Where a file could mean two things, Open fails and
// names the option that settles it. Memory does not grow with a trace's length,
// except that the timestamps of a trace-event JSON file are held for sorting.
package trace

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// Info says what was read.
type Info struct {
	Name        string
	Format      string
	Column      string
	Unit        string
	Stream      string // empty if the format has none
	Cumulative  bool   // frames are the differences of Column
	Unnamed     bool   // the column has no heading, so Column is such as "column 2"
	UnitGuessed bool   // nothing states the unit, so it was told from the size of the first frames
	Profiled    bool   // its batch has a [Profile], so a replay's rows have EngineFrame and RecordedSteps
	TimesSteps  bool   // its Profile says what some fixed steps cost
	// Headless is set if the game ran with no display, and gave its clock 1/[HeadlessRate] s a
	// frame. The frames' lengths are then their work alone.
	Headless bool
	// PausesLate is set for the engine's log, where a frame may be paused for the clock though it began running.
	PausesLate bool
	FixedHz    float64 // the game's step rate, if the trace states it
}

// HeadlessRate is how many frames make a second of a headless run.
const HeadlessRate = events.HeadlessRate

// IsPattern reports whether the frames come from [Pattern], whose text is then the Name.
func (i Info) IsPattern() bool { return i.Format == patternName }

// A Batch is a run of frames. Walls has their lengths, in seconds; Controls, Loads and Profile
// have what else the file says of them. Waiting is set if it ends because a live source has no more yet.
type Batch = frames.Batch

// A Control is what a row says beside its frame time: Events, a Scale, or whether it is Paused.
// It precedes the frame at its Index in Walls.
type Control = frames.Control

// An Ending is what a row of a replay's own CSV says of its accumulator.
type Ending = frames.Ending

// A Load is how long the CPU, GPU, GameThread and RenderThread were busy with the frame at its Index, in seconds.
type Load = frames.Load

// A Profile is what the engine's own trace knows of its Frames beside their lengths.
type Profile = frames.Profile

// A ProfiledFrame is one frame of the engine, with its Number, Steps and Zones.
type ProfiledFrame = frames.ProfiledFrame

// A Zone is the Time that a frame spent under one Name, and not in a zone inside it.
type Zone = frames.Zone

// A Doubt is a reason to think that the frames that were read are not the game's.
// A trace in doubt still replays, but no budget should pass on it. The Message gives
// the evidence, and what to record or which option settles it. The Kind is one of these:
//
//	unconfirmed  nothing shows that the column holds the lengths of frames
//	unit         the unit, or the reading of a number, is unlikely
//	generated    the frames have the rhythm of frame generation
//	sampled      a row may stand for several frames, or some are missing
//	clock        the file holds more frames than its clock or counter allows
//	partial      frames of the game were left out, or they are not the game's
//	fault        a part of the game had stopped, so the frames lack its work
//
// A budget adds `short`, and the command line `defaults`, for a replay that ignores the trace's project.
type Doubt = frames.Doubt

// An Error is a fault in a trace.
type Error struct {
	Name    string
	Line    int64 // 0 if it concerns the whole file
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Name + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Message)
}

// inFile gives a reader's fault the name of its file. Other errors stay as they are.
func inFile(name string, err error) error {
	var found *rows.Error
	if errors.As(err, &found) {
		return &Error{Name: name, Line: found.Line, Message: found.Message}
	}
	return err
}

// ErrUsed means that a trace was replayed, recorded or closed before. A trace is
// a stream, so it gives its frames once.
var ErrUsed = errors.New("the trace has been read or closed already; open it again to replay it again")

var errNotOpened = errors.New("the trace was not opened; make it with trace.Open or trace.Pattern")

// A source is the frames of one file or pattern. If it holds a temporary file, it is an [io.Closer] too.
type source interface {
	// about says what is being read. It may leave out Name and Format.
	about() Info
	// fill appends frames to an empty batch. With or after the last it returns
	// io.EOF, and it is not called again after any error.
	fill(*Batch) error
	// warnings returns those that are known so far.
	warnings() []string
	// evidence returns what the file says beside its frames, once fill has returned io.EOF.
	evidence() frames.Evidence
}

// A Trace is a stream of frames.
type Trace struct {
	info    Info
	source  source
	file    *rows.File // nil for a pattern
	count   int64      // of the frames so far
	ended   error      // why the source has no more
	lengths frames.Lengths
	doubts  []Doubt
}

// Info says what is being read.
func (t *Trace) Info() Info { return t.info }

// Warnings returns what a user should know about the trace, other than its doubts.
// The list is whole once Read has returned io.EOF.
func (t *Trace) Warnings() []string {
	if t.source == nil {
		return nil
	}
	return slices.Clone(t.source.warnings())
}

// Doubts returns what the whole file says against the way that it was read. There
// are none until Read has returned io.EOF.
func (t *Trace) Doubts() []Doubt { return t.doubts }

// Read overwrites b with the next frames. After the last it returns io.EOF.
// Frames that precede a fault are returned before it.
func (t *Trace) Read(b *Batch) error {
	if t.source == nil {
		return errNotOpened
	}
	b.Walls = b.Walls[:0]
	b.Controls = b.Controls[:0]
	b.Waiting = false
	b.Loads = b.Loads[:0]
	b.Profile = nil
	if t.ended == nil {
		t.fill(b)
	}
	switch {
	case t.count == 0 && errors.Is(t.ended, io.EOF):
		return &Error{Name: t.info.Name, Message: "the trace has no frames; " + t.whyEmpty()}
	case len(b.Walls)+len(b.Controls) > 0:
		return nil
	}
	return t.ended
}

func (t *Trace) fill(b *Batch) {
	t.ended = inFile(t.info.Name, t.source.fill(b))
	t.count += int64(len(b.Walls))
	if t.info.IsPattern() { // its frames are just what the user wrote
		return
	}
	t.lengths.Add(b.Walls)
	if errors.Is(t.ended, io.EOF) {
		t.doubts = t.lengths.Judge(t.source.evidence())
	}
}

func (t *Trace) whyEmpty() string {
	if t.info.Cumulative {
		return fmt.Sprintf("%q is a running clock, so it takes two rows to make one", t.info.Column)
	}
	return fmt.Sprintf("expected rows of frame times under %q", t.info.Column)
}

// Batches returns the rest of the frames, read ahead on another core. A batch is
// valid until the next. A fault comes last, with a nil batch; a trace that has
// ended before gives [ErrUsed]. The loop's body may call no method but Info.
//
// When the loop ends, for any reason, the trace reads no more. Only a read that
// a silent pipe holds up is left behind, and its bytes are dropped.
func (t *Trace) Batches() iter.Seq2[*Batch, error] {
	return func(yield func(*Batch, error) bool) {
		if t.ended != nil {
			yield(nil, ErrUsed)
			return
		}
		batches := rows.ReadAhead(t.Read)
		defer func() {
			done := batches.Stop()
			t.stopReading() // wakes a Read that waits for input
			<-done
			t.ended = ErrUsed
		}()
		for {
			batch, err := batches.Next()
			if err != nil && !errors.Is(err, io.EOF) {
				yield(nil, err)
			}
			if err != nil || !yield(batch, nil) {
				return
			}
		}
	}
}

func (t *Trace) stopReading() {
	if t.file != nil {
		t.file.Stop()
	}
}

// Close stops reading, and frees the trace's temporary file if it has one. It
// leaves the reader open.
func (t *Trace) Close() error {
	t.stopReading()
	if t.ended == nil {
		t.ended = ErrUsed
	}
	if closer, ok := t.source.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
