package aegofile

import (
	"fmt"
	"strings"
)

// A mender reports the things that people type although the syntax lacks them,
// and rewrites the tokens to what was meant, so that parsing goes on.
type mender struct {
	*reporter
	in    tokens
	out   tokens
	pos   int
	lists int // open square brackets
}

// mend overwrites lexed.
func mend(r *reporter, lexed tokens) tokens {
	m := mender{reporter: r, in: lexed[:0], out: make(tokens, 0, len(lexed))}
	for _, t := range lexed {
		if t.isTrivia() {
			m.trivia(t)
		} else {
			m.in = append(m.in, t)
		}
	}
	for m.pos < len(m.in) {
		m.next()
	}
	return m.out
}

func (m *mender) trivia(t token) {
	if m.full() {
		return
	}
	switch t.kind {
	case tokComment:
		m.fail(ruleComment, t.Range, "this format has no comments, so the engine refuses the file",
			"remove the comment", unsafeFix("Remove the comment", m.Remove(t.Range)))
	case tokConflict:
		m.fail(RuleMergeConflict, t.Range, "this is an unresolved merge conflict",
			"keep one side, and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines", nil)
	case tokBOM:
		m.fail(RuleEncoding, t.Range, "the file starts with a byte-order mark, which the engine refuses",
			"save it as UTF-8 without a BOM", safeFix("Remove the byte-order mark", Edit{Range: t.Range}))
	default:
		runes := []rune(m.text(t.Range))
		name := "an invisible character"
		if runes[0] == '\u00A0' || runes[0] == '\u202F' {
			name = "a no-break space"
		}
		m.fail(ruleOddSpace, t.Range, fmt.Sprintf("this is %s (%U), which the engine does not take for a space", name, runes[0]),
			"use an ordinary space", safeFix("Use ordinary spaces", Edit{t.Range, strings.Repeat(" ", len(runes))}))
	}
}

func (m *mender) emit(t token, kind tokenKind) {
	t.kind = kind
	m.out = append(m.out, t)
}

func (m *mender) next() {
	t := m.in[m.pos]
	switch t.kind {
	case tokLBracket:
		m.lists++
	case tokRBracket:
		m.lists = max(m.lists-1, 0)
	case tokRBrace, tokRAngle, tokEquals: // any list still open is never closed
		m.lists = 0
	}
	switch {
	case t.kind == tokColon && m.pos > 0 && m.in[m.pos-1].isName() && m.lists == 0:
		m.colon(t)
	case t.kind == tokEquals:
		m.emit(t, t.kind)
		if m.pos++; m.pos > 1 && m.in[m.pos-2].isName() {
			m.value()
		}
	case t.kind == tokSemicolon && m.lists == 0, t.kind == tokComma && m.commaIsStray():
		m.separator(t)
	case t.isAtom() && m.lists > 0:
		m.run(m.itemEnd())
	case t.kind == tokBadNumber || t.kind == tokBadColor: // where no value belongs, its spelling is beside the point
		m.emit(t, tokJunk)
		m.pos++
	default:
		m.single(t)
	}
}

func (m *mender) colon(t token) {
	m.pos++
	next := m.in.at(m.pos)
	if next.isOpener() { // `=` would make it a map, which the engine accepts and ignores
		m.fail(ruleColonForEquals, t.Range, "a block takes no `:` before its brace", "write `name { ... }`",
			safeFix("Remove the colon", Edit{Range: t.Range}))
		return
	}
	if !m.valueIsMissing() {
		gap := t.Range
		gap.End += span(m.src[t.End:next.Start], isBlank)
		m.fail(ruleColonForEquals, t.Range, "a field takes `=`, not `:`", "write `name=value`",
			safeFix("Replace `:` with `=`", Edit{gap, "="}))
	}
	m.emit(t, tokEquals)
	m.value()
}

// commaIsStray tells a needless comma from one in a list that lacks its brackets.
func (m *mender) commaIsStray() bool {
	next := m.in.at(m.pos + 1)
	if m.lists > 0 {
		return next.kind == tokRBracket && m.in[m.pos-1].kind != tokLBracket
	}
	return next.isCloser() || m.in.endsLine(m.pos) || m.startsEntry(m.pos+1)
}

