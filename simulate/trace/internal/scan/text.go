package scan

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Text returns a cell as UTF-8. What is not UTF-8 already is Windows-1252.
func Text(cell []byte) string {
	if !utf8.Valid(cell) {
		cell, _ = charmap.Windows1252.NewDecoder().Bytes(cell) // every byte has a meaning
	}
	return string(cell)
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// isSkipped reports whether a line is no row.
func isSkipped(line []byte, isComment func([]byte) bool) bool {
	return len(line) == 0 || isComment(line)
}

// IsComment reports whether a line starts with `#` or `//`. What a spreadsheet
// shows in place of a number, such as `#DIV/0!`, is a cell and no comment.
func IsComment(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	word, hasHash := bytes.CutPrefix(line, []byte("#"))
	if !hasHash {
		return bytes.HasPrefix(line, []byte("//"))
	}
	beforeDelimiter := false
	if end := bytes.IndexAny(word, Delimiters+"\r\n "); end >= 0 {
		beforeDelimiter = bytes.ContainsAny(word[end:end+1], Delimiters)
		word = word[:end]
	}
	isTooNarrow := beforeDelimiter && len(word) > 1 && len(bytes.Trim(word, "#")) == 0 // `#####`
	return !isTooNarrow && !isSpreadsheetError(word)
}

// isSpreadsheetError takes the word after the `#`.
func isSpreadsheetError(word []byte) bool {
	if string(word) == "N/A" || string(word) == "NV" { // the second is German
		return true
	}
	exclaims := len(word) > 2 && bytes.ContainsAny(word[len(word)-1:], "!?")
	return exclaims && bytes.Equal(word, bytes.ToUpper(word))
}
