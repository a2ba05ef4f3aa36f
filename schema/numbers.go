package schema

import (
	"fmt"
	"math"
	"strconv"

	"github.com/aego-tools/aego/aegofile"
)

// Limits bound a number. They include their ends, unless BelowMax.
type Limits struct {
	Min, Max float64 // Max may be infinite
	BelowMax bool
}

func between(lo, hi float64) *Limits { return &Limits{Min: lo, Max: hi} }
func atLeast(lo float64) *Limits     { return between(lo, math.Inf(1)) }

// allow reports whether x is within the limits. Nil limits allow every number.
func (l *Limits) allow(x float64) bool {
	switch {
	case l == nil:
		return true
	case l.BelowMax:
		return l.Min <= x && x < l.Max
	}
	return l.Min <= x && x <= l.Max
}

// String returns the limits in words, such as "from 0 to 64".
func (l *Limits) String() string {
	lo := aegofile.FormatNumber(l.Min)
	switch {
	case math.IsInf(l.Max, 1):
		return "at least " + lo
	case l.BelowMax:
		return "at least " + lo + " and below " + aegofile.FormatNumber(l.Max)
	}
	return "from " + lo + " to " + aegofile.FormatNumber(l.Max)
}

// RuleOutOfRange is broken by a number or a count that is outside its limits.
var RuleOutOfRange = aegofile.Rule{
	Name: "out-of-range", Severity: aegofile.Error, Varies: true,
	Summary: "A number, or the length of a list, is outside its limits.",
	Detail:  "The engine clamps nothing. Limits include their ends.",
	Wrong:   example("engine { fixedHz=5000 }"),
	Right:   example("engine { fixedHz=120 }"),
}

func (s *Setting) readNumber(v *aegofile.Value) (*aegofile.Value, []Problem) {
	x := s.round(v.Number)
	switch {
	case s.fallsBack && !s.Limits.allow(x): // the engine tests that before it narrows the number
		return s.outOfRange(v, s.Limits)
	case s.Type == Int && (x < math.MinInt32 || x > math.MaxInt32):
		return s.tooLarge(v, "wraps it round to another number")
	case math.IsInf(x, 0):
		return s.tooLarge(v, "takes it as infinite")
	case !s.Limits.allow(x):
		return s.outOfRange(v, s.Limits)
	}
	read := number(x)
	read.Range = v.Range
	if s.standsForDefault(x) {
		read.Number = s.def.Number
	}
	return read, s.numberProblems(v, x)
}

// round gives the number that the engine holds, in its shortest decimal form.
func (s *Setting) round(x float64) float64 {
	switch {
	case s.Type != Float:
		x = math.Trunc(x)
	case s.Section.roundsToFloat32:
		// Going through text keeps 0.1 as 0.1, and not 0.10000000149011612.
		shortest := strconv.FormatFloat(float64(float32(x)), 'g', -1, 32)
		x, _ = strconv.ParseFloat(shortest, 64)
	}
	if x == 0 {
		return 0 // not -0
	}
	return x
}

// standsForDefault reports whether the engine replaces x with a fixed default.
// A derived default is filled in later, by [Values.derive].
func (s *Setting) standsForDefault(x float64) bool {
	return x == 0 && s.zeroIsDefault && s.def != nil
}

// tooLarge rejects a number that does not fit its field. misreading says what the engine does with it.
func (s *Setting) tooLarge(v *aegofile.Value, misreading string) (*aegofile.Value, []Problem) {
	help := "use a smaller number"
	if s.Limits != nil && !s.Limits.allow(v.Number) {
		help = "it must be " + s.Limits.String()
	}
	p := s.reject(RuleOutOfRange, v, fmt.Sprintf("`%s` must fit 32 bits, but is %s", s.Name, v.Raw), help)
	if p.Severity == aegofile.Error && s.Section.isInProject() {
		p.Message += "; the engine " + misreading
		p.Misread = true
	}
	return nil, []Problem{p}
}

