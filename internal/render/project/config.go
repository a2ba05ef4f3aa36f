package project

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/schema"
)

// A longer key or value pushes the rest of its own line to the right.
const (
	maxKeyWidth   = 44
	maxValueWidth = 24
)

// Config writes every setting of the file at path, and the line of source that each came from.
func Config(w io.Writer, style term.Style, path string, source []byte, root *schema.Values) {
	lines := aegofile.NewLines(source)
	keyWidth := min(widestKey(root), maxKeyWidth)
	const lineNumber = len(":999")
	room := style.Width() - keyWidth - gaps - term.Width(path) - lineNumber
	valueWidth := maxValueWidth
	if style.IsTerminal() {
		valueWidth = min(max(room, 0), maxValueWidth)
	}
	page := configPage{w: w, style: style, keyWidth: keyWidth, valueWidth: valueWidth}
	for _, section := range root.All() {
		if section.Parent == root {
			fmt.Fprintln(w)
		}
		for _, entry := range section.Entries {
			origin := "default"
			tone := term.Plain
			if entry.Field != nil && !entry.IsIgnored() {
				origin = fmt.Sprintf("%s:%d", term.Clean(path), lines.Line(entry.Field.NameRange.Start))
				tone = term.Strong
			}
			page.writeLine(entry.Key(), schema.Literal(entry.Value), origin, tone)
		}
		if actions, _ := section.SuppliedActions(); len(actions) > 0 {
			page.writeLine(section.Key()+".action", strings.Join(actions, ", "), "built in", term.Plain)
		}
	}
}

// gaps is the total space between a line's key, value and origin. It is also the indent of a wrapped line.
const gaps = 4

type configPage struct {
	w                    io.Writer
	style                term.Style
	keyWidth, valueWidth int
}

func (p configPage) writeLine(key, value, origin string, tone term.Tone) {
	style := p.style
	key = term.PadRight(term.Clean(key), p.keyWidth)
	value = term.PadRight(term.Clean(value), p.valueWidth)
	if style.IsTerminal() && term.Width(key+value+origin)+gaps > style.Width() {
		key = strings.TrimRight(key, " ")
		value = strings.TrimRight(value, " ")
	}
	lines := style.Fit(key+"  "+value, 0, gaps)
	gap := "  "
	if style.IsTerminal() && term.Width(lines[len(lines)-1]+gap+origin) > style.Width() {
		gap = "\n" + term.Spaces(gaps)
	}
	fmt.Fprintln(p.w, style.PaintLines(tone, lines)+gap+style.Paint(term.Faint, origin))
}

func widestKey(root *schema.Values) int {
	widest := 0
	for _, section := range root.All() {
		for _, entry := range section.Entries {
			widest = max(widest, term.Width(entry.Key()))
		}
	}
	return widest
}

// Bare returns a value for a script to read: text has no quotes.
func Bare(v *aegofile.Value) string {
	if v.Kind == aegofile.String || v.Kind == aegofile.Asset {
		return term.Clean(v.Text)
	}
	return term.Clean(schema.Literal(v))
}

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
