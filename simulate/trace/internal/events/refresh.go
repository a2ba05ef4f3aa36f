package events

import (
	"math"
	"slices"
)

const noticeableWait = 0.5e-3 // seconds

// refreshOf returns the rate of the display that the frames wait for, or 0 if they show none.
func refreshOf(frames []zonedFrame) float64 {
	const (
		// slowestLikely is the longest period that is not sooner taken for several refreshes.
		slowestLikely = 1.0 / 55
		fastestLikely = 1.0 / 500
		mostRefreshes = 64
	)
	var walls, waits []float64
	for _, f := range frames {
		if f.Wait >= noticeableWait {
			walls = append(walls, f.wall)
			waits = append(waits, f.Wait)
		}
	}
	if 2*len(walls) <= len(frames) {
		return 0
	}
	slices.Sort(walls)
	slices.Sort(waits)
	longWait := waits[len(waits)*9/10]
	// The median frame is some number of refreshes, and no frame waits for more than one.
	var best grid
	for count := 1.0; count <= mostRefreshes; count++ {
		period := walls[len(walls)/2] / count
		if period < max(0.95*longWait, fastestLikely) {
			break
		}
		g := gridNear(period, walls)
		if g.fitting > best.fitting || g.fitting == best.fitting && best.period > slowestLikely {
			best = g
		}
	}
	const nearlyAll = 0.9
	if float64(best.fitting) < nearlyAll*float64(len(walls)) {
		return 0
	}
	return 1 / best.period
}

// A grid is a period, and how many frames are whole numbers of it.
type grid struct {
	period  float64
	fitting int
}

// gridNear works out the exact period from the frames that fit a rough one.
func gridNear(period float64, walls []float64) grid {
	const tolerance = 0.1
	var g grid
	var refreshes, time float64
	for _, wall := range walls {
		if count := math.Round(wall / period); count >= 1 && math.Abs(wall/period-count) <= tolerance {
			g.fitting++
			refreshes += count
			time += wall
		}
	}
	g.period = time / refreshes // the median frame always fits
	return g
}
