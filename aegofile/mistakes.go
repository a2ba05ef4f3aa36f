package aegofile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/internal/words"
)

// These functions explain a badly written value. Each takes its range and its text as typed.

var ruleWrongQuotes = Rule{
	Name:     "wrong-quotes",
	Severity: Error,
	Summary:  "A string is in single or curly quotes.",
	Wrong:    example("name='Moon Hopper'"),
	Right:    example(`name="Moon Hopper"`),
}

func wrongQuotes(at Range, raw string) Diagnostic {
	text := stripQuotes(raw)
	literal := Quote(text)
	d := ruleWrongQuotes.At(at, "the engine reads only straight double quotes", "write "+words.Excerpt(literal))
	d.Fix = &Fix{
		Title: "Use straight double quotes",
		Safe:  !strings.Contains(text, `\`), // a backslash may or may not be meant as an escape
		Edits: []Edit{{at, literal}},
	}
	return d
}

// RuleMissingQuote reports a string that is not closed, or text without quotes.
var RuleMissingQuote = Rule{
	Name:     "missing-quote",
	Severity: Error,
	Summary:  "A string is not closed, or text has no quotes.",
	Wrong:    example("name=Moon Hopper"),
	Right:    example(`name="Moon Hopper"`),
}

func openString(at Range) Diagnostic {
	d := RuleMissingQuote.At(at, "this string is never closed", "end it with `\"` on the same line")
	d.Fix = unsafeFix("Add the closing quote", Edit{emptyAt(at.End), `"`})
	return d
}

// splitValue explains text that was typed as one value, but that the engine reads as several tokens.
func splitValue(at Range, raw string) Diagnostic {
	if d, ok := numberWithSuffix(at, raw); ok {
		return d
	}
	message := words.Excerpt(raw) + " is not one value that the engine can read"
	if strings.ContainsAny(raw, singleQuotes+doubleQuotes) {
		return RuleMissingQuote.At(at, message, "check its quotes; a quote inside a string is written `\\\"`")
	}
	d := RuleMissingQuote.At(at, message, "text needs double quotes around it; a number is written like `60` or `0.1`")
	d.Fix = unsafeFix("Put it in quotes", Edit{at, Quote(raw)})
	return d
}

var ruleBadEscape = Rule{
	Name:     "bad-escape",
	Severity: Error,
	Summary:  "A backslash starts no escape that the engine knows.",
	Detail:   "This is usually a Windows path.",
	Wrong:    example(`name="Moon\Hopper"`),
	Right:    example(`name="Moon/Hopper"`),
}

func badEscape(at Range, raw string) Diagnostic {
	d := ruleBadEscape.At(at,
		"a backslash in this string starts no escape that the engine knows",
		"write a path with `/`; the escapes are `\\\"`, `\\\\`, `\\n`, `\\t` and `\\uXXXX`")
	// A quote inside is escaped, and would end the string once its backslash is gone.
	if !strings.Contains(stripQuotes(raw), `"`) {
		path := strings.NewReplacer(`\\`, "/", `\`, "/").Replace(raw)
		d.Fix = unsafeFix("Use forward slashes", Edit{at, path})
	}
	return d
}

var ruleBadColor = Rule{
	Name:     "bad-color",
	Severity: Error,
	Summary:  "A colour does not have exactly 8 hex digits.",
	Wrong:    example("art { palette=[#1a1c2c] }"),
	Right:    example("art { palette=[#1a1c2cff] }"),
}

func badColor(at Range, raw string) Diagnostic {
	d := ruleBadColor.At(at, words.Excerpt(raw)+" is not a colour: the engine needs exactly 8 hex digits", "write `#rrggbbaa`")
	digits := strings.TrimPrefix(raw, "#")
	if len(digits) == rgbDigits && consistsOf(digits, isHex) {
		d.Help = fmt.Sprintf("add the opacity: `%sff` is opaque", raw)
		d.Fix = unsafeFix("Make the colour opaque", Edit{at, raw + "ff"})
	}
	return d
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

func badNumber(at Range, raw string) Diagnostic {
	if lacksLeadingZero(raw) {
		d := RuleBadNumber.At(at, "the engine needs a digit before the point", "write "+words.Excerpt("0"+raw))
		d.Fix = safeFix("Add the leading zero", Edit{emptyAt(at.Start), "0"})
		return d
	}
	if _, err := parseNumber(raw); errors.Is(err, strconv.ErrRange) {
		return RuleBadNumber.At(at, words.Excerpt(raw)+" is too large to read", "a number must fit 64 bits")
	}
	return RuleBadNumber.At(at, words.Excerpt(raw)+" is not a number", "write it like `60`, `0.1` or `1e3`")
}

// lacksLeadingZero reports whether raw is a number like `.5`, with nothing else wrong.
func lacksLeadingZero(raw string) bool {
	_, err := parseNumber(raw)
	return err == nil && strings.HasPrefix(raw, ".")
}

// numberWithSuffix explains a number with more text after it, as in `0,1` or
// `100ms`. It reports false if raw does not look as if a number was meant.
func numberWithSuffix(at Range, raw string) (Diagnostic, bool) {
	kind, size := scanNumber(raw)
	number := raw[:size]
	rest := strings.TrimSpace(raw[size:])
	if kind != tokenNumber || rest == "" {
		return Diagnostic{}, false
	}
	if meant, flaw := guessNumber(raw, number, rest); meant != "" {
		d := RuleBadNumber.At(at, words.Excerpt(raw)+" "+flaw, "write "+words.Excerpt(meant))
		d.Fix = unsafeFix("Write "+words.Excerpt(meant), Edit{at, meant})
		return d, true
	}
	if rest[0] == ',' {
		return RuleBadNumber.At(at, words.Excerpt(raw)+" is not a number", helpListBrackets), true
	}
	return Diagnostic{}, false
}

// guessNumber returns the literal that raw, a valid number and then the rest,
// was meant to be, and words for its flaw. It returns "" if it has no guess.
func guessNumber(raw, number, rest string) (meant, flaw string) {
	head, _ := plainNumber(number)
	separator := rest[0]
	after := rest[1:]
	tail, tailIsNumber := plainNumber(strings.TrimSpace(after))

	isCommaAndDigits := separator == ',' && tailIsNumber && consistsOf(after, isDigit)
	isThousands := len(after) == digitsPerGroup && head >= 1 && consistsOf(number, isDigit)
	switch {
	case isCommaAndDigits && isThousands:
		return number + after, "has a comma, which the engine cannot read in a number"
	case isCommaAndDigits && !strings.Contains(number, "."):
		return number + "." + after, "has a decimal comma, but the engine needs a point"
	case separator == '/' && tailIsNumber && tail != 0 && !math.IsInf(head/tail, 0):
		return FormatNumber(head / tail), "is a fraction, but the engine does no arithmetic"
	case separator == '_' && consistsOf(strings.ReplaceAll(after, "_", ""), isDigit):
		return strings.ReplaceAll(raw, "_", ""), "has digit separators, which the engine cannot read"
	case isUnit(rest) || strings.EqualFold(rest, "f"): // `f` marks a float in C++
		return number, "has a suffix, but the engine takes only a plain number"
	}
	return "", ""
}

// units are those that people write after a number.
var units = []string{"s", "sec", "secs", "seconds", "ms", "us", "hz", "fps", "px", "%"}

func isUnit(word string) bool { return slices.Contains(units, strings.ToLower(word)) }

// plainNumber returns the value of s, if all of s is a number that the engine reads.
func plainNumber(s string) (float64, bool) {
	if kind, size := scanNumber(s); kind != tokenNumber || size != len(s) {
		return 0, false
	}
	x, err := parseNumber(s)
	return x, err == nil
}

func consistsOf(s string, class func(byte) bool) bool { return countLeading(s, class) == len(s) }

// digitsPerGroup is how many digits follow a thousands separator.
const digitsPerGroup = 3
