package htmlreport

import (
	"cmp"
	"fmt"
	"math"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate/clock"
)

// frameTimeChart shows the length of frames against the limits, as they stand at
// the highest pace that the run reached.
func frameTimeChart(stretches []stretch, limits clock.Limits, highestPace float64) chart {
	c := chart{ID: "frame-time", Title: "Frame time", Note: "Logarithmic.", Frames: frameAxis(stretches)}
	pace := cmp.Or(highestPace, 1) // it is 0 for a run that is paused throughout
	if pace != 1 {
		c.Note += fmt.Sprintf(" The limits are those at time scale %s, the highest reached.", terminal.Significant(pace, 4))
	}
	clampsFrom := limits.MaxDelta
	if limits.ScaledDelta {
		clampsFrom /= pace
	}
	dropsFrom := limits.DropsFrom(pace)

	y, ticks := logTimeAxis(frameTimeRange(stretches, limits.Step, pace, max(clampsFrom, dropsFrom)))
	c.Ticks = ticks
	if clampsFrom > 0 {
		text := fmt.Sprintf("clamped above %s (%s)", clock.FormatDuration(clampsFrom), limits.DeltaSetting)
		c.Limits = append(c.Limits, y.label(clampsFrom, text, "clamp"))
	}
	if dropsFrom > 0 {
		text := fmt.Sprintf("ticks can drop above %s (%s)", clock.FormatDuration(dropsFrom), limits.StepsSetting)
		c.Limits = append(c.Limits, y.label(dropsFrom, text, "drop"))
	}

	c.Shapes = []shape{
		{Class: "calm", Name: "frame", Path: peaksPath(stretches, y, false)},
		{Class: "hit", Name: "clamped or dropping", Path: peaksPath(stretches, y, true)},
	}
	if frames := stretches[0].frames; frames > 1 {
		c.Note += fmt.Sprintf(" Each bar is the longest of %s frames.", terminal.Grouped(frames))
		mean := func(s stretch) (top, bottom float64) { return y(s.meanFrame()), side }
		c.Shapes = append(c.Shapes, shape{Class: "mean", Name: "mean", Path: barsPath(stretches, mean)})
	}
	return c
}

// frameTimeRange returns the seconds that the chart must cover to show the
// frames, the step and the highest limit.
func frameTimeRange(stretches []stretch, step, pace, highestLimit float64) (shortest, longest float64) {
	const (
		shortestFrame = 1e-4 // a logarithmic axis cannot reach a frame of no length
		longestLimit  = 1e4  // a limit that is further off would flatten the frames
		roomBelow     = 2    // as factors
		roomAbove     = 1.6
	)
	shortest = step / max(pace, 1)
	longest = max(min(highestLimit, longestLimit), step)
	for _, s := range stretches {
		shortest = min(shortest, max(s.meanFrame(), shortestFrame))
		longest = max(longest, s.Peak)
	}
	return shortest / roomBelow, longest * roomAbove
}

// peaksPath draws the longest frame of either the troubled stretches or the others.
func peaksPath(stretches []stretch, y scale, troubled bool) string {
	return barsPath(stretches, func(s stretch) (top, bottom float64) {
		if s.Troubled != troubled {
			return side, side
		}
		return y(s.Peak), side
	})
}

// stepsChart stacks the ticks that were dropped on the steps that ran.
func stepsChart(stretches []stretch) chart {
	c := chart{ID: "steps", Title: "Fixed steps and dropped ticks", Frames: frameAxis(stretches)}
	if stretches[0].frames > 1 {
		c.Note = "Each bar is the most in one frame."
	}
	most := int64(1)
	for _, s := range stretches {
		most = max(most, s.mostDue)
	}
	y, ticks := linearAxis(0, float64(most), 1, func(steps float64) string { return terminal.Grouped(int64(steps)) })
	run := func(s stretch) (top, bottom float64) { return y(float64(s.MostSteps)), side }
	dropped := func(s stretch) (top, bottom float64) { return y(float64(s.mostDue)), y(float64(s.MostSteps)) }
	c.Ticks = ticks
	c.Shapes = []shape{
		{Class: "calm", Name: "steps run", Path: barsPath(stretches, run)},
		{Class: "hit", Name: "ticks dropped", Path: barsPath(stretches, dropped)},
	}
	return c
}

// lagChart shows how far game time and fixed time are behind the wall clock.
func lagChart(stretches []stretch) chart {
	const finestStep = 0.01 // seconds
	var low, high float64
	for _, s := range stretches {
		low = min(low, s.GameLag, s.FixedLag)
		high = max(high, s.GameLag, s.FixedLag)
	}
	y, ticks := linearAxis(low, high, finestStep, signedDuration)
	gameLag := func(s stretch) float64 { return s.GameLag }
	fixedLag := func(s stretch) float64 { return s.FixedLag }
	return chart{
		ID:     "lag",
		Title:  "Behind the wall clock",
		Note:   "Pauses and slow motion count here too.",
		Ticks:  ticks,
		Frames: frameAxis(stretches),
		Shapes: []shape{
			{Class: "game", Name: "game time", Path: linePath(stretches, y, gameLag)},
			{Class: "fixed", Name: "fixed time", Path: linePath(stretches, y, fixedLag)},
		},
	}
}

func signedDuration(seconds float64) string {
	text := clock.FormatDuration(math.Abs(seconds))
	if seconds < 0 {
		return "−" + text
	}
	return text
}
