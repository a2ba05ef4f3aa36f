package timing

import (
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

const (
	maxBars     = 72
	spikesLabel = "  (spikes)"
)

// minDoublings is how often a frame must double from the floor to fill a bar.
// Without it, the noise of a steady run would look like hitches.
const minDoublings = 3

var barLevels = []rune("▁▂▃▄▅▆▇█")

// shapeLines draws a replay as a chart in text, at most room columns wide. Each bar is the longest
// frame of its interval of time. Below are marks for the spikes, if any, and a time axis.
// A replay of no length has no lines.
func shapeLines(s simulate.Summary, step float64, room int) []string {
	if s.End <= s.Start || len(s.Shape) == 0 {
		return nil
	}
	bars := min(room-len(spikesLabel), maxBars)
	peaks := make([]float64, bars)
	marks := slices.Repeat([]rune{' '}, bars)
	for _, interval := range s.Shape {
		first := min(barAt(interval.Start, s, bars), bars-1)
		last := max(barAt(interval.End, s, bars)-1, first)
		for i := first; i <= last; i++ {
			peaks[i] = max(peaks[i], interval.Peak)
			if interval.HasSpike {
				marks[i] = '^'
			}
		}
	}
	floor := step
	if s.P50Dt > 0 { // or a fast game's spikes would all lie under the floor
		floor = min(step, s.P50Dt)
	}
	lines := []string{drawBars(peaks, floor)}
	if slices.Contains(marks, '^') {
		lines = append(lines, string(marks)+spikesLabel)
	}
	return append(lines, timeAxis(s, bars))
}

// barAt returns the index of the bar whose left edge is nearest to a time in the trace.
func barAt(seconds float64, s simulate.Summary, bars int) int {
	share := (seconds - s.Start) / (s.End - s.Start)
	return int(math.Round(min(max(share, 0), 1) * float64(bars)))
}

// drawBars draws peaks on a logarithmic scale that starts at floor. Where there is no
// frame, as in a stall, it leaves a gap.
func drawBars(peaks []float64, floor float64) string {
	doublings := func(peak float64) float64 { return math.Log2(max(peak, floor)) - math.Log2(floor) }
	tallest := max(doublings(slices.Max(peaks)), minDoublings)
	line := slices.Repeat([]rune{' '}, len(peaks))
	for i, peak := range peaks {
		if peak > 0 {
			level := math.Round(doublings(peak) / tallest * float64(len(barLevels)-1))
			line[i] = barLevels[int(level)]
		}
	}
	return string(line)
}

// maxAxisLabels is how many labels of an axis fit with room between them.
const maxAxisLabels = 6

// timeAxis labels round times, each at the bar in which it falls.
func timeAxis(s simulate.Summary, bars int) string {
	const rounding = 1e-6 // of an interval
	interval := roundInterval((s.End - s.Start) / maxAxisLabels)
	first := math.Ceil(s.Start/interval - rounding)
	axis := ""
	for i := range maxAxisLabels + 1 {
		seconds := (first + float64(i)) * interval
		column := barAt(seconds, s, bars)
		isCrowded := axis != "" && column <= term.Width(axis)
		if seconds > s.End+rounding*interval || isCrowded {
			continue
		}
		axis = term.PadRight(axis, column) + "|" + axisLabel(seconds, interval, s.Timed)
	}
	return axis
}

func axisLabel(seconds, interval float64, timed bool) string {
	if timed && interval >= 1 {
		return strings.TrimSuffix(clock.FormatTime(seconds), ".0")
	}
	return formatPlace(seconds, timed)
}

// roundInterval returns the shortest round number of seconds that is no less than least.
func roundInterval(least float64) float64 {
	const (
		hour     = 3600
		rounding = 1.001
	)
	intervals := []float64{0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800}
	for _, interval := range intervals {
		if interval*rounding >= least {
			return interval
		}
	}
	return math.Ceil(least/hour) * hour
}
