package term

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ciCommands escapes, inside a JSON string, what a CI runner would take for a command.
var ciCommands = strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`)

// JSON returns v as compact JSON. It also escapes what JSON allows, but a terminal or a
// CI runner would act on. A value that JSON cannot hold is a bug in the caller, and panics.
func JSON(v any) json.RawMessage { return encodeJSON(v, "", "") }

// IndentedJSON is [JSON] with a line for each member, for a value that stands inside
// depth objects and arrays.
func IndentedJSON(v any, depth int) json.RawMessage {
	return encodeJSON(v, JSONIndent(depth), JSONIndent(1))
}

// JSONIndent returns the spaces before a line that stands inside depth objects and arrays.
func JSONIndent(depth int) string { return Spaces(2 * depth) }

// WriteJSON writes v as an indented document, and ends the line.
func WriteJSON(w io.Writer, v any) { fmt.Fprintf(w, "%s\n", IndentedJSON(v, 0)) }

func encodeJSON(v any, prefix, indent string) json.RawMessage {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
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

// AppendJSONString appends text as [JSON] writes a string. It allocates only if text needs escapes.
func AppendJSONString(out, text []byte) []byte {
	if bytes.ContainsFunc(text, mayNeedEscape) {
		return append(out, JSON(string(text))...)
	}
	out = append(out, '"')
	out = append(out, text...)
	return append(out, '"')
}

func mayNeedEscape(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '#'
}
