package verify

import (
	"slices"
)

// A Verdict is what a comparison says of one figure.
type Verdict string

// The verdicts.
const (
	NotWorse Verdict = "ok"
	Unsure   Verdict = "unsure" // up by more than the tolerance, but that may be noise
	Worse    Verdict = "worse"
)

// A Change is one figure of a scenario, on the base and now.
type Change struct {
	Name Figure
	// Before and After are medians over the runs, unless Name says otherwise.
	Before, After float64
	Verdict       Verdict
	// P is how often noise alone would put the runs so far past what is allowed. It is 0 where no test is used.
	P float64
	// Outliers, unless the medians show the change, counts the runs that are far worse than every run
	// of the base. WorstBefore and WorstAfter are then the worst run of each side.
	Outliers                int
	WorstBefore, WorstAfter float64
	// Trace is the index of the scenario's trace that shows it best.
	Trace int
}

// A Comparison holds a scenario's runs against those of its base.
type Comparison struct {
	Changes               []Change
	RunsBefore, RunsAfter int
	Tolerance             float64
	// BasePath is the trace of a typical run of a base program, if that was kept.
	BasePath string
	// HasFewRuns is set if nothing shows the noise, so that the floors are higher.
	HasFewRuns bool
	// IsOld is set if the baseline is from before mean_frame, so that stutter is not compared.
	IsOld bool
	// IsTooNoisy is set if no figure is worse, but the typical ones may well be.
	IsTooNoisy bool
	// Hidden, with a base program, is the largest slowdown of the mean frame that the noise could hide: 0.1 is 10%.
	Hidden float64
}

// IsWorse reports whether any figure is. The receiver may be nil.
func (c *Comparison) IsWorse() bool {
	return c != nil && slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Verdict == Worse })
}

// A rule says when the runs of a change are worse than those of its base.
type rule struct {
	tolerance float64 // a share of the base's figure
	level     float64 // of the test
}

// judgedFigures are compared over the runs. A tail figure has a floor, in the unit of its cost; a typical one has none.
var judgedFigures = []struct {
	name  Figure
	floor float64
}{
	{LostShare, 0.0005}, {StutterRate, 1}, {Low1FPS, 1e-3}, {StallTime, 1},
	{MeanFrame, 0}, {MedianFrame, 0}, {AvgFPS, 0}, {P50Dt, 0},
}

// compare judges each figure that both sides have. Neither side may be empty.
func (r rule) compare(base, change side) *Comparison {
	const fewestRuns, higherFloor = 3, 5
	c := &Comparison{
		RunsBefore: len(base),
		RunsAfter:  len(change),
		Tolerance:  r.tolerance,
		HasFewRuns: min(len(base), len(change)) < fewestRuns,
		IsOld:      base.sample(MeanFrame) == nil,
	}
	var typical, veryUnsure int
	for _, figure := range judgedFigures {
		before, after := base.sample(figure.name), change.sample(figure.name)
		isStandIn := figure.name == AvgFPS || figure.name == P50Dt
		if before == nil || after == nil || isStandIn && !c.IsOld {
			continue
		}
		floor := figure.floor
		if c.HasFewRuns {
			floor *= higherFloor
		}
		verdict, p := r.judge(before, after, floor)
		found := Change{
			Name:    figure.name,
			Before:  figure.name.cost(before.median()),
			After:   figure.name.cost(after.median()),
			Verdict: verdict,
			P:       p,
			Trace:   change.furthestOver(base, figure.name).index,
		}
		// A game that is far worse in some runs only has the medians of the base.
		if count, p := after.outliers(before, higherFloor*figure.floor); count > 0 && verdict != Worse {
			found.Outliers = count
			found.WorstBefore = figure.name.cost(slices.Max(before))
			found.WorstAfter = figure.name.cost(slices.Max(after))
			found.P = p
			found.Verdict = Unsure
			if p <= r.level {
				found.Verdict = Worse
			}
		}
		c.Changes = append(c.Changes, found)
		if floor == 0 {
			typical++
			if verdict == Unsure && after.median() > before.raised(2*r.tolerance, 0).median() {
				veryUnsure++
			}
		}
	}
	c.Changes = append(c.Changes, cutShort(base, change)...)
	c.IsTooNoisy = typical > 0 && veryUnsure == typical
	return c
}

