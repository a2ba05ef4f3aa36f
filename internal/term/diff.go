package term

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"
)

// Diff writes the change to a file as a unified diff. It is not styled: styling
// would rewrite its tabs and line ends.
func Diff(w io.Writer, path string, before, after []byte) {
	name := filepath.ToSlash(Clean(path))
	fmt.Fprint(w, CleanLines(udiff.Unified(name, name, string(before), string(after))))
}
