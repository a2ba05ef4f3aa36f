package frames

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/trace/internal/rows"
)

// A Spool holds frames that cannot be given until the whole file is read. The text is
// parsed once, a pipe needs no second pass, and memory stays flat. Its zero value is empty.
type Spool struct {
	held   rows.Spill
	recent []byte // records that are not in held yet
}

// A record is a stream's number and some seconds: a frame, or the time of one side of the
// machine in the next frame. The side, counted from 1, stands above the number's bits.
const (
	sideShift  = 24 // MaxStreams is far below
	idSize     = 4
	recordSize = idSize + 8
)

func (l *Load) sides() [4]*float64 {
	return [...]*float64{&l.CPU, &l.GPU, &l.GameThread, &l.RenderThread}
}

// Add keeps a stream's frames and loads. [Spool.Frames] reports a failure.
func (s *Spool) Add(stream uint32, b *Batch) {
	loads := b.Loads
	for i, wall := range b.Walls {
		if len(loads) > 0 && loads[0].Index == i {
			for side, seconds := range loads[0].sides() {
				if *seconds > 0 {
					s.add(uint32(side+1)<<sideShift|stream, *seconds)
				}
			}
			loads = loads[1:]
		}
		s.add(stream, wall)
	}
	if len(s.recent) >= 64<<10 {
		s.flush()
	}
}

func (s *Spool) add(id uint32, seconds float64) {
	s.recent = binary.LittleEndian.AppendUint32(s.recent, id)
	s.recent = binary.LittleEndian.AppendUint64(s.recent, math.Float64bits(seconds))
}

func (s *Spool) flush() {
	_, _ = s.held.Write(s.recent) // which keeps a failure
	s.recent = s.recent[:0]
}

// Close frees the temporary file, if there is one.
func (s *Spool) Close() error { return s.held.Close() }

// Spooled reads the frames of some streams back from a spool.
type Spooled struct {
	spool   *Spool
	records io.Reader
	wanted  []bool // by stream
	block   []byte
	next    Load // of a frame that may be in the next block
}

// Frames returns the frames of those streams, in the order in which they were added. Nothing more may be added.
func (s *Spool) Frames(streams ...uint32) (*Spooled, error) {
	s.flush()
	wanted := make([]bool, slices.Max(streams)+1)
	for _, stream := range streams {
		wanted[stream] = true
	}
	return &Spooled{spool: s, records: s.held.From(0), wanted: wanted, block: make([]byte, recordSize*BatchSize)}, s.held.Err()
}

// Fill appends frames to an empty batch. With or after the last it returns io.EOF.
func (f *Spooled) Fill(b *Batch) error {
	for len(b.Walls) == 0 {
		n, err := io.ReadFull(f.records, f.block)
		for record := range slices.Chunk(f.block[:n], recordSize) {
			f.add(b, binary.LittleEndian.Uint32(record), math.Float64frombits(binary.LittleEndian.Uint64(record[idSize:])))
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return io.EOF
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *Spooled) add(b *Batch, id uint32, seconds float64) {
	if stream := id & (1<<sideShift - 1); int(stream) >= len(f.wanted) || !f.wanted[stream] {
		return
	}
	if side := id >> sideShift; side > 0 {
		*f.next.sides()[side-1] = seconds
		return
	}
	if f.next != (Load{}) {
		f.next.Index = len(b.Walls)
		b.Loads = append(b.Loads, f.next)
		f.next = Load{}
	}
	b.Walls = append(b.Walls, seconds)
}

// Close frees the spool.
func (f *Spooled) Close() error { return f.spool.Close() }
