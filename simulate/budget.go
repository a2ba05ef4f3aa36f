package simulate

import (
	"fmt"
	"math"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate/clock"
)

// A Budget bounds what a run may drop and lose. A nil field sets no bound.
type Budget struct {
	Dropped *int64   // ticks
	Lost    *float64 // seconds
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
	case b.Dropped == nil && b.Lost == nil:
		return NoBudget
	case b.isBrokenBy(r.Summary.Dropped, r.Summary.LostTime):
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
	return breaches
}
