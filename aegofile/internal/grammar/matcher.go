package grammar

import (
	"slices"

	"github.com/aego-tools/aego/aegofile/internal/lexer"
)

// A Matcher matches the grammar at places in one text.
//
// participle takes microseconds and hundreds of bytes for each value, and a file may have half a
// million. So the matcher asks it about each sequence of kinds only once, and remembers the
// answer. Two things keep those sequences few: a nested value is matched by itself, and then counts
// as one token; and what may follow a later item or field is what may follow the first.
type Matcher struct {
	tokens                  lexer.Tokens
	header, field, compound *prefix
}

// A prefix is a sequence of kinds, and what the grammar says of it.
type prefix struct {
	production production
	kinds      []lexer.Kind
	isWrong    bool // at its last token
	isMatch    bool
	longer     [lexer.Invalid + 1]*prefix // by the next kind; nil until it is needed
}

func (p *prefix) then(kind lexer.Kind) *prefix {
	if p.longer[kind] == nil {
		kinds := append(slices.Clip(p.kinds), kind)
		taken, isMatch := p.production(kinds)
		p.longer[kind] = &prefix{production: p.production, kinds: kinds, isWrong: taken < len(kinds), isMatch: isMatch}
	}
	return p.longer[kind]
}

// NewMatcher returns a matcher of the tokens.
func NewMatcher(tokens lexer.Tokens) Matcher {
	return Matcher{
		tokens:   tokens,
		header:   &prefix{production: headerProduction},
		field:    &prefix{production: fieldProduction},
		compound: &prefix{production: compoundProduction},
	}
}

// Field returns the index after the field at token index start. If there is none, it
// returns that of the first wrong token.
func (m Matcher) Field(start int) (end int, ok bool) { return m.match(m.field, start) }

// Header is like [Matcher.Field], for a block's header.
func (m Matcher) Header(start int) (end int, ok bool) { return m.match(m.header, start) }

func (m Matcher) match(read *prefix, start int) (int, bool) {
	var afterFirstValue *prefix
	at := start
	for !read.isMatch {
		kind := m.tokens.At(at).Kind
		end := at + 1
		isValue := at > start && precedesValue(m.tokens[at-1].Kind)
		if isValue && opensCompound(kind) {
			var ok bool
			end, ok = m.match(m.compound, at)
			if !ok {
				return end, false
			}
			kind = lexer.Number // any value of one token would do
		}
		read = read.then(kind)
		switch {
		case read.isWrong:
			return at, false
		case !isValue || read.isMatch:
		case afterFirstValue == nil:
			afterFirstValue = read
		default:
			read = afterFirstValue
		}
		at = end
	}
	return at, true
}

func precedesValue(kind lexer.Kind) bool {
	return kind == lexer.Equals || kind == lexer.LBracket || kind == lexer.Comma
}

func opensCompound(kind lexer.Kind) bool {
	return kind == lexer.LBracket || kind == lexer.LBrace || kind == lexer.RefWord
}
