package events

import (
	"math"
	"slices"
)

// HeadlessRate is how many frames make a second of a headless run, whatever time they take.
const HeadlessRate = 60

// isHeadless reports whether the frames ran the steps of 1/60 s each, though most took less and waited for nothing.
// The trace does not hold the step rate, so it asks whether the steps keep up with the frames or with the time.
func isHeadless(frames []zonedFrame) bool {
	const highestStepRate = 1000 // that the engine takes
	const clearlyLess = 0.9
	var steps, walls, ones []float64
	quick := 0
	for _, f := range frames {
		if f.wall*HeadlessRate < clearlyLess && f.Wait+f.Rest < noticeableWait {
			quick++
		}
		if !f.isNextPaused && f.NextSteps >= 0 {
			steps = append(steps, float64(f.NextSteps))
			walls = append(walls, f.wall)
			ones = append(ones, 1)
		}
	}
	if sum(steps) == 0 || 2*quick <= len(frames) {
		return false
	}
	rateByTime := sum(steps) / sum(walls)
	rateByFrames := sum(steps) / sum(ones) * HeadlessRate
	switch {
	case rateByTime > 1.05*highestStepRate:
		return true
	case !keepsUp(steps, ones):
		return false
	case !keepsUp(steps, walls):
		return true
	}
	return isCommonStepRate(rateByFrames) && !isCommonStepRate(rateByTime) // even frames fit both
}

// keepsUp reports whether the steps so far always stay near their share of the amounts so far, as an accumulator keeps them.
func keepsUp(steps, amounts []float64) bool {
	const near = 2 // steps: under one in the accumulator, and under one by which the rate is off
	rate := sum(steps) / sum(amounts)
	owed := 0.0
	for i := range steps {
		owed += float64(rate*amounts[i]) - steps[i]
		if math.Abs(owed) >= near {
			return false
		}
	}
	return true
}

func isCommonStepRate(hz float64) bool {
	return slices.ContainsFunc([]float64{30, 50, 60, 100, 120, 240}, func(common float64) bool { return math.Abs(hz/common-1) < 0.02 })
}

func sum(values []float64) float64 {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return total
}
