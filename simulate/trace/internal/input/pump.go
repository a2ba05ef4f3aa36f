package input

import (
	"errors"
	"io"
	"sync"
	"time"

	"github.com/aego-tools/aego/simulate/trace/internal/ahead"
)

const chunkSize = 256 << 10

// patience is how long stopping waits for a read that is under way. Only a pipe
// that has gone silent takes longer, and it might stay so for ever.
const patience = 500 * time.Millisecond

// A pump reads ahead on a goroutine of its own. That takes system calls and
// decompression off the parser's core, and lets the parser be stopped while a
// pipe is silent.
type pump struct {
	chunks *ahead.Queue[[]byte]
	unread []byte
	err    error // what follows unread
	stop   func()
}

func startPump(r io.Reader) *pump {
	chunks := ahead.Start(func(chunk *[]byte) error { return readChunk(r, chunk) })
	stop := sync.OnceFunc(func() {
		select {
		case <-chunks.Stop():
		case <-time.After(patience):
		}
	})
	return &pump{chunks: chunks, stop: stop}
}

func readChunk(r io.Reader, chunk *[]byte) error {
	if *chunk == nil {
		*chunk = make([]byte, chunkSize)
	}
	n, err := r.Read((*chunk)[:chunkSize])
	*chunk = (*chunk)[:n]
	return err
}

// waitUntil reports whether, by the deadline, Read has something to return.
func (p *pump) waitUntil(deadline time.Time) bool {
	for len(p.unread) == 0 && p.err == nil {
		chunk, err := p.chunks.NextBefore(deadline)
		if errors.Is(err, ahead.ErrNotYet) {
			return false
		}
		p.unread = *chunk
		p.err = err
	}
	return true
}

func (p *pump) Read(out []byte) (int, error) {
	for len(p.unread) == 0 {
		if p.err != nil {
			return 0, p.err
		}
		chunk, err := p.chunks.Next()
		p.unread = *chunk
		p.err = err
	}
	n := copy(out, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}
