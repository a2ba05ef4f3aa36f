package column

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// A witness is a column that the frames can be held against: a clock or a counter.

// A Clock is a column that says when each row was written.
type Clock struct {
	Index int
	Name  string
	Unit  number.Unit // of what Read returns; NoUnit if nothing states it
	// MayBeScaled is set if it could follow the game's time scale.
	MayBeScaled bool
	// MayBeDurations is set if its name could also be that of a cost.
	MayBeDurations bool

	style    number.Style
	isStamps bool // it holds dates or times of day
	hasUnits bool // its cells name their unit
	// toSeconds is set if it holds dates as plain numbers.
	toSeconds func(number.Decimal) (number.Decimal, bool)
}

// Read returns the clock's reading in a cell, if the cell has one.
func (c *Clock) Read(cell []byte) (number.Decimal, bool) {
	if c.isStamps {
		return number.ParseStamp(cell)
	}
	q, ok := c.style.Parse(cell)
	if ok && c.toSeconds != nil {
		return c.toSeconds(q.Decimal)
	}
	return q.In(q.Unit), ok && !q.Negative && c.hasUnits == (q.Unit != number.NoUnit)
}

// Clock describes a column that is known to be a clock.
func (s *Sample) Clock(index int) *Clock {
	c := &Clock{Index: index, Name: s.Name(index), Unit: cmp.Or(s.unitBelow(index), s.name(index).unit), style: s.Style(index)}
	if cells := s.Cells(index); len(cells) > 0 {
		first, _ := c.style.Parse([]byte(cells[0]))
		c.hasUnits = first.Unit != number.NoUnit
		_, c.isStamps = number.ParseStamp([]byte(cells[0]))
	}
	if !c.isStamps && !c.hasUnits && c.Unit == number.NoUnit {
		c.toSeconds = s.dateConversion(index)
	}
	if c.isStamps || c.hasUnits || c.toSeconds != nil {
		c.Unit = number.Seconds
	}
	return c
}

// Clocks returns the file's own clocks: the columns beside the frames that rise
// steadily, and are named for time or are the first of a table without a header.
func (s *Sample) Clocks(frames *Column) []*Clock {
	var clocks []*Clock
	for i, heading := range s.Headings {
		isUnnamedFirst := i == 0 && heading == "" && !s.IsCounter(0)
		holdsTimes := s.opensWithStamp(i) || isTime(s.values(i).stated)
		mayBeClock := isUnnamedFirst || isNamedForTime(heading) || holdsTimes && !namesOtherTime(heading)
		if i == frames.Index || isOtherSide(heading, frames.Name) || !mayBeClock {
			continue
		}
		c := s.Clock(i)
		n := s.name(i)
		// Any column of durations can rise a few times by chance.
		isSure := isUnnamedFirst || c.isStamps || n.meaning == runningClock || n.base == bareUnit || slices.ContainsFunc(words(heading), isClockWord)
		rises, falls := trend(s.readings(c))
		if steady := 6*falls <= rises; steady && (rises >= manyRises || isSure && rises > 0 || c.isStamps) {
			c.MayBeScaled = n.base == "time" && !c.isStamps && s.knowsTimeScale()
			c.MayBeDurations = !isSure
			clocks = append(clocks, c)
		}
	}
	return clocks
}

// isOtherSide reports whether two columns are of the two captures in a comparison.
func isOtherSide(a, b string) bool {
	opens := func(heading, side string) bool { return strings.HasPrefix(Fold(heading), side) }
	return opens(a, "left") && opens(b, "right") || opens(a, "right") && opens(b, "left")
}

func (s *Sample) opensWithStamp(index int) bool {
	if len(s.Rows) == 0 || index >= len(s.Rows[0].Cells) {
		return false
	}
	_, ok := number.ParseStamp([]byte(s.Rows[0].Cells[index]))
	return ok
}

