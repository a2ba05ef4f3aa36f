package simulate

import "slices"

// profileSize is the most stretches in [Summary.Peaks]. It is even.
const profileSize = 512

// A profile keeps the longest frame of each stretch of a run. When it is full, neighbours
// merge and stretches become twice as long. The zero value is empty.
type profile struct {
	peaks     []float64
	doublings int   // a whole stretch has two to this power of frames
	missing   int64 // frames that the last stretch still lacks
}

// add takes the next frames.
func (p *profile) add(walls []float64) {
	for len(walls) > 0 {
		if p.missing == 0 {
			p.peaks = append(p.peaks, 0)
			p.missing = 1 << p.doublings
		}
		frames := min(int64(len(walls)), p.missing)
		peak := p.peaks[len(p.peaks)-1]
		for _, wall := range walls[:frames] {
			if wall > peak { // quicker than max, which must mind NaN
				peak = wall
			}
		}
		p.peaks[len(p.peaks)-1] = peak
		p.missing -= frames
		p.halveIfFull()
		walls = walls[frames:]
	}
}

// halveIfFull merges the stretches in pairs if not one more frame would fit.
func (p *profile) halveIfFull() {
	if len(p.peaks) < profileSize || p.missing > 0 {
		return
	}
	for i := range profileSize / 2 {
		p.peaks[i] = max(p.peaks[2*i], p.peaks[2*i+1])
	}
	p.peaks = p.peaks[:profileSize/2]
	p.doublings++
}

func (p *profile) result() []float64 { return slices.Clone(p.peaks) }
