package lsp

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file finds and renames an action or a context, in the project file and its scripts.

func (s search) references(p queryParams) (reply, error) {
	if s.name.isZero() {
		return reply{}, nil
	}
	found := []location{}
	for _, mention := range s.names.mentionsOf(s.name) {
		if p.Context.IncludeDeclaration || !mention.declares {
			found = append(found, s.file.location(mention.inner))
		}
	}
	uses, err := s.scriptUses()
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
	uses, err := s.scriptUses()
	if err != nil {
		return reply{}, err
	}
	changes := map[string][]textEdit{s.file.uri: s.file.edits(edits...)}
	for _, use := range uses {
		changes[use.URI] = append(changes[use.URI], textEdit{Range: use.Range, NewText: p.NewName})
	}
	return replyWith(workspaceEdit{Changes: changes})
}

// checkRenamable returns an error for the user if the name cannot be changed.
func (ix *nameIndex) checkRenamable(name inputName) error {
	switch {
	case ix.hasErrors:
		return errors.New("the project file has syntax errors, which could hide a use of the name; mend them first")
	case name.isZero():
		return errors.New("only an action or a context can be renamed; put the cursor on its name")
	case name.text == builtInNames[name.kind]:
		return fmt.Errorf("the engine knows the %s `%s` by that name; to give it up, edit the name by hand", name.kind, name.text)
	case !ix.declares(name):
		return fmt.Errorf("the project file declares no %s named %s; declare it first", name.kind, words.Excerpt(name.text))
	}
	return nil
}

// rename returns the edits of the project file, or an error for the user if the name
// cannot be changed to that text.
func (ix *nameIndex) rename(old inputName, text string) ([]aegofile.Edit, error) {
	if err := cmp.Or(ix.checkRenamable(old), ix.checkNewName(old, text)); err != nil {
		return nil, err
	}
	var edits []aegofile.Edit
	for _, m := range ix.mentionsOf(old) {
		edit := aegofile.Edit{Range: m.inner, Text: text}
		if m.isBare && !aegofile.IsName(text) { // such as `true`
			edit.Text = aegofile.Quote(text)
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

func (ix *nameIndex) checkNewName(old inputName, text string) error {
	shown := words.Excerpt(text)
	switch {
	case !schema.IsIdentifier(text):
		return fmt.Errorf("%s is not a valid name; use ASCII letters, digits and `_`, and do not start with a digit", shown)
	case text == old.text:
		return nil
	case ix.declares(inputName{kind: old.kind, text: text}):
		return fmt.Errorf("another %s is named %s; choose another name", old.kind, shown)
	case text == builtInNames[old.kind]:
		return fmt.Errorf("the engine's own %s is named %s; choose another name", old.kind, shown)
	}
	return nil
}