func (s *Sample) readings(c *Clock) []float64 {
	var readings []float64
	var first number.Decimal
	for _, cell := range s.Cells(c.Index) {
		if reading, ok := c.Read([]byte(cell)); ok {
			if len(readings) == 0 {
				first = reading
			}
			readings = append(readings, reading.Minus(first)) // a date in nanoseconds has too many digits for a float64
		}
	}
	return readings
}

// knowsTimeScale reports whether the game that wrote the table tells scaled time from unscaled.
func (s *Sample) knowsTimeScale() bool {
	return slices.ContainsFunc(s.Headings, func(heading string) bool {
		return IsControl(heading) || strings.Contains(Fold(heading), "unscaled")
	})
}

var (
	timeWords = []string{"t", "ts", "date", "now", "clock", "elapsed", "stamp", "epoch", "uptime", "wallclock", "timestamp", "unix", "sdl"}
	// clockPrefixes make a clock of `time`, as in `unix_time` and `walltime`.
	clockPrefixes = []string{"since", "from", "start", "end", "current", "wall", "unix", "real", "system", "sys", "utc", "local", "ticks"}
	// otherTimeWords mark what is not the time on the wall: processor ticks, the game's own clocks, and counts.
	otherTimeWords = []string{
		"qpc", "day", "game", "fixed", "sim", "simulation", "scaled", "animation", "level", "gc", "cpu", "gpu",
		"count", "counter", "index", "step", "timestep", "drawn",
	}
)

// isClockWord holds for a word that no heading of durations has.
func isClockWord(word string) bool {
	return slices.Contains(timeWords, word) || slices.Contains(clockPrefixes, strings.TrimSuffix(word, "time"))
}

func isNamedForTime(heading string) bool {
	isTimeWord := func(word string) bool { return strings.Contains(word, "time") || slices.Contains(timeWords, word) }
	return !namesOtherTime(heading) && (slices.ContainsFunc(words(heading), isTimeWord) || isTime(parseName(heading).unit))
}

func namesOtherTime(heading string) bool {
	isOther := func(word string) bool { return slices.Contains(otherTimeWords, word) }
	// Godot's ticks_msec and SDL's ticks are clocks.
	isTicks := strings.Contains(Fold(heading), "tick") && !isTime(parseName(heading).unit) && !slices.Contains(words(heading), "sdl")
	return slices.ContainsFunc(words(heading), isOther) || isTicks || strings.HasPrefix(Fold(heading), "qpc")
}

// shortCounterNames are taken for a frame counter only where it rises.
var shortCounterNames = []string{"f", "n", "i", "idx", "no", "nr", "seq"}

// Counter returns the column beside the frames that numbers them, or -1. One that
// is named for frames comes first, as an index may only number the samples.
func (s *Sample) Counter(frames *Column) int {
	best := -1
	for i, heading := range s.Headings {
		isNamed := IsCounterName(heading) || slices.Contains(shortCounterNames, Fold(heading))
		isUnnamedFirst := i == 0 && heading == "" && s.IsCounter(0)
		if i == frames.Index || !isNamed && !isUnnamedFirst || s.holdsFractions(i) {
			continue
		}
		rises, falls := trend(s.values(i).all)
		switch {
		case rises == 0 || 2*falls > rises:
		case strings.Contains(Fold(heading), "frame"):
			return i
		case best < 0:
			best = i
		}
	}
	return best
}

// FramesPerRow returns the median of a column such as `frames` that does not rise,
// and so says how many frames each row stands for. It is 0 if there is none.
func (s *Sample) FramesPerRow(frames *Column) float64 {
	index := Index(s.Headings, "frames", "framecount", "numframes")
	if index < 0 || index == frames.Index || s.holdsFractions(index) {
		return 0
	}
	counts := s.values(index).all
	if rises, falls := trend(counts); rises > 0 && 2*falls <= rises || len(counts) < 2 {
		return 0
	}
	return lowerMedian(counts)
}
