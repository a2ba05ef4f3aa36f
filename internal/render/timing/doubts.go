package timing

import (
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

const doubtLabel = "In doubt"

// Verdict says how a run did against its budget. With no budget, there are no facts.
func Verdict(budget simulate.Budget, result simulate.Result) (facts term.Facts, passed bool) {
	var figures []string
	for _, limit := range budget.Limits(result.Summary) {
		figures = append(figures, limit.Got)
	}
	totals := listOf(figures)
	verdict := budget.Judge(result)
	switch verdict {
	case simulate.NoBudget:
	case simulate.InBudget:
		facts.Add("In budget", totals)
	case simulate.InDoubt:
		facts.Add("Budget not passed", totals+", but the trace is in doubt; settle the doubt, or give --allow-doubts")
	case simulate.OverBudget:
		for _, breach := range budget.Breaches(result.Summary) {
			facts.Add("Over budget", breach)
		}
	}
	return facts, verdict == simulate.InBudget
}

// DoubtFacts gives each doubt in full, for a report that is read without stderr.
func DoubtFacts(doubts []trace.Doubt) term.Facts {
	var facts term.Facts
	for _, d := range doubts {
		facts.Add(doubtLabel+" ("+d.Kind+")", d.Message)
	}
	return facts
}

// doubtMark is the line that marks a table in doubt, if it is. The evidence is
// left to stderr, so that a terminal shows it once.
func doubtMark(doubts []trace.Doubt) term.Facts {
	if len(doubts) == 0 {
		return nil
	}
	var kinds []string
	for _, d := range doubts {
		kinds = append(kinds, d.Kind)
	}
	text := "These figures may not be the game's (" + strings.Join(kinds, ", ") + "). The warning says what settles it."
	return term.Facts{{Label: doubtLabel, Text: text}}
}
