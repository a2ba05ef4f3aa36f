package diagnostic

import (
	"io"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
)

type jsonReport struct {
	Diagnostics []jsonDiagnostic `json:"diagnostics"`
	Errors      int              `json:"errors"`
	Warnings    int              `json:"warnings"`
	Truncated   bool             `json:"truncated,omitempty"`
}

type jsonDiagnostic struct {
	File string `json:"file"`
	span
	Severity string        `json:"severity"`
	Rule     string        `json:"rule"`
	Message  string        `json:"message"`
	Help     string        `json:"help"`
	Related  []jsonRelated `json:"related,omitempty"`
	Fix      *jsonFix      `json:"fix,omitempty"`
}

type jsonRelated struct {
	span
	Message string `json:"message"`
}

type jsonFix struct {
	Title string     `json:"title"`
	Safe  bool       `json:"safe"`
	Edits []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// JSON writes the diagnostics and their counts as one object.
func JSON(w io.Writer, _ terminal.Style, files []Checked) {
	report := jsonReport{
		Diagnostics: []jsonDiagnostic{},
		Errors:      count(files, aegofile.Error),
		Warnings:    count(files, aegofile.Warning),
		Truncated:   slices.ContainsFunc(files, isTruncated),
	}
	for d := range locate(files) {
		report.Diagnostics = append(report.Diagnostics, diagnosticJSON(d))
	}
	jsonout.Write(w, report)
}

// isTruncated reports whether checking stopped at the most diagnostics that a file may have.
func isTruncated(file Checked) bool { return len(file.Diagnostics) == aegofile.MaxDiagnostics }

func diagnosticJSON(d located) jsonDiagnostic {
	out := jsonDiagnostic{
		File:     d.file.Path,
		span:     d.span,
		Severity: d.Severity.String(),
		Rule:     d.Rule,
		Message:  d.Message,
		Help:     d.Help,
	}
	for _, related := range d.Related {
		out.Related = append(out.Related, jsonRelated{span: spanOf(d.lines, related.Range), Message: related.Message})
	}
	if d.Fix != nil {
		out.Fix = &jsonFix{Title: d.Fix.Title, Safe: d.Fix.Safe}
		for _, edit := range d.Fix.Edits {
			out.Fix.Edits = append(out.Fix.Edits, jsonEdit{Start: edit.Range.Start, End: edit.Range.End, Text: edit.Text})
		}
	}
	return out
}

// count returns how many diagnostics of a severity the files have.
func count(files []Checked, severity aegofile.Severity) int {
	total := 0
	for _, file := range files {
		total += aegofile.Count(file.Diagnostics, severity)
	}
	return total
}
