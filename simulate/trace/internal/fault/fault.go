// Package fault is how the readers of a trace say what is wrong with it. They
// do not know the file's name; package trace adds that.
package fault

import (
	"fmt"
	"strconv"
)

// An Error is a fault in a trace, worded for its user.
type Error struct {
	Line    int64 // 0 if it concerns the whole file
	Message string
}

func (e *Error) Error() string { return e.Message }

// At returns a fault on a line.
func At(line int64, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// InFile returns a fault of the file as a whole.
func InFile(format string, args ...any) error { return At(0, format, args...) }

// Quote returns the start of a user's text, quoted for a message.
func Quote(text string) string {
	const shown = 40
	if runes := []rune(text); len(runes) > shown {
		text = string(runes[:shown]) + "…"
	}
	return strconv.Quote(text)
}
