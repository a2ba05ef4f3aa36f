package jsonout

import (
	"encoding/json"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// BuiltInActions is the member of `input` that lists the actions which the engine supplies.
const BuiltInActions = "builtInActions"

// Values returns a section's settings, with its blocks as nested objects. A
// block that may repeat is an array.
func Values(v *schema.Values) Object {
	object := Object{}
	if v.Section.Labelled && v.Name() != nil {
		object = append(object, Field("name", v.Name().Text))
	}
	for _, entry := range v.Entries {
		object = append(object, Member{entry.Name, Value(entry.Value)})
	}
	if actions, isInput := v.SuppliedActions(); isInput {
		object = append(object, Field(BuiltInActions, actions))
	}
	for _, section := range v.Section.Blocks {
		blocks := blocksOf(v, section)
		if section.Repeat == schema.Many {
			object = append(object, Field(section.Name, blocks))
		} else {
			// A block that the file leaves out is still there, with its defaults.
			object = append(object, Field(section.Name, blocks[0]))
		}
	}
	for _, child := range v.Children {
		if child.Section == v.Section.AnyBlock {
			object = append(object, Field(child.Name().Text, Values(child)))
		}
	}
	return object
}

// blocksOf returns the children of v that are of one section.
func blocksOf(v *schema.Values, section *schema.Section) []Object {
	blocks := []Object{}
	for _, child := range v.Children {
		if child.Section == section {
			blocks = append(blocks, Values(child))
		}
	}
	return blocks
}

// Value returns a setting's value. Words and asset ids become strings.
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
