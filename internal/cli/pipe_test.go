//go:build linux

package cli_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStreamIsPrintedAndNeverWritten(t *testing.T) {
	const formatted = "project {\n  module=\"game\"\n}\n"
	const fixed = untidy + "\n"
	outputs := map[string]string{
		"cat game | aego fmt /dev/stdin":                  formatted,
		"aego fmt /dev/stdin < game":                      formatted,
		"aego fmt /dev/fd/3 3< game":                      formatted,
		"aego fmt <(cat game)":                            formatted,
		"aego fmt <(sleep 0.1; cat game)":                 formatted,
		"aego check --fix <(cat game) 2> /dev/null":       fixed,
		"aego config get module <(cat game) 2> /dev/null": "game\n",
	}
	for script, want := range outputs {
		path := write(t, filepath.Join(t.TempDir(), "game"), untidy)
		out, code := shell(t, filepath.Dir(path), script)
		assert.Zero(t, code, script)
		assert.Equal(t, want, out, script)
		assertOnlyFile(t, path, untidy)
	}
}

func TestAStreamIsNotEdited(t *testing.T) {
	for _, source := range []string{"- < game", "/dev/stdin < game", "<(cat game)"} {
		path := write(t, filepath.Join(t.TempDir(), "game"), untidy)
		out, code := shell(t, filepath.Dir(path), "aego config set name x "+source)
		assert.Equal(t, 2, code, source)
		assert.Contains(t, out, "cannot be changed in place", source)
		assertOnlyFile(t, path, untidy)
	}
}

func TestAPipeThatASearchFindsIsNotRead(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "good", "project.aego"), untidy+"\n")
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "bad", "below"), 0o700))
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "bad", "project.aego"), 0o600))
	scripts := []string{
		"aego fmt bad",
		"aego config set name x bad",
		"cd bad/below; aego check",
		"cd bad/below; aego simulate --pattern 1s",
		"aego fmt --check ./...",
	}
	for _, script := range scripts {
		out, code := shell(t, dir, script)
		assert.Equal(t, 2, code, script)
		assert.Contains(t, out, "project.aego: it is a pipe or a device", script)
	}
	out, _ := shell(t, dir, "aego check ./...")
	assert.Contains(t, out, "good/project.aego: no problems")
}
