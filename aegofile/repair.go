package aegofile

import (
	"strings"
)

// A repairer reports the things that people type although the syntax lacks them,
// and rewrites the tokens to what was meant, so that parsing goes on.
type repairer struct {
	*reporter
	in        tokenList // without trivia
	out       tokenList
	pos       int // the index in `in` of the next token
	openLists int
}

// repair returns the tokens that were meant. It overwrites lexed, to save memory.
func repair(to *reporter, lexed tokenList) tokenList {
	r := repairer{reporter: to, in: lexed[:0], out: make(tokenList, 0, len(lexed))}
	for _, t := range lexed {
		if !t.isTrivia() {
			r.in = append(r.in, t)
		} else if !r.full() {
			r.report(r.trivia(t))
		}
	}
	for r.pos < len(r.in) {
		r.repairNext()
	}
	return r.out
}

// emit passes t on to the parser, as a token of that kind.
func (r *repairer) emit(t token, kind tokenKind) {
	t.kind = kind
	r.out = append(r.out, t)
}

// repairNext consumes one token or more.
func (r *repairer) repairNext() {
	t := r.in[r.pos]
	r.countLists(t)
	inList := r.openLists > 0
	followsName := r.pos > 0 && r.in[r.pos-1].isName()
	switch {
	case t.kind == tokenColon && followsName && !inList:
		r.colon(t)
	case t.kind == tokenEquals && followsName:
		r.pos++
		r.emit(t, tokenEquals)
		r.value()
	case t.kind == tokenSemicolon && !inList, t.kind == tokenComma && r.commaIsStray():
		r.straySeparator(t)
	case t.isAtom() && inList:
		r.valueUpTo(r.itemEnd())
	case t.kind == tokenBadNumber || t.kind == tokenBadColor:
		// No value belongs here, so how it is spelled does not matter.
		r.pos++
		r.emit(t, tokenJunk)
	default:
		r.oneToken(t)
	}
}

func (r *repairer) countLists(t token) {
	switch t.kind {
	case tokenLBracket:
		r.openLists++
	case tokenRBracket:
		r.openLists = max(r.openLists-1, 0)
	case tokenRBrace, tokenRAngle, tokenEquals: // a list that is still open here was never closed
		r.openLists = 0
	}
}

var ruleColonForEquals = Rule{
	Name:     "colon-for-equals",
	Severity: Error,
	Summary:  "A field is written with `:`.",
	Wrong:    example("engine { fixedHz: 60 }"),
	Right:    example("engine { fixedHz=60 }"),
}

// colon repairs `name: value` and `name: {`.
func (r *repairer) colon(colon token) {
	r.pos++
	at := colon.Range
	next := r.in.at(r.pos)
	if next.isOpener() { // `=` would make it a map, which the engine accepts and ignores
		d := ruleColonForEquals.At(at, "a block takes no `:` before its brace", "write `name { ... }`")
		d.Fix = safeFix("Remove the colon", Edit{Range: at})
		r.report(d)
		return
	}
	if !r.valueIsMissing() { // a missing value gets its own message, and one is enough
		blanks := countLeading(r.src[colon.End:next.Start], isBlank)
		d := ruleColonForEquals.At(at, "a field takes `=`, not `:`", "write `name=value`")
		d.Fix = safeFix("Replace `:` with `=`", Edit{Range{at.Start, at.End + blanks}, "="})
		r.report(d)
	}
	r.emit(colon, tokenEquals)
	r.value()
}

