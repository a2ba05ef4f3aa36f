package aegofile

// A tokenKind says what a token is.
type tokenKind uint8

// The kinds of token that the engine reads.
const (
	tokenEOF tokenKind = iota
	tokenName
	tokenRefWord // `asset` or `node`: a name anywhere but in a value
	tokenNumber
	tokenString
	tokenColor
	tokenEquals
	tokenComma
	tokenLBrace
	tokenRBrace
	tokenLAngle
	tokenRAngle
	tokenLBracket
	tokenRBracket
	tokenLParen
	tokenRParen

	firstMistake
)

// The kinds of token that people type although the engine refuses them.
const (
	tokenColon tokenKind = firstMistake + iota
	tokenSemicolon
	tokenBadNumber  // `.5`, `1e`, or a number too large to read
	tokenBadColor   // `#` without exactly 8 hex digits
	tokenBadEscape  // a string with a backslash that starts no escape
	tokenOpenString // a string that is never closed
	tokenMisquoted  // a string in single or curly quotes
	tokenJunk       // characters that start no token
	tokenComment
	tokenConflict // the line that opens a merge conflict, or a marker on its own
	tokenBOM
	tokenOddSpace // a run of no-break spaces or other invisible characters

	// tokenInvalid never comes from lex. The repairer puts it in the place of a
	// value that it has reported, and the grammar accepts it as a value.
	tokenInvalid
)

// A token is a range of a text, with its kind and its place in the layout.
type token struct {
	Range
	// line grows at each CR and each LF. It tells whether two tokens share a
	// line, and is not a line number to show.
	line   int32
	indent int32 // columns of white space that open the token's line
	kind   tokenKind
}

// isName reports whether t can name a field or a block.
func (t token) isName() bool { return t.kind == tokenName || t.kind == tokenRefWord }

// isOpener reports whether t can open a block.
func (t token) isOpener() bool { return t.kind == tokenLBrace || t.kind == tokenLAngle }

// isCloser reports whether t can close a block.
func (t token) isCloser() bool { return t.kind == tokenRBrace || t.kind == tokenRAngle }

// isMistake reports whether the engine refuses t wherever it stands.
func (t token) isMistake() bool { return t.kind >= firstMistake }

// isTrivia reports whether t is a mistake that its author meant to be skipped, or cannot see.
func (t token) isTrivia() bool {
	return t.kind == tokenComment || t.kind == tokenConflict || t.kind == tokenBOM || t.kind == tokenOddSpace
}

// isAtom reports whether t is a value of one token, well or badly written.
func (t token) isAtom() bool {
	switch t.kind {
	case tokenName, tokenRefWord, tokenNumber, tokenString, tokenColor:
		return true
	case tokenBadNumber, tokenBadColor, tokenBadEscape, tokenOpenString, tokenMisquoted, tokenJunk:
		return true
	default:
		return false
	}
}

// A tokenList is a lexed text. It ends with a tokenEOF. Its methods take
// any index, so a caller may look ahead or back without checking bounds.
type tokenList []token

// at returns token i, or the first or last token if i is out of range.
func (ts tokenList) at(i int) token { return ts[min(max(i, 0), len(ts)-1)] }

// startsLine reports whether token i is the first on its line.
func (ts tokenList) startsLine(i int) bool { return i == 0 || ts.at(i-1).line < ts.at(i).line }

// endsLine reports whether token i is the last on its line.
func (ts tokenList) endsLine(i int) bool { return ts.at(i+1).kind == tokenEOF || ts.startsLine(i+1) }

// touches reports whether token i follows the one before it with no space between.
func (ts tokenList) touches(i int) bool { return ts.at(i).Start <= ts.at(i-1).End }

// startsField reports whether `name=` stands at i.
func (ts tokenList) startsField(i int) bool {
	return ts.at(i).isName() && ts.at(i+1).kind == tokenEquals
}

// startsBlock reports whether a block's header and opening brace stand at i.
func (ts tokenList) startsBlock(i int) bool {
	return ts.at(i).isName() && ts.at(ts.headerEnd(i)).isOpener()
}

// startsEntry reports whether an entry, which is a field or a block, starts at i.
func (ts tokenList) startsEntry(i int) bool { return ts.startsField(i) || ts.startsBlock(i) }

// maxHeaderTokens bounds the look ahead for a header's end, which keeps recovery linear.
const maxHeaderTokens = 32

// headerEnd returns the index after what looks like a block's header at i: a
// name, a label, and attributes with one-token values, all on one line.
func (ts tokenList) headerEnd(i int) int {
	end := i + 1
	isLabel := ts.at(end).kind == tokenString || ts.at(end).kind == tokenMisquoted
	if isLabel && !ts.startsLine(end) {
		end++
	}
	for end < i+maxHeaderTokens && !ts.startsLine(end) && ts.isSimpleAttribute(end) {
		end += 3 // the name, the sign and the value
	}
	return end
}

func (ts tokenList) isSimpleAttribute(i int) bool {
	sign := ts.at(i + 1).kind
	return ts.at(i).isName() && (sign == tokenEquals || sign == tokenColon) && ts.at(i+2).isAtom()
}

// valueOffset is how many tokens after a field's name its value starts.
const valueOffset = 2
