package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// An inputName is the name of an action or a context. An axis of version 1 counts as an action.
type inputName struct {
	kind schema.Target
	text string
}

// isZero reports whether there is no name, as when the cursor is on something else.
func (n inputName) isZero() bool { return n == inputName{} }

// A mention is a place where a name is written.
type mention struct {
	inputName
	inner    aegofile.Range // without its quotes
	declares bool
	whole    aegofile.Range // with its quotes
	isBare   bool           // it is a value without quotes
}

// A nameIndex lists where a project file mentions its actions and contexts.
type nameIndex struct {
	mentions  []mention // in the order of the file
	hasErrors bool
}

// builtInNames holds the name of each kind that the engine declares in every project.
var builtInNames = map[schema.Target]string{schema.Action: "ToggleSettings", schema.Context: "Settings"}

// indexNames finds the mentions in f, whose settings are root.
func indexNames(f *aegofile.File, root *schema.Values) *nameIndex {
	ix := &nameIndex{hasErrors: f.HasErrors()}
	input := root.Child("input")
	if input == nil {
		return ix
	}
	for _, v := range input.All() {
		ix.addDeclaration(v)
		for _, e := range v.Entries {
			ix.addUses(e)
		}
	}
	slices.SortFunc(ix.mentions, func(a, b mention) int { return cmp.Compare(a.inner.Start, b.inner.Start) })
	return ix
}

func (ix *nameIndex) addDeclaration(v *schema.Values) {
	if v.Section.Declares == "" || v.Name() == nil {
		return
	}
	m := mentionOf(v.Section.Declares, v.Name())
	m.declares = true
	if m.kind == schema.Axis { // it is a block's name
		m.kind = schema.Action
		m.isBare = false
	}
	ix.mentions = append(ix.mentions, m)
}

// addUses adds the names in a list. If the field is repeated, it takes every copy,
// since the user can make any of them the one that counts.
func (ix *nameIndex) addUses(e *schema.Entry) {
	kind := e.Setting.Refers
	if kind != schema.Action && kind != schema.Context {
		return
	}
	for _, f := range e.Fields {
		for _, item := range f.Value.Items {
			if item.Text != "" {
				ix.mentions = append(ix.mentions, mentionOf(kind, item))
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
func (ix *nameIndex) at(offset int) mention {
	for _, m := range ix.mentions {
		if m.whole.Contains(offset) {
			return m
		}
	}
	return mention{}
}

// mentionsOf returns the mentions of one name, in the order of the file.
func (ix *nameIndex) mentionsOf(name inputName) []mention {
	return slices.DeleteFunc(slices.Clone(ix.mentions), func(m mention) bool { return m.inputName != name })
}

func (ix *nameIndex) declares(name inputName) bool {
	return slices.ContainsFunc(ix.mentions, func(m mention) bool { return m.declares && m.inputName == name })
}
