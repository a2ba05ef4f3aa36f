package lsp

import (
	"fmt"
	"path/filepath"

	"github.com/aego-tools/aego/internal/game"
)

// This file finds and renames what a project declares, in its file and in its game.

// A search is a query about the name under the cursor.
type search struct {
	query
	project *game.Project
	at      game.Reference // zero if the cursor is on no name
}

// nameRequest is a request about a name. Elsewhere in a game's file the result
// is null, since that is for the server of the file's own language.
func (s *server) nameRequest(needs freshness, handle func(search, queryParams) (reply, error)) method {
	return request(func(p queryParams) (reply, error) {
		return s.queryLater(needs, p, func(q query, p queryParams) (reply, error) {
			project := game.NewProject(q.projectFile, filepath.Base(q.home.path), q.folder)
			at, isName := project.SymbolAt(q.path, q.asked.offset(p.Position))
			if !isName && q.path != "" {
				return reply{}, nil
			}
			return handle(search{query: q, project: project, at: at}, p)
		}), nil
	})
}

func (s search) references(p queryParams) (reply, error) {
	if s.at.Symbol == (game.Symbol{}) {
		return reply{}, nil
	}
	all, err := s.project.References(s.at.Symbol)
	if err != nil {
		return reply{}, err
	}
	found := []location{}
	for path, references := range byFile(all, func(r game.Reference) string { return r.Path }) {
		if s.saved.isAlias[path] {
			continue
		}
		b, err := s.buffer(path)
		if err != nil {
			return reply{}, failedToRead(path, err)
		}
		for _, r := range references {
			if p.Context.IncludeDeclaration || !r.Declares {
				found = append(found, b.location(r.Range))
			}
		}
	}
	return replyWith(found)
}

func (s search) prepareRename(queryParams) (reply, error) {
	if err := s.project.CheckRenamable(s.at.Symbol); err != nil {
		return reply{}, err
	}
	return replyWith(renameTarget{Range: s.asked.span(s.at.Range), Placeholder: s.at.Name})
}

func (s search) rename(p queryParams) (reply, error) {
	changes, err := s.project.Rename(s.at.Symbol, p.NewName)
	if err != nil {
		return reply{}, err
	}
	var files []documentEdit
	for _, change := range changes {
		if s.saved.isAlias[change.Path] { // its edits would be made twice
			continue
		}
		b, err := s.buffer(change.Path)
		if err != nil {
			return reply{}, failedToRead(change.Path, err)
		}
		files = append(files, b.documentEdit(change.Edits))
	}
	return replyWith(s.client.workspaceEdit(files...))
}

func failedToRead(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w; try again", path, err)
}
