package trace

import "io"

// An aheadReader reads on another core while its last block is being parsed.
// Wide rows cost nearly as much to read as to cut.
type aheadReader struct {
	filled chan block
	empty  chan []byte
	block
	offset int
}

type block struct {
	data []byte
	err  error
}

// readAhead starts reading r. The caller must call stop.
func readAhead(r io.Reader) *aheadReader {
	const blocks = 4
	a := &aheadReader{filled: make(chan block, blocks), empty: make(chan []byte, blocks)}
	for range blocks {
		a.empty <- make([]byte, 256<<10)
	}
	go func() {
		for buf := range a.empty {
			n, err := 0, error(nil)
			for n == 0 && err == nil {
				n, err = r.Read(buf)
			}
			if a.filled <- (block{buf[:n], err}); err != nil {
				return
			}
		}
	}()
	return a
}

func (a *aheadReader) Read(p []byte) (int, error) {
	if a.offset == len(a.data) {
		if a.err != nil {
			return 0, a.err
		}
		if a.data != nil {
			a.empty <- a.data[:cap(a.data)]
		}
		a.block, a.offset = <-a.filled, 0
	}
	n := copy(p, a.data[a.offset:])
	a.offset += n
	return n, nil
}

func (a *aheadReader) stop() { close(a.empty) }
