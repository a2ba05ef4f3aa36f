package aegofile

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// blame reports a failure of the grammar at token i, unless its line has been
// reported: the first mistake on a line usually causes the rest.
func (p *parser) blame(rule Rule, i int, message, help string, fix *Fix) {
	t := p.tokens.at(i)
	if !p.blamed[t.line] {
		p.blamed[t.line] = true
		p.fail(rule, t.Range, message, help, fix)
	}
}

func (p *parser) describe(i int) string {
	t := p.tokens.at(i)
	r, size := utf8.DecodeRuneInString(p.text(t.Range))
	switch {
	case t.kind == tokEOF:
		return "the end of the file"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X", p.src[t.Start])
	case !unicode.IsGraphic(r):
		return fmt.Sprintf("the character %U", r)
	}
	return p.quote(t.Range)
}

// strayToken reports a token that cannot start an entry, and skips to one that can.
func (p *parser) strayToken() {
	help := "write a field as `name=value` and a block as `name { ... }`"
	switch t := p.peek(); {
	case t.kind == tokComma:
		help = "a list needs square brackets, as in `[1, 2]`"
	case t.kind == tokString && p.tokens.at(p.pos+1).kind == tokEquals:
		help = "a field's name takes no quotes"
	case t.kind == tokJunk:
		help = "a name is made of ASCII letters, digits, `_` and `.`; other text needs double quotes"
	}
	p.blame(RuleSyntax, p.pos, "expected a field or a block, but found "+p.describe(p.pos), help, nil)
	p.skipEntry(p.pos + 1)
}

// fieldWithoutEquals reads `name` or `name value`.
func (p *parser) fieldWithoutEquals() *Field {
	start, next := p.pos, p.tokens.at(p.pos+1)
	name := p.text(p.peek().Range)
	switch {
	case p.tokens.endsLine(start) || next.isCloser() || p.tokens.startsEntry(start+1):
		p.blame(RuleMissingValue, start, Excerpt(name)+" has no value", "write `=` and a value after it, or `{ }` if it is a block", nil)
		p.pos++
		return p.invalidField(start, start+1)
	case next.Start > p.peek().End && (next.isAtom() && next.kind != tokJunk || next.kind == tokLBracket):
		p.blame(RuleSyntax, start, Excerpt(name)+" needs `=` before its value", "write a field as `name=value`",
			unsafeFix("Add `=`", Edit{Range{p.peek().End, next.Start}, "="}))
	default:
		p.blame(RuleSyntax, start+1, fmt.Sprintf("expected `=` or `{` after %s, but found %s", Excerpt(name), p.describe(start+1)),
			"a name is made of ASCII letters, digits, `_` and `.`", nil)
		name = "" // only the start of what was meant
	}
	p.skipEntry(start + 2)
	f := p.invalidField(start, start+1)
	f.Name = name
	return f
}

// invalidField is the field named at token index name, whose value runs from
// token index value to the last token read.
func (p *parser) invalidField(name, value int) *Field {
	at := p.lastEnd()
	if value < p.pos {
		at.Start = p.tokens.at(value).Start
	}
	t := p.tokens.at(name)
	return &Field{Name: p.text(t.Range), NameRange: t.Range, Value: &Value{Range: at, Raw: p.text(at)}}
}

// brokenField reports the field ahead, which the grammar refused at token bad.
func (p *parser) brokenField(bad int) *Field {
	start := p.pos
	if bad > start+2 && p.tokens.startsField(bad-1) {
		bad-- // an unclosed list took the next field's name for an item
	}
	open := p.innermostOpener(start+2, bad)
	t, before := p.tokens.at(bad), p.tokens.at(bad-1)
	abandoned := t.isCloser() || t.kind == tokEOF || p.tokens.startsEntry(bad)
	switch kind := p.tokens.at(open).kind; {
	case before.kind == tokRefWord || kind == tokLParen:
		p.blame(RuleSyntax, bad-1, "this reference is incomplete", "write it as `asset(\"id\")` or `node(\"id\")`; as plain text, these two words need quotes", nil)
	case kind == tokLBracket && abandoned:
		p.blame(RuleMissingBrace, open, "this list is never closed", "add `]` after its last item",
			unsafeFix("Add the closing bracket", Edit{Range{before.End, before.End}, "]"}))
	case kind == tokLBracket && t.isAtom() && t.kind != tokJunk && before.kind != tokComma:
		p.blame(RuleSyntax, bad, "a comma is missing before this item", "separate a list's items with commas",
			unsafeFix("Add the comma", Edit{Range{before.End, before.End}, ","}))
	case kind == tokLBrace && before.kind != tokEquals:
		p.blame(RuleSyntax, bad, "expected `name=value` or `}` in this map, but found "+p.describe(bad),
			"`name={ ... }` holds only fields; a block has no `=` before its brace", nil)
	default:
		p.blame(RuleSyntax, bad, "expected a value, but found "+p.describe(bad),
			"a value is a number, a \"string\", a name, true, false, a #rrggbbaa colour or a [list]", nil)
	}
	p.skipEntry(max(bad, start+2))
	return p.invalidField(start, start+2)
}

// innermostOpener returns the index of the last bracket in [from, to) that is
// still open, or the index before from.
func (p *parser) innermostOpener(from, to int) int {
	depth := 0
	for i := to - 1; i >= from; i-- {
		switch p.tokens.at(i).kind {
		case tokRBracket, tokRBrace, tokRParen:
			depth++
		case tokLBracket, tokLBrace, tokLParen:
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return from - 1
}

// brokenHeader reports a header that the grammar refused at token bad, and
// skips past its brace.
func (p *parser) brokenHeader(b *Block, bad int) {
	b.Damaged = true
	if label := p.tokens.at(p.pos + 1); label.isName() && bad == p.pos+2 {
		p.blame(RuleMissingQuote, p.pos+1, fmt.Sprintf("%s stands between %s and its brace", p.quote(label.Range), Excerpt(b.Name)),
			"a label needs double quotes", unsafeFix("Put it in quotes", Edit{label.Range, Quote(p.text(label.Range))}))
	}
	p.blame(RuleSyntax, bad, fmt.Sprintf("expected `{` to open %s, but found %s", Excerpt(b.Name), p.describe(bad)),
		"a block starts `name \"label\" attribute=value {`; the label and attributes are optional", nil)
	for p.pos = bad; !p.done() && !p.peek().isOpener() && !p.tokens.startsLine(p.pos); {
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
	for ; !p.done(); p.pos++ {
		t := p.peek()
		resumes := t.isCloser() || p.tokens.startsEntry(p.pos) && p.peek().Start > p.lastEnd().End
		if p.pos >= from && depth == 0 && resumes {
			return
		}
		if t.isOpener() {
			depth++
		} else if t.isCloser() {
			depth = max(depth-1, 0)
		}
	}
}

// RuleSyntax reports a mistake that no other rule describes.
var RuleSyntax = Rule{
	Name:     "syntax",
	Severity: Error,
	Summary:  "The text does not follow the syntax.",
	Detail:   "A field is `name=value`, and a block is `name { ... }`.",
	Wrong:    example("engine { fixedHz 60 }"),
	Right:    example("engine { fixedHz=60 }"),
}
