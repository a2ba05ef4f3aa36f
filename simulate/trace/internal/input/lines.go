package input

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/number"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// widestLine is how much of a line is looked at to find a header. It holds thousands of headings.
const widestLine = 128 << 10

// A Line is a line of a file's head that is not blank.
type Line struct {
	Number  int64
	Text    string
	Comment bool
}

// headLines returns the first SampleRows rows, and up to as many of the comments among them.
func headLines(head []byte, whole bool) []Line {
	var lines []Line
	var count, rows, comments int64
	for text := range bytes.Lines(head) {
		count++
		isCut := !whole && text[len(text)-1] != '\n'
		if rows == SampleRows || isCut {
			break
		}
		text = text[:min(len(text), widestLine)]
		isComment := scan.IsComment(text)
		switch {
		case isEmptyLine(text), isComment && comments == SampleRows:
			continue
		case isComment:
			comments++
		default:
			rows++
		}
		lines = append(lines, Line{Number: count, Text: scan.Text(bytes.TrimRight(text, "\r\n")), Comment: isComment})
	}
	return lines
}

// isEmptyLine also holds for a spreadsheet's row of empty cells.
func isEmptyLine(line []byte) bool { return len(bytes.Trim(line, " \t\r\n,;|\"")) == 0 }

// Cells cuts the line into trimmed cells, without the mark of a comment.
func (l Line) Cells(sep byte) []string {
	if l.Comment {
		return scan.Split(strings.TrimLeft(l.Text, "#/ \t"), sep)
	}
	return scan.Split(l.Text, sep)
}

// Has reports whether the line holds that separator.
func (l Line) Has(sep byte) bool {
	return sep == scan.NoSeparator || strings.IndexByte(l.Text, sep) >= 0
}

// IsData reports whether the line holds a number as a cell of its own, and so
// is no header. Spaces separate only on a line that starts with a number.
func (l Line) IsData() bool {
	if l.Comment {
		return false
	}
	for _, sep := range []byte(scan.Delimiters) {
		if l.Has(sep) && slices.ContainsFunc(l.Cells(sep), number.Is) {
			return true
		}
	}
	if number.Is(l.Cells(scan.NoSeparator)[0]) {
		return true
	}
	cells := l.Cells(scan.Spaces)
	if len(cells) < 2 || !number.Is(cells[0]) {
		return false
	}
	// A title may open with a whole number, as in "3 runs".
	return strings.Contains(cells[0], ".") || slices.ContainsFunc(cells[1:], number.Is)
}
