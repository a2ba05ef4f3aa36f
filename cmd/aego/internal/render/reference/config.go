package reference

import (
	"fmt"
	"io"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/schema"
)

// Config writes every setting of a file, and the line that each came from.
func Config(w io.Writer, style terminal.Style, path string, text []byte, root *schema.Values) {
	const valueWidth = 24
	lines, keyWidth := aegofile.NewLines(text), 0
	for _, v := range root.All() {
		for _, e := range v.Entries {
			keyWidth = max(keyWidth, min(terminal.Width(e.Key()), 44))
		}
	}
	for _, v := range root.All() {
		if v.Parent == root {
			fmt.Fprintln(w)
		}
		for _, e := range v.Entries {
			value, source, t := terminal.PadRight(terminal.Clean(schema.Literal(e.Value)), valueWidth), "default", terminal.Plain
			if e.Field != nil {
				source, t = fmt.Sprintf("%s:%d", terminal.Clean(path), lines.Line(e.Field.NameRange.Start)), terminal.Strong
			}
			fmt.Fprintf(w, "%s  %s  %s\n", style.Paint(t, terminal.PadRight(terminal.Clean(e.Key()), keyWidth)), style.Paint(t, value), style.Paint(terminal.Faint, source))
		}
	}
}

// Bare returns a value for a script to read: text has no quotes.
func Bare(v *aegofile.Value) string {
	if v.Kind == aegofile.String || v.Kind == aegofile.Asset {
		return terminal.Clean(v.Text)
	}
	return terminal.Clean(schema.Literal(v))
}

// ConfigJSON writes the values as nested objects. Blocks that repeat are arrays.
func ConfigJSON(w io.Writer, root *schema.Values) { jsonout.Write(w, jsonout.Values(root)) }
