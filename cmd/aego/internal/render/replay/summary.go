package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// duration is [clock.FormatDuration], which most lines here need several times.
func duration(seconds float64) string { return clock.FormatDuration(seconds) }

// Headlines returns the few figures that open a report.
func Headlines(s simulate.Summary) terminal.Facts {
	return terminal.Facts{
		{Label: "Frames", Text: terminal.Grouped(s.Frames)},
		{Label: "Average", Text: terminal.FPS(s.AvgFPS)},
		{Label: "1% low", Text: terminal.FPS(s.Low1FPS)},
		{Label: "Longest frame", Text: duration(s.MaxDt)},
		{Label: "Dropped ticks", Text: terminal.Grouped(s.Dropped)},
		{Label: "Lost time", Text: duration(s.LostTime)},
	}
}

func droppedAndLost(ticks int64, seconds float64) string {
	return fmt.Sprintf("%s dropped and %s lost", aegofile.Plural(ticks, "tick"), duration(seconds))
}

// SummaryFacts puts a summary into words. The table, Markdown and HTML all show these.
func SummaryFacts(s simulate.Summary) terminal.Facts {
	return slices.Concat(frameFacts(s), clockFacts(s))
}

// frameFacts describes the frames as they happened.
func frameFacts(s simulate.Summary) terminal.Facts {
	var facts terminal.Facts
	facts.Addf("Frames", "%s at %s on average; 1%% low %s, 0.1%% low %s",
		terminal.Grouped(s.Frames), terminal.FPS(s.AvgFPS), terminal.FPS(s.Low1FPS), terminal.FPS(s.Low01FPS))
	facts.Addf("Length", "median %s, p95 %s, p99 %s, longest %s",
		duration(s.P50Dt), duration(s.P95Dt), duration(s.P99Dt), duration(s.MaxDt))
	return facts
}

// clockFacts describes what the clock made of the frames.
func clockFacts(s simulate.Summary) terminal.Facts {
	var facts terminal.Facts
	facts.Addf("Time", "wall %s, real %s, game %s, fixed %s",
		duration(s.WallTime), duration(s.RealTime), duration(s.GameTime), duration(s.FixedTime))
	facts.Addf("Steps", "%s run, %s dropped; %s",
		terminal.Grouped(s.Ticks), terminal.Grouped(s.Dropped), describeHistogram(s))
	facts.Add("Lost", describeLoss(s))
	return append(facts, yieldFacts(s.Wakes)...)
}

func describeLoss(s simulate.Summary) string {
	switch {
	case s.ClampedFrames > 0:
		return fmt.Sprintf("%s of simulation time; %s clamped, with %s cut off",
			duration(s.LostTime), aegofile.Plural(s.ClampedFrames, "frame"), duration(s.ClampedTime))
	case s.LostTime > 0 || s.Dropped > 0:
		return duration(s.LostTime) + " of simulation time; no frame was clamped"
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

// describeHistogram returns such as "14 frames ran 1 step, 2 ran 5".
func describeHistogram(s simulate.Summary) string {
	const countsNamed = 6
	var parts []string
	rest := s.Frames
	for i, steps := range CommonestSteps(s.StepsHistogram, countsNamed) {
		frames := s.StepsHistogram[steps]
		rest -= frames
		if i == 0 {
			parts = append(parts, aegofile.Plural(frames, "frame")+" ran "+aegofile.Plural(steps, "step"))
		} else {
			parts = append(parts, terminal.Grouped(frames)+" ran "+terminal.Grouped(steps))
		}
	}
	if rest > 0 {
		parts = append(parts, terminal.Grouped(rest)+" ran other counts")
	}
	return strings.Join(parts, ", ")
}

// yieldFacts gives each coroutine a line. Only the first line has a label.
func yieldFacts(wakes []clock.Wake) terminal.Facts {
	var facts terminal.Facts
	for i, wake := range wakes {
		text := fmt.Sprintf("%s ended in frame %d", wake.Yield, wake.Frame)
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
