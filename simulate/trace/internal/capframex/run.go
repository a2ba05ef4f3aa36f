package capframex

import (
	"math"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// finestDigit is the exponent of a microsecond, past which a span need not be exact.
const finestDigit = -6

// A run sums up its frames and its clock apart, since either array may come first.
type run struct {
	frames, times      int64
	first, last, total float64 // of the frames

	time  number.Decimal // the latest
	span  float64        // the seconds by which the clock rose
	digit int            // the lowest exponent of a time
}

func (r *run) addFrame(wall float64) {
	if r.frames == 0 {
		r.first = wall
	}
	r.frames++
	r.last = wall
	r.total += wall
}

func (r *run) addTime(time number.Decimal) {
	if r.times > 0 {
		r.span += max(time.Minus(r.time), 0)
	}
	r.times++
	r.time = time
	r.digit = max(min(r.digit, time.Exp), finestDigit)
}

// judge weighs the run by itself, so that sound runs cannot hide a sampled one.
func (r *run) judge() []doubt.Doubt {
	switch {
	case r.times < 2 || math.IsNaN(r.span):
		return nil
	case r.frames == 0:
		return []doubt.Doubt{doubt.New(doubt.Partial, "a run has %q but no frame times, so it was left out; capture it again", clockKey)}
	}
	ticks := math.Round(min(r.span, clock.MaxDuration) / math.Pow10(r.digit))
	own := &doubt.Clock{Name: clockKey, Unit: number.Seconds}
	own.See(number.Decimal{Exp: r.digit}, r.first, r.first)
	own.See(number.Decimal{Digits: uint64(ticks), Exp: r.digit}, r.last, r.total)
	return new(doubt.Audit).Judge(doubt.Evidence{Clocks: []*doubt.Clock{own}, EveryFrame: "pass the record as CapFrameX saved it"})
}
