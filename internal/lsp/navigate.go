package lsp

import (
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// symbols returns the outline: the root block, with its entries nested in it or listed after it.
func (d *document) symbols(queryParams) (reply, error) {
	if d.file.Root == nil {
		return replyWith([]symbol{})
	}
	root := d.blockSymbol(d.file.Root)
	if d.client.nestedSymbols {
		return replyWith([]symbol{root})
	}
	return replyWith(d.flatten(nil, root, ""))
}

// flatten appends s and its descendants to list. A flat symbol has no detail, so a
// block's detail goes in its name.
func (d *document) flatten(list []flatSymbol, s symbol, container string) []flatSymbol {
	name := s.Name
	if s.Kind == symbolNamespace && s.Detail != "" {
		name += " " + s.Detail
	}
	name = shorten(name) // each child repeats it as its container
	list = append(list, flatSymbol{Name: name, Kind: s.Kind, Location: location{URI: d.uri, Range: s.Range}, Container: container})
	for _, child := range s.Children {
		list = d.flatten(list, child, name)
	}
	return list
}

// shorten returns the start of a user's text, without the backticks of a message.
func shorten(text string) string { return strings.Trim(words.Excerpt(text), "`") }

// blockSymbol tells repeated blocks apart by their label, or else by their `name` field.
func (d *document) blockSymbol(b *aegofile.Block) symbol {
	s := symbol{Name: b.Name, Kind: symbolNamespace, Range: d.span(b.Range()), SelectionRange: d.span(b.NameRange)}
	if b.Label != nil {
		s.Detail = b.Label.Text
	}
	for _, f := range b.Fields {
		if f.Name == "name" && s.Detail == "" {
			s.Detail = f.Value.Text
		}
		if f.Name != "" { // the protocol forbids an empty name, which an unreadable field has
			s.Children = append(s.Children, d.fieldSymbol(f))
		}
	}
	for _, child := range b.Blocks {
		s.Children = append(s.Children, d.blockSymbol(child))
	}
	return s
}

func (d *document) fieldSymbol(f *aegofile.Field) symbol {
	return symbol{
		Name:           f.Name,
		Detail:         shorten(f.Value.Raw),
		Kind:           symbolProperty,
		Range:          d.span(f.Range()),
		SelectionRange: d.span(f.NameRange),
	}
}

// definition finds the scene's file, or the declaration of the name under the cursor.
func (d *document) definition(p queryParams) []location {
	offset := d.offset(p.Position)
	at := d.placeOf(offset)
	s := at.setting()
	if s == nil || !at.field.Range().Contains(offset) {
		return nil
	}
	if s.Refers == schema.Scene {
		return d.sceneFile(at.field.Value.Text)
	}
	name := at.referenceAt(offset)
	for _, declared := range d.values().Declared(s.Refers) {
		isWritten := declared.Range != aegofile.Range{} // a default is written nowhere
		if declared.Text == name && isWritten {
			return []location{d.location(declared.Range)}
		}
	}
	return nil
}

// referenceAt returns the name at offset in the place's field, or "": an item of
// its list, or its own name where that is declared elsewhere, as a layer's is.
func (p *place) referenceAt(offset int) string {
	for _, item := range p.field.Value.Items {
		if item.Range.Contains(offset) {
			return item.Text
		}
	}
	if p.setting() == p.section.AnyField && p.field.NameRange.Contains(offset) {
		return p.field.Name
	}
	return ""
}

func (d *document) sceneFile(id string) []location {
	if d.folder == nil || id == "" {
		return nil
	}
	for _, scene := range d.folder.Scenes() {
		if strings.EqualFold(scene.ID, id) {
			return []location{{URI: d.ownFolder().uriOf(scene.Path)}}
		}
	}
	return nil
}
