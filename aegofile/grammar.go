package aegofile

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"
)

// The syntax of fields and headers is written in the tags below, and participle
// builds these nodes. It takes about a kilobyte for each value, and one list may
// have half a million. So a node ends where a repetition starts, and the items of
// a list, a map or a header are nodes of their own, which are parsed in turn.

// A headerNode starts a block. An attributeNode follows.
type headerNode struct {
	Name  plexer.Token  `parser:"@(Name | RefWord)"`
	Label *plexer.Token `parser:"@String?"`
}

// An attributeNode is a field of a header, or the brace that ends the header.
type attributeNode struct {
	Field *fieldNode `parser:"'{' | '<' | @@"`
}

// A fieldNode is `name=value`. Equals is matched by its kind, since a repaired `:` has that kind too.
type fieldNode struct {
	Name  plexer.Token `parser:"@(Name | RefWord) Equals"`
	Value valueNode    `parser:"@@"`
}

// A valueNode has one of its fields set. participle allocates for each choice that it tries,
// so the order serves both the usual values and the densest files.
type valueNode struct {
	List      *plexer.Token  `parser:"@'['"` // a firstItemNode follows
	Atom      *plexer.Token  `parser:"| @(Scalar | String | Name)"`
	Map       *plexer.Token  `parser:"| @'{'"` // a mapFieldNode follows
	Reference *referenceNode `parser:"| @@"`
}

// A referenceNode is `asset("id")` or `node("id")`.
type referenceNode struct {
	Word plexer.Token `parser:"@RefWord"`
	ID   string       `parser:"'(' @String ')'"`
}

// A firstItemNode is the first item of a list, or the end of an empty one.
type firstItemNode struct {
	Value *valueNode `parser:"']' | @@"`
}

// A nextItemNode is a later item of a list, or its end.
type nextItemNode struct {
	Value *valueNode `parser:"',' @@ | ']'"`
}

// A mapFieldNode is a field of a map, or its end.
type mapFieldNode struct {
	Field *fieldNode `parser:"'}' | @@"`
}

// maxNodeTokens is the length of the longest node: `name=asset("id")`.
const maxNodeTokens = 6

// A production is a node that can be parsed on its own.
type production interface {
	headerNode | attributeNode | fieldNode | firstItemNode | nextItemNode | mapFieldNode
}

// productions is the root from which participle finds every production.
type productions struct {
	Header    *headerNode    `parser:"@@"`
	Attribute *attributeNode `parser:"| @@"`
	FirstItem *firstItemNode `parser:"| @@"`
	NextItem  *nextItemNode  `parser:"| @@"`
	MapField  *mapFieldNode  `parser:"| @@"`
}

// grammar is built on first use, so that commands that read no file skip the cost.
var grammar = sync.OnceValue(func() *participle.Parser[productions] {
	// One token decides every choice, so a failure is at the first wrong token.
	return participle.MustBuild[productions](participle.Lexer(symbols{}), participle.UseLookahead(0))
})

// parseNode reads the node ahead. If there is none, it stops at the first wrong token.
func parseNode[N production](p *parser) (*N, bool) {
	nodeParser, err := participle.ParserForProduction[N](grammar())
	if err != nil {
		panic(err) // productions leads to every N
	}
	if !p.window.holdsNodeAt(p.pos) {
		p.window = newWindow(p.src, p.tokens, p.pos)
	}
	cursor := p.window.cursorAt(p.pos)
	node, err := nodeParser.ParseFromLexer(cursor, participle.AllowTrailing(true))
	p.pos = p.window.start + cursor.Cursor()
	return node, err == nil
}

// symbols names the kinds of token for the tags. Punctuation is matched by its text.
type symbols struct{}

// Symbols implements [plexer.Definition].
func (symbols) Symbols() map[string]plexer.TokenType {
	return map[string]plexer.TokenType{
		"Name":    plexer.TokenType(tokenName),
		"RefWord": plexer.TokenType(tokenRefWord),
		"Scalar":  plexer.TokenType(tokenNumber), // a colour and a mistake pass as one too
		"String":  plexer.TokenType(tokenString),
		"Equals":  plexer.TokenType(tokenEquals),
	}
}

// Lex implements [plexer.Definition].
func (symbols) Lex(string, io.Reader) (plexer.Lexer, error) {
	return nil, errors.New("the grammar is given tokens, not text")
}

// A window holds some of a text's tokens in participle's form. All those of a
// dense file would take hundreds of megabytes to convert.
type window struct {
	start, end int // indexes of tokens
	tokens     *plexer.PeekingLexer
}

const windowSize = 60

func newWindow(src string, tokens tokenList, start int) window {
	end := start + windowSize
	converted, _ := plexer.Upgrade(&tokenStream{src: src, tokens: tokens, next: start, end: end}) // Next never fails
	return window{start: start, end: end, tokens: converted}
}

// holdsNodeAt reports whether any node that starts at token i lies in w.
func (w window) holdsNodeAt(i int) bool { return w.start <= i && i+maxNodeTokens <= w.end }

// cursorAt returns a new cursor whose next token is token i.
func (w window) cursorAt(i int) *plexer.PeekingLexer {
	cursor := *w.tokens
	cursor.FastForward(plexer.RawCursor(i - w.start - 1)) // it moves to just after that token
	return &cursor
}

// A tokenStream gives participle the tokens from next to end. The Pos.Offset of each is its index.
type tokenStream struct {
	src       string
	tokens    tokenList
	next, end int
}

// Next implements [plexer.Lexer].
func (s *tokenStream) Next() (plexer.Token, error) {
	t := s.tokens[s.next]
	pos := plexer.Position{Offset: s.next}
	if s.next == s.end || t.kind == tokenEOF {
		return plexer.EOFToken(pos), nil
	}
	s.next++
	if t.kind == tokenColor || t.kind == tokenInvalid {
		t.kind = tokenNumber
	}
	return plexer.Token{Type: plexer.TokenType(t.kind), Value: s.src[t.Start:t.End], Pos: pos}, nil
}
