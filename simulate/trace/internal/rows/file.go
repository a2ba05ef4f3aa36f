package rows

import (
	"bytes"
	"errors"
	"io"
	"time"
)

// A File is the text of an open trace, whose start can be looked at before it is read.
type File struct {
	Head  []byte // its start
	Whole bool   // Head is all of it
	Lines []Line // the lines of Head that are not blank

	pump   *pump         // of what follows Head; nil in a file that only stands for another's start
	unread *bytes.Reader // of Head, once Reader has been called
}

// Enough reports whether the start of a slow source tells how to read the rest.
// It gets the whole lines so far as a file of their own, and how long they took.
type Enough func(start *File, waited time.Duration) bool

// Open reads the head of r. The caller must call [File.Stop], unless Open fails.
func Open(r io.Reader, isEnough Enough) (*File, error) {
	f := &File{pump: startPump(unzipped(r))}
	h := headReader{File: f, isEnough: isEnough, started: time.Now()}
	if err := h.read(); err != nil {
		f.Stop()
		return nil, err
	}
	return f, nil
}

// IsJSON reports whether the file opens as an object, or as an array of objects.
func (f *File) IsJSON() bool {
	start := bytes.TrimLeft(f.Head, space)
	inside, isArray := bytes.CutPrefix(start, []byte("["))
	if !isArray {
		return bytes.HasPrefix(start, []byte("{"))
	}
	inside = bytes.TrimLeft(inside, space)
	return len(inside) == 0 || inside[0] == '{' || inside[0] == ']'
}

// Reader returns the file from its start. It can be used once.
func (f *File) Reader() io.Reader { return f.readerOf(f.Head) }

// readerOf returns the file from the start of that last part of its head.
func (f *File) readerOf(head []byte) io.Reader {
	f.unread = bytes.NewReader(head)
	if f.Whole {
		return f.unread
	}
	return io.MultiReader(f.unread, f.pump)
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

// isCutData reports whether a failure of the underlying reader means that compressed data ends too soon.
func isCutData(err error) bool { return errors.Is(err, io.ErrUnexpectedEOF) }

func endOrReadError(err error) error {
	if errors.Is(err, io.EOF) {
		return io.EOF
	}
	return ReadError(err)
}

// ReadError words a failure of the underlying reader.
func ReadError(err error) error {
	var worded *Error
	switch {
	case errors.As(err, &worded):
		return err
	case isCutData(err):
		return Errorf("the compressed file ends too soon; copy or compress it again")
	}
	return Errorf("cannot read the trace: %v", err)
}
