package lsp

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// A buffer is a file's text as the editor shows it, or would show it.
type buffer struct {
	uri     string
	path    string // empty if it is not on disk
	version *int   // nil if it is not open
	hidden  int    // how many bytes of the saved file come before the text; ranges count them
	text
}

// shown returns a range of the file as one of the text.
func (b *buffer) shown(r aegofile.Range) aegofile.Range {
	return aegofile.Range{Start: max(r.Start-b.hidden, 0), End: max(r.End-b.hidden, 0)}
}

func (b *buffer) location(r aegofile.Range) location {
	return location{URI: b.uri, Range: b.span(b.shown(r))}
}

func (b *buffer) documentEdit(edits []aegofile.Edit) documentEdit {
	change := documentEdit{TextDocument: versionedURI{URI: b.uri, Version: b.version}}
	for _, e := range edits {
		change.Edits = append(change.Edits, textEdit{Range: b.location(e.Range).Range, NewText: e.Text})
	}
	return change
}

// A document is an open project or scenario file.
type document struct {
	buffer
	client capabilities

	file        *aegofile.File // nil if the text is past the limits, or is UTF-16
	diagnostics []aegofile.Diagnostic

	// What the last read of the disk found. Using this folder never waits for the disk.
	folder        *validate.Folder
	savedEncoding []aegofile.Diagnostic
}

// isProjectFile reports whether the document is the one that the files around it depend on.
func (d *document) isProjectFile() bool {
	return strings.EqualFold(filepath.Base(d.path), workspace.ProjectFile)
}

// check parses and validates the text.
func (d *document) check() {
	// Cleared first, so that a panic leaves no ranges of an older text.
	d.file = nil
	d.diagnostics = nil

	f, err := workspace.Parse(d.src)
	switch {
	case err != nil:
		d.diagnostics = []aegofile.Diagnostic{{Severity: aegofile.Error, Message: err.Error()}}
	case f.Transcoded: // its ranges are not those of the client's text
		d.diagnostics = encodingProblems(f)
	default:
		d.file = f
		d.validate()
	}
}

// validate finds the diagnostics of a text that has been parsed.
func (d *document) validate() {
	if d.file == nil {
		return
	}
	d.diagnostics = validate.Check(d.file, d.options())
	if len(encodingProblems(d.file)) == 0 {
		d.diagnostics = slices.Concat(d.savedEncoding, d.diagnostics)
	}
}

// options returns how the document is checked.
func (d *document) options() validate.Options {
	if d.path == "" {
		return validate.Options{}
	}
	return validate.Options{Name: filepath.Base(d.path), Folder: d.folder, FolderName: workspace.Folder(d.path)}
}

// checkSavedEncoding looks at the file as saved: an editor hides a byte-order
// mark and UTF-16 from the server, but the engine refuses them.
func checkSavedEncoding(dir fs.FS, name string) []aegofile.Diagnostic {
	const (
		prefixLength = 4 // enough to tell the encoding by
		howToSave    = `: "Save with Encoding" in VS Code, ":set nobomb fenc=utf-8" in Neovim, or "check --fix"`
	)
	f, err := aegofile.Parse(readStart(dir, name, prefixLength))
	if err != nil {
		return nil
	}
	problems := encodingProblems(f)
	for i := range problems {
		problems[i].Help += howToSave
	}
	return problems
}

// encodingProblems returns the diagnostics about the encoding of f. It drops their
// ranges and fixes, which refer to bytes that the client's text does not have.
func encodingProblems(f *aegofile.File) []aegofile.Diagnostic {
	var problems []aegofile.Diagnostic
	for _, d := range f.Diagnostics {
		if d.Is(aegofile.RuleEncoding) {
			d.Range = aegofile.Range{}
			d.Fix = nil
			problems = append(problems, d)
		}
	}
	return problems
}

var protocolSeverities = map[aegofile.Severity]int{
	aegofile.Error:   severityError,
	aegofile.Warning: severityWarning,
	aegofile.Info:    severityInformation,
}

// toProtocol converts a diagnostic that stands at that place. Its related places are in b.
func (b *buffer) toProtocol(found aegofile.Diagnostic, at span) diagnostic {
	out := diagnostic{
		Range:    at,
		Severity: protocolSeverities[found.Severity],
		Code:     found.Rule,
		Source:   "aego",
		Message:  found.Message,
	}
	if found.Help != "" {
		out.Message += "\nhelp: " + found.Help
	}
	for _, related := range found.Related {
		out.Related = append(out.Related, relatedInfo{Location: b.location(related.Range), Message: related.Message})
	}
	return out
}

// values returns the settings that the document gives.
func (d *document) values() *schema.Values { return schema.Resolve(d.file, workspace.Folder(d.path)) }
