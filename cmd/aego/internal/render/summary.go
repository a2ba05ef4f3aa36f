package render

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// summaryFacts words a summary. The table, Markdown and HTML all show these.
func summaryFacts(s simulate.Summary) []fact {
	lost := "nothing: no frame was clamped and no tick dropped"
	switch {
	case s.ClampedFrames > 0:
		lost = fmt.Sprintf("%s of simulation time; %s clamped, with %s cut off", duration(s.LostTime), Plural(s.ClampedFrames, "frame"), duration(s.ClampedTime))
	case s.LostTime > 0 || s.Dropped > 0:
		lost = duration(s.LostTime) + " of simulation time; no frame was clamped"
	}
	facts := []fact{
		{"Frames", fmt.Sprintf("%s at %s on average; 1%% low %s, 0.1%% low %s", grouped(s.Frames), fps(s.AvgFPS), fps(s.Low1FPS), fps(s.Low01FPS))},
		{"Length", fmt.Sprintf("median %s, p95 %s, p99 %s, longest %s", duration(s.P50Dt), duration(s.P95Dt), duration(s.P99Dt), duration(s.MaxDt))},
		{"Time", fmt.Sprintf("wall %s, real %s, game %s, fixed %s", duration(s.WallTime), duration(s.RealTime), duration(s.GameTime), duration(s.FixedTime))},
		{"Steps", fmt.Sprintf("%s run, %s dropped; %s", grouped(s.Ticks), grouped(s.Dropped), describeHistogram(s.StepsHistogram, s.Frames))},
		{"Lost", lost},
	}
	return append(facts, wakeFacts(s.Wakes)...)
}

// headlines are the few figures that open a report.
func headlines(s simulate.Summary) []fact {
	return []fact{
		{"Frames", grouped(s.Frames)}, {"Average", fps(s.AvgFPS)}, {"1% low", fps(s.Low1FPS)},
		{"Longest frame", duration(s.MaxDt)}, {"Dropped ticks", grouped(s.Dropped)}, {"Lost time", duration(s.LostTime)},
	}
}

// commonest returns, in rising order, the n counts of steps that most frames ran.
func commonest(histogram map[int64]int64, n int) []int64 {
	counts := slices.SortedFunc(maps.Keys(histogram), func(a, b int64) int { return cmp.Or(cmp.Compare(histogram[b], histogram[a]), cmp.Compare(a, b)) })
	return slices.Sorted(slices.Values(counts[:min(len(counts), n)]))
}

func describeHistogram(histogram map[int64]int64, frames int64) string {
	var parts []string
	rest := frames
	for i, steps := range commonest(histogram, 6) {
		if rest -= histogram[steps]; i == 0 {
			parts = append(parts, Plural(histogram[steps], "frame")+" ran "+Plural(steps, "step"))
		} else {
			parts = append(parts, grouped(histogram[steps])+" ran "+grouped(steps))
		}
	}
	if rest > 0 {
		parts = append(parts, grouped(rest)+" ran other counts")
	}
	return strings.Join(parts, ", ")
}

func wakeFacts(wakes []clock.Wake) []fact {
	var facts []fact
	for i, wake := range wakes {
		text := fmt.Sprintf("%s ended in frame %d", wake.Yield, wake.Frame)
		if wake.Frame == 0 {
			text = wake.Yield + " never ended"
		}
		switch {
		case i == 0:
			facts = append(facts, fact{"Yields", wake.Coroutine + ": " + text})
		case wake.Coroutine != wakes[i-1].Coroutine:
			facts = append(facts, fact{"", wake.Coroutine + ": " + text})
		default:
			facts[len(facts)-1].Text += "; " + text
		}
	}
	return facts
}

const labelWidth = 10

func writeFacts(w io.Writer, style Style, labels tone, facts []fact) {
	for _, f := range facts {
		label := style.paint(labels, f.Label) + strings.Repeat(" ", max(labelWidth-width(f.Label), 1))
		for _, line := range wrap(Clean(f.Text), pageWidth-labelWidth) {
			fmt.Fprintln(w, label+line)
			label = strings.Repeat(" ", labelWidth)
		}
	}
}

func summaryObject(s simulate.Summary) object {
	histogram := object{}
	for _, steps := range slices.Sorted(maps.Keys(s.StepsHistogram)) {
		histogram = append(histogram, field(strconv.FormatInt(steps, 10), s.StepsHistogram[steps]))
	}
	o := object{
		field("frames", s.Frames), field("ticks", s.Ticks), field("dropped", s.Dropped),
		field("wall_time", s.WallTime), field("real_time", s.RealTime), field("game_time", s.GameTime), field("fixed_time", s.FixedTime),
		field("clamped_frames", s.ClampedFrames), field("clamped_time", s.ClampedTime), field("lost_time", s.LostTime),
		field("steps_histogram", histogram), field("max_steps", s.MaxSteps), field("max_game_dt", s.MaxGameDt),
		field("avg_fps", s.AvgFPS), field("max_dt", s.MaxDt),
		field("p50_dt", s.P50Dt), field("p95_dt", s.P95Dt), field("p99_dt", s.P99Dt),
		field("low_1_fps", s.Low1FPS), field("low_01_fps", s.Low01FPS),
	}
	var yields []object
	for _, wake := range s.Wakes {
		frame := &wake.Frame
		if wake.Frame == 0 {
			frame = nil
		}
		yields = append(yields, object{field("coroutine", wake.Coroutine), field("yield", wake.Yield), field("frame", frame)})
	}
	if yields != nil {
		o = append(o, field("yields", yields))
	}
	return o
}
