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
	Program string // the binary's name, for the commands that it suggests
	Style   term.Style
	// Notes are about the scenario files. The text format leaves them out, since stderr has them in full.
	Notes []string
}

// Warnings returns the first few warnings of the replays, each with its trace's name.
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

// remarks say where the comparison with the baseline is missing, or is between runs of different sizes.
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

// flagHint explains the messages of the trace reader, which speak of flags.
const flagHint = "In a scenario, a setting stands for the flag of its name: column for --column, say."

func (p VerifyPage) hasUnjudgedTrace() bool {
	return slices.ContainsFunc(p.Scenarios, func(s verify.ScenarioResult) bool {
		return slices.ContainsFunc(s.Traces, func(t verify.TraceResult) bool { return t.Status == verify.Unjudged })
	})
}
