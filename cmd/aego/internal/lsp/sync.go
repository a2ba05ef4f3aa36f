package lsp

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/aego-tools/aego/aegofile"
)

// These notifications keep the server's documents the same as the editor's.
// Each is answered with the document's diagnostics.

func (s *server) didOpen(p syncParams) error {
	d := &document{
		uri:      p.TextDocument.URI,
		path:     pathOf(p.TextDocument.URI, runtime.GOOS),
		version:  p.TextDocument.Version,
		snippets: s.snippets,
		text:     newText([]byte(p.TextDocument.Text), s.encoding),
	}
	s.documents[d.uri] = d
	return s.checkAndPublish(d)
}

func (s *server) didChange(p syncParams) error {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return fmt.Errorf("%q is not open", p.TextDocument.URI)
	}
	// Each change refers to the text that the one before it left.
	for _, change := range p.ContentChanges {
		edit := aegofile.Edit{Range: aegofile.Range{End: len(d.src)}, Text: change.Text}
		if change.Range != nil {
			edit.Range = d.byteRange(*change.Range)
		}
		d.text = newText(aegofile.Apply(d.src, edit), s.encoding)
	}
	d.version = p.TextDocument.Version
	return s.checkAndPublish(d)
}

func (s *server) didSave(p syncParams) error {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return nil
	}
	d.forgetDisk()
	return s.checkAndPublish(d)
}

func (s *server) didChangeFiles(struct{}) error {
	var errs []error
	for _, d := range s.documents {
		d.forgetDisk()
		errs = append(errs, s.checkAndPublish(d))
	}
	return errors.Join(errs...)
}

func (s *server) didClose(p syncParams) error {
	delete(s.documents, p.TextDocument.URI)
	return s.publish(publishParams{URI: p.TextDocument.URI, Diagnostics: []diagnostic{}})
}

func (s *server) checkAndPublish(d *document) error {
	d.check()
	list := make([]diagnostic, len(d.diagnostics))
	for i, found := range d.diagnostics {
		list[i] = d.toProtocol(found)
	}
	return s.publish(publishParams{URI: d.uri, Version: &d.version, Diagnostics: list})
}
