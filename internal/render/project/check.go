// Package project writes what the commands say about project files.
//
// The check*.go files write diagnostics: for a terminal, and as JSON, GitHub workflow commands,
// SARIF and a GitLab Code Quality report. The others write a project's effective settings,
// the pages of `aego explain`, the Markdown reference and the JSON Schema. Those are made
// from the schema and the rules, so a new setting or rule appears in them with no change here.
package project

import (
	"fmt"
	"io"
	"iter"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
)

// A Writer writes diagnostics in one format. It takes the files one by one, so that
// only one need be in memory.
type Writer func(io.Writer, term.Style, iter.Seq[Checked])

// A Checked is a file with its diagnostics.
type Checked struct {
	// Path is the file as the user knows it, for the formats that are read where the command ran.
	Path string
	// RepositoryPath has slashes and is relative to the repository's root, for the formats that a code host reads.
	RepositoryPath string
	Source         []byte // what the ranges refer to
	Diagnostics    []aegofile.Diagnostic
	// Project is set for a script, a scene or a recording. The related places are in it.
	Project *Checked
}

// A span is a range in lines and characters, counted from 1.
type span struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

func spanOf(lines *aegofile.Lines, r aegofile.Range) span {
	var s span
	s.Line, s.Column = lines.Position(r.Start)
	s.EndLine, s.EndColumn = lines.Position(r.End)
	return s
}

// A located is a diagnostic with its file and position.
type located struct {
	aegofile.Diagnostic
	span
	file indexed
	// relatedFile is where the related places are.
	relatedFile indexed
}

// An indexed is a file with its lines.
type indexed struct {
	*Checked
	lines *aegofile.Lines
}

// placeInProject ends the message of a format that has no related places, if there
// is one in another file. path is that file's.
func (d located) placeInProject(path string) string {
	if d.relatedFile == d.file || len(d.Related) == 0 {
		return ""
	}
	return fmt.Sprintf("; see %s:%d", path, d.relatedFile.lines.Line(d.Related[0].Range.Start))
}

// maxListedEdits is the most edits that a report lists for one fix. It takes far more memory than they do.
const maxListedEdits = 10_000

func (d located) hasListedFix() bool { return d.Fix != nil && len(d.Fix.Edits) <= maxListedEdits }

// locate yields the diagnostics of all the files, in order.
func locate(files iter.Seq[Checked]) iter.Seq[located] {
	return func(yield func(located) bool) {
		for file := range files {
			for d := range locateIn(file) {
				if !yield(d) {
					return
				}
			}
		}
	}
}

func locateIn(file Checked) iter.Seq[located] {
	return func(yield func(located) bool) {
		own := indexed{&file, aegofile.NewLines(file.Source)}
		related := own
		if file.Project != nil {
			related = indexed{file.Project, aegofile.NewLines(file.Project.Source)}
		}
		for _, d := range file.Diagnostics {
			if !yield(located{Diagnostic: d, span: spanOf(own.lines, d.Range), file: own, relatedFile: related}) {
				return
			}
		}
	}
}
