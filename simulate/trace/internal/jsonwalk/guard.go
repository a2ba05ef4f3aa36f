package jsonwalk

import (
	"bytes"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

var errLongString = errors.New("a string is longer than the limit of 16 MiB")

// A guard counts lines, and stops a string that the decoder would hold whole.
type guard struct {
	r        io.Reader
	lineEnds int64
	length   int // since the last quote, or the last comma outside a string
	inString bool
	escaped  bool
	atEOF    bool
	err      error // any but io.EOF
}

func (g *guard) Read(p []byte) (int, error) {
	if g.err != nil {
		return 0, g.err
	}
	n, err := g.r.Read(p[:min(len(p), 64<<10)])
	g.lineEnds += int64(bytes.Count(p[:n], []byte("\n")))
	for _, c := range p[:n] {
		g.length++
		if c == '"' && !g.escaped {
			g.inString = !g.inString
			g.length = 0
		} else if c == ',' && !g.inString {
			g.length = 0
		}
		g.escaped = c == '\\' && !g.escaped
		if g.length > scan.MaxLine {
			err = errLongString
		}
	}
	g.atEOF = errors.Is(err, io.EOF)
	if !g.atEOF {
		g.err = err
	}
	return n, err
}
