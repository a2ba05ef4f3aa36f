package replay

import (
	"math"
	"slices"
)

// sparkline draws the longest frame of each stretch. Its scale is logarithmic, and
// runs from one step to at least eight, so that noise does not look like a hitch.
func sparkline(peaks []float64, step float64) string {
	const columns = 60
	bars := []rune("▁▂▃▄▅▆▇█")
	n := min(len(peaks), columns)
	heights := make([]float64, n)
	for i := range heights {
		heights[i] = math.Log2(max(slices.Max(peaks[i*len(peaks)/n:(i+1)*len(peaks)/n])/step, 1))
	}
	span := max(slices.Max(heights), 3)
	line := make([]rune, n)
	for i, h := range heights {
		line[i] = bars[int(h/span*float64(len(bars)-1)+0.5)]
	}
	return string(line)
}
