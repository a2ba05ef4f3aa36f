package project

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/internal/term"
)

// An object is a JSON object whose keys come from the schema. Unlike a map, it keeps them in order.
// Each item is one member, already encoded.
type object []string

func (o *object) add(key string, value any) {
	*o = append(*o, fmt.Sprintf("%s:%s", term.JSON(key), term.JSON(value)))
}

// MarshalJSON implements [json.Marshaler].
func (o object) MarshalJSON() ([]byte, error) {
	return []byte("{" + strings.Join(o, ",") + "}"), nil
}

// An arrayWriter writes an indented JSON array an item at a time, so that the
// diagnostics of many files need not be in memory together.
type arrayWriter[T any] struct {
	w        io.Writer
	depth    int
	hasItems bool
}

// startArray begins an array that stands inside depth objects and arrays.
func startArray[T any](w io.Writer, depth int) *arrayWriter[T] {
	fmt.Fprint(w, "[")
	return &arrayWriter[T]{w: w, depth: depth}
}

func (a *arrayWriter[T]) add(item T) {
	if a.hasItems {
		fmt.Fprint(a.w, ",")
	}
	a.hasItems = true
	fmt.Fprintf(a.w, "\n%s%s", term.JSONIndent(a.depth+1), term.IndentedJSON(item, a.depth+1))
}

func (a *arrayWriter[T]) end() {
	if a.hasItems {
		fmt.Fprint(a.w, "\n", term.JSONIndent(a.depth))
	}
	fmt.Fprint(a.w, "]")
}
