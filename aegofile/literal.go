package aegofile

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

func scanNumber(s string) (tokenKind, int) {
	n := skipSign(s, 0)
	n += span(s[n:], isDigit)
	if n < len(s) && s[n] == '.' {
		n += 1 + span(s[n+1:], isDigit)
	}
	if n < len(s) && s[n]|0x20 == 'e' {
		n = skipSign(s, n+1)
		n += span(s[n:], isDigit)
	}
	if _, _, err := parseNumber(s[:n]); err != nil || s[0] == '.' {
		return tokBadNumber, n
	}
	return tokNumber, n
}

func skipSign(s string, i int) int {
	if i < len(s) && (s[i] == '+' || s[i] == '-') {
		return i + 1
	}
	return i
}

func parseNumber(s string) (Kind, float64, error) {
	if strings.ContainsAny(s, ".eE") {
		x, err := strconv.ParseFloat(s, 64)
		return Float, x, err
	}
	n, err := strconv.ParseInt(s, 10, 64)
	return Int, float64(n), err
}

func scanString(s string) (tokenKind, int) {
	kind, n := tokString, 1
	for n < len(s) && s[n] != '\n' {
		switch s[n] {
		case '"':
			return kind, n + 1
		case '\\':
			size := escapeLen(s[n:])
			if size == 0 {
				kind, size = tokBadEscape, 1
			}
			n += size
		default:
			n++
		}
	}
	if kind == tokBadEscape { // a Windows path that ends in a backslash
		if end := strings.LastIndex(s[:n], `\"`); end > 0 {
			return kind, end + 2
		}
	}
	if end := strings.Index(s[:n], "”"); end > 0 {
		return tokMisquoted, end + len("”")
	}
	// Closers at the end of the line are far likelier structure than text.
	return tokOpenString, 1 + len(strings.TrimRight(s[1:n], " \t\r}]),"))
}

// escapeLen returns the length of the escape that starts s, or 0 if it is not one.
func escapeLen(s string) int {
	switch {
	case len(s) >= 2 && strings.IndexByte(`"\nt`, s[1]) >= 0:
		return 2
	case len(s) >= 6 && s[1] == 'u' && span(s[2:6], isHex) == 4:
		return 6
	}
	return 0
}

// unquote decodes a string token, in whichever quotes it stands.
func unquote(s string) string {
	s = stripQuotes(s)
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		size := 0
		if s[0] == '\\' {
			size = escapeLen(s)
		}
		switch size {
		case 0:
			b.WriteByte(s[0])
			size = 1
		case 2:
			b.WriteByte("\"\\\n\t"[strings.IndexByte(`"\nt`, s[1])])
		default:
			code, _ := strconv.ParseUint(s[2:6], 16, 16) // escapeLen saw four hex digits
			b.WriteRune(rune(code))
		}
		s = s[size:]
	}
	return b.String()
}

func stripQuotes(s string) string {
	_, first := utf8.DecodeRuneInString(s)
	_, last := utf8.DecodeLastRuneInString(s)
	return s[first : len(s)-last]
}

// Quote returns text as a string literal.
func Quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(text) {
		if i := strings.IndexByte("\"\\\n\t", c); i >= 0 {
			b.WriteString(`\` + `"\nt`[i:i+1])
		} else if c < ' ' {
			fmt.Fprintf(&b, `\u%04x`, c)
		} else {
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// IsName reports whether text, written bare, is read as a value of kind [Name].
func IsName(text string) bool {
	if text == "" || !isNameStart(text[0]) || text == "true" || text == "false" {
		return false
	}
	kind, n := scanName(text)
	return kind == tokName && n == len(text)
}

// FormatNumber returns the shortest literal that reads back as the finite number x.
func FormatNumber(x float64) string {
	if s := strconv.FormatFloat(x, 'f', -1, 64); len(s) <= 18 || -1 < x && x < 1 && len(s) <= 24 {
		return s
	}
	return strconv.FormatFloat(x, 'e', -1, 64)
}

// Excerpt returns the start of a user's text, in backticks, for a message.
func Excerpt(text string) string {
	const limit = 48
	end := len(text)
	if end > limit {
		for end = limit; end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]); {
			end--
		}
	}
	if n := strings.IndexAny(text[:end], "\r\n"); n >= 0 {
		end = n
	}
	if end < len(text) {
		return "`" + text[:end] + "…`"
	}
	return "`" + text + "`"
}
