package timing

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// Headlines returns the few figures that open a report.
func Headlines(s simulate.Summary) term.Facts {
	return term.Facts{
		{Label: "Frames", Text: words.Grouped(s.Frames)},
		{Label: "Average", Text: formatFPS(s.AvgFPS)},
		{Label: "1% low", Text: formatFPS(s.Low1FPS)},
		{Label: "Longest frame", Text: describeLongest(s)},
		{Label: "Spikes", Text: words.Grouped(s.Spikes)},
		{Label: "Dropped ticks", Text: words.Grouped(s.Dropped)},
		{Label: "Lost time", Text: duration(s.LostTime)},
	}
}

// SummaryFacts puts a summary into words. The table, Markdown and HTML all show these.
func (s Setup) SummaryFacts(summary simulate.Summary) term.Facts {
	return slices.Concat(frameFacts(summary), s.clockFacts(summary))
}

// frameFacts describes the frames as they happened.
func frameFacts(s simulate.Summary) term.Facts {
	var facts term.Facts
	facts.Addf("Frames", "%s at %s on average; 1%% low %s, 0.1%% low %s",
		words.Grouped(s.Frames), formatFPS(s.AvgFPS), formatFPS(s.Low1FPS), formatFPS(s.Low01FPS))
	facts.Addf("Length", "median %s, p95 %s, p99 %s, longest %s",
		duration(s.P50Dt), duration(s.P95Dt), duration(s.P99Dt), describeLongest(s))
	facts.Add("Spikes", describeSpikes(s))
	return facts
}

func describeLongest(s simulate.Summary) string {
	if duration(s.MaxDt) != duration(s.MaxRunningDt) && !s.IsAllPaused() {
		return fmt.Sprintf("%s (%s while paused)", duration(s.MaxRunningDt), duration(s.MaxDt))
	}
	return duration(s.MaxDt)
}

func describeSpikes(s simulate.Summary) string {
	if s.Spikes == 0 {
		return "none"
	}
	return fmt.Sprintf("%s, %s over the typical length in all: a stutter rate of %s ms/s",
		words.Grouped(s.Spikes), duration(s.StutterTime), Significant(s.StutterRate, 3))
}

// clockFacts describes what the clock made of the frames.
func (s Setup) clockFacts(summary simulate.Summary) term.Facts {
	var facts term.Facts
	facts.Addf("Time", "wall %s, real %s, game %s, fixed %s",
		duration(summary.WallTime), duration(summary.RealTime), duration(summary.GameTime), duration(summary.FixedTime))
	if s.Trace.Headless {
		facts.Addf("Work", "%s a frame on average, and %s at most", duration(summary.MeanFrame), duration(summary.MaxFrame))
	}
	if summary.PausedFrames > 0 {
		facts.Addf("Paused", "for %s, in %s", duration(summary.PausedTime), words.Plural(summary.PausedFrames, "frame"))
	}
	if summary.Stalls > 0 {
		facts.Addf("Stalls", "%s left out, %s in all", words.Plural(summary.Stalls, "frame"), duration(summary.StallTime))
	}
	facts.Addf("Steps", "%s run, %s dropped; %s",
		words.Grouped(summary.Ticks), words.Grouped(summary.Dropped), describeHistogram(summary))
	if summary.StepCost > 0 {
		facts.Addf("Step cost", "%s on average, as the engine measured it", duration(summary.StepCost))
	}
	facts.Add("Lost", s.describeLoss(summary))
	if twice := s.ticksCountedTwice(summary); twice > 0 {
		step := s.Run.Limits().Step
		facts.Addf("", "%s would be %s, but the cap lost %s. The engine can count a tick twice: "+
			"rounding may keep a dropped tick in the accumulator, and the next frame owes it again.",
			words.Plural(summary.Dropped, "dropped tick"),
			duration(float64(summary.Dropped)*step), duration(float64(summary.Dropped-twice)*step))
	}
	return append(facts, yieldFacts(summary.Wakes, summary.Timed)...)
}

// ticksCountedTwice returns how many of the dropped ticks lost no time. Only the default clock
// has such ticks. There, the gap between game time and fixed time is what the step cap lost,
// plus less than one step that is still in the accumulator.
func (s Setup) ticksCountedTwice(summary simulate.Summary) int64 {
	const rounding = 0.001 // steps
	if s.Run.Config().Model != clock.Default() {
		return 0
	}
	lostAtCap := max(min(summary.GameTime-summary.FixedTime, summary.LostTime), 0)
	return summary.Dropped - int64(lostAtCap/s.Run.Limits().Step+rounding)
}

