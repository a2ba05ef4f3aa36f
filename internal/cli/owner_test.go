//go:build linux

package cli_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	rootID   = 0
	nobodyID = 65534
	// untidy gives every command in writingLines something to change.
	untidy = `project {module="game"}`
)

// writingLines are the command lines that replace a file, which is named last.
var writingLines = []string{
	"fmt",
	"check --fix",
	"config set name x",
	"config unset module",
	"tune --pattern 1s --write",
	"simulate --pattern 1s --model wyrd -o",
}

// openFolder returns a folder in which anyone may write.
func openFolder(t *testing.T) string {
	t.Helper()
	if os.Geteuid() != rootID {
		t.Skip("only root can make the files of another user")
	}
	dir := t.TempDir()
	require.NoError(t, os.Chmod(filepath.Dir(dir), 0o755))
	require.NoError(t, os.Chmod(dir, 0o777))
	return dir
}

func writeOwned(t *testing.T, user, group int, mode fs.FileMode) string {
	t.Helper()
	path := write(t, filepath.Join(openFolder(t), "game"), untidy)
	require.NoError(t, os.Chown(path, user, group))
	require.NoError(t, os.Chmod(path, mode))
	return path
}

// asNobody returns a function that runs a line on a file without root's rights.
func asNobody(t *testing.T) func(line, path string) (output string, code int) {
	t.Helper()
	private, err := exec.LookPath("aego")
	require.NoError(t, err)
	program := write(t, filepath.Join(openFolder(t), "aego"), read(t, private))
	require.NoError(t, os.Chmod(program, 0o755))
	return func(line, path string) (string, int) {
		cmd := exec.CommandContext(t.Context(), program, append(strings.Fields(line), path)...)
		cmd.Dir = filepath.Dir(path)
		cmd.Env = []string{"GORACE=atexit_sleep_ms=0"}
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobodyID, Gid: nobodyID}}
		out, err := cmd.CombinedOutput()
		require.NotNil(t, cmd.ProcessState, err)
		return string(out), cmd.ProcessState.ExitCode()
	}
}

func TestAnotherUsersFileIsLeftAlone(t *testing.T) {
	cases := []struct {
		user int
		mode fs.FileMode
		want string
	}{
		{user: rootID, mode: 0o644, want: "permission denied"},
		{user: rootID, mode: 0o666, want: "would lose its owner or group"},
		{user: nobodyID, mode: 0o644, want: "would lose its owner or group"},
	}
	runLine := asNobody(t)
	for _, c := range cases {
		for _, line := range writingLines {
			path := writeOwned(t, c.user, rootID, c.mode)
			out, code := runLine(line, path)
			assert.Equal(t, 2, code, line)
			assert.Contains(t, out, c.want, line)
			assertOnlyFile(t, path, untidy)
		}
	}
}

func TestAUsersFileStaysTheirsWhoeverWritesIt(t *testing.T) {
	asRoot := func(line, path string) (string, int) { return run(append(strings.Fields(line), path)...) }
	for _, runLine := range []func(line, path string) (string, int){asRoot, asNobody(t)} {
		for _, line := range writingLines {
			path := writeOwned(t, nobodyID, nobodyID, 0o640)
			out, code := runLine(line, path)
			require.Zero(t, code, "%s: %s", line, out)
			assert.NotEqual(t, untidy, read(t, path), line)
			var stat syscall.Stat_t
			require.NoError(t, syscall.Stat(path, &stat))
			assert.Equal(t, []uint32{nobodyID, nobodyID}, []uint32{stat.Uid, stat.Gid}, line)
		}
	}
}
