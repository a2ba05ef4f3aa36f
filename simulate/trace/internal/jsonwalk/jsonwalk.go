// Package jsonwalk reads a JSON file of any size, one value at a time.
package jsonwalk

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
)

// A Reader walks a JSON file. Its errors are for [Reader.Explain] to word.
type Reader struct {
	*json.Decoder
	guard *guard
}

// New returns a reader at the start of r.
func New(r io.Reader) *Reader {
	g := &guard{r: r}
	decoder := json.NewDecoder(g)
	decoder.UseNumber()
	return &Reader{Decoder: decoder, guard: g}
}

// Items calls read at each item of the next value, if that is an array. Any other value is skipped.
func (j *Reader) Items(read func() error) error { return j.each('[', read) }

// Member calls read at the value of each member of the next object that has
// that name, ignoring case and punctuation. It skips the rest.
func (j *Reader) Member(name string, read func() error) error {
	return j.each('{', func() error {
		token, err := j.Token()
		if err != nil {
			return err
		}
		if key, _ := token.(string); column.Fold(key) == column.Fold(name) {
			return read()
		}
		token, err = j.Token()
		if err != nil {
			return err
		}
		return j.skipFrom(token)
	})
}

// each calls read for every entry of the next value, if that opens with the bracket.
func (j *Reader) each(bracket json.Delim, read func() error) error {
	token, err := j.Token()
	if err != nil {
		return err
	}
	if token != bracket {
		return j.skipFrom(token)
	}
	for j.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = j.Token() // the closing bracket
	return err
}

// skipFrom skips the rest of the value that opened with that token.
func (j *Reader) skipFrom(token json.Token) (err error) {
	for depth := 0; err == nil; token, err = j.Token() {
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return err
}

// Line returns the line that the reader has reached.
func (j *Reader) Line() int64 {
	unread, _ := io.ReadAll(j.Buffered()) // from memory
	return j.guard.lineEnds - int64(bytes.Count(unread, []byte("\n"))) + 1
}

// IsCutShort reports whether err only means that the file ends inside a value.
func (j *Reader) IsCutShort(err error) bool {
	if j.guard.err != nil {
		return false
	}
	var syntax *json.SyntaxError
	if errors.As(err, &syntax) {
		return j.guard.atEOF && j.onlySpaceIsLeft()
	}
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

func (j *Reader) onlySpaceIsLeft() bool {
	unread, _ := io.ReadAll(j.Buffered()) // from memory
	return len(bytes.TrimSpace(unread)) == 0
}

// Explain turns an error of the walk into one for a user.
func (j *Reader) Explain(err error) error {
	var worded *fault.Error
	switch {
	case err == nil || errors.As(err, &worded):
		return err
	case j.guard.err != nil && !errors.Is(j.guard.err, errLongString):
		return input.ReadError(j.guard.err)
	case j.IsCutShort(err):
		return fault.At(j.Line(), "the JSON ends too soon; save the capture again")
	}
	return fault.At(j.Line(), "this is not the JSON that was expected: %v", err)
}
