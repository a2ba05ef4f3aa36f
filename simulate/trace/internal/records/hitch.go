package records

import (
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

var hitchWords = []string{"hitch", "slow", "long", "spike", "stall", "lag", "jank", "stutter"}

// noteOther takes a record that is no row. frames finds the frames' value in one.
func (h *hitchWatch) noteOther(r *Record, frames key) {
	if h.line > 0 || !slices.ContainsFunc(hitchWords, r.hasWord) {
		return
	}
	value, ok := r.value(frames.label, frames.nth)
	isTime := func(f Field) bool { return hasUnitOfTime(f.Value) || column.NamesLength(lastKey(f.Label)) }
	if i := slices.IndexFunc(r.Fields, isTime); !ok && i >= 0 {
		value = r.Fields[i].Value
	}
	if time := valueOf(value); time > 0 && !isSameTime(time, valueOf(h.lastFrame)) {
		h.line = r.Line
		h.time = time
	}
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
	return []doubt.Doubt{doubt.New(doubt.Partial, "line %d reports a slow frame that is not among those read; log slow frames in the usual way too", h.line)}
}
