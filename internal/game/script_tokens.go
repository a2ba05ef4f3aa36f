package game

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"github.com/aego-tools/aego/aegofile"
)

// A tokenKind is one of the constants below. For punctuation it is the character itself.
type tokenKind byte

const (
	word   tokenKind = 'a' // a name, a keyword or a number
	quoted tokenKind = '"' // a string, including its double quotes
	other  tokenKind = '`' // any other literal, or one that is not closed
	space  tokenKind = ' ' // or a comment
)

// A token holds no text, so that it is cheap to keep the last few.
type token struct {
	kind       tokenKind
	start, end int
}

// inner returns the range of a string without its quotes.
func (t token) inner() aegofile.Range { return aegofile.Range{Start: t.start + 1, End: t.end - 1} }

// tokensOf skips space and comments. It never fails, so a script that is half written is read as far as it goes.
func tokensOf(source []byte) iter.Seq[token] {
	return func(yield func(token) bool) {
		at := textStart(source)
		for at < len(source) {
			if source[at] <= ' ' {
				at++
				continue
			}
			kind, length := firstToken(source[at:])
			if kind != space && !yield(token{kind: kind, start: at, end: at + length}) {
				return
			}
			at += length
		}
	}
}

// lengthThrough returns the length of text up to the first closing after its opening, or else all of it.
func lengthThrough(text []byte, opening int, closing string) int {
	if i := bytes.Index(text[opening:], []byte(closing)); i >= 0 {
		return opening + i + len(closing)
	}
	return len(text)
}

func firstToken(text []byte) (kind tokenKind, length int) {
	for length < len(text) && isWordByte[text[length]] {
		length++
	}
	switch first := text[0]; {
	case length > 0:
		return word, length
	case first == '"', first == '\'':
		length, isClosed := quotedLength(text)
		if isClosed && first == '"' {
			return quoted, length
		}
		return other, length
	case first == '`':
		return other, lengthThrough(text, 1, "`")
	case first == '/' && bytes.HasPrefix(text, []byte("//")):
		return space, lengthThrough(text, len("//"), "\n")
	case first == '/' && bytes.HasPrefix(text, []byte("/*")):
		return space, lengthThrough(text, len("/*"), "*/")
	default:
		return tokenKind(first), 1
	}
}

// quotedLength measures a literal that ends in the quote that it starts with, or else at its line's end.
func quotedLength(text []byte) (length int, isClosed bool) {
	isEscaped := false
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\n':
			return i, false
		case isEscaped:
			isEscaped = false
		case text[i] == '\\':
			isEscaped = true
		case text[i] == text[0]:
			return i + 1, true
		}
	}
	return len(text), false
}

var isWordByte = func() (table [256]bool) {
	for b := range table {
		table[b] = 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '_' || b >= utf8.RuneSelf
	}
	return table
}()
