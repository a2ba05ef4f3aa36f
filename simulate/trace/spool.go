package trace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
)

// A spool holds frames that cannot be yielded until the whole file is read. The
// text is parsed once, pipes need no second pass, and memory stays flat: what
// does not fit the buffer goes to a temporary file.
type spool struct {
	buf     []byte
	file    *os.File
	written int64
	err     error
}

const (
	recordSize  = 12 // a stream's number and a frame time
	spoolMemory = recordSize << 19
)

func newSpool() *spool { return &spool{buf: make([]byte, 0, spoolMemory)} }

func (s *spool) add(stream uint32, wall float64) {
	if len(s.buf) == cap(s.buf) {
		s.flush()
	}
	s.buf = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32(s.buf, stream), math.Float64bits(wall))
}

func (s *spool) flush() {
	if s.file == nil && s.err == nil {
		if s.file, s.err = os.CreateTemp("", "aego-frames-"); s.err == nil {
			// Where an open file can be removed, not even a kill leaves it behind.
			_ = os.Remove(s.file.Name())
		}
	}
	if s.err == nil {
		_, s.err = s.file.Write(s.buf)
		s.written += int64(len(s.buf))
	}
	s.buf = s.buf[:0]
}

// frames returns a function that fills batches with one stream's frames, from the first.
func (s *spool) frames(stream uint32) (func(*Batch) error, error) {
	if s.err != nil {
		return nil, fmt.Errorf("cannot keep the trace in a temporary file: %w; free some space or set TMPDIR", s.err)
	}
	var r io.Reader = bytes.NewReader(s.buf)
	if s.file != nil {
		r = io.MultiReader(io.NewSectionReader(s.file, 0, s.written), r)
	}
	block := make([]byte, batchSize*recordSize)
	return func(b *Batch) error {
		for len(b.Walls) == 0 {
			n, err := io.ReadFull(r, block)
			for record := block[:n]; len(record) >= recordSize; record = record[recordSize:] {
				if binary.LittleEndian.Uint32(record) == stream {
					b.Walls = append(b.Walls, math.Float64frombits(binary.LittleEndian.Uint64(record[4:])))
				}
			}
			if errors.Is(err, io.ErrUnexpectedEOF) {
				return io.EOF
			} else if err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (s *spool) close() error {
	if s == nil || s.file == nil {
		return nil
	}
	err := s.file.Close()
	_ = os.Remove(s.file.Name()) // already gone, except on Windows
	return err
}
