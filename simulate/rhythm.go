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
	frames     int64
	wall       float64
	owed       float64 // steps, with their fractions
	wholeSteps float64 // the steps that the frames would run if each kept to its whole number
	// A frame's whole number is the count of steps nearest to its length. These count
	// the frames that ran more steps than that, fewer, and none at all.
	extra, missed, stepless int64
	// fewest and most are the lowest and highest count of steps that the blocks' rates give a frame.
	fewest, most int64
	// isCoarse is set if every frame was a whole number of milliseconds.
	isCoarse bool
	listed   []int64 // the first few frames that did not run their whole number

	// isPart is set in the verdict on a beat if other frames beat at another rate, or the other way.
	isPart bool
	// isAverage is set instead if no rate holds for long, so that the tally is of them all.
	isAverage bool
}

// drift returns the steps gained, or if negative missed, against the whole numbers.
func (t *rhythmTally) drift() float64 { return t.owed - t.wholeSteps }

// A rhythmJudge finds how fixed steps line up with the frames that are in no episode. It
// judges each block at its own frame rate, and its verdict is the rhythm that holds longest.
type rhythmJudge struct {
	step    float64 // seconds; 0 while steps follow frames and not time
	tallies [rhythmCount]rhythmTally
	beats   beatFinder
	running []trackedFrame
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
	b, isAllRunning := j.measure(frames)
	if !isAllRunning {
		frames = j.atFullSpeed(frames)
		b, _ = j.measure(frames)
	}
	if len(frames) < minFramesForRate {
		return
	}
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
	t.add(b.rhythmTally, rhythm == jitterRhythm && isCoarse(frames))
	j.beats.add(rhythm, b.rhythmTally)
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

// atFullSpeed leaves out pauses and slow motion.
func (j *rhythmJudge) atFullSpeed(frames []trackedFrame) []trackedFrame {
	j.running = j.running[:0]
	for _, f := range frames {
		if f.pace >= 1 {
			j.running = append(j.running, f)
		}
	}
	return j.running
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
// so that a game that drops from 60 to 30 fps and back stays even.
func (j *rhythmJudge) measure(frames []trackedFrame) (b rhythmBlock, isAllRunning bool) {
	rate := 1 / j.step
	var wall, owed, spread float64
	var whole, extra, missed int64
	for i := range frames {
		f := &frames[i]
		if f.pace < 1 {
			return rhythmBlock{}, false
		}
		owedHere := float64(f.wall * f.pace * rate)
		count := nearestCount(owedHere)
		wall += f.wall
		owed += owedHere
		spread += math.Abs(owedHere - float64(count))
		whole += count
		if f.steps > count {
			extra++
		} else if f.steps < count {
			missed++
		}
	}
	b.rhythmTally = rhythmTally{frames: int64(len(frames)), wall: wall, owed: owed, wholeSteps: float64(whole), extra: extra, missed: missed}
	b.spread = spread
	return b, true
}

// recount counts again, against one whole number for all the frames. It is for
// frames whose lengths are not near whole numbers of steps.
func (b *rhythmBlock) recount(frames []trackedFrame) {
	perFrame := b.owed / float64(b.frames)
	b.number = nearestCount(perFrame)
	b.wholeSteps = float64(b.number * b.frames)
	b.fewest = int64(perFrame)
	b.most = b.fewest + 1
	b.extra = 0
	b.missed = 0
	for i := range frames {
		steps := frames[i].steps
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

func (t *rhythmTally) add(b rhythmTally, isCoarse bool) {
	if t.frames == 0 {
		t.fewest = b.fewest
		t.isCoarse = true
	}
	t.frames += b.frames
	t.wall += b.wall
	t.owed += b.owed
	t.wholeSteps += b.wholeSteps
	t.extra += b.extra
	t.missed += b.missed
	t.stepless += b.stepless
	t.fewest = min(t.fewest, b.fewest)
	t.most = max(t.most, b.most)
	t.isCoarse = t.isCoarse && isCoarse
}

// verdict returns the rhythm that holds for the most time, and its tally.
func (j *rhythmJudge) verdict() (rhythmKind, rhythmTally) {
	best := evenRhythm
	for rhythm := range rhythmCount {
		if j.tallies[rhythm].wall > j.tallies[best].wall {
			best = rhythm
		}
	}
	t := j.tallies[best]
	if best != gainingRhythm && best != missingRhythm {
		return best, t
	}
	if len(t.listed) == 0 {
		return evenRhythm, j.tallies[evenRhythm]
	}
	if run, isSteady := j.beats.steady(best, t); isSteady && math.Abs(run.drift()) >= 1 {
		const nearlyAll = 0.9
		run.isPart = run.wall < nearlyAll*(j.tallies[gainingRhythm].wall+j.tallies[missingRhythm].wall)
		return best, run
	}
	// Noise drifts both ways, and a short trace may not have drifted by a step yet.
	net := math.Abs(j.tallies[gainingRhythm].drift() + j.tallies[missingRhythm].drift())
	const minSteady = 60 // frames
	if net < 1 || 2*net < math.Abs(t.drift()) || t.frames < minSteady {
		return evenRhythm, j.tallies[evenRhythm]
	}
	t.isAverage = j.beats.longest[best].frames < t.frames
	return best, t
}

// rateChange returns the index at which the frames change for good to a clearly other rate, or 0.
func rateChange(frames []trackedFrame) int {
	for i := 1; i < len(frames); i++ {
		if !areApart(frames[i-1:i], frames[i:i+1]) {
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
	const clearly = 1.4
	shortestA, longestA := lengthsOf(a)
	shortestB, longestB := lengthsOf(b)
	return shortestA > clearly*longestB || shortestB > clearly*longestA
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
	const maxFactor = 1.5
	factor := (a.drift() / a.wall) / (b.drift() / b.wall)
	return factor > 1/maxFactor && factor < maxFactor
}

// steady returns the longest run of a rhythm, if it can stand for all the blocks of that rhythm.
func (f *beatFinder) steady(rhythm rhythmKind, all rhythmTally) (rhythmTally, bool) {
	const (
		minFrames = 360 // three blocks
		minShare  = 1.0 / 3
	)
	run := f.longest[rhythm]
	run.listed = all.listed
	return run, run.frames >= minFrames && run.wall >= minShare*all.wall
}
