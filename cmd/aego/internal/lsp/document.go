package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// A document is an open file.
type document struct {
	uri      string
	path     string // empty if it is not on disk
	version  int
	snippets bool // the client takes completions as snippets
	text

	file        *aegofile.File // nil if the text is past the limits, or is UTF-16
	diagnostics []aegofile.Diagnostic

	// What readDisk found, and when.
	options       validate.Options
	savedEncoding []aegofile.Diagnostic
	diskReadAt    time.Time
}

// diskLifetime is how long what was read from disk is trusted. Without it, each
// key press would walk the project's assets.
const diskLifetime = 2 * time.Second

// check parses and validates the text.
func (d *document) check() {
	if d.path != "" && time.Since(d.diskReadAt) > diskLifetime {
		d.readDisk()
	}
	// Cleared first, so that a panic leaves no ranges of an older text.
	d.file = nil
	d.diagnostics = nil

	f, err := aegofile.Parse(d.src)
	switch {
	case err != nil:
		d.diagnostics = []aegofile.Diagnostic{{Severity: aegofile.Error, Message: err.Error()}}
	case f.Transcoded: // its ranges are not those of the client's text
		d.diagnostics = encodingProblems(f)
	default:
		d.diagnostics = validate.Check(f, d.options)
		d.file = f
		if len(encodingProblems(f)) == 0 {
			d.diagnostics = slices.Concat(d.savedEncoding, d.diagnostics)
		}
	}
}

// forgetDisk makes the next check read the disk again.
func (d *document) forgetDisk() { d.diskReadAt = time.Time{} }

func (d *document) readDisk() {
	d.options.Folder = validate.NewFolder(os.DirFS(filepath.Dir(d.path)))
	d.savedEncoding = checkSavedEncoding(d.path)
	d.diskReadAt = time.Now()
}

// checkSavedEncoding looks at the file as saved: an editor hides a byte-order
// mark and UTF-16 from the server, but the engine refuses them.
func checkSavedEncoding(path string) []aegofile.Diagnostic {
	const (
		telltaleBytes = 4 // enough to tell the encoding by
		howToSave     = `: "Save with Encoding" in VS Code, ":set nobomb fenc=utf-8" in Neovim, or "check --fix"`
	)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	src, _ := workspace.Read(path) // if unreadable, it has no encoding to report
	f, err := aegofile.Parse(src[:min(len(src), telltaleBytes)])
	if err != nil {
		return nil
	}
	problems := encodingProblems(f)
	for i := range problems {
		problems[i].Help += howToSave
	}
	return problems
}

// encodingProblems returns them without ranges or fixes, which refer to bytes
// that the client's text does not have.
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

func (d *document) location(r aegofile.Range) location { return location{URI: d.uri, Range: d.span(r)} }

func (d *document) values() *schema.Values { return schema.Resolve(d.file, workspace.Folder(d.path)) }
