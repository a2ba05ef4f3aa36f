package aegofile

import (
	"fmt"
	"unicode"
	"unicode/utf8"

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

// reportOnce reports a mistake at token i, unless its line has been reported: the
// first mistake on a line usually causes the rest. fix may be nil.
func (p *parser) reportOnce(rule Rule, i int, message, help string, fix *Fix) {
	t := p.tokens.at(i)
	if p.reportedLines[t.line] {
		return
	}
	p.reportedLines[t.line] = true
	d := rule.At(t.Range, message, help)
	d.Fix = fix
	p.report(d)
}

// describe names token i for a message, by its code if it cannot be shown.
func (p *parser) describe(i int) string {
	t := p.tokens.at(i)
	r, size := utf8.DecodeRuneInString(p.text(t))
	switch {
	case t.kind == tokenEOF:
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
	switch kind := p.peek().kind; {
	case kind == tokenComma:
		help = helpListBrackets
	case kind == tokenString && p.tokens.at(p.pos+1).kind == tokenEquals:
		help = "a field's name takes no quotes"
	case kind == tokenJunk:
		help = helpNameLetters + "; other text needs double quotes"
	}
	p.reportOnce(RuleSyntax, p.pos, "expected a field or a block, but found "+p.describe(p.pos), help, nil)
	p.skipEntry(p.pos + 1)
}

// fieldWithoutEquals reads `name` or `name value`.
func (p *parser) fieldWithoutEquals() *Field {
	start := p.pos
	name := p.peek()
	next := p.tokens.at(start + 1)
	if p.tokens.endsLine(start) || next.isCloser() || p.tokens.startsEntry(start+1) {
		p.reportOnce(RuleMissingValue, start, p.excerpt(name)+" has no value",
			"write `=` and a value after it, or `{ }` if it is a block", nil)
		p.pos++
		return p.invalidField(start, start+1)
	}

	p.skipEntry(start + 2) // past the name and the token after it, at least
	f := p.invalidField(start, start+1)
	if startsValue(next) && !p.tokens.touches(start+1) {
		fix := unsafeFix("Add `=`", Edit{Range{name.End, next.Start}, "="})
		p.reportOnce(RuleSyntax, start, p.excerpt(name)+" needs `=` before its value", "write a field as `name=value`", fix)
		return f
	}
	message := fmt.Sprintf("expected `=` or `{` after %s, but found %s", p.excerpt(name), p.describe(start+1))
	p.reportOnce(RuleSyntax, start+1, message, helpNameLetters, nil)
	f.Name = "" // `max` is only the start of `max-steps`, so nothing should be said about it
	return f
}

func isLiteral(t token) bool { return t.isAtom() && t.kind != tokenJunk }

func startsValue(t token) bool { return isLiteral(t) || t.kind == tokenLBracket }

// invalidField is the field named at token index name, whose value runs from
// token index value to the last token read.
func (p *parser) invalidField(name, value int) *Field {
	at := emptyAt(p.previous().End)
	if value < p.pos {
		at.Start = p.tokens.at(value).Start
	}
	t := p.tokens.at(name)
	return &Field{Name: p.text(t), NameRange: t.Range, Value: &Value{Range: at, Raw: p.textAt(at)}}
}

// brokenField reports and skips the field at token index name. The grammar has refused the token ahead.
func (p *parser) brokenField(name int) *Field {
	bad := p.pos
	value := name + valueOffset
	if bad > value && p.tokens.startsField(bad-1) {
		bad-- // an unclosed list took the next field's name for an item
	}
	p.reportValue(value, bad)
	p.pos = name // skipEntry must see the braces that the value has opened
	p.skipEntry(max(bad, value))
	return p.invalidField(name, value)
}

// reportValue explains why the value that starts at token index value cannot go on at index bad.
func (p *parser) reportValue(value, bad int) {
	opener := p.innermostOpener(value, bad)
	within := p.tokens.at(opener).kind
	found := p.tokens.at(bad)
	before := p.tokens.at(bad - 1)
	isAbandoned := found.isCloser() || found.kind == tokenEOF || p.tokens.startsEntry(bad)
	switch {
	case before.kind == tokenRefWord || within == tokenLParen:
		p.reportOnce(RuleSyntax, bad-1, "this reference is incomplete",
			"write it as `asset(\"id\")` or `node(\"id\")`; as plain text, these two words need quotes", nil)
	case within == tokenLBracket && isAbandoned:
		fix := unsafeFix("Add the closing bracket", Edit{emptyAt(before.End), "]"})
		p.reportOnce(RuleMissingBrace, opener, "this list is never closed", "add `]` after its last item", fix)
	case within == tokenLBracket && isLiteral(found) && before.kind != tokenComma:
		fix := unsafeFix("Add the comma", Edit{emptyAt(before.End), ","})
		p.reportOnce(RuleSyntax, bad, "a comma is missing before this item", "separate a list's items with commas", fix)
	case within == tokenLBrace && before.kind != tokenEquals:
		p.reportOnce(RuleSyntax, bad, "expected `name=value` or `}` in this map, but found "+p.describe(bad),
			"`name={ ... }` holds only fields; a block has no `=` before its brace", nil)
	default:
		p.reportOnce(RuleSyntax, bad, "expected a value, but found "+p.describe(bad),
			"a value is a number, a \"string\", a name, true, false, a #rrggbbaa colour or a [list]", nil)
	}
}

// innermostOpener returns the index of the last bracket in [from, to) that is
// still open, or the index before from.
func (p *parser) innermostOpener(from, to int) int {
	closers := 0
	for i := to - 1; i >= from; i-- {
		switch p.tokens.at(i).kind {
		case tokenRBracket, tokenRBrace, tokenRParen:
			closers++
		case tokenLBracket, tokenLBrace, tokenLParen:
			if closers == 0 {
				return i
			}
			closers--
		}
	}
	return from - 1
}

// brokenHeader reports the header at token index name, and skips past its brace.
// The grammar has refused the token ahead.
func (p *parser) brokenHeader(b *Block, name int) {
	bad := p.pos
	b.Damaged = true
	// The grammar takes a bare label for an attribute's name, and fails just after it.
	if label := p.tokens.at(name + 1); label.isName() && bad == name+2 {
		message := fmt.Sprintf("%s stands between %s and its brace", p.excerpt(label), words.Excerpt(b.Name))
		fix := unsafeFix("Put it in quotes", Edit{label.Range, Quote(p.text(label))})
		p.reportOnce(RuleMissingQuote, name+1, message, "a label needs double quotes", fix)
	}
	message := fmt.Sprintf("expected `{` to open %s, but found %s", words.Excerpt(b.Name), p.describe(bad))
	p.reportOnce(RuleSyntax, bad, message,
		"a block starts `name \"label\" attribute=value {`; the label and attributes are optional", nil)

	for !p.done() && !p.peek().isOpener() && !p.tokens.startsLine(p.pos) {
		p.pos++
	}
	if p.peek().isOpener() {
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
		startsEntry := p.tokens.startsEntry(p.pos) && !p.tokens.touches(p.pos)
		if p.pos >= from && depth == 0 && (startsEntry || t.isCloser()) {
			return
		}
		if t.isOpener() {
			depth++
		} else if t.isCloser() {
			depth = max(depth-1, 0)
		}
		p.pos++
	}
}
