package finding

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/internal/words"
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

// cause says what the capture knows of an episode's worst frame, to follow a sentence that names it.
func (e *Evidence) cause(of *episode.Episode) string {
	if c := e.CauseOf(of); c != nil {
		return c.Detail
	}
	return ""
}

// otherCauses names the few zones that made other frames long than the worst of the episode that was explained.
func (e *Evidence) otherCauses(total *episode.Total, explained *episode.Episode) string {
	const few = 3
	if e.CauseOfFrame == nil {
		return ""
	}
	named := map[string]bool{"": true}
	if c := e.CauseOf(explained); c != nil {
		named[c.Name] = true
	}
	var others []string
	for _, frame := range total.Listed {
		if c := e.CauseOfFrame(frame); c != nil && !named[c.Name] && len(others) < few {
			named[c.Name] = true
			others = append(others, fmt.Sprintf("%s, %s in frame %d (engine frame %d)", c.Name, duration(c.Time), frame, e.EngineFrame(frame)))
		}
	}
	if others == nil {
		return ""
	}
	return "Other frames have other causes: " + strings.Join(others, "; ") + "."
}

// longestAndCause names the worst frame of a stretch, if it may be a loading screen or the capture knows something of it.
func (e *Evidence) longestAndCause(total *episode.Total) string {
	cause := e.cause(&total.Longest)
	if cause == "" && suggestStall(total) == "" {
		return ""
	}
	worst := total.Longest.Worst
	return sentences(fmt.Sprintf("The longest, %s, took %s.", e.frame(worst), duration(worst.Wall)), cause)
}

// suggestStall is empty unless the longest frame may be a loading screen.
func suggestStall(total *episode.Total) string {
	const likelyLoading = 1 // second
	if total.Longest.Worst.Own < likelyLoading {
		return ""
	}
	return "To leave loading screens out, add --stall 1s."
}

// blameSteps is empty unless an episode's worst frame would be a usual one without its fixed steps.
func blameSteps(e *episode.Episode) string {
	const aboutUsual = 1.2
	worst := e.Worst
	if worst.Own > aboutUsual*e.TypicalOwn || worst.Wall <= aboutUsual*e.Typical {
		return ""
	}
	return "Make the fixed steps cheaper; without them, that frame would be no longer than the others."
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
	lasting := "for " + length(total.Wall)
	if isBroken := total.Wall < 0.9*total.Span; isBroken {
		lasting = fmt.Sprintf("on and off, for %s out of %s", length(total.Wall), length(total.Span))
	}
	if total.Episodes == 1 {
		return fmt.Sprintf("%s, %s", lasting, worst)
	}
	return fmt.Sprintf("%s in %s, the worst %s", lasting, words.Plural(total.Episodes, "stretch"), worst)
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
	switch {
	case e.Limits.FollowsFrames:
		ran = float64(total.Steps) * e.Limits.Step
	case e.Strains.ByFrames.Machine != "": // what was lost may be that of several machines
		ran = min(float64(float64(total.Frames*e.Limits.MaxSteps)*e.Limits.Step), total.Owed)
	}
	return percent(ran/total.Owed) + " speed"
}

// limitAtWork says that the delta limit is right to cut frames, if it cut any.
func (e *Evidence) limitAtWork(total *episode.Total) string {
	if total.CutFrames == 0 {
		return ""
	}
	cuts := fmt.Sprintf("%s lets a frame count for %s at most", e.Limits.DeltaSetting, duration(e.Limits.MaxDelta))
	if e.Limits.MaxDelta < 1.0/clock.PlayableFPS {
		return cuts + ", which is shorter than an ordinary frame may be."
	}
	return cuts + ", which is the limit doing its job."
}

// rates says how the frames of a note stand to the steps.
func (e *Evidence) rates(digits int) string {
	t := e.Cadence
	return fmt.Sprintf("At %s fps against %s steps a second", figure(float64(t.Frames)/t.Wall, digits), figure(t.Owed/t.Wall, 4))
}
