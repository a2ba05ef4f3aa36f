package aegofile

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"
)

// The nodes of the grammar capture no text. A position's Offset is an index
// into the tokens, which hold the rest.

type headerNode struct {
	Attrs  []*fieldNode `parser:"(Name | RefWord) String? @@* (LBrace | LAngle)"`
	EndPos plexer.Position
}

// A value of one token gets no node: nodes are most of what parsing costs.
type fieldNode struct {
	Pos   plexer.Position
	Value *compoundNode `parser:"(Name | RefWord) Equals (Scalar | String | Name | @@)"`
}

type compoundNode struct {
	Pos    plexer.Position
	Items  []*compoundNode `parser:"LBracket ((Scalar | String | Name | @@) (Comma (Scalar | String | Name | @@))*)? RBracket"`
	Fields []*fieldNode    `parser:"| LBrace @@* RBrace | RefWord LParen String RParen"`
	EndPos plexer.Position
}

// The grammar is built on first use: commands that read no file skip the cost.
var (
	headerGrammar = sync.OnceValue(func() *participle.Parser[headerNode] {
		// One token decides every choice, so a failure is at the first wrong token.
		return participle.MustBuild[headerNode](participle.Lexer(symbols{}), participle.UseLookahead(0))
	})
	fieldGrammar = sync.OnceValue(func() *participle.Parser[fieldNode] {
		grammar, err := participle.ParserForProduction[fieldNode](headerGrammar())
		if err != nil {
			panic(err) // a header holds fields
		}
		return grammar
	})
)

// symbols names the token kinds for the grammar.
type symbols struct{}

func (symbols) Symbols() map[string]plexer.TokenType {
	names := map[string]plexer.TokenType{"EOF": plexer.EOF}
	for name, kind := range map[string]tokenKind{
		"Name": tokName, "RefWord": tokRefWord, "Scalar": tokNumber, "String": tokString, "Equals": tokEquals,
		"Comma": tokComma, "LBrace": tokLBrace, "RBrace": tokRBrace, "LAngle": tokLAngle,
		"LBracket": tokLBracket, "RBracket": tokRBracket, "LParen": tokLParen, "RParen": tokRParen,
	} {
		names[name] = symbol(kind)
	}
	return names
}

func (symbols) Lex(string, io.Reader) (plexer.Lexer, error) {
	return nil, errors.New("the grammar is given tokens, not text")
}

func symbol(kind tokenKind) plexer.TokenType {
	switch kind {
	case tokEOF:
		return plexer.EOF
	case tokColor, tokInvalid:
		return plexer.TokenType(tokNumber)
	}
	return plexer.TokenType(kind)
}

type tokenStream struct {
	tokens tokens
	next   int
}

func (s *tokenStream) Next() (plexer.Token, error) {
	s.next++
	return plexer.Token{Type: symbol(s.tokens.at(s.next - 1).kind), Pos: plexer.Position{Offset: s.next - 1}}, nil
}

func newCursor(ts tokens) *plexer.PeekingLexer {
	cursor, _ := plexer.Upgrade(&tokenStream{tokens: ts}) // Next never fails
	return cursor
}

// match reads one production from token index at, which never decreases from
// one call to the next. On failure it returns nil and the offending token's index.
func match[N headerNode | fieldNode](grammar *participle.Parser[N], cursor *plexer.PeekingLexer, at int) (*N, int) {
	for cursor.Cursor() < at && !cursor.Peek().EOF() {
		cursor.Next()
	}
	attempt := *cursor
	node, err := grammar.ParseFromLexer(&attempt, participle.AllowTrailing(true))
	if err != nil {
		return nil, attempt.Cursor()
	}
	return node, attempt.Cursor()
}
