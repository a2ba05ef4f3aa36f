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
	"slices"
	"strings"
)

// Options settle what detection cannot. Messages call each by its flag's name.
type Options struct {
	Name       string // of the file, for messages
	Format     string // one of [Formats]
	Column     string // a name, or a number from 1
	Unit       string // one of [Units]
	Cumulative bool   // the column is a running clock
	Process    string // a name or a PID
	Swapchain  string
	Event      string // the Chrome event that marks a frame
}

// Info says what was read.
type Info struct {
	Name       string
	Format     string
	Column     string
	Unit       string
	Stream     string // empty if the format has none
	Cumulative bool   // frames are the differences of Column
}

// A Batch is a run of frames.
type Batch struct {
	Walls    []float64 // seconds
	Controls []Control // in order
}

// A Control is what a row says beside its frame time.
type Control struct {
	// Index is the frame in Walls that it precedes. It is len(Walls) if that
	// frame opens the next batch.
	Index  int
	Line   int64
	Events string // separated by spaces
	Scale  float64
	Paused bool

	HasScale, HasPaused bool
}

// batchSize is large enough that handing a batch to another core costs little.
const batchSize = 1 << 16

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

// A Trace is a stream of frames.
type Trace struct {
	info     Info
	fill     func(*Batch) error // appends to a batch; io.EOF after the last frame
	spool    *spool
	warnings []string
	frames   int64
	ended    error
}

// Info says what is being read.
func (t *Trace) Info() Info { return t.info }

// Warnings returns what a user should know about the trace. The list is whole
// once Read has returned io.EOF.
func (t *Trace) Warnings() []string { return t.warnings }

// Read overwrites b with the next frames. After the last it returns io.EOF.
// Frames that precede a fault are returned before it.
func (t *Trace) Read(b *Batch) error {
	b.Walls, b.Controls = b.Walls[:0], b.Controls[:0]
	if t.ended == nil {
		t.ended = t.fill(b)
		t.frames += int64(len(b.Walls))
	}
	switch {
	case t.frames == 0 && errors.Is(t.ended, io.EOF):
		return t.errorf(0, "the trace has no frames; %s", t.whyEmpty())
	case len(b.Walls)+len(b.Controls) > 0:
		return nil
	}
	return t.ended
}

func (t *Trace) whyEmpty() string {
	if t.info.Cumulative {
		return fmt.Sprintf("%q is a running clock, so it takes two rows to make one", t.info.Column)
	}
	return fmt.Sprintf("expected rows of frame times under %q", t.info.Column)
}

// Close frees the trace's temporary file, if it has one. It leaves the reader open.
func (t *Trace) Close() error { return t.spool.close() }

func (t *Trace) errorf(line int64, format string, args ...any) error {
	return &Error{t.info.Name, line, fmt.Sprintf(format, args...)}
}

// A format is one tool's kind of file.
type format struct {
	name, title string
	detect      func(*input) bool
	open        func(*input) error // sets the trace's info and fill
	streams     bool               // it takes Options.Process
}

// formats are tried in order. The last takes anything.
func formats() []format {
	return []format{
		{"capframex", "CapFrameX JSON", detectCapFrameX, openCapFrameX, false},
		{"aego", "Aego engine trace", detectAego, openAego, false},
		{"chrome", "Chrome trace", (*input).isJSON, openChrome, true},
		{"presentmon", "PresentMon CSV", detectPresentMon, openPresentMon, true},
		{"mangohud", "MangoHud log", detectMangoHud, openMangoHud, false},
		{"unity", "Unity Profile Analyzer CSV", detectUnity, openUnity, false},
		{"unreal", "Unreal CSV profile", detectUnreal, openUnreal, false},
		{"fraps", "FRAPS frame times", detectFRAPS, openFRAPS, false},
		{"csv", "plain CSV", func(*input) bool { return true }, openPlain, false},
	}
}

// Formats lists the values of Options.Format.
func Formats() []string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return names
}

// Title returns the format as a sentence names it, such as "PresentMon CSV".
func (i Info) Title() string {
	for _, f := range formats() {
		if f.name == i.Format {
			return f.title
		}
	}
	return i.Format
}

// Open starts to read a trace from r, which need not seek.
func Open(r io.Reader, opts Options) (*Trace, error) {
	if opts.Format != "" && !slices.Contains(Formats(), opts.Format) {
		return nil, fmt.Errorf("there is no trace format %q; the formats are %s", opts.Format, strings.Join(Formats(), ", "))
	}
	if opts.Unit != "" && !slices.Contains(Units(), opts.Unit) {
		return nil, fmt.Errorf("there is no unit %q; the units are %s", opts.Unit, strings.Join(Units(), ", "))
	}
	in, err := newInput(r, opts)
	if err != nil {
		return nil, err
	}
	all := formats()
	f := all[slices.IndexFunc(all, func(f format) bool { return f.name == opts.Format || opts.Format == "" && f.detect(in) })]
	in.info.Format = f.name
	if flag := opts.needless(f, in.isJSON()); flag != "" {
		return nil, in.errorf(0, "%s does not apply to this format (%s); leave it out", flag, f.title)
	}
	if err := f.open(in); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	return in.Trace, nil
}

// needless returns a flag that was given although the format would ignore it.
func (o Options) needless(f format, json bool) string {
	switch {
	case o.Process != "" && !f.streams:
		return "--process"
	case o.Swapchain != "" && f.name != "presentmon":
		return "--swapchain"
	case o.Event != "" && f.name != "chrome":
		return "--event"
	case o.Column != "" && json && f.name != "capframex":
		return "--column"
	case o.Unit != "" && json:
		return "--unit"
	case o.Cumulative && (json || f.streams):
		return "--cumulative"
	}
	return ""
}
