// Package grammar matches one field, or one block's header, against the engine's syntax.
//
// It stops at the first wrong token and recurses without a limit. Its caller
// walks the bodies of blocks, recovers from mistakes and bounds the depth.
package grammar

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/aego-tools/aego/aegofile/internal/lexer"
)

// The nodes capture no text, only positions. A position's Offset is the index
// of a token, and the tokens hold the rest.

// A Header is a block from its name to its opening brace.
type Header struct {
	Attrs  []*Field `parser:"(Name | RefWord) String? @@* (LBrace | LAngle)"`
	EndPos plexer.Position
}

// A Field is `name=value`. Value is nil for a value of one token, because nodes
// are most of what parsing costs.
type Field struct {
	Pos   plexer.Position
	Value *Compound `parser:"(Name | RefWord) Equals (Scalar | String | Name | @@)"`
}

// Start returns the index of the field's name.
func (f *Field) Start() int { return f.Pos.Offset }

// A Compound is a list, a map or a reference. Items holds only those of a
// list's items that are compounds themselves.
type Compound struct {
	Pos    plexer.Position
	Items  []*Compound `parser:"LBracket ((Scalar | String | Name | @@) (Comma (Scalar | String | Name | @@))*)? RBracket"`
	Fields []*Field    `parser:"| LBrace @@* RBrace | RefWord LParen String RParen"`
	EndPos plexer.Position
}

// Start returns the index of the value's first token.
func (c *Compound) Start() int { return c.Pos.Offset }

// End returns the index after the value's last token.
func (c *Compound) End() int { return c.EndPos.Offset }

// The parsers are built on first use: commands that read no file skip the cost.
var (
	headerParser = sync.OnceValue(func() *participle.Parser[Header] {
		// One token decides every choice, so a failure is at the first wrong token.
		return participle.MustBuild[Header](participle.Lexer(symbols{}), participle.UseLookahead(0))
	})
	fieldParser = sync.OnceValue(func() *participle.Parser[Field] {
		parser, err := participle.ParserForProduction[Field](headerParser())
		if err != nil {
			panic(err) // a header holds fields, so the production exists
		}
		return parser
	})
)

// A Matcher matches the grammar at places in one text. It only moves forward:
// no call may start before the one that preceded it.
type Matcher struct{ cursor *plexer.PeekingLexer }

// NewMatcher returns a matcher of the tokens.
func NewMatcher(tokens lexer.Tokens) Matcher {
	cursor, _ := plexer.Upgrade(&tokenStream{tokens: tokens}) // Next never fails
	return Matcher{cursor}
}

// Field returns the field at token index start, and the index after it. If
// there is none, it returns nil and the index of the first wrong token.
func (m Matcher) Field(start int) (*Field, int) { return match(fieldParser(), m.cursor, start) }

// Header is like [Matcher.Field], for a block's header.
func (m Matcher) Header(start int) (*Header, int) { return match(headerParser(), m.cursor, start) }

func match[N Header | Field](parser *participle.Parser[N], cursor *plexer.PeekingLexer, start int) (*N, int) {
	for cursor.Cursor() < start && !cursor.Peek().EOF() {
		cursor.Next()
	}
	attempt := *cursor // a copy, since recovery may resume before the wrong token
	node, err := parser.ParseFromLexer(&attempt, participle.AllowTrailing(true))
	if err != nil {
		return nil, attempt.Cursor()
	}
	return node, attempt.Cursor()
}

// symbols gives the kinds of token the names that the grammar's tags use.
type symbols struct{}

func (symbols) Symbols() map[string]plexer.TokenType {
	return map[string]plexer.TokenType{
		"EOF":      symbolOf(lexer.EOF),
		"Name":     symbolOf(lexer.Name),
		"RefWord":  symbolOf(lexer.RefWord),
		"Scalar":   symbolOf(lexer.Number),
		"String":   symbolOf(lexer.String),
		"Equals":   symbolOf(lexer.Equals),
		"Comma":    symbolOf(lexer.Comma),
		"LBrace":   symbolOf(lexer.LBrace),
		"RBrace":   symbolOf(lexer.RBrace),
		"LAngle":   symbolOf(lexer.LAngle),
		"LBracket": symbolOf(lexer.LBracket),
		"RBracket": symbolOf(lexer.RBracket),
		"LParen":   symbolOf(lexer.LParen),
		"RParen":   symbolOf(lexer.RParen),
	}
}

func (symbols) Lex(string, io.Reader) (plexer.Lexer, error) {
	return nil, errors.New("the grammar is given tokens, not text")
}

// symbolOf folds the kinds that the grammar need not tell apart into Scalar.
func symbolOf(kind lexer.Kind) plexer.TokenType {
	switch kind {
	case lexer.EOF:
		return plexer.EOF
	case lexer.Color, lexer.Invalid:
		return plexer.TokenType(lexer.Number)
	}
	return plexer.TokenType(kind)
}

// A tokenStream hands tokens to participle.
type tokenStream struct {
	tokens lexer.Tokens
	next   int
}

func (s *tokenStream) Next() (plexer.Token, error) {
	index := s.next
	s.next++
	return plexer.Token{Type: symbolOf(s.tokens.At(index).Kind), Pos: plexer.Position{Offset: index}}, nil
}
