package aegofile

type tokenKind uint8

const (
	tokEOF tokenKind = iota
	tokName
	tokRefWord // asset or node: a name anywhere but in a value
	tokNumber
	tokString
	tokColor
	tokEquals
	tokComma
	tokLBrace
	tokRBrace
	tokLAngle
	tokRAngle
	tokLBracket
	tokRBracket
	tokLParen
	tokRParen

	// Likely mistakes. The grammar accepts none of them; the mender reports
	// each and puts in its place what the author meant.
	tokColon
	tokSemicolon
	tokBadNumber
	tokBadColor
	tokBadEscape
	tokOpenString
	tokMisquoted
	tokJunk
	tokComment
	tokConflict
	tokBOM
	tokOddSpace

	// tokInvalid is the mender's stand-in for a value that it has reported.
	tokInvalid
)

type token struct {
	Range
	line   int32
	indent int32 // columns of white space that open the token's line
	kind   tokenKind
}

func (t token) isName() bool    { return t.kind == tokName || t.kind == tokRefWord }
func (t token) isOpener() bool  { return t.kind == tokLBrace || t.kind == tokLAngle }
func (t token) isCloser() bool  { return t.kind == tokRBrace || t.kind == tokRAngle }
func (t token) isMistake() bool { return t.kind >= tokColon }
func (t token) isTrivia() bool  { return tokComment <= t.kind && t.kind <= tokOddSpace }

// isAtom reports whether t is a single-token value, well or badly written.
func (t token) isAtom() bool {
	return tokName <= t.kind && t.kind <= tokColor || tokBadNumber <= t.kind && t.kind <= tokJunk
}

// tokens is a lexed text. It ends with tokEOF, which repeats for ever.
type tokens []token

func (ts tokens) at(i int) token { return ts[min(max(i, 0), len(ts)-1)] }

func (ts tokens) startsLine(i int) bool { return i == 0 || ts.at(i-1).line < ts.at(i).line }

func (ts tokens) endsLine(i int) bool { return ts.at(i+1).kind == tokEOF || ts.startsLine(i+1) }

func (ts tokens) startsField(i int) bool {
	return ts.at(i).isName() && ts.at(i+1).kind == tokEquals
}

// maxHeaderTokens bounds a look ahead, which keeps recovery linear.
const maxHeaderTokens = 32

// headerEnd returns the index after what looks like a block's header at i: a
// name, a label, and simple attributes on the same line.
func (ts tokens) headerEnd(i int) int {
	j := i + 1
	if k := ts.at(j).kind; (k == tokString || k == tokMisquoted) && !ts.startsLine(j) {
		j++
	}
	for j < i+maxHeaderTokens && !ts.startsLine(j) && ts.at(j).isName() && ts.at(j+2).isAtom() &&
		(ts.at(j+1).kind == tokEquals || ts.at(j+1).kind == tokColon) {
		j += 3
	}
	return j
}

func (ts tokens) startsBlock(i int) bool {
	return ts.at(i).isName() && ts.at(ts.headerEnd(i)).isOpener()
}

func (ts tokens) startsEntry(i int) bool { return ts.startsField(i) || ts.startsBlock(i) }
