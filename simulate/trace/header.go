package trace

import (
	"bytes"
	"slices"
	"strings"
)

// sampleRows is how many rows are looked at to decide how a file is written.
const sampleRows = 1200

// A headLine is a line near the start of a file that is not blank.
type headLine struct {
	number  int64
	text    string
	comment bool
}

// headLines returns the first rows, and as many of the comments among them.
func headLines(head []byte, whole bool) []headLine {
	var lines []headLine
	number, seen := int64(0), map[bool]int{} // by whether they are comments
	for line := range bytes.Lines(head) {
		if number++; seen[false] == sampleRows || !whole && line[len(line)-1] != '\n' {
			break
		}
		if comment := isComment(line); !isEmptyLine(line) && seen[comment] < sampleRows {
			lines = append(lines, headLine{number, text(bytes.TrimRight(line, "\r\n")), comment})
			seen[comment]++
		}
	}
	return lines
}

func isEmptyLine(line []byte) bool { return len(bytes.Trim(line, " \t\r\n,;|\"")) == 0 }

// cells splits the line, and trims its cells.
func (l headLine) cells(sep byte) []string {
	line := l.text
	if l.comment {
		line = strings.TrimLeft(line, "#/ \t")
	}
	p := splitter{sep: sep, bounds: []int32{0}}
	if !p.feed([]byte(line)) {
		p.endCell()
	}
	cells := make([]string, len(p.bounds)-1)
	for i := range cells {
		cells[i] = string(trim(p.row[p.bounds[i] : p.bounds[i+1]-1]))
	}
	return cells
}

// delimiters are tried in this order: the comma is last, as it may be a decimal one.
var delimiters = []byte{'\t', ';', '|', ','}

// A layout is where a table starts and how it is cut.
type layout struct {
	sep     byte
	columns []string // empty names if there is no header
	units   []string // from a line below the header
	header  int64    // its line; 0 if there is none
	skip    int64    // lines before the first row
}

// findHeader returns the layout of the first line that is not a comment and
// whose cells satisfy is. Capture tools write their headers plainly, near the top.
func (in *input) findHeader(is func(cells []string) bool) (layout, bool) {
	tried := 0
	for _, line := range in.lines {
		if line.comment {
			continue
		}
		for _, sep := range slices.Concat(delimiters, []byte{sepNone}) {
			if sep != sepNone && strings.IndexByte(line.text, sep) < 0 {
				continue
			}
			if cells := line.cells(sep); is(cells) {
				return layout{sep: sep, columns: cells, header: line.number, skip: line.number}, true
			}
		}
		if tried++; tried == 12 {
			break
		}
	}
	return layout{}, false
}

// isData reports whether the line holds a number as a cell of its own, and so
// is no header. Spaces separate only on a line that starts with a number.
func (l headLine) isData() bool {
	if l.comment {
		return false
	}
	for _, sep := range delimiters {
		if slices.ContainsFunc(l.cells(sep), isNumber) {
			return true
		}
	}
	cells := l.cells(sepSpaces)
	return len(cells) > 1 && isNumber(cells[0]) && (strings.Contains(cells[0], ".") || slices.ContainsFunc(cells[1:], isNumber))
}
