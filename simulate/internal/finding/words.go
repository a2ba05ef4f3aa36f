package finding

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/episode"
)

func duration(seconds float64) string { return clock.FormatDuration(seconds) }

// length gives a stretch's length no more exactly than a person would.
func length(seconds float64) string {
	const minute = 60
	whole := int64(math.Round(seconds))
	switch {
	case seconds < 1:
		return duration(seconds)
	case whole < minute:
		return roughly(seconds)
	case whole%minute == 0:
		return fmt.Sprintf("%d min", whole/minute)
	}
	return fmt.Sprintf("%d min %d s", whole/minute, whole%minute)
}

// sentences joins those that are not empty.
func sentences(list ...string) string {
	return strings.Join(slices.DeleteFunc(list, func(s string) bool { return s == "" }), " ")
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// frame names a frame, as in "frame 75601 at 21:00.0".
func (e *Evidence) frame(f episode.Frame) string {
	name := fmt.Sprintf("frame %d", f.Number)
	if e.EngineFrame != nil {
		name += fmt.Sprintf(" (engine frame %d)", e.EngineFrame(f.Number))
	}
	if e.IsTimed {
		name += " at " + clock.FormatTime(f.Start)
	}
	return name
}

// span names the frames from one to another, as in "from 21:00.0 to 23:00.0".
func (e *Evidence) span(first, last episode.Frame) string {
	switch {
	case first.Number == last.Number:
		return "in " + e.frame(first)
	case e.IsTimed:
		return fmt.Sprintf("from %s to %s", clock.FormatTime(first.Start), clock.FormatTime(last.End())) + e.engineFrames(first, last)
	}
	return fmt.Sprintf("in frames %d-%d", first.Number, last.Number) + e.engineFrames(first, last)
}

// engineFrames follows a span with the engine's numbers for it, if there are any.
func (e *Evidence) engineFrames(first, last episode.Frame) string {
	if e.EngineFrame == nil {
		return ""
	}
	return fmt.Sprintf(" (engine frames %d-%d)", e.EngineFrame(first.Number), e.EngineFrame(last.Number))
}

// cause says what the capture knows of the worst frame, to follow a sentence that names it.
func (e *Evidence) cause(total *episode.Total) string {
	if c := e.CauseOf(&total.Costliest); c != nil {
		return c.Detail
	}
	return ""
}

// longestAndCause names the worst frame of a stretch, if the capture knows something of it.
func (e *Evidence) longestAndCause(total *episode.Total) string {
	cause := e.cause(total)
	if cause == "" {
		return ""
	}
	worst := total.Costliest.Worst
	return fmt.Sprintf("The longest, %s, took %s. %s", e.frame(worst), duration(worst.Wall), cause)
}

// between names the time in which some separate episodes lie.
func (e *Evidence) between(total *episode.Total) string {
	if e.IsTimed {
		return fmt.Sprintf("between %s and %s", clock.FormatTime(total.First.Start), clock.FormatTime(total.Last.End()))
	}
	return fmt.Sprintf("between frames %d and %d", total.First.Number, total.Last.Number)
}

// stretches says when some long episodes were, to follow a verb.
func (e *Evidence) stretches(total *episode.Total) string {
	worst := e.span(total.Costliest.First, total.Costliest.Last)
	if total.Episodes == 1 {
		return fmt.Sprintf("for %s, %s", length(total.Wall), worst)
	}
	return fmt.Sprintf("for %s in %s, the worst %s", length(total.Wall), aegofile.Plural(total.Episodes, "stretch"), worst)
}

// period returns how often the frames of some short episodes recur, or 0 if not evenly.
func period(total *episode.Total) float64 {
	if total.Episodes == 1 {
		return total.Costliest.Period
	}
	return total.Period
}

// roughly gives a period to a tenth of a second, or two digits if it is shorter than one.
func roughly(seconds float64) string {
	if seconds < 1 {
		return strconv.FormatFloat(seconds, 'g', 2, 64) + " s"
	}
	return strings.TrimSuffix(strconv.FormatFloat(seconds, 'f', 1, 64), ".0") + " s"
}

func rateOf(total *episode.Total) float64 { return float64(total.Frames) / total.Wall }

// figure gives that many digits, or all of the whole part.
func figure(x float64, digits int) string {
	if x >= math.Pow10(digits-1) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// percent never rounds a part up to the whole, nor down to nothing.
func percent(share float64) string {
	switch {
	case share > 0.99 && share < 1:
		return strconv.FormatFloat(math.Floor(share*1e3)/10, 'f', -1, 64) + "%"
	case share > 0 && share < 0.01:
		return "under 1%"
	}
	return strconv.FormatFloat(100*share, 'f', 0, 64) + "%"
}

// speed says how fast the simulation ran in some episodes.
func (e *Evidence) speed(total *episode.Total) string {
	ran := total.Owed - total.Lost
	if e.Limits.FollowsFrames {
		ran = float64(total.Steps) * e.Limits.Step
	}
	return percent(ran/total.Owed) + " speed"
}

// limitAtWork says that the delta limit is right to cut frames, if it cut any.
func (e *Evidence) limitAtWork(total *episode.Total) string {
	if total.CutFrames == 0 {
		return ""
	}
	return fmt.Sprintf("%s cuts such a frame to %s, which is the limit doing its job.", e.Limits.DeltaSetting, duration(e.Limits.MaxDelta))
}

// rates says how the frames of a note stand to the steps.
func (e *Evidence) rates(digits int) string {
	t := e.Cadence
	return fmt.Sprintf("At %s fps against %s steps a second", figure(float64(t.Frames)/t.Wall, digits), figure(t.Owed/t.Wall, 4))
}
