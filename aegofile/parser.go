package aegofile

// A parser builds the tree. It walks the bodies of blocks and hands participle
// one field or header at a time, so that a mistake costs only the entry it is in.
type parser struct {
	*reporter
	tokens  tokenList
	window  window // the tokens around pos, for participle
	pos     int    // the index of the next token
	tooDeep bool

	// These serve recovery, and stay empty in a strict reading.
	extraClosers  int            // closing braces less opening ones, not yet reported
	reportedLines map[int32]bool // lines whose mistake is already reported
}

func newParser(r *reporter, tokens tokenList) *parser {
	p := &parser{
		reporter:      r,
		tokens:        tokens,
		reportedLines: map[int32]bool{},
	}
	if r.strict {
		return p
	}
	for _, t := range tokens {
		switch {
		case t.isOpener():
			p.extraClosers--
		case t.isCloser():
			p.extraClosers++
		case t.kind == tokenInvalid:
			p.reportedLines[t.line] = true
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

func (p *parser) peek() token { return p.tokens.at(p.pos) }

func (p *parser) previous() token { return p.tokens.at(p.pos - 1) }

func (p *parser) done() bool { return p.peek().kind == tokenEOF || p.stopped || p.tooDeep }

// An openBlock is a block whose body is being read.
type openBlock struct {
	*Block
	name   token
	parent *openBlock // nil at the top level
	depth  int        // 1 at the top level
}

// entry reads a field or a block into b. parent is b as an open block, or nil at the top level.
func (p *parser) entry(b *Block, parent *openBlock) {
	switch {
	case p.tokens.startsField(p.pos):
		b.Fields = append(b.Fields, p.field())
	case !p.peek().isName():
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
func (p *parser) block(parent *openBlock, readHeader func() *Block) *Block {
	name := p.peek()
	b := readHeader()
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

func (p *parser) header() *Block {
	start := p.pos
	b := p.nameAndLabel()
	attrs, ok := p.attributes()
	if ok {
		b.Attrs = attrs
	} else {
		p.brokenHeader(b, start)
	}
	b.Open = p.previous().Range
	return b
}

// body reads the entries of b, and its closing brace.
func (p *parser) body(b *openBlock) {
	for !p.done() && !p.endsUnclosed(b) {
		switch {
		case !p.peek().isCloser():
			p.entry(b.Block, b)
		case p.isExtraCloser(b):
			p.skipExtraCloser()
		default:
			b.Close = p.peek().Range
			p.pos++
			p.checkBrackets(b.Block)
			return
		}
	}
	p.missingCloser(b)
}

// field reads the field ahead, whose name and `=` the caller has seen.
func (p *parser) field() *Field {
	start := p.pos
	n, ok := parseNode[fieldNode](p)
	if !ok {
		return p.brokenField(start)
	}
	f, ok := p.buildField(n)
	if !ok {
		return p.brokenField(start)
	}
	return f
}
