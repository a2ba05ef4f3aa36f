package aegofile

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/aego-tools/aego/aegofile/internal/lexer"
	"github.com/aego-tools/aego/internal/words"
)

// Where the grammar refuses an entry, the parser explains why and skips to the next one.

// RuleSyntax reports a mistake that no other rule describes.
var RuleSyntax = Rule{
	Name:     "syntax",
	Severity: Error,
	Summary:  "The text does not follow the syntax.",
	Detail:   "A field is `name=value`, and a block is `name { ... }`.",
	Wrong:    example("engine { fixedHz 60 }"),
	Right:    example("engine { fixedHz=60 }"),
}

// Advice that more than one mistake calls for.
const (
	helpListBrackets = "a list needs square brackets, as in `[1, 2]`"
	helpNameLetters  = "a name is made of ASCII letters, digits, `_` and `.`"
)

// blame reports a mistake at token i, unless its line has been reported: the
// first mistake on a line usually causes the rest. fix may be nil.
func (p *parser) blame(rule Rule, i int, message, help string, fix *Fix) {
	t := p.tokens.At(i)
	if p.blamedLines[t.Line] {
		return
	}
	p.blamedLines[t.Line] = true
	d := rule.At(rangeOf(t), message, help)
	d.Fix = fix
	p.report(d)
}

// describe names token i for a message, by its code if it cannot be shown.
func (p *parser) describe(i int) string {
	t := p.tokens.At(i)
	r, size := utf8.DecodeRuneInString(p.text(t))
	switch {
	case t.Kind == lexer.EOF:
		return "the end of the file"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X", p.src[t.Start])
	case !unicode.IsGraphic(r):
		return fmt.Sprintf("the character %U", r)
	}
	return p.excerpt(t)
}

// strayToken reports a token that cannot start an entry, and skips to one that can.
func (p *parser) strayToken() {
	help := "write a field as `name=value` and a block as `name { ... }`"
	switch kind := p.peek().Kind; {
	case kind == lexer.Comma:
		help = helpListBrackets
	case kind == lexer.String && p.tokens.At(p.pos+1).Kind == lexer.Equals:
		help = "a field's name takes no quotes"
	case kind == lexer.Junk:
		help = helpNameLetters + "; other text needs double quotes"
	}
	p.blame(RuleSyntax, p.pos, "expected a field or a block, but found "+p.describe(p.pos), help, nil)
	p.skipEntry(p.pos + 1)
}

// fieldWithoutEquals reads `name` or `name value`.
func (p *parser) fieldWithoutEquals() *Field {
	start := p.pos
	name := p.peek()
	next := p.tokens.At(start + 1)
	if p.tokens.EndsLine(start) || next.IsCloser() || p.tokens.StartsEntry(start+1) {
		p.blame(RuleMissingValue, start, p.excerpt(name)+" has no value",
			"write `=` and a value after it, or `{ }` if it is a block", nil)
		p.pos++
		return p.invalidField(start, start+1)
	}

	p.skipEntry(start + 2) // past the name and the token after it, at least
	f := p.invalidField(start, start+1)
	if startsValue(next) && !p.tokens.Touches(start+1) {
		fix := unsafeFix("Add `=`", Edit{Range{name.End, next.Start}, "="})
		p.blame(RuleSyntax, start, p.excerpt(name)+" needs `=` before its value", "write a field as `name=value`", fix)
		return f
	}
	message := fmt.Sprintf("expected `=` or `{` after %s, but found %s", p.excerpt(name), p.describe(start+1))
	p.blame(RuleSyntax, start+1, message, helpNameLetters, nil)
	f.Name = "" // `max` is only the start of `max-steps`, so nothing should be said about it
	return f
}

func isLiteral(t lexer.Token) bool { return t.IsAtom() && t.Kind != lexer.Junk }

func startsValue(t lexer.Token) bool { return isLiteral(t) || t.Kind == lexer.LBracket }

// invalidField is the field named at token index name, whose value runs from
// token index value to the last token read.
func (p *parser) invalidField(name, value int) *Field {
	at := emptyAt(p.previous().End)
	if value < p.pos {
		at.Start = p.tokens.At(value).Start
	}
	t := p.tokens.At(name)
	return &Field{Name: p.text(t), NameRange: rangeOf(t), Value: &Value{Range: at, Raw: p.textAt(at)}}
}

