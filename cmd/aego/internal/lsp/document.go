package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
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
	snippets bool
	text

	file        *aegofile.File // nil if the text is past the limits
	diagnostics []aegofile.Diagnostic

	options validate.Options
	onDisk  []aegofile.Diagnostic // see lookAtDisk
	looked  time.Time
}

// diskLifetime is how long what was read from disk is trusted. Without it, each
// key press would walk the project's assets.
const diskLifetime = 2 * time.Second

func (s *server) didOpen(p syncParams) error {
	d := &document{uri: p.TextDocument.URI, path: pathOf(p.TextDocument.URI, runtime.GOOS), version: p.TextDocument.Version, snippets: s.snippets}
	d.text = newText([]byte(p.TextDocument.Text), s.utf8)
	s.documents[d.uri] = d
	return s.publish(d)
}

func (s *server) didChange(p syncParams) error {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return fmt.Errorf("%q is not open", p.TextDocument.URI)
	}
	for _, change := range p.ContentChanges {
		edit := aegofile.Edit{Range: aegofile.Range{End: len(d.src)}, Text: change.Text}
		if change.Range != nil {
			edit.Range = d.byteRange(*change.Range)
		}
		d.text = newText(aegofile.Apply(d.src, edit), s.utf8)
	}
	d.version = p.TextDocument.Version
	return s.publish(d)
}

func (s *server) didSave(p syncParams) error {
	if d := s.documents[p.TextDocument.URI]; d != nil {
		d.looked = time.Time{}
		return s.publish(d)
	}
	return nil
}

func (s *server) didChangeFiles(struct{}) (err error) {
	for _, d := range s.documents {
		d.looked = time.Time{}
		err = errors.Join(err, s.publish(d))
	}
	return err
}

func (s *server) didClose(p syncParams) error {
	delete(s.documents, p.TextDocument.URI)
	return s.notify("textDocument/publishDiagnostics", publishParams{URI: p.TextDocument.URI, Diagnostics: []diagnostic{}})
}

func (s *server) publish(d *document) error {
	d.check()
	list := make([]diagnostic, len(d.diagnostics))
	for i, found := range d.diagnostics {
		list[i] = d.convert(found)
	}
	return s.notify("textDocument/publishDiagnostics", publishParams{d.uri, &d.version, list})
}

func (d *document) check() {
	if d.path != "" && time.Since(d.looked) > diskLifetime {
		d.lookAtDisk()
	}
	d.file, d.diagnostics = nil, nil // a panic must not leave ranges of an older text
	switch f, err := aegofile.Parse(d.src); {
	case err != nil:
		d.diagnostics = []aegofile.Diagnostic{{Message: err.Error()}}
	case f.Transcoded: // its ranges are not those of the client's text
		d.diagnostics = encodingProblems(f)
	default:
		d.file, d.diagnostics = f, validate.Check(f, d.options)
		if len(encodingProblems(f)) == 0 {
			d.diagnostics = slices.Concat(d.onDisk, d.diagnostics)
		}
	}
}

// lookAtDisk forgets the project's assets, and checks the saved file's encoding:
// an editor hides a byte-order mark and UTF-16, but the engine refuses them.
func (d *document) lookAtDisk() {
	d.options.Folder, d.onDisk, d.looked = validate.NewFolder(os.DirFS(filepath.Dir(d.path))), nil, time.Now()
	if info, err := os.Stat(d.path); err != nil || !info.Mode().IsRegular() {
		return
	}
	src, _ := workspace.Read(d.path) // unreadable, it has no encoding to report
	if f, err := aegofile.Parse(src[:min(len(src), 4)]); err == nil {
		d.onDisk = encodingProblems(f)
	}
	for i := range d.onDisk {
		d.onDisk[i].Help += `: "Save with Encoding" in VS Code, ":set nobomb fenc=utf-8" in Neovim, or "check --fix"`
	}
}

func encodingProblems(f *aegofile.File) (list []aegofile.Diagnostic) {
	for _, d := range f.Diagnostics {
		if d.Rule == "encoding" {
			d.Range, d.Fix = aegofile.Range{}, nil
			list = append(list, d)
		}
	}
	return list
}

func (d *document) convert(found aegofile.Diagnostic) diagnostic {
	out := diagnostic{Range: d.span(found.Range), Severity: int(found.Severity) + 1, Code: found.Rule, Source: "aego", Message: found.Message}
	if found.Help != "" {
		out.Message += "\nhelp: " + found.Help
	}
	for _, r := range found.Related {
		out.Related = append(out.Related, relatedInfo{location{d.uri, d.span(r.Range)}, r.Message})
	}
	return out
}

func (d *document) values() *schema.Values { return schema.Resolve(d.file, workspace.Folder(d.path)) }
