package jsonout

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Marshal returns v as compact JSON. Its callers' types always encode.
func Marshal[T any](v T) json.RawMessage {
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

func Write[T any](w io.Writer, v T) {
	var b bytes.Buffer
	if err := json.Indent(&b, Marshal(v), "", "  "); err != nil {
		panic(err) // marshal's output is valid
	}
	fmt.Fprintln(w, b.String())
}

// An object is a JSON object that keeps its members in order.
type Object []Member

type Member struct {
	Key   string
	Value json.RawMessage
}

func Field[T any](key string, value T) Member { return Member{key, Marshal(value)} }

func (o Object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, Marshal(m.Key)...), ':'), m.Value...)
	}
	return append(out, '}'), nil
}
