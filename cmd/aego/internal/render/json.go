package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// marshal returns v as compact JSON. Its callers' types always encode.
func marshal[T any](v T) json.RawMessage {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	// What a terminal or a CI runner would act on is escaped, though JSON allows it.
	text := strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`).Replace(strings.TrimSpace(b.String()))
	out := make([]byte, 0, len(text))
	for _, r := range text {
		if r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = append(out, string(r)...)
		}
	}
	return out
}

func writeJSON[T any](w io.Writer, v T) {
	var b bytes.Buffer
	if err := json.Indent(&b, marshal(v), "", "  "); err != nil {
		panic(err) // marshal's output is valid
	}
	fmt.Fprintln(w, b.String())
}

// An object is a JSON object that keeps its members in order.
type object []member

type member struct {
	key   string
	value json.RawMessage
}

func field[T any](key string, value T) member { return member{key, marshal(value)} }

func (o object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, marshal(m.key)...), ':'), m.value...)
	}
	return append(out, '}'), nil
}
