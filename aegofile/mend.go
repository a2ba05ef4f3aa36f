package aegofile

import (
	"strings"

	"github.com/aego-tools/aego/aegofile/internal/lexer"
)

// A mender reports the things that people type although the syntax lacks them,
// and rewrites the tokens to what was meant, so that parsing goes on.
type mender struct {
	*reporter
	in        lexer.Tokens // without trivia
	out       lexer.Tokens
	pos       int // the index in `in` of the next token
	openLists int
}

// mend returns the tokens that were meant. It overwrites lexed, to save memory.
func mend(r *reporter, lexed lexer.Tokens) lexer.Tokens {
	m := mender{reporter: r, in: lexed[:0], out: make(lexer.Tokens, 0, len(lexed))}
	for _, t := range lexed {
		if !t.IsTrivia() {
			m.in = append(m.in, t)
		} else if !r.full() {
			r.report(r.trivia(t))
		}
	}
	for m.pos < len(m.in) {
		m.mendNext()
	}
	return m.out
}

// emit passes t on to the parser, as a token of that kind.
func (m *mender) emit(t lexer.Token, kind lexer.Kind) {
	t.Kind = kind
	m.out = append(m.out, t)
}

// mendNext consumes one token or more.
func (m *mender) mendNext() {
	t := m.in[m.pos]
	m.countLists(t)
	inList := m.openLists > 0
	followsName := m.pos > 0 && m.in[m.pos-1].IsName()
	switch {
	case t.Kind == lexer.Colon && followsName && !inList:
		m.colon(t)
	case t.Kind == lexer.Equals && followsName:
		m.pos++
		m.emit(t, lexer.Equals)
		m.value()
	case t.Kind == lexer.Semicolon && !inList, t.Kind == lexer.Comma && m.commaIsStray():
		m.straySeparator(t)
	case t.IsAtom() && inList:
		m.valueUpTo(m.itemEnd())
	case t.Kind == lexer.BadNumber || t.Kind == lexer.BadColor:
		// No value belongs here, so its spelling is beside the point.
		m.pos++
		m.emit(t, lexer.Junk)
	default:
		m.oneToken(t)
	}
}

func (m *mender) countLists(t lexer.Token) {
	switch t.Kind {
	case lexer.LBracket:
		m.openLists++
	case lexer.RBracket:
		m.openLists = max(m.openLists-1, 0)
	case lexer.RBrace, lexer.RAngle, lexer.Equals: // take any list still open for never closed
		m.openLists = 0
	}
}

var ruleColonForEquals = Rule{
	Name:     "colon-for-equals",
	Severity: Error,
	Summary:  "A field is written with `:`.",
	Wrong:    example("engine { fixedHz: 60 }"),
	Right:    example("engine { fixedHz=60 }"),
}

// colon mends `name: value` and `name: {`.
func (m *mender) colon(colon lexer.Token) {
	m.pos++
	at := rangeOf(colon)
	next := m.in.At(m.pos)
	if next.IsOpener() { // `=` would make it a map, which the engine accepts and ignores
		d := ruleColonForEquals.At(at, "a block takes no `:` before its brace", "write `name { ... }`")
		d.Fix = safeFix("Remove the colon", Edit{Range: at})
		m.report(d)
		return
	}
	if !m.valueIsMissing() { // a missing value is message enough
		blanks := lexer.CountLeading(m.src[colon.End:next.Start], lexer.IsBlank)
		d := ruleColonForEquals.At(at, "a field takes `=`, not `:`", "write `name=value`")
		d.Fix = safeFix("Replace `:` with `=`", Edit{Range{at.Start, at.End + blanks}, "="})
		m.report(d)
	}
	m.emit(colon, lexer.Equals)
	m.value()
}

