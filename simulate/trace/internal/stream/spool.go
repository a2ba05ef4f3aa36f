package stream

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/spill"
)

// A Spool holds frames that cannot be yielded until the whole file is read. The
// text is parsed once, pipes need no second pass, and memory stays flat.
type Spool struct {
	held   spill.Buffer
	recent []byte // records that are not in held yet
}

// A record is a stream's number and a frame time.
const (
	idSize         = 4
	recordSize     = idSize + 8
	recordsAtATime = 1 << 16
)

// NewSpool returns an empty spool, which the caller must close.
func NewSpool() *Spool { return &Spool{} }

// Add keeps a frame. [Spool.Frames] reports a failure.
func (s *Spool) Add(stream uint32, wall float64) {
	if len(s.recent) == recordSize*recordsAtATime {
		s.flush()
	}
	s.recent = binary.LittleEndian.AppendUint32(s.recent, stream)
	s.recent = binary.LittleEndian.AppendUint64(s.recent, math.Float64bits(wall))
}

func (s *Spool) flush() {
	_, _ = s.held.Write(s.recent) // the buffer keeps a failure
	s.recent = s.recent[:0]
}

// Close frees the temporary file, if there is one.
func (s *Spool) Close() error { return s.held.Close() }

// Frames reads the frames of some streams back from a spool.
type Frames struct {
	records io.Reader
	wanted  []bool // by stream
	block   []byte
}

// Frames returns the frames of those streams, in the order in which they were
// added. Nothing more may be added.
func (s *Spool) Frames(streams ...uint32) (*Frames, error) {
	s.flush()
	if err := s.held.Err(); err != nil {
		return nil, err
	}
	wanted := make([]bool, slices.Max(streams)+1)
	for _, stream := range streams {
		wanted[stream] = true
	}
	return &Frames{records: s.held.From(0), wanted: wanted, block: make([]byte, recordSize*recordsAtATime)}, nil
}

// Append appends some frames. With or after the last, it returns io.EOF.
func (f *Frames) Append(walls []float64) ([]float64, error) {
	for before := len(walls); len(walls) == before; {
		n, err := io.ReadFull(f.records, f.block)
		for record := f.block[:n]; len(record) >= recordSize; record = record[recordSize:] {
			if stream := binary.LittleEndian.Uint32(record); int(stream) < len(f.wanted) && f.wanted[stream] {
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
