package simulate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

// roughLength gives a stretch's length no more exactly than a person would.
func roughLength(seconds float64) string {
	const minute = 60
	whole := int64(math.Round(seconds))
	switch {
	case seconds < 1:
		return clock.FormatDuration(seconds)
	case whole < minute:
		return roughly(seconds)
	case whole%minute == 0:
		return fmt.Sprintf("%d min", whole/minute)
	}
	return fmt.Sprintf("%d min %d s", whole/minute, whole%minute)
}

// sentences joins the sentences that are not empty.
func sentences(list ...string) string {
	return strings.Join(slices.DeleteFunc(list, func(s string) bool { return s == "" }), " ")
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// nameFrame names a frame, as in "frame 75601 at 21:00.0".
func (e *evidence) nameFrame(frame int64, start float64) string {
	name := fmt.Sprintf("frame %d", frame)
	if e.capture != nil {
		name += fmt.Sprintf(" (engine frame %d)", e.capture.engineFrame(frame))
	}
	if e.isTimed {
		name += " at " + clock.FormatTime(start)
	}
	return name
}

// nameSpan names some frames, as in "from 21:00.0 to 23:00.0".
func (e *evidence) nameSpan(s span) string {
	if s.firstFrame == s.lastFrame {
		return "in " + e.nameFrame(s.firstFrame, s.start)
	}
	name := fmt.Sprintf("in frames %d-%d", s.firstFrame, s.lastFrame)
	if e.isTimed {
		name = fmt.Sprintf("from %s to %s", clock.FormatTime(s.start), clock.FormatTime(s.end))
	}
	if e.capture != nil {
		name += fmt.Sprintf(" (engine frames %d-%d)", e.capture.engineFrame(s.firstFrame), e.capture.engineFrame(s.lastFrame))
	}
	return name
}

// cause says what the capture knows of an episode's worst frame, to follow a sentence that names it.
func (e *evidence) cause(of *Episode) string {
	if c := e.causeOf(of); c != nil {
		return c.Detail
	}
	return ""
}

// otherCauses names a few zones that made other frames long, leaving out the cause of the explained episode.
func (e *evidence) otherCauses(total *episodeTotal, explained *Episode) string {
	const few = 3
	if e.capture == nil {
		return ""
	}
	named := map[string]bool{"": true}
	if c := e.causeOf(explained); c != nil {
		named[c.Name] = true
	}
	var others []string
	for _, frame := range total.listed {
		if c := e.capture.causeOf(frame, false); c != nil && !named[c.Name] && len(others) < few {
			named[c.Name] = true
			time := clock.FormatDuration(c.Time)
			others = append(others, fmt.Sprintf("%s, %s in frame %d (engine frame %d)", c.Name, time, frame, e.capture.engineFrame(frame)))
		}
	}
	if others == nil {
		return ""
	}
	return "Other frames have other causes: " + strings.Join(others, "; ") + "."
}

// longestAndCause names the worst frame of a stretch, if it may be a loading screen or the capture knows something of it.
func (e *evidence) longestAndCause(total *episodeTotal) string {
	cause := e.cause(&total.longest)
	if cause == "" && suggestStall(total) == "" {
		return ""
	}
	worst := total.longest.worst
	return sentences(fmt.Sprintf("The longest, %s, took %s.", e.nameFrame(worst.number, worst.start), clock.FormatDuration(worst.wall)), cause)
}

// suggestStall is empty unless the longest frame may be a loading screen.
func suggestStall(total *episodeTotal) string {
	const likelyLoading = 1 // second
	if total.longest.worst.base < likelyLoading {
		return ""
	}
	return "To leave loading screens out, add --stall 1s."
}

// blameSteps is empty unless an episode's worst frame would be a typical one without its fixed steps.
func blameSteps(e *Episode) string {
	const aboutTypical = 1.2
	worst := e.worst
	if worst.base > aboutTypical*worst.typicalBase || worst.wall <= aboutTypical*worst.typical {
		return ""
	}
	return "Make the fixed steps cheaper; without them, that frame would be no longer than the others."
}

// between names the time in which some separate episodes lie.
func (e *evidence) between(total *episodeTotal) string {
	if e.isTimed {
		return fmt.Sprintf("between %s and %s", clock.FormatTime(total.start), clock.FormatTime(total.end))
	}
	return fmt.Sprintf("between frames %d and %d", total.firstFrame, total.lastFrame)
}

// stretches says when the costliest of some long episodes was, to follow a verb and that episode's figures.
func (e *evidence) stretches(total *episodeTotal) string {
	worst := &total.costliest
	lasting := "for " + roughLength(worst.lasting)
	if spanned := worst.End - worst.Start; worst.lasting < 0.9*spanned {
		lasting = fmt.Sprintf("on and off, %s out of %s", lasting, roughLength(spanned))
	}
	text := lasting + ", " + e.nameSpan(worst.span())
	if total.episodes > 1 {
		text += fmt.Sprintf(", the worst of %s that last %s in all", words.Plural(total.episodes, "stretch"), roughLength(total.lasting))
	}
	return text
}

// roughly gives a period to a tenth of a second, or two digits if it is shorter than one.
func roughly(seconds float64) string {
	if seconds < 1 {
		return strconv.FormatFloat(seconds, 'g', 2, 64) + " s"
	}
	return strings.TrimSuffix(strconv.FormatFloat(seconds, 'f', 1, 64), ".0") + " s"
}

// figure formats x with that many significant digits, or with all of its whole part.
func figure(x float64, digits int) string {
	if x >= math.Pow10(digits-1) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// percent formats a share. It never rounds a part up to the whole, nor down to nothing.
func percent(share float64) string {
	switch {
	case share > 0.99 && share < 1:
		return strconv.FormatFloat(math.Floor(share*1e3)/10, 'f', -1, 64) + "%"
	case share > 0 && share < 0.01:
		return "under 1%"
	}
	return strconv.FormatFloat(100*share, 'f', 0, 64) + "%"
}

// speed says how fast the simulation ran in the costliest of some episodes.
func (e *evidence) speed(of *episodeTotal) string {
	return percent(e.speedOf(of.costliest.sums)) + " speed"
}

// speedOf returns the share of their simulation time that some frames ran.
func (e *evidence) speedOf(total frameSums) float64 {
	if total.owed == 0 {
		return 1
	}
	ran := total.owed - total.lost
	switch {
	case e.limits.FollowsFrames:
		ran = float64(total.steps) * e.limits.Step
	case e.overloads.byFrames.Machine != "": // what was lost may be that of several machines
		ran = min(float64(float64(total.frames*e.limits.MaxSteps)*e.limits.Step), total.owed)
	}
	return ran / total.owed
}

// limitAtWork says that the delta limit is right to cut frames, if it cut any.
func (e *evidence) limitAtWork(total *episodeTotal) string {
	if total.cutFrames == 0 {
		return ""
	}
	cuts := fmt.Sprintf("%s lets a frame count for %s at most", e.limits.DeltaSetting, clock.FormatDuration(e.limits.MaxDelta))
	if e.limits.MaxDelta < 1.0/clock.PlayableFPS {
		return cuts + ", which is shorter than an ordinary frame may be."
	}
	return cuts + ", which is the limit doing its job."
}

// rates opens a note with its frame rate and step rate, and where they hold unless that is throughout.
func (e *evidence) rates(digits int) string {
	t := e.tally
	text := fmt.Sprintf("at %s fps against %s steps a second", figure(float64(t.frames)/t.wall, digits), figure(t.owed/t.wall, 4))
	if t.pace != 1 {
		text += " at time scale " + figure(t.pace, 4)
	}
	if t.isPart {
		text = e.nameSpan(t.span) + ", " + text
	}
	return capitalised(text)
}
