// Package cli is the command line. Each command has a file: flags in, a library
// call, and rendering out.
package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/aego-tools/aego/internal/workspace"
)

// The exit codes, from the least serious to the most.
const (
	exitOK       = 0
	exitProblems = 1 // the input has problems, or a budget is broken
	exitFailure  = 2 // the command could not run
)

const outputBufferSize = 64 << 10

// An exitCode is the error of a command that has already printed its messages.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// exitWith returns the error that ends a command with that code, or nil for exitOK.
func exitWith(code int) error {
	if code == exitOK {
		return nil
	}
	return exitCode(code)
}

// An app is one run of the program.
type app struct {
	name   string // of the binary, which help and completions follow
	stdin  io.Reader
	stdout io.Writer
	stderr io.Writer
	out    *bufio.Writer // over stdout; Main reports a failure to write it
	color  *choiceFlag
	loader *workspace.Loader
}

// Main runs a command line, whose first word is the program, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{
		name:   programName(args[0]),
		stdin:  stdin,
		stdout: stdout,
		stderr: stderr,
		out:    bufio.NewWriterSize(stdout, outputBufferSize),
		loader: &workspace.Loader{Stdin: stdin},
	}
	root := a.rootCommand(args[1:])
	root.SetArgs(args[1:])
	return a.finish(root.Execute())
}

// Describe returns the tree of commands, to make documentation from. They cannot be run.
func Describe() *cobra.Command {
	a := &app{name: "aego", loader: &workspace.Loader{}}
	return a.rootCommand(nil)
}

// programName returns the name of the binary as one word, which cobra requires.
func programName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".exe")
	return strings.ReplaceAll(name, " ", "-")
}

// finish reports how a command ended, and returns the exit code.
func (a *app) finish(err error) int {
	var code exitCode
	var refusal *workspace.Refusal
	switch {
	case errors.As(err, &refusal):
		code = exitProblems
	case err != nil && !errors.As(err, &code):
		// The buffer is not flushed, because half an output could be mistaken for a result.
		return a.finishWithFailure(err)
	}
	if err := a.out.Flush(); err != nil {
		return a.finishWithFailure(err)
	}
	if refusal != nil {
		a.showRefusal(refusal)
	}
	return int(code)
}

func (a *app) finishWithFailure(err error) int {
	if isClosedPipe(err) {
		return exitOK
	}
	// A failure to write a named file is already explained, so a bare one is about stdout.
	var pathErr *os.PathError
	if errors.As(err, &pathErr) && pathErr.Op == "write" {
		err = workspace.Explain("write", "the output", pathErr)
	}
	a.fail(err)
	return exitFailure
}

// The errors of a write on Windows when the reader of a pipe has gone.
const (
	windowsBrokenPipe syscall.Errno = 109
	windowsNoData     syscall.Errno = 232
)

func isClosedPipe(err error) bool {
	if errors.Is(err, syscall.EPIPE) {
		return true
	}
	return runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}
