// Package jsonwalk reads a JSON file of any size, one value at a time. The file
// may hold several values, one after another.
package jsonwalk

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aego-tools/aego/simulate/trace/internal/column"
	"github.com/aego-tools/aego/simulate/trace/internal/fault"
	"github.com/aego-tools/aego/simulate/trace/internal/input"
)

const space = " \t\r\n"

// A Reader walks a JSON file. Its errors are for [Reader.Explain] to word.
type Reader struct {
	decoder  jsontext.Decoder
	guard    guard
	peekedAt int64  // the offset at the last look ahead
	keys     []byte // of the members that are being read, outermost first
	unquoted []byte
}

// New returns a reader at the start of r.
func New(r io.Reader) *Reader {
	j := &Reader{}
	j.Reset(r)
	return j
}

// Reset puts the reader at the start of r, and keeps its buffers.
func (j *Reader) Reset(r io.Reader) {
	j.guard = guard{r: r, copied: j.guard.copied}
	j.decoder.Reset(&j.guard, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	j.peekedAt = -1
	j.keys = j.keys[:0]
}

// Peek returns the kind of the next value: one of { [ " 0 t f n. It returns 0 if
// there is none, or on an error, which the next read then returns.
func (j *Reader) Peek() byte {
	switch kind := j.peek(); kind {
	case '{', '[', '"', '0', 't', 'f', 'n':
		return kind
	}
	return 0
}

func (j *Reader) peek() byte {
	j.peekedAt = j.Offset()
	return byte(j.decoder.PeekKind())
}

// Items calls read at each item of the next value, if that is an array, and read
// must consume the item. Any other value is skipped.
func (j *Reader) Items(read func() error) error { return j.each('[', ']', read) }

// Members calls read at the value of each member of the next value, if that is an
// object. Any other value is skipped. Read must consume the value, and the key
// is valid until it returns.
func (j *Reader) Members(read func(key []byte) error) error {
	outer := len(j.keys)
	return j.each('{', '}', func() error {
		quoted, err := j.decoder.ReadValue()
		if err != nil {
			return err
		}
		j.keys = append(j.keys, j.unquote(quoted)...)
		err = read(j.keys[outer:len(j.keys):len(j.keys)])
		j.keys = j.keys[:outer]
		return err
	})
}

// Member calls read at the value of each member of the next object that has
// that name, ignoring case and punctuation. It skips the rest.
func (j *Reader) Member(name string, read func() error) error {
	folded := column.Fold(name)
	return j.Members(func(key []byte) error {
		if column.Fold(string(key)) == folded {
			return read()
		}
		return j.Skip()
	})
}

// each calls read for every entry of the next value, if that has those brackets.
func (j *Reader) each(opening, closing byte, read func() error) error {
	if j.peek() != opening {
		return j.Skip()
	}
	_, err := j.decoder.ReadToken()
	for err == nil {
		kind := j.peek()
		if kind == closing || kind == 0 { // reading gives the reason for a 0
			_, err = j.decoder.ReadToken()
			break
		}
		err = read()
	}
	return err
}

// Scalar reads the text of a number or a literal, or the content of a string,
// which is valid until the reader's next call. It skips an object or an array,
// and returns nil.
func (j *Reader) Scalar() ([]byte, error) {
	kind := j.peek()
	if kind == '{' || kind == '[' {
		return nil, j.Skip()
	}
	text, err := j.decoder.ReadValue()
	if err != nil || kind != '"' {
		return text, err
	}
	return j.unquote(text), nil
}

func (j *Reader) unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	j.unquoted, _ = jsontext.AppendUnquote(j.unquoted[:0], quoted) // it replaces invalid UTF-8, the only fault left
	return j.unquoted
}

// Skip passes over the next value without holding it.
func (j *Reader) Skip() error { return j.decoder.SkipValue() }

// Offset returns how many bytes have been consumed.
func (j *Reader) Offset() int64 { return j.decoder.InputOffset() }

// AtEnd reports whether only white space and byte-order marks are left.
func (j *Reader) AtEnd() bool {
	return j.peek() == 0 && j.guard.atEOF && len(bytes.TrimLeft(j.decoder.UnreadBuffer(), space)) == 0
}

// Line returns the line on which the last value ended. After [Reader.Peek], and
// at the start of an item, it is the line on which the next value begins.
func (j *Reader) Line() int64 {
	offset := j.Offset()
	if offset == j.peekedAt {
		unread := j.decoder.UnreadBuffer()
		if next := bytes.TrimLeft(unread, space+",:"); len(next) > 0 {
			offset += int64(len(unread) - len(next))
		}
	}
	return j.lineAt(offset)
}

// lineAt takes an offset that has been read from the file but not consumed.
func (j *Reader) lineAt(offset int64) int64 {
	j.guard.countTo(offset)
	ahead := j.decoder.UnreadBuffer()[offset-j.Offset() : j.guard.counted-j.Offset()]
	return j.guard.lineEnds - countLineEnds(ahead) + 1
}

// IsCutShort reports whether err only means that the file ends inside a value.
func (j *Reader) IsCutShort(err error) bool {
	return j.guard.err == nil && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF))
}

// IsCompressionCut reports whether the walk failed because compressed data ends too soon.
func (j *Reader) IsCompressionCut(err error) bool {
	return input.IsCut(j.guard.err) && input.IsCut(err)
}

// Explain turns an error of the walk into one for a user. Any other stays as it is.
func (j *Reader) Explain(err error) error {
	var worded *fault.Error
	var syntax *jsontext.SyntacticError
	switch {
	case err == nil || errors.As(err, &worded):
		return err
	case errors.Is(j.guard.err, errLongString):
		return fault.At(j.Line(), "this is not the JSON that was expected: %v", errLongString)
	case j.guard.err != nil:
		return input.ReadError(j.guard.err)
	case j.IsCutShort(err):
		return fault.At(j.Line(), "the JSON ends too soon; save the capture again")
	case errors.As(err, &syntax):
		return j.explainSyntax(syntax.ByteOffset)
	}
	return err
}

func (j *Reader) explainSyntax(offset int64) error {
	const mostDepth = 10_000 // the decoder's own limit
	if j.decoder.StackDepth() >= mostDepth {
		return fault.At(j.Line(), "this is not the JSON that was expected: it is nested over %d deep; save the capture again", mostDepth)
	}
	unread := j.decoder.UnreadBuffer()
	before := min(max(offset-j.Offset(), 0), int64(len(unread)))
	found, _ := utf8.DecodeRune(unread[before:])
	return fault.At(j.lineAt(j.Offset()+before), "this is not the JSON that was expected: %s is out of place; mend it, or save the capture again",
		fault.Quote(string(found)))
}
