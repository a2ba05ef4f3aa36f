package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// SummaryFacts words a summary. The table, Markdown and HTML all show these.
func SummaryFacts(s simulate.Summary) []terminal.Fact {
	lost := "nothing: no frame was clamped and no tick dropped"
	switch {
	case s.ClampedFrames > 0:
		lost = fmt.Sprintf("%s of simulation time; %s clamped, with %s cut off", terminal.Duration(s.LostTime), aegofile.Plural(s.ClampedFrames, "frame"), terminal.Duration(s.ClampedTime))
	case s.LostTime > 0 || s.Dropped > 0:
		lost = terminal.Duration(s.LostTime) + " of simulation time; no frame was clamped"
	}
	facts := []terminal.Fact{
		{Label: "Frames", Text: fmt.Sprintf("%s at %s on average; 1%% low %s, 0.1%% low %s", terminal.Grouped(s.Frames), terminal.FPS(s.AvgFPS), terminal.FPS(s.Low1FPS), terminal.FPS(s.Low01FPS))},
		{Label: "Length", Text: fmt.Sprintf("median %s, p95 %s, p99 %s, longest %s", terminal.Duration(s.P50Dt), terminal.Duration(s.P95Dt), terminal.Duration(s.P99Dt), terminal.Duration(s.MaxDt))},
		{Label: "Time", Text: fmt.Sprintf("wall %s, real %s, game %s, fixed %s", terminal.Duration(s.WallTime), terminal.Duration(s.RealTime), terminal.Duration(s.GameTime), terminal.Duration(s.FixedTime))},
		{Label: "Steps", Text: fmt.Sprintf("%s run, %s dropped; %s", terminal.Grouped(s.Ticks), terminal.Grouped(s.Dropped), describeHistogram(s.StepsHistogram, s.Frames))},
		{Label: "Lost", Text: lost},
	}
	return append(facts, wakeFacts(s.Wakes)...)
}

// Headlines are the few figures that open a report.
func Headlines(s simulate.Summary) []terminal.Fact {
	return []terminal.Fact{
		{Label: "Frames", Text: terminal.Grouped(s.Frames)}, {Label: "Average", Text: terminal.FPS(s.AvgFPS)}, {Label: "1% low", Text: terminal.FPS(s.Low1FPS)},
		{Label: "Longest frame", Text: terminal.Duration(s.MaxDt)}, {Label: "Dropped ticks", Text: terminal.Grouped(s.Dropped)}, {Label: "Lost time", Text: terminal.Duration(s.LostTime)},
	}
}

// Commonest returns, in rising order, the n counts of steps that most frames ran.
func Commonest(histogram map[int64]int64, n int) []int64 {
	counts := slices.SortedFunc(maps.Keys(histogram), func(a, b int64) int { return cmp.Or(cmp.Compare(histogram[b], histogram[a]), cmp.Compare(a, b)) })
	return slices.Sorted(slices.Values(counts[:min(len(counts), n)]))
}

func describeHistogram(histogram map[int64]int64, frames int64) string {
	var parts []string
	rest := frames
	for i, steps := range Commonest(histogram, 6) {
		if rest -= histogram[steps]; i == 0 {
			parts = append(parts, aegofile.Plural(histogram[steps], "frame")+" ran "+aegofile.Plural(steps, "step"))
		} else {
			parts = append(parts, terminal.Grouped(histogram[steps])+" ran "+terminal.Grouped(steps))
		}
	}
	if rest > 0 {
		parts = append(parts, terminal.Grouped(rest)+" ran other counts")
	}
	return strings.Join(parts, ", ")
}

func wakeFacts(wakes []clock.Wake) []terminal.Fact {
	var facts []terminal.Fact
	for i, wake := range wakes {
		text := fmt.Sprintf("%s ended in frame %d", wake.Yield, wake.Frame)
		if wake.Frame == 0 {
			text = wake.Yield + " never ended"
		}
		switch {
		case i == 0:
			facts = append(facts, terminal.Fact{Label: "Yields", Text: wake.Coroutine + ": " + text})
		case wake.Coroutine != wakes[i-1].Coroutine:
			facts = append(facts, terminal.Fact{Label: "", Text: wake.Coroutine + ": " + text})
		default:
			facts[len(facts)-1].Text += "; " + text
		}
	}
	return facts
}

func summaryObject(s simulate.Summary) jsonout.Object {
	histogram := jsonout.Object{}
	for _, steps := range slices.Sorted(maps.Keys(s.StepsHistogram)) {
		histogram = append(histogram, jsonout.Field(strconv.FormatInt(steps, 10), s.StepsHistogram[steps]))
	}
	o := jsonout.Object{
		jsonout.Field("frames", s.Frames), jsonout.Field("ticks", s.Ticks), jsonout.Field("dropped", s.Dropped),
		jsonout.Field("wall_time", s.WallTime), jsonout.Field("real_time", s.RealTime), jsonout.Field("game_time", s.GameTime), jsonout.Field("fixed_time", s.FixedTime),
		jsonout.Field("clamped_frames", s.ClampedFrames), jsonout.Field("clamped_time", s.ClampedTime), jsonout.Field("lost_time", s.LostTime),
		jsonout.Field("steps_histogram", histogram), jsonout.Field("max_steps", s.MaxSteps), jsonout.Field("max_game_dt", s.MaxGameDt),
		jsonout.Field("avg_fps", s.AvgFPS), jsonout.Field("max_dt", s.MaxDt),
		jsonout.Field("p50_dt", s.P50Dt), jsonout.Field("p95_dt", s.P95Dt), jsonout.Field("p99_dt", s.P99Dt),
		jsonout.Field("low_1_fps", s.Low1FPS), jsonout.Field("low_01_fps", s.Low01FPS),
	}
	var yields []jsonout.Object
	for _, wake := range s.Wakes {
		frame := &wake.Frame
		if wake.Frame == 0 {
			frame = nil
		}
		yields = append(yields, jsonout.Object{jsonout.Field("coroutine", wake.Coroutine), jsonout.Field("yield", wake.Yield), jsonout.Field("frame", frame)})
	}
	if yields != nil {
		o = append(o, jsonout.Field("yields", yields))
	}
	return o
}
