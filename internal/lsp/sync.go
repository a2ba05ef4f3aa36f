package lsp

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"runtime"

	"github.com/aego-tools/aego/aegofile"
)

// These notifications keep the server's texts the same as the editor's. A change to a
// document publishes its diagnostics. An open script is checked in place of its saved file.

func (s *server) didOpen(p syncParams) error {
	opened := buffer{
		uri:     p.TextDocument.URI,
		path:    pathOf(p.TextDocument.URI, runtime.GOOS),
		version: p.TextDocument.Version,
		text:    newText([]byte(p.TextDocument.Text), s.client.encoding),
	}
	if path.Ext(opened.uri) == scriptExt {
		s.scripts[opened.uri] = &opened
		return s.recheckAll()
	}
	s.close(opened.uri)
	d := &document{buffer: opened, client: s.client}
	s.documents[d.uri] = d
	s.shareScripts(d)
	d.check()
	s.refresh(d)
	return s.publishDiagnostics(d)
}

func (s *server) didChange(p syncParams) error {
	s.changes++
	if script := s.scripts[p.TextDocument.URI]; script != nil {
		script.change(p)
		return s.recheckAll()
	}
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return fmt.Errorf("%q is not open", p.TextDocument.URI)
	}
	d.change(p)
	d.check()
	s.readDiskIfNeeded(d)
	return s.publishDiagnostics(d)
}

func (b *buffer) change(p syncParams) {
	// Each change refers to the text that the one before it left.
	for _, change := range p.ContentChanges {
		edit := aegofile.Edit{Range: aegofile.Range{End: len(b.src)}, Text: change.Text}
		if change.Range != nil {
			edit.Range = b.byteRange(*change.Range)
		}
		b.text = newText(aegofile.Apply(b.src, edit), b.encoding)
	}
	b.version = p.TextDocument.Version
}

func (s *server) didClose(p syncParams) error {
	uri := p.TextDocument.URI
	if s.scripts[uri] != nil {
		delete(s.scripts, uri)
		return errors.Join(s.recheckAll(), s.didChangeFiles(struct{}{})) // it may have been saved
	}
	s.close(uri)
	return s.publish(publishParams{URI: uri, Diagnostics: []diagnostic{}})
}

// shareScripts gives a document the texts of its project's open scripts.
func (s *server) shareScripts(d *document) {
	d.scripts = map[string][]byte{}
	for _, script := range s.scripts {
		if name, isOwn := scriptPath(filepath.Dir(d.path), script.path); isOwn {
			d.scripts[name] = script.src
		}
	}
}

func (s *server) recheckAll() error {
	var errs []error
	for _, d := range s.documents {
		s.shareScripts(d)
		errs = append(errs, s.recheck(d))
	}
	return errors.Join(errs...)
}

// recheck validates an unchanged text again, and publishes the diagnostics if they differ.
func (s *server) recheck(d *document) error {
	published := d.diagnostics
	d.validate()
	if reflect.DeepEqual(published, d.diagnostics) {
		return nil
	}
	return s.publishDiagnostics(d)
}

func (s *server) close(uri string) {
	if d := s.documents[uri]; d != nil {
		d.disk.stopTimer()
		delete(s.documents, uri)
	}
}

func (s *server) closeAll() {
	for uri := range s.documents {
		s.close(uri)
	}
}

func (s *server) isOpen(d *document) bool { return s.documents[d.uri] == d }

func (s *server) publishDiagnostics(d *document) error {
	list := make([]diagnostic, len(d.diagnostics))
	for i, found := range d.diagnostics {
		list[i] = d.toProtocol(found)
	}
	return s.publish(publishParams{URI: d.uri, Version: &d.version, Diagnostics: list})
}

func (s *server) publish(p publishParams) error {
	return s.conn.Notify(context.Background(), "textDocument/publishDiagnostics", p)
}
