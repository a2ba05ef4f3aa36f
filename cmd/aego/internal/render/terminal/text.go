package terminal

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/aego-tools/aego/simulate/clock"
)

// PageWidth is the terminal width that output fits.
const PageWidth = 100

// Clean makes a user's text safe for one line of a terminal or a CI log. Control
// codes and what a CI runner would take for a command become visible escapes.
func Clean(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			fmt.Fprintf(&b, `\x%02x`, text[i])
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case r < utf8.RuneSelf && unicode.IsControl(r), r == '[' && (strings.HasSuffix(text[:i], "##") || strings.HasSuffix(text[:i], "##vso")),
			r == ':' && strings.HasPrefix(text[i:], "::") && strings.TrimRightFunc(text[:i], unicode.IsSpace) == "":
			fmt.Fprintf(&b, `\x%02x`, r)
		case r >= utf8.RuneSelf && (unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == '\uFEFF' || r == '\u200B'):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// CleanLines is [Clean] for text whose line ends and tabs are to stay.
func CleanLines(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		body := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		parts := strings.Split(body, "\t")
		for i, part := range parts {
			parts[i] = Clean(part)
		}
		b.WriteString(strings.Join(parts, "\t") + line[len(body):])
	}
	return b.String()
}

func Width(text string) int { return uniseg.StringWidth(text) }

func PadRight(text string, w int) string { return text + strings.Repeat(" ", max(w-Width(text), 0)) }
func PadLeft(text string, w int) string  { return strings.Repeat(" ", max(w-Width(text), 0)) + text }

// Shorten cuts text to at most w columns.
func Shorten(text string, w int) string {
	if Width(text) <= w {
		return text
	}
	runes := []rune(text)
	for runes = runes[:min(len(runes), w)]; Width(string(runes)) >= w; {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}

// Wrap breaks text at spaces into lines of at most w columns. A number stays
// with its unit.
func Wrap(text string, w int) []string {
	var words []string
	for word := range strings.SplitSeq(text, " ") {
		if n := len(words); n > 0 && (isUnit(word) || strings.HasPrefix(word, "::") || strings.HasPrefix(word, "(")) {
			words[n-1] += " " + word
		} else {
			words = append(words, word)
		}
	}
	lines := []string{words[0]}
	for _, word := range words[1:] {
		if last := &lines[len(lines)-1]; Width(*last)+1+Width(word) <= w {
			*last += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func isUnit(word string) bool {
	word = strings.TrimRight(word, ".,;:)")
	return word == "s" || word == "ms" || word == "fps" || word == "Hz"
}

func Grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Significant rounds to that many digits, but never into the whole part.
func Significant(x float64, digits int) string {
	if x >= math.Pow10(digits-1) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

func FPS(x float64) string { return Significant(x, 3) + " fps" }

func Duration(seconds float64) string { return clock.FormatDuration(seconds) }
