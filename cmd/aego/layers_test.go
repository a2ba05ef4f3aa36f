package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/aego-tools/aego/"

// layers lists the packages from the top down. A package imports only from the
// rows below its own. The packages inside a listed folder belong to its entry,
// and may import each other.
var layers = [][]string{
	{"cmd/aego", "cmd/manpages"},
	{"internal/cli"},
	{"internal/lsp", "internal/render"},
	{"internal/workspace"},
	{"simulate/tune", "simulate/verify"},
	{"validate", "simulate"},
	{"internal/game"},
	{"schema", "simulate/trace"},
	{"aegofile", "simulate/clock", "internal/term"},
	{"internal/words", "internal/tolerance"},
}

// entryOf returns the entry of layers that a package belongs to, and its row.
// The row is -1 if there is none.
func entryOf(pkg string) (entry string, row int) {
	entry, _, _ = strings.Cut(pkg, "/internal/")
	if strings.HasPrefix(pkg, "internal/render/") {
		entry = "internal/render"
	}
	return entry, slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, entry) })
}

func mayImport(importer, imported string) bool {
	from, fromRow := entryOf(importer)
	to, toRow := entryOf(imported)
	if from == to {
		return imported != to // a part may not import the package that holds it
	}
	return toRow > fromRow
}

func TestImportsRunOneWay(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], module)
		_, row := entryOf(pkg)
		require.GreaterOrEqual(t, row, 0, "give %s a layer, here and in docs/architecture.md", pkg)
		for _, path := range paths[1:] {
			if imported, ours := strings.CutPrefix(path, module); ours {
				assert.True(t, mayImport(pkg, imported), "%s imports %s", pkg, imported)
			}
		}
	}
}

func TestTheManPageWriterIsNotLinked(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(out))
	assert.Contains(t, packages, "github.com/spf13/cobra")
	assert.NotContains(t, packages, "github.com/spf13/cobra/doc")
}

func TestLayerRules(t *testing.T) {
	assert.True(t, mayImport("simulate/trace", "simulate/trace/internal/a"))
	assert.True(t, mayImport("simulate/trace/internal/a", "simulate/trace/internal/b"))
	assert.True(t, mayImport("internal/render/a", "internal/render/b"))
	assert.False(t, mayImport("simulate/trace/internal/a", "simulate/trace"))
	assert.False(t, mayImport("simulate/trace", "simulate"))
	assert.False(t, mayImport("validate", "internal/workspace"))
	assert.False(t, mayImport("validate", "simulate"))
	assert.False(t, mayImport("internal/cli", "internal/unlisted"))
}
