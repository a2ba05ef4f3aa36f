// Package column decides which column of a table holds the frame times and in
// what unit, and turns that column's cells into seconds.
package column

import (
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

// knownNames are the columns that frame times can be read from, best first.
var knownNames = []struct {
	base    string
	meaning meaning
}{
	{"walldt", frameLength},
	{"unscaleddeltatime", frameLength},
	{"dt", frameLength},
	{"delta", frameLength},
	{"deltatime", frameLength},
	{"framedelta", frameLength},
	{"frametime", frameLength},
	{"real", frameLength},
	{"wall", frameLength},
	{"duration", frameLength},
	{"frameduration", frameLength},
	{bareUnit, frameLength},
	{"fps", frameRate},
	{"unscaledtime", runningClock},
	{"time", runningClock},
	{"timestamp", runningClock},
	{"elapsed", runningClock},
	{"elapsedtime", runningClock},
}

// A name is a column's heading, understood.
type name struct {
	base    string // folded, and without its unit
	unit    number.Unit
	meaning meaning
	rank    int // its place among knownNames, if it has a meaning
}

// parseName splits a heading into what it holds and the unit that it states. It
// sees through `Time.deltaTime`, `FRAMETIMEMS` and plurals.
func parseName(heading string) name {
	base, unit := cutUnit(words(heading))
	for rank, known := range knownNames {
		rest, hasPrefix := strings.CutPrefix(base, known.base)
		found := name{base: known.base, unit: unit, meaning: known.meaning, rank: rank}
		// The final s of `frametimes` is no unit.
		if base == "time"+known.base || hasPrefix && (rest == "" || rest == "s") {
			return found
		}
		found.unit = number.UnitNamed([]byte(rest))
		if hasPrefix && unit == number.NoUnit && found.unit != number.NoUnit {
			return found
		}
	}
	return name{base: base, unit: unit}
}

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

// IsKnown reports whether frame times can be read from a column of that heading.
func IsKnown(heading string) bool { return parseName(heading).meaning != unknown }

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

var counterNames = []string{"frame", "frames", "frameno", "framenumber", "frameindex", "framecount", "index"}

func isCounterName(heading string) bool {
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
