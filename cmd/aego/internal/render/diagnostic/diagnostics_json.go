package diagnostic

import (
	"io"
	"iter"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
)

// A span is a range in lines and characters, counted from 1.
type span struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

func spanOf(lines *aegofile.Lines, r aegofile.Range) (s span) {
	s.Line, s.Column = lines.Position(r.Start)
	s.EndLine, s.EndColumn = lines.Position(r.End)
	return s
}

// A placed is a diagnostic with its file and position.
type placed struct {
	aegofile.Diagnostic
	span
	path  string
	lines *aegofile.Lines
}

func located(files []Checked) iter.Seq[placed] {
	return func(yield func(placed) bool) {
		for _, f := range files {
			lines := aegofile.NewLines(f.Source)
			for _, d := range f.Diagnostics {
				if !yield(placed{d, spanOf(lines, d.Range), f.Path, lines}) {
					return
				}
			}
		}
	}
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
	report := struct {
		Diagnostics []jsonDiagnostic `json:"diagnostics"`
		Errors      int              `json:"errors"`
		Warnings    int              `json:"warnings"`
		Truncated   bool             `json:"truncated,omitempty"`
	}{Diagnostics: []jsonDiagnostic{}}
	for d := range located(files) {
		out := jsonDiagnostic{File: d.path, span: d.span, Severity: d.Severity.String(), Rule: d.Rule, Message: d.Message, Help: d.Help}
		for _, r := range d.Related {
			out.Related = append(out.Related, jsonRelated{spanOf(d.lines, r.Range), r.Message})
		}
		if d.Fix != nil {
			out.Fix = &jsonFix{Title: d.Fix.Title, Safe: d.Fix.Safe}
			for _, e := range d.Fix.Edits {
				out.Fix.Edits = append(out.Fix.Edits, jsonEdit{e.Range.Start, e.Range.End, e.Text})
			}
		}
		report.Diagnostics = append(report.Diagnostics, out)
	}
	for _, f := range files {
		report.Truncated = report.Truncated || len(f.Diagnostics) == aegofile.MaxDiagnostics
		report.Errors += aegofile.Count(f.Diagnostics, aegofile.Error)
		report.Warnings += aegofile.Count(f.Diagnostics, aegofile.Warning)
	}
	jsonout.Write(w, report)
}