// startsEntry reports whether a field or a block starts at token i, even one written with a colon.
func (r *repairer) startsEntry(i int) bool {
	if r.in.startsEntry(i) {
		return true
	}
	colon := r.in.at(i + 1)
	if !r.in.at(i).isName() || colon.kind != tokenColon {
		return false
	}
	rest := r.src[colon.End:]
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
func (r *repairer) commaIsStray() bool {
	next := r.in.at(r.pos + 1)
	if r.openLists > 0 {
		return next.kind == tokenRBracket && r.in[r.pos-1].kind != tokenLBracket
	}
	return next.isCloser() || r.in.endsLine(r.pos) || r.startsEntry(r.pos+1)
}

// straySeparator reports and drops a `;` or a `,`.
func (r *repairer) straySeparator(t token) {
	r.pos++
	message := "fields are separated by spaces or lines, not by " + r.excerpt(t)
	removal := Edit{Range: t.Range}
	if r.openLists > 0 {
		message = "a list cannot end with a comma"
	} else if r.in.touches(r.pos) && r.in.at(r.pos).isAtom() {
		removal.Text = " " // keep the neighbours apart
	}
	d := ruleStraySeparator.At(t.Range, message, "remove it")
	d.Fix = safeFix("Remove the "+r.excerpt(t), removal)
	r.report(d)
}

// RuleMissingValue reports a field without a value.
var RuleMissingValue = Rule{
	Name:     "missing-value",
	Severity: Error,
	Summary:  "A field has no value.",
	Wrong:    example("engine { fixedHz= }"),
	Right:    example("engine { fixedHz=60 }"),
}

// value repairs what follows a field's `=`, which is the last token read.
func (r *repairer) value() {
	if r.valueIsMissing() {
		r.missingValue()
		return
	}
	t := r.in[r.pos]
	isReference := t.kind == tokenRefWord && r.in.at(r.pos+1).kind == tokenLParen
	if t.isAtom() && !isReference {
		r.valueUpTo(r.valueEnd())
	}
}

// valueIsMissing reports whether what follows `=` is something other than its value.
func (r *repairer) valueIsMissing() bool {
	t := r.in.at(r.pos)
	name := r.pos - valueOffset
	switch {
	case t.kind == tokenEOF, t.kind == tokenSemicolon, t.kind == tokenComma, t.isCloser():
		return true
	case t.isOpener() && !r.in.startsLine(name):
		// In a header, as in `input version= {`, the brace opens the block and not a map.
		return r.isFirstAttribute(name)
	case r.in.startsLine(r.pos):
		return r.startsEntry(r.pos)
	}
	return r.in.startsField(r.pos) && !r.in.touches(r.pos)
}

// isFirstAttribute reports whether the name at index i follows a block's name or
// label, which is a name or a string that is not the value of a field.
func (r *repairer) isFirstAttribute(i int) bool {
	before := r.in.at(i - 1)
	isValue := r.in.at(i-2).kind == tokenEquals
	return (before.isName() || before.kind == tokenString) && !isValue
}

// missingValue reports the `name=` just read, and gives it an empty, invalid value.
func (r *repairer) missingValue() {
	name := r.in[r.pos-valueOffset]
	equals := r.in[r.pos-1]
	at := Range{name.Start, equals.End}
	r.report(RuleMissingValue.At(at, r.excerpt(name)+" has no value", "write a value after the `=`"))
	empty := equals
	empty.Start = equals.End
	r.emit(empty, tokenInvalid)
}

// itemEnd returns the index after the tokens that were typed as one item of a list.
func (r *repairer) itemEnd() int {
	end := r.pos + 1
	for r.in.at(end).isAtom() && r.in.touches(end) {
		end++
	}
	return end
}

// valueEnd returns the index after the tokens that were typed as one value, such
// as `0,1`, `100 ms` or `Moon Hopper`.
func (r *repairer) valueEnd() int {
	end := r.pos + 1
	for !r.in.startsLine(end) && !r.startsEntry(end) && r.continuesValue(end) {
		end++
	}
	return end
}

// continuesValue reports whether token i is part of the value that starts at the next token.
func (r *repairer) continuesValue(i int) bool {
	t := r.in[i]
	if r.in.touches(i) {
		return t.isAtom() || t.kind == tokenColon || r.isDecimalComma(i)
	}
	first := r.in[r.pos]
	isWords := first.kind == tokenName || first.kind == tokenJunk
	isFraction := r.text(t) == "/" || r.text(r.in[i-1]) == "/"
	return t.isAtom() && (isWords || isFraction || isUnit(r.text(t)))
}

func (r *repairer) isDecimalComma(i int) bool {
	betweenNumbers := r.in[i-1].kind == tokenNumber && r.in.at(i+1).kind == tokenNumber
	return r.in[i].kind == tokenComma && betweenNumbers && r.in.touches(i+1)
}

// valueUpTo repairs the value made of the tokens before index end.
func (r *repairer) valueUpTo(end int) {
	t := r.in[r.pos]
	if end == r.pos+1 && t.kind != tokenJunk {
		r.oneToken(t)
		return
	}
	t.End = r.in[end-1].End
	r.pos = end
	if !r.full() {
		r.report(splitValue(t.Range, r.text(t)))
	}
	r.emit(t, tokenInvalid)
}

// oneToken passes t on, and reports it if it is a badly written literal. Where
// its meaning is plain, the parser gets that, so that the value is still checked.
func (r *repairer) oneToken(t token) {
	r.pos++
	at := t.Range
	raw := r.text(t)
	meant := tokenInvalid
	switch t.kind {
	case tokenBadNumber:
		r.report(badNumber(at, raw))
		if lacksLeadingZero(raw) {
			meant = tokenNumber
		}
	case tokenBadColor:
		r.report(badColor(at, raw))
	case tokenBadEscape:
		r.report(badEscape(at, raw))
	case tokenOpenString:
		r.report(openString(at))
	case tokenMisquoted:
		r.report(wrongQuotes(at, raw))
		meant = tokenString
	default:
		meant = t.kind
	}
	r.emit(t, meant)
}
