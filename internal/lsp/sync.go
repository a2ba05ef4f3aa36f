package lsp

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"sync"

	"github.com/aego-tools/aego/aegofile"
)

// These notifications keep the server's texts the same as the editor's. A change to a document
// publishes its diagnostics at once. Those of the game's files follow from the background.

func (s *server) didOpen(p syncParams) error {
	if isRevision(p.TextDocument.URI) {
		return nil
	}
	s.changes++
	opened := buffer{
		uri:     p.TextDocument.URI,
		path:    pathOf(p.TextDocument.URI, runtime.GOOS),
		version: &p.TextDocument.Version,
		text:    newText([]byte(p.TextDocument.Text), s.client.encoding),
	}
	if isGameFile(opened.uri) {
		s.gameFiles[opened.uri] = &gameFile{buffer: opened, indexes: new(sync.Map)}
		s.start(&s.locating)
		return nil
	}
	d := &document{buffer: opened, client: s.client}
	s.documents[d.uri] = d
	d.check()
	if known := s.projects[d.ownFolder().path]; known != nil {
		s.start(&known.reading)
	}
	s.updateProjects()
	return s.publishDiagnostics(d)
}

func (s *server) didChange(p syncParams) error {
	uri := p.TextDocument.URI
	if isRevision(uri) {
		return nil
	}
	s.changes++
	defer s.checkGames()
	if f := s.gameFiles[uri]; f != nil {
		f.change(p)
		f.indexes = new(sync.Map)
		return nil
	}
	d := s.documents[uri]
	if d == nil {
		return fmt.Errorf("%q is not open", uri)
	}
	d.change(p)
	d.check()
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
	b.version = &p.TextDocument.Version
}

func (s *server) didClose(p syncParams) error {
	uri := p.TextDocument.URI
	s.changes++
	wasDocument := s.documents[uri] != nil
	delete(s.documents, uri)
	delete(s.gameFiles, uri)
	s.updateProjects()
	for _, p := range s.projects {
		s.refresh(p) // the file may have been saved
	}
	if !wasDocument {
		return nil
	}
	return s.publish(publishParams{URI: uri, Diagnostics: []diagnostic{}})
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

func (s *server) closeAll() {
	for _, p := range s.projects {
		p.stopTimer()
	}
	clear(s.projects)
	clear(s.documents)
	clear(s.gameFiles)
}

func (s *server) publishDiagnostics(d *document) error {
	list := make([]diagnostic, len(d.diagnostics))
	for i, found := range d.diagnostics {
		list[i] = d.toProtocol(found, d.span(found.Range))
	}
	return s.publish(publishParams{URI: d.uri, Version: d.version, Diagnostics: list})
}

func (s *server) publish(p publishParams) error {
	return s.conn.Notify(context.Background(), "textDocument/publishDiagnostics", p)
}
