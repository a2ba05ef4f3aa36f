package game

import (
	"bytes"
	"unicode/utf8"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

// end is the kind of the token after the last. A NUL in the text is other.
const end tokenKind = 0

// A sceneLexer splits a text of the project file's syntax. Unlike aegofile it keeps no
// tokens and names no mistakes, so it takes any size. A name, a number and a colour are each a word.
type sceneLexer struct {
	source []byte
	token  // the current one
	// unread is the first place that could not be followed. After it, every token is the end.
	unread *Unread
}

func newSceneLexer(source []byte) sceneLexer {
	l := sceneLexer{source: source, token: token{end: textStart(source)}}
	l.next()
	return l
}

// sceneKinds gives the kind of the token that each byte starts.
var sceneKinds = func() (table [256]tokenKind) {
	for b := range table {
		table[b] = other
		if b < utf8.RuneSelf && isWordByte[b] {
			table[b] = word
		}
	}
	for _, b := range []byte(".+-#") {
		table[b] = word
	}
	for _, b := range []byte(" \t\r\n") {
		table[b] = space
	}
	for _, b := range []byte(`"=,{}[]()`) {
		table[b] = tokenKind(b)
	}
	return table
}()

func (l *sceneLexer) next() {
	source := l.source
	at := l.end
	for at < len(source) && sceneKinds[source[at]] == space {
		at++
	}
	l.start = at
	if at >= len(source) {
		l.kind = end
		l.end = at
		return
	}
	l.kind = sceneKinds[source[at]]
	at++
	switch l.kind {
	case word:
		for at < len(source) && sceneKinds[source[at]] == word {
			at++
		}
	case quoted:
		length, isClosed := quotedLength(source[l.start:])
		if !isClosed {
			l.stop(token{start: l.start, end: at}, "has a string that is never closed", "add the closing `\"`")
			return
		}
		at = l.start + length
	}
	l.end = at
}

func (l *sceneLexer) text(t token) []byte { return l.source[t.start:t.end] }

// skipValue passes over a value, and returns its first token.
func (l *sceneLexer) skipValue() token {
	first := l.token
	switch first.kind {
	case word, quoted:
		l.next()
		if l.kind == '(' { // as in asset("id")
			l.skipBrackets()
		}
	case '[', '{':
		l.skipBrackets()
	default:
		l.stopAtToken()
	}
	return first
}

// skipBrackets passes from an opening bracket to the token after its partner.
func (l *sceneLexer) skipBrackets() {
	opening := l.token
	for depth := 0; ; {
		switch l.kind {
		case '[', '{', '(':
			depth++
		case ']', '}', ')':
			depth--
		case other:
			l.stopAtToken()
		case end:
			l.stopAtUnclosed(opening)
			return
		}
		if depth == 0 && l.kind != closerOf[opening.kind] {
			l.stopAtUnclosed(opening)
		}
		l.next()
		if depth == 0 {
			return
		}
	}
}

var closerOf = [256]tokenKind{'[': ']', '{': '}', '(': ')'}

const mendIt = "mend it here, or take the file from an earlier version"

func (l *sceneLexer) stop(at token, why, help string) {
	l.stopFor(&Unread{Range: aegofile.Range{Start: at.start, End: at.end}, Why: why, Help: help})
}

func (l *sceneLexer) stopFor(reason *Unread) {
	if l.unread == nil {
		l.unread = reason
	}
	l.token = token{kind: end, start: len(l.source), end: len(l.source)}
}

func (l *sceneLexer) stopAtUnclosed(opening token) {
	l.stop(opening, "has a `"+string(rune(opening.kind))+"` that is never closed", "add the `"+string(rune(closerOf[opening.kind]))+"` that is missing after it")
}

// stopAtToken stops at a token that does not belong.
func (l *sceneLexer) stopAtToken() {
	if l.unread != nil {
		return
	}
	at := l.token
	if at.kind == end {
		at.start = len(bytes.TrimRight(l.source, " \t\r\n"))
		at.end = at.start
		l.stop(at, "ends in the middle of an entry", mendIt)
		return
	}
	if at.kind == other {
		_, size := utf8.DecodeRune(l.source[at.start:])
		at.end = at.start + size
	}
	l.unread = conflictAt(l.source, at.start)
	l.stop(at, "has a stray "+words.Excerpt(string(l.text(at))), mendIt)
}
