package footage

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/aego-tools/aego/simulate/clock"
)

// mostInMemory is how many bytes of frames wait before they go to a temporary file.
const mostInMemory = 4 << 20

// A Reel records a replay. Its zero value is empty. Close it when it has been cut.
type Reel struct {
	frames int64
	last   Frame
	marks  markList

	file   *os.File // the earlier frames; nil for a short replay
	latest []byte
}

// Add takes the next row.
func (r *Reel) Add(row *clock.Row) error {
	r.marks.addRow(row)
	frame := frameOf(row)
	c := frame.changeFrom(r.last)
	for _, field := range c.fields() {
		r.latest = binary.AppendVarint(r.latest, *field)
	}
	r.last = frame
	r.frames++
	if len(r.latest) < mostInMemory {
		return nil
	}
	if err := r.moveToFile(); err != nil {
		return fmt.Errorf("cannot keep the report's frames in a temporary file: %w; free some space, or set TMPDIR", err)
	}
	return nil
}

// AddStall takes a frame that the replay leaves out. Times are seconds.
func (r *Reel) AddStall(start, length float64) { r.marks.addStall(start, length) }

func (r *Reel) moveToFile() (err error) {
	if r.file == nil {
		r.file, err = os.CreateTemp("", "aego-report-")
		if err != nil {
			return err
		}
		_ = os.Remove(r.file.Name()) // it stays readable; Windows refuses, and leaves it to Close
	}
	_, err = r.file.Write(r.latest)
	r.latest = r.latest[:0]
	return err
}

// Close removes the temporary file, if there is one.
func (r *Reel) Close() {
	if r.file != nil {
		_ = r.file.Close() // nothing in it is wanted any more
		_ = os.Remove(r.file.Name())
	}
}

// play calls visit with each frame, in order.
func (r *Reel) play(visit func(Frame)) error {
	var source io.Reader = bytes.NewReader(r.latest)
	if r.file != nil {
		source = io.MultiReader(io.NewSectionReader(r.file, 0, math.MaxInt64), source)
	}
	in := bufio.NewReaderSize(source, 64<<10)
	var frame Frame
	var c change
	for range r.frames {
		for _, field := range c.fields() {
			value, err := binary.ReadVarint(in)
			if err != nil {
				return fmt.Errorf("cannot read the report's frames back from a temporary file: %w", err)
			}
			*field = value
		}
		frame = frame.next(c)
		visit(frame)
	}
	return nil
}
