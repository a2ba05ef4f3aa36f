package rows

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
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
		isComment := IsComment(text)
		switch {
		case isEmptyLine(text), isComment && comments == SampleRows:
			continue
		case isComment:
			comments++
		default:
			rows++
		}
		lines = append(lines, Line{Number: count, Text: cell.Text(bytes.TrimRight(text, "\r\n")), Comment: isComment})
	}
	return lines
}

// isEmptyLine also holds for a spreadsheet's row of empty cells.
func isEmptyLine(line []byte) bool { return len(bytes.Trim(line, " \t\r\n,;|\"")) == 0 }

// Cells cuts the line into trimmed cells, without the mark of a comment.
func (l Line) Cells(sep byte) []string {
	if l.Comment {
		return splitLine(strings.TrimLeft(l.Text, "#/ \t"), sep)
	}
	return splitLine(l.Text, sep)
}

// Has reports whether the line holds that separator.
func (l Line) Has(sep byte) bool {
	return sep == noSeparator || strings.IndexByte(l.Text, sep) >= 0
}

// IsData reports whether the line holds a number as a cell of its own, and so
// is no header. Spaces separate only on a line that starts with a number.
func (l Line) IsData() bool {
	if l.Comment {
		return false
	}
	for _, sep := range []byte(Delimiters) {
		if l.Has(sep) && l.hasNumber(sep) {
			return true
		}
	}
	if cell.Is(l.Cells(noSeparator)[0]) {
		return true
	}
	cells := l.Cells(Spaces)
	if len(cells) < 2 || !cell.Is(cells[0]) {
		return false
	}
	// A title may open with a whole number, as in "3 runs".
	return strings.Contains(cells[0], ".") || slices.ContainsFunc(cells[1:], cell.Is)
}

func (l Line) hasNumber(sep byte) bool {
	text := []byte(l.Text + "\n")
	for at := 0; at < len(text); {
		content, stop := scanCell(text, at, sep)
		if _, isNumber := cell.Points.Parse(content); isNumber || stop < 0 {
			return isNumber
		}
		at = stop + 1
	}
	return false
}
