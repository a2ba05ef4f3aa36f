package cause

import (
	"cmp"
	"slices"

	"github.com/aego-tools/aego/simulate/trace"
)

// Loads holds those of a batch, and enough from before it for the frames that are still being judged.
type Loads struct {
	loads  []trace.Load
	frames []int64
}

// Add takes the loads of a batch whose first frame has that number.
func (l *Loads) Add(loads []trace.Load, first int64) {
	const kept = 512
	old := max(len(l.loads)-kept, 0)
	l.loads = append(slices.Delete(l.loads, 0, old), loads...)
	l.frames = slices.Delete(l.frames, 0, old)
	for _, load := range loads {
		l.frames = append(l.frames, first+int64(load.Index))
	}
}

// At returns a frame's load, which is empty if it has none.
func (l *Loads) At(frame int64) trace.Load {
	if i, ok := slices.BinarySearchFunc(l.frames, frame, cmp.Compare); ok {
		return l.loads[i]
	}
	return trace.Load{}
}
