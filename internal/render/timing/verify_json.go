package timing

import (
	"cmp"
	"io"

	"github.com/aego-tools/aego/internal/term"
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
}

type baselineJSON struct {
	OK      bool         `json:"ok"`
	Figures []changeJSON `json:"figures"`
}

type changeJSON struct {
	Name   string  `json:"name"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	OK     bool    `json:"ok"`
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
	baseline := baselineJSON{OK: !s.IsWorse(), Figures: convert(s.Changes, newChangeJSON)}
	return scenarioJSON{
		File:     s.File,
		Project:  nullUnless(s.Project != "", s.Project),
		OK:       s.Status() == verify.Passed,
		Error:    cmp.Or(errorJSON(s.Err), errorJSON(s.Mistake)),
		Baseline: nullUnless(s.Changes != nil, baseline),
		Traces:   convert(s.Traces, newVerifiedTraceJSON),
	}
}

func newChangeJSON(c verify.Change) changeJSON {
	return changeJSON{Name: c.Name, Before: c.Before, After: c.After, OK: c.OK}
}

func newVerifiedTraceJSON(t verify.TraceResult) verifiedTraceJSON {
	passed := t.Status == verify.Passed
	out := verifiedTraceJSON{
		File:     t.File,
		OK:       passed,
		Error:    errorJSON(t.Err),
		Summary:  nullUnless(t.Err == nil, newSummaryJSON(t.Summary)),
		Budget:   newBudgetJSON(t.Limits, passed),
		Doubts:   convert(t.Doubts, newDoubtJSON),
		Warnings: orEmpty(t.Warnings),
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
