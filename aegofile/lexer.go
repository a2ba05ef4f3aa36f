package aegofile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexer splits any bytes into tokens. It never fails: what the engine would
// refuse becomes a token of a kind that says how.
type lexer struct {
	src            string
	pos            int
	line           int32
	lineEnd        int // cached by restOfLine
	textStart      int // of the line, after its indentation
	indent         int32
	inConflict     bool
	lastCommentEnd int // of the last `*/`, or -1
	out            tokens
}

// maxLookAhead bounds, in bytes, a search that only a guess depends on. That keeps lexing linear.
const maxLookAhead = 512

func lex(src string) tokens {
	l := lexer{src: src, lastCommentEnd: strings.LastIndex(src, "*/"), out: make(tokens, 0, len(src)/5+1)}
	for l.skipSpace(); l.pos < len(src); l.skipSpace() {
		start := l.pos
		kind, n := l.scan(src[start:])
		l.pos += n
		l.out = append(l.out, token{Range{start, l.pos}, l.line, l.indent, kind})
		if kind == tokComment {
			l.line += int32(strings.Count(src[start:l.pos], "\n"))
		}
	}
	return append(l.out, token{Range{len(src), len(src)}, l.line + 1, 0, tokEOF})
}

func (l *lexer) skipSpace() {
	for l.pos < len(l.src) {
		switch l.src[l.pos] {
		case '\n', '\r':
			l.line++
			l.pos++
			l.textStart, l.indent = l.pos, 0
		case ' ', '\t':
			if l.pos == l.textStart {
				l.textStart, l.indent = l.pos+1, l.indent+columns(l.src[l.pos])
			}
			l.pos++
		default:
			if !l.skipTheirSide() {
				return
			}
		}
	}
}

// skipTheirSide passes over the second half of a merge conflict, so that the
// conflict is one mistake and not a run of repeated fields.
func (l *lexer) skipTheirSide() bool {
	rest := l.src[l.pos:]
	if !l.inConflict || l.pos != l.textStart || rest[0] == '<' || !isConflictMarker(rest) {
		return false
	}
	l.inConflict = false
	l.pos += max(strings.Index(rest[:min(len(rest), 32*maxLookAhead)], ">>>>>>>"), 0)
	l.pos += len(l.restOfLine())
	return true
}

func columns(blank byte) int32 {
	if blank == '\t' {
		return 4
	}
	return 1
}

func (l *lexer) restOfLine() string {
	if l.lineEnd <= l.pos {
		l.lineEnd = len(l.src)
		if n := strings.IndexAny(l.src[l.pos:], "\r\n"); n >= 0 {
			l.lineEnd = l.pos + n
		}
	}
	return l.src[l.pos:l.lineEnd]
}

var punctuation = [256]tokenKind{
	'=': tokEquals, ',': tokComma, '{': tokLBrace, '}': tokRBrace, '<': tokLAngle, '>': tokRAngle,
	'[': tokLBracket, ']': tokRBracket, '(': tokLParen, ')': tokRParen, ':': tokColon, ';': tokSemicolon,
}

// scan returns the kind and length of the token that starts s.
func (l *lexer) scan(s string) (tokenKind, int) {
	c := s[0]
	switch {
	case isNameStart(c):
		return scanName(s)
	case c == '"':
		return scanString(s)
	case isDigit(c) || c == '+' || c == '-' || c == '.' && len(s) > 1 && isDigit(s[1]):
		return scanNumber(s)
	case c == '#':
		return l.scanHash(s)
	case l.pos == l.textStart && isConflictMarker(s):
		l.inConflict = c == '<'
		return tokConflict, len(l.restOfLine())
	case c == ';' && l.semicolonComments(), strings.HasPrefix(s, "//") && !l.follows(tokColon):
		return tokComment, len(l.restOfLine())
	case strings.HasPrefix(s, "/*"):
		if l.pos+2 <= l.lastCommentEnd {
			return tokComment, strings.Index(s[2:], "*/") + 4
		}
		return tokComment, len(l.restOfLine())
	case punctuation[c] != tokEOF:
		return punctuation[c], 1
	}
	return l.scanForeign(s)
}

func isConflictMarker(s string) bool {
	return len(s) >= 7 && strings.IndexByte("<=>|", s[0]) >= 0 && span(s[:7], func(c byte) bool { return c == s[0] }) == 7 &&
		(len(s) == 7 || s[7] <= ' ')
}

func (l *lexer) follows(kind tokenKind) bool {
	return len(l.out) > 0 && l.out[len(l.out)-1].kind == kind && l.out[len(l.out)-1].line == l.line
}

// semicolonComments tells an INI comment from a separator. Taking one for the
// other would let a safe fix switch on a field that was commented out.
func (l *lexer) semicolonComments() bool {
	rest := strings.TrimLeft(l.restOfLine()[1:], " \t")
	if rest == "" {
		return false
	}
	if l.pos == l.textStart {
		return true
	}
	return isNameStart(rest[0]) && !strings.ContainsAny(rest[:min(len(rest), maxLookAhead)], "=:{}")
}

func (l *lexer) scanHash(s string) (tokenKind, int) {
	if span(s[1:], isHex) == 8 {
		return tokColor, 9
	}
	n := span(s[1:], isNamePart)
	inValue := l.follows(tokEquals) || l.follows(tokLBracket) || l.follows(tokComma) ||
		(n == 3 || n == 6) && span(s[1:], isHex) == n && (l.follows(tokColor) || l.follows(tokBadColor))
	if n > 0 && inValue || n == 6 && span(s[1:], isHex) == 6 && !strings.Contains(l.restOfLine(), " ") {
		return tokBadColor, 1 + n
	}
	return tokComment, len(l.restOfLine())
}

const (
	singleQuotes = "'‘’"
	doubleQuotes = "“”„\""
)

func (l *lexer) scanForeign(s string) (tokenKind, int) {
	r, size := utf8.DecodeRuneInString(s)
	if r == '\uFEFF' && l.pos == 0 {
		return tokBOM, size
	}
	if isOddSpace(r) {
		return tokOddSpace, len(s) - len(strings.TrimLeftFunc(s, isOddSpace))
	}
	for _, quotes := range []string{singleQuotes, doubleQuotes} {
		if !strings.ContainsRune(quotes, r) {
			continue
		}
		for line, end := l.restOfLine()[:min(len(l.restOfLine()), maxLookAhead)], size; end < len(line); {
			n := strings.IndexAny(line[end:], quotes)
			if n < 0 {
				break
			}
			_, closing := utf8.DecodeRuneInString(line[end+n:])
			if end += n + closing; end == len(line) || !isNameStart(line[end]) { // else an apostrophe
				return tokMisquoted, end
			}
		}
	}
	if unicode.IsLetter(r) {
		size = len(s) - len(strings.TrimLeftFunc(s, unicode.IsLetter))
	}
	return tokJunk, size
}

func isOddSpace(r rune) bool {
	return r > unicode.MaxASCII && unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' || r == '\f' || r == '\v'
}

func scanName(s string) (tokenKind, int) {
	n := span(s, isNamePart)
	if s[:n] == "asset" || s[:n] == "node" {
		return tokRefWord, n
	}
	return tokName, n
}

func span(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isHex(c byte) bool       { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isNameStart(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isNamePart(c byte) bool  { return isNameStart(c) || isDigit(c) || c == '.' }
