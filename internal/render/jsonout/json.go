// Package jsonout writes JSON that keeps its members in order and is safe to
// print to a terminal or a CI log.
package jsonout

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ciCommands escapes what a CI runner would take for a command.
var ciCommands = strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`)

// Marshal returns v as compact JSON. What a terminal or a CI runner would act on
// is escaped, though JSON allows it. Passing a value that JSON cannot hold is a
// mistake in the program, and panics.
func Marshal[T any](v T) json.RawMessage {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	text := ciCommands.Replace(strings.TrimSpace(b.String()))
	out := make([]byte, 0, len(text))
	for _, r := range text {
		if r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// Write writes v as indented JSON, and ends the line.
func Write[T any](w io.Writer, v T) { fmt.Fprintln(w, Indent(Marshal(v), 0)) }

const indent = "  "

// Indent lays out what [Marshal] gave, for a value inside that many objects and arrays.
func Indent(value json.RawMessage, depth int) string {
	var b bytes.Buffer
	if err := json.Indent(&b, value, strings.Repeat(indent, depth), indent); err != nil {
		panic(err) // Marshal's output is valid
	}
	return b.String()
}

// A List writes an array an item at a time, laid out as by [Indent].
type List struct {
	w        io.Writer
	depth    int
	hasItems bool
}

// StartList begins an array inside that many objects and arrays.
func StartList(w io.Writer, depth int) *List {
	fmt.Fprint(w, "[")
	return &List{w: w, depth: depth}
}

// Add writes the next item.
func (l *List) Add(item json.RawMessage) {
	if l.hasItems {
		fmt.Fprint(l.w, ",")
	}
	l.hasItems = true
	fmt.Fprint(l.w, "\n", strings.Repeat(indent, l.depth+1), Indent(item, l.depth+1))
}

// End closes the array.
func (l *List) End() {
	if l.hasItems {
		fmt.Fprint(l.w, "\n", strings.Repeat(indent, l.depth))
	}
	fmt.Fprint(l.w, "]")
}

// AppendString appends text as a JSON string. It allocates only if text needs escapes.
func AppendString(out, text []byte) []byte {
	if bytes.ContainsFunc(text, mayNeedEscape) {
		return append(out, Marshal(string(text))...)
	}
	out = append(out, '"')
	out = append(out, text...)
	return append(out, '"')
}

func mayNeedEscape(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '#'
}

// Array returns items such that none are written as [], and not as null.
func Array[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// An Object is a JSON object that keeps its members in order.
type Object []Member

// A Member is a key of an Object with its value.
type Member struct {
	Key   string
	Value json.RawMessage
}

// Field returns the member with that key and value.
func Field[T any](key string, value T) Member { return Member{key, Marshal(value)} }

// MarshalJSON implements [json.Marshaler].
func (o Object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, member := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, Marshal(member.Key)...)
		out = append(out, ':')
		out = append(out, member.Value...)
	}
	return append(out, '}'), nil
}
