package aegofile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// A guess at what was meant looks at most this many bytes ahead, which keeps lexing linear.
	maxLookAhead    = 512
	maxConflictSide = 32 * maxLookAhead

	tabColumns           = 4
	typicalBytesPerToken = 5
	conflictEnd          = ">>>>>>>"
)

// A lexer splits any bytes into tokens. It never fails: what the engine would
// refuse becomes a token whose kind names the mistake.
type lexer struct {
	src    string
	pos    int
	tokens tokenList

	line      int32
	indent    int32
	textStart int // where the line's text starts, after its indentation
	lineEnd   int // cached by restOfLine

	inConflict     bool // a `<<<<<<<` line has been seen, and no other marker since
	lastCommentEnd int  // where the text's last `*/` starts, or -1
}

// lex returns the tokens of src.
func lex(src string) tokenList {
	l := lexer{
		src:            src,
		tokens:         make(tokenList, 0, len(src)/typicalBytesPerToken+1),
		lastCommentEnd: strings.LastIndex(src, "*/"),
	}
	l.skipSpace()
	for l.pos < len(src) {
		l.readToken()
		l.skipSpace()
	}
	// The end has a line of its own, so every search along a line stops at it.
	return append(l.tokens, token{kind: tokenEOF, Range: emptyAt(len(src)), line: l.line + 1})
}

func (l *lexer) readToken() {
	kind, size := l.scan(l.src[l.pos:])
	t := token{kind: kind, Range: Range{l.pos, l.pos + size}, line: l.line, indent: l.indent}
	if len(l.tokens) == cap(l.tokens) { // the text is dense, and growing by steps would copy it many times
		l.tokens = slices.Grow(l.tokens, len(l.src)-l.pos+1)
	}
	l.tokens = append(l.tokens, t)
	l.pos = t.End
	if kind == tokenComment { // `/* */` may span lines
		l.line += int32(strings.Count(l.src[t.Start:t.End], "\n"))
	}
}

func (l *lexer) skipSpace() {
	for l.pos < len(l.src) {
		switch c := l.src[l.pos]; {
		case c == '\n' || c == '\r':
			l.pos++
			l.line++
			l.textStart = l.pos
			l.indent = 0
		case isBlank(c):
			if l.atTextStart() {
				l.textStart++
				l.indent += columns(c)
			}
			l.pos++
		case l.inConflict && l.atTextStart() && c != '<' && IsConflictMarker(l.src[l.pos:]):
			l.skipRestOfConflict()
		default:
			return
		}
	}
}

// skipRestOfConflict passes over all but the first side of a merge conflict, so
// that the conflict is one mistake and not a run of repeated fields.
func (l *lexer) skipRestOfConflict() {
	l.inConflict = false
	if n := strings.Index(truncate(l.src[l.pos:], maxConflictSide), conflictEnd); n >= 0 {
		l.pos += n
	}
	l.pos += len(l.restOfLine())
}

func columns(blank byte) int32 {
	if blank == '\t' {
		return tabColumns
	}
	return 1
}

func truncate(s string, limit int) string { return s[:min(len(s), limit)] }

// atTextStart reports whether only indentation precedes the position on its line.
func (l *lexer) atTextStart() bool { return l.pos == l.textStart }

// restOfLine searches each line for its end only once, however many tokens ask.
func (l *lexer) restOfLine() string {
	if l.lineEnd <= l.pos {
		l.lineEnd = len(l.src)
		if n := strings.IndexAny(l.src[l.pos:], "\r\n"); n >= 0 {
			l.lineEnd = l.pos + n
		}
	}
	return l.src[l.pos:l.lineEnd]
}

// follows reports whether the last token is of that kind, and on this line.
func (l *lexer) follows(kind tokenKind) bool {
	if len(l.tokens) == 0 {
		return false
	}
	last := l.tokens[len(l.tokens)-1]
	return last.kind == kind && last.line == l.line
}

// punctuation holds the tokens of one byte. Any other byte has the zero kind, tokenEOF.
var punctuation = [256]tokenKind{
	'=': tokenEquals, ',': tokenComma,
	'{': tokenLBrace, '}': tokenRBrace,
	'<': tokenLAngle, '>': tokenRAngle,
	'[': tokenLBracket, ']': tokenRBracket,
	'(': tokenLParen, ')': tokenRParen,
	':': tokenColon, ';': tokenSemicolon,
}

// scan returns the kind and length of the token that starts s, the rest of the text.
func (l *lexer) scan(s string) (tokenKind, int) {
	switch c := s[0]; {
	case isNameStart(c):
		return scanName(s)
	case c == '"':
		return scanString(s)
	case startsNumber(s):
		return scanNumber(s)
	case c == '#':
		return l.scanHash(s)
	case l.atTextStart() && IsConflictMarker(s):
		l.inConflict = c == '<'
		return tokenConflict, len(l.restOfLine())
	case c == ';' && l.semicolonStartsComment():
		return tokenComment, len(l.restOfLine())
	case strings.HasPrefix(s, "//") && !l.follows(tokenColon): // after a colon, it is part of a URL
		return tokenComment, len(l.restOfLine())
	case strings.HasPrefix(s, "/*"):
		return tokenComment, l.blockCommentLength(s)
	case punctuation[c] != tokenEOF:
		return punctuation[c], 1
	}
	return l.scanUnknown(s)
}

