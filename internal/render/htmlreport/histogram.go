package htmlreport

import (
	"fmt"
	"maps"
	"slices"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
)

// maxHistogramBars is how many counts of steps get a bar. The rest share one more.
const maxHistogramBars = 16

// A histogramBar shows how many frames ran some count of steps.
type histogramBar struct {
	Steps   string
	Frames  string
	Percent string  // of all frames
	Width   float64 // in percent of the longest bar
}

func histogramBars(s simulate.Summary) []histogramBar {
	longest := slices.Max(slices.Collect(maps.Values(s.StepsHistogram)))
	barOf := func(name string, frames int64) histogramBar {
		return histogramBar{
			Steps:   name,
			Frames:  words.Grouped(frames),
			Percent: describeShare(frames, s.Frames),
			Width:   barWidth(float64(frames), float64(longest)),
		}
	}
	var bars []histogramBar
	rest := s.Frames
	for _, steps := range timing.CommonestSteps(s.StepsHistogram, maxHistogramBars) {
		frames := s.StepsHistogram[steps]
		bars = append(bars, barOf(words.Plural(steps, "step"), frames))
		rest -= frames
	}
	if rest > 0 {
		bars = append(bars, barOf("other", rest))
	}
	return bars
}

// describeShare never rounds a share down to nothing.
func describeShare(part, whole int64) string {
	percent := 100 * float64(part) / float64(whole)
	if percent < 0.05 {
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", percent)
}

// barWidth returns value in percent of full, and at most 100.
func barWidth(value, full float64) float64 { return toHundredths(min(100*value/full, 100)) }
