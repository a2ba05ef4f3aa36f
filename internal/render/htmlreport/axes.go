package htmlreport

import (
	"math"

	"github.com/aego-tools/aego/simulate/clock"
)

// A label is a text at a place on an axis.
type label struct {
	At   float64 // in percent: from the left, or from the bottom
	Text string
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

// A lengthAxis gives a frame's length its height. It is the same at every zoom and in
// every lane, so that heights can be compared. assets/draw.js mirrors height.
type lengthAxis struct {
	Bottom float64 `json:"bottom"` // in seconds; above 0 if the axis is logarithmic
	Top    float64 `json:"top"`
}

// newLengthAxis covers frames of up to longest seconds. It is linear, unless that would flatten the typical ones.
func newLengthAxis(typical, longest float64) lengthAxis {
	const (
		// A clean run fills the lower third, and does not look like a wall.
		minTop = 0.05
		// A logarithmic axis cannot reach a frame of no length.
		minTypical = 1e-3
		maxLinear  = 12 // times the typical frame
		roomAbove  = 1.15
	)
	typical = max(typical, minTypical)
	if longest <= max(maxLinear*typical, minTop) {
		return lengthAxis{Top: max(longest*roomAbove, minTop)}
	}
	return lengthAxis{Bottom: typical / 3, Top: longest * roomAbove * roomAbove}
}

// IsLogarithmic reports whether equal heights stand for equal factors.
func (a lengthAxis) IsLogarithmic() bool { return a.Bottom > 0 }

// height returns a share of the chart, from 0 to 1.
func (a lengthAxis) height(seconds float64) float64 {
	if !a.IsLogarithmic() {
		return seconds / a.Top
	}
	return math.Log(max(seconds/a.Bottom, 1)) / math.Log(a.Top/a.Bottom)
}

func (a lengthAxis) label(seconds float64, text string) label {
	return label{At: toHundredths(100 * a.height(seconds)), Text: text}
}

// Ticks returns the labels at round lengths.
func (a lengthAxis) Ticks() []label {
	var ticks []label
	for _, seconds := range a.roundLengths() {
		if seconds > a.Bottom && seconds <= a.Top {
			ticks = append(ticks, a.label(seconds, clock.FormatDuration(seconds)))
		}
	}
	return ticks
}

func (a lengthAxis) roundLengths() []float64 {
	const (
		parts         = 6
		crowdedPowers = 2.4 // over this many powers of ten, only the powers are marked
	)
	var lengths []float64
	if !a.IsLogarithmic() {
		for i := range parts {
			lengths = append(lengths, float64(i+1)*roundStep(a.Top, parts))
		}
		return lengths
	}
	factors := roundFactors
	if math.Log10(a.Top/a.Bottom) > crowdedPowers {
		factors = []float64{1}
	}
	for power := math.Floor(math.Log10(a.Bottom)); power <= math.Log10(a.Top); power++ {
		for _, factor := range factors {
			lengths = append(lengths, factor*math.Pow10(int(power)))
		}
	}
	return lengths
}

// A timeAxis is the part of the trace that the report covers, in seconds.
type timeAxis struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

// share returns how far from the left a time is, from 0 to 1.
func (a timeAxis) share(seconds float64) float64 { return (seconds - a.From) / (a.To - a.From) }

// Ticks returns the labels of the overview. The script makes its own as it zooms.
func (a timeAxis) Ticks() []label {
	const parts = 6
	span := a.To - a.From
	step := 3600 * roundStep(span/3600, parts)
	for _, round := range []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600} {
		if round*parts >= span {
			step = round
			break
		}
	}
	var ticks []label
	for i := range parts + 1 {
		if at := (math.Ceil(a.From/step) + float64(i)) * step; at <= a.To {
			ticks = append(ticks, label{At: toHundredths(100 * a.share(at)), Text: clock.FormatTime(at)})
		}
	}
	return ticks
}
