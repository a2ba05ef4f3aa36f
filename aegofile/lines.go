package aegofile

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// Lines turns byte offsets into lines and columns, for display. A line ends
// with LF, CRLF or CR.
type Lines struct {
	src    []byte
	starts []int32 // the offset of each line
}

// NewLines indexes src, which must be under 2 GiB.
func NewLines(src []byte) *Lines {
	l := &Lines{src: src, starts: make([]int32, 1, bytes.Count(src, []byte("\n"))+1)}
	for i, c := range src {
		isLoneCR := c == '\r' && (i+1 == len(src) || src[i+1] != '\n')
		if c == '\n' || isLoneCR {
			l.starts = append(l.starts, int32(i+1))
		}
	}
	return l
}

// Count returns the number of lines. A final line end starts an empty one.
func (l *Lines) Count() int { return len(l.starts) }

// Line returns the number, from 1, of the line that holds offset.
func (l *Lines) Line(offset int) int {
	// That is the count of lines that start at or before offset.
	line, _ := slices.BinarySearch(l.starts, int32(offset+1))
	return line
}

// Position returns the line and the column, in characters, of offset. Both count from 1.
func (l *Lines) Position(offset int) (line, column int) {
	line = l.Line(offset)
	return line, utf8.RuneCount(l.src[l.starts[line-1]:offset]) + 1
}

// Range returns the span of a line, without its line end.
func (l *Lines) Range(line int) Range {
	start := int(l.starts[line-1])
	end := len(l.src)
	if line < len(l.starts) {
		end = int(l.starts[line])
	}
	return Range{start, start + len(bytes.TrimRight(l.src[start:end], "\r\n"))}
}
