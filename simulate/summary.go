package simulate

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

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

	// Paused frames count in the totals and in MaxDt, but in no rate, percentile or low, unless all are paused.
	PausedFrames int64
	PausedTime   float64
	// AskedTime is the game time that the wall time comes to, at the time scales and with the pauses.
	AskedTime float64
	// TargetFPS is Config.TargetFPS, or else the target that the frames gave by the end; 0 if they are too few.
	TargetFPS float64

	AvgFPS float64 // 0 if no time passed
	MaxDt  float64
	// MaxRunningDt is the longest frame that is not paused, and Longest says which that is.
	MaxRunningDt float64
	Longest      Frames
	// Nearest-rank percentiles of the wall time, within 0.1%.
	P50Dt, P95Dt, P99Dt float64
	// One over the mean of the slowest 1% and 0.1% of frames, within 0.1%.
	Low1FPS, Low01FPS float64
	// These are of the running frames as the trace gave them, before a step cost or a wait for the display.
	MeanFrame, MedianFrame, MaxFrame float64
	HasWholeMilliseconds             bool

	Dropping Frames // those that dropped ticks
	Losing   Frames // those that lost time
	Wakes    []clock.Wake

	// Spikes are frames far longer than those around them: see the stutter kind of [FindingKinds].
	Spikes      int64
	StutterTime float64 // by which they are over their typical length
	StutterRate float64 // that in milliseconds for each second that is not paused
	// Episodes counts them all; a [Result] holds the costliest 1,000.
	Episodes int64
	// Stalls are the frames that Config.Stall left out. No other figure counts them.
	Stalls    int64
	StallTime float64
	Stalling  Frames // which they are

	// Start and End are where in the trace the replayed frames lie.
	Start, End float64
	// Timed is set if the trace is over a minute long, so that a frame is best named with its time.
	Timed bool
	// Shape is the replay in up to 512 equal intervals of time.
	Shape []Interval

	// StepCost is the mean seconds of a fixed step, as the engine's own trace measured them; else 0.
	StepCost float64
	// StepsCompared is how many frames have recorded steps to hold the Aego clock's against, and
	// StepsMatched how many of those agree.
	StepsCompared, StepsMatched int64
}

// IsAllPaused reports whether the game never ran.
func (s Summary) IsAllPaused() bool { return s.PausedFrames == s.Frames }

// ratedTime returns the time of the frames that rates are taken over.
func (s Summary) ratedTime() float64 {
	if s.IsAllPaused() {
		return s.WallTime
	}
	return s.WallTime - s.PausedTime
}

// Frames counts some frames and lists the first of them.
type Frames struct {
	Count int64
	First []int64 // at most 20
	Last  int64

	isTimed   bool
	starts    []float64 // of First
	lastStart float64
}

const (
	listedFrames = 20 // the most that Frames.First and Finding.Frames hold
	shownRanges  = 5  // the most that String names
)

func (f *Frames) add(frame int64, start float64) {
	f.Count++
	f.Last = frame
	f.lastStart = start
	if len(f.First) < listedFrames {
		f.First = append(f.First, frame)
		f.starts = append(f.starts, start)
	}
}

// String names the first few, as in "frames 8, 40-43 and 12 more". In a trace of over a
// minute it gives their times too, as in "frames 8 (0:00.1), 40-43 (0:00.7)".
func (f Frames) String() string {
	text, named := f.firstRanges()
	switch {
	case f.Count == 1:
		return "frame " + text
	case named > 0 && f.Last-f.First[0] == f.Count-1: // they have no gap
		text = fmt.Sprintf("frames %d-%d", f.First[0], f.Last)
		if f.isTimed {
			text += fmt.Sprintf(" (%s to %s)", clock.FormatTime(f.starts[0]), clock.FormatTime(f.lastStart))
		}
		return text
	case f.Count > named:
		return fmt.Sprintf("frames %s and %d more", text, f.Count-named)
	default:
		return "frames " + text
	}
}

// firstRanges writes the start of a list as in "8, 40-43", and says how many frames that names.
func (f Frames) firstRanges() (text string, named int64) {
	frames := f.First
	var ranges []string
	for len(frames) > 0 && len(ranges) < shownRanges {
		length := 1
		for length < len(frames) && frames[length] == frames[length-1]+1 {
			length++
		}
		span := strconv.FormatInt(frames[0], 10)
		if length > 1 {
			span += "-" + strconv.FormatInt(frames[length-1], 10)
		}
		if f.isTimed {
			span += " (" + clock.FormatTime(f.starts[named]) + ")"
		}
		ranges = append(ranges, span)
		named += int64(length)
		frames = frames[length:]
	}
	return strings.Join(ranges, ", "), named
}

// A tally gathers a summary row by row.
type tally struct {
	totals          Summary    // the fields that can be kept up to date as rows come
	lastRow         *clock.Row // the clock's own, so always its latest
	fewSteps        [fewStepsLimit]int64
	manySteps       map[int64]int64
	running, paused distribution
	// These are the same frames as the trace gave them. They stay nil if the replay lengthens none.
	recordedRunning, recordedPaused *distribution
	first                           place
	longest                         place // of the frame of MaxRunningDt
}

