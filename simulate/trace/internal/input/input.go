// Package input turns a file, however it was saved, into plain bytes with LF or
// CRLF line ends, whose start can be looked at before it is read.
package input

import (
	"bytes"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/scan"
)

// SampleRows is how many rows are looked at to decide how a file is written.
const SampleRows = 1200

const (
	firstHeadSize = 32 << 10
	// enoughHead ends the search for SampleRows where rows are wide.
	enoughHead = 1 << 20
	// fewestLines are read however wide they are: a title, a header and a row.
	fewestLines = 3
)

// A File is an open trace.
type File struct {
	Head  []byte // its start
	Whole bool   // Head is all of it
	Lines []Line // the lines of Head that are not blank

	rest io.Reader // what follows Head
	pump *pump
}

// Open reads the head of r. The caller must call [File.Stop], unless Open fails.
func Open(r io.Reader) (*File, error) {
	decoded, err := decode(r)
	if err != nil {
		return nil, ReadError(err)
	}
	f := &File{pump: startPump(decoded)}
	f.rest = f.pump
	if err := f.readHead(); err != nil {
		f.Stop()
		return nil, err
	}
	return f, nil
}

func (f *File) readHead() error {
	if err := f.growHead(); err != nil {
		return err
	}
	if hasBareCR(f.Head) {
		f.rest = &crReader{r: f.Reader()}
		f.Head = nil
		f.Whole = false
	}
	for f.needsMoreHead() {
		if err := f.growHead(); err != nil {
			return err
		}
	}
	if f.Whole && len(bytes.TrimSpace(f.Head)) == 0 {
		return fault.InFile("the file is empty; expected a frame time on each line, or a capture")
	}
	f.Lines = headLines(f.Head, f.Whole)
	return nil
}

// needsMoreHead reports whether the head lacks a sample of rows or, where rows
// are very wide, even the header and a row.
func (f *File) needsMoreHead() bool {
	if f.Whole || f.IsJSON() || len(f.Head) > scan.MaxLine {
		return false
	}
	var lines, rows int
	for line := range bytes.Lines(f.Head) {
		lines++
		if !isEmptyLine(line) && !scan.IsComment(line) {
			rows++
		}
	}
	return lines <= fewestLines || rows <= SampleRows && len(f.Head) < enoughHead
}

// growHead doubles the head, as far as the file goes.
func (f *File) growHead() error {
	have := len(f.Head)
	f.Head = append(f.Head, make([]byte, max(have, firstHeadSize))...)
	for have < len(f.Head) && !f.Whole {
		n, err := f.rest.Read(f.Head[have:])
		have += n
		f.Whole = errors.Is(err, io.EOF)
		if err != nil && !f.Whole {
			return ReadError(err)
		}
	}
	f.Head = f.Head[:have]
	return nil
}

// IsJSON reports whether the file opens as an object, or as an array of objects.
func (f *File) IsJSON() bool {
	const space = " \t\r\n"
	start := bytes.TrimLeft(f.Head, space)
	inside, isArray := bytes.CutPrefix(start, []byte("["))
	if !isArray {
		return bytes.HasPrefix(start, []byte("{"))
	}
	inside = bytes.TrimLeft(inside, space)
	return len(inside) == 0 || inside[0] == '{' || inside[0] == ']'
}

// Reader returns the file from its start. It can be used once.
func (f *File) Reader() io.Reader {
	if f.Whole {
		return bytes.NewReader(f.Head)
	}
	return io.MultiReader(bytes.NewReader(f.Head), f.rest)
}

// Stop ends all reading of the underlying reader. Any goroutine may call it.
func (f *File) Stop() { f.pump.stop() }

// ReadError words a failure of the underlying reader.
func ReadError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.InFile("the compressed file ends too soon; copy or compress it again")
	}
	return fault.InFile("cannot read the trace: %v", err)
}
