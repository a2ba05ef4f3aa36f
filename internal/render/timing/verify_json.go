package timing

import (
	"cmp"
	"io"
	"slices"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/verify"
)

// verifyJSON is what [verify.ReadBaseline] reads. Users store it, so no key of it, or of
// the objects in it, may go or change its meaning.
type verifyJSON struct {
	Version        int            `json:"version"`
	OK             bool           `json:"ok"`
	Error          *string        `json:"error"`
	Scenarios      []scenarioJSON `json:"scenarios"`
	Notes          []string       `json:"notes"`
	OnlyInBaseline []string       `json:"only_in_baseline"`
}

type scenarioJSON struct {
	File     string              `json:"file"`
	Project  *string             `json:"project"`
	OK       bool                `json:"ok"`
	Error    *string             `json:"error"`
	Baseline *baselineJSON       `json:"baseline"`
	Traces   []verifiedTraceJSON `json:"traces"`
	Args     []string            `json:"args"`
	Measured bool                `json:"measured"`
	Remarks  []string            `json:"remarks"`
}

type baselineJSON struct {
	OK             bool         `json:"ok"`
	Figures        []changeJSON `json:"figures"`
	RunsBefore     int          `json:"runs_before"`
	RunsAfter      int          `json:"runs_after"`
	Tolerance      float64      `json:"tolerance"`
	HiddenSlowdown *float64     `json:"hidden_slowdown"`
}

type changeJSON struct {
	Name     verify.Figure  `json:"name"`
	Before   float64        `json:"before"`
	After    float64        `json:"after"`
	OK       bool           `json:"ok"`
	Verdict  verify.Verdict `json:"verdict"`
	P        *float64       `json:"p"`
	Outliers int            `json:"outliers"`
}

type verifiedTraceJSON struct {
	File         string       `json:"file"`
	OK           bool         `json:"ok"`
	Error        *string      `json:"error"`
	Summary      *summaryJSON `json:"summary"`
	Budget       *budgetJSON  `json:"budget"`
	WorstEpisode *episodeJSON `json:"worst_episode"`
	Doubts       []doubtJSON  `json:"doubts"`
	Warnings     []string     `json:"warnings"`
	Stream       *string      `json:"stream"`
}

// VerifyJSON writes the report in the form that a later run takes as its baseline.
func VerifyJSON(w io.Writer, p VerifyPage) {
	term.WriteJSON(w, verifyJSON{
		Version:        verify.Version,
		OK:             p.Status() == verify.Passed,
		Error:          errorJSON(p.Err),
		Scenarios:      convert(p.Scenarios, newScenarioJSON),
		Notes:          orEmpty(p.Notes),
		OnlyInBaseline: orEmpty(p.Gone),
	})
}

func newScenarioJSON(s verify.ScenarioResult) scenarioJSON {
	var args []string
	if s.Play != nil {
		args = orEmpty(s.Play.Args)
	}
	return scenarioJSON{
		Args:     args,
		File:     s.File,
		Project:  nullUnless(s.Project != "", s.Project),
		OK:       s.Status() == verify.Passed,
		Error:    cmp.Or(errorJSON(s.Err), errorJSON(s.Mistake)),
		Baseline: newBaselineJSON(s.Comparison),
		Traces:   convert(s.Traces, newVerifiedTraceJSON),
		Measured: s.IsOnlyMeasured(),
		Remarks:  orEmpty(remarks(&s)),
	}
}

func newBaselineJSON(c *verify.Comparison) *baselineJSON {
	if c == nil {
		return nil
	}
	return &baselineJSON{
		OK:             !c.IsWorse() && !c.IsTooNoisy,
		Figures:        convert(c.Changes, newChangeJSON),
		RunsBefore:     c.RunsBefore,
		RunsAfter:      c.RunsAfter,
		Tolerance:      c.Tolerance,
		HiddenSlowdown: nullUnless(c.Hidden > 0, c.Hidden),
	}
}

func newChangeJSON(c verify.Change) changeJSON {
	return changeJSON{Name: c.Name, Before: c.Before, After: c.After, OK: c.Verdict != verify.Worse, Verdict: c.Verdict, P: nullUnless(c.P > 0, c.P), Outliers: c.Outliers}
}

func newVerifiedTraceJSON(t verify.TraceResult) verifiedTraceJSON {
	passed := t.Status == verify.Passed
	isBroken := func(l simulate.Limit) bool { return !l.OK } // which a few runs may be
	out := verifiedTraceJSON{
		File:     t.File,
		OK:       passed,
		Error:    errorJSON(t.Err),
		Summary:  nullUnless(t.Err == nil, newSummaryJSON(t.Summary)),
		Budget:   newBudgetJSON(t.Limits, passed && !slices.ContainsFunc(t.Limits, isBroken)),
		Doubts:   convert(t.Doubts, newDoubtJSON),
		Warnings: orEmpty(t.Warnings),
		Stream:   nullUnless(t.Info.Stream != "", t.Info.Stream),
	}
	if t.Worst != nil {
		out.WorstEpisode = new(newEpisodeJSON(*t.Worst, t.Info))
	}
	return out
}

func errorJSON(err error) *string {
	if err == nil {
		return nil
	}
	return new(err.Error())
}
