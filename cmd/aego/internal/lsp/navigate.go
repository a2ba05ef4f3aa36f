package lsp

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

func (d *document) symbols(queryParams) []symbol {
	if d.file.Root == nil {
		return []symbol{}
	}
	return []symbol{d.blockSymbol(d.file.Root)}
}

func (d *document) blockSymbol(b *aegofile.Block) symbol {
	s := symbol{Name: b.Name, Kind: symbolNamespace, Range: d.span(b.Range()), SelectionRange: d.span(b.NameRange)}
	if b.Label != nil {
		s.Detail = b.Label.Text
	}
	for _, f := range b.Fields {
		if f.Name == "name" && s.Detail == "" {
			s.Detail = f.Value.Text
		}
		if f.Name != "" {
			detail := strings.Trim(aegofile.Excerpt(f.Value.Raw), "`")
			s.Children = append(s.Children, symbol{f.Name, detail, symbolProperty, d.span(f.Range()), d.span(f.NameRange), nil})
		}
	}
	for _, child := range b.Blocks {
		s.Children = append(s.Children, d.blockSymbol(child))
	}
	return s
}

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
	name := ""
	if i := slices.IndexFunc(at.field.Value.Items, func(item *aegofile.Value) bool { return item.Range.Contains(offset) }); i >= 0 {
		name = at.field.Value.Items[i].Text
	} else if s == at.section.AnyField && at.field.NameRange.Contains(offset) {
		name = at.field.Name
	}
	for _, declared := range d.values().Declared(s.Refers) {
		if declared.Text == name && declared.Range.End > 0 { // a default is written nowhere
			return []location{{d.uri, d.span(declared.Range)}}
		}
	}
	return nil
}

func (d *document) sceneFile(id string) []location {
	if d.options.Folder == nil || id == "" {
		return nil
	}
	for _, scene := range d.options.Folder.Scenes() {
		if strings.EqualFold(scene.ID, id) {
			return []location{{URI: sibling(d.uri, scene.Path)}}
		}
	}
	return nil
}
