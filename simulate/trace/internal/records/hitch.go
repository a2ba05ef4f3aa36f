package records

import (
	"bytes"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// A hitchWatch finds a slow frame that was logged in words of its own, in place of
// the usual line. A line that only remarks on the frame before or after it is harmless.
type hitchWatch struct {
	lastFrame []byte
	// The line that reports a hitch, and its time, until a frame accounts for it.
	line        int64
	time        float64
	isUnmatched bool // the frame after it did not
}

var (
	// frameWords are said of frames alone, and vagueWords of much else too.
	frameWords = []string{"hitch", "stall", "jank", "stutter"}
	vagueWords = []string{"slow", "long", "spike", "lag"}
	// otherSubjects are what else a game's log calls slow.
	otherSubjects = []string{"net", "network", "ping", "server", "request", "query", "motion", "press"}
	// limitLabels mark a setting, as in `logging slow frames over 100ms`.
	limitLabels = []string{"threshold", "limit", "budget", "over", "above", "than"}
)

// noteOther takes a record that is no row of that shape.
func (h *hitchWatch) noteOther(r *Record, s *Shape) {
	if h.line > 0 || !speaksOfHitch(r, s) {
		return
	}
	if time := valueOf(reportedTime(r, s.frames)); time > 0 && !isSameTime(time, valueOf(h.lastFrame)) {
		h.line = r.Line
		h.time = time
	}
}

func speaksOfHitch(r *Record, s *Shape) bool {
	if slices.ContainsFunc(frameWords, r.hasWord) {
		return true
	}
	if !slices.ContainsFunc(vagueWords, r.hasWord) {
		return false
	}
	_, hasFramesLabel := r.value(s.frames.label, s.frames.nth)
	isUnwatched := s.counter < 0 // a counter would show that a frame is missing
	return r.hasWord("frame") || hasFramesLabel || isUnwatched && !slices.ContainsFunc(otherSubjects, r.hasWord)
}

// reportedTime returns the value of a hitch's line that is likeliest its length, or nil.
func reportedTime(r *Record, frames key) []byte {
	if value, ok := r.value(frames.label, frames.nth); ok {
		return value
	}
	var fraction []byte // bare seconds, as opposed to a frame's number
	for _, f := range r.Fields {
		switch label := lastKey(f.Label); {
		case label == stampLabel || slices.Contains(limitLabels, column.Fold(label)):
		case hasUnitOfTime(f.Value) || column.NamesLength(label):
			return f.Value
		case r.IsText && label != "" && bytes.ContainsAny(f.Value, ".,"):
			fraction = f.Value
		}
	}
	return fraction
}

func (h *hitchWatch) noteFrame(value []byte) {
	h.lastFrame = append(h.lastFrame[:0], value...)
	if h.line == 0 || h.isUnmatched {
		return
	}
	h.isUnmatched = !isSameTime(h.time, valueOf(value))
	if !h.isUnmatched {
		h.line = 0
	}
}

func valueOf(cell []byte) float64 {
	q, _ := number.Points.Parse(cell)
	if q.Unit == number.PerSecond {
		return 1 / q.Float()
	}
	return q.In(q.Unit).Float()
}

// isSameTime allows for rounding, and for a unit that only one of the two names.
func isSameTime(a, b float64) bool {
	return slices.ContainsFunc([]float64{1, 1e3, 1e6, 1e9}, func(factor float64) bool {
		share := max(a, b) / min(a, b) / factor
		return share > 0.9 && share < 1.1
	})
}

func (h *hitchWatch) doubts() []doubt.Doubt {
	if h.line == 0 {
		return nil
	}
	return []doubt.Doubt{doubt.New(doubt.Partial, "line %d reports a slow frame that is not among those read; "+
		"log slow frames in the usual way too, or leave out such lines if they are of something else", h.line)}
}
