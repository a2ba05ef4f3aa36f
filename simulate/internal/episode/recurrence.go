package episode

import "math"

// A recurrence tells whether some moments come at even intervals.
type recurrence struct {
	count       int64
	first, last float64
	squares     float64 // the sum of each interval's square
}

func (r *recurrence) add(moment float64) {
	if r.count == 0 {
		r.first = moment
	} else {
		interval := moment - r.last
		r.squares += float64(interval * interval)
	}
	r.last = moment
	r.count++
}

// period returns the mean interval, or 0 if the moments are few or uneven.
func (r *recurrence) period() float64 {
	const (
		fewest     = 5
		mostSpread = 0.1 // the intervals' standard deviation, over their mean
	)
	if r.count < fewest {
		return 0
	}
	intervals := float64(r.count - 1)
	mean := (r.last - r.first) / intervals
	variance := r.squares/intervals - float64(mean*mean)
	if math.Sqrt(max(variance, 0)) > mostSpread*mean {
		return 0
	}
	return mean
}
