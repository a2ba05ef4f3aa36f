package htmlreport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate/clock"
)

// side is the width and height of the square in which a chart is drawn.
const side = 1000

// A chart is an SVG square that the page stretches. Its text stands outside the
// SVG, placed in percent, so that it keeps its size.
type chart struct {
	ID, Title, Note string
	Shapes          []shape
	Ticks, Limits   []label // placed from the top
	Frames          []label // placed from the left
}

// A shape is an SVG path, with its CSS class and its name in the legend.
type shape struct{ Class, Path, Name string }

type label struct {
	At          float64 // in percent
	Text, Class string
}

// A scale maps a value to its distance from the top of the square.
type scale func(float64) float64

// label returns a label at the height of value.
func (y scale) label(value float64, text, class string) label {
	return label{At: toHundredths(y(value) / side * 100), Text: text, Class: class}
}

func toHundredths(x float64) float64 { return math.Round(x*100) / 100 }

// roundFactors times a power of ten are the values that an axis is marked at.
var roundFactors = []float64{1, 2, 5}

// roundStep returns the smallest round value that cuts span into at most that many parts.
func roundStep(span float64, parts int) float64 {
	power := math.Floor(math.Log10(span / float64(parts)))
	unit := math.Pow10(int(power))
	for _, factor := range roundFactors {
		if unit*factor*float64(parts) >= span {
			return unit * factor
		}
	}
	return unit * 10
}

// linearAxis covers low to high in round steps of at least finest.
func linearAxis(low, high, finest float64, text func(float64) string) (scale, []label) {
	const (
		parts = 4
		slack = 1e-6 // of a step, so that a rounding error does not add a whole one
	)
	step := max(roundStep(max(high-low, finest), parts), finest)
	bottom := math.Floor(low/step + slack)
	top := max(math.Ceil(high/step-slack), 1)
	y := scale(func(value float64) float64 { return side * (top - value/step) / (top - bottom) })
	var ticks []label
	for i := bottom; i <= top; i++ {
		ticks = append(ticks, y.label(i*step, text(i*step), ""))
	}
	return y, ticks
}

// logTimeAxis covers shortest to longest seconds. What is shorter lies on the bottom edge.
func logTimeAxis(shortest, longest float64) (scale, []label) {
	const crowdedPowers = 3 // over this many powers of ten, only the powers are marked
	low := math.Log10(shortest)
	high := math.Log10(longest)
	y := scale(func(seconds float64) float64 { return min(side*(high-math.Log10(seconds))/(high-low), side) })
	factors := roundFactors
	if high-low >= crowdedPowers {
		factors = []float64{1}
	}
	var ticks []label
	for power := math.Floor(low); power <= high; power++ {
		for _, factor := range factors {
			seconds := factor * math.Pow10(int(power))
			if y(seconds) >= 0 && y(seconds) < side {
				ticks = append(ticks, y.label(seconds, clock.FormatDuration(seconds), ""))
			}
		}
	}
	return y, ticks
}

// frameAxis labels round frame numbers, each at the middle of its frame. Frames
// that the trace leaves out take no room, and get no label.
func frameAxis(stretches []stretch) []label {
	const (
		parts     = 8
		rightEdge = 98 // percent; a label further right would hang over the chart
	)
	first := stretches[0].First
	last := stretches[len(stretches)-1].Last
	step := int64(max(roundStep(float64(last-first+1), parts), 1))
	firstRound := (first + step - 1) / step * step
	var labels []label
	for frame := firstRound; frame <= last; frame += step {
		at, isDrawn := placeOf(stretches, frame)
		if isDrawn && at < rightEdge {
			labels = append(labels, label{At: at, Text: terminal.Grouped(frame)})
		}
	}
	return labels
}

// placeOf returns how far from the left a frame is, in percent. The frame must not
// be past the last stretch.
func placeOf(stretches []stretch, frame int64) (at float64, isDrawn bool) {
	i := slices.IndexFunc(stretches, func(s stretch) bool { return s.Last >= frame })
	s := stretches[i]
	// The last stretch is drawn as wide as the others, though it may be shorter.
	span := max(s.Last-s.First+1, stretches[0].frames)
	within := (float64(frame-s.First) + 0.5) / float64(span)
	return toHundredths((float64(i) + within) / float64(len(stretches)) * 100), frame >= s.First
}

// barsPath draws a bar for each stretch for which extent gives a top above its bottom.
func barsPath(stretches []stretch, extent func(stretch) (top, bottom float64)) string {
	const mostSpaced = 120 // more bars than this are too thin for gaps between them
	width := side / float64(len(stretches))
	gap := 0.0
	if len(stretches) <= mostSpaced {
		gap = width * 0.1
	}
	var path strings.Builder
	for i, s := range stretches {
		if top, bottom := extent(s); top < bottom {
			left := float64(i)*width + gap
			// From the bottom left corner: up, across, down, and back.
			fmt.Fprintf(&path, "M%.2f %.1fV%.1fh%.2fV%.1fz", left, bottom, top, width-2*gap, bottom)
		}
	}
	return path.String()
}

// linePath draws a line from zero through the value at the end of each stretch.
func linePath(stretches []stretch, y scale, value func(stretch) float64) string {
	var path strings.Builder
	fmt.Fprintf(&path, "M0 %.1f", y(0))
	for i, s := range stretches {
		right := float64(i+1) * side / float64(len(stretches))
		fmt.Fprintf(&path, "L%.2f %.1f", right, y(value(s)))
	}
	return path.String()
}
