package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/aego-tools/aego/"
	inCmd  = "cmd/aego/internal/"
	render = inCmd + "render/"
)

// layers lists the packages from the top down. A package imports only from the
// rows below its own. An internal package that is not listed is part of the
// package that holds it.
var layers = [][]string{
	{"cmd/aego"},
	{inCmd + "cli"},
	{render + "htmlreport"},
	{render + "gate", render + "comparison"},
	{inCmd + "lsp", render + "diagnostic", render + "reference", render + "replay"},
	{render + "internal/rowview", render + "internal/resultjson", render + "internal/markdown"},
	{render + "terminal", render + "internal/jsonout"},
	{inCmd + "workspace"},
	{"simulate/verify"},
	{"validate", "simulate"},
	{"schema", "simulate/trace"},
	{"aegofile", "simulate/clock"},
}

// rowOf returns the row of layers that lists a package, or -1.
func rowOf(pkg string) int {
	return slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, pkg) })
}

// ownerOf returns the listed package that pkg is, or is an internal part of.
// It returns "" if there is none.
func ownerOf(pkg string) string {
	for rowOf(pkg) < 0 {
		i := strings.LastIndex(pkg+"/", "/internal/")
		if i < 0 || pkg[:i] == "cmd/aego" { // the command's packages each need a row
			return ""
		}
		pkg = pkg[:i]
	}
	return pkg
}

// mayImport reports whether the layers allow one package to import another.
func mayImport(importer, imported string) bool {
	from := ownerOf(importer)
	to := ownerOf(imported)
	if from == to {
		return imported != to // a part may not import the package that holds it
	}
	return rowOf(to) > rowOf(from)
}

// listPackages returns the words that a go list template gives for each package of the module.
func listPackages(t *testing.T, template string) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.ImportPath}} "+template, module+"...").Output()
	require.NoError(t, err)
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		packages[strings.TrimPrefix(words[0], module)] = words[1:]
	}
	return packages
}

func TestImportsRunOneWay(t *testing.T) {
	for pkg, imports := range listPackages(t, `{{join .Imports " "}}`) {
		require.NotEmpty(t, ownerOf(pkg), "give %s a layer, here and in docs/architecture.md", pkg)
		for _, path := range imports {
			if imported, ours := strings.CutPrefix(path, module); ours {
				assert.True(t, mayImport(pkg, imported), "%s imports %s", pkg, imported)
			}
		}
	}
}

func TestLayerRules(t *testing.T) {
	assert.True(t, mayImport("simulate", "simulate/internal/anything"))
	assert.True(t, mayImport("simulate/trace/internal/a", "simulate/trace/internal/b"))
	assert.True(t, mayImport("simulate/internal/anything", "simulate/clock"))
	assert.False(t, mayImport("simulate/internal/anything", "simulate"))
	assert.False(t, mayImport("simulate/trace", "simulate/internal/anything"))
	assert.False(t, mayImport("validate", inCmd+"workspace"))
	assert.False(t, mayImport("validate", "simulate"))
	assert.Empty(t, ownerOf(inCmd+"unlisted"))
}

func TestNoFolderIsCrowded(t *testing.T) {
	const most = 17 // about 15, with room to add a file before splitting
	for pkg, files := range listPackages(t, `{{join .GoFiles " "}}`) {
		assert.LessOrEqual(t, len(files), most, "%s has too many source files; make it two packages", pkg)
	}
}