// A place is where in the trace a frame lies.
type place struct {
	frame int64
	start float64
}

// Frames with fewer steps than fewStepsLimit are counted in an array, which is
// faster than a map. That is every frame of the Aego clock.
const fewStepsLimit = 65

// maxStepCounts bounds the histogram of a clock that has no cap. Past it, counts
// are rounded down to their first two digits.
const maxStepCounts = 4096

func (t *tally) add(r *clock.Row) {
	if t.lastRow == nil {
		t.first = place{frame: r.Frame, start: r.Start}
		t.lastRow = r
	}
	t.totals.Frames++
	if r.IsIdle() {
		t.addPaused(r.WallDt)
	} else {
		t.running.add(r.WallDt)
		if r.WallDt > t.totals.MaxRunningDt {
			t.totals.MaxRunningDt = r.WallDt
			t.longest = place{frame: r.Frame, start: r.Start}
		}
	}
	if r.Steps < fewStepsLimit {
		t.fewSteps[r.Steps]++
	} else {
		t.addManySteps(r.Steps)
	}
	if r.GameDt > t.totals.MaxGameDt {
		t.totals.MaxGameDt = r.GameDt
	}
}

func (t *tally) addRecorded(given float64, isPaused bool) {
	if t.recordedRunning == nil {
		t.recordedRunning = new(distribution)
		t.recordedPaused = new(distribution)
	}
	if isPaused {
		t.recordedPaused.add(given)
	} else {
		t.recordedRunning.add(given)
	}
}

// addLoss takes what the clock's limits did to a row. It may be skipped unless the row is Troubled.
func (t *tally) addLoss(r *clock.Row) {
	if r.Dropped > 0 {
		t.totals.Dropped += r.Dropped
		t.totals.Dropping.add(r.Frame, r.Start)
	}
	if r.Clamped > 0 {
		t.totals.ClampedFrames++
		t.totals.ClampedTime += r.Clamped
	}
	if r.Lost > 0 {
		t.totals.LostTime += r.Lost
		t.totals.Losing.add(r.Frame, r.Start)
	}
}

func (t *tally) addPaused(wall float64) {
	t.paused.add(wall)
	t.totals.PausedFrames++
	t.totals.PausedTime += wall
	t.totals.MaxDt = max(t.totals.MaxDt, wall)
}

func (t *tally) addManySteps(steps int64) {
	if t.manySteps == nil {
		t.manySteps = map[int64]int64{}
	}
	t.totals.MaxSteps = max(t.totals.MaxSteps, steps)
	if len(t.manySteps) >= maxStepCounts {
		steps = keepTwoDigits(steps)
	}
	t.manySteps[steps]++
}

// keepTwoDigits rounds n down so that only its first two digits are not 0.
func keepTwoDigits(n int64) int64 {
	unit := int64(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return n - n%unit
}

// summary needs at least one frame.
func (t *tally) summary() Summary {
	s := t.totals
	s.Start = t.first.start
	s.End = t.lastRow.Start + t.lastRow.WallDt
	s.Ticks = t.lastRow.Tick
	s.WallTime = t.lastRow.WallTime
	s.RealTime = t.lastRow.RealTime
	s.GameTime = t.lastRow.GameTime
	s.FixedTime = t.lastRow.FixedTime
	s.MaxDt = max(s.MaxDt, s.MaxRunningDt)
	if s.MaxRunningDt > 0 {
		s.Longest.add(t.longest.frame, t.longest.start)
	}

	s.StepsHistogram = map[int64]int64{}
	maps.Copy(s.StepsHistogram, t.manySteps)
	for steps, frames := range t.fewSteps {
		if frames > 0 {
			s.StepsHistogram[int64(steps)] = frames
			s.MaxSteps = max(s.MaxSteps, int64(steps))
		}
	}

	rated := s.Frames - s.PausedFrames
	times := t.running.ranking()
	recorded := t.recordedRunning
	if s.IsAllPaused() {
		rated = s.Frames
		times = t.paused.ranking()
		recorded = t.recordedPaused
	}
	s.AvgFPS = rate(s.ratedTime() / float64(rated))
	s.P50Dt = times.percentile(rated, 50)
	s.P95Dt = times.percentile(rated, 95)
	s.P99Dt = times.percentile(rated, 99)
	s.Low1FPS = rate(times.meanOfSlowest(rated/100 + 1))
	s.Low01FPS = rate(times.meanOfSlowest(rated/1000 + 1))
	if recorded != nil {
		times = recorded.ranking()
	}
	s.MeanFrame = times.meanOfSlowest(rated)
	s.MedianFrame = times.percentile(rated, 50)
	s.HasWholeMilliseconds = times.isInWholeMilliseconds()
	s.MaxFrame = times.percentile(rated, 100)
	return s
}

// rate is one over a period, or 0 where that would not be finite.
func rate(period float64) float64 {
	const minPeriod = 1e-300
	if period < minPeriod {
		return 0
	}
	return 1 / period
}
