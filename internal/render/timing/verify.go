// Package gate writes the report of `aego verify`: as text, Markdown, JSON or JUnit.
package timing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/verify"
)

// A VerifyPage is a report, and what it takes to write it.
type VerifyPage struct {
	*verify.Report
	Program string // the binary's name, for the commands that it suggests
	Style   term.Style
	// Notes are about the scenario files. Text leaves them out, since stderr has them in full.
	Notes []string
}

// Warnings returns the first few that the replays gave, each with its trace's name.
func (p VerifyPage) Warnings() []string {
	const few = 5
	var warnings []string
	for _, s := range p.Scenarios {
		for _, t := range s.Traces {
			for _, warning := range t.Warnings {
				warnings = append(warnings, t.Info.Name+": "+warning)
			}
		}
	}
	if more := len(warnings) - few; more > 1 {
		warnings = append(warnings[:few], fmt.Sprintf("and %d more; --format json has them all", more))
	}
	return warnings
}

// headline says in a sentence how the whole run did.
func (p VerifyPage) headline() string {
	var scenarios [verify.Unjudged + 1]int
	var allTraces, uncompared int
	for _, s := range p.Scenarios {
		scenarios[s.Status()]++
		allTraces += len(s.Traces)
		if p.HasBaseline && s.Changes == nil {
			uncompared++
		}
	}
	all := words.Plural(len(p.Scenarios), "scenario")
	if scenarios[verify.Passed] == len(p.Scenarios) {
		text := fmt.Sprintf("%s passed, with %s", all, words.Plural(allTraces, "trace"))
		if p.Err != nil {
			text = "Not verified, although " + text
		}
		if uncompared > 0 && p.Err == nil {
			text += fmt.Sprintf("; %d had no baseline", uncompared)
		}
		return text
	}
	var parts []string
	if n := scenarios[verify.Failed]; n > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s failed", n, all))
	}
	if n := scenarios[verify.Unjudged]; n > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s could not be judged", n, all))
	}
	return strings.Join(parts, ", and ")
}

// outcome says in a few words how a scenario did.
func (p VerifyPage) outcome(s *verify.ScenarioResult) string {
	var count [verify.Unjudged + 1]int
	var broken []string
	isInDoubt := false
	for _, t := range s.Traces {
		count[t.Status]++
		isInDoubt = isInDoubt || len(t.Doubts) > 0
		for _, l := range t.Limits {
			if !l.OK && !slices.Contains(broken, l.Name) {
				broken = append(broken, l.Name)
			}
		}
	}
	over := count[verify.Failed]
	unjudged := count[verify.Unjudged]
	all := words.Plural(len(s.Traces), "trace")
	var parts []string
	add := func(holds bool, text string) {
		if holds {
			parts = append(parts, text)
		}
	}
	add(s.Err != nil, "cannot be run")
	add(s.Mistake != nil, "has errors")
	add(over > 0, fmt.Sprintf("%d of %s over budget (%s)", over, all, strings.Join(broken, ", ")))
	add(unjudged > 0, fmt.Sprintf("%d of %s not judged", unjudged, all))
	add(s.IsWorse(), "worse than the baseline")
	add(parts == nil, all)
	wasRun := len(s.Traces) > 0
	add(wasRun && !s.Budget.HasLimits(), "no budget")
	add(wasRun && s.Project == "" && s.Config.Model.ReadsProject, "no project, so the defaults")
	add(isInDoubt && s.Budget.AllowDoubts, "in doubt but allowed")
	return strings.Join(append(parts, p.remarks(s)...), ", ")
}

// remarks say where the comparison with the baseline is missing, or is not of like with like.
func (p VerifyPage) remarks(s *verify.ScenarioResult) []string {
	switch {
	case !p.HasBaseline:
		return nil
	case s.Before == nil:
		return []string{"not in the baseline"}
	case s.Before.Traces == 0:
		return []string{"not compared, as the baseline could not measure it"}
	case s.Changes == nil:
		return nil
	}
	var remarks []string
	if len(s.Traces) < s.Before.Traces {
		remarks = append(remarks, fmt.Sprintf("the baseline has %d traces", s.Before.Traces))
	}
	if s.Figures().WallTime < s.Before.WallTime/2 {
		remarks = append(remarks, "under half as long as in the baseline")
	}
	return remarks
}

// HasRemarks reports whether the text says something of the baseline that a pass alone would not.
func (p VerifyPage) HasRemarks() bool {
	return len(p.Gone) > 0 || slices.ContainsFunc(p.Scenarios, func(s verify.ScenarioResult) bool { return p.remarks(&s) != nil })
}

// unpassed returns the traces that did not pass: first those not judged, then the costliest.
func unpassed(s *verify.ScenarioResult) []verify.TraceResult {
	traces := slices.DeleteFunc(slices.Clone(s.Traces), func(t verify.TraceResult) bool { return t.Status == verify.Passed })
	slices.SortStableFunc(traces, func(a, b verify.TraceResult) int {
		return cmp.Or(cmp.Compare(b.Status, a.Status), byCost(b, a))
	})
	return traces
}

func byCost(a, b verify.TraceResult) int {
	cost := func(t verify.TraceResult) float64 {
		if t.Worst == nil {
			return 0
		}
		return t.Worst.Cost
	}
	return cmp.Compare(cost(a), cost(b))
}

// suspect returns the trace to look at when a scenario is worse than the baseline, though each
// trace keeps its budget: the one in which the first such figure fell off most. Its fact gives that figure.
func suspect(s *verify.ScenarioResult) (culprit verify.TraceResult, evidence term.Fact, ok bool) {
	worse := slices.IndexFunc(figures, func(f verifyFigure) bool {
		_, isWorse := f.in(s)
		return isWorse
	})
	if worse < 0 || len(unpassed(s)) > 0 {
		return culprit, evidence, false
	}
	f := figures[worse]
	fall := func(t verify.TraceResult) float64 {
		before := f.of(*cmp.Or(t.Before, s.Before))
		if t.Before == nil && f.name == verify.Stalls { // the scenario's are a total
			before = 0
		}
		return f.worse * (f.of(t.Figures()) - before)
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

// An account is a trace that is worth a look, and why.
type account struct {
	verify.TraceResult
	facts term.Facts
}

func accountsOf(s *verify.ScenarioResult) []account {
	if t, evidence, ok := suspect(s); ok {
		return []account{{t, append(term.Facts{evidence}, traceFacts(t)...)}}
	}
	var accounts []account
	for _, t := range unpassed(s) {
		accounts = append(accounts, account{t, traceFacts(t)})
	}
	return accounts
}

// flagHint explains the messages of the trace reader, which speak of flags.
const flagHint = "In a scenario, a setting stands for the flag of its name: column for --column, say."

func (p VerifyPage) hasUnjudgedTrace() bool {
	return slices.ContainsFunc(p.Scenarios, func(s verify.ScenarioResult) bool {
		return slices.ContainsFunc(s.Traces, func(t verify.TraceResult) bool { return t.Status == verify.Unjudged })
	})
}
