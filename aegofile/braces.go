package aegofile

import (
	"fmt"
	"strings"
)

// The grammar notices a missing or extra brace only at the end of the file.
// When the braces do not add up, indentation says where the mistake really is.

// endsUnclosed reports whether the next token belongs to a block around s.
func (p *parser) endsUnclosed(s *scope) bool {
	if p.surplus >= 0 || s.parent == nil || !p.tokens.startsLine(p.pos) || s.parent.header.indent >= s.header.indent {
		return false
	}
	t := p.peek()
	if t.indent != s.header.indent {
		return t.indent < s.header.indent
	}
	// Level with the header, a field may be this block's own, badly indented.
	last := p.tokens.at(p.pos - 1)
	bodyEnded := last.indent > t.indent || last.line == s.header.line && !last.isOpener()
	return !t.isCloser() && (bodyEnded || p.tokens.startsBlock(p.pos))
}

func (p *parser) missingCloser(s *scope) {
	s.Close = p.lastEnd()
	p.surplus++
	if p.full() {
		return
	}
	text := p.Newline() + p.indentAt(s.NameRange.Start) + "}"
	if p.tokens.at(p.pos-1).line == s.header.line {
		text = " }"
	}
	p.fail(RuleMissingBrace, s.NameRange, fmt.Sprintf("the %s block is never closed", Excerpt(s.Name)),
		"add `}` after its last field", unsafeFix("Add the closing brace", Edit{s.Close, text}))
}

// isExtraCloser reports whether the next token, which would close s, is one too many.
func (p *parser) isExtraCloser(s *scope) bool {
	if p.surplus <= 0 {
		return false
	}
	t, next := p.peek(), p.tokens.at(p.pos+1)
	if p.tokens.startsLine(p.pos) && t.indent <= s.header.indent || t.line == s.header.line {
		return s.parent == nil && next.isName()
	}
	return t.indent > s.header.indent || next.indent > s.header.indent
}

func (p *parser) extraCloser() {
	t := p.peek()
	p.surplus--
	p.pos++
	if !p.full() {
		p.fail(RuleSyntax, t.Range, fmt.Sprintf("this %s has no block to close", p.quote(t.Range)),
			"remove it, or add the block's name and `{` above", unsafeFix("Remove the brace", p.Remove(t.Range)))
	}
}

// opensOnItsLine reports whether the name ahead is followed by a block's
// opening brace, on its line or first on the next.
func (p *parser) opensOnItsLine() bool {
	for i := p.pos + 1; i < p.pos+maxHeaderTokens; i++ {
		t := p.tokens.at(i)
		if t.isOpener() && p.tokens.at(i-1).kind != tokEquals {
			return true
		}
		if t.isCloser() || p.tokens.startsLine(i) {
			return false
		}
	}
	return true
}

// headerWithoutBrace reads a name that neither `=` nor `{` follows: a block
// that lacks its brace if one is wanted, and otherwise a half-typed field.
func (p *parser) headerWithoutBrace(parent *Block, s *scope) *scope {
	end := p.tokens.headerEnd(p.pos)
	next := p.tokens.at(end)
	indents := next.indent > s.header.indent || next.isCloser() && next.indent == s.header.indent
	if p.surplus <= 0 || !p.tokens.startsLine(end) || !indents && p.pos > 0 {
		parent.Fields = append(parent.Fields, p.fieldWithoutEquals())
		return nil
	}
	for p.pos++; p.pos < end; {
		if p.tokens.startsField(p.pos) {
			s.Attrs = append(s.Attrs, p.field())
		} else {
			p.pos++
		}
	}
	p.surplus--
	s.Open = p.lastEnd()
	p.fail(RuleMissingBrace, s.NameRange, fmt.Sprintf("the %s block has no opening brace", Excerpt(s.Name)),
		"add `{` at the end of this line", unsafeFix("Add the opening brace", Edit{s.Open, " {"}))
	return s
}

// beforeRoot skips what stands before the first block.
func (p *parser) beforeRoot() {
	at := p.peek().Range
	if p.tokens.startsField(p.pos) {
		p.fail(RuleOutsideRoot, at, fmt.Sprintf("%s is not inside a block", p.quote(at)),
			"a file is one block, such as `project version=1 { ... }`, with everything inside it", nil)
	} else {
		p.fail(RuleSyntax, at, "the file must start with a block's name, not "+p.describe(p.pos),
			"start with `project version=1 {`", nil)
	}
	for p.pos++; !p.done() && (!p.tokens.startsBlock(p.pos) || !p.tokens.startsLine(p.pos)); {
		p.pos++
	}
}

// afterRoot reads what follows the root block, usually a pasted section.
func (p *parser) afterRoot(root *Block) {
	for !p.done() && !p.full() {
		switch at := p.peek().Range; {
		case p.peek().isCloser():
			p.extraCloser()
		case p.tokens.startsBlock(p.pos):
			var outside Block
			p.entry(&outside, nil)
			for _, b := range outside.Blocks {
				p.adopt(root, b)
			}
		default:
			p.fail(RuleOutsideRoot, at, fmt.Sprintf("%s comes after the end of the %s block", p.describe(p.pos), Excerpt(root.Name)),
				"move it inside, or remove it: a file is exactly one block", nil)
			for p.pos++; !p.done() && !p.tokens.startsBlock(p.pos); {
				p.pos++
			}
		}
	}
}

func (p *parser) adopt(root, b *Block) {
	d := Diagnostic{
		Rule: RuleOutsideRoot.Name, Range: b.NameRange,
		Message: fmt.Sprintf("%s comes after the end of the %s block, so the engine refuses the file", Excerpt(b.Name), Excerpt(root.Name)),
		Help:    "move it inside: a file is exactly one block",
		Related: []Related{{root.Close, "the block ends here"}},
	}
	if b.Name == root.Name {
		d.Help = "merge the two: a file is exactly one block"
		p.report(d)
		return
	}
	if b.Closed() {
		text := strings.ReplaceAll(p.text(b.Range()), "\r\n", "\n")
		d.Fix = safeFix("Move the block inside", p.AddBlock(root, text), p.Remove(b.Range()))
		d.Fix.Safe = root.Block(b.Name) == nil // else it would be ignored there
	}
	b.Outside = true
	root.Blocks = append(root.Blocks, b)
	p.report(d)
}

// RuleMissingBrace reports a block or list that lacks a brace or bracket.
var RuleMissingBrace = Rule{
	Name:     "missing-brace",
	Severity: Error,
	Summary:  "A block or a list lacks a brace or bracket.",
	Wrong:    example("engine { fixedHz=60"),
	Right:    example("engine { fixedHz=60 }"),
}

// RuleOutsideRoot reports what stands before or after the root block.
var RuleOutsideRoot = Rule{
	Name:     "outside-root",
	Severity: Error,
	Summary:  "Something stands outside the root block.",
	Detail:   "This is usually a section pasted at the end of the file.",
	Wrong:    example("native=false") + "engine { fixedHz=60 }\n",
	Right:    example("native=false", "engine { fixedHz=60 }"),
}
