package lexer

// Kind says what a token is.
type Kind uint8

// The kinds of token that the engine reads.
const (
	EOF Kind = iota
	Name
	RefWord // `asset` or `node`: a name anywhere but in a value
	Number
	String
	Color
	Equals
	Comma
	LBrace
	RBrace
	LAngle
	RAngle
	LBracket
	RBracket
	LParen
	RParen

	firstMistake
)

// The kinds of token that people type although the engine refuses them.
const (
	Colon Kind = firstMistake + iota
	Semicolon
	BadNumber  // `.5`, `1e`, or a number too large to read
	BadColor   // `#` without exactly 8 hex digits
	BadEscape  // a string with a backslash that starts no escape
	OpenString // a string that is never closed
	Misquoted  // a string in single or curly quotes
	Junk       // characters that start no token
	Comment
	Conflict // the line that opens a merge conflict, or a marker on its own
	BOM
	OddSpace // a run of no-break spaces or other invisible characters

	// Invalid never comes from [Lex]. The parser puts it in the place of a value
	// that it has reported, and the grammar takes it for a value.
	Invalid
)

// A Token is the bytes [Start, End) of a text.
type Token struct {
	Start, End int
	// Line grows at each CR and each LF. It tells whether two tokens share a
	// line, and is not a line number to show.
	Line   int32
	Indent int32 // columns of white space that open the token's line
	Kind   Kind
}

// IsName reports whether t can name a field or a block.
func (t Token) IsName() bool { return t.Kind == Name || t.Kind == RefWord }

// IsOpener reports whether t can open a block.
func (t Token) IsOpener() bool { return t.Kind == LBrace || t.Kind == LAngle }

// IsCloser reports whether t can close a block.
func (t Token) IsCloser() bool { return t.Kind == RBrace || t.Kind == RAngle }

// IsMistake reports whether the engine refuses t wherever it stands.
func (t Token) IsMistake() bool { return t.Kind >= firstMistake }

// IsTrivia reports whether t is a mistake that its author meant to be skipped, or cannot see.
func (t Token) IsTrivia() bool {
	return t.Kind == Comment || t.Kind == Conflict || t.Kind == BOM || t.Kind == OddSpace
}

// IsAtom reports whether t is a value of one token, well or badly written.
func (t Token) IsAtom() bool {
	switch t.Kind {
	case Name, RefWord, Number, String, Color:
		return true
	case BadNumber, BadColor, BadEscape, OpenString, Misquoted, Junk:
		return true
	default:
		return false
	}
}

// Tokens is a lexed text. It ends with a token of kind [EOF]. Its methods take
// any index, so a caller may look ahead or back without checking bounds.
type Tokens []Token

// At returns token i, or the nearest end's token if i is out of range.
func (ts Tokens) At(i int) Token { return ts[min(max(i, 0), len(ts)-1)] }

// StartsLine reports whether token i is the first on its line.
func (ts Tokens) StartsLine(i int) bool { return i == 0 || ts.At(i-1).Line < ts.At(i).Line }

// EndsLine reports whether token i is the last on its line.
func (ts Tokens) EndsLine(i int) bool { return ts.At(i+1).Kind == EOF || ts.StartsLine(i+1) }

// Touches reports whether token i follows the one before it with no space between.
func (ts Tokens) Touches(i int) bool { return ts.At(i).Start <= ts.At(i-1).End }

// StartsField reports whether `name=` stands at i.
func (ts Tokens) StartsField(i int) bool {
	return ts.At(i).IsName() && ts.At(i+1).Kind == Equals
}

// StartsBlock reports whether a block's header and opening brace stand at i.
func (ts Tokens) StartsBlock(i int) bool {
	return ts.At(i).IsName() && ts.At(ts.HeaderEnd(i)).IsOpener()
}

// StartsEntry reports whether an entry, which is a field or a block, starts at i.
func (ts Tokens) StartsEntry(i int) bool { return ts.StartsField(i) || ts.StartsBlock(i) }

// MaxHeaderTokens bounds the look ahead for a header's end, which keeps recovery linear.
const MaxHeaderTokens = 32

// HeaderEnd returns the index after what looks like a block's header at i: a
// name, a label, and attributes with one-token values, all on one line.
func (ts Tokens) HeaderEnd(i int) int {
	end := i + 1
	isLabel := ts.At(end).Kind == String || ts.At(end).Kind == Misquoted
	if isLabel && !ts.StartsLine(end) {
		end++
	}
	for end < i+MaxHeaderTokens && !ts.StartsLine(end) && ts.isSimpleAttribute(end) {
		end += 3 // the name, the sign and the value
	}
	return end
}

func (ts Tokens) isSimpleAttribute(i int) bool {
	sign := ts.At(i + 1).Kind
	return ts.At(i).IsName() && (sign == Equals || sign == Colon) && ts.At(i+2).IsAtom()
}
