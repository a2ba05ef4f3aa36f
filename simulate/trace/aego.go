package trace

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The trace of the engine's `aego run --trace`. Its args.dropped counts lost
// profiler zones, not ticks, and is not read.

func detectAego(in *input) bool {
	return in.isJSON() && in.opts.Event == "" && regexp.MustCompile(`"name"\s*:\s*"frame \d+"`).Match(in.head)
}

// aegoFrames collects the engine's `frame N` events.
type aegoFrames struct {
	stamps          []decimal
	lowest, highest int64
}

func (a *aegoFrames) visit(e *traceEvent, stamp func() (decimal, error)) error {
	number, ok := strings.CutPrefix(e.Name, "frame ")
	if !ok || e.Ph != "X" || number == "" || len(number) > 18 || !allDigits([]byte(number)) {
		return nil
	}
	n, _ := strconv.ParseInt(number, 10, 64) // 18 digits fit
	if len(a.stamps) == 0 {
		a.lowest = n
	}
	ts, err := stamp()
	a.stamps, a.lowest, a.highest = append(a.stamps, ts), min(a.lowest, n), max(a.highest, n)
	return err
}

func (a *aegoFrames) yield(t *Trace) {
	t.info.Format, t.info.Column = "aego", "ts"
	if missing := a.highest - a.lowest + 1 - int64(len(a.stamps)); missing > 0 && len(a.stamps) > 0 {
		t.warnings = append(t.warnings, fmt.Sprintf("%d of the frames from %d to %d are missing, so each gap is replayed as one long frame", missing, a.lowest, a.highest))
	}
	t.yieldGaps(a.stamps)
}

func openAego(in *input) error {
	var frames aegoFrames
	if err := in.readEvents(frames.visit); err != nil {
		return err
	}
	if len(frames.stamps) == 0 {
		return in.errorf(0, "the trace has no frames; expected the `frame N` events that the engine's `aego run --trace` writes")
	}
	frames.yield(in.Trace)
	return nil
}
