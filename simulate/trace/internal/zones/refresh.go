package zones

import (
	"math"
	"slices"
)

// Refresh returns the rate of the display that the frames wait for, or 0 if they show none.
func Refresh(frames []Frame) float64 {
	const (
		noticeableWait = 0.5e-3
		// slowestLikely is the longest period that is not sooner taken for several refreshes.
		slowestLikely = 1.0 / 55
		mostRefreshes = 64
	)
	var walls, waits []float64
	for _, f := range frames {
		if f.Wait >= noticeableWait {
			walls = append(walls, f.Wall)
			waits = append(waits, f.Wait)
		}
	}
	if 2*len(walls) <= len(frames) {
		return 0
	}
	slices.Sort(walls)
	slices.Sort(waits)
	longWait := waits[len(waits)*9/10]
	rate := 0.0
	// The median frame is some number of refreshes, and no frame waits for more than one.
	for count := 1.0; count <= mostRefreshes; count++ {
		period := walls[len(walls)/2] / count
		if period < 0.95*longWait {
			break
		}
		if fitted := rateNear(period, walls); fitted > 0 {
			rate = fitted
		}
		if rate > 0 && period <= slowestLikely {
			break
		}
	}
	return rate
}

// rateNear returns the exact rate, if nearly all the frames are whole numbers of about that period; else 0.
func rateNear(period float64, walls []float64) float64 {
	const tolerance, nearlyAll = 0.1, 0.9
	var fitting, refreshes, time float64
	for _, wall := range walls {
		if count := math.Round(wall / period); count >= 1 && math.Abs(wall/period-count) <= tolerance {
			fitting++
			refreshes += count
			time += wall
		}
	}
	if fitting < nearlyAll*float64(len(walls)) {
		return 0
	}
	return refreshes / time
}
