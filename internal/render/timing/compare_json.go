package timing

import (
	"encoding/json"
	"io"

	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/term"
)

type comparisonJSON struct {
	Trace    traceJSON     `json:"trace"` // the first
	Variants []variantJSON `json:"variants"`
	// These hold those of all the replays, each once.
	Doubts   []doubtJSON `json:"doubts"`
	Warnings []string    `json:"warnings"`
}

// A variantJSON is one trace under one variant.
type variantJSON struct {
	Name         string          `json:"name"`
	Model        string          `json:"model"`
	Settings     json.RawMessage `json:"settings"`
	Trace        traceJSON       `json:"trace"`
	MeasuredCost bool            `json:"measured_cost"`
	Summary      summaryJSON     `json:"summary"`
	Doubts       []doubtJSON     `json:"doubts"`
	Warnings     []string        `json:"warnings"`
}

// ComparisonJSON writes the comparison as one object.
func ComparisonJSON(w io.Writer, c Comparison) {
	out := comparisonJSON{
		Trace:    newTraceJSON(c[0][0].Trace),
		Variants: convert(c.columns(), newVariantJSON),
		Doubts:   []doubtJSON{},
		Warnings: []string{},
	}
	for _, warning := range c.warnings() {
		out.Warnings = append(out.Warnings, warning.text())
		if warning.doubt != "" {
			out.Doubts = append(out.Doubts, doubtJSON{Kind: warning.doubt, Message: warning.text()})
		}
	}
	term.WriteJSON(w, out)
}

func newVariantJSON(c compareColumn) variantJSON {
	config := c.Run.Config()
	out := variantJSON{
		Name:         c.Variant,
		Model:        config.Model.Name,
		Settings:     project.ValuesJSON(config.Settings),
		Trace:        newTraceJSON(c.Trace),
		MeasuredCost: config.MeasuredCost,
		Summary:      newSummaryJSON(c.Result.Summary),
		Doubts:       convert(c.Result.Doubts, newDoubtJSON),
		Warnings:     warningsJSON(c.Result),
	}
	out.Trace.Name = &c.Trace.Name
	return out
}
