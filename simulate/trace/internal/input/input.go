// Package input turns a file, however it was saved, into plain bytes with LF or
// CRLF line ends, whose start can be looked at before it is read.
package input

import (
	"bytes"
	"errors"
	"io"
	"time"

	"github.com/aego-tools/aego/simulate/trace/internal/fault"
)

// SampleRows is how many rows are looked at to decide how a file is written.
const SampleRows = 1200

// A File is an open trace.
type File struct {
	Head  []byte // its start
	Whole bool   // Head is all of it
	Lines []Line // the lines of Head that are not blank

	rest   io.Reader     // what follows Head
	pump   *pump         // nil in a file that only stands for another's start
	unread *bytes.Reader // of Head, once Reader has been called
}

// Enough reports whether the start of a slow source tells how to read the rest.
// It gets the whole lines so far as a file of their own, and how long they took.
type Enough func(start *File, waited time.Duration) bool

// Open reads the head of r. The caller must call [File.Stop], unless Open fails.
func Open(r io.Reader, isEnough Enough) (*File, error) {
	decoded, err := decode(r)
	if err != nil {
		return nil, ReadError(err)
	}
	f := &File{pump: startPump(decoded)}
	f.rest = f.pump
	h := headReader{File: f, isEnough: isEnough, started: time.Now()}
	if err := h.read(); err != nil {
		f.Stop()
		return nil, err
	}
	return f, nil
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
	f.unread = bytes.NewReader(f.Head)
	if f.Whole {
		return f.unread
	}
	return io.MultiReader(f.unread, f.rest)
}

// WaitUntil reports whether, by the deadline, the reader has more to give or has ended.
func (f *File) WaitUntil(deadline time.Time) bool {
	return f.Whole || f.unread.Len() > 0 || f.pump.waitUntil(deadline)
}

// Stop ends all reading of the underlying reader. Any goroutine may call it.
func (f *File) Stop() {
	if f.pump != nil {
		f.pump.stop()
	}
}

// IsCut reports whether a failure of the underlying reader means that compressed data ends too soon.
func IsCut(err error) bool { return errors.Is(err, io.ErrUnexpectedEOF) }

// ReadError words a failure of the underlying reader.
func ReadError(err error) error {
	var worded *fault.Error
	switch {
	case errors.As(err, &worded):
		return err
	case IsCut(err):
		return fault.InFile("the compressed file ends too soon; copy or compress it again")
	}
	return fault.InFile("cannot read the trace: %v", err)
}
