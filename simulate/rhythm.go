package simulate

import (
	"math"

	"github.com/aego-tools/aego/internal/tolerance"
)

// A rhythmKind is how steps line up with frames.
type rhythmKind int

// The rhythms.
const (
	evenRhythm     rhythmKind = iota // each frame runs its share
	steplessRhythm                   // frames are clearly shorter than a step, so some run none
	unevenRhythm                     // frames are clearly no whole number of steps
	jitterRhythm                     // extra and missed steps cancel
	gainingRhythm                    // now and then a frame runs an extra step
	missingRhythm                    // now and then a frame misses one
	rhythmCount
)

// A rhythmTally sums up the blocks of one rhythm.
type rhythmTally struct {
	span
	pace       float64 // the time scale of its last block
	frames     int64
	wall       float64
	owed       float64 // steps, with their fractions
	wholeSteps float64 // the steps that the frames would run if each kept to its whole number
	// A frame's whole number is the count of steps nearest to its length. These count
	// the frames that ran more steps than that, fewer, and none at all.
	extra, missed, stepless int64
	// fewest and most are the lowest and highest count of steps that a frame ran.
	fewest, most int64
	// isCoarse is set if every frame was a whole number of milliseconds.
	isCoarse bool
	listed   []int64 // the first few frames that did not run their whole number

	// isPart is set in a verdict that is of one stretch among others.
	isPart bool
	// isPooled is set in a verdict that is of all frames near a whole number of steps, and so has no one rate.
	isPooled bool
}

// drift returns the steps gained, or if negative missed, against the whole numbers.
func (t *rhythmTally) drift() float64 { return t.owed - t.wholeSteps }

// A rhythmJudge finds how fixed steps line up with the frames that are in no episode. It
// judges each block at its own frame rate, and its verdict is the rhythm that holds longest.
type rhythmJudge struct {
	step      float64 // seconds; 0 while steps follow frames and not time
	tallies   [rhythmCount]rhythmTally
	stretches stretchFinder
}

// minFramesForRate is how many frames it takes to tell a rate.
const minFramesForRate = 10

// wholeStepTolerance is how far, in steps, a frame may be from a whole number of them and still count as that.
const wholeStepTolerance = 0.1

// add judges the calm frames of one block.
func (j *rhythmJudge) add(frames []trackedFrame) {
	if j.step == 0 || liesAmongSpikes(frames) {
		return
	}
	for len(frames) >= minFramesForRate {
		b := j.measure(frames)
		if b.pace > 0 && b.frames >= minFramesForRate {
			j.addAtOnePace(frames[:b.frames], b)
		}
		frames = frames[b.frames:]
	}
}

func (j *rhythmJudge) addAtOnePace(frames []trackedFrame, b rhythmBlock) {
	isSpread := b.spread > wholeStepTolerance*float64(len(frames))
	if isSpread || b.wholeSteps != float64(b.frames)*float64(nearestCount(b.owed/float64(b.frames))) {
		if at := rateChange(frames); at > 0 { // the mean of the two rates occurs nowhere
			j.add(frames[:at])
			j.add(frames[at:])
			return
		}
	}
	if isSpread {
		b.recount(frames)
	}
	rhythm := b.rhythm()
	t := &j.tallies[rhythm]
	if rhythm != evenRhythm && len(t.listed) < listedFrames {
		j.list(t, frames, b)
	}
	b.isCoarse = rhythm == jitterRhythm && isCoarse(frames)
	t.add(b.rhythmTally)
	j.stretches.add(rhythm, b.rhythmTally)
}

// liesAmongSpikes reports whether the calm frames of a block are so often interrupted
// that their rate is not the game's.
func liesAmongSpikes(frames []trackedFrame) bool {
	const maxBreaks = 10
	if len(frames) == 0 || frames[len(frames)-1].number-frames[0].number < int64(len(frames)) {
		return false
	}
	breaks := 0
	for i := 1; i < len(frames); i++ {
		if frames[i].number != frames[i-1].number+1 {
			breaks++
		}
	}
	return breaks > maxBreaks
}

