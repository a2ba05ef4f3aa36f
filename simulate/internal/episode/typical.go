package episode

import "slices"

// reach is how many frames on each side of a frame make its typical length.
const reach = 9

// A neighbourhood gives the typical length of frames: the lower median of each
// one and those within reach. It is quickest for frames in order.
type neighbourhood struct {
	frames   []Frame
	from, to int // sorted holds the lengths of frames[from:to]
	sorted   []float64
}

// reset starts on other frames.
func (n *neighbourhood) reset(frames []Frame) {
	n.frames = frames
	n.from = 0
	n.to = 0
	n.sorted = n.sorted[:0]
}

func (n *neighbourhood) typical(index int) float64 {
	from := max(index-reach, 0)
	to := min(index+reach+1, len(n.frames))
	if from >= n.to {
		n.sorted = n.sorted[:0]
		n.from = from
		n.to = from
	}
	for ; n.from < from; n.from++ {
		at := slices.Index(n.sorted, n.frames[n.from].Wall)
		n.sorted = slices.Delete(n.sorted, at, at+1)
	}
	for ; n.to < to; n.to++ {
		n.insert(n.frames[n.to].Wall)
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

// slack keeps the rounding of a decimal, such as 28 ms against 16 ms, from deciding a comparison.
const slack = 1e-12

// IsSpike reports whether a frame is felt as a jolt among others of that typical
// length. The second case is a missed refresh at 30 fps.
func IsSpike(wall, typical float64) bool {
	wall += slack
	over := wall - typical
	return wall >= 1.75*typical && over >= 0.008 || wall >= 1.4*typical && over >= 0.015
}

// typicalOwn returns the typical length at a frame as it would be without fixed steps.
func typicalOwn(all []Frame, i int) float64 {
	lengths := make([]float64, 0, 2*reach+1)
	for _, f := range all[max(i-reach, 0):min(i+reach+1, len(all))] {
		lengths = append(lengths, f.Own)
	}
	slices.Sort(lengths)
	return lengths[(len(lengths)-1)/2]
}
