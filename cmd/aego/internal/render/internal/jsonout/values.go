package jsonout

import (
	"encoding/json"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

func Values(v *schema.Values) Object {
	o := Object{}
	if v.Section.Labelled && v.Name() != nil {
		o = append(o, Field("name", v.Name().Text))
	}
	for _, e := range v.Entries {
		o = append(o, Member{e.Name, Value(e.Value)})
	}
	for _, section := range v.Section.Blocks {
		all := []Object{}
		for _, child := range v.Children {
			if child.Section == section {
				all = append(all, Values(child))
			}
		}
		if section.Repeat == schema.Many {
			o = append(o, Field(section.Name, all))
		} else {
			o = append(o, Field(section.Name, all[0]))
		}
	}
	for _, child := range v.Children {
		if child.Section == v.Section.AnyBlock {
			o = append(o, Field(child.Name().Text, Values(child)))
		}
	}
	return o
}

func Value(v *aegofile.Value) json.RawMessage {
	switch v.Kind {
	case aegofile.Int, aegofile.Float:
		return Marshal(v.Number)
	case aegofile.Bool:
		return Marshal(v.Bool)
	case aegofile.List:
		items := make([]json.RawMessage, len(v.Items))
		for i, item := range v.Items {
			items[i] = Value(item)
		}
		return Marshal(items)
	}
	return Marshal(v.Text)
}
