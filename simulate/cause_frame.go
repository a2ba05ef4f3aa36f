package simulate

import "github.com/aego-tools/aego/simulate/trace"

// A LongFrame is a frame that stands out, and of which the capture has more than its length.
type LongFrame struct {
	Number int64
	Length float64 // in seconds

	load trace.Load
}

// OnLongFrame has the replay call take with each [LongFrame]. Call it before the replay.
func (r *Run) OnLongFrame(take func(LongFrame)) {
	r.observer.tracker.onMark = func(m mark) {
		if r.capture != nil || m.load != (trace.Load{}) {
			take(LongFrame{Number: m.number, Length: m.wall, load: m.load})
		}
	}
}

// CauseOf returns what the capture knows of a frame, or nil. Call it after the replay.
func (r *Run) CauseOf(f LongFrame) *Cause {
	if r.capture != nil {
		return r.capture.causeOf(f.Number, false)
	}
	return causeOfLoad(f.load, f.Length)
}