// startsEntry is the tokens' own test, allowing for a colon not yet mended.
func (m *mender) startsEntry(i int) bool {
	if m.in.StartsEntry(i) {
		return true
	}
	colon := m.in.At(i + 1)
	if !m.in.At(i).IsName() || colon.Kind != lexer.Colon {
		return false
	}
	rest := m.src[colon.End:]
	isURLOrDrive := strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, `\`)
	return !isURLOrDrive
}

var ruleStraySeparator = Rule{
	Name:     "stray-separator",
	Severity: Error,
	Summary:  "A `;` or `,` stands between fields, or a comma ends a list.",
	Wrong:    example("engine { fixedHz=60; }"),
	Right:    example("engine { fixedHz=60 }"),
}

// commaIsStray tells a needless comma from one in a list that lacks its brackets.
func (m *mender) commaIsStray() bool {
	next := m.in.At(m.pos + 1)
	if m.openLists > 0 {
		return next.Kind == lexer.RBracket && m.in[m.pos-1].Kind != lexer.LBracket
	}
	return next.IsCloser() || m.in.EndsLine(m.pos) || m.startsEntry(m.pos+1)
}

// straySeparator reports and drops a `;` or a `,`.
func (m *mender) straySeparator(t lexer.Token) {
	m.pos++
	message := "fields are separated by spaces or lines, not by " + m.excerpt(t)
	removal := Edit{Range: rangeOf(t)}
	if m.openLists > 0 {
		message = "a list cannot end with a comma"
	} else if m.in.Touches(m.pos) && m.in.At(m.pos).IsAtom() {
		removal.Text = " " // keep the neighbours apart
	}
	d := ruleStraySeparator.At(rangeOf(t), message, "remove it")
	d.Fix = safeFix("Remove the "+m.excerpt(t), removal)
	m.report(d)
}

// RuleMissingValue reports a field without a value.
var RuleMissingValue = Rule{
	Name:     "missing-value",
	Severity: Error,
	Summary:  "A field has no value.",
	Wrong:    example("engine { fixedHz= }"),
	Right:    example("engine { fixedHz=60 }"),
}

// value mends what follows a field's `=`, which is the last token read.
func (m *mender) value() {
	if m.valueIsMissing() {
		m.missingValue()
		return
	}
	t := m.in[m.pos]
	isReference := t.Kind == lexer.RefWord && m.in.At(m.pos+1).Kind == lexer.LParen
	if t.IsAtom() && !isReference {
		m.valueUpTo(m.valueEnd())
	}
}

// valueIsMissing reports whether what follows `=` is something other than its value.
func (m *mender) valueIsMissing() bool {
	t := m.in.At(m.pos)
	name := m.pos - valueOffset
	switch {
	case t.Kind == lexer.EOF, t.Kind == lexer.Semicolon, t.Kind == lexer.Comma, t.IsCloser():
		return true
	case t.IsOpener() && !m.in.StartsLine(name):
		// In a header, as in `input version= {`, the brace opens the block and not a map.
		return m.isFirstAttribute(name)
	case m.in.StartsLine(m.pos):
		return m.startsEntry(m.pos)
	}
	return m.in.StartsField(m.pos) && !m.in.Touches(m.pos)
}

// isFirstAttribute reports whether the name at index i follows a block's name or
// label, which is a name or a string that is not the value of a field.
func (m *mender) isFirstAttribute(i int) bool {
	before := m.in.At(i - 1)
	isValue := m.in.At(i-2).Kind == lexer.Equals
	return (before.IsName() || before.Kind == lexer.String) && !isValue
}

// missingValue reports the `name=` just read, and gives it an empty, invalid value.
func (m *mender) missingValue() {
	name := m.in[m.pos-valueOffset]
	equals := m.in[m.pos-1]
	at := Range{name.Start, equals.End}
	m.report(RuleMissingValue.At(at, m.excerpt(name)+" has no value", "write a value after the `=`"))
	empty := equals
	empty.Start = equals.End
	m.emit(empty, lexer.Invalid)
}

// itemEnd returns the index after the tokens that were typed as one item of a list.
func (m *mender) itemEnd() int {
	end := m.pos + 1
	for m.in.At(end).IsAtom() && m.in.Touches(end) {
		end++
	}
	return end
}

// valueEnd returns the index after the tokens that were typed as one value, such
// as `0,1`, `100 ms` or `Moon Hopper`.
func (m *mender) valueEnd() int {
	end := m.pos + 1
	for !m.in.StartsLine(end) && !m.startsEntry(end) && m.continuesValue(end) {
		end++
	}
	return end
}

// continuesValue reports whether token i is part of the value that starts at the next token.
func (m *mender) continuesValue(i int) bool {
	t := m.in[i]
	if m.in.Touches(i) {
		return t.IsAtom() || t.Kind == lexer.Colon || m.isDecimalComma(i)
	}
	first := m.in[m.pos]
	isWords := first.Kind == lexer.Name || first.Kind == lexer.Junk
	isFraction := m.text(t) == "/" || m.text(m.in[i-1]) == "/"
	return t.IsAtom() && (isWords || isFraction || isUnit(m.text(t)))
}

func (m *mender) isDecimalComma(i int) bool {
	betweenNumbers := m.in[i-1].Kind == lexer.Number && m.in.At(i+1).Kind == lexer.Number
	return m.in[i].Kind == lexer.Comma && betweenNumbers && m.in.Touches(i+1)
}

// valueUpTo mends the value made of the tokens before index end.
func (m *mender) valueUpTo(end int) {
	t := m.in[m.pos]
	if end == m.pos+1 && t.Kind != lexer.Junk {
		m.oneToken(t)
		return
	}
	t.End = m.in[end-1].End
	m.pos = end
	if !m.full() {
		m.report(gluedValue(rangeOf(t), m.text(t)))
	}
	m.emit(t, lexer.Invalid)
}

// oneToken passes t on, and reports it if it is a badly written literal. Where
// its meaning is plain, the parser gets that, so that the value is still checked.
func (m *mender) oneToken(t lexer.Token) {
	m.pos++
	at := rangeOf(t)
	raw := m.text(t)
	meant := lexer.Invalid
	switch t.Kind {
	case lexer.BadNumber:
		m.report(badNumber(at, raw))
		if lacksLeadingZero(raw) {
			meant = lexer.Number
		}
	case lexer.BadColor:
		m.report(badColor(at, raw))
	case lexer.BadEscape:
		m.report(badEscape(at, raw))
	case lexer.OpenString:
		m.report(openString(at))
	case lexer.Misquoted:
		m.report(wrongQuotes(at, raw))
		meant = lexer.String
	default:
		meant = t.Kind
	}
	m.emit(t, meant)
}
