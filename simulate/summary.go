package simulate

import (
	"maps"

	"github.com/aego-tools/aego/simulate/clock"
)

// A Summary sums up a run. Times are seconds.
type Summary struct {
	Frames, Ticks, Dropped                  int64
	WallTime, RealTime, GameTime, FixedTime float64

	ClampedFrames int64   // frames cut by the delta limit
	ClampedTime   float64 // the time cut off
	LostTime      float64 // simulation time that never ran

	StepsHistogram map[int64]int64 // frames, by the steps that they ran
	MaxSteps       int64           // the most steps in a frame
	MaxGameDt      float64         // the largest delta that Update got

	AvgFPS float64 // 0 if no time passed
	MaxDt  float64
	// Nearest-rank percentiles of the wall time, within 0.1%.
	P50Dt, P95Dt, P99Dt float64
	// One over the mean of the slowest 1% and 0.1% of frames, within 0.1%.
	Low1FPS, Low01FPS float64

	// Peaks is the longest frame of each of up to 512 equal stretches of the run.
	Peaks []float64

	Dropping Frames // those that dropped ticks
	Losing   Frames // those that lost time
	Wakes    []clock.Wake
}

// A tally gathers a summary row by row.
type tally struct {
	sum       Summary
	frames    int64
	last      *clock.Row // the clock's own, so always its latest
	fewSteps  [65]int64
	manySteps map[int64]int64
	times     distribution
	profile   profile
}

// maxStepCounts bounds the histogram of a clock that has no cap. Past it, counts
// are rounded down to their first two digits.
const maxStepCounts = 4096

// addWalls takes the wall times of the rows that add has seen. A tight loop over
// them costs far less than a call for each.
func (t *tally) addWalls(walls []float64) {
	t.frames += int64(len(walls))
	t.times.add(walls)
	t.profile.add(walls)
}

func (t *tally) add(r *clock.Row) {
	if uint64(r.Steps) >= uint64(len(t.fewSteps)) || r.Lost+r.Clamped > 0 || r.Dropped > 0 || r.GameDt > t.sum.MaxGameDt || t.last == nil {
		t.addUnusual(r)
	} else {
		t.fewSteps[r.Steps]++
	}
}

func (t *tally) addUnusual(r *clock.Row) {
	t.last, t.sum.MaxGameDt = r, max(t.sum.MaxGameDt, r.GameDt)
	if r.Steps < int64(len(t.fewSteps)) {
		t.fewSteps[r.Steps]++
	} else {
		t.addManySteps(r.Steps)
	}
	if r.Dropped > 0 {
		t.sum.Dropped += r.Dropped
		t.sum.Dropping.add(r.Frame)
	}
	if r.Clamped > 0 {
		t.sum.ClampedFrames++
		t.sum.ClampedTime += r.Clamped
	}
	if r.Lost > 0 {
		t.sum.LostTime += r.Lost
		t.sum.Losing.add(r.Frame)
	}
}

func (t *tally) addManySteps(steps int64) {
	if t.manySteps == nil {
		t.manySteps = map[int64]int64{}
	}
	t.sum.MaxSteps = max(t.sum.MaxSteps, steps)
	if len(t.manySteps) >= maxStepCounts {
		unit := int64(1)
		for steps/unit >= 100 {
			unit *= 10
		}
		steps -= steps % unit
	}
	t.manySteps[steps]++
}

func (t *tally) summary() Summary {
	s, r := t.sum, t.last
	s.Frames, s.Ticks, s.Peaks = t.frames, r.Tick, t.profile.result()
	s.WallTime, s.RealTime, s.GameTime, s.FixedTime = r.WallTime, r.RealTime, r.GameTime, r.FixedTime
	s.StepsHistogram = map[int64]int64{}
	maps.Copy(s.StepsHistogram, t.manySteps)
	for steps, frames := range t.fewSteps {
		if frames > 0 {
			s.StepsHistogram[int64(steps)], s.MaxSteps = frames, max(s.MaxSteps, int64(steps))
		}
	}
	s.AvgFPS = rate(s.WallTime / float64(s.Frames))
	slowest := t.times.slowestFirst()
	s.MaxDt = slowest[0].longest
	s.P50Dt, s.P95Dt, s.P99Dt = percentile(slowest, s.Frames, 50), percentile(slowest, s.Frames, 95), percentile(slowest, s.Frames, 99)
	s.Low1FPS, s.Low01FPS = rate(meanOfFirst(slowest, s.Frames/100+1)), rate(meanOfFirst(slowest, s.Frames/1000+1))
	return s
}

// rate is one over a period, or 0 where that is not finite.
func rate(period float64) float64 {
	if period < 1e-300 {
		return 0
	}
	return 1 / period
}
