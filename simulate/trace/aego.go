package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/frames"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// aegoFormat is the trace of the engine's `aego run --trace`.
func aegoFormat() format {
	return format{name: aegoName, title: "Aego engine trace", detect: detectAego, open: openAego}
}

const aegoName = "aego"

func detectAego(file *rows.File, opts Options) bool {
	return file.IsJSON() && opts.Event == "" && events.HasEngineFrames(file.Head)
}

func openAego(file *rows.File, _ Options) (source, error) {
	engine := newEngineFrames()
	isCut, err := events.Read(file.Reader(), engine)
	switch {
	case err != nil:
		return nil, err
	case engine.captures == 0 && isCut:
		return nil, errCutBeforeFrames
	case engine.captures == 0:
		return nil, rows.Errorf("the trace has no frames; expected the `frame N` events that the engine's `aego run --trace` writes")
	}
	return engine.source(isCut), nil
}

// A profiledSource is the engine's frames, with all that its trace knows of them.
type profiledSource struct {
	*gapSource
	profile *Profile
	pauses  []Control
}

// fill gives all the frames in one batch, beside their profile.
func (s *profiledSource) fill(b *Batch) (err error) {
	b.Walls, err = s.gaps.Append(b.Walls, events.MostFrames)
	if errors.Is(err, io.EOF) {
		b.Profile = s.profile
		b.Controls = append(b.Controls, s.pauses...)
	}
	return err
}

// engineFrames gathers the engine's `frame N` events from each capture of a file.
type engineFrames struct {
	found    *gapSource
	captures int           // that had frames
	starts   []engineFrame // of the one that is being read
	latest   int64         // the highest number of those
	lasted   float64       // the latest one's own duration
	profiler events.Collector
	counter  frames.Counter
}

type engineFrame struct {
	number int64
	start  cell.Decimal
}

func newEngineFrames() *engineFrames {
	found := newGapSource()
	found.info.Format = aegoName
	found.info.Column = "ts"
	found.beside.IsEngines = true
	return &engineFrames{found: found, counter: frames.Counter{Name: "frame N"}}
}

func (f *engineFrames) source(isCut bool) source {
	s := f.found
	s.doubt(f.counter.Doubts("each gap is replayed as one long frame, so pass the trace as the engine saved it")...)
	if isCut {
		s.doubt(cutShort)
	}
	if f.profiler.IsFull() {
		s.noted = append(s.noted, fmt.Sprintf("the file has over %d frames or %d zones, far more than the engine saves, "+
			"so only the frames' lengths are read, and no pause, step or cause; pass each trace as a file of its own", events.MostFrames, events.MostSpans))
		return s
	}
	profile, pauses := f.profiler.Profile()
	s.info.Profiled = true
	s.info.Headless = profile.IsHeadless
	s.info.TimesSteps = slices.ContainsFunc(profile.Frames, func(f ProfiledFrame) bool { return f.Steps > 0 && f.StepTime > 0 })
	return &profiledSource{gapSource: s, profile: profile, pauses: pauses}
}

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
	f.profiler.EndCapture()
	if len(f.starts) == 0 {
		f.found.doubt(leftOutCapture)
		return nil
	}
	slices.SortFunc(f.starts, func(a, b engineFrame) int {
		return cmp.Or(events.Compare(a.start, b.start), cmp.Compare(a.number, b.number))
	})
	f.counter.Restart()
	times := make([]cell.Decimal, len(f.starts))
	for i, frame := range f.starts {
		if i > 0 && frame.number <= f.starts[i-1].number {
			return rows.Errorf("frame %d starts after frame %d, so the trace seems to be two captures merged into one list; pass each as a file of its own",
				frame.number, f.starts[i-1].number)
		}
		f.counter.See(frame.number)
		times[i] = frame.start
	}
	f.found.doubt(events.DoubtLastFrame(times, fmt.Sprintf("the last frame, engine frame %d,", f.latest), f.lasted)...)
	f.found.gaps.Add(times)
	f.captures++
	f.starts = f.starts[:0]
	return nil
}
