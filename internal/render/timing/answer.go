package timing

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// An Answer says whether anything is wrong with a run, and where. The table,
// Markdown and HTML all open their results with it.
type Answer struct {
	Verdict  string
	Tone     term.Tone          // Bad for a problem, Good for none, Doubtful for none with a caveat
	Findings []simulate.Finding // those that are not ignored
	Worst    List               // the costliest episodes
	Cause    Cause              // of the costliest episode, unless a finding has said it all
}

// Answer judges a result, leaving out the findings that --ignore hides.
func (s Setup) Answer(result simulate.Result) Answer {
	var problems, ignored []string
	for _, finding := range result.Findings {
		switch {
		case s.ignores(finding.Kind):
			ignored = append(ignored, finding.Kind)
		case IsProblem(finding):
			problems = append(problems, finding.Kind)
		}
	}
	answer := Answer{Findings: s.shownFindings(result), Worst: s.listEpisodes(result)}
	ranked := s.RankedEpisodes(result)
	if len(ranked) > 0 && !repeatsCause(answer.Findings, ranked[0]) {
		answer.Cause = s.CauseOf(ranked[0], result.Summary.Timed)
	}
	answer.Verdict, answer.Tone = s.verdictOn(result, problems, ignored)
	return answer
}

// IsProblem tells a problem, which the player felt, from a note.
func IsProblem(f simulate.Finding) bool { return f.Severity == simulate.Problem }

func (s Setup) ignores(kind string) bool { return slices.Contains(s.Ignored, kind) }

// shownFindings returns the result's findings that are not ignored.
func (s Setup) shownFindings(result simulate.Result) []simulate.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f simulate.Finding) bool { return s.ignores(f.Kind) })
}

// verdictOn sums a result up in a sentence. It takes the kinds of the problems that are shown,
// and of the findings that are ignored.
func (s Setup) verdictOn(result simulate.Result, problems, ignored []string) (string, term.Tone) {
	var caveats []string
	if len(result.Doubts) > 0 {
		caveats = append(caveats, "the trace is in doubt")
	}
	if len(ignored) > 0 {
		caveats = append(caveats, "--ignore mutes what was found of "+words.And(ignored))
	}
	switch {
	case len(problems) > 0:
		verdict := words.Plural(len(problems), "problem") + ": " + words.And(problems)
		if len(caveats) > 0 {
			verdict += "; " + words.And(caveats)
		}
		return verdict + ".", term.Bad
	case len(caveats) > 0:
		return "No problem to show, but " + words.And(caveats) + ".", term.Doubtful
	case result.Summary.Stalls > 0:
		return "No problems, apart from " + words.Plural(result.Summary.Stalls, "stall") + " left out: " + describeHeldRate(result.Summary) + ".", term.Good
	default:
		return "No problems: " + describeHeldRate(result.Summary) + ".", term.Good
	}
}

// repeatsCause reports whether a finding has said all that the capture knows of an episode.
func repeatsCause(findings []simulate.Finding, e simulate.Episode) bool {
	if e.Cause == nil || e.Cause.Name != "" && len(e.Cause.Zones) > 1 {
		return false
	}
	return slices.ContainsFunc(findings, func(f simulate.Finding) bool { return strings.Contains(f.Account, e.Cause.Detail) })
}

// BudgetFacts says how a run did against its budget. With no budget, there are no facts.
func BudgetFacts(budget simulate.Budget, result simulate.Result) (facts term.Facts, passed bool) {
	var figures []string
	for _, limit := range budget.Limits(result.Summary) {
		figures = append(figures, limit.Got)
	}
	totals := words.And(figures)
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
		facts.Add(doubtLabel(d.Kind), d.Message)
	}
	return facts
}

// traceDoubtNotice is the doubtNotice of one replay.
func traceDoubtNotice(doubts []trace.Doubt) term.Facts {
	return doubtNotice("These figures", convert(doubts, func(d trace.Doubt) string { return d.Kind }))
}

// doubtNotice returns the line that marks figures as in doubt, or nothing if there are no kinds of doubt.
// The evidence is left to stderr, so that a terminal shows it once.
func doubtNotice(figures string, kinds []string) term.Facts {
	if len(kinds) == 0 {
		return nil
	}
	text := figures + " may not be the game's (" + strings.Join(kinds, ", ") + "). The warning says what settles it."
	return term.Facts{{Label: "In doubt", Text: text}}
}

func doubtLabel(kind string) string { return "In doubt (" + kind + ")" }
