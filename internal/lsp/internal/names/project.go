// Package names finds where a project file and its scripts name an action or a context.
// It speaks in bytes, and knows nothing of the protocol.
package names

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

// A Name is that of an action or a context. An axis of version 1 is an action.
type Name struct {
	Kind schema.Target
	Text string
}

// IsZero reports whether it is no name, as where a cursor is on something else.
func (n Name) IsZero() bool { return n == Name{} }

// A Mention is a place where a name is written.
type Mention struct {
	Name
	Range    aegofile.Range // without its quotes
	Declares bool

	whole  aegofile.Range
	isBare bool // it is a value without quotes
}

// A Project is the mentions of a project file.
type Project struct {
	mentions  []Mention // in the order of the file
	hasErrors bool
}

// builtIn holds the name of each kind that the engine declares in every project.
var builtIn = map[schema.Target]string{schema.Action: "ToggleSettings", schema.Context: "Settings"}

// Read takes a file and its values.
func Read(f *aegofile.File, root *schema.Values) *Project {
	p := &Project{hasErrors: f.HasErrors()}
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
	slices.SortFunc(p.mentions, func(a, b Mention) int { return cmp.Compare(a.Range.Start, b.Range.Start) })
	return p
}

func (p *Project) addDeclaration(v *schema.Values) {
	if v.Section.Declares == "" || v.Name() == nil {
		return
	}
	m := mentionOf(v.Section.Declares, v.Name())
	m.Declares = true
	if m.Kind == schema.Axis { // it is a block's name
		m.Kind = schema.Action
		m.isBare = false
	}
	p.mentions = append(p.mentions, m)
}

// addUses takes every copy of a list, since the user can make any of them the one that counts.
func (p *Project) addUses(e *schema.Entry) {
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

func mentionOf(kind schema.Target, v *aegofile.Value) Mention {
	m := Mention{Name: Name{Kind: kind, Text: v.Text}, Range: v.Range, whole: v.Range, isBare: true}
	opening := strings.IndexByte(v.Raw, '"')
	closing := strings.LastIndexByte(v.Raw, '"')
	if opening < closing {
		m.Range = aegofile.Range{Start: v.Range.Start + opening + 1, End: v.Range.Start + closing}
		m.isBare = false
	}
	return m
}

// At returns the mention under a cursor, or the zero value.
func (p *Project) At(offset int) Mention {
	for _, m := range p.mentions {
		if m.whole.Contains(offset) {
			return m
		}
	}
	return Mention{}
}

// MentionsOf returns them in the order of the file.
func (p *Project) MentionsOf(name Name) []Mention {
	return slices.DeleteFunc(slices.Clone(p.mentions), func(m Mention) bool { return m.Name != name })
}

func (p *Project) declares(name Name) bool {
	return slices.ContainsFunc(p.mentions, func(m Mention) bool { return m.Declares && m.Name == name })
}

// CheckRenamable returns an error for the user if the name cannot be changed.
func (p *Project) CheckRenamable(name Name) error {
	switch {
	case p.hasErrors:
		return errors.New("the project file has syntax errors, which could hide a use of the name; mend them first")
	case name.IsZero():
		return errors.New("only an action or a context can be renamed; put the cursor on its name")
	case name.Text == builtIn[name.Kind]:
		return fmt.Errorf("the engine knows the %s `%s` by that name; to give it up, edit the name by hand", name.Kind, name.Text)
	case !p.declares(name):
		return fmt.Errorf("the project file declares no %s named %s; declare it first", name.Kind, words.Excerpt(name.Text))
	}
	return nil
}

// Rename returns the edits of the project file, or an error for the user if either name will not do.
func (p *Project) Rename(old Name, text string) ([]aegofile.Edit, error) {
	if err := cmp.Or(p.CheckRenamable(old), p.checkNewName(old, text)); err != nil {
		return nil, err
	}
	var edits []aegofile.Edit
	for _, m := range p.MentionsOf(old) {
		edit := aegofile.Edit{Range: m.Range, Text: text}
		if m.isBare && !aegofile.IsName(text) { // such as `true`
			edit.Text = aegofile.Quote(text)
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

func (p *Project) checkNewName(old Name, text string) error {
	shown := words.Excerpt(text)
	switch {
	case !schema.IsIdentifier(text):
		return fmt.Errorf("%s is not a valid name; use ASCII letters, digits and `_`, and do not start with a digit", shown)
	case text == old.Text:
		return nil
	case p.declares(Name{Kind: old.Kind, Text: text}):
		return fmt.Errorf("another %s is named %s; choose another name", old.Kind, shown)
	case text == builtIn[old.Kind]:
		return fmt.Errorf("the engine's own %s is named %s; choose another name", old.Kind, shown)
	}
	return nil
}
