package htmlreport

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate/clock"
)

// A chart is drawn in a square of 1000 units that the page stretches. Its text
// stands outside the SVG, placed in percent, so that it keeps its size.
type chart struct {
	ID, Title, Note string
	Shapes          []shape
	Ticks, Limits   []label // from the top
	Frames          []label // from the left
}

type shape struct{ Class, Path, Name string }

type label struct {
	At          float64
	Text, Class string
}

const side = 1000

// A scale maps a value to its distance from the top.
type scale func(float64) float64

func addLabel(list *[]label, y scale, value float64, text, class string) {
	*list = append(*list, label{round2(y(value) / side * 100), text, class})
}

func round2(x float64) float64 { return math.Round(x*100) / 100 }

// bars returns a bar for each stretch for which span gives a top above its bottom.
func bars(stretches []stretch, span func(stretch) (top, bottom float64)) string {
	var b strings.Builder
	w, gap := side/float64(len(stretches)), 0.0
	if len(stretches) <= 120 {
		gap = w * 0.1
	}
	for i, s := range stretches {
		if top, bottom := span(s); top < bottom {
			fmt.Fprintf(&b, "M%.2f %.1fV%.1fh%.2fV%.1fz", float64(i)*w+gap, bottom, top, w-2*gap, bottom)
		}
	}
	return b.String()
}

func line(stretches []stretch, y scale, value func(stretch) float64) string {
	var b strings.Builder
	fmt.Fprintf(&b, "M0 %.1f", y(0))
	for i, s := range stretches {
		fmt.Fprintf(&b, "L%.2f %.1f", float64(i+1)*side/float64(len(stretches)), y(value(s)))
	}
	return b.String()
}

// roundStep returns 1, 2 or 5 times a power of ten that cuts span into at most n parts.
func roundStep(span float64, n int) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(span / float64(n)))))
	for _, factor := range []float64{1, 2, 5} {
		if unit*factor*float64(n) >= span {
			return unit * factor
		}
	}
	return unit * 10
}

// linear gives the chart an axis that covers low to high in steps of at least finest.
func (c *chart) linear(low, high, finest float64, text func(float64) string) scale {
	step := max(roundStep(max(high-low, finest), 4), finest)
	bottom, top := math.Floor(low/step+1e-6), max(math.Ceil(high/step-1e-6), 1)
	y := func(v float64) float64 { return side * (top - v/step) / (top - bottom) }
	for i := bottom; i <= top; i++ {
		addLabel(&c.Ticks, y, i*step, text(i*step), "")
	}
	return y
}

func (c *chart) frameAxis(stretches []stretch) {
	first, last := stretches[0].First, stretches[len(stretches)-1].Last
	step := int64(max(roundStep(float64(last-first+1), 8), 1))
	span := float64(int64(len(stretches)) * stretches[0].frames())
	for frame := (first + step - 1) / step * step; frame <= last; frame += step {
		if at := round2((float64(frame-first) + 0.5) / span * 100); at < 98 { // else it would hang over the edge
			c.Frames = append(c.Frames, label{At: at, Text: terminal.Grouped(frame)})
		}
	}
}

func frameTimeChart(stretches []stretch, l clock.Limits, pace float64) chart {
	c := chart{ID: "frame-time", Title: "Frame time", Note: "Logarithmic."}
	if pace = cmp.Or(pace, 1); pace != 1 {
		c.Note += fmt.Sprintf(" The limits are those at time scale %s, the highest reached.", terminal.Significant(pace, 4))
	}
	clamp, drop := l.MaxDelta, l.DropsFrom(pace)
	if l.ScaledDelta {
		clamp /= pace
	}
	low, high := l.Step/max(pace, 1), max(min(max(clamp, drop), 1e4), l.Step)
	for _, s := range stretches {
		low, high = min(low, max(s.sum/float64(s.frames()), 1e-4)), max(high, s.Peak)
	}
	low, high = math.Log10(low/2), math.Log10(high*1.6)
	y := func(v float64) float64 { return min(side*(high-math.Log10(v))/(high-low), side) }
	for power := math.Floor(low); power <= high; power++ {
		for _, factor := range []float64{1, 2, 5} {
			if v := factor * math.Pow10(int(power)); y(v) >= 0 && y(v) < side && (high-low < 3 || factor == 1) {
				addLabel(&c.Ticks, y, v, terminal.Duration(v), "")
			}
		}
	}
	if clamp > 0 {
		addLabel(&c.Limits, y, clamp, fmt.Sprintf("clamped above %s (%s)", terminal.Duration(clamp), l.DeltaSetting), "clamp")
	}
	if drop > 0 {
		addLabel(&c.Limits, y, drop, fmt.Sprintf("ticks can drop above %s (%s)", terminal.Duration(drop), l.StepsSetting), "drop")
	}
	peaks := func(troubled bool) string {
		return bars(stretches, func(s stretch) (float64, float64) {
			if s.Troubled != troubled {
				return 0, 0
			}
			return y(s.Peak), side
		})
	}
	c.Shapes = []shape{{"calm", peaks(false), "frame"}, {"hit", peaks(true), "clamped or dropping"}}
	if n := stretches[0].frames(); n > 1 {
		c.Note += fmt.Sprintf(" Each bar is the longest of %s frames.", terminal.Grouped(n))
		c.Shapes = append(c.Shapes, shape{Class: "mean", Name: "mean", Path: bars(stretches, func(s stretch) (float64, float64) { return y(s.sum / float64(s.frames())), side })})
	}
	return c
}

func stepsChart(stretches []stretch) chart {
	c := chart{ID: "steps", Title: "Fixed steps and dropped ticks"}
	if stretches[0].frames() > 1 {
		c.Note = "Each bar is the most in one frame."
	}
	most := int64(1)
	for _, s := range stretches {
		most = max(most, s.Owed)
	}
	y := c.linear(0, float64(most), 1, func(v float64) string { return terminal.Grouped(int64(v)) })
	c.Shapes = []shape{
		{"calm", bars(stretches, func(s stretch) (float64, float64) { return y(float64(s.Steps)), side }), "steps run"},
		{"hit", bars(stretches, func(s stretch) (float64, float64) { return y(float64(s.Owed)), y(float64(s.Steps)) }), "ticks dropped"},
	}
	return c
}

func lagChart(stretches []stretch) chart {
	c := chart{ID: "lag", Title: "Behind the wall clock", Note: "Pauses and slow motion count here too."}
	low, high := 0.0, 0.0
	for _, s := range stretches {
		low, high = min(low, s.GameLag, s.FixedLag), max(high, s.GameLag, s.FixedLag)
	}
	y := c.linear(low, high, 0.01, func(v float64) string {
		if v < 0 {
			return "−" + terminal.Duration(-v)
		}
		return terminal.Duration(math.Abs(v))
	})
	c.Shapes = []shape{
		{"game", line(stretches, y, func(s stretch) float64 { return s.GameLag }), "game time"},
		{"fixed", line(stretches, y, func(s stretch) float64 { return s.FixedLag }), "fixed time"},
	}
	return c
}
