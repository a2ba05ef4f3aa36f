package aegofile

import (
	"github.com/aego-tools/aego/aegofile/internal/grammar"
	"github.com/aego-tools/aego/aegofile/internal/lexer"
)

// A parser builds the tree. It walks the bodies of blocks and hands the grammar
// one field or header at a time, so that a mistake costs only the entry it is in.
type parser struct {
	*reporter
	tokens  lexer.Tokens
	matcher grammar.Matcher
	pos     int // the index of the next token
	tooDeep bool

	// These serve recovery, and stay empty in a strict reading.
	extraClosers int            // closing braces less opening ones, not yet blamed on a place
	blamedLines  map[int32]bool // lines whose mistake is already reported
}

func newParser(r *reporter, tokens lexer.Tokens) *parser {
	p := &parser{
		reporter:    r,
		tokens:      tokens,
		matcher:     grammar.NewMatcher(tokens),
		blamedLines: map[int32]bool{},
	}
	if r.strict {
		return p
	}
	for _, t := range tokens {
		switch {
		case t.IsOpener():
			p.extraClosers--
		case t.IsCloser():
			p.extraClosers++
		case t.Kind == lexer.Invalid:
			p.blamedLines[t.Line] = true
		}
	}
	return p
}

// parse returns the root block, or nil if the text has none.
func (p *parser) parse() (*Block, error) {
	root := p.root()
	if p.tooDeep {
		return nil, ErrTooDeep
	}
	return root, nil
}

func (p *parser) peek() lexer.Token { return p.tokens.At(p.pos) }

func (p *parser) previous() lexer.Token { return p.tokens.At(p.pos - 1) }

func (p *parser) done() bool { return p.peek().Kind == lexer.EOF || p.stopped || p.tooDeep }

// An openBlock is a block whose body is being read.
type openBlock struct {
	*Block
	name   lexer.Token
	parent *openBlock // nil at the top level
	depth  int        // 1 at the top level
}

// entry reads a field or a block into b. parent is b as an open block, or nil at the top level.
func (p *parser) entry(b *Block, parent *openBlock) {
	switch {
	case p.tokens.StartsField(p.pos):
		b.Fields = append(b.Fields, p.field())
	case !p.peek().IsName():
		b.Damaged = true
		p.strayToken()
	case p.strict || p.hasOpener():
		b.Blocks = append(b.Blocks, p.block(parent, p.header))
	case p.lacksOpener():
		b.Blocks = append(b.Blocks, p.block(parent, p.headerWithoutOpener))
	default:
		b.Fields = append(b.Fields, p.fieldWithoutEquals())
	}
}

// block reads the block ahead. readHeader reads from its name to the start of its body.
func (p *parser) block(parent *openBlock, readHeader func(*Block)) *Block {
	name := p.peek()
	b := &Block{Name: p.text(name), NameRange: rangeOf(name)}
	if label := p.tokens.At(p.pos + 1); label.Kind == lexer.String {
		b.Label = p.buildAtom(label)
	}
	readHeader(b)

	open := &openBlock{Block: b, name: name, parent: parent, depth: 1}
	if parent != nil {
		open.depth = parent.depth + 1
	}
	// A stray `]` or a missing `{` hides a level from nestsTooDeep.
	if open.depth > MaxDepth {
		p.tooDeep = true
	}
	p.body(open)
	return b
}

func (p *parser) header(b *Block) {
	end, ok := p.matcher.Header(p.pos)
	if ok {
		p.pos++
		if b.Label != nil {
			p.pos++
		}
		b.Attrs = p.takeFields()
	} else {
		p.brokenHeader(b, end)
	}
	b.Open = rangeOf(p.previous())
}

func (p *parser) body(b *openBlock) {
	for !p.done() && !p.endsUnclosed(b) {
		switch {
		case !p.peek().IsCloser():
			p.entry(b.Block, b)
		case p.isExtraCloser(b):
			p.skipExtraCloser()
		default:
			b.Close = rangeOf(p.peek())
			p.pos++
			p.checkBrackets(b.Block)
			return
		}
	}
	p.missingCloser(b)
}

func (p *parser) field() *Field {
	if end, ok := p.matcher.Field(p.pos); !ok {
		return p.brokenField(end)
	}
	return p.takeField()
}

// valueOffset is how many tokens after a field's name its value starts.
const valueOffset = 2

// The methods that take tokens build the tree of what the grammar has matched, and so check nothing.

// takeFields takes the brace after them too.
func (p *parser) takeFields() []*Field {
	var fields []*Field
	for p.peek().IsName() {
		fields = append(fields, p.takeField())
	}
	p.pos++
	return fields
}

func (p *parser) takeField() *Field {
	name := p.peek()
	p.pos += valueOffset
	return &Field{Name: p.text(name), NameRange: rangeOf(name), Value: p.takeValue()}
}

func (p *parser) takeValue() *Value {
	first := p.peek()
	p.pos++
	var v *Value
	switch first.Kind {
	case lexer.RefWord:
		id := p.tokens[p.pos+1]
		p.pos += 3 // the id, and the brackets around it
		v = &Value{Kind: Node, Text: lexer.Unquote(p.text(id))}
		if p.text(first) == lexer.AssetWord {
			v.Kind = Asset
		}
	case lexer.LBracket:
		v = &Value{Kind: List, Items: p.takeItems()}
	case lexer.LBrace:
		v = &Value{Kind: Map, Fields: p.takeFields()}
	default:
		return p.buildAtom(first)
	}
	v.Range = Range{first.Start, p.previous().End}
	v.Raw = p.textAt(v.Range)
	return v
}

// takeItems takes the bracket after them too.
func (p *parser) takeItems() []*Value {
	var items []*Value
	for p.peek().Kind != lexer.RBracket {
		items = append(items, p.takeValue())
		if p.peek().Kind == lexer.Comma {
			p.pos++
		}
	}
	p.pos++
	return items
}

// buildAtom returns the value of one token. That of a mistake is [Invalid].
func (p *parser) buildAtom(t lexer.Token) *Value {
	v := &Value{Range: rangeOf(t), Raw: p.text(t)}
	switch {
	case t.Kind == lexer.Number:
		v.Kind = Float
		if lexer.IsWholeNumber(v.Raw) {
			v.Kind = Int
		}
		v.Number, _ = lexer.ParseNumber(v.Raw) // the lexer has checked it
	case t.Kind == lexer.String:
		v.Kind = String
		v.Text = lexer.Unquote(v.Raw)
	case t.Kind == lexer.Color:
		v.Kind = Color
		v.Text = v.Raw
	case t.Kind == lexer.Name && isBool(v.Raw):
		v.Kind = Bool
		v.Bool = v.Raw == "true"
	case t.Kind == lexer.Name:
		v.Kind = Name
		v.Text = v.Raw
	}
	return v
}

func isBool(word string) bool { return word == "true" || word == "false" }
