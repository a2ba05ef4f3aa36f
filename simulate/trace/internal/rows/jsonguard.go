package rows

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

var errLongString = errors.New("a string or an item is longer than the limit of 16 MiB")

const mostPerRead = 64 << 10

// A guard stands before the JSON decoder. It counts lines, stops a string that the
// decoder would hold whole, and blanks the byte-order marks of joined files.
type guard struct {
	r       *bufio.Reader
	decoder *jsontext.Decoder
	atEOF   bool
	err     error // any but io.EOF

	uncounted  []byte // the end of the last read
	counted    int64  // the bytes before uncounted
	lineEnds   int64  // in those
	copied     []byte // the memory of uncounted
	hasLineEnd bool   // the last read had one
}

func (g *guard) Read(p []byte) (int, error) {
	given := g.counted + int64(len(g.uncounted))
	if g.err == nil && given-g.decoder.InputOffset() > maxLine {
		g.err = errLongString
	}
	if g.err != nil {
		return 0, g.err
	}
	n, err := g.r.Read(p[:min(len(p), mostPerRead)])
	g.blankMarks(p[:n])
	if n > 0 {
		g.countTo(given)
		g.copied = append(g.copied[:0], p[:n]...)
		g.uncounted = g.copied
		g.hasLineEnd = bytes.IndexByte(g.copied, '\n') >= 0
	}
	g.atEOF = errors.Is(err, io.EOF)
	if !g.atEOF {
		g.err = err
	}
	return n, err
}

// blankMarks turns each byte-order mark into spaces, even one that goes on in the next read.
func (g *guard) blankMarks(text []byte) {
	for {
		at := bytes.IndexByte(text, byteOrderMark[0])
		if at < 0 {
			return
		}
		text = text[at:]
		here := text[:min(len(text), len(byteOrderMark))]
		ahead, _ := g.r.Peek(len(byteOrderMark) - len(here)) // the next read meets the same error
		if bytes.Equal(slices.Concat(here, ahead), byteOrderMark) {
			copy(here, "   ")
			_, _ = g.r.Discard(len(ahead)) // which has been peeked
		}
		text = text[1:]
	}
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
