//go:build linux

package cli_test

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// shell runs a script in dir, and returns its stdout and stderr together.
func shell(t *testing.T, dir, script string) (output string, code int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-c", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, err)
	return string(out), cmd.ProcessState.ExitCode()
}

func assertOnlyFile(t *testing.T, path, content string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, entries, 1, "no temporary file is left")
	assert.Equal(t, content, read(t, path))
}

func TestAWriteKeepsModeAndLinks(t *testing.T) {
	target := write(t, filepath.Join(t.TempDir(), "real.aego"), "engine { fixedHz=1 }\n")
	link := filepath.Join(t.TempDir(), "project.aego")
	require.NoError(t, os.Chmod(target, 0o664))
	require.NoError(t, os.Symlink(target, link))
	_, code := run("config", "set", "engine.fixedHz", "50", link)
	require.Zero(t, code)
	assertOnlyFile(t, target, "engine { fixedHz=50 }\n")
	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.EqualValues(t, 0o664, info.Mode())
	_, err = os.Readlink(link)
	assert.NoError(t, err)
}

// A limit of 0 on file sizes makes every write fail, as a full disk does.
func TestAFailedWriteLeavesTheOldFileWhole(t *testing.T) {
	const old = "project {module=\"game\"}"
	path := write(t, filepath.Join(t.TempDir(), "project.aego"), old)
	lines := []string{
		"fmt",
		"check --fix",
		"config set name x",
		"tune --pattern 1s --write",
	}
	for _, line := range lines {
		out, code := shell(t, filepath.Dir(path), "ulimit -f 0; exec aego "+line)
		assert.Equal(t, 2, code, line)
		assert.Contains(t, out, "cannot write project.aego: file too large")
		assertOnlyFile(t, path, old)
	}

	rows := write(t, filepath.Join(t.TempDir(), "rows.csv"), "old")
	out, code := shell(t, filepath.Dir(rows), "ulimit -f 0; exec aego simulate --pattern 1s -o rows.csv")
	assert.Equal(t, 2, code)
	assert.Contains(t, out, "cannot write rows.csv: file too large")
	assertOnlyFile(t, rows, "old")
}

func TestAFullStdoutIsAFailure(t *testing.T) {
	for _, line := range []string{"explain", "simulate --pattern 1s"} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec aego "+line+" >/dev/full")
		out, _ := cmd.CombinedOutput()
		assert.Equal(t, 2, cmd.ProcessState.ExitCode())
		assert.Equal(t, "aego: cannot write the output: no space left on device\n", string(out))
	}
}

func TestCtrlCDuringAWrite(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "rows.csv"), "old")
	cmd := exec.CommandContext(t.Context(), "aego", "simulate", "--pattern", "60fps*100000000", "-o", path)
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool {
		entries, _ := os.ReadDir(filepath.Dir(path))
		return len(entries) == 2
	}, time.Minute, time.Millisecond)
	require.NoError(t, cmd.Process.Signal(syscall.SIGINT))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
	assertOnlyFile(t, path, "old")
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "aego", "simulate", "--model", "wyrd", "--pattern", "60fps*1000000000", "--format", "csv")
	cmd.Stderr = &stderr
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	assert.True(t, strings.HasPrefix(line, "frame,"))
	require.NoError(t, out.Close())
	_ = cmd.Wait() // SIGPIPE, as for any other filter
	assert.Empty(t, stderr.String())
}

func TestOutputNeverReplacesTheFileOnStdin(t *testing.T) {
	const frames = "dt\n0.016\n"
	dir := t.TempDir()
	path := write(t, filepath.Join(dir, "h.csv"), frames)
	require.NoError(t, os.Symlink("h.csv", filepath.Join(dir, "link.csv")))
	for _, flags := range []string{"--trace - -o h.csv", "--trace - -o link.csv", "--trace /dev/stdin -o h.csv"} {
		out, code := shell(t, dir, "aego simulate "+flags+" < h.csv")
		assert.Equal(t, 2, code, flags)
		assert.Contains(t, out, "would overwrite an input")
		assert.Equal(t, frames, read(t, path))
	}
}

func TestOutputToOurOwnStreamAppends(t *testing.T) {
	for _, redirection := range []string{"/dev/stdout >> log", "/dev/stderr 2>> log"} {
		path := write(t, filepath.Join(t.TempDir(), "log"), "earlier\n")
		_, code := shell(t, filepath.Dir(path), "aego simulate --model wyrd --pattern 1s --format csv -o "+redirection)
		assert.Zero(t, code)
		assert.Contains(t, read(t, path), "earlier\nframe,")
	}
}

// Tune reads the project before the trace, so a pipe can hold it between the two.
func TestTuneKeepsAnEditSavedWhileItRuns(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "project.aego"), "engine { fixedHz=60 }\n")
	pipe := filepath.Join(t.TempDir(), "trace.csv")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	const editThenTrace = `{ echo 'engine { fixedHz=50 }' > project.aego; printf 'dt\n0.016\n0.5\n'; }`
	out, code := shell(t, filepath.Dir(path), editThenTrace+" > "+pipe+" & aego tune --write --unit s --trace "+pipe)
	assert.Equal(t, 2, code)
	assert.Contains(t, out, "project.aego has changed since it was read")
	assertOnlyFile(t, path, "engine { fixedHz=50 }\n")
}

func TestSplitHardLinksGetANote(t *testing.T) {
	for _, line := range writingLines {
		dir := t.TempDir()
		path := write(t, filepath.Join(dir, "game"), untidy)
		out, _ := shell(t, dir, "aego "+line+" game")
		assert.NotContains(t, out, "hard links", line)

		twin := filepath.Join(dir, "twin")
		require.NoError(t, os.Link(write(t, path, untidy), twin))
		out, code := shell(t, dir, "aego "+line+" game")
		assert.Zero(t, code, line)
		assert.Contains(t, out, "note: game had hard links", line)
		assert.NotEqual(t, untidy, read(t, path), line)
		assert.Equal(t, untidy, read(t, twin), line)
	}
}
