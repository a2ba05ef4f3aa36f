package aegofile

import (
	"fmt"

	"github.com/aego-tools/aego/internal/words"
)

// Counting notices a missing or extra brace only at the end of the file.
// When the braces do not add up, indentation says where the mistake really is.

// RuleMissingBrace reports a block or list that lacks a brace or bracket.
var RuleMissingBrace = Rule{
	Name:     "missing-brace",
	Severity: Error,
	Summary:  "A block or a list lacks a brace or bracket.",
	Wrong:    example("engine { fixedHz=60"),
	Right:    example("engine { fixedHz=60 }"),
}

// endsUnclosed reports whether b lacks its closing brace here: by its
// indentation, the next token belongs to a block around b.
func (p *parser) endsUnclosed(b *openBlock) bool {
	if p.extraClosers >= 0 || !p.tokens.startsLine(p.pos) {
		return false
	}
	isIndented := b.parent != nil && b.parent.name.indent < b.name.indent
	if !isIndented {
		return false // the layout tells nothing
	}
	next := p.peek()
	if next.indent != b.name.indent {
		return next.indent < b.name.indent
	}
	if next.isCloser() {
		return false
	}
	// Level with the header, a field may be this block's own, badly indented.
	last := p.previous()
	hadIndentedBody := last.indent > next.indent
	hadBodyOnHeaderLine := last.line == b.name.line && !last.isOpener()
	return hadIndentedBody || hadBodyOnHeaderLine || p.tokens.startsBlock(p.pos)
}

// missingCloser ends b after the last token read.
func (p *parser) missingCloser(b *openBlock) {
	b.Close = emptyAt(p.previous().End)
	p.extraClosers++
	if p.full() {
		return
	}
	closer := " }"
	if p.previous().line != b.name.line {
		closer = p.file.Newline() + p.file.indentAt(b.NameRange.Start) + "}"
	}
	message := fmt.Sprintf("the %s block is never closed", words.Excerpt(b.Name))
	d := RuleMissingBrace.At(b.NameRange, message, "add `}` after its last field")
	d.Fix = unsafeFix("Add the closing brace", Edit{b.Close, closer})
	p.report(d)
}

// isExtraCloser reports whether the next token, which would close b, is one too many.
func (p *parser) isExtraCloser(b *openBlock) bool {
	if p.extraClosers <= 0 {
		return false
	}
	closer := p.peek()
	next := p.tokens.at(p.pos + 1)
	linesUp := p.tokens.startsLine(p.pos) && closer.indent <= b.name.indent
	if linesUp || closer.line == b.name.line {
		// It looks like b's own, unless it would leave an entry outside the root.
		return b.parent == nil && next.isName()
	}
	return closer.indent > b.name.indent || next.indent > b.name.indent
}

// skipExtraCloser reports and skips the closing brace ahead.
func (p *parser) skipExtraCloser() {
	closer := p.peek()
	p.pos++
	p.extraClosers--
	if p.full() {
		return
	}
	message := fmt.Sprintf("this %s has no block to close", p.excerpt(closer))
	d := RuleSyntax.At(closer.Range, message, "remove it, or add the block's name and `{` above")
	d.Fix = unsafeFix("Remove the brace", p.file.Remove(d.Range))
	p.report(d)
}

// hasOpener reports whether the name ahead is followed by a block's opening
// brace, on its line or first on the next. A very long line is taken to have one.
func (p *parser) hasOpener() bool {
	for i := p.pos + 1; i < p.pos+maxHeaderTokens; i++ {
		t := p.tokens.at(i)
		opensMap := p.tokens.at(i-1).kind == tokenEquals
		if t.isOpener() && !opensMap {
			return true
		}
		if t.isCloser() || p.tokens.startsLine(i) {
			return false
		}
	}
	return true
}

// lacksOpener reports whether the name ahead, which neither `=` nor `{` follows,
// starts a block: a closing brace is left over, and the next line looks like a body.
func (p *parser) lacksOpener() bool {
	end := p.tokens.headerEnd(p.pos)
	if p.extraClosers <= 0 || !p.tokens.startsLine(end) {
		return false
	}
	name := p.peek()
	next := p.tokens.at(end)
	isRoot := p.pos == 0
	hasEmptyBody := next.isCloser() && next.indent == name.indent
	return isRoot || hasEmptyBody || next.indent > name.indent
}

// headerWithoutOpener reads the header ahead, and reports that its `{` is missing.
func (p *parser) headerWithoutOpener() *Block {
	end := p.tokens.headerEnd(p.pos)
	b := p.nameAndLabel()
	p.pos = min(p.pos, end) // a string on the next line is not part of this header
	for p.pos < end {
		if p.tokens.startsField(p.pos) {
			b.Attrs = append(b.Attrs, p.field())
		} else {
			p.pos++
		}
	}
	p.extraClosers--
	b.Open = emptyAt(p.previous().End)
	message := fmt.Sprintf("the %s block has no opening brace", words.Excerpt(b.Name))
	d := RuleMissingBrace.At(b.NameRange, message, "add `{` at the end of this line")
	d.Fix = unsafeFix("Add the opening brace", Edit{b.Open, " {"})
	p.report(d)
	return b
}

// RuleAngleBrackets is the one rule of the syntax whose text is still read as meant.
var RuleAngleBrackets = Rule{
	Name:     "angle-brackets",
	Severity: Warning,
	Summary:  "A block is written with `<` and `>`.",
	Detail: "This tool reads it as meant, but the engine refuses it. " +
		"It is an error in the project.aego of a game folder, and a warning elsewhere.",
	Varies: true,
	Wrong:  example("engine < fixedHz=60 >"),
	Right:  example("engine { fixedHz=60 }"),
}

// checkBrackets reports a block that is opened or closed with an angle bracket.
func (p *parser) checkBrackets(b *Block) {
	const help = "write `{` and `}`"
	opensWithAngle := p.textAt(b.Open) == "<"
	closesWithAngle := p.textAt(b.Close) == ">"
	switch {
	case opensWithAngle && closesWithAngle:
		message := words.Excerpt(b.Name) + " is written with angle brackets, but the engine needs braces"
		d := RuleAngleBrackets.At(b.Open, message, help)
		d.Fix = safeFix("Use braces", Edit{b.Open, "{"}, Edit{b.Close, "}"})
		p.report(d)
	case opensWithAngle || closesWithAngle:
		d := RuleSyntax.At(b.Close, words.Excerpt(b.Name)+" opens and closes with different brackets", help)
		d.Fix = unsafeFix("Use braces", Edit{b.Open, "{"}, Edit{b.Close, "}"})
		p.report(d)
	}
}
