package timing

import (
	"fmt"
	"math"
	"slices"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/verify"
)

// A verifyFigure says how to write a number by which a scenario is compared with its base.
type verifyFigure struct {
	title, unit string
	scale       float64 // turns it into the unit
	isRelative  bool    // its change is given as a percentage
}

var verifyFigures = map[verify.Figure]verifyFigure{
	verify.MeanFrame:     {"mean frame", " ms", 1e3, true},
	verify.MedianFrame:   {"median frame", " ms", 1e3, true},
	verify.AvgFPS:        {"average", " fps", 1, true},
	verify.P50Dt:         {"median frame", " ms", 1e3, true},
	verify.Low1FPS:       {"1% low", " fps", 1, true},
	verify.StutterRate:   {"stutter", " ms/s", 1, false},
	verify.LostShare:     {"lost", "%", 100, false},
	verify.StallTime:     {"stall time", " s", 1, false},
	verify.Stalls:        {"stalls", "", 1, false},
	verify.Frames:        {"the shortest run", " frames", 1, true},
	verify.EachMeanFrame: {"every trace's mean frame, with a median of", " ms", 1e3, true},
}

// number writes x in the unit, to three significant digits and at most three decimals.
func (f verifyFigure) number(x float64) string {
	x *= f.scale
	if x < 0.1 {
		x = math.Round(x*1e3) / 1e3
	}
	return Significant(x, 3)
}

// describeChange gives before, after and the difference, or one value if they would read the same.
func describeChange(c verify.Change) string {
	f := verifyFigures[c.Name]
	before, after := f.number(c.Before), f.number(c.After)
	if c.Outliers > 0 {
		return fmt.Sprintf("at worst %s → %s%s", f.number(c.WorstBefore), f.number(c.WorstAfter), f.unit)
	}
	if before == after && c.Verdict != verify.Worse {
		return after + f.unit
	}
	sign := "+"
	if c.After < c.Before {
		sign = "-"
	}
	difference := f.number(math.Abs(c.After - c.Before))
	if f.isRelative && c.Before > 0 {
		difference = Significant(100*math.Abs(c.After/c.Before-1), 2) + "%"
	}
	return fmt.Sprintf("%s → %s%s (%s%s)", before, after, f.unit, sign, difference)
}

// figureIn returns a scenario's figure, with its change if it was compared. It is empty if no trace was judged.
func figureIn(s *verify.ScenarioResult, name verify.Figure) (text string, isWorse bool) {
	for _, c := range changesOf(s) {
		if c.Name == verify.AvgFPS { // an old baseline has only that
			c.Name = verify.MeanFrame
			for _, x := range []*float64{&c.Before, &c.After, &c.WorstBefore, &c.WorstAfter} {
				*x = 1 / max(*x, 1e-9)
			}
		}
		if c.Name == name {
			return describeChange(c), c.Verdict == verify.Worse
		}
	}
	x, ok := s.Figure(name)
	if !ok {
		return "", false
	}
	return verifyFigures[name].number(x) + verifyFigures[name].unit, false
}

func changesOf(s *verify.ScenarioResult) []verify.Change {
	if s.Comparison == nil {
		return nil
	}
	return s.Comparison.Changes
}

// shownFigures are those that every scenario's line has. Stalls are among them if some scenario has or had any.
func (p VerifyPage) shownFigures() []verify.Figure {
	shown := []verify.Figure{verify.MeanFrame, verify.Low1FPS, verify.StutterRate, verify.LostShare}
	hadStalls := func(c verify.Change) bool { return c.Name == verify.Stalls && c.Before > 0 }
	for _, s := range p.Scenarios {
		if stalls, _ := s.Figure(verify.Stalls); stalls > 0 || slices.ContainsFunc(changesOf(&s), hadStalls) {
			return append(shown, verify.Stalls)
		}
	}
	return shown
}

// changesWith returns a scenario's changes of one verdict, with the typical frame first.
func changesWith(s *verify.ScenarioResult, verdict verify.Verdict) []verify.Change {
	var first, rest []verify.Change
	for _, c := range changesOf(s) {
		switch {
		case c.Verdict != verdict:
		case c.Name == verify.Frames, c.Name == verify.MeanFrame, c.Name == verify.AvgFPS:
			first = append(first, c)
		default:
			rest = append(rest, c)
		}
	}
	return append(first, rest...)
}

// explainChange says what changed, by how much, how sure that is, and over how many runs.
func explainChange(s *verify.ScenarioResult, c verify.Change) string {
	text := verifyFigures[c.Name].title + " " + describeChange(c)
	runs := describeRuns(s)
	if c.Outliers > 0 {
		runs = fmt.Sprintf("%d of %s", c.Outliers, words.Plural(s.Comparison.RunsAfter, unitOf(s)))
	}
	switch {
	case c.P == 0 && c.Outliers == 0:
		return text
	case c.P == 0, s.Comparison.HasFewRuns:
		return text + ", in " + runs
	case c.P < 1e-3:
		return text + ", in " + runs + " (p < 0.001)"
	}
	return fmt.Sprintf("%s, in %s (p = %s)", text, runs, Significant(c.P, 1))
}
