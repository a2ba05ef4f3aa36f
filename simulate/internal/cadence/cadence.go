// Package cadence judges how fixed steps line up with frames, in the calm parts of a replay.
//
// Each block of frames is judged at its own frame rate, and the verdict on the
// replay is the one that holds for the most time.
package cadence

import (
	"math"

	"github.com/aego-tools/aego/simulate/internal/episode"
)

// A Rhythm is how steps line up with frames.
type Rhythm int

// The rhythms.
const (
	Even     Rhythm = iota // each frame runs its share
	Stepless               // frames are clearly shorter than a step, so some run none
	Uneven                 // frames are clearly no whole number of steps
	Jitter                 // extra and missed steps cancel
	Gaining                // now and then a frame runs an extra step
	Missing                // now and then a frame misses one
	rhythms
)

// A Tally sums up the blocks of one rhythm.
type Tally struct {
	Frames int64
	Wall   float64
	Owed   float64 // steps, with their fractions
	Usual  float64 // the steps that the frames would run if each kept to its whole number
	// The frames that ran more steps than their whole number, fewer, and none at all.
	Extra, Missed, Stepless int64
	// Fewest and Most are the counts of steps that the blocks' rates give a frame.
	Fewest, Most int64
	// IsCoarse is set if every frame was a whole number of milliseconds.
	IsCoarse bool
	Listed   []int64 // the first few frames that did not run their whole number

	// These are set in the verdict on a beat. IsPart: other frames beat at another rate, or
	// the other way. IsAverage: no rate holds for long, so the tally is of them all.
	IsPart, IsAverage bool
}

// Drift returns the steps gained, or if negative missed, against the whole numbers.
func (t *Tally) Drift() float64 { return t.Owed - t.Usual }

// A Judge takes the calm frames of a replay.
type Judge struct {
	Step    float64 // seconds; 0 while steps follow frames and not time
	tallies [rhythms]Tally
	beats   beatFinder
	running []episode.Frame
}

// fewestFrames are needed to speak of a rate.
const fewestFrames = 10

// tolerance is how far, in steps, a frame may be from a whole number of them and still count as that.
const tolerance = 0.1

// Add judges the calm frames of one block.
func (j *Judge) Add(frames []episode.Frame) {
	if j.Step == 0 || liesAmongSpikes(frames) {
		return
	}
	b, isAllRunning := j.measure(frames)
	if !isAllRunning {
		frames = j.atFullSpeed(frames)
		b, _ = j.measure(frames)
	}
	if len(frames) < fewestFrames {
		return
	}
	isSpread := b.spread > tolerance*float64(len(frames))
	if isSpread || b.Usual != float64(b.Frames)*float64(nearestCount(b.Owed/float64(b.Frames))) {
		if at := rateChange(frames); at > 0 { // the mean of the two rates occurs nowhere
			j.Add(frames[:at])
			j.Add(frames[at:])
			return
		}
	}
	if isSpread {
		b.holdToOneNumber(frames)
	}
	rhythm := b.rhythm()
	t := &j.tallies[rhythm]
	if rhythm != Even && len(t.Listed) < episode.MostListed {
		j.list(t, frames, b)
	}
	t.add(b.Tally, rhythm == Jitter && isCoarse(frames))
	j.beats.add(rhythm, b.Tally)
}

// liesAmongSpikes reports whether the calm frames of a block are so often interrupted
// that their rate is not the game's.
func liesAmongSpikes(frames []episode.Frame) bool {
	const mostBreaks = 10
	if len(frames) == 0 || frames[len(frames)-1].Number-frames[0].Number < int64(len(frames)) {
		return false
	}
	breaks := 0
	for i := 1; i < len(frames); i++ {
		if frames[i].Number != frames[i-1].Number+1 {
			breaks++
		}
	}
	return breaks > mostBreaks
}

// atFullSpeed leaves out pauses and slow motion.
func (j *Judge) atFullSpeed(frames []episode.Frame) []episode.Frame {
	j.running = j.running[:0]
	for _, f := range frames {
		if f.Pace >= 1 {
			j.running = append(j.running, f)
		}
	}
	return j.running
}

// A block is the tally of one block.
type block struct {
	Tally
	spread float64 // the sum of each frame's distance from its whole number
	number int64   // the whole number of all its frames; 0 if each has its own
}

// nearestCount is the whole number of steps, at least 1, that a frame owes about.
func nearestCount(owed float64) int64 { return max(int64(owed+0.5), 1) }

