package verify

import (
	"slices"

	"github.com/aclements/go-moremath/stats"

	"github.com/aego-tools/aego/internal/tolerance"
)

// A sample has one value for each run. More is worse.
type sample []float64

func (s sample) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// raised returns each value up by a share of itself, or by the floor if that is more.
// A value that only rounding puts over that is not over it.
func (s sample) raised(share, floor float64) sample {
	higher := make(sample, len(s))
	for i, x := range s {
		higher[i] = x + float64(max(float64(share*x), floor)*(1+tolerance.Slack))
	}
	return higher
}

// exceeds reports whether s lies above another sample, by the one-sided Mann-Whitney U test at that
// level. However few the runs, it does if all its values are above all the other's. p is the test's.
func (s sample) exceeds(other sample, level float64) (holds bool, p float64) {
	// Asking whether the other is less avoids the library's "greater", which is half a rank off with ties.
	result, err := stats.MannWhitneyUTest(other, s, stats.LocationLess)
	if err != nil { // all values are equal
		return false, 1
	}
	return result.P <= level || slices.Min(s) > slices.Max(other), result.P
}

// mostHidden returns the least share by which base must be raised for the test to show s below it.
func (s sample) mostHidden(base sample, level float64) float64 {
	const halvings = 16
	low, high := 0.0, 10.0
	for range halvings {
		middle := (low + high) / 2
		if isBelow, _ := base.raised(middle, 0).exceeds(s, level); isBelow {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

// outliers counts the values that are far above all of another sample: by half, and by the floor. p is
// how often so many of the highest values would be those of s, if both were of one kind.
func (s sample) outliers(other sample, floor float64) (count int, p float64) {
	const farMore = 0.5
	highest := slices.Max(other)
	far := highest + float64(max(float64(farMore*highest), floor)*(1-tolerance.Slack))
	p = 1
	for _, x := range s {
		if x >= far && x > highest {
			p *= float64(len(s)-count) / float64(len(s)+len(other)-count)
			count++
		}
	}
	return count, p
}