// brokenField reports and skips the field ahead, which the grammar refused at token bad.
func (p *parser) brokenField(bad int) *Field {
	name := p.pos
	value := name + valueOffset
	if bad > value && p.tokens.StartsField(bad-1) {
		bad-- // an unclosed list took the next field's name for an item
	}
	p.blameValue(value, bad)
	p.skipEntry(max(bad, value))
	return p.invalidField(name, value)
}

// blameValue explains why the value that starts at token index value cannot go on at index bad.
func (p *parser) blameValue(value, bad int) {
	opener := p.innermostOpener(value, bad)
	within := p.tokens.At(opener).Kind
	found := p.tokens.At(bad)
	before := p.tokens.At(bad - 1)
	isAbandoned := found.IsCloser() || found.Kind == lexer.EOF || p.tokens.StartsEntry(bad)
	switch {
	case before.Kind == lexer.RefWord || within == lexer.LParen:
		p.blame(RuleSyntax, bad-1, "this reference is incomplete",
			"write it as `asset(\"id\")` or `node(\"id\")`; as plain text, these two words need quotes", nil)
	case within == lexer.LBracket && isAbandoned:
		fix := unsafeFix("Add the closing bracket", Edit{emptyAt(before.End), "]"})
		p.blame(RuleMissingBrace, opener, "this list is never closed", "add `]` after its last item", fix)
	case within == lexer.LBracket && isLiteral(found) && before.Kind != lexer.Comma:
		fix := unsafeFix("Add the comma", Edit{emptyAt(before.End), ","})
		p.blame(RuleSyntax, bad, "a comma is missing before this item", "separate a list's items with commas", fix)
	case within == lexer.LBrace && before.Kind != lexer.Equals:
		p.blame(RuleSyntax, bad, "expected `name=value` or `}` in this map, but found "+p.describe(bad),
			"`name={ ... }` holds only fields; a block has no `=` before its brace", nil)
	default:
		p.blame(RuleSyntax, bad, "expected a value, but found "+p.describe(bad),
			"a value is a number, a \"string\", a name, true, false, a #rrggbbaa colour or a [list]", nil)
	}
}

// innermostOpener returns the index of the last bracket in [from, to) that is
// still open, or the index before from.
func (p *parser) innermostOpener(from, to int) int {
	closers := 0
	for i := to - 1; i >= from; i-- {
		switch p.tokens.At(i).Kind {
		case lexer.RBracket, lexer.RBrace, lexer.RParen:
			closers++
		case lexer.LBracket, lexer.LBrace, lexer.LParen:
			if closers == 0 {
				return i
			}
			closers--
		}
	}
	return from - 1
}

// brokenHeader reports a header that the grammar refused at token bad, and
// skips past its brace.
func (p *parser) brokenHeader(b *Block, bad int) {
	b.Damaged = true
	// The grammar takes a bare label for an attribute's name, and fails just after it.
	if label := p.tokens.At(p.pos + 1); label.IsName() && bad == p.pos+2 {
		message := fmt.Sprintf("%s stands between %s and its brace", p.excerpt(label), words.Excerpt(b.Name))
		fix := unsafeFix("Put it in quotes", Edit{rangeOf(label), Quote(p.text(label))})
		p.blame(RuleMissingQuote, p.pos+1, message, "a label needs double quotes", fix)
	}
	message := fmt.Sprintf("expected `{` to open %s, but found %s", words.Excerpt(b.Name), p.describe(bad))
	p.blame(RuleSyntax, bad, message,
		"a block starts `name \"label\" attribute=value {`; the label and attributes are optional", nil)

	p.pos = bad
	for !p.done() && !p.peek().IsOpener() && !p.tokens.StartsLine(p.pos) {
		p.pos++
	}
	if p.peek().IsOpener() {
		p.pos++
	}
}

// skipEntry moves to the first token, from index from on, that starts an entry
// or closes the block. Braces opened on the way are skipped whole.
func (p *parser) skipEntry(from int) {
	depth := 0
	for !p.done() {
		t := p.peek()
		// A name that touches the token before it is the tail of a word, as in `max-steps=1`.
		startsEntry := p.tokens.StartsEntry(p.pos) && !p.tokens.Touches(p.pos)
		if p.pos >= from && depth == 0 && (startsEntry || t.IsCloser()) {
			return
		}
		if t.IsOpener() {
			depth++
		} else if t.IsCloser() {
			depth = max(depth-1, 0)
		}
		p.pos++
	}
}