// measure holds each frame to its own whole number of steps, so that a game that
// drops from 60 to 30 fps and back stays even.
func (j *Judge) measure(frames []episode.Frame) (b block, isAllRunning bool) {
	rate := 1 / j.Step
	var wall, owed, spread float64
	var usual, extra, missed int64
	for i := range frames {
		f := &frames[i]
		if f.Pace < 1 {
			return block{}, false
		}
		own := float64(f.Wall * f.Pace * rate)
		count := nearestCount(own)
		wall += f.Wall
		owed += own
		spread += math.Abs(own - float64(count))
		usual += count
		if f.Steps > count {
			extra++
		} else if f.Steps < count {
			missed++
		}
	}
	b.Tally = Tally{Frames: int64(len(frames)), Wall: wall, Owed: owed, Usual: float64(usual), Extra: extra, Missed: missed}
	b.spread = spread
	return b, true
}

// holdToOneNumber counts again, for frames that are no whole numbers of steps each.
func (b *block) holdToOneNumber(frames []episode.Frame) {
	perFrame := b.Owed / float64(b.Frames)
	b.number = nearestCount(perFrame)
	b.Usual = float64(b.number * b.Frames)
	b.Fewest = int64(perFrame)
	b.Most = b.Fewest + 1
	b.Extra = 0
	b.Missed = 0
	for i := range frames {
		steps := frames[i].Steps
		if steps > b.number {
			b.Extra++
		} else if steps < b.number {
			b.Missed++
		}
		if steps == 0 {
			b.Stepless++
		}
	}
}

func (b *block) rhythm() Rhythm {
	// A rate is off only by more than a rounded number, such as 16.667 ms, is.
	const rounding = 5e-5
	const cancelledShare = 0.05
	frames := float64(b.Frames)
	isOff := math.Abs(b.Drift()) > (tolerance+1e-9)*frames
	// A beat needs a steady rate. Frames that stray both ways from a rate that is clearly off have no period.
	const clearly = 0.02
	isUncapped := b.number > 0 && min(b.Extra, b.Missed) > 0 && math.Abs(b.Drift()) > clearly*frames
	switch {
	case !isOff && float64(2*min(b.Extra, b.Missed)) >= cancelledShare*frames:
		return Jitter
	case (isOff || isUncapped) && b.Owed < frames:
		return Stepless
	case isOff || isUncapped:
		return Uneven
	case b.Drift() > rounding*b.Usual:
		return Gaining
	case b.Drift() < -rounding*b.Usual:
		return Missing
	}
	return Even
}

func (j *Judge) list(t *Tally, frames []episode.Frame, b block) {
	for i := 0; i < len(frames) && len(t.Listed) < episode.MostListed; i++ {
		f := &frames[i]
		count := b.number
		if count == 0 {
			count = nearestCount(f.Wall * f.Pace / j.Step)
		}
		if f.Steps != count {
			t.Listed = append(t.Listed, f.Number)
		}
	}
}

func isCoarse(frames []episode.Frame) bool {
	for i := range frames {
		if ms := float64(frames[i].Wall * 1e3); math.Abs(ms-math.Round(ms)) > 1e-6 {
			return false
		}
	}
	return true
}

func (t *Tally) add(b Tally, isCoarse bool) {
	if t.Frames == 0 {
		t.Fewest = b.Fewest
		t.IsCoarse = true
	}
	t.Frames += b.Frames
	t.Wall += b.Wall
	t.Owed += b.Owed
	t.Usual += b.Usual
	t.Extra += b.Extra
	t.Missed += b.Missed
	t.Stepless += b.Stepless
	t.Fewest = min(t.Fewest, b.Fewest)
	t.Most = max(t.Most, b.Most)
	t.IsCoarse = t.IsCoarse && isCoarse
}

// Verdict returns the rhythm that holds for the most time, and its tally.
func (j *Judge) Verdict() (Rhythm, Tally) {
	best := Even
	for rhythm := range rhythms {
		if j.tallies[rhythm].Wall > j.tallies[best].Wall {
			best = rhythm
		}
	}
	t := j.tallies[best]
	if best != Gaining && best != Missing {
		return best, t
	}
	if len(t.Listed) == 0 {
		return Even, j.tallies[Even]
	}
	if run, isSteady := j.beats.steady(best, t); isSteady && math.Abs(run.Drift()) >= 1 {
		const nearlyAll = 0.9
		run.IsPart = run.Wall < nearlyAll*(j.tallies[Gaining].Wall+j.tallies[Missing].Wall)
		return best, run
	}
	// Noise drifts both ways, and a short trace may not have drifted by a step yet.
	net := math.Abs(j.tallies[Gaining].Drift() + j.tallies[Missing].Drift())
	const fewestSteady = 60 // frames
	if net < 1 || 2*net < math.Abs(t.Drift()) || t.Frames < fewestSteady {
		return Even, j.tallies[Even]
	}
	t.IsAverage = j.beats.longest[best].Frames < t.Frames
	return best, t
}
