package rows

import (
	"fmt"
	"strconv"
	"strings"
)

// An Error is a fault in a trace, worded for its user. Package trace adds the file's name.
type Error struct {
	Line    int64 // 0 if it concerns the whole file
	Message string
}

func (e *Error) Error() string { return e.Message }

// ErrorAt returns a fault on a line.
func ErrorAt(line int64, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Errorf returns a fault of the file as a whole.
func Errorf(format string, args ...any) error { return ErrorAt(0, format, args...) }

// Quote returns the start of a user's text, quoted for a message.
func Quote(text string) string {
	const shown = 40
	if runes := []rune(text); len(runes) > shown {
		text = string(runes[:shown]) + "…"
	}
	return strconv.Quote(text)
}

// ListNames joins the names of columns for a message, leaving out all but the first few dozen.
func ListNames(names []string) string {
	const shown = 40
	if len(names) > shown {
		return fmt.Sprintf("%s, and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