// A rhythmBlock is the tally of one block.
type rhythmBlock struct {
	rhythmTally
	spread float64 // the sum of each frame's distance from its whole number
	number int64   // the whole number of all its frames; 0 if each has its own
}

// nearestCount is the whole number of steps, at least 1, that a frame owes about.
func nearestCount(owed float64) int64 { return max(int64(owed+0.5), 1) }

// measure compares each frame with the whole number of steps nearest to its own length,
// so that a game that drops from 60 to 30 fps and back stays even. It stops where the time scale changes.
func (j *rhythmJudge) measure(frames []trackedFrame) rhythmBlock {
	pace := frames[0].pace
	rate := pace / j.step
	var wall, spread float64
	var whole, extra, missed int64
	for i := range frames {
		f := &frames[i]
		if f.pace != pace {
			frames = frames[:i]
			break
		}
		owed := float64(f.wall * rate)
		count := nearestCount(owed)
		wall += f.wall
		spread += math.Abs(owed - float64(count))
		whole += count
		if f.steps == count {
			continue
		}
		if f.steps > count {
			extra++
		} else {
			missed++
		}
	}
	last := &frames[len(frames)-1]
	return rhythmBlock{spread: spread, rhythmTally: rhythmTally{
		span: span{firstFrame: frames[0].number, lastFrame: last.number, start: frames[0].start, end: last.end()},
		pace: pace, frames: int64(len(frames)), wall: wall, owed: float64(wall * rate), wholeSteps: float64(whole), extra: extra, missed: missed,
	}}
}

// recount counts again, against one whole number for all the frames. It is for
// frames whose lengths are not near whole numbers of steps.
func (b *rhythmBlock) recount(frames []trackedFrame) {
	perFrame := b.owed / float64(b.frames)
	b.number = nearestCount(perFrame)
	b.wholeSteps = float64(b.number * b.frames)
	b.fewest = math.MaxInt64
	b.extra = 0
	b.missed = 0
	for i := range frames {
		steps := frames[i].steps
		b.fewest = min(b.fewest, steps)
		b.most = max(b.most, steps)
		if steps > b.number {
			b.extra++
		} else if steps < b.number {
			b.missed++
		}
		if steps == 0 {
			b.stepless++
		}
	}
}

func (b *rhythmBlock) rhythm() rhythmKind {
	// The drift that a rounded length, such as 16.667 ms, gives is no beat.
	const rounding = 5e-5
	const cancelledShare = 0.05
	frames := float64(b.frames)
	isOff := math.Abs(b.drift()) > (wholeStepTolerance+tolerance.Slack)*frames
	// A beat needs a steady rate. Frames that stray both ways from a rate that is clearly off have no period.
	const clearly = 0.02
	isUncapped := b.number > 0 && min(b.extra, b.missed) > 0 && math.Abs(b.drift()) > clearly*frames
	switch {
	case !isOff && float64(2*min(b.extra, b.missed)) >= cancelledShare*frames:
		return jitterRhythm
	case (isOff || isUncapped) && b.owed < frames:
		return steplessRhythm
	case isOff || isUncapped:
		return unevenRhythm
	case b.drift() > rounding*b.wholeSteps:
		return gainingRhythm
	case b.drift() < -rounding*b.wholeSteps:
		return missingRhythm
	}
	return evenRhythm
}

func (j *rhythmJudge) list(t *rhythmTally, frames []trackedFrame, b rhythmBlock) {
	for i := 0; i < len(frames) && len(t.listed) < listedFrames; i++ {
		f := &frames[i]
		count := b.number
		if count == 0 {
			count = nearestCount(f.wall * f.pace / j.step)
		}
		if f.steps != count {
			t.listed = append(t.listed, f.number)
		}
	}
}

