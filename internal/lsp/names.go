package lsp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// A inputName is that of an action or a context. An axis of version 1 is an action.
type inputName struct {
	kind schema.Target
	text string
}

// isZero reports whether it is no name, as where a cursor is on something else.
func (n inputName) isZero() bool { return n == inputName{} }

// A mention is a place where a name is written.
type mention struct {
	inputName
	inner    aegofile.Range // without its quotes
	declares bool

	whole  aegofile.Range
	isBare bool // it is a value without quotes
}

// A nameIndex is the mentions of a project file.
type nameIndex struct {
	mentions  []mention // in the order of the file
	hasErrors bool
}

// builtInNames holds the name of each kind that the engine declares in every project.
var builtInNames = map[schema.Target]string{schema.Action: "ToggleSettings", schema.Context: "Settings"}

// indexNames takes a file and its values.
func indexNames(f *aegofile.File, root *schema.Values) *nameIndex {
	p := &nameIndex{hasErrors: f.HasErrors()}
	input := root.Child("input")
	if input == nil {
		return p
	}
	for _, v := range input.All() {
		p.addDeclaration(v)
		for _, e := range v.Entries {
			p.addUses(e)
		}
	}
	slices.SortFunc(p.mentions, func(a, b mention) int { return cmp.Compare(a.inner.Start, b.inner.Start) })
	return p
}

func (p *nameIndex) addDeclaration(v *schema.Values) {
	if v.Section.Declares == "" || v.Name() == nil {
		return
	}
	m := mentionOf(v.Section.Declares, v.Name())
	m.declares = true
	if m.kind == schema.Axis { // it is a block's name
		m.kind = schema.Action
		m.isBare = false
	}
	p.mentions = append(p.mentions, m)
}

// addUses takes every copy of a list, since the user can make any of them the one that counts.
func (p *nameIndex) addUses(e *schema.Entry) {
	kind := e.Setting.Refers
	if kind != schema.Action && kind != schema.Context {
		return
	}
	for _, f := range e.Fields {
		for _, item := range f.Value.Items {
			if item.Text != "" {
				p.mentions = append(p.mentions, mentionOf(kind, item))
			}
		}
	}
}

func mentionOf(kind schema.Target, v *aegofile.Value) mention {
	m := mention{inputName: inputName{kind: kind, text: v.Text}, inner: v.Range, whole: v.Range, isBare: true}
	opening := strings.IndexByte(v.Raw, '"')
	closing := strings.LastIndexByte(v.Raw, '"')
	if opening < closing {
		m.inner = aegofile.Range{Start: v.Range.Start + opening + 1, End: v.Range.Start + closing}
		m.isBare = false
	}
	return m
}

// at returns the mention under a cursor, or the zero value.
func (p *nameIndex) at(offset int) mention {
	for _, m := range p.mentions {
		if m.whole.Contains(offset) {
			return m
		}
	}
	return mention{}
}

// mentionsOf returns them in the order of the file.
func (p *nameIndex) mentionsOf(name inputName) []mention {
	return slices.DeleteFunc(slices.Clone(p.mentions), func(m mention) bool { return m.inputName != name })
}

func (p *nameIndex) declares(name inputName) bool {
	return slices.ContainsFunc(p.mentions, func(m mention) bool { return m.declares && m.inputName == name })
}

// checkRenamable returns an error for the user if the name cannot be changed.
func (p *nameIndex) checkRenamable(name inputName) error {
	switch {
	case p.hasErrors:
		return errors.New("the project file has syntax errors, which could hide a use of the name; mend them first")
	case name.isZero():
		return errors.New("only an action or a context can be renamed; put the cursor on its name")
	case name.text == builtInNames[name.kind]:
		return fmt.Errorf("the engine knows the %s `%s` by that name; to give it up, edit the name by hand", name.kind, name.text)
	case !p.declares(name):
		return fmt.Errorf("the project file declares no %s named %s; declare it first", name.kind, words.Excerpt(name.text))
	}
	return nil
}

// rename returns the edits of the project file, or an error for the user if either name will not do.
func (p *nameIndex) rename(old inputName, text string) ([]aegofile.Edit, error) {
	if err := cmp.Or(p.checkRenamable(old), p.checkNewName(old, text)); err != nil {
		return nil, err
	}
	var edits []aegofile.Edit
	for _, m := range p.mentionsOf(old) {
		edit := aegofile.Edit{Range: m.inner, Text: text}
		if m.isBare && !aegofile.IsName(text) { // such as `true`
			edit.Text = aegofile.Quote(text)
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

func (p *nameIndex) checkNewName(old inputName, text string) error {
	shown := words.Excerpt(text)
	switch {
	case !schema.IsIdentifier(text):
		return fmt.Errorf("%s is not a valid name; use ASCII letters, digits and `_`, and do not start with a digit", shown)
	case text == old.text:
		return nil
	case p.declares(inputName{kind: old.kind, text: text}):
		return fmt.Errorf("another %s is named %s; choose another name", old.kind, shown)
	case text == builtInNames[old.kind]:
		return fmt.Errorf("the engine's own %s is named %s; choose another name", old.kind, shown)
	}
	return nil
}
