package main

import (
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/aego-tools/aego/"
	layers := map[string]int{
		"aego": 6, "cli": 5, "lsp": 4, "render": 4, "validate": 3, "simulate": 3, "workspace": 3, "schema": 2, "trace": 2, "aegofile": 1, "clock": 1,
	}
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		require.Contains(t, layers, path.Base(paths[0]), "give the package a layer, here and in docs/architecture.md")
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) {
				assert.Less(t, layers[path.Base(imported)], layers[path.Base(paths[0])], "%s imports %s", paths[0], imported)
			}
		}
	}
}
