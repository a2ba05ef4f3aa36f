package column

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/doubt"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/number"
)

// values are the numbers of a column in a sample.
type values struct {
	all    []float64   // with the units that cells name applied
	bare   []float64   // of the cells that name no unit
	stated number.Unit // the first unit that a cell names
}

func (s *Sample) values(index int) values {
	var v values
	style := s.Style(index)
	isStamps := s.opensWithStamp(index)
	for _, cell := range s.Cells(index) {
		q, ok := parse([]byte(cell), style, isStamps)
		if !ok || q.Negative {
			continue
		}
		v.all = append(v.all, q.In(q.Unit).Float())
		v.stated = cmp.Or(v.stated, q.Unit)
		if q.Unit == number.NoUnit {
			v.bare = append(v.bare, q.Float())
		}
	}
	return v
}

// OnlyRises reports whether the sample of c rises and never falls.
func (s *Sample) OnlyRises(c *Column) bool {
	rises, falls := trend(s.values(c.Index).all)
	return rises > 0 && falls == 0
}

// manyRises in a row do not happen by chance.
const manyRises = 9

func (s *Sample) alwaysRises(index int) bool {
	rises, falls := trend(s.values(index).all)
	return rises >= manyRises && falls == 0
}

// Infer decides, from the sample, whether c is a running clock and what its
// unit is, where nothing has said so.
func (s *Sample) Infer(c *Column) (warnings []string, err error) {
	if c.Cumulative && c.Unit == number.PerSecond {
		return nil, fault.InFile("a frame rate cannot be a running clock; leave out --cumulative or choose another --column")
	}
	v := s.values(c.Index)
	if c.isStamps && !slices.ContainsFunc(v.all, func(x float64) bool { return x != math.Trunc(x) }) {
		return nil, fault.At(s.HeaderLine, "%q holds times of day in whole seconds, which cannot time a frame; log each frame's length, such as dt=16.7ms", c.Name)
	}
	if c.IsDirect() {
		warnings = inferClock(c, v.all)
	}
	frames := v.bare
	if c.Cumulative {
		frames = differences(frames)
	}
	typical := lowerMedian(frames)
	switch {
	case typical == 0 && v.stated != number.NoUnit && !c.isForced:
		c.Unit = v.stated
	case c.Unit != number.NoUnit:
		c.Doubts = doubt.Merge(c.Doubts, s.doubtGroups(c, typical)...)
	default:
		c.Unit, err = s.inferUnit(c, typical)
		c.UnitGuessed = true
		c.Doubts = doubt.Merge(c.Doubts, doubtTicks(c, v.all)...)
	}
	return warnings, err
}

// inferClock makes c a running clock if its name and its values both say so. It
// doubts values that rise like one under another name, or warns if they are few.
func inferClock(c *Column, values []float64) (warnings []string) {
	n := parseName(c.Name)
	rises, falls := trend(values)
	// A long run may fall now and then: a clock that was reset is then refused at that row.
	risesSteadily := rises > 0 && 2*rises >= len(values) && 6*falls <= rises
	alwaysRises := rises >= manyRises && falls == 0
	if n.meaning == runningClock && risesSteadily || alwaysRises && risesSteadily && namesClock(c.Name) {
		c.Cumulative = true
		return nil
	}
	namesFrames := strings.Contains(n.base, "frame") || n.isDelta()
	mostlyRises := n.meaning == runningClock && rises > 2*falls
	message := fmt.Sprintf("%q rises like a running clock, yet was read as frame times; if it is a clock, add --cumulative", c.Name)
	switch {
	case alwaysRises && !namesFrames:
		c.Doubts = doubt.Merge(c.Doubts, doubt.Doubt{Kind: doubt.Unit, Message: message})
	case mostlyRises:
		return []string{message}
	}
	return nil
}

// namesClock reports whether a heading has a word that only a clock's has, as `t` and `realtimeSinceStartup` do.
func namesClock(heading string) bool {
	n := parseName(heading)
	return !namesOtherTime(heading) && slices.ContainsFunc(words(heading), isClockWord) && n.meaning != frameLength && !n.isDelta()
}

// inferUnit returns the unit in which a typical frame is one that a game might have.
func (s *Sample) inferUnit(c *Column, typical float64) (number.Unit, error) {
	switch {
	case typical == 0 && !s.IsWhole:
		return 0, fault.At(s.HeaderLine, "the first rows of %q hold no frame time above 0, so its unit cannot be told; give it with --unit", c.Name)
	case typical <= 0.25, typical < 2 && parseName(c.Name).isDelta():
		return number.Seconds, nil
	case typical < 2:
		return 0, fault.At(s.HeaderLine, "a typical frame in %q is %.3g, which could be seconds or milliseconds; say which with --unit s or --unit ms", c.Name, typical)
	case typical < 1e3:
		return number.Milliseconds, nil
	case typical < 1e6:
		return number.Microseconds, nil
	}
	return number.Nanoseconds, nil
}

// doubtTicks speaks up for ticks that are finer than milliseconds, since their length depends on the timer.
func doubtTicks(c *Column, values []float64) []doubt.Doubt {
	isFineUnit := c.Unit == number.Microseconds || c.Unit == number.Nanoseconds
	isTicks := slices.Contains(words(c.Name), "ticks") || len(values) > 0 && isDotNetDate(values[0])
	if !isFineUnit || !isTicks {
		return nil
	}
	return []doubt.Doubt{doubt.New(doubt.Unit, "%q was read in %s, but a timer's tick may be of any length; log milliseconds, or confirm the unit with --unit", c.Name, c.Unit)}
}

// doubtGroups speaks up when `16,667` was read as a decimal and gives frames
// that no game has.
func (s *Sample) doubtGroups(c *Column, typical float64) []doubt.Doubt {
	cells := s.Cells(c.Index)
	isFineUnit := c.Unit == number.Microseconds || c.Unit == number.Nanoseconds
	if !isFineUnit || typical >= 1000 || c.Cumulative || len(cells) == 0 {
		return nil
	}
	for _, cell := range cells {
		if !number.IsGrouped([]byte(cell)) {
			return nil
		}
	}
	return []doubt.Doubt{doubt.New(doubt.Unit, "%q in %q was read as a decimal, which makes a typical frame %.5g %s; "+
		"if that is a thousands separator, save the file without it", cells[0], c.Name, typical, c.Unit)}
}

// lowerMedian is that of the first 1,000 frames above 0, or 0 if there are none.
func lowerMedian(frames []float64) float64 {
	frames = slices.DeleteFunc(slices.Clone(frames), func(x float64) bool { return x <= 0 })
	frames = frames[:min(len(frames), 1000)]
	if len(frames) == 0 {
		return 0
	}
	slices.Sort(frames)
	return frames[(len(frames)-1)/2]
}

func differences(values []float64) []float64 {
	var gaps []float64
	for i := 1; i < len(values); i++ {
		gaps = append(gaps, values[i]-values[i-1])
	}
	return gaps
}

func trend(values []float64) (rises, falls int) {
	for _, gap := range differences(values) {
		if gap > 0 {
			rises++
		} else if gap < 0 {
			falls++
		}
	}
	return rises, falls
}
