package cadence

// A beatFinder finds the longest run of blocks that drift alike. Only such a run has a
// period: the mean of two frame rates gives one that occurs nowhere.
type beatFinder struct {
	current Tally
	longest [rhythms]Tally
}

func (f *beatFinder) add(rhythm Rhythm, b Tally) {
	if rhythm != Gaining && rhythm != Missing {
		f.current = Tally{}
		return
	}
	if f.current.Frames > 0 && !driftAlike(&f.current, &b) {
		f.current = Tally{}
	}
	f.current.add(b, false)
	if f.current.Wall > f.longest[rhythm].Wall {
		f.longest[rhythm] = f.current
	}
}

func driftAlike(a, b *Tally) bool {
	const mostFactor = 1.5
	factor := (a.Drift() / a.Wall) / (b.Drift() / b.Wall)
	return factor > 1/mostFactor && factor < mostFactor
}

// steady returns the longest run of a rhythm, if it can stand for all the blocks of that rhythm.
func (f *beatFinder) steady(rhythm Rhythm, all Tally) (Tally, bool) {
	const (
		fewestFrames = 360 // three blocks
		leastShare   = 1.0 / 3
	)
	run := f.longest[rhythm]
	run.Listed = all.Listed
	return run, run.Frames >= fewestFrames && run.Wall >= leastShare*all.Wall
}
