package timing

import (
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
	// Rerun holds the flags that run the game again in the same way, if it was run. Keeps is set if its traces were saved.
	Rerun []Flag
	Keeps bool
	// FromRoot names a path from the root of its repository.
	FromRoot func(path string) string
	Program  string // the binary's name, for the commands that it suggests
	Style    term.Style
	// Notes are about the scenario files. The text format leaves them out, since stderr has them in full.
	Notes []string
}

// A Flag is one of a command line, with its value.
type Flag struct {
	Name, Value string
	IsPath      bool
}

// headline says in a sentence how the whole run did.
func (p VerifyPage) headline() string {
	var scenarios [verify.Unjudged + 1]int
	var measured, uncompared int
	for _, s := range p.Scenarios {
		scenarios[s.Status()]++
		switch {
		case s.IsOnlyMeasured():
			measured++
		case s.BaseErr != nil:
			uncompared++
		}
	}
	all := words.Plural(len(p.Scenarios), "scenario")
	passed := scenarios[verify.Passed] - measured
	var parts []string
	add := func(count int, text string) {
		if count > 0 {
			parts = append(parts, text)
		}
	}
	if scenarios[verify.Passed] < len(p.Scenarios) {
		add(scenarios[verify.Failed], fmt.Sprintf("%d of %s failed", scenarios[verify.Failed], all))
		add(scenarios[verify.Unjudged], fmt.Sprintf("%d of %s could not be judged", scenarios[verify.Unjudged], all))
		return strings.Join(parts, ", and ")
	}
	add(passed, words.Plural(passed, "scenario")+" passed")
	add(measured, words.Plural(measured, "scenario")+" only measured, with no limit and no base")
	add(uncompared, fmt.Sprintf("%d not compared with a base", uncompared))
	if p.Err != nil {
		return "Not verified: " + strings.Join(parts, "; ")
	}
	return strings.Join(parts, "; ")
}

// unitOf returns what a scenario's traces are called.
func unitOf(s *verify.ScenarioResult) string {
	if s.Play != nil {
		return "run"
	}
	return "trace"
}

// outcome says in a few words how a scenario did.
func outcome(s *verify.ScenarioResult) string {
	var over, crashed, unjudged int
	isInDoubt := false
	for _, t := range s.Traces {
		isInDoubt = isInDoubt || len(t.Doubts) > 0
		switch {
		case t.Status == verify.Unjudged:
			unjudged++
		case t.Status == verify.Failed && t.Err != nil:
			crashed++
		case t.Status == verify.Failed:
			over++
		}
	}
	all := words.Plural(len(s.Traces), unitOf(s))
	var parts []string
	add := func(holds bool, text string) {
		if holds {
			parts = append(parts, text)
		}
	}
	c := s.Comparison
	add(s.Err != nil, "cannot be run")
	add(s.Mistake != nil, "has errors")
	add(crashed > 0, "the game failed")
	add(over > 0, fmt.Sprintf("%d of %s over budget (%s)", over, all, strings.Join(s.BrokenLimits(), ", ")))
	add(unjudged > 0, fmt.Sprintf("%d of %s not judged", unjudged, all))
	add(c.IsWorse(), "worse than the base")
	add(isTooNoisy(s), "too noisy to judge")
	if parts == nil && c != nil {
		all = describeRuns(s)
	}
	add(parts == nil, all)
	add(s.Status() == verify.Passed && !s.Budget.HasLimits(), "no budget")
	add(isInDoubt && s.Budget.AllowDoubts, "in doubt but allowed")
	add(s.BaseErr != nil, "not compared")
	return strings.Join(parts, ", ")
}

func isTooNoisy(s *verify.ScenarioResult) bool {
	return s.Comparison != nil && s.Comparison.IsTooNoisy && !s.Comparison.IsWorse()
}

// describeRuns says how many runs a comparison had on each side.
func describeRuns(s *verify.ScenarioResult) string {
	c := s.Comparison
	runs := words.Plural(c.RunsAfter, unitOf(s))
	if c.RunsAfter == c.RunsBefore {
		return runs + " each"
	}
	return fmt.Sprintf("%s against the base's %d", runs, c.RunsBefore)
}

// remarks say what a scenario's result does not cover, and what its traces warn of. Every format shows them.
func remarks(s *verify.ScenarioResult) []string {
	var list []string
	add := func(holds bool, format string, args ...any) {
		if holds {
			list = append(list, fmt.Sprintf(format, args...))
		}
	}
	add(len(s.Traces) > 0 && s.Project == "" && s.Config.Model.ReadsProject, "there is no project above it, so the defaults apply")
	add(s.BaseErr != nil, "not compared: %v", s.BaseErr)
	add(s.RenamedFrom != "", "compared with %s, which had the same traces or arguments", s.RenamedFrom)
	if c := s.Comparison; c != nil {
		isPattern := s.Traces[0].Info.IsPattern() // which has no noise
		add(c.HasFewRuns && !isPattern, "under 3 %ss on a side cannot show the noise, so only a large change fails; add more", unitOf(s))
		add(c.IsOld, "the baseline is from an earlier release, so stutter and stall time are not compared; store it again")
		add(c.Hidden > c.Tolerance && s.Status() == verify.Passed, "the noise could hide a slowdown of up to %s%%", Significant(100*c.Hidden, 2))
	}
	for _, b := range s.Breaches() {
		add(!b.Fails, "%s was broken in %d of %d runs, which is under half", b.Limit, b.Traces, len(s.Traces))
	}
	return append(list, traceRemarks(s)...)
}

// traceRemarks gives the streams that were read, and the first few warnings. One that traces share is given once.
func traceRemarks(s *verify.ScenarioResult) []string {
	const few = 5
	var list []string
	seen := map[string]bool{}
	add := func(t verify.TraceResult, key, text string) {
		if !seen[key] {
			seen[key] = true
			list = append(list, t.File+": "+text)
		}
	}
	for _, t := range s.Traces {
		if stream := t.Info.Stream; stream != "" {
			process, _, _ := strings.Cut(stream, ",") // each capture has another PID
			add(t, process, "read the stream "+stream)
		}
		for _, warning := range t.Warnings {
			add(t, warning, warning)
		}
	}
	if more := len(list) - few; more > 1 {
		list = append(list[:few], fmt.Sprintf("and %d more; --format json has them all", more))
	}
	return list
}

// HasRemarks reports whether the text says something that a pass alone would not.
func (p VerifyPage) HasRemarks() bool {
	return len(p.Gone) > 0 || slices.ContainsFunc(p.Scenarios, func(s verify.ScenarioResult) bool {
		return remarks(&s) != nil || scenarioFacts(&s) != nil
	})
}

// flagHint explains the messages of the trace reader, which speak of flags.
const flagHint = "In a scenario, a setting stands for the flag of its name: column for --column, say."

var settingsFlag = words.Pattern(`--(column|unit|process|skip|until|stall|step-cost)\b`)

// needsFlagHint reports whether a message names a flag that only a scenario can give here.
func (p VerifyPage) needsFlagHint() bool {
	namesFlag := func(fact term.Fact) bool { return settingsFlag().MatchString(fact.Text) }
	return slices.ContainsFunc(p.Scenarios, func(s verify.ScenarioResult) bool {
		return slices.ContainsFunc(traceReports(&s), func(t traceReport) bool { return slices.ContainsFunc(t.facts, namesFlag) })
	})
}
