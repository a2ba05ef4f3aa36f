package doubt

import (
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// An Audit gathers, in constant memory, what the frames say against themselves.
// Its zero value has seen none.
type Audit struct {
	frames int64
	// The frames that are not zero, and those of them that no game has.
	counted, tooShort, tooLong int64
	// The last run of such frames, which may be where the unit changes; and whether one was long.
	oddRun, oddRunEnd int64
	hasLongOddRun     bool
	// rateSized are those that would be a frame rate, had their number not been taken for milliseconds.
	rateSized int64

	// A beat is some very short frames and then a long one.
	shorts      int64 // so far in this one
	lastBeatEnd int64 // the count of frames when the last one ended
	uncounted   int64 // the frames of the last one, if it is the first of a run
	inRhythm    int64 // frames in two or more beats in a row
}

// The frames, in seconds, between which a game's median lies.
const (
	shortestLikely = 0.0001
	longestLikely  = 2
)

// Frame rates lie between these; so do frames in milliseconds.
const (
	lowestRate  = 5
	highestRate = 1000
)

// Generated frames are presented within this many seconds of the real one, and
// there are up to mostGenerated for each.
const (
	generatedBelow = 0.001
	mostGenerated  = 5
)

// Add takes the next frames, in seconds.
func (a *Audit) Add(walls []float64) {
	for len(walls) > 0 {
		// Nearly every frame is of a size that needs only counting.
		usual := 0
		for a.shorts == 0 && usual < len(walls) && isRateSized(walls[usual]) {
			usual++
		}
		a.frames += int64(usual)
		a.counted += int64(usual)
		a.rateSized += int64(usual)
		walls = walls[usual:]
		if len(walls) > 0 {
			a.addOne(walls[0])
			walls = walls[1:]
		}
	}
}

func isRateSized(wall float64) bool { return wall >= lowestRate/1e3 && wall <= highestRate/1e3 }

func (a *Audit) addOne(wall float64) {
	a.frames++
	if wall > 0 {
		a.counted++
	}
	switch {
	case isRateSized(wall):
		a.rateSized++
	case wall > longestLikely:
		a.tooLong++
		a.noteOdd()
	case wall > 0 && wall < shortestLikely:
		a.tooShort++
		a.noteOdd()
	}
	if wall < generatedBelow {
		a.shorts++
		return
	}
	// A game that runs at about 1,000 fps has frames on both sides of a millisecond.
	if isLong := wall >= 3*generatedBelow; isLong && a.shorts > 0 && a.shorts <= mostGenerated {
		a.endBeat(a.shorts + 1)
	}
	a.shorts = 0
}

func (a *Audit) noteOdd() {
	const longRun = 100
	if a.oddRunEnd != a.frames-1 {
		a.oddRun = 0
	}
	a.oddRun++
	a.oddRunEnd = a.frames
	a.hasLongOddRun = a.hasLongOddRun || a.oddRun >= longRun
}

// endBeat counts a beat of that many frames. One alone is a late frame and its
// quick successor, so it counts only once another follows.
func (a *Audit) endBeat(length int64) {
	if followsBeat := a.lastBeatEnd > 0 && a.frames-length == a.lastBeatEnd; followsBeat {
		a.inRhythm += a.uncounted + length
		a.uncounted = 0
	} else {
		a.uncounted = length
	}
	a.lastBeatEnd = a.frames
}

func (a *Audit) judgeRhythm() []Doubt {
	if a.inRhythm == 0 || 10*a.inRhythm < a.frames {
		return nil
	}
	return []Doubt{New(Generated, "frames under 1 ms alternate with long ones in %d%% of the trace, so it seems to hold generated frames, "+
		"for which the game did not run; record again with frame generation off", 100*a.inRhythm/a.frames)}
}

func (a *Audit) judgeUnit(e Evidence) []Doubt {
	const wrongGuess = "the unit was guessed from the first rows, as %s, but then most frames are %s; give the right one with --unit"
	switch {
	case a.counted == 0 && a.frames > 1:
		return []Doubt{New(Unit, "every frame is 0, as if its fraction had been cut off; log a finer unit, or choose another --column")}
	case e.GuessedUnit == number.NoUnit || a.counted == 0:
		return nil
	case 2*a.tooShort >= a.counted: // the lower median
		return []Doubt{New(Unit, wrongGuess, e.GuessedUnit, "under 0.1 ms")}
	case 2*a.tooLong > a.counted:
		return []Doubt{New(Unit, wrongGuess, e.GuessedUnit, "over 2 s")}
	case a.hasLongOddRun:
		return []Doubt{New(Unit, "the unit was guessed from the first rows, as %s, but later many frames in a row are under 0.1 ms or over 2 s; "+
			"split the file where its unit changes, or confirm the unit with --unit", e.GuessedUnit)}
	case e.MayBeRates && e.GuessedUnit == number.Milliseconds && 2*a.rateSized > a.counted:
		return []Doubt{New(Unit, "the numbers were read as milliseconds, but the file's name suggests frame rates; "+
			"say which with --unit ms or --unit fps")}
	}
	return nil
}
