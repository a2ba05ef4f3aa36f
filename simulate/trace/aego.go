package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/zones"
)

// aegoFormat is the trace of the engine's `aego run --trace`.
func aegoFormat() format {
	return format{name: aegoName, title: "Aego engine trace", detect: detectAego, open: openAego}
}

const aegoName = "aego"

func detectAego(file *input.File, opts Options) bool {
	return file.IsJSON() && opts.Event == "" && events.HasEngineFrames(file.Head)
}

func openAego(file *input.File, _ Options) (source, error) {
	engine := newEngineFrames()
	if err := events.Read(file.Reader(), engine); err != nil {
		return nil, err
	}
	if engine.captures == 0 {
		return nil, fault.InFile("the trace has no frames; expected the `frame N` events that the engine's `aego run --trace` writes")
	}
	return engine.source(), nil
}

// A profiledSource is the engine's frames, with all that its trace knows of them.
type profiledSource struct {
	*gapSource
	frames []zones.Frame
}

func (s *profiledSource) fill(b *Batch) error {
	err := s.gapSource.fill(b)
	if errors.Is(err, io.EOF) {
		b.Profile = profileOf(s.frames)
		b.Controls = append(b.Controls, pausesOf(s.frames)...)
	}
	return err
}

// engineFrames gathers the engine's `frame N` events from each capture of a file.
type engineFrames struct {
	frames   *gapSource
	captures int           // that had frames
	starts   []engineFrame // of the one that is being read
	latest   int64         // the highest number of those
	lasted   float64       // the latest one's own duration
	profiler zones.Collector
	isCut    bool
}

type engineFrame struct {
	number int64
	start  number.Decimal
}

// doubtLastFrame speaks up if a capture ends in its longest frame by far. No frame
// follows to time it by, yet a trace that was saved for a spike may end just there.
func doubtLastFrame(times []number.Decimal, last int64, duration float64) []doubt.Doubt {
	const leastFactor, noticeable = 1.75, 0.05
	longest := 0.0
	for i := 1; i < len(times); i++ {
		longest = max(longest, times[i].Minus(times[i-1]))
	}
	if len(times) < 2 || duration < max(leastFactor*longest, noticeable) {
		return nil
	}
	return []doubt.Doubt{doubt.New(doubt.Partial, "the last frame, engine frame %d, took %s, but no frame follows it, so the clock never got that time "+
		"and it was left out; if it was not the game's exit, record for longer", last, clock.FormatDuration(duration))}
}

func newEngineFrames() *engineFrames {
	frames := newGapSource()
	frames.info.Format = aegoName
	frames.info.Column = "ts"
	frames.beside.Counter = &doubt.Counter{Name: "frame N"}
	frames.beside.EveryFrame = "each gap is replayed as one long frame, so pass the trace as the engine saved it"
	return &engineFrames{frames: frames}
}

func (f *engineFrames) source() source {
	if f.isCut {
		f.frames.beside.Seen = append(f.frames.beside.Seen,
			doubt.New(doubt.Partial, "the file is cut short, so only the frames before the cut are read; save or copy the trace again for the rest"))
	}
	if f.profiler.IsFull() {
		f.frames.noted = append(f.frames.noted, fmt.Sprintf("the file has over %d frames or %d zones, far more than the engine saves, "+
			"so only the frames' lengths are read, and no pause, step or cause; pass each trace as a file of its own", zones.MostFrames, zones.MostSpans))
		return f.frames
	}
	f.frames.info.Profiled = true
	f.frames.info.TimesSteps = slices.ContainsFunc(f.profiler.Frames(), func(f zones.Frame) bool { return f.Steps > 0 && f.StepTime > 0 })
	return &profiledSource{gapSource: f.frames, frames: f.profiler.Frames()}
}

// CutShort implements [events.Salvager].
func (f *engineFrames) CutShort() { f.isCut = true }

// Visit implements [events.Visitor].
func (f *engineFrames) Visit(e *events.Event) error {
	f.profiler.Add(e)
	n, ok := e.EngineFrame()
	if !ok {
		return nil
	}
	start, err := e.Hold()
	if len(f.starts) == 0 || n > f.latest {
		f.latest = n
		f.lasted = e.Duration()
	}
	f.starts = append(f.starts, engineFrame{number: n, start: start})
	return err
}

// EndCapture implements [events.Visitor].
func (f *engineFrames) EndCapture() error {
	beside := &f.frames.beside
	f.profiler.EndCapture()
	if len(f.starts) == 0 {
		beside.Seen = doubt.Merge(beside.Seen, leftOutCapture())
		return nil
	}
	slices.SortFunc(f.starts, func(a, b engineFrame) int {
		return cmp.Or(events.Compare(a.start, b.start), cmp.Compare(a.number, b.number))
	})
	beside.Counter.Restart()
	times := make([]number.Decimal, len(f.starts))
	for i, frame := range f.starts {
		if i > 0 && frame.number <= f.starts[i-1].number {
			return fault.InFile("frame %d starts after frame %d, so the trace seems to be two captures merged into one list; pass each as a file of its own",
				frame.number, f.starts[i-1].number)
		}
		beside.Counter.See(frame.number, int64(i))
		times[i] = frame.start
	}
	beside.Seen = doubt.Merge(beside.Seen, doubtLastFrame(times, f.latest, f.lasted)...)
	f.frames.gaps.Add(times)
	f.captures++
	f.starts = f.starts[:0]
	return nil
}
