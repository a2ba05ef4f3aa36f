package simulate

import "github.com/aego-tools/aego/internal/tolerance"

const (
	// lowRateFrame is a frame at 25 fps. A longer typical frame is a low frame rate, whatever the target.
	lowRateFrame = 1.0 / 25
	// lowShare is the part of the target under which a frame rate is low.
	lowShare = 0.75
	// A target that is not given is the best rate of any targetWindow seconds, up to highestTarget.
	targetWindow  = 5
	highestTarget = 60
)

// A targetRate is the frame rate that the game is meant to hold.
type targetRate struct {
	fps       float64 // 0 until it is known
	isSettled bool    // no frame can change it
	// after holds fps as of each frame of the last block, until it settled.
	after []float64

	// The latest running frames that fill the window are lengths[oldest:], and last for sum.
	lengths []float64
	oldest  int
	sum     float64
}

// add takes the next block of frames.
func (t *targetRate) add(block []trackedFrame) {
	t.after = t.after[:0]
	if t.isSettled {
		return
	}
	t.lengths = append(t.lengths[:0], t.lengths[t.oldest:]...)
	t.oldest = 0
	for i := 0; i < len(block) && !t.isSettled; i++ {
		if !block[i].paused {
			t.slide(block[i].wall)
		}
		t.after = append(t.after, t.fps)
	}
}

func (t *targetRate) slide(wall float64) {
	const window = targetWindow - tolerance.Slack
	t.lengths = append(t.lengths, wall)
	t.sum += wall
	for t.oldest < len(t.lengths)-1 && t.sum-t.lengths[t.oldest] >= window {
		t.sum -= t.lengths[t.oldest]
		t.oldest++
	}
	frames := float64(len(t.lengths) - t.oldest)
	switch {
	case frames >= highestTarget*targetWindow: // which also bounds the memory
		t.fps = highestTarget
		t.isSettled = true
	case t.sum >= window && frames > t.fps*t.sum:
		t.fps = frames / t.sum
	}
}

// at returns the target as of a frame of the last block.
func (t *targetRate) at(index int) float64 {
	if index < len(t.after) {
		return t.after[index]
	}
	return t.fps
}

// longestOnTarget returns the typical length past which the frame rate is low for a target, which may be 0.
func longestOnTarget(target float64) float64 { return 1 / (lowShare * target) }