func (s Setup) describeLoss(summary simulate.Summary) string {
	drift := s.describeDrift(summary)
	switch {
	case drift == "":
		return describeLossToLimits(summary)
	case summary.LostTime == 0 && summary.Dropped == 0:
		return "no time to the clock's limits, but " + drift
	}
	return describeLossToLimits(summary) + "; " + drift
}

// describeDrift says how far from wall time a clock that counts frames ended. It
// returns "" for any other clock, and for one that is within a step of the wall.
func (s Setup) describeDrift(summary simulate.Summary) string {
	limits := s.Run.Limits()
	lead := summary.GameTime - summary.WallTime
	if !limits.FollowsFrames || math.Abs(lead) < limits.Step {
		return ""
	}
	side := "ahead of"
	if lead < 0 {
		side = "behind"
	}
	text := fmt.Sprintf("game time ended %s %s the wall clock", duration(math.Abs(lead)), side)
	if !ranAStepEachFrame(summary) {
		text += ", counting any pause and time scale"
	}
	return text
}

// ranAStepEachFrame is true of a clock that counts frames, if it was never paused or scaled.
func ranAStepEachFrame(s simulate.Summary) bool { return s.StepsHistogram[1] == s.Frames }

// describeHeldRate says which frame rate a game without problems kept to.
func describeHeldRate(s simulate.Summary) string {
	const steady = 1.1
	const nearMedian = 0.025 // an average further from it is a blend of two rates
	switch {
	case s.IsAllPaused():
		return "the game was paused throughout"
	case s.AvgFPS == 0:
		return "no time passed"
	case s.P95Dt*s.AvgFPS <= steady && math.Abs(s.P50Dt*s.AvgFPS-1) <= nearMedian:
		return "the game held " + formatFPS(s.AvgFPS)
	case s.Frames <= maxWholeTable: // too few for a percentile
		return "the game held " + formatFPS(1/s.MaxRunningDt) + " or more"
	}
	return "the game held " + formatFPS(1/s.P95Dt) + " or more in 95% of frames"
}

func describeLossToLimits(s simulate.Summary) string {
	switch {
	case s.ClampedFrames > 0:
		return fmt.Sprintf("%s of simulation time; %s clamped, with %s cut off",
			duration(s.LostTime), words.Plural(s.ClampedFrames, "frame"), duration(s.ClampedTime))
	case s.LostTime > 0 || s.Dropped > 0:
		return duration(s.LostTime) + " of simulation time; no frame was clamped"
	case s.Episodes > 0:
		return "no time to the clock's limits, but the player still saw the long frames"
	}
	return "nothing: no frame was clamped and no tick dropped"
}

// CommonestSteps returns, in rising order, the n counts of steps that most
// frames ran. Of counts that are as common as each other, the lower wins.
func CommonestSteps(histogram map[int64]int64, n int) []int64 {
	steps := slices.SortedFunc(maps.Keys(histogram), func(a, b int64) int {
		return cmp.Or(cmp.Compare(histogram[b], histogram[a]), cmp.Compare(a, b))
	})
	steps = steps[:min(len(steps), n)]
	slices.Sort(steps)
	return steps
}

// describeHistogram returns text such as "14 frames ran 1 step, 2 ran 5".
func describeHistogram(s simulate.Summary) string {
	const countsNamed = 6
	var parts []string
	rest := s.Frames
	for i, steps := range CommonestSteps(s.StepsHistogram, countsNamed) {
		frames := s.StepsHistogram[steps]
		rest -= frames
		if i == 0 {
			parts = append(parts, words.Plural(frames, "frame")+" ran "+words.Plural(steps, "step"))
		} else {
			parts = append(parts, words.Grouped(frames)+" ran "+words.Grouped(steps))
		}
	}
	if rest > 0 {
		parts = append(parts, words.Grouped(rest)+" ran other counts")
	}
	return strings.Join(parts, ", ")
}

// yieldFacts gives each coroutine a line. Only the first line has a label.
func yieldFacts(wakes []clock.Wake, timed bool) term.Facts {
	var facts term.Facts
	for i, wake := range wakes {
		text := fmt.Sprintf("%s ended in frame %d, at %s and tick %d", wake.Yield, wake.Frame, formatPlace(wake.Time, timed), wake.Tick)
		if wake.Frame == 0 {
			text = wake.Yield + " never ended"
		}
		switch {
		case i == 0:
			facts.Add("Yields", wake.Coroutine+": "+text)
		case wake.Coroutine != wakes[i-1].Coroutine:
			facts.Add("", wake.Coroutine+": "+text)
		default:
			facts[len(facts)-1].Text += "; " + text
		}
	}
	return facts
}
