package trace

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/events"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// aegoFormat is the trace of the engine's `aego run --trace`. Its args.dropped
// counts lost profiler zones, not ticks, and is not read.
func aegoFormat() format {
	return format{name: aegoName, title: "Aego engine trace", detect: detectAego, open: openAego}
}

const aegoName = "aego"

func detectAego(file *input.File, opts Options) bool {
	return file.IsJSON() && opts.Event == "" && regexp.MustCompile(`"name"\s*:\s*"frame \d+"`).Match(file.Head)
}

func openAego(file *input.File, _ Options) (source, error) {
	var frames engineFrames
	if err := events.Read(file, frames.visit); err != nil {
		return nil, err
	}
	if len(frames.starts) == 0 {
		return nil, fault.InFile("the trace has no frames; expected the `frame N` events that the engine's `aego run --trace` writes")
	}
	return frames.source(), nil
}

// engineFrames collects the engine's `frame N` events.
type engineFrames struct {
	starts          []number.Decimal
	lowest, highest int64 // of their numbers
}

// engineFrameNumber returns N, if the event is the engine's `frame N`.
func engineFrameNumber(e *events.Event) (int64, bool) {
	digits, ok := strings.CutPrefix(e.Name, "frame ")
	if !ok || e.Phase != "X" || !number.AllDigits([]byte(digits)) {
		return 0, false
	}
	n, err := strconv.ParseInt(digits, 10, 61) // with room to subtract
	return n, err == nil
}

func (f *engineFrames) visit(e *events.Event) error {
	n, ok := engineFrameNumber(e)
	if !ok {
		return nil
	}
	start, err := e.Time()
	if err != nil {
		return err
	}
	if len(f.starts) == 0 {
		f.lowest = n
	}
	f.starts = append(f.starts, start)
	f.lowest = min(f.lowest, n)
	f.highest = max(f.highest, n)
	return nil
}

// source returns the frames, of which there must be some.
func (f *engineFrames) source() source {
	s := newGapSource("ts", f.starts)
	s.info.Format = aegoName
	if missing := f.highest - f.lowest + 1 - int64(len(f.starts)); missing > 0 {
		s.noted = []string{fmt.Sprintf("%d of the frames from %d to %d are missing, so each gap is replayed as one long frame", missing, f.lowest, f.highest)}
	}
	return s
}
