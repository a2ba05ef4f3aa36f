package simulate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A processor is a CPU, GPU or thread, with the time that it was busy with a frame.
type processor struct {
	name, title string
	busy        float64
}

// causeOfLoad names the busiest processor, if it fills most of a frame of that length. It returns nil for an empty load.
func causeOfLoad(load trace.Load, wall float64) *Cause {
	const most = 2.0 / 3
	processors := slices.DeleteFunc([]processor{
		{"cpu", "CPU", load.CPU},
		{"game thread", "game thread", load.GameThread},
		{"render thread", "render thread", load.RenderThread},
		{"gpu", "GPU", load.GPU},
	}, func(p processor) bool { return p.busy <= 0 })
	if len(processors) == 0 {
		return nil
	}
	slices.SortStableFunc(processors, func(a, b processor) int { return cmp.Compare(b.busy, a.busy) })
	busiest := processors[0]
	isNamed := busiest.busy >= most*wall
	first := fmt.Sprintf("The %s was busy for %s of the frame", busiest.title, clock.FormatDuration(busiest.busy))
	parts := []string{first}
	for _, p := range processors[1:] {
		parts = append(parts, fmt.Sprintf("the %s for %s", p.title, clock.FormatDuration(p.busy)))
	}
	if last := len(parts) - 1; last > 0 {
		parts[last] = "and " + parts[last]
	}
	if !isNamed {
		return &Cause{Detail: strings.Join(parts, ", ") + ", which does not explain its length."}
	}
	return &Cause{Name: busiest.name, Time: busiest.busy, Detail: strings.Join(parts, ", ") + "."}
}

// recentLoads holds the loads of a batch, and enough from before it for the frames that are still being judged.
type recentLoads struct {
	loads  []trace.Load
	frames []int64
}

// add takes the loads of a batch whose first frame has that number.
func (l *recentLoads) add(loads []trace.Load, first int64) {
	const kept = 512
	old := max(len(l.loads)-kept, 0)
	l.loads = append(slices.Delete(l.loads, 0, old), loads...)
	l.frames = slices.Delete(l.frames, 0, old)
	for _, load := range loads {
		l.frames = append(l.frames, first+int64(load.Index))
	}
}

// at returns a frame's load, which is empty if it has none.
func (l *recentLoads) at(frame int64) trace.Load {
	if i, ok := slices.BinarySearchFunc(l.frames, frame, cmp.Compare); ok {
		return l.loads[i]
	}
	return trace.Load{}
}