// judge takes the floor of a tail figure, or 0 for a typical one.
func (r rule) judge(before, after sample, floor float64) (verdict Verdict, p float64) {
	allowed := before.raised(r.tolerance, floor)
	isUp := after.median() > allowed.median()
	isWorse, p := after.exceeds(allowed, r.level)
	if floor == 0 {
		isWorse, p = after.exceeds(before.raised(r.tolerance/2, 0), r.level)
		isWorse = isWorse && isUp
	}
	switch {
	case isWorse:
		return Worse, p
	case isUp:
		return Unsure, p
	}
	return NotWorse, p
}

// cutShort finds a run with under half the frames and under half the time of the base's shortest.
func cutShort(base, change side) []Change {
	frames, time := base.sample(Frames), base.sample(WallTime)
	if frames == nil {
		return nil
	}
	for _, run := range change {
		if 2*run.Figures[Frames] < slices.Min(frames) && 2*run.Figures[WallTime] < slices.Min(time) {
			return []Change{{Name: Frames, Before: slices.Min(frames), After: run.Figures[Frames], Verdict: Worse, Trace: run.index}}
		}
	}
	return nil
}

// compareFiles judges stored captures one by one too, since a folder may mix levels.
func (r rule) compareFiles(c *Comparison, base, change side) {
	const fewestNamesakes = 3
	name := MeanFrame
	if c.IsOld {
		name = AvgFPS
	}
	for i, found := range c.Changes {
		if found.Outliers > 0 && (found.Name == name || found.Name == StallTime) {
			c.Changes[i].Verdict = Worse
			c.Changes[i].P = 0
		}
	}
	c.Changes = append(c.Changes, moreStalls(base, change))
	if base.sample(name) == nil {
		return
	}
	cost := func(run measurement) float64 { return name.cost(run.Figures[name]) }
	hasHeld := func(run measurement) bool {
		namesake, _ := base.named(run.file)
		return cost(run) <= sample{cost(namesake)}.raised(r.tolerance, 0)[0]
	}
	if len(change) >= fewestNamesakes && change.hasSameFiles(base) && !slices.ContainsFunc(change, hasHeld) {
		c.Changes = append(c.Changes, Change{
			Name: EachMeanFrame, Before: base.sample(name).median(), After: change.sample(name).median(),
			Verdict: Worse, Trace: change.furthestOver(base, name).index,
		})
	}
}

// moreStalls allows for traces that come and go with their own loading screens. Where the
// traces on both sides have gained stalls that the total hides, it gives the figures of just those.
func moreStalls(base, change side) Change {
	var sharedBefore, sharedAfter float64
	hasNewTrace := false
	for _, run := range change {
		namesake, isShared := base.named(run.file)
		hasNewTrace = hasNewTrace || !isShared
		if isShared {
			sharedBefore += namesake.Figures[Stalls]
			sharedAfter += run.Figures[Stalls]
		}
	}
	c := Change{Name: Stalls, Before: base.total(Stalls), After: change.total(Stalls), Verdict: NotWorse, Trace: change.furthestOver(base, Stalls).index}
	risesOnAverage := c.After*float64(len(base)) > c.Before*float64(len(change))
	if sharedAfter > sharedBefore || hasNewTrace && risesOnAverage {
		c.Verdict = Worse
	}
	if sharedAfter > sharedBefore && c.After <= c.Before {
		c.Before = sharedBefore
		c.After = sharedAfter
	}
	return c
}
