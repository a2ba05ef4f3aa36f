package lsp

import (
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// A buffer is the editor's text of a file.
type buffer struct {
	uri     string
	path    string // empty if it is not on disk
	version int
	text
}

// A document is an open project or scenario file.
type document struct {
	buffer
	client capabilities

	file        *aegofile.File // nil if the text is past the limits, or is UTF-16
	diagnostics []aegofile.Diagnostic
	scripts     map[string][]byte // the open scripts of its project, by their paths from its folder

	// What the last read of the disk found. Using this folder never waits for the disk.
	folder        *validate.Folder
	savedEncoding []aegofile.Diagnostic
	disk          diskState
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
	d.diagnostics = validate.Check(d.file, d.options(d.folder.WithScripts(d.scripts)))
	for _, found := range validate.CheckGame(d.file, d.options(d.folder.WithScripts(d.scripts))) {
		d.diagnostics = append(d.diagnostics, aegofile.Diagnostic{Rule: found.Rule, Severity: found.Severity, Message: found.Message})
	}
	if len(encodingProblems(d.file)) == 0 {
		d.diagnostics = slices.Concat(d.savedEncoding, d.diagnostics)
	}
}

// options returns how the document is checked among the files of a folder.
func (d *document) options(folder *validate.Folder) validate.Options {
	if d.path == "" {
		return validate.Options{Folder: folder}
	}
	return validate.Options{Name: filepath.Base(d.path), Folder: folder}
}

// checkSavedEncoding looks at the file as saved: an editor hides a byte-order
// mark and UTF-16 from the server, but the engine refuses them.
func checkSavedEncoding(dir fs.FS, name string) []aegofile.Diagnostic {
	const (
		prefixLength = 4 // enough to tell the encoding by
		howToSave    = `: "Save with Encoding" in VS Code, ":set nobomb fenc=utf-8" in Neovim, or "check --fix"`
	)
	if info, err := fs.Stat(dir, name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	saved, err := dir.Open(name)
	if err != nil {
		return nil
	}
	defer saved.Close()
	start, _ := io.ReadAll(io.LimitReader(saved, prefixLength)) // if unreadable, it has no encoding to report
	f, err := aegofile.Parse(start)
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

func (d *document) toProtocol(found aegofile.Diagnostic) diagnostic {
	out := diagnostic{
		Range:    d.span(found.Range),
		Severity: protocolSeverities[found.Severity],
		Code:     found.Rule,
		Source:   "aego",
		Message:  found.Message,
	}
	if found.Help != "" {
		out.Message += "\nhelp: " + found.Help
	}
	for _, related := range found.Related {
		out.Related = append(out.Related, relatedInfo{Location: d.location(related.Range), Message: related.Message})
	}
	return out
}

func (b *buffer) location(r aegofile.Range) location { return location{URI: b.uri, Range: b.span(r)} }

// values returns the settings that the document gives.
func (d *document) values() *schema.Values { return schema.Resolve(d.file, workspace.Folder(d.path)) }
