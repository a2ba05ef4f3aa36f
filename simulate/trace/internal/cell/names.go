package cell

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Meaning is what a column's name says that it holds.
type Meaning int

// The meanings.
const (
	Unknown      Meaning = iota
	Length               // how long each frame took
	Rate                 // often smoothed, so it hides hitches
	RunningClock         // the time at each frame
)

// BareUnit is the Base of a name that is only a unit, such as `ms`.
const BareUnit = "(unit)"

// A Name is a column's heading, understood.
type Name struct {
	Base    string // folded, and without the unit
	Unit    Unit
	Meaning Meaning
	// Rank orders names by how surely they hold frame times, lowest first. It is [Unranked] for an unknown one.
	Rank int
	// IsVague is set if programs give the name to much else than frames.
	IsVague bool
	// IsUnscaled is set if it says that neither a time scale nor a limit has changed the length.
	IsUnscaled bool
	// needsUnit is set if without a unit of time it counts something.
	needsUnit bool
}

// knownNames has the best first.
var knownNames = [...]Name{
	{Base: "walldt", Meaning: Length, IsUnscaled: true},
	{Base: "unscaleddeltatime", Meaning: Length, IsUnscaled: true},
	{Base: "unscaleddelta", Meaning: Length, IsUnscaled: true},
	{Base: "unscaleddt", Meaning: Length, IsUnscaled: true},
	{Base: "rawdeltatime", Meaning: Length, IsUnscaled: true},
	{Base: "rawdelta", Meaning: Length, IsUnscaled: true},
	{Base: "rawdt", Meaning: Length, IsUnscaled: true},
	{Base: "dt", Meaning: Length},
	{Base: "delta", Meaning: Length},
	{Base: "deltatime", Meaning: Length},
	{Base: "framedelta", Meaning: Length},
	{Base: "frametime", Meaning: Length},
	{Base: "framedt", Meaning: Length},
	{Base: "realdeltatime", Meaning: Length},
	{Base: "realdelta", Meaning: Length},
	{Base: "realdt", Meaning: Length},
	{Base: "real", Meaning: Length, IsVague: true},
	{Base: "wall", Meaning: Length, IsVague: true},
	{Base: "duration", Meaning: Length, IsVague: true},
	{Base: "frameduration", Meaning: Length},
	{Base: BareUnit, Meaning: Length, IsVague: true},
	{Base: "frame", Meaning: Length, needsUnit: true},
	{Base: "perframe", Meaning: Length, needsUnit: true},
	{Base: "frameinterval", Meaning: Length},
	{Base: "interval", Meaning: Length, needsUnit: true, IsVague: true},
	{Base: "took", Meaning: Length, IsVague: true},
	{Base: "fps", Meaning: Rate},
	{Base: "unscaledtime", Meaning: RunningClock, IsVague: true},
	{Base: "time", Meaning: RunningClock, IsVague: true},
	{Base: "timestamp", Meaning: RunningClock, IsVague: true},
	{Base: "elapsed", Meaning: RunningClock, IsVague: true},
	{Base: "elapsedtime", Meaning: RunningClock, IsVague: true},
}

// Unranked is the Rank of every name that is not known.
const Unranked = len(knownNames)

// rateNames are other ways to write `fps`, folded.
var rateNames = []string{"framerate", "frameratefps", "frameratehz", "framespersecond", "framespersec"}

// ParseName splits a heading into what it holds and the unit that it states. It
// sees through `Time.deltaTime`, `FRAMETIMEMS` and plurals. The cells below may
// name a unit too, which makes `Frame` over `16.7 ms` a frame's length.
func ParseName(heading string, inCells Unit) Name {
	words := Words(heading)
	isRate := slices.Contains(rateNames, strings.Join(words, ""))
	base, unit := splitUnit(words)
	if isRate || base == "frames" && unit == Seconds && strings.Contains(heading, "/") {
		base = "fps"
		unit = PerSecond
	}
	for rank, known := range knownNames {
		stated, matches := known.match(base, unit)
		if matches && (!known.needsUnit || cmp.Or(stated, inCells).IsTime()) {
			known.Unit = stated
			known.Rank = rank
			return known
		}
	}
	return Name{Base: base, Unit: unit, Rank: Unranked}
}

// match reports whether a folded base is this name, and returns the unit that it ends in if it had none.
func (n Name) match(base string, unit Unit) (Unit, bool) {
	if strings.TrimPrefix(base, "time") == n.Base {
		return unit, true
	}
	rest, hasPrefix := strings.CutPrefix(base, n.Base)
	if !hasPrefix || rest == "" || rest == "s" { // the final s of `frametimes` is no unit
		return unit, hasPrefix
	}
	suffix := UnitNamed([]byte(rest))
	return suffix, unit == NoUnit && suffix != NoUnit
}

// splitUnit joins the words of a heading, but for a unit at either end.
func splitUnit(words []string) (base string, unit Unit) {
	if len(words) == 0 {
		return "", NoUnit
	}
	first := UnitNamed([]byte(words[0]))
	last := UnitNamed([]byte(words[len(words)-1]))
	switch {
	case last != NoUnit:
		unit = last
		words = slices.DeleteFunc(words[:len(words)-1], func(word string) bool { return word == "in" })
	case first.IsTime():
		unit = first
		words = words[1:]
	}
	base = strings.Join(words, "")
	switch {
	case base == "" && unit == PerSecond:
		return "fps", unit
	case base == "":
		return BareUnit, unit
	case base == "walldt" && unit == NoUnit: // as a replay writes it
		return base, Seconds
	}
	return base, unit
}

// IsDelta reports whether the name is that of a time between updates, as `Draw dt` is.
func (n Name) IsDelta() bool {
	return strings.HasSuffix(n.Base, "dt") || strings.Contains(n.Base, "delta")
}

// IsPlainLength reports whether the name could hardly mean anything but a frame's length.
func (n Name) IsPlainLength() bool { return n.Meaning == Length && !n.IsVague }

// IsKnown reports whether frame times can be read from a column of that heading.
func IsKnown(heading string) bool { return ParseName(heading, NoUnit).Meaning != Unknown }

// NamesFixedStep reports whether some words speak of a game's fixed steps, which are not its frames.
func NamesFixedStep(text string) bool {
	return slices.ContainsFunc(Words(text), func(word string) bool { return strings.HasPrefix(word, "fixed") || word == "physics" })
}

// UnitIn returns the unit that a cell such as `[ms]` holds alone, or NoUnit.
func UnitIn(text string) Unit { return UnitNamed([]byte(Fold(text))) }

// The folded headings of the columns that control the clock.
var (
	EventNames  = []string{"event", "events"}
	ScaleNames  = []string{"scale", "timescale", "timetimescale"}
	PausedNames = []string{"paused"}
)

// IsControl reports whether a heading is that of the events, the time scale or the pause.
func IsControl(heading string) bool {
	folded := Fold(heading)
	return slices.Contains(EventNames, folded) || slices.Contains(ScaleNames, folded) || slices.Contains(PausedNames, folded)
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
func Fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if !isInWord(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, heading)
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Words splits a heading at punctuation and where camelCase changes word. They are in lower case.
func Words(heading string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range heading {
		if !isInWord(r) {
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
