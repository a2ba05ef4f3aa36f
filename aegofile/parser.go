package aegofile

import (
	"fmt"

	plexer "github.com/alecthomas/participle/v2/lexer"
)

// A parser walks the bodies of blocks and hands the grammar one field or header
// at a time, so that a mistake costs only the entry it is in.
type parser struct {
	*reporter
	tokens  tokens
	cursor  *plexer.PeekingLexer
	pos     int
	surplus int // closing braces less opening ones, not yet blamed on a place
	tooDeep bool
	blamed  map[int32]bool // lines whose mistake is already reported
}

func newParser(r *reporter, ts tokens) *parser {
	p := &parser{reporter: r, tokens: ts, cursor: newCursor(ts), blamed: map[int32]bool{}}
	if r.exact {
		return p
	}
	for _, t := range ts {
		switch {
		case t.isOpener():
			p.surplus--
		case t.isCloser():
			p.surplus++
		case t.kind == tokInvalid:
			p.blamed[t.line] = true
		}
	}
	return p
}

func (p *parser) peek() token { return p.tokens.at(p.pos) }

func (p *parser) done() bool { return p.peek().kind == tokEOF || p.stopped || p.tooDeep }

// lastEnd is the empty range just after the last token read.
func (p *parser) lastEnd() Range {
	end := p.tokens.at(p.pos - 1).End
	return Range{end, end}
}

func (p *parser) file() *Block {
	if p.done() {
		p.fail(ruleEmptyFile, Range{}, "the file is empty, and the engine needs one block",
			"start with `project version=1 { module=\"game\" }`", nil)
		return nil
	}
	// The top level is read as the body of a block that is not written.
	var top Block
	for !p.done() && len(top.Blocks) == 0 {
		if !p.peek().isName() || p.tokens.startsField(p.pos) {
			p.beforeRoot()
			continue
		}
		p.entry(&top, nil)
	}
	if len(top.Blocks) == 0 {
		return nil
	}
	p.afterRoot(top.Blocks[0])
	return top.Blocks[0]
}

// A scope is a block whose body is being read.
type scope struct {
	*Block
	header token
	parent *scope
	depth  int
}

func (p *parser) entry(b *Block, in *scope) {
	switch {
	case p.tokens.startsField(p.pos):
		b.Fields = append(b.Fields, p.field())
	case !p.peek().isName():
		b.Damaged = true
		p.strayToken()
	default:
		if child := p.header(b); child != nil {
			s := &scope{Block: child.Block, header: child.header, parent: in, depth: 1}
			if in != nil {
				s.depth += in.depth
			}
			p.tooDeep = p.tooDeep || s.depth > MaxDepth
			p.body(s)
			b.Blocks = append(b.Blocks, s.Block)
		}
	}
}

func (p *parser) field() *Field {
	node, end := match(fieldGrammar(), p.cursor, p.pos)
	if node == nil {
		return p.brokenField(end)
	}
	p.pos = end
	return p.buildField(node)
}

// header reads up to and including a block's opening brace. It returns nil if
// what stands there is no block, and records that in parent.
func (p *parser) header(parent *Block) *scope {
	name := p.peek()
	b := &Block{Name: p.text(name.Range), NameRange: name.Range}
	if label := p.tokens.at(p.pos + 1); label.kind == tokString {
		b.Label = p.atom(label)
	}
	if !p.exact && !p.opensOnItsLine() {
		return p.headerWithoutBrace(parent, &scope{Block: b, header: name})
	}
	node, end := match(headerGrammar(), p.cursor, p.pos)
	if node == nil {
		p.brokenHeader(b, end)
	} else {
		b.Attrs, p.pos = p.buildFields(node.Attrs), end
	}
	b.Open = p.tokens.at(p.pos - 1).Range
	return &scope{Block: b, header: name}
}

func (p *parser) body(s *scope) {
	for !p.done() && !p.endsUnclosed(s) {
		switch {
		case !p.peek().isCloser():
			p.entry(s.Block, s)
		case p.isExtraCloser(s):
			p.extraCloser()
		default:
			s.Close = p.peek().Range
			p.pos++
			p.checkBrackets(s.Block)
			return
		}
	}
	p.missingCloser(s)
}

func (p *parser) checkBrackets(b *Block) {
	open, closing := p.text(b.Open), p.text(b.Close)
	if open != "<" && closing != ">" {
		return
	}
	d := Diagnostic{
		Rule: ruleAngleBrackets.Name, Severity: Warning, Range: b.Open,
		Message: fmt.Sprintf("%s is written with angle brackets, but the engine needs braces", Excerpt(b.Name)),
		Help:    "write `{` and `}`",
		Fix:     safeFix("Use braces", Edit{b.Open, "{"}, Edit{b.Close, "}"}),
	}
	if open+closing != "<>" {
		d.Severity, d.Rule, d.Range = Error, RuleSyntax.Name, b.Close
		d.Message = fmt.Sprintf("%s opens and closes with different brackets", Excerpt(b.Name))
		d.Fix.Safe = false
	}
	p.report(d)
}

var ruleEmptyFile = Rule{
	Name:     "empty-file",
	Severity: Error,
	Summary:  "The file holds no block.",
	Wrong:    "",
	Right:    example("engine { fixedHz=60 }"),
}

var ruleAngleBrackets = Rule{
	Name:     "angle-brackets",
	Severity: Warning,
	Summary:  "A block is written with `<` and `>`.",
	Detail:   "This tool reads it as meant, but the engine needs braces, so use `--strict` in CI.",
	Wrong:    example("engine < fixedHz=60 >"),
	Right:    example("engine { fixedHz=60 }"),
}
