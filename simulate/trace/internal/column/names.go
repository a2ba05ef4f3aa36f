// Package column decides which column of a table holds the frame times and in
// what unit, and turns that column's cells into seconds.
package column

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// A meaning is what a column's name says that it holds.
type meaning int

const (
	unknown      meaning = iota
	frameLength          // how long each frame took
	frameRate            // often smoothed, so it hides hitches
	runningClock         // the time at each frame
)

// bareUnit stands for a name that is only a unit, such as `ms`.
const bareUnit = "(unit)"

// A knownName is a column that frame times can be read from.
type knownName struct {
	base    string
	meaning meaning
	// isVague is set if programs give the name to much else than frames.
	isVague bool
	// needsUnit is set if without a unit of time it counts something.
	needsUnit bool
	// isUnscaled is set if it says that neither a time scale nor a limit has changed it.
	isUnscaled bool
}

// knownNames has the best first.
var knownNames = []knownName{
	{base: "walldt", meaning: frameLength, isUnscaled: true},
	{base: "unscaleddeltatime", meaning: frameLength, isUnscaled: true},
	{base: "unscaleddelta", meaning: frameLength, isUnscaled: true},
	{base: "unscaleddt", meaning: frameLength, isUnscaled: true},
	{base: "rawdeltatime", meaning: frameLength, isUnscaled: true},
	{base: "rawdelta", meaning: frameLength, isUnscaled: true},
	{base: "rawdt", meaning: frameLength, isUnscaled: true},
	{base: "dt", meaning: frameLength},
	{base: "delta", meaning: frameLength},
	{base: "deltatime", meaning: frameLength},
	{base: "framedelta", meaning: frameLength},
	{base: "frametime", meaning: frameLength},
	{base: "framedt", meaning: frameLength},
	{base: "realdeltatime", meaning: frameLength},
	{base: "realdelta", meaning: frameLength},
	{base: "realdt", meaning: frameLength},
	{base: "real", meaning: frameLength, isVague: true},
	{base: "wall", meaning: frameLength, isVague: true},
	{base: "duration", meaning: frameLength, isVague: true},
	{base: "frameduration", meaning: frameLength},
	{base: bareUnit, meaning: frameLength, isVague: true},
	{base: "frame", meaning: frameLength, needsUnit: true},
	{base: "perframe", meaning: frameLength, needsUnit: true},
	{base: "frameinterval", meaning: frameLength},
	{base: "interval", meaning: frameLength, needsUnit: true, isVague: true},
	{base: "took", meaning: frameLength, isVague: true},
	{base: "fps", meaning: frameRate},
	{base: "unscaledtime", meaning: runningClock, isVague: true},
	{base: "time", meaning: runningClock, isVague: true},
	{base: "timestamp", meaning: runningClock, isVague: true},
	{base: "elapsed", meaning: runningClock, isVague: true},
	{base: "elapsedtime", meaning: runningClock, isVague: true},
}

// rateNames are other ways to write `fps`, folded.
var rateNames = []string{"framerate", "frameratefps", "frameratehz", "framespersecond", "framespersec"}

// A name is a column's heading, understood.
type name struct {
	knownName // its base is folded, and without the unit
	unit      number.Unit
	rank      int // its place among knownNames; past their end if it has no meaning
}

func parseName(heading string) name { return parseNameOver(heading, number.NoUnit) }

// parseNameOver splits a heading into what it holds and the unit that it states.
// It sees through `Time.deltaTime`, `FRAMETIMEMS` and plurals. The cells below
// may name a unit too, which makes `Frame` over `16.7 ms` a frame's length.
func parseNameOver(heading string, inCells number.Unit) name {
	base, unit := cutUnit(words(heading))
	isFramesPerSecond := base == "frames" && unit == number.Seconds && strings.Contains(heading, "/")
	if isFramesPerSecond || slices.Contains(rateNames, Fold(heading)) {
		base = "fps"
		unit = number.PerSecond
	}
	for rank, known := range knownNames {
		stated, matches := known.match(base, unit)
		if matches && (!known.needsUnit || isTime(cmp.Or(stated, inCells))) {
			return name{knownName: known, unit: stated, rank: rank}
		}
	}
	return name{knownName: knownName{base: base}, unit: unit, rank: len(knownNames)}
}

