package frames

import (
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

// Lengths gathers, in constant memory, what the frames of any format say against
// themselves. Its zero value has seen none.
type Lengths struct {
	frames int64
	// The frames that no game has, and the latest and the longest run of them.
	tooShort, tooLong                int64
	oddRun, oddRunEnd, longestOddRun int64
	// otherSized are those that would be no frame rate, had their number not been taken for milliseconds.
	otherSized int64

	// A beat is some very short frames and then a long one.
	shorts      int64 // so far in this one
	lastBeatEnd int64 // the count of frames when the last one ended
	uncounted   int64 // the frames of the last one, if it is the first of a run
	inRhythm    int64 // frames in two or more beats in a row
}

const (
	// A game's median frame lies between these seconds.
	shortestLikely, longestLikely = 0.0001, 2
	// Frame rates lie between these.
	lowestRate, highestRate = 5, 1000
	// Generated frames are presented within this many seconds of the real one, and
	// there are up to mostGenerated for each.
	generatedBelow, mostGenerated = 0.001, 5
)

// Add takes the next frames, in seconds.
func (l *Lengths) Add(walls []float64) {
	before := l.frames
	for i, wall := range walls {
		isRateSized := wall >= lowestRate/1e3 && wall <= highestRate/1e3
		if isRateSized && l.shorts == 0 {
			continue
		}
		l.frames = before + int64(i) + 1
		if !isRateSized {
			l.otherSized++
		}
		switch {
		case wall > longestLikely:
			l.tooLong++
			l.addOdd()
		case wall < shortestLikely:
			l.tooShort++
			if wall > 0 {
				l.addOdd()
			}
		}
		if wall < generatedBelow {
			l.shorts++
		} else if l.shorts > 0 {
			l.endShorts(wall)
		}
	}
	l.frames = before + int64(len(walls))
}

func (l *Lengths) addOdd() {
	if l.oddRunEnd != l.frames-1 {
		l.oddRun = 0
	}
	l.oddRun++
	l.oddRunEnd = l.frames
	l.longestOddRun = max(l.longestOddRun, l.oddRun)
}

// endShorts takes the frame that follows some very short ones. One beat alone is a
// late frame and its quick successor, so it counts only once another follows.
func (l *Lengths) endShorts(wall float64) {
	length := l.shorts + 1
	isBeat := wall >= 3*generatedBelow && l.shorts <= mostGenerated // at about 1,000 fps, frames lie on both sides of a millisecond
	l.shorts = 0
	if !isBeat {
		return
	}
	if followsBeat := l.lastBeatEnd > 0 && l.frames-length == l.lastBeatEnd; followsBeat {
		l.inRhythm += l.uncounted + length
		l.uncounted = 0
	} else {
		l.uncounted = length
	}
	l.lastBeatEnd = l.frames
}

// Judge returns all the doubts about a file, one of each kind at most.
func (l *Lengths) Judge(e Evidence) []Doubt {
	return Merge(nil, slices.Concat(l.doubtUnit(e), e.Doubts, l.doubtRhythm(e))...)
}

func (l *Lengths) doubtUnit(e Evidence) []Doubt {
	const (
		unlikely   = "read in %s, most frames are %s; if that is right, confirm it with --unit %[1]s; otherwise give the right unit"
		longOddRun = 30
	)
	switch {
	case e.Unit == cell.NoUnit:
	case 2*l.tooShort > l.frames && l.frames > 1:
		return []Doubt{Doubtf(WrongUnit, unlikely+", or save the file without thousands separators or rounding", e.Unit, "under 0.1 ms")}
	case 2*l.tooLong > l.frames:
		return []Doubt{Doubtf(WrongUnit, unlikely, e.Unit, "over 2 s")}
	case e.UnitGuessed && l.longestOddRun >= longOddRun:
		return []Doubt{Doubtf(WrongUnit, "the unit was guessed from the first rows, as %s, but later many frames in a row are under 0.1 ms or over 2 s; "+
			"split the file where its unit changes, or confirm the unit with --unit", e.Unit)}
	case e.MayBeRates && e.Unit == cell.Milliseconds && 2*l.otherSized < l.frames:
		return []Doubt{Doubtf(WrongUnit, "the numbers were read as milliseconds, but the file's name suggests frame rates; say which with --unit ms or --unit fps")}
	}
	return nil
}

func (l *Lengths) doubtRhythm(e Evidence) []Doubt {
	if e.IsEngines || l.inRhythm == 0 || 10*l.inRhythm < l.frames {
		return nil
	}
	return []Doubt{Doubtf(Generated, "frames under 1 ms alternate with long ones in %d%% of the trace, so it seems to hold generated frames, "+
		"for which the game did not run; record again with frame generation off", 100*l.inRhythm/l.frames)}
}
