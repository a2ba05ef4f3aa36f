package simulate

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate/clock"
)

// A Budget bounds what a run may drop and lose, and how slowly it may draw. A nil field sets no bound.
type Budget struct {
	Dropped *int64   // ticks
	Lost    *float64 // seconds
	MinFPS  *float64 // the lowest average frame rate
	// AllowDoubts lets a result pass although it has doubts.
	AllowDoubts bool
}

// A Verdict is how a result did against a budget.
type Verdict int

// The verdicts. Only InBudget is a pass.
const (
	NoBudget   Verdict = iota // no bound is set
	InBudget                  // every bound is kept
	OverBudget                // a bound is exceeded, with doubts or without
	InDoubt                   // every bound is kept, but by figures that may not be the game's
)

// Judge holds a result to the budget. A result with doubts can break a budget,
// but passes only if the budget allows doubts.
func (b Budget) Judge(r Result) Verdict {
	switch {
	case b.Dropped == nil && b.Lost == nil && b.MinFPS == nil:
		return NoBudget
	case b.isBrokenBy(r.Summary.Dropped, r.Summary.LostTime) || b.isTooSlow(r.Summary.AvgFPS):
		return OverBudget
	case len(r.Doubts) > 0 && !b.AllowDoubts:
		return InDoubt
	}
	return InBudget
}

// lostSlack keeps the rounding of a long sum from breaking a budget that is met exactly.
const lostSlack = 1e-9

// check refuses a bound that is negative or NaN.
func (b Budget) check() error {
	if b.Dropped != nil && *b.Dropped < 0 {
		return fmt.Errorf("Budget.Dropped is %d; it must be a number of ticks, 0 or more", *b.Dropped)
	}
	if b.MinFPS != nil && (*b.MinFPS < 0 || math.IsNaN(*b.MinFPS)) {
		return fmt.Errorf("Budget.MinFPS is %g; it must be a number of frames a second, 0 or more", *b.MinFPS)
	}
	if b.Lost == nil {
		return nil
	}
	return checkSeconds("Budget.Lost", *b.Lost, math.Inf(1))
}

func (b Budget) dropsTooMany(dropped int64) bool {
	return b.Dropped != nil && dropped > *b.Dropped
}

func (b Budget) losesTooMuch(lost float64) bool {
	return b.Lost != nil && lost > *b.Lost+lostSlack
}

// rateSlack is the share by which rounding may leave a rate under a floor that it meets exactly.
const rateSlack = 1e-9

func (b Budget) isTooSlow(fps float64) bool {
	return b.MinFPS != nil && fps < *b.MinFPS*(1-rateSlack)
}

// longestWall returns the time past which that many frames are sure to be too slow.
func (b Budget) longestWall(frames float64) float64 {
	if b.MinFPS == nil || *b.MinFPS == 0 {
		return math.Inf(1)
	}
	return frames / *b.MinFPS * (1 + 2*rateSlack)
}

// isBrokenBy judges the totals that only grow, so it may be asked before a replay ends.
func (b Budget) isBrokenBy(dropped int64, lost float64) bool {
	return b.dropsTooMany(dropped) || b.losesTooMuch(lost)
}

// Breaches says, in a sentence for each bound that s exceeds, by how much and in which frames.
// No breach is not yet a pass: see [Budget.Judge].
func (b Budget) Breaches(s Summary) []string {
	var breaches []string
	if b.dropsTooMany(s.Dropped) {
		breaches = append(breaches, fmt.Sprintf("%s dropped, %d more than the %d allowed, in %s",
			aegofile.Plural(s.Dropped, "tick"), s.Dropped-*b.Dropped, *b.Dropped, s.Dropping))
	}
	if b.losesTooMuch(s.LostTime) {
		lost := clock.FormatDuration(s.LostTime)
		excess := clock.FormatDuration(s.LostTime - *b.Lost)
		allowed := clock.FormatDuration(*b.Lost)
		breaches = append(breaches, fmt.Sprintf("%s lost, %s more than the %s allowed, in %s", lost, excess, allowed, s.Losing))
	}
	if b.isTooSlow(s.AvgFPS) {
		breaches = append(breaches, fmt.Sprintf("an average of %.3g fps, %.2g less than the %.3g required",
			s.AvgFPS, *b.MinFPS-s.AvgFPS, *b.MinFPS))
	}
	return breaches
}