func (s *Setting) outOfRange(v *aegofile.Value, limits *Limits) (*aegofile.Value, []Problem) {
	allowed := limits.String()
	if s.Unit != "" {
		allowed += " " + s.Unit
	}
	message := fmt.Sprintf("`%s` must be %s, but is %s", s.Name, allowed, v.Raw)
	p := s.reject(RuleOutOfRange, v, message, "use a value in that range")
	if s.fallsBack {
		p.Message += ", so the engine uses " + Literal(s.def)
		return s.def, asWarning(p)
	}
	meant, mistake := s.guessUnit(v.Number)
	switch {
	case mistake != "":
		p.Instead = meant
		p.Help = fmt.Sprintf("%s looks like %s; did you mean `%s`?", v.Raw, mistake, meant)
	// Where the engine skips a bad value, that does no harm, but the maximum might.
	case v.Number > limits.Max && !limits.BelowMax && s.Section.WrongKind != Ignored:
		p.Instead = aegofile.FormatNumber(limits.Max)
		p.Help = "the most that it can be is `" + p.Instead + "`"
	case !s.Required:
		p.Help += "; the default is " + s.DefaultDoc()
	}
	return nil, []Problem{p}
}

// RuleDroppedFraction is broken by a fraction in a whole-number setting.
var RuleDroppedFraction = aegofile.Rule{
	Name: "dropped-fraction", Severity: aegofile.Warning,
	Summary: "A whole-number setting has a fraction, which the engine cuts off.",
	Wrong:   example("engine { maxFixedSteps=4.5 }"),
	Right:   example("engine { maxFixedSteps=5 }"),
}

var ruleZeroMeansDefault = aegofile.Rule{
	Name: "zero-means-default", Severity: aegofile.Info,
	Summary: "A setting is 0, which the engine takes for its default.",
	Wrong:   example("engine { maxFixedSteps=0 }"),
	Right:   example("engine { maxFixedSteps=4 }"),
}

var ruleUnitSlip = aegofile.Rule{
	Name: "unit-slip", Severity: aegofile.Warning, Varies: true, MayBeInfo: true,
	Summary: "A value is within its limits, but looks as if it were in another unit.",
	Detail:  "It is an info for `spikeMs` under 1, and for an action's `buffer` or `time` of 2 or more, which may be meant.",
	Wrong:   example("engine { fixedHz=0.02 }"),
	Right:   example("engine { fixedHz=50 }"),
}

// numberProblems tells how a valid number, which the engine rounds to x, may differ
// from what its author meant. It gives at most one problem.
func (s *Setting) numberProblems(v *aegofile.Value, x float64) []Problem {
	if s.Type == Int && x != v.Number {
		message := fmt.Sprintf("`%s` is a whole number, so the engine reads %s as %.0f", s.Name, v.Raw, x)
		p := remark(RuleDroppedFraction, v, message, "write a whole number")
		p.Instead = aegofile.FormatNumber(x)
		if s.standsForDefault(x) {
			p.Instead = Literal(s.def)
			p.Message += ", which means the default, " + p.Instead
		}
		return []Problem{p}
	}
	if s.standsForDefault(x) {
		message := fmt.Sprintf("`%s=0` means the default, %s, not zero", s.Name, Literal(s.def))
		return []Problem{remark(ruleZeroMeansDefault, v, message, "write the value that you want, or leave the field out")}
	}
	if meant, mistake := s.guessUnit(x); mistake != "" {
		message := fmt.Sprintf("`%s` is in %s, but %s looks like %s", s.Name, s.Unit, v.Raw, mistake)
		p := remark(ruleUnitSlip, v, message, "did you mean `"+meant+"`?")
		if s.wrongUnitIsInfo {
			p.Severity = aegofile.Info
		} else {
			p.Instead = meant
		}
		return []Problem{p}
	}
	return nil
}

// guessUnit returns the valid literal that x would be if it were given in the
// wrong unit, and that unit. Both are empty if x does not look like such a mistake.
func (s *Setting) guessUnit(x float64) (meant, mistake string) {
	if s.wrongUnit == nil {
		return "", ""
	}
	x, mistake = s.wrongUnit(x)
	if mistake == "" || !s.Limits.allow(x) {
		return "", ""
	}
	return aegofile.FormatNumber(x), mistake
}
