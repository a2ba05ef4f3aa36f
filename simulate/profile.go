package simulate

import "slices"

// A Downsampler sums up any number of frames in a bounded number of stretches, as
// a chart needs them. When it is full, neighbours merge and stretches become twice
// as long. All stretches are equally long, except that the last may be shorter.
//
// T is what is kept of a stretch. If it holds extremes, no spike is ever lost.
type Downsampler[T any] struct {
	limit     int // of stretches; even
	merge     func(stretch *T, next T)
	stretches []T
	length    int64 // frames in a whole stretch
	missing   int64 // frames that the last stretch still lacks
}

// NewDownsampler returns a Downsampler of at most limit stretches, rounded down to
// an even number and at least 2. merge extends a stretch by the one that follows it.
func NewDownsampler[T any](limit int, merge func(stretch *T, next T)) *Downsampler[T] {
	return &Downsampler[T]{limit: max(limit-limit%2, 2), merge: merge, length: 1}
}

// Add takes the next frame, as a stretch of that frame alone.
func (d *Downsampler[T]) Add(frame T) {
	d.halveIfFull()
	d.addFrames(frame, 1)
}

// Stretches returns a copy of the stretches so far, in order.
func (d *Downsampler[T]) Stretches() []T { return slices.Clone(d.stretches) }

// room returns how many more frames belong to one stretch.
func (d *Downsampler[T]) room() int64 {
	if d.missing > 0 {
		return d.missing
	}
	return d.length
}

// addFrames takes several frames at once, summed up in part. They must fit the
// room, and the Downsampler must not be full.
func (d *Downsampler[T]) addFrames(part T, frames int64) {
	if d.missing > 0 {
		d.merge(&d.stretches[len(d.stretches)-1], part)
	} else {
		d.stretches = append(d.stretches, part)
		d.missing = d.length
	}
	d.missing -= frames
}

// halveIfFull merges the stretches in pairs if not one more frame would fit.
func (d *Downsampler[T]) halveIfFull() {
	if len(d.stretches) < d.limit || d.missing > 0 {
		return
	}
	for i := range d.limit / 2 {
		d.stretches[i] = d.stretches[2*i]
		d.merge(&d.stretches[i], d.stretches[2*i+1])
	}
	d.stretches = d.stretches[:d.limit/2]
	d.length *= 2
}

// profileSize is the most stretches in [Summary.Peaks].
const profileSize = 512

// A profile keeps the longest frame of each stretch of a run. The zero value is empty.
type profile struct {
	peaks *Downsampler[float64]
}

// add takes the next frames. It finds each stretch's peak in a plain loop, since
// a call of merge for every frame would slow a replay down.
func (p *profile) add(walls []float64) {
	if p.peaks == nil {
		p.peaks = NewDownsampler(profileSize, func(peak *float64, next float64) { *peak = max(*peak, next) })
	}
	for len(walls) > 0 {
		frames := min(int64(len(walls)), p.peaks.room())
		peak := 0.0
		for _, wall := range walls[:frames] {
			if wall > peak {
				peak = wall
			}
		}
		p.peaks.addFrames(peak, frames)
		p.peaks.halveIfFull()
		walls = walls[frames:]
	}
}

func (p *profile) result() []float64 {
	if p.peaks == nil {
		return nil
	}
	return p.peaks.Stretches()
}
