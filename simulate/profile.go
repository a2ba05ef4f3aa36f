package simulate

import "slices"

// A profile keeps the longest frame of each stretch of a run. When it is full,
// neighbours merge and stretches become twice as long, so no spike is lost.
type profile struct {
	peaks   []float64
	peak    float64 // of the stretch in progress
	stretch int64   // frames in each, less one
	left    int64   // frames until it ends
}

const profileSize = 512

func (p *profile) add(walls []float64) {
	for len(walls) > 0 {
		n, peak := min(int64(len(walls)), p.left+1), p.peak
		for _, wall := range walls[:n] {
			if wall > peak {
				peak = wall
			}
		}
		if walls, p.peak, p.left = walls[n:], peak, p.left-n; p.left < 0 {
			p.endStretch()
		}
	}
}

func (p *profile) endStretch() {
	if p.peaks, p.peak = append(p.peaks, p.peak), 0; len(p.peaks) == profileSize {
		for i := range profileSize / 2 {
			p.peaks[i] = max(p.peaks[2*i], p.peaks[2*i+1])
		}
		p.peaks, p.stretch = p.peaks[:profileSize/2], 2*p.stretch+1
	}
	p.left = p.stretch
}

func (p *profile) result() []float64 {
	if p.left < p.stretch {
		return append(slices.Clone(p.peaks), p.peak)
	}
	return p.peaks
}