func isCoarse(frames []trackedFrame) bool {
	for i := range frames {
		if ms := float64(frames[i].wall * 1e3); math.Abs(ms-math.Round(ms)) > 1e-6 {
			return false
		}
	}
	return true
}

func (t *rhythmTally) add(b rhythmTally) {
	if t.frames == 0 {
		t.span = b.span
		t.fewest = b.fewest
		t.isCoarse = true
	}
	t.lastFrame = b.lastFrame
	t.end = b.end
	t.pace = b.pace
	t.frames += b.frames
	t.wall += b.wall
	t.owed += b.owed
	t.wholeSteps += b.wholeSteps
	t.extra += b.extra
	t.missed += b.missed
	t.stepless += b.stepless
	t.fewest = min(t.fewest, b.fewest)
	t.most = max(t.most, b.most)
	t.isCoarse = t.isCoarse && b.isCoarse
}

// verdict returns the rhythm that holds for the most time, and the tally that its note is made from.
func (j *rhythmJudge) verdict() (rhythmKind, rhythmTally) {
	best := evenRhythm
	var judged int64
	for rhythm := range rhythmCount {
		judged += j.tallies[rhythm].frames
		if j.tallies[rhythm].wall > j.tallies[best].wall {
			best = rhythm
		}
	}
	const nearlyAll = 0.99
	all := j.tallies[best]
	stretch := j.stretches.longest[best]
	stretch.listed = all.listed
	stretch.isPart = float64(stretch.frames) < nearlyAll*float64(judged)
	switch {
	case len(all.listed) == 0:
		return evenRhythm, rhythmTally{}
	case best == jitterRhythm:
		return best, j.pooled(all)
	case !isBeat(best), isSteadyBeat(stretch, all):
		return best, stretch
	}
	// Noise drifts both ways, and a short trace may not have drifted by a step yet.
	net := math.Abs(j.tallies[gainingRhythm].drift() + j.tallies[missingRhythm].drift())
	if net < 1 || 2*net < math.Abs(all.drift()) || all.frames < minBeatFrames {
		return evenRhythm, rhythmTally{}
	}
	return best, j.pooled(all)
}

// pooled counts all the frames near a whole number of steps, for a note on the rhythm of that tally.
func (j *rhythmJudge) pooled(of rhythmTally) rhythmTally {
	pool := rhythmTally{listed: of.listed, isPooled: true}
	for _, rhythm := range []rhythmKind{evenRhythm, jitterRhythm, gainingRhythm, missingRhythm} {
		pool.add(j.tallies[rhythm])
	}
	pool.isCoarse = of.isCoarse
	return pool
}

// apart is the factor by which two frame rates clearly differ.
const apart = 1.15

// rateChange returns the index at which the frames change for good to a clearly other rate, or 0.
func rateChange(frames []trackedFrame) int {
	for i := 1; i < len(frames); i++ {
		if frames[i].wall <= apart*frames[i-1].wall && frames[i-1].wall <= apart*frames[i].wall {
			continue
		}
		before := frames[max(i-minFramesForRate, 0):i]
		after := frames[i:min(i+minFramesForRate, len(frames))]
		if areApart(before, after) {
			return i
		}
	}
	return 0
}

// areApart reports whether all the frames of one run are clearly longer than all of the other.
func areApart(a, b []trackedFrame) bool {
	shortestA, longestA := lengthsOf(a)
	shortestB, longestB := lengthsOf(b)
	return shortestA > apart*longestB || shortestB > apart*longestA
}

func lengthsOf(frames []trackedFrame) (shortest, longest float64) {
	shortest = frames[0].wall
	longest = shortest
	for i := 1; i < len(frames); i++ {
		shortest = min(shortest, frames[i].wall)
		longest = max(longest, frames[i].wall)
	}
	return shortest, longest
}
