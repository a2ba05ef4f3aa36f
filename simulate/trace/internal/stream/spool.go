package stream

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
)

// A Spool holds frames that cannot be yielded until the whole file is read. The
// text is parsed once, pipes need no second pass, and memory stays flat: what
// does not fit the buffer goes to a temporary file.
type Spool struct {
	buf     []byte
	file    *os.File
	written int64
	err     error
}

// A record is a stream's number and a frame time.
const (
	idSize          = 4
	recordSize      = idSize + 8
	recordsInMemory = 1 << 19
	recordsPerRead  = 1 << 16
)

// NewSpool returns an empty spool, which the caller must close.
func NewSpool() *Spool { return &Spool{buf: make([]byte, 0, recordSize*recordsInMemory)} }

// Add keeps a frame. [Spool.Frames] reports a failure.
func (s *Spool) Add(stream uint32, wall float64) {
	if len(s.buf) == cap(s.buf) {
		s.flush()
	}
	s.buf = binary.LittleEndian.AppendUint32(s.buf, stream)
	s.buf = binary.LittleEndian.AppendUint64(s.buf, math.Float64bits(wall))
}

func (s *Spool) flush() {
	if s.err == nil {
		s.err = s.write(s.buf)
	}
	s.buf = s.buf[:0]
}

func (s *Spool) write(records []byte) error {
	if s.file == nil {
		file, err := os.CreateTemp("", "aego-frames-")
		if err != nil {
			return err
		}
		s.file = file
		_ = os.Remove(file.Name()) // where an open file can be removed, not even a kill leaves it behind
	}
	n, err := s.file.Write(records)
	s.written += int64(n)
	return err
}

// Close frees the temporary file, if there is one.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	_ = os.Remove(s.file.Name()) // already gone, except on Windows
	s.file = nil
	return err
}

// Frames reads the frames of one stream back from a spool.
type Frames struct {
	records io.Reader
	stream  uint32
	block   []byte
}

// Frames returns one stream's frames, from the first. Nothing more may be added.
func (s *Spool) Frames(stream uint32) (*Frames, error) {
	if s.err != nil {
		return nil, fmt.Errorf("cannot keep the trace in a temporary file: %w; free some space or set TMPDIR", s.err)
	}
	var records io.Reader = bytes.NewReader(s.buf)
	if s.file != nil {
		records = io.MultiReader(io.NewSectionReader(s.file, 0, s.written), records)
	}
	return &Frames{records: records, stream: stream, block: make([]byte, recordSize*recordsPerRead)}, nil
}

// Append appends some frames. With or after the last, it returns io.EOF.
func (f *Frames) Append(walls []float64) ([]float64, error) {
	for before := len(walls); len(walls) == before; {
		n, err := io.ReadFull(f.records, f.block)
		for record := f.block[:n]; len(record) >= recordSize; record = record[recordSize:] {
			if binary.LittleEndian.Uint32(record) == f.stream {
				walls = append(walls, math.Float64frombits(binary.LittleEndian.Uint64(record[idSize:])))
			}
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return walls, io.EOF
		}
		if err != nil {
			return walls, err
		}
	}
	return walls, nil
}
