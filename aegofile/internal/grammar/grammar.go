// Package grammar matches one field, or one block's header, against the engine's syntax.
//
// It stops at the first wrong token and recurses without a limit. Its caller
// walks the bodies of blocks, recovers from mistakes, bounds the depth and builds the tree.
package grammar

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/aego-tools/aego/aegofile/internal/lexer"
)

// A header is a block from its name to its opening brace.
type header struct {
	Attrs []*field `parser:"(Name | RefWord) String? @@* (LBrace | LAngle)"`
}

// A field is `name=value`.
type field struct {
	Value *compound `parser:"(Name | RefWord) Equals (Scalar | String | Name | @@)"`
}

// A compound is a list, a map or a reference.
type compound struct {
	Items  []*compound `parser:"LBracket ((Scalar | String | Name | @@) (Comma (Scalar | String | Name | @@))*)? RBracket"`
	Fields []*field    `parser:"| LBrace @@* RBrace | RefWord LParen String RParen"`
}

// headerParser is built on first use: commands that read no file skip the cost.
var headerParser = sync.OnceValue(func() *participle.Parser[header] {
	// One token decides every choice, so a failure is at the first wrong token.
	return participle.MustBuild[header](participle.Lexer(symbols{}), participle.UseLookahead(0))
})

// A production returns how many of some tokens it takes, up to the first wrong one, and whether they match it.
type production func(kinds []lexer.Kind) (taken int, isMatch bool)

var (
	headerProduction   = productionOf[header]()
	fieldProduction    = productionOf[field]()
	compoundProduction = productionOf[compound]()
)

func productionOf[Node header | field | compound]() production {
	parser := sync.OnceValue(func() *participle.Parser[Node] {
		parser, err := participle.ParserForProduction[Node](headerParser())
		if err != nil {
			panic(err) // a header holds the others, so the production exists
		}
		return parser
	})
	return func(kinds []lexer.Kind) (int, bool) {
		cursor, _ := plexer.Upgrade(&kindStream{kinds}) // Next never fails
		_, err := parser().ParseFromLexer(cursor, participle.AllowTrailing(true))
		return cursor.Cursor(), err == nil
	}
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

// A kindStream hands tokens to participle. The grammar needs only their kinds.
type kindStream struct{ kinds []lexer.Kind }

func (s *kindStream) Next() (plexer.Token, error) {
	if len(s.kinds) == 0 {
		return plexer.Token{Type: plexer.EOF}, nil
	}
	kind := s.kinds[0]
	s.kinds = s.kinds[1:]
	return plexer.Token{Type: symbolOf(kind)}, nil
}