// IsConflictMarker reports whether s starts with one of Git's markers: exactly
// seven of `<`, `=`, `>` or `|`, as a word of its own.
func IsConflictMarker(s string) bool {
	const length = len(conflictEnd)
	if len(s) < length || strings.IndexByte("<=>|", s[0]) < 0 {
		return false
	}
	endsWord := len(s) == length || s[length] <= ' '
	return endsWord && strings.Count(s[:length], s[:1]) == length
}

// blockCommentLength takes a `/*` that is never closed to end with its line.
func (l *lexer) blockCommentLength(s string) int {
	if l.lastCommentEnd < l.pos+len("/*") {
		return len(l.restOfLine())
	}
	return len("/*") + strings.Index(s[len("/*"):], "*/") + len("*/")
}

// semicolonStartsComment tells an INI comment from a separator. Taking one for the
// other would let a safe fix switch on a field that was commented out.
func (l *lexer) semicolonStartsComment() bool {
	rest := strings.TrimLeft(l.restOfLine()[1:], " \t")
	if rest == "" {
		return false
	}
	if l.atTextStart() {
		return true
	}
	holdsEntry := strings.ContainsAny(truncate(rest, maxLookAhead), "=:{}")
	return isNameStart(rest[0]) && !holdsEntry
}

// The counts of hex digits in a colour: the engine's, and the two of CSS that people try.
const (
	rgbaDigits     = 8
	rgbDigits      = 6
	shortRGBDigits = 3
)

// scanHash tells a colour, well or badly written, from a `#` comment.
func (l *lexer) scanHash(s string) (tokenKind, int) {
	digits := countLeading(s[1:], isHex)
	if digits == rgbaDigits {
		return tokenColor, 1 + digits
	}
	word := countLeading(s[1:], isNamePart)
	isCSSColor := word == digits && (digits == rgbDigits || digits == shortRGBDigits)
	switch {
	case word > 0 && (l.follows(tokenEquals) || l.follows(tokenLBracket) || l.follows(tokenComma)):
		return tokenBadColor, 1 + word // where a value belongs
	case isCSSColor && (l.follows(tokenColor) || l.follows(tokenBadColor)):
		return tokenBadColor, 1 + word // in a list that lacks its commas
	case isCSSColor && digits == rgbDigits && !strings.Contains(l.restOfLine(), " "):
		return tokenBadColor, 1 + word // no prose follows it
	}
	return tokenComment, len(l.restOfLine())
}

// The quotes that people put around text. Any of a set may close any other,
// since word processors curl them by guesswork.
const (
	singleQuotes = "'‘’"
	doubleQuotes = "“”„\""
)

// scanUnknown reads from a character that starts none of the engine's tokens.
func (l *lexer) scanUnknown(s string) (tokenKind, int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r == bom && l.pos == 0:
		return tokenBOM, size
	case isOddSpace(r):
		return tokenOddSpace, len(s) - len(strings.TrimLeftFunc(s, isOddSpace))
	case strings.ContainsRune(singleQuotes, r):
		return l.scanMisquoted(singleQuotes, size)
	case strings.ContainsRune(doubleQuotes, r):
		return l.scanMisquoted(doubleQuotes, size)
	case unicode.IsLetter(r):
		return tokenJunk, len(s) - len(strings.TrimLeftFunc(s, unicode.IsLetter))
	}
	return tokenJunk, size
}

// scanMisquoted reads from an opening quote of that size to the quote that
// closes it on the same line. Without one, the opening quote is junk.
func (l *lexer) scanMisquoted(quotes string, openingSize int) (tokenKind, int) {
	line := truncate(l.restOfLine(), maxLookAhead)
	for end := openingSize; end < len(line); {
		n := strings.IndexAny(line[end:], quotes)
		if n < 0 {
			break
		}
		_, closingSize := utf8.DecodeRuneInString(line[end+n:])
		end += n + closingSize
		isApostrophe := end < len(line) && isNameStart(line[end])
		if !isApostrophe {
			return tokenMisquoted, end
		}
	}
	return tokenJunk, openingSize
}

// countLeading returns how many bytes at the start of s belong to the class.
func countLeading(s string, class func(byte) bool) int {
	n := 0
	for n < len(s) && class(s[n]) {
		n++
	}
	return n
}

// isBlank reports whether c is a space or a tab.
func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// isDigit reports whether c is a decimal digit.
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isHex reports whether c is a hexadecimal digit, in either case.
func isHex(c byte) bool { return isDigit(c) || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F' }

// isNameStart reports whether a name can start with c.
func isNameStart(c byte) bool { return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// isNamePart reports whether a name can go on with c.
func isNamePart(c byte) bool { return isNameStart(c) || isDigit(c) || c == '.' }

const (
	bom            = '\uFEFF'
	zeroWidthSpace = '\u200B'
)

// isOddSpace reports whether r looks like a space, or like nothing, and the engine does not skip it.
func isOddSpace(r rune) bool {
	switch r {
	case bom, zeroWidthSpace, '\f', '\v':
		return true
	default:
		return r > unicode.MaxASCII && unicode.IsSpace(r)
	}
}
