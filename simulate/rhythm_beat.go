package simulate

// A beatFinder finds the longest run of blocks that drift alike. Only such a run has a
// period: the mean of two frame rates gives one that occurs nowhere.
type beatFinder struct {
	current rhythmTally
	longest [rhythmCount]rhythmTally
}

func (f *beatFinder) add(rhythm rhythmKind, b rhythmTally) {
	if rhythm != gainingRhythm && rhythm != missingRhythm {
		f.current = rhythmTally{}
		return
	}
	if f.current.frames > 0 && !driftAlike(&f.current, &b) {
		f.current = rhythmTally{}
	}
	f.current.add(b, false)
	if f.current.wall > f.longest[rhythm].wall {
		f.longest[rhythm] = f.current
	}
}

func driftAlike(a, b *rhythmTally) bool {
	const mostFactor = 1.5
	factor := (a.drift() / a.wall) / (b.drift() / b.wall)
	return factor > 1/mostFactor && factor < mostFactor
}

// steady returns the longest run of a rhythm, if it can stand for all the blocks of that rhythm.
func (f *beatFinder) steady(rhythm rhythmKind, all rhythmTally) (rhythmTally, bool) {
	const (
		fewestFrames = 360 // three blocks
		leastShare   = 1.0 / 3
	)
	run := f.longest[rhythm]
	run.listed = all.listed
	return run, run.frames >= fewestFrames && run.wall >= leastShare*all.wall
}
