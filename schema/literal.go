package schema

import (
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

func number(x float64) *aegofile.Value { return &aegofile.Value{Kind: aegofile.Float, Number: x} }
func boolean(b bool) *aegofile.Value   { return &aegofile.Value{Kind: aegofile.Bool, Bool: b} }
func quoted(s string) *aegofile.Value  { return &aegofile.Value{Kind: aegofile.String, Text: s} }
func bare(s string) *aegofile.Value    { return &aegofile.Value{Kind: aegofile.Name, Text: s} }

func list(items ...*aegofile.Value) *aegofile.Value {
	return &aegofile.Value{Kind: aegofile.List, Items: items}
}

// empty is what the engine reads for a value, or an item, of the wrong kind.
func (s *Setting) empty() *aegofile.Value {
	switch s.Type {
	case Int, Float:
		return emptyNumber
	case Bool:
		return emptyBool
	}
	return emptyText
}

var (
	emptyNumber = number(0)
	emptyBool   = boolean(false)
	emptyText   = quoted("")
)

// textLiteral returns the literal that gives the setting that text, in its usual spelling.
func (s *Setting) textLiteral(text string) string {
	usuallyBare := (s.Type == Word || s.Type == Option) && s.Refers != Binding
	switch {
	case usuallyBare && aegofile.IsName(text):
		return text
	case s.Type == Asset && text != "":
		return Literal(&aegofile.Value{Kind: aegofile.Asset, Text: text})
	}
	return aegofile.Quote(text)
}

// Literal returns a setting's value as it would be written in a file. It is ""
// for nil, which [Setting.Default] and [Setting.Read] may return.
func Literal(v *aegofile.Value) string {
	if v == nil {
		return ""
	}
	switch v.Kind {
	case aegofile.Int, aegofile.Float:
		return aegofile.FormatNumber(v.Number)
	case aegofile.Bool:
		return strconv.FormatBool(v.Bool)
	case aegofile.String:
		return aegofile.Quote(v.Text)
	case aegofile.Asset:
		return "asset(" + aegofile.Quote(v.Text) + ")"
	case aegofile.List:
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			items[i] = Literal(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return v.Text
}