// startsEntry is the tokens' own test, allowing for a colon not yet mended.
func (m *mender) startsEntry(i int) bool {
	return m.in.startsEntry(i) || m.in.at(i).isName() && m.in.at(i+1).kind == tokColon && !strings.HasPrefix(m.src[m.in.at(i+1).End:], "/") &&
		!strings.HasPrefix(m.src[m.in.at(i+1).End:], `\`)
}

func (m *mender) separator(t token) {
	m.pos++
	message, edit := "fields are separated by spaces or lines, not by "+m.quote(t.Range), Edit{Range: t.Range}
	if m.lists > 0 {
		message = "a list cannot end with a comma"
	} else if next := m.in.at(m.pos); next.Start == t.End && next.isAtom() {
		edit.Text = " "
	}
	m.fail(ruleStraySeparator, t.Range, message, "remove it", safeFix("Remove the "+m.quote(t.Range), edit))
}

// valueIsMissing reports whether what follows `=` belongs to the next entry.
func (m *mender) valueIsMissing() bool {
	t := m.in.at(m.pos)
	if t.kind == tokEOF || t.isCloser() || t.kind == tokSemicolon || t.kind == tokComma {
		return true
	}
	if before := m.in.at(m.pos - 3); t.isOpener() && m.pos > 2 && !m.in.startsLine(m.pos-2) {
		// In a header, as in `input version= {`, the brace opens the block and not a map.
		return (before.isName() || before.kind == tokString) && m.in.at(m.pos-4).kind != tokEquals
	}
	if m.in.startsLine(m.pos) {
		return m.startsEntry(m.pos)
	}
	return m.in.startsField(m.pos) && t.Start > m.in[m.pos-1].End
}

// value mends what follows a field's `=`.
func (m *mender) value() {
	if !m.valueIsMissing() {
		if t := m.in[m.pos]; t.isAtom() && (t.kind != tokRefWord || m.in.at(m.pos+1).kind != tokLParen) {
			m.run(m.valueEnd())
		}
		return
	}
	name, equals := m.in[m.pos-2], m.in[m.pos-1]
	m.fail(RuleMissingValue, Range{name.Start, equals.End}, m.quote(name.Range)+" has no value", "write a value after the `=`", nil)
	equals.Start = equals.End
	m.emit(equals, tokInvalid)
}

// itemEnd returns the index after the tokens that touch the one ahead.
func (m *mender) itemEnd() int {
	end := m.pos + 1
	for m.in.at(end).isAtom() && m.in[end].Start == m.in[end-1].End {
		end++
	}
	return end
}

// valueEnd returns the index after the tokens that were typed as one value, such
// as `0,1`, `100 ms` or `Moon Hopper`.
func (m *mender) valueEnd() int {
	end := m.pos + 1
	for ; !m.in.startsLine(end) && !m.startsEntry(end); end++ {
		t, touches := m.in[end], m.in[end].Start == m.in[end-1].End
		decimalComma := t.kind == tokComma && m.in[end-1].kind == tokNumber && m.in.at(end+1).kind == tokNumber && m.in[end+1].Start == t.End
		words := m.in[m.pos].kind == tokName || m.in[m.pos].kind == tokJunk
		fraction := m.text(t.Range) == "/" || m.text(m.in[end-1].Range) == "/"
		if !touches && (!t.isAtom() || !words && !fraction && !isUnit(m.text(t.Range))) ||
			touches && !t.isAtom() && !decimalComma && t.kind != tokColon {
			break
		}
	}
	return end
}

// run mends the value made of the tokens up to index end.
func (m *mender) run(end int) {
	t := m.in[m.pos]
	if end == m.pos+1 && t.kind != tokJunk {
		m.single(t)
		return
	}
	t.End, m.pos = m.in[end-1].End, end
	if !m.full() {
		m.report(gluedValue(t.Range, m.text(t.Range)))
	}
	m.emit(t, tokInvalid)
}

func (m *mender) single(t token) {
	m.pos++
	d, meant, flawed := flawedToken(t, m.text(t.Range))
	if flawed {
		m.report(d)
	}
	m.emit(t, meant)
}

var ruleComment = Rule{
	Name:     "comment",
	Severity: Error,
	Summary:  "The file has a comment, and the format has none.",
	Detail:   "To mute a rule, use the `lint` section.",
	Wrong:    example("engine { fixedHz=60 } // as the display"),
	Right:    example("engine { fixedHz=60 }"),
}

// RuleMergeConflict reports the markers of a merge conflict.
var RuleMergeConflict = Rule{
	Name:     "merge-conflict",
	Severity: Error,
	Summary:  "The file holds the markers of a merge conflict.",
	Wrong:    "project version=1 {\n<<<<<<< ours\n  module=\"game\"\n=======\n  module=\"moon\"\n>>>>>>> theirs\n}\n",
	Right:    "project version=1 {\n  module=\"moon\"\n}\n",
}

var ruleOddSpace = Rule{
	Name:     "odd-space",
	Severity: Error,
	Summary:  "A no-break space or another invisible character stands between tokens.",
	Detail:   "They come with text pasted from a web page or a chat.",
	Wrong:    example("engine {\u00A0fixedHz=60 }"),
	Right:    example("engine { fixedHz=60 }"),
}

var ruleColonForEquals = Rule{
	Name:     "colon-for-equals",
	Severity: Error,
	Summary:  "A field is written with `:`.",
	Wrong:    example("engine { fixedHz: 60 }"),
	Right:    example("engine { fixedHz=60 }"),
}

var ruleStraySeparator = Rule{
	Name:     "stray-separator",
	Severity: Error,
	Summary:  "A `;` or `,` stands between fields, or a comma ends a list.",
	Wrong:    example("engine { fixedHz=60; }"),
	Right:    example("engine { fixedHz=60 }"),
}

// RuleMissingValue reports a field without a value.
var RuleMissingValue = Rule{
	Name:     "missing-value",
	Severity: Error,
	Summary:  "A field has no value.",
	Wrong:    example("engine { fixedHz= }"),
	Right:    example("engine { fixedHz=60 }"),
}
