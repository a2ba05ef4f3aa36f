package simulate

import "math"

// A stretchFinder finds, for each rhythm, the longest run of blocks at one rate. A note takes
// its figures from such a run, since the mean of two frame rates occurs nowhere.
type stretchFinder struct {
	rhythm  rhythmKind // of current
	current rhythmTally
	longest [rhythmCount]rhythmTally
}

func (f *stretchFinder) add(rhythm rhythmKind, b rhythmTally) {
	if rhythm != f.rhythm || !areAlike(rhythm, &f.current, &b) {
		f.current = rhythmTally{}
	}
	f.rhythm = rhythm
	f.current.add(b)
	if f.current.wall > f.longest[rhythm].wall {
		f.longest[rhythm] = f.current
	}
}

// areAlike reports whether two tallies of a rhythm have one time scale and frame rate and, for a beat, one period.
func areAlike(rhythm rhythmKind, a, b *rhythmTally) bool {
	const rateFactor, periodFactor = 1.05, 1.25
	isWithin := func(factor, x, y float64) bool { return x < factor*y && y < factor*x }
	if a.pace != b.pace || !isWithin(rateFactor, float64(a.frames)*b.wall, float64(b.frames)*a.wall) {
		return false
	}
	return !isBeat(rhythm) || isWithin(periodFactor, math.Abs(a.drift())*b.wall, math.Abs(b.drift())*a.wall)
}

func isBeat(rhythm rhythmKind) bool { return rhythm == gainingRhythm || rhythm == missingRhythm }

// minBeatFrames is how many frames it takes to tell a beat.
const minBeatFrames = 60

// isSteadyBeat reports whether a stretch has a period, and can stand for all the blocks of its rhythm.
func isSteadyBeat(stretch, all rhythmTally) bool {
	const minShare = 1.0 / 3
	isLong := stretch.frames >= max(min(3*blockSize, all.frames), minBeatFrames)
	return isLong && stretch.wall >= minShare*all.wall && math.Abs(stretch.drift()) >= 1
}
