package project

import (
	"encoding/json"
	"io"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/schema"
)

// builtInActions is the key, in `input`, of the actions that the engine supplies.
const builtInActions = "builtInActions"

// ConfigJSON writes a file's values as [ValuesJSON] gives them.
func ConfigJSON(w io.Writer, root *schema.Values) { term.WriteJSON(w, ValuesJSON(root)) }

// ValuesJSON returns a section's settings as an object, with its blocks nested in it.
// A block that may repeat is an array.
func ValuesJSON(v *schema.Values) json.RawMessage {
	var members object
	if v.Section.Labelled && v.Name() != nil {
		members.add("name", v.Name().Text)
	}
	for _, entry := range v.Entries {
		members.add(entry.Name, valueJSON(entry.Value))
	}
	if actions, isInput := v.SuppliedActions(); isInput {
		members.add(builtInActions, actions)
	}
	for _, section := range v.Section.Blocks {
		blocks := blocksJSON(v, section)
		if section.Repeat == schema.Many {
			members.add(section.Name, blocks)
		} else {
			// A block that the file leaves out is still there, with its defaults.
			members.add(section.Name, blocks[0])
		}
	}
	for _, child := range v.Children {
		if child.Section == v.Section.AnyBlock {
			members.add(child.Name().Text, ValuesJSON(child))
		}
	}
	return term.JSON(members)
}

// blocksJSON returns the children of v that are of one section.
func blocksJSON(v *schema.Values, section *schema.Section) []json.RawMessage {
	blocks := []json.RawMessage{}
	for _, child := range v.Children {
		if child.Section == section {
			blocks = append(blocks, ValuesJSON(child))
		}
	}
	return blocks
}

// valueJSON returns a setting's value. Words and asset ids become strings.
func valueJSON(v *aegofile.Value) json.RawMessage {
	switch v.Kind {
	case aegofile.Int, aegofile.Float:
		return term.JSON(v.Number)
	case aegofile.Bool:
		return term.JSON(v.Bool)
	case aegofile.List:
		items := make([]json.RawMessage, len(v.Items))
		for i, item := range v.Items {
			items[i] = valueJSON(item)
		}
		return term.JSON(items)
	}
	return term.JSON(v.Text)
}
