package htmlreport

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// maxBytesInMemory is how many bytes of frames are held before they go to a temporary file.
const maxBytesInMemory = 4 << 20

// A Recording keeps the frames of one replay until its episodes are known, since those decide
// which frames the report holds. A long replay goes to a temporary file, so memory does
// not grow with the trace. Close it when the report is written.
type Recording struct {
	frames int64
	last   pageFrame
	marks  markList

	longFrames []simulate.LongFrame

	highestPace float64
	maxStepsDue int64 // the most steps run and dropped in one frame

	// Each frame is stored as its frameDelta, in varints.
	file   *os.File // the earlier frames; nil for a short replay
	latest []byte
}

// Record returns a recording of a run that has yet to start. The caller must pass the run's rows to its Row.
func Record(run *simulate.Run) *Recording {
	r := &Recording{}
	run.OnStall = r.marks.addStall
	run.OnLongFrame(r.addLongFrame)
	run.KeepRows = hasMembers(run)
	return r
}

// Row takes the next row.
func (r *Recording) Row(row *clock.Row) error {
	r.highestPace = max(r.highestPace, row.Pace)
	r.maxStepsDue = max(r.maxStepsDue, row.Steps+row.Dropped)
	r.marks.addRow(row)
	frame := frameOf(row)
	delta := frame.deltaFrom(r.last)
	for _, field := range delta.fields() {
		r.latest = binary.AppendVarint(r.latest, *field)
	}
	r.last = frame
	r.frames++
	if len(r.latest) < maxBytesInMemory {
		return nil
	}
	if err := r.moveToFile(); err != nil {
		return fmt.Errorf("cannot keep the report's frames in a temporary file: %w; free some space, or set TMPDIR", err)
	}
	return nil
}

func (r *Recording) moveToFile() (err error) {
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

// Close removes the temporary file, if there is one. It always returns nil, since
// nothing in the file is needed any more.
func (r *Recording) Close() error {
	if r.file != nil {
		_ = r.file.Close()
		_ = os.Remove(r.file.Name())
	}
	return nil
}

// eachFrame calls visit with each frame, in order.
func (r *Recording) eachFrame(visit func(pageFrame)) error {
	var source io.Reader = bytes.NewReader(r.latest)
	if r.file != nil {
		source = io.MultiReader(io.NewSectionReader(r.file, 0, math.MaxInt64), source)
	}
	in := bufio.NewReaderSize(source, 64<<10)
	var frame pageFrame
	var delta frameDelta
	for range r.frames {
		for _, field := range delta.fields() {
			value, err := binary.ReadVarint(in)
			if err != nil {
				return fmt.Errorf("cannot read the report's frames back from a temporary file: %w", err)
			}
			*field = value
		}
		frame = frame.next(delta)
		visit(frame)
	}
	return nil
}
