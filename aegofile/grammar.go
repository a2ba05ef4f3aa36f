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

type fieldNode struct {
	Pos   plexer.Position
	Value valueNode `parser:"(Name | RefWord) Equals @@"`
}

type valueNode struct {
	Pos    plexer.Position
	Items  []*valueNode `parser:"Scalar | String | Name | RefWord LParen String RParen | LBracket (@@ (Comma @@)*)? RBracket"`
	Fields []*fieldNode `parser:"| LBrace @@* RBrace"`
	EndPos plexer.Position
}

// The grammar is built on first use: commands that read no file skip the cost.
var (
	headerGrammar = sync.OnceValue(build[headerNode])
	fieldGrammar  = sync.OnceValue(build[fieldNode])
)

func build[N headerNode | fieldNode]() *participle.Parser[N] {
	// One token decides every choice, so a failure is at the first wrong token.
	return participle.MustBuild[N](participle.Lexer(symbols{}), participle.UseLookahead(0))
}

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

func (p *parser) buildFields(nodes []*fieldNode) []*Field {
	var fields []*Field
	for _, node := range nodes {
		fields = append(fields, p.buildField(node))
	}
	return fields
}

func (p *parser) buildField(node *fieldNode) *Field {
	name := p.tokens[node.Pos.Offset]
	return &Field{Name: p.text(name.Range), NameRange: name.Range, Value: p.buildValue(&node.Value)}
}

func (p *parser) buildValue(node *valueNode) *Value {
	first, last := node.Pos.Offset, node.EndPos.Offset-1
	v := p.atom(p.tokens[first])
	v.Range.End = p.tokens[last].End
	v.Raw = p.text(v.Range)
	switch p.tokens[first].kind {
	case tokRefWord:
		v.Kind, v.Text = Node, unquote(p.text(p.tokens[last-1].Range))
		if v.Raw[0] == 'a' {
			v.Kind = Asset
		}
	case tokLBracket:
		v.Kind, v.Items = List, make([]*Value, len(node.Items))
		for i, item := range node.Items {
			v.Items[i] = p.buildValue(item)
		}
	case tokLBrace:
		v.Kind, v.Fields = Map, p.buildFields(node.Fields)
	}
	return v
}

func (p *parser) atom(t token) *Value {
	v := &Value{Range: t.Range, Raw: p.text(t.Range)}
	switch {
	case t.kind == tokNumber:
		v.Kind, v.Number, _ = parseNumber(v.Raw) // the lexer has checked it
	case t.kind == tokString:
		v.Kind, v.Text = String, unquote(v.Raw)
	case t.kind == tokColor:
		v.Kind, v.Text = Color, v.Raw
	case t.kind == tokName && (v.Raw == "true" || v.Raw == "false"):
		v.Kind, v.Bool = Bool, v.Raw == "true"
	case t.kind == tokName:
		v.Kind, v.Text = Name, v.Raw
	}
	return v
}
