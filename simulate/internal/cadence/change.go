package cadence

import "github.com/aego-tools/aego/simulate/internal/episode"

// rateChange returns the index at which the frames change for good to a clearly other rate, or 0.
func rateChange(frames []episode.Frame) int {
	for i := 1; i < len(frames); i++ {
		if !areApart(frames[i-1:i], frames[i:i+1]) {
			continue
		}
		before := frames[max(i-fewestFrames, 0):i]
		after := frames[i:min(i+fewestFrames, len(frames))]
		if areApart(before, after) {
			return i
		}
	}
	return 0
}

// areApart reports whether all the frames of one run are clearly longer than all of the other.
func areApart(a, b []episode.Frame) bool {
	const clearly = 1.4
	shortestA, longestA := lengthsOf(a)
	shortestB, longestB := lengthsOf(b)
	return shortestA > clearly*longestB || shortestB > clearly*longestA
}

func lengthsOf(frames []episode.Frame) (shortest, longest float64) {
	shortest = frames[0].Wall
	longest = shortest
	for i := 1; i < len(frames); i++ {
		shortest = min(shortest, frames[i].Wall)
		longest = max(longest, frames[i].Wall)
	}
	return shortest, longest
}
