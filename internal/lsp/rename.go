package lsp

// This file finds and renames an action or a context, in the project file and its scripts.

func (s search) references(p queryParams) (reply, error) {
	if s.name.isZero() {
		return reply{}, nil
	}
	found := []location{}
	for _, mention := range s.names.mentionsOf(s.name) {
		if p.Context.IncludeDeclaration || !mention.declares {
			found = append(found, s.project.location(mention.inner))
		}
	}
	uses, err := s.inScripts()
	if err != nil {
		return reply{}, err
	}
	return replyWith(append(found, uses...))
}

func (s search) prepareRename(queryParams) (reply, error) {
	if err := s.names.checkRenamable(s.name); err != nil {
		return reply{}, err
	}
	return replyWith(renameTarget{Range: s.cursor, Placeholder: s.name.text})
}

func (s search) rename(p queryParams) (reply, error) {
	edits, err := s.names.rename(s.name, p.NewName)
	if err != nil {
		return reply{}, err
	}
	uses, err := s.inScripts()
	if err != nil {
		return reply{}, err
	}
	changes := map[string][]textEdit{s.project.uri: s.project.edits(edits...)}
	for _, use := range uses {
		changes[use.URI] = append(changes[use.URI], textEdit{Range: use.Range, NewText: p.NewName})
	}
	return replyWith(workspaceEdit{Changes: changes})
}
