package aegofile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// flawedToken explains a badly written literal, and gives the kind to read it as.
func flawedToken(t token, raw string) (d Diagnostic, meant tokenKind, flawed bool) {
	meant = tokInvalid
	switch t.kind {
	case tokBadNumber:
		if d = badNumber(t.Range, raw); d.Fix != nil {
			meant = tokNumber
		}
	case tokBadColor:
		d = Diagnostic{Rule: ruleBadColor.Name, Message: Excerpt(raw) + " is not a colour: the engine needs exactly 8 hex digits", Help: "write `#rrggbbaa`"}
		if len(raw) == 7 && span(raw[1:], isHex) == 6 {
			d.Help = fmt.Sprintf("add the opacity: `%sff` is opaque", raw)
			d.Fix = unsafeFix("Make the colour opaque", Edit{t.Range, raw + "ff"})
		}
	case tokBadEscape:
		d = Diagnostic{
			Rule: ruleBadEscape.Name, Message: "a backslash in this string starts no escape that the engine knows",
			Help: "write a path with `/`; the escapes are `\\\"`, `\\\\`, `\\n`, `\\t` and `\\uXXXX`",
		}
		if !strings.Contains(stripQuotes(raw), `"`) {
			d.Fix = unsafeFix("Use forward slashes", Edit{t.Range, strings.NewReplacer(`\\`, "/", `\`, "/").Replace(raw)})
		}
	case tokOpenString:
		d = Diagnostic{
			Rule: RuleMissingQuote.Name, Message: "this string is never closed", Help: "end it with `\"` on the same line",
			Fix: unsafeFix("Add the closing quote", Edit{Range{t.End, t.End}, `"`}),
		}
	case tokMisquoted:
		text := stripQuotes(raw)
		d = Diagnostic{
			Rule: ruleWrongQuotes.Name, Message: "the engine reads only straight double quotes", Help: "write " + Excerpt(Quote(text)),
			Fix: safeFix("Use straight double quotes", Edit{t.Range, Quote(text)}),
		}
		d.Fix.Safe = !strings.Contains(text, `\`) // a backslash may or may not be an escape
		meant = tokString
	default:
		return d, t.kind, false
	}
	d.Range = t.Range
	return d, meant, true
}

func badNumber(at Range, raw string) Diagnostic {
	d := Diagnostic{Rule: RuleBadNumber.Name, Message: Excerpt(raw) + " is not a number", Help: "write it like `60`, `0.1` or `1e3`"}
	switch _, _, err := parseNumber(raw); {
	case err == nil:
		d.Message, d.Help = "the engine needs a digit before the point", "write "+Excerpt("0"+raw)
		d.Fix = safeFix("Add the leading zero", Edit{Range{at.Start, at.Start}, "0"})
	case errors.Is(err, strconv.ErrRange):
		d.Message, d.Help = Excerpt(raw)+" is too large to read", "a number must fit 64 bits"
	}
	return d
}

func isUnit(word string) bool {
	return slices.Contains([]string{"s", "sec", "secs", "seconds", "ms", "us", "hz", "fps", "px", "%"}, strings.ToLower(word))
}

// gluedValue explains several tokens that were typed as one value.
func gluedValue(at Range, raw string) Diagnostic {
	d := Diagnostic{Rule: RuleBadNumber.Name, Range: at}
	rewrite := func(why, number string) Diagnostic {
		d.Message, d.Help = Excerpt(raw)+" "+why, "write "+Excerpt(number)
		d.Fix = unsafeFix("Write "+Excerpt(number), Edit{at, number})
		return d
	}
	kind, n := scanNumber(raw)
	number, rest := raw[:n], strings.TrimSpace(raw[n:])
	if kind == tokNumber && rest != "" {
		tail, isTail := plainNumber(strings.TrimSpace(rest[1:]))
		switch head, _ := plainNumber(number); {
		case rest[0] == ',' && len(rest) == 4 && isTail && head >= 1 && span(number, isDigit) == n && span(rest[1:], isDigit) == 3:
			return rewrite("has a comma, which the engine cannot read in a number", number+rest[1:])
		case rest[0] == ',' && isTail && span(rest[1:], isDigit) == len(rest)-1 && !strings.Contains(number, "."):
			return rewrite("has a decimal comma, but the engine needs a point", number+"."+rest[1:])
		case rest[0] == ',':
			d.Message, d.Help = Excerpt(raw)+" is not a number", "a list needs square brackets, as in `[1, 2]`"
			return d
		case rest[0] == '/' && isTail && tail != 0 && !math.IsInf(head/tail, 0):
			return rewrite("is a fraction, but the engine does no arithmetic", FormatNumber(head/tail))
		case rest[0] == '_' && span(strings.ReplaceAll(rest, "_", ""), isDigit) == len(rest)-strings.Count(rest, "_"):
			return rewrite("has digit separators, which the engine cannot read", strings.ReplaceAll(raw, "_", ""))
		case isUnit(rest) || strings.EqualFold(rest, "f"):
			return rewrite("has a suffix, but the engine takes only a plain number", number)
		}
	}
	d.Rule, d.Message = RuleMissingQuote.Name, Excerpt(raw)+" is not one value that the engine can read"
	d.Help = "text needs double quotes around it; a number is written like `60` or `0.1`"
	if !strings.ContainsAny(raw, singleQuotes+doubleQuotes) {
		d.Fix = unsafeFix("Put it in quotes", Edit{at, Quote(raw)})
	} else {
		d.Help = "check its quotes; a quote inside a string is written `\\\"`"
	}
	return d
}

func plainNumber(s string) (float64, bool) {
	if kind, n := scanNumber(s + " "); kind != tokNumber || n != len(s) {
		return 0, false
	}
	_, x, err := parseNumber(s)
	return x, err == nil
}

var ruleWrongQuotes = Rule{
	Name:     "wrong-quotes",
	Severity: Error,
	Summary:  "A string is in single or curly quotes.",
	Wrong:    example("name='Moon Hopper'"),
	Right:    example(`name="Moon Hopper"`),
}

// RuleMissingQuote reports a string that is not closed, or text without quotes.
var RuleMissingQuote = Rule{
	Name:     "missing-quote",
	Severity: Error,
	Summary:  "A string is not closed, or text has no quotes.",
	Wrong:    example("name=Moon Hopper"),
	Right:    example(`name="Moon Hopper"`),
}

var ruleBadEscape = Rule{
	Name:     "bad-escape",
	Severity: Error,
	Summary:  "A backslash starts no escape that the engine knows.",
	Detail:   "This is usually a Windows path.",
	Wrong:    example(`name="Moon\Hopper"`),
	Right:    example(`name="Moon/Hopper"`),
}

// RuleBadNumber reports a number that the engine cannot read.
var RuleBadNumber = Rule{
	Name:     "bad-number",
	Severity: Error,
	Summary:  "A number is written in a way that the engine cannot read.",
	Detail:   "It takes no `.5`, `0,1`, `100ms`, `60f` or `1/60`.",
	Wrong:    example("engine { maxFrameDelta=100ms }"),
	Right:    example("engine { maxFrameDelta=0.1 }"),
}

var ruleBadColor = Rule{
	Name:     "bad-color",
	Severity: Error,
	Summary:  "A colour does not have exactly 8 hex digits.",
	Wrong:    example("art { palette=[#1a1c2c] }"),
	Right:    example("art { palette=[#1a1c2cff] }"),
}
