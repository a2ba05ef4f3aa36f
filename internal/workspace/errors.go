package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"syscall"

	"github.com/aego-tools/aego/aegofile"
)

// A Refusal is the error for input that was read but has problems. Every other
// error of this package means that the work could not be done at all.
type Refusal struct {
	Reason error
	// Diagnostics are the problems in Document that led to it. There may be none.
	Document    *Document
	Diagnostics []aegofile.Diagnostic
}

func (r *Refusal) Error() string { return r.Reason.Error() }

// refuse returns a refusal that rests on these diagnostics of d.
func (d *Document) refuse(diagnostics []aegofile.Diagnostic, reason error) *Refusal {
	return &Refusal{Reason: reason, Document: d, Diagnostics: diagnostics}
}

// Explain turns the failure of an action on a file into a message for the user. It returns nil for nil.
func Explain(action, path string, err error) error {
	if err == nil {
		return nil
	}
	err = rootCause(err)
	const windowsInvalidName syscall.Errno = 123 // its answer to a name with a wildcard
	isMissing := errors.Is(err, fs.ErrNotExist) || runtime.GOOS == "windows" && errors.Is(err, windowsInvalidName)
	switch {
	case isMissing && action == "read" && strings.ContainsAny(path, "*?"):
		return fmt.Errorf("cannot read %s: no file matches it; check the path", path)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot %s %s: no such file or folder; check the path", action, path)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("cannot %s %s: %w; check the permissions of the file and its folder", action, path, err)
	}
	return fmt.Errorf("cannot %s %s: %w", action, path, err)
}

// rootCause strips an error of the system call and the temporary name, which mean nothing to a user.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
