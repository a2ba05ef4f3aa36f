package script

import (
	"bytes"
	"iter"
	"unicode/utf8"
)

type tokenKind int

const (
	word   tokenKind = iota // a name, a keyword or a number
	quoted                  // a string in double quotes, with them
	sign                    // one byte of punctuation
	opaque                  // any other literal, or one that is not closed
)

type token struct {
	kind  tokenKind
	text  []byte
	start int // in the source
}

func (t token) is(text string) bool { return string(t.text) == text }

// tokensOf skips space and comments. It never fails, so a script that is half written is read as far as it goes.
func tokensOf(source []byte) iter.Seq[token] {
	return func(yield func(token) bool) {
		at := len(source) - len(bytes.TrimPrefix(source, []byte("\uFEFF")))
		for at < len(source) {
			rest := source[at:]
			if skipped := blankLength(rest); skipped > 0 {
				at += skipped
				continue
			}
			kind, length := firstToken(rest)
			if !yield(token{kind: kind, text: rest[:length], start: at}) {
				return
			}
			at += length
		}
	}
}

// blankLength returns that of the space or the comment with which text starts, or 0.
func blankLength(text []byte) int {
	switch {
	case text[0] <= ' ':
		return 1
	case bytes.HasPrefix(text, []byte("//")):
		return lengthThrough(text, len("//"), "\n")
	case bytes.HasPrefix(text, []byte("/*")):
		return lengthThrough(text, len("/*"), "*/")
	}
	return 0
}

// lengthThrough returns the length of text up to the first closing after its opening, or else all of it.
func lengthThrough(text []byte, opening int, closing string) int {
	if i := bytes.Index(text[opening:], []byte(closing)); i >= 0 {
		return opening + i + len(closing)
	}
	return len(text)
}

func firstToken(text []byte) (kind tokenKind, length int) {
	switch first := text[0]; {
	case first == '"', first == '\'':
		length, isClosed := quotedLength(text)
		if isClosed && first == '"' {
			return quoted, length
		}
		return opaque, length
	case first == '`':
		return opaque, lengthThrough(text, 1, "`")
	case !isWordByte(first):
		return sign, 1
	}
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	return word, length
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

func isWordByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '_' || b >= utf8.RuneSelf
}
