package replay

import (
	"math"
	"slices"
)

const sparklineWidth = 60

// leastDoublings is how often a frame must double from one step to fill a bar.
// Without it, the noise of a steady run would look like hitches.
const leastDoublings = 3

var sparklineBars = []rune("▁▂▃▄▅▆▇█")

// sparkline draws the peaks of a summary in one line, on a logarithmic scale
// that starts at one step. Where peaks share a bar, it shows the highest.
func sparkline(peaks []float64, step float64) string {
	width := min(len(peaks), sparklineWidth)
	doublings := make([]float64, width)
	tallest := float64(leastDoublings)
	for i := range width {
		from := i * len(peaks) / width
		to := (i + 1) * len(peaks) / width
		steps := slices.Max(peaks[from:to]) / step
		doublings[i] = math.Log2(max(steps, 1))
		tallest = max(tallest, doublings[i])
	}
	line := make([]rune, width)
	for i, height := range doublings {
		level := math.Round(height / tallest * float64(len(sparklineBars)-1))
		line[i] = sparklineBars[int(level)]
	}
	return string(line)
}
