package rows

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
)

// inMemory is the most bytes that do without a file.
const inMemory = 6 << 20

// A Spill holds any number of bytes in flat memory: what does not fit goes to a temporary file.
// It is written first, and then read any number of times. Its zero value is empty.
type Spill struct {
	memory []byte // the first bytes
	file   *os.File
	inFile int64
	err    error
}

// Write implements [io.Writer]. After a failure it writes no more.
func (b *Spill) Write(p []byte) (int, error) {
	switch {
	case b.err != nil:
	case b.file == nil && len(b.memory)+len(p) <= inMemory:
		b.grow(len(p))
		b.memory = append(b.memory, p...)
	default:
		b.err = b.writeToFile(p)
	}
	if b.err != nil {
		return 0, b.Err()
	}
	return len(p), nil
}

// grow takes all the memory at once for what is not small, as growing by steps would copy it many times.
func (b *Spill) grow(n int) {
	const small = 256 << 10
	if len(b.memory)+n > small {
		b.memory = slices.Grow(b.memory, inMemory-len(b.memory))
	}
}

func (b *Spill) writeToFile(p []byte) error {
	if b.file == nil {
		file, err := os.CreateTemp("", "aego-frames-")
		if err != nil {
			return err
		}
		b.file = file
		_ = os.Remove(file.Name()) // where an open file can be removed, not even a kill leaves it behind
	}
	n, err := b.file.Write(p)
	b.inFile += int64(n)
	return err
}

// Err returns the failure of a write, if there was one.
func (b *Spill) Err() error {
	if b.err == nil {
		return nil
	}
	return fmt.Errorf("cannot keep the trace in a temporary file: %w; free some space or set TMPDIR", b.err)
}

// From returns a reader of all that was written from that offset on.
func (b *Spill) From(offset int64) io.Reader {
	fromMemory := min(offset, int64(len(b.memory)))
	memory := bytes.NewReader(b.memory[fromMemory:])
	if b.file == nil {
		return memory
	}
	fromFile := offset - fromMemory
	return io.MultiReader(memory, io.NewSectionReader(b.file, fromFile, b.inFile-fromFile))
}

// Close frees the temporary file, if there is one.
func (b *Spill) Close() error {
	if b.file == nil {
		return nil
	}
	err := b.file.Close()
	_ = os.Remove(b.file.Name()) // already gone, except on Windows
	b.file = nil
	return err
}
