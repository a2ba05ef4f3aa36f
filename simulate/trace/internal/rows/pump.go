package rows

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// patience is how long stopping waits for a read that is under way. Only a pipe
// that has gone silent takes longer, and it might stay so for ever.
const patience = 500 * time.Millisecond

// A pump reads ahead on a goroutine of its own. That takes system calls and
// decompression off the parser's core, and lets the parser be stopped while a
// pipe is silent.
type pump struct {
	chunks *Queue[[]byte]
	unread []byte
	err    error // what follows unread
	stop   func()

	decoder transform.Transformer
	afterCR bool // the last read ended in one
}

func startPump(r io.Reader) *pump {
	chunks := ReadAhead(func(chunk *[]byte) error { return readChunk(r, chunk) })
	stop := sync.OnceFunc(func() {
		select {
		case <-chunks.Stop():
		case <-time.After(patience):
		}
	})
	return &pump{chunks: chunks, stop: stop, decoder: unicode.BOMOverride(transform.Nop)}
}

func readChunk(r io.Reader, chunk *[]byte) error {
	if *chunk == nil {
		*chunk = make([]byte, blockSize)
	}
	n, err := r.Read((*chunk)[:blockSize])
	*chunk = (*chunk)[:n]
	return err
}

// waitUntil reports whether, by the deadline, Read has something to return.
func (p *pump) waitUntil(deadline time.Time) bool {
	for len(p.unread) == 0 && p.err == nil {
		chunk, err := p.chunks.nextBefore(deadline)
		if errors.Is(err, errNotYet) {
			return false
		}
		p.unread = *chunk
		p.err = err
	}
	return true
}

// Read gives UTF-8 text with LF or CRLF line ends. It needs room for a character.
func (p *pump) Read(out []byte) (int, error) {
	for {
		n, used, _ := p.decoder.Transform(out, p.unread, p.err != nil) // it stops only for want of room or of input
		p.unread = p.unread[used:]
		switch {
		case n > 0:
			return p.mendLineEnds(out[:n]), nil
		case p.err != nil:
			return 0, p.err
		}
		part := slices.Clone(p.unread) // of a character
		chunk, err := p.chunks.Next()
		p.unread = *chunk
		p.err = err
		if len(part) > 0 {
			p.unread = append(part, p.unread...)
		}
	}
}

// mendLineEnds turns each CR that ends a line by itself into LF, and returns the new length of text, which must not be empty.
func (p *pump) mendLineEnds(text []byte) int {
	if p.afterCR && text[0] == '\n' { // that CR has ended the line already
		text = text[:copy(text, text[1:])]
	}
	p.afterCR = bytes.HasSuffix(text, []byte("\r"))
	for rest := text; ; {
		at := bytes.IndexByte(rest, '\r')
		if at < 0 {
			return len(text)
		}
		if at+1 == len(rest) || rest[at+1] != '\n' && rest[at+1] != '\r' {
			rest[at] = '\n'
		}
		rest = rest[at+1:]
	}
}
