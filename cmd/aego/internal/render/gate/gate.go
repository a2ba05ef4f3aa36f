// Package gate writes the report of `aego verify`: as text, Markdown, JSON or JUnit.
package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/simulate/verify"
)

// A Page is a report, and what it takes to write it.
type Page struct {
	*verify.Report
	Program string // the binary's name, for the commands that it suggests
	Style   terminal.Style
}

// Warnings returns the first few that the replays gave, each with its trace's name.
func (p Page) Warnings() []string {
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
func (p Page) headline() string {
	var scenarios [verify.Unjudged + 1]int
	allTraces := 0
	for _, s := range p.Scenarios {
		scenarios[s.Status()]++
		allTraces += len(s.Traces)
	}
	all := aegofile.Plural(len(p.Scenarios), "scenario")
	if scenarios[verify.Passed] == len(p.Scenarios) {
		text := fmt.Sprintf("%s passed, with %s", all, aegofile.Plural(allTraces, "trace"))
		if p.Err != nil {
			text = "Not verified, although " + text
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
func (p Page) outcome(s *verify.ScenarioResult) string {
	var over, unjudged int
	for _, t := range s.Traces {
		switch t.Status {
		case verify.Failed:
			over++
		case verify.Unjudged:
			unjudged++
		case verify.Passed:
		}
	}
	all := aegofile.Plural(len(s.Traces), "trace")
	var parts []string
	add := func(holds bool, text string) {
		if holds {
			parts = append(parts, text)
		}
	}
	add(s.Err != nil, "cannot be run")
	add(s.Mistake != nil, "has errors")
	add(over > 0, fmt.Sprintf("%d of %s over budget", over, all))
	add(unjudged > 0, fmt.Sprintf("%d of %s not judged", unjudged, all))
	add(s.IsWorse(), "worse than the baseline")
	add(parts == nil, all)
	wasRun := len(s.Traces) > 0
	add(wasRun && !s.Budget.HasLimits(), "no budget")
	add(wasRun && s.Project == "" && s.Config.Model.ReadsProject, "no project, so the defaults")
	add(p.HasBaseline && s.Changes == nil && s.Figures().Traces > 0, "not in the baseline")
	return strings.Join(parts, ", ")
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

// suspect returns the trace to look at when a scenario is worse than the baseline, though
// each trace keeps its budget: the one with the costliest episode, or else the lowest 1% low.
func suspect(s *verify.ScenarioResult) []verify.TraceResult {
	if !s.IsWorse() || len(unpassed(s)) > 0 {
		return nil
	}
	return []verify.TraceResult{slices.MaxFunc(s.Traces, func(a, b verify.TraceResult) int {
		return cmp.Or(byCost(a, b), cmp.Compare(b.Summary.Low1FPS, a.Summary.Low1FPS))
	})}
}
