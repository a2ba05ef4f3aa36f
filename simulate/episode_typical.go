package simulate

import "slices"

// neighbourCount is how many frames on each side of a frame make its typical length.
const neighbourCount = 9

// A neighbourhood gives the typical length of frames: the lower median of each
// one and its neighbours. It is quickest for frames in order.
type neighbourhood struct {
	frames   []trackedFrame
	from, to int // sorted holds the lengths of frames[from:to]
	sorted   []float64
}

// reset starts on other frames.
func (n *neighbourhood) reset(frames []trackedFrame) {
	n.frames = frames
	n.from = 0
	n.to = 0
	n.sorted = n.sorted[:0]
}

func (n *neighbourhood) typical(index int) float64 {
	from := max(index-neighbourCount, 0)
	to := min(index+neighbourCount+1, len(n.frames))
	if from >= n.to {
		n.sorted = n.sorted[:0]
		n.from = from
		n.to = from
	}
	for ; n.from < from; n.from++ {
		at := slices.Index(n.sorted, n.frames[n.from].wall)
		n.sorted = slices.Delete(n.sorted, at, at+1)
	}
	for ; n.to < to; n.to++ {
		n.insert(n.frames[n.to].wall)
	}
	return n.sorted[(len(n.sorted)-1)/2]
}

func (n *neighbourhood) insert(wall float64) {
	n.sorted = append(n.sorted, wall)
	at := len(n.sorted) - 1
	for ; at > 0 && n.sorted[at-1] > wall; at-- {
		n.sorted[at] = n.sorted[at-1]
	}
	n.sorted[at] = wall
}

// spikeSlack keeps the rounding of a decimal, such as 28 ms against 16 ms, from deciding a comparison.
const spikeSlack = 1e-12

// spikeFloor returns the least by which a spike is over its typical length. target is 0 unless it was given.
func spikeFloor(target float64) float64 {
	const missedRefresh = 0.005 // a little under one at 165 Hz
	return min(missedRefresh, 0.75/target)
}

// isSpike reports whether a frame is felt as a jolt among others of that typical
// length. The second case is a missed refresh at 30 fps.
func isSpike(wall, typical, floor float64) bool {
	wall += spikeSlack
	over := wall - typical
	return wall >= 1.75*typical && over >= floor || wall >= 1.4*typical && over >= 0.015
}

// typicalBase returns the typical length at a frame as it would be without fixed steps.
func typicalBase(all []trackedFrame, i int) float64 {
	lengths := make([]float64, 0, 2*neighbourCount+1)
	for _, f := range all[max(i-neighbourCount, 0):min(i+neighbourCount+1, len(all))] {
		lengths = append(lengths, f.base)
	}
	return lowerMedian(lengths)
}
