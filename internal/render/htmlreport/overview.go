package htmlreport

import (
	"fmt"
	"math"
	"strings"
)

// chartSize is the width and height of the square in which a chart is drawn. The page
// stretches it, so its text stands outside the SVG.
const chartSize = 1000

// A shape is an SVG path, with its class in the style sheet.
type shape struct {
	Class, Path string
	name        string // in the legend, of a shape of frames
}

// A skyline holds, for each column of a chart, the height of the highest thing in it.
// No mean is taken, so one long frame in a million still shows.
type skyline [chartSize / columnWidth]int

const columnWidth = 2

// raise makes the columns between two shares of the width at least that share of the height.
func (s *skyline) raise(left, right, height float64) {
	const lowest = 8 // so that even a frame of no length shows
	column := func(share float64) int { return min(max(int(share*float64(len(s))), 0), len(s)-1) }
	for i := column(left); i <= column(right); i++ {
		s[i] = max(s[i], int(math.Round(min(height, 1)*chartSize)), lowest)
	}
}

// path outlines the skyline, and is empty if that is.
func (s *skyline) path() string {
	var path strings.Builder
	before := 0
	for i := range len(s) + 1 {
		height := 0
		if i < len(s) {
			height = s[i]
		}
		switch {
		case height == before:
		case before == 0:
			fmt.Fprintf(&path, "M%d %dV%d", i*columnWidth, chartSize, chartSize-height)
		default:
			fmt.Fprintf(&path, "H%dV%d", i*columnWidth, chartSize-height)
		}
		before = height
	}
	return path.String()
}

// overview draws a whole lane: the lengths of its frames, a shape for each kind, and their steps.
func (l *timeline) overview(bars []frameBar) (frames, steps []shape) {
	var kinds [losingFrame + 1]skyline
	var run, due skyline
	for _, bar := range bars {
		left := l.Time.share(bar.From.seconds())
		right := l.Time.share(bar.To.seconds())
		f := bar.Worst
		kinds[f.Kind].raise(left, right, l.Length.height(f.Length.seconds()))
		if f.Steps > 0 {
			run.raise(left, right, float64(f.Steps)/float64(l.MostSteps))
		}
		if f.Dropped > 0 {
			due.raise(left, right, float64(f.Steps+f.Dropped)/float64(l.MostSteps))
		}
	}
	frames = []shape{
		{Class: "paused", name: "frame in a pause", Path: kinds[pausedFrame].path()},
		{Class: "long", name: "in an episode", Path: kinds[longFrame].path()},
		{Class: "losing", name: "lost simulation time", Path: kinds[losingFrame].path()},
		// Typical frames lie in front, or many spikes would look like one slow stretch.
		{Class: "calm", name: "usual frame", Path: kinds[typicalFrame].path()},
	}
	steps = []shape{
		{Class: "dropped", Path: due.path()},
		{Class: "run", Path: run.path()},
	}
	return frames, steps
}