// match reports whether a folded base is this name, and returns the unit that it ends in if it had none.
func (k knownName) match(base string, unit number.Unit) (number.Unit, bool) {
	rest, hasPrefix := strings.CutPrefix(base, k.base)
	// The final s of `frametimes` is no unit.
	if base == "time"+k.base || hasPrefix && (rest == "" || rest == "s") {
		return unit, true
	}
	suffix := number.UnitNamed([]byte(rest))
	return suffix, hasPrefix && unit == number.NoUnit && suffix != number.NoUnit
}

func isTime(u number.Unit) bool { return u != number.NoUnit && u != number.PerSecond }

// cutUnit joins the words of a heading, but for a unit at either end.
func cutUnit(list []string) (base string, unit number.Unit) {
	if len(list) == 0 {
		return "", number.NoUnit
	}
	first := number.UnitNamed([]byte(list[0]))
	last := number.UnitNamed([]byte(list[len(list)-1]))
	switch {
	case last != number.NoUnit:
		unit = last
		list = slices.DeleteFunc(list[:len(list)-1], func(word string) bool { return word == "in" })
	case first != number.NoUnit && first != number.PerSecond:
		unit = first
		list = list[1:]
	}
	base = strings.Join(list, "")
	switch {
	case base == "" && unit == number.PerSecond:
		return "fps", unit
	case base == "":
		return bareUnit, unit
	case base == "walldt" && unit == number.NoUnit: // as a replay writes it
		return base, number.Seconds
	}
	return base, unit
}

func (n name) isDelta() bool {
	return strings.HasSuffix(n.base, "dt") || strings.Contains(n.base, "delta")
}

// NamesDelta reports whether a heading is that of a time between updates, as `Draw dt` is.
func NamesDelta(heading string) bool { return parseName(heading).isDelta() }

// NamesLength reports whether a heading is one that frames' lengths may have.
func NamesLength(heading string) bool { return parseName(heading).meaning == frameLength }

// IsKnown reports whether frame times can be read from a column of that heading.
func IsKnown(heading string) bool { return parseName(heading).meaning != unknown }

// Rank orders headings by how surely they hold frame times, lowest first. Unknown ones rank last.
func Rank(heading string) int { return parseName(heading).rank }

// NamesFrames reports whether a heading could hardly mean anything but frames, as
// `dt` and `fps` do and `duration` does not. The cell is one that stands under it.
func NamesFrames(heading string, cell []byte) bool {
	q, _ := number.Points.Parse(cell)
	n := parseNameOver(heading, q.Unit)
	return n.meaning != unknown && !n.isVague
}

// IsScaledDelta reports whether a heading is Unity's delta after the time scale.
func IsScaledDelta(heading string) bool { return parseName(heading).base == "deltatime" }

// UnitIn returns the unit that a cell such as `[ms]` holds alone, or NoUnit.
func UnitIn(cell string) number.Unit { return number.UnitNamed([]byte(Fold(cell))) }

// The folded headings of the columns that control the clock.
var (
	EventNames  = []string{"event", "events"}
	ScaleNames  = []string{"scale", "timescale", "timetimescale"}
	PausedNames = []string{"paused"}
)

// IsControl reports whether a heading is that of the events, the time scale or the pause.
func IsControl(heading string) bool {
	return slices.Contains(slices.Concat(EventNames, ScaleNames, PausedNames), Fold(heading))
}

var counterNames = []string{
	"frame", "frames", "frameno", "framenr", "framenum", "framenumber", "frameindex", "frameidx", "frameid",
	"frameoffset", "framecount", "framecounter", "framesdrawn", "framesrendered", "totalframes", "processframes", "currentframe", "index",
	"timeframecount", "timerenderedframecount", "renderedframecount", "gframecounter", "gframenumber", "engineframecount",
}

// IsCounterName reports whether a column of that heading numbers the frames, if it holds whole numbers.
func IsCounterName(heading string) bool {
	return heading == "#" || slices.Contains(counterNames, Fold(heading))
}

// Fold makes a heading comparable: lower case, with letters and digits only.
func Fold(heading string) string { return strings.Join(words(heading), "") }

// words splits a heading at punctuation and where camelCase changes word.
func words(heading string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range heading {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

// Index returns the column of the first of the folded names that is there, or -1.
func Index(headings []string, folded ...string) int {
	for _, want := range folded {
		if i := slices.IndexFunc(headings, func(heading string) bool { return Fold(heading) == want }); i >= 0 {
			return i
		}
	}
	return -1
}
