package term

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	byteOrderMark  = '\uFEFF'
	zeroWidthSpace = '\u200B'
)

// Clean makes a user's text safe for one line of a terminal or a CI log. Control
// codes and what a CI runner would take for a command become visible escapes.
func Clean(text string) string { return clean(text, false) }

// clean with keepsInert leaves what is hard to see, but does nothing to a terminal: a mark
// of no width, and a letter of a one-byte encoding.
func clean(text string, keepsInert bool) string {
	var b strings.Builder
	for i, r := range text {
		isInvalidByte := r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError))
		isASCIIControl := r < utf8.RuneSelf && unicode.IsControl(r)
		switch {
		case keepsInert && hasNoWidth(r):
			b.WriteRune(r)
		case keepsInert && isInvalidByte && !unicode.IsControl(rune(text[i])):
			b.WriteByte(text[i])
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case isInvalidByte, isASCIIControl, opensCICommand(text, i):
			fmt.Fprintf(&b, `\x%02x`, text[i])
		case r >= utf8.RuneSelf && isHidden(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// opensCICommand reports whether the byte at i makes text a command to a CI
// runner: "##[" or "##vso[" anywhere, or "::" at the start of a line.
func opensCICommand(text string, i int) bool {
	before := text[:i]
	switch text[i] {
	case '[':
		return strings.HasSuffix(before, "##") || strings.HasSuffix(before, "##vso")
	case ':':
		return strings.HasPrefix(text[i:], "::") && strings.TrimRightFunc(before, unicode.IsSpace) == ""
	}
	return false
}

// isHidden reports whether r cannot be seen, or breaks or reorders a line.
func isHidden(r rune) bool {
	return hasNoWidth(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func hasNoWidth(r rune) bool { return r == byteOrderMark || r == zeroWidthSpace }

// CleanMidLine is [Clean] for text that follows other text on its line, where a
// leading "::" is harmless.
func CleanMidLine(text string) string {
	const lead = "|"
	return strings.TrimPrefix(Clean(lead+text), lead)
}

// CleanLines is [Clean] for text whose line ends and tabs are to stay.
func CleanLines(text string) string { return cleanLines(text, false) }

func cleanLines(text string, keepsInert bool) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		body := strings.TrimSuffix(line, "\n")
		body = strings.TrimSuffix(body, "\r")
		parts := strings.Split(body, "\t")
		for i, part := range parts {
			parts[i] = clean(part, keepsInert)
		}
		b.WriteString(strings.Join(parts, "\t"))
		b.WriteString(line[len(body):])
	}
	return b.String()
}
