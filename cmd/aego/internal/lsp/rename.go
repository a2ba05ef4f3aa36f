package lsp

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/aego-tools/aego/cmd/aego/internal/lsp/internal/names"
	"github.com/aego-tools/aego/validate"
)

// This file finds and renames an action or a context, in the project file and its scripts.

func (d *document) names() *names.Project { return names.Read(d.file, d.values()) }

func (s *server) references(d *document, p queryParams) (reply, error) {
	project := d.names()
	at, isName := project.At(d.offset(p.Position))
	if !isName {
		return reply{}, nil
	}
	found := []location{}
	for _, mention := range project.MentionsOf(at.Name) {
		if p.Context.IncludeDeclaration || !mention.Declares {
			found = append(found, d.location(mention.Range))
		}
	}
	findInScripts := s.scriptSearch(d, at.Name)
	return reply{later: func() (reply, error) {
		uses, err := findInScripts()
		if err != nil {
			return reply{}, err
		}
		return replyWith(append(found, uses...))
	}}, nil
}

func (d *document) prepareRename(p queryParams) (reply, error) {
	at, err := d.names().RenamableAt(d.offset(p.Position))
	if err != nil {
		return reply{}, err
	}
	return replyWith(renameTarget{Range: d.span(at.Range), Placeholder: at.Text})
}

func (s *server) rename(d *document, p queryParams) (reply, error) {
	project := d.names()
	at, err := project.RenamableAt(d.offset(p.Position))
	if err != nil {
		return reply{}, err
	}
	edits, err := project.Rename(at.Name, p.NewName)
	if err != nil {
		return reply{}, err
	}
	changes := map[string][]textEdit{d.uri: d.edits(edits...)}
	findInScripts := s.scriptSearch(d, at.Name)
	return reply{later: func() (reply, error) {
		uses, err := findInScripts()
		if err != nil {
			return reply{}, err
		}
		for _, use := range uses {
			changes[use.URI] = append(changes[use.URI], textEdit{Range: use.Range, NewText: p.NewName})
		}
		return replyWith(workspaceEdit{Changes: changes})
	}}, nil
}

// scriptSearch returns a search of the document's scripts that needs no lock. It reads them
// afresh, but takes those that the editor has open as they are there.
func (s *server) scriptSearch(d *document, name names.Name) func() ([]location, error) {
	if d.path == "" {
		return func() ([]location, error) { return nil, nil }
	}
	folder := filepath.Dir(d.path)
	open := s.openScripts(folder)
	return func() ([]location, error) {
		saved, err := names.ScriptsUsing(s.openFolder(folder), name)
		if err != nil {
			return nil, fmt.Errorf("cannot search every script: %w; make it readable, or move it out of the project", err)
		}
		scripts := map[string]buffer{}
		for path, src := range saved {
			scripts[path] = buffer{uri: sibling(d.uri, path), text: newText(src, d.client.encoding)}
		}
		maps.Copy(scripts, open)
		var found []location
		for _, path := range slices.Sorted(maps.Keys(scripts)) {
			script := scripts[path]
			for _, use := range names.Uses(script.src, name) {
				found = append(found, script.location(use))
			}
		}
		return found, nil
	}
}

// openScripts returns copies of those that belong to the project in folder, by their paths from it.
func (s *server) openScripts(folder string) map[string]buffer {
	open := map[string]buffer{}
	for _, script := range s.scripts {
		relative, err := filepath.Rel(folder, script.path)
		path := filepath.ToSlash(relative)
		if err == nil && validate.IsScriptPath(path) {
			open[path] = *script
		}
	}
	return open
}
