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

	"github.com/mattn/go-isatty"
	"github.com/muesli/termenv"

	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
)

// The exit codes.
const (
	exitOK       = 0
	exitProblems = 1 // the input has problems, or a budget is broken
	exitFailure  = 2 // the command could not run
)

// An exitError ends a command with a code. Any other error ends it with exitFailure.
type exitError struct {
	code int
	err  error // nil if all has been said
}

func (e *exitError) Error() string { return fmt.Sprint(e.err) }

// problem marks err, which may be nil, as a problem of the input.
func problem(err error) error { return &exitError{exitProblems, err} }

// exitWith returns the silent error for a code, or nil for exitOK.
func exitWith(code int) error {
	if code == exitOK {
		return nil
	}
	return &exitError{code: code}
}

type app struct {
	name   string // of the binary, which help and completions follow
	stdin  io.Reader
	stdout io.Writer
	stderr io.Writer
	out    *bufio.Writer // over stdout
	color  *choice
}

// Main runs a command line, whose first word is the program, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	name := strings.ReplaceAll(strings.TrimSuffix(filepath.Base(args[0]), ".exe"), " ", "-")
	a := &app{name: name, stdin: stdin, stdout: stdout, stderr: stderr, out: bufio.NewWriterSize(stdout, 64<<10)}
	root := a.rootCommand()
	root.SetArgs(args[1:])
	err := root.Execute()

	exit := &exitError{exitFailure, err}
	if err == nil || errors.As(err, &exit) { // otherwise half an output would pass for a result
		if failed := a.out.Flush(); failed != nil {
			exit = &exitError{exitFailure, failed}
		} else if err == nil {
			return exitOK
		}
	}
	var write *os.PathError
	switch {
	case isClosedPipe(exit.err):
		return exitOK
	case errors.As(exit.err, &write) && write.Op == "write":
		a.fail(workspace.Explain("write", "the output", write))
	case exit.err != nil:
		a.fail(exit.err)
	}
	return exit.code
}

func isClosedPipe(err error) bool {
	const brokenPipe, noData = 109, 232 // Windows
	var errno syscall.Errno
	return errors.As(err, &errno) && (errno == syscall.EPIPE || runtime.GOOS == "windows" && (errno == brokenPipe || errno == noData))
}

func (a *app) fail(err error) { a.tell(a.name, err.Error()) }

func (a *app) notef(format string, args ...any) { a.tell("note", fmt.Sprintf(format, args...)) }

// tell writes a labelled message to stderr.
func (a *app) tell(label, message string) {
	fmt.Fprintln(a.stderr, terminal.CleanLines(label+": "+strings.TrimRight(message, "\n")))
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && (isatty.IsTerminal(f.Fd()) || isatty.IsCygwinTerminal(f.Fd()))
}

// style returns the style for what is written to w.
func (a *app) style(w io.Writer) terminal.Style {
	color := a.color.value == "always" ||
		a.color.value == "auto" && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(w)
	if color && isTerminal(w) {
		_, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(w)) // for an older Windows console
		color = err == nil || a.color.value == "always"
	}
	return terminal.NewStyle(color)
}
