package jsonwalk

import (
	"bytes"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

var errLongString = errors.New("a string is longer than the limit of 16 MiB")

const mostPerRead = 64 << 10

// A guard stands before the decoder. It counts lines, stops a string that the
// decoder would hold whole, and blanks the byte-order marks of joined files.
type guard struct {
	r     io.Reader
	atEOF bool
	err   error // any but io.EOF

	length   int // of the string, number or white space that is being read
	inString bool
	escaped  bool
	inSpace  bool

	uncounted []byte // the end of the last read
	counted   int64  // the bytes before uncounted
	lineEnds  int64  // in those
	copied    []byte // the memory of uncounted
}

func (g *guard) Read(p []byte) (int, error) {
	if g.err != nil {
		return 0, g.err
	}
	n, err := g.r.Read(p[:min(len(p), mostPerRead)])
	if !g.check(p[:n]) {
		n = 0
		err = errLongString
	}
	if n > 0 {
		g.countTo(g.counted + int64(len(g.uncounted)))
		g.copied = append(g.copied[:0], p[:n]...)
		g.uncounted = g.copied
	}
	g.atEOF = errors.Is(err, io.EOF)
	if !g.atEOF {
		g.err = err
	}
	return n, err
}

// check reports whether everything so far is within the limit.
func (g *guard) check(text []byte) bool {
	for i, c := range text {
		g.length++
		switch {
		case g.escaped:
			g.escaped = false
		case c == '"':
			g.inString = !g.inString
			g.length = 0
		case g.inString:
			g.escaped = c == '\\'
		case c == 0xEF, c == 0xBB, c == 0xBF:
			text[i] = ' '
		case c <= ' ':
			g.inSpace = true
		case g.inSpace, c == ',', c == '[', c == '{':
			g.inSpace = false
			g.length = 0
		}
		if g.length > scan.MaxLine {
			return false
		}
	}
	return true
}

// countTo counts the line ends before an offset, unless it has passed that already.
func (g *guard) countTo(offset int64) {
	if n := offset - g.counted; n > 0 {
		g.lineEnds += countLineEnds(g.uncounted[:n])
		g.uncounted = g.uncounted[n:]
		g.counted = offset
	}
}

func countLineEnds(text []byte) int64 { return int64(bytes.Count(text, []byte("\n"))) }
