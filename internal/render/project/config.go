package project

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/schema"
)

// A longer key or value pushes the rest of its own line to the right.
const (
	maxKeyWidth = 44
	widestValue = 24
)

// Config writes every setting of the file at path, and the line of source that each came from.
func Config(w io.Writer, style term.Style, path string, source []byte, root *schema.Values) {
	lines := aegofile.NewLines(source)
	keyWidth := min(widestKey(root), maxKeyWidth)
	const lineNumber = len(":999")
	room := style.Width() - keyWidth - gaps - term.Width(path) - lineNumber
	valueWidth := widestValue
	if style.IsTerminal() {
		valueWidth = min(max(room, 0), widestValue)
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

// gaps is the room between a line's three parts, and the indent of a line that is broken.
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
