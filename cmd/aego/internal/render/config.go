package render

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// Config writes every setting of a file, and the line that each came from.
func Config(w io.Writer, style Style, file Checked, root *schema.Values) {
	const valueWidth = 24
	lines, keyWidth := aegofile.NewLines(file.Source), 0
	for _, v := range root.All() {
		for _, e := range v.Entries {
			keyWidth = max(keyWidth, min(width(e.Key()), 44))
		}
	}
	for _, v := range root.All() {
		if v.Parent == root {
			fmt.Fprintln(w)
		}
		for _, e := range v.Entries {
			value, source, t := padRight(Clean(schema.Literal(e.Value)), valueWidth), "default", plain
			if e.Field != nil {
				source, t = fmt.Sprintf("%s:%d", Clean(file.Path), lines.Line(e.Field.NameRange.Start)), strong
			}
			fmt.Fprintf(w, "%s  %s  %s\n", style.paint(t, padRight(Clean(e.Key()), keyWidth)), style.paint(t, value), style.paint(faint, source))
		}
	}
}

// Bare returns a value for a script to read: text has no quotes.
func Bare(v *aegofile.Value) string {
	if v.Kind == aegofile.String || v.Kind == aegofile.Asset {
		return Clean(v.Text)
	}
	return Clean(schema.Literal(v))
}

// ConfigJSON writes the values as nested objects. Blocks that repeat are arrays.
func ConfigJSON(w io.Writer, root *schema.Values) { writeJSON(w, valuesObject(root)) }

func valuesObject(v *schema.Values) object {
	o := object{}
	if v.Section.Labelled && v.Name() != nil {
		o = append(o, field("name", v.Name().Text))
	}
	for _, e := range v.Entries {
		o = append(o, member{e.Name, valueJSON(e.Value)})
	}
	for _, section := range v.Section.Blocks {
		all := []object{}
		for _, child := range v.Children {
			if child.Section == section {
				all = append(all, valuesObject(child))
			}
		}
		if section.Repeat == schema.Many {
			o = append(o, field(section.Name, all))
		} else {
			o = append(o, field(section.Name, all[0]))
		}
	}
	for _, child := range v.Children {
		if child.Section == v.Section.AnyBlock {
			o = append(o, field(child.Name().Text, valuesObject(child)))
		}
	}
	return o
}

func valueJSON(v *aegofile.Value) json.RawMessage {
	switch v.Kind {
	case aegofile.Int, aegofile.Float:
		return marshal(v.Number)
	case aegofile.Bool:
		return marshal(v.Bool)
	case aegofile.List:
		items := make([]json.RawMessage, len(v.Items))
		for i, item := range v.Items {
			items[i] = valueJSON(item)
		}
		return marshal(items)
	}
	return marshal(v.Text)
}
