package project

import (
	"fmt"
	"io"
	"iter"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
)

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
	File string `json:"file"`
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
func JSON(w io.Writer, _ term.Style, files iter.Seq[Checked]) {
	var errors, warnings int
	truncated := ""
	fmt.Fprint(w, "{\n  \"diagnostics\": ")
	array := startArray[jsonDiagnostic](w, 1)
	for file := range files {
		errors += aegofile.Count(file.Diagnostics, aegofile.Error)
		warnings += aegofile.Count(file.Diagnostics, aegofile.Warning)
		if isTruncated(file) {
			truncated = ",\n  \"truncated\": true"
		}
		for d := range locateIn(file) {
			array.add(diagnosticJSON(d))
		}
	}
	array.end()
	fmt.Fprintf(w, ",\n  \"errors\": %d,\n  \"warnings\": %d%s\n}\n", errors, warnings, truncated)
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
		at := spanOf(d.relatedFile.lines, related.Range)
		out.Related = append(out.Related, jsonRelated{File: d.relatedFile.Path, span: at, Message: related.Message})
	}
	if d.hasListedFix() {
		out.Fix = &jsonFix{Title: d.Fix.Title, Safe: d.Fix.Safe}
		for _, edit := range d.Fix.Edits {
			out.Fix.Edits = append(out.Fix.Edits, jsonEdit{Start: edit.Range.Start, End: edit.Range.End, Text: edit.Text})
		}
	}
	return out
}
