package aegofile

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	plexer "github.com/alecthomas/participle/v2/lexer"
)

// The syntax of fields and headers is written in the tags below, and participle
// builds these nodes. It stops at the first wrong token and recurses without a
// limit, so Parse bounds the depth first and the parser recovers around it.

// A headerNode is a block from its name to its opening brace.
type headerNode struct {
	Name  plexer.Token        `parser:"@(Name | RefWord)"`
	Label *plexer.Token       `parser:"@String?"`
	Attrs repeated[fieldNode] `parser:"@@"`
	Open  plexer.Token        `parser:"@('{' | '<')"`
}

// A fieldNode is `name=value`. Equals is matched by its kind, since a repaired `:` has that kind too.
type fieldNode struct {
	Name  plexer.Token `parser:"@(Name | RefWord) Equals"`
	Value valueNode    `parser:"@@"`
}

// A valueNode is a single token, unless List, Map or Reference is set. Each
// alternative that is tried costs time, so lists, which pack most densely, come first.
type valueNode struct {
	Tokens    []plexer.Token // participle fills in a field of this name with all that the node matched
	List      *listNode      `parser:"@@ | Number | String | Name | Color | Invalid"`
	Map       *mapNode       `parser:"| @@"`
	Reference *referenceNode `parser:"| @@"`
}

// A listNode is `[value, value]`.
type listNode struct {
	First *valueNode         `parser:"'[' ( @@"`
	Rest  repeated[itemNode] `parser:"@@ )? ']'"`
}

// An itemNode is an item of a list after the first.
type itemNode struct {
	Value valueNode `parser:"',' @@"`
}

// A mapNode is `{ name=value name=value }`.
type mapNode struct {
	Fields repeated[fieldNode] `parser:"'{' @@ '}'"`
}

// A referenceNode is `asset("id")` or `node("id")`.
type referenceNode struct {
	Word string `parser:"@RefWord"`
	ID   string `parser:"'(' @String ')'"`
}

// productions lists the nodes that can be parsed on their own.
type productions struct {
	Header *headerNode `parser:"@@"`
	Field  *fieldNode  `parser:"| @@"`
	Item   *itemNode   `parser:"| @@"`
}

type production interface {
	headerNode | fieldNode | itemNode
}

// grammar is built on first use, so that commands that read no file skip the cost.
var grammar = sync.OnceValue(func() *participle.Parser[productions] {
	// One token decides every choice, so a failure is at the first wrong token.
	return participle.MustBuild[productions](participle.Lexer(symbols{}), participle.UseLookahead(0))
})

// parseNode reads one node and moves the cursor past it. After an error, the
// cursor is at the first wrong token.
func parseNode[N production](cursor *plexer.PeekingLexer) (*N, error) {
	parser, err := participle.ParserForProduction[N](grammar())
	if err != nil {
		panic(err) // productions lists every N
	}
	return parser.ParseFromLexer(cursor, participle.AllowTrailing(true))
}

// repeated matches what `@@*` would, but parses each node in a call of its own.
// participle holds about a kilobyte for each value until a call ends, and one
// list may have half a million values.
type repeated[N production] struct{ nodes []*N }

// Parse implements [participle.Parseable].
func (r *repeated[N]) Parse(cursor *plexer.PeekingLexer) error {
	for {
		start := cursor.Cursor()
		node, err := parseNode[N](cursor)
		if cursor.Cursor() == start {
			return nil // no node starts here
		}
		if err != nil {
			return err
		}
		r.nodes = append(r.nodes, node)
	}
}

// symbols names the kinds of token for the tags. Punctuation is matched by its text.
type symbols struct{}

// Symbols implements [plexer.Definition].
func (symbols) Symbols() map[string]plexer.TokenType {
	return map[string]plexer.TokenType{
		"Name":    plexer.TokenType(tokenName),
		"RefWord": plexer.TokenType(tokenRefWord),
		"Number":  plexer.TokenType(tokenNumber),
		"String":  plexer.TokenType(tokenString),
		"Color":   plexer.TokenType(tokenColor),
		"Equals":  plexer.TokenType(tokenEquals),
		"Invalid": plexer.TokenType(tokenInvalid),
	}
}

// Lex implements [plexer.Definition].
func (symbols) Lex(string, io.Reader) (plexer.Lexer, error) {
	return nil, errors.New("the grammar is given tokens, not text")
}

// newCursor returns the tokens of src in participle's form. The Pos.Offset of
// each is its index in tokens.
func newCursor(src string, tokens tokenList) *plexer.PeekingLexer {
	cursor, _ := plexer.Upgrade(&tokenStream{src: src, tokens: tokens}) // Next never fails
	return cursor
}

type tokenStream struct {
	src    string
	tokens tokenList
	next   int
}

// Next implements [plexer.Lexer].
func (s *tokenStream) Next() (plexer.Token, error) {
	t := s.tokens[s.next]
	pos := plexer.Position{Offset: s.next}
	if t.kind == tokenEOF {
		return plexer.EOFToken(pos), nil
	}
	s.next++
	return plexer.Token{Type: plexer.TokenType(t.kind), Value: s.src[t.Start:t.End], Pos: pos}, nil
}
