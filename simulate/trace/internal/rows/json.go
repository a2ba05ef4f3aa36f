package rows

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

const space = " \t\r\n"

// A JSON reads a file of any size, one value at a time. The file may hold several
// values, one after another. Its errors are for [JSON.Explain] to word.
type JSON struct {
	decoder  jsontext.Decoder
	guard    guard
	peekedAt int64  // the offset at the last look ahead
	keys     []byte // of the members that are being read, outermost first
	unquoted []byte
}

// NewJSON returns a reader at the start of r.
func NewJSON(r io.Reader) *JSON {
	j := &JSON{peekedAt: -1}
	j.guard = guard{r: bufio.NewReaderSize(r, mostPerRead), decoder: &j.decoder}
	j.decoder.Reset(&j.guard, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return j
}

// readRecord makes an empty record of the next value, which is valid until the next call. It returns the line on which that begins.
func (j *JSON) readRecord(r *record) (int64, error) {
	text, err := j.decoder.ReadValue()
	if err != nil {
		return 0, err
	}
	line := j.lineAt(j.Offset())
	if text[0] == '{' || text[0] == '[' {
		line -= countLineEnds(text)
	}
	return line, r.readJSON(text)
}

// Peek returns the kind of the next value: one of { [ " 0 t f n. It returns 0 if
// there is none, or on an error, which the next read then returns.
func (j *JSON) Peek() byte {
	switch kind := j.peek(); kind {
	case '{', '[', '"', '0', 't', 'f', 'n':
		return kind
	}
	return 0
}

func (j *JSON) peek() byte {
	j.peekedAt = j.Offset()
	return byte(j.decoder.PeekKind())
}

// Items calls read at each item of the next value, if that is an array, and read
// must consume the item. Any other value is skipped.
func (j *JSON) Items(read func() error) error { return j.each('[', ']', read) }

// Members calls read at the value of each member of the next value, if that is an
// object. Any other value is skipped. Read must consume the value, and the key
// is valid until it returns.
func (j *JSON) Members(read func(key []byte) error) error {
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
func (j *JSON) Member(name string, read func() error) error {
	folded := cell.Fold(name)
	return j.Members(func(key []byte) error {
		if cell.Fold(string(key)) == folded {
			return read()
		}
		return j.Skip()
	})
}

// each calls read for every entry of the next value, if that has those brackets.
func (j *JSON) each(opening, closing byte, read func() error) error {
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
func (j *JSON) Scalar() ([]byte, error) {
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

func (j *JSON) unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	j.unquoted, _ = jsontext.AppendUnquote(j.unquoted[:0], quoted) // it replaces invalid UTF-8, the only fault left
	return j.unquoted
}

// Skip passes over the next value without holding it.
func (j *JSON) Skip() error { return j.decoder.SkipValue() }

// Offset returns how many bytes have been consumed.
func (j *JSON) Offset() int64 { return j.decoder.InputOffset() }

// AtEnd reports whether only white space and byte-order marks are left.
func (j *JSON) AtEnd() bool {
	return j.peek() == 0 && j.guard.atEOF && len(bytes.TrimLeft(j.decoder.UnreadBuffer(), space)) == 0
}

// Line returns the line on which the last value ended. After [JSON.Peek], and
// at the start of an item, it is the line on which the next value begins.
func (j *JSON) Line() int64 {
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
func (j *JSON) lineAt(offset int64) int64 {
	if offset >= j.guard.counted && !j.guard.hasLineEnd {
		return j.guard.lineEnds + 1
	}
	j.guard.countTo(offset)
	ahead := j.decoder.UnreadBuffer()[offset-j.Offset() : j.guard.counted-j.Offset()]
	return j.guard.lineEnds - countLineEnds(ahead) + 1
}

// IsCutShort reports whether err only means that the file ends inside a value.
func (j *JSON) IsCutShort(err error) bool {
	return j.guard.err == nil && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF))
}

// IsCompressionCut reports whether the walk failed because compressed data ends too soon.
func (j *JSON) IsCompressionCut(err error) bool {
	return isCutData(j.guard.err) && isCutData(err)
}

// Explain turns an error of the walk into one for a user. Any other stays as it is.
func (j *JSON) Explain(err error) error {
	if err == nil {
		return nil
	}
	var worded *Error
	var syntax *jsontext.SyntacticError
	switch {
	case errors.As(err, &worded):
		return err
	case errors.Is(j.guard.err, errLongString):
		return ErrorAt(j.Line(), "this is not the JSON that was expected: %v", errLongString)
	case j.guard.err != nil:
		return ReadError(j.guard.err)
	case j.IsCutShort(err):
		return ErrorAt(j.Line(), "the JSON ends too soon; save the capture again")
	case errors.As(err, &syntax):
		return j.explainSyntax(syntax.ByteOffset)
	}
	return err
}

func (j *JSON) explainSyntax(offset int64) error {
	const mostDepth = 10_000 // the decoder's own limit
	if j.decoder.StackDepth() >= mostDepth {
		return ErrorAt(j.Line(), "this is not the JSON that was expected: it is nested over %d deep; save the capture again", mostDepth)
	}
	unread := j.decoder.UnreadBuffer()
	before := min(max(offset-j.Offset(), 0), int64(len(unread)))
	found, _ := utf8.DecodeRune(unread[before:])
	return ErrorAt(j.lineAt(j.Offset()+before), "this is not the JSON that was expected: %s is out of place; mend it, or save the capture again",
		Quote(string(found)))
}
