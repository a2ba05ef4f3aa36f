package frames

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// This file finds the columns that the frames can be held against.

// shortCounterNames are taken for a counter only beside other columns.
var shortCounterNames = []string{"f", "n", "i", "idx", "no", "nr", "seq"}

// isCounter reports whether a column numbers the rows, by its heading or by its cells.
func (s *sample) isCounter(c *column) bool {
	isAlone := len(s.Headings) == 1
	switch {
	case c.holdsFractions():
		return false
	case cell.IsCounterName(c.heading): // a list that is called `frames` holds their times
		return !isAlone || cell.CountsUp(c.cells) || len(c.cells) < 2
	case isAlone:
		return false
	}
	opensOnlyRow := c.index == 0 && len(c.cells) == 1 && cell.AllDigits([]byte(c.cells[0]))
	return slices.Contains(shortCounterNames, cell.Fold(c.heading)) || opensOnlyRow || cell.CountsUp(c.cells) && c.risesSteadily()
}

// namesFrames reports whether a counter's heading says that it counts frames. An index may only number samples.
func namesFrames(c *column) bool { return strings.Contains(cell.Fold(c.heading), "frame") }

// counterBeside returns the column that numbers the frames, or nil.
func (s *sample) counterBeside(frames *column) *column {
	var best *column
	for i, heading := range s.Headings {
		isNamed := cell.IsCounterName(heading) || slices.Contains(shortCounterNames, cell.Fold(heading))
		if i == frames.index || !isNamed && (i > 0 || heading != "") {
			continue
		}
		switch c := s.column(i); {
		case !s.isCounter(c) || c.rises == 0:
		case namesFrames(c) && 2*c.falls <= c.rises:
			return c
		case best == nil && c.risesSteadily() && 3*c.rises >= len(c.values): // unlike a count of particles, say
			best = c
		}
	}
	return best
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

// hasClockWord holds for a heading with a word that no heading of durations has.
func hasClockWord(heading string) bool {
	return slices.ContainsFunc(cell.Words(heading), func(word string) bool {
		return slices.Contains(timeWords, word) || slices.Contains(clockPrefixes, strings.TrimSuffix(word, "time"))
	})
}

// namesClock reports whether only a clock could have the heading, as with `t` and `realtimeSinceStartup`.
func namesClock(c *column) bool {
	return !namesOtherTime(c) && hasClockWord(c.heading) && c.name.Meaning != cell.Length && !c.name.IsDelta()
}

func namesOtherTime(c *column) bool {
	words := cell.Words(c.heading)
	folded := cell.Fold(c.heading)
	// Godot's ticks_msec and SDL's ticks are clocks.
	isTicks := strings.Contains(folded, "tick") && !c.name.Unit.IsTime() && !slices.Contains(words, "sdl")
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(otherTimeWords, word) }) || isTicks || strings.HasPrefix(folded, "qpc")
}

// isSurelyClock reports whether a column that rises could not be one of durations.
func isSurelyClock(c *column) bool {
	return c.heading == "" || c.holds == rows.TimesOfDay || c.name.Meaning == cell.RunningClock || c.name.Base == cell.BareUnit || hasClockWord(c.heading)
}

// isClock reports whether a column says when each row was written: it rises steadily,
// and is named for time or is the first of a table without a header.
func (s *sample) isClock(c *column) bool {
	isTimeWord := func(word string) bool { return strings.Contains(word, "time") || slices.Contains(timeWords, word) }
	isOfTime := slices.ContainsFunc(cell.Words(c.heading), isTimeWord) || c.name.Unit.IsTime() || c.unitInCells.IsTime()
	isUnnamedFirst := c.index == 0 && c.heading == "" && !s.isCounter(c)
	if !isUnnamedFirst && (!isOfTime || namesOtherTime(c)) {
		return false
	}
	if c.holds == rows.TimesOfDay { // it may be too coarse to move in the sample
		return 6*c.falls <= c.rises
	}
	return c.risesSteadily() && (c.rises >= manyRises || isSurelyClock(c)) // any column of durations can rise a few times by chance
}

// clocksBeside returns the file's own clocks.
func (s *sample) clocksBeside(frames *lengthColumn) []*clockColumn {
	var clocks []*clockColumn
	for i, heading := range s.Headings {
		// A tool's table may have thousands of columns, so the heading is looked at first.
		isToolsOwn := len(s.Headings) > rows.SampleRows/10 && !hasClockWord(heading) && !cell.IsKnown(heading)
		if i == frames.index || isToolsOwn || isOtherSide(heading, frames.heading) || !s.isClock(s.column(i)) {
			continue
		}
		c := s.column(i)
		own := newClockColumn(c, c.statedUnit(), frames.sampled())
		own.mayBeScaled = c.name.Base == "time" && c.holds != rows.TimesOfDay && s.knowsTimeScale()
		own.mayBeDurations = !isSurelyClock(c)
		clocks = append(clocks, own)
	}
	return clocks
}

// isOtherSide reports whether two columns are of the two captures in a comparison.
func isOtherSide(a, b string) bool {
	opens := func(heading, side string) bool { return strings.HasPrefix(cell.Fold(heading), side) }
	return opens(a, "left") && opens(b, "right") || opens(a, "right") && opens(b, "left")
}

// knowsTimeScale reports whether the game that wrote the table tells scaled time from unscaled.
func (s *sample) knowsTimeScale() bool {
	return slices.ContainsFunc(s.Headings, func(heading string) bool {
		return cell.IsControl(heading) || strings.Contains(cell.Fold(heading), "unscaled")
	})
}

// scaledNames may follow the time scale, so that fast forward makes them longer than the frames.
var scaledNames = []string{"dt", "delta", "deltatime"}

// measuredWords are what people call the length that a frame really had, as in `actual_dt`.
var measuredWords = []string{"actual", "measured", "true", "unclamped", "uncapped"}

// lengthsBeside returns the other columns that are plainly named for the lengths of frames.
func (s *sample) lengthsBeside(frames *lengthColumn) []*lengthColumn {
	var others []*lengthColumn
	for _, c := range s.measures() {
		words := slices.DeleteFunc(cell.Words(c.heading), func(word string) bool { return slices.Contains(measuredWords, word) })
		name := cell.ParseName(strings.Join(words, " "), c.unitInCells)
		followsScale := frames.name.IsUnscaled && slices.Contains(scaledNames, c.name.Base)
		if c == frames.column || !name.IsPlainLength() || followsScale || c.alwaysRises() {
			continue
		}
		other := lengths(c, Request{}, cell.NoUnit)
		if other.infer(s) == nil && other.isDirect() {
			others = append(others, other)
		}
	}
	return others
}
