package timing

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate/verify"
)

// A verifyFigure is a number by which a scenario is compared with its baseline.
type verifyFigure struct {
	name, title, unit string
	of                func(verify.Figures) float64
	scale             float64 // turns it into the unit
	sign              float64 // 1 if more is worse, else -1
}

var verifyFigures = []verifyFigure{
	{verify.LostShare, "lost", "%", func(f verify.Figures) float64 { return f.LostShare }, 100, 1},
	{verify.StutterRate, "stutter", " ms/s", func(f verify.Figures) float64 { return f.StutterRate }, 1, 1},
	{verify.Low1FPS, "1% low", " fps", func(f verify.Figures) float64 { return f.Low1FPS }, 1, -1},
	{verify.Stalls, "stalls", "", func(f verify.Figures) float64 { return float64(f.Stalls) }, 1, 1},
}

// number writes x in the unit, to three significant digits and at most three decimals.
func (f verifyFigure) number(x float64) string {
	x *= f.scale
	if x < 0.1 {
		x = math.Round(x*1e3) / 1e3
	}
	return Significant(x, 3)
}

func (f verifyFigure) value(x float64) string { return f.number(x) + f.unit }

// change gives before, after and the difference, or one value if they would read the same.
func (f verifyFigure) change(c verify.Change) string {
	if f.number(c.Before) == f.number(c.After) && c.OK {
		return f.value(c.After)
	}
	sign := "+"
	if c.After < c.Before {
		sign = "-"
	}
	return fmt.Sprintf("%s → %s (%s%s)", f.number(c.Before), f.value(c.After), sign, f.number(math.Abs(c.After-c.Before)))
}

// in returns a scenario's figure, with its change if it was compared. It is empty if no trace was judged.
func (f verifyFigure) in(s *verify.ScenarioResult) (text string, isWorse bool) {
	for _, c := range s.Changes {
		if c.Name == f.name {
			return f.change(c), !c.OK
		}
	}
	if all := s.Figures(); all.Traces > 0 {
		return f.value(f.of(all)), false
	}
	return "", false
}

// shownFigures leaves out stalls, unless some scenario has or had any.
func (p VerifyPage) shownFigures() []verifyFigure {
	for _, s := range p.Scenarios {
		hadStalls := false
		for _, c := range s.Changes {
			hadStalls = hadStalls || c.Name == verify.Stalls && c.Before > 0
		}
		if hadStalls || s.Figures().Stalls > 0 {
			return verifyFigures
		}
	}
	return verifyFigures[:len(verifyFigures)-1]
}

// mostWorsenedTrace returns the trace to look at when a scenario is worse than the baseline, though each
// trace keeps its budget. Of the figures that are worse it takes the first, and finds the trace in
// which that worsened most. The evidence is that trace's figure.
func mostWorsenedTrace(s *verify.ScenarioResult) (culprit verify.TraceResult, evidence term.Fact, ok bool) {
	index := slices.IndexFunc(verifyFigures, func(f verifyFigure) bool {
		_, isWorse := f.in(s)
		return isWorse
	})
	if index < 0 || len(tracesNotPassed(s)) > 0 {
		return culprit, evidence, false
	}
	f := verifyFigures[index]
	fall := func(t verify.TraceResult) float64 {
		before := f.of(*cmp.Or(t.Before, s.Before))
		if t.Before == nil && f.name == verify.Stalls { // the scenario's stalls are a total, and say nothing of one trace
			before = 0
		}
		return f.sign * (f.of(t.Figures()) - before)
	}
	culprit = slices.MaxFunc(s.Traces, func(a, b verify.TraceResult) int { return cmp.Compare(fall(a), fall(b)) })
	evidence = term.Fact{Label: f.title, Text: f.value(f.of(culprit.Figures()))}
	if culprit.Before != nil {
		evidence.Text += ", was " + f.value(f.of(*culprit.Before))
	}
	if f.name == verify.Stalls {
		evidence.Text += "; in " + culprit.Summary.Stalling.String()
	}
	return culprit, evidence, true
}
