package stream

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/busy"
	"github.com/aego-tools/aego/simulate/trace/internal/spill"
)

// A Spool holds frames that cannot be yielded until the whole file is read. The
// text is parsed once, pipes need no second pass, and memory stays flat.
type Spool struct {
	held   spill.Buffer
	recent []byte // records that are not in held yet
}

// A record is a stream's number and a frame time. Records of the frame's busy times
// may precede it, which have their side, counted from 1, above the number's bits.
const (
	sideShift       = 24 // Max is far below
	idSize          = 4
	recordSize      = idSize + 8
	recordsAtATime  = 1 << 16
	recordsPerWrite = 1 << 12 // few enough to stay in the processor's cache
)

// NewSpool returns an empty spool, which the caller must close.
func NewSpool() *Spool { return &Spool{} }

// Add keeps a frame. [Spool.Frames] reports a failure.
func (s *Spool) Add(stream uint32, wall float64) {
	if len(s.recent) >= recordSize*recordsPerWrite {
		s.flush()
	}
	s.recent = binary.LittleEndian.AppendUint32(s.recent, stream)
	s.recent = binary.LittleEndian.AppendUint64(s.recent, math.Float64bits(wall))
}

// AddAll is Add for each of many frames, and quicker.
func (s *Spool) AddAll(stream uint32, walls []float64) {
	if len(s.recent) >= recordSize*recordsPerWrite {
		s.flush()
	}
	recent := s.recent
	for _, wall := range walls {
		recent = binary.LittleEndian.AppendUint32(recent, stream)
		recent = binary.LittleEndian.AppendUint64(recent, math.Float64bits(wall))
	}
	s.recent = recent
}

// AddBusy keeps the busy times of the stream's frame that is added next.
func (s *Spool) AddBusy(stream uint32, times busy.Times) {
	for side, seconds := range times {
		if seconds > 0 {
			s.Add(uint32(side+1)<<sideShift|stream, seconds)
		}
	}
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
	// The busy times of the next frame, which may be in the next block.
	next    busy.Times
	hasNext bool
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

// Append appends some frames. With or after the last, it returns io.EOF. It calls
// onBusy for each that has busy times, with its index in walls.
func (f *Frames) Append(walls []float64, onBusy func(index int, times busy.Times)) ([]float64, error) {
	for before := len(walls); len(walls) == before; {
		n, err := io.ReadFull(f.records, f.block)
		for record := f.block[:n]; len(record) >= recordSize; record = record[recordSize:] {
			id := binary.LittleEndian.Uint32(record)
			if stream := id & (1<<sideShift - 1); int(stream) >= len(f.wanted) || !f.wanted[stream] {
				continue
			}
			seconds := math.Float64frombits(binary.LittleEndian.Uint64(record[idSize:]))
			if side := id >> sideShift; side > 0 {
				f.next[side-1] = seconds
				f.hasNext = true
				continue
			}
			if f.hasNext {
				onBusy(len(walls), f.next)
				f.next = busy.Times{}
				f.hasNext = false
			}
			walls = append(walls, seconds)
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
