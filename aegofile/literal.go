package aegofile

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The words that start a reference, as in `asset("id")`.
const (
	assetWord = "asset"
	nodeWord  = "node"
)

// scanName returns the kind and length of the name that starts s.
func scanName(s string) (tokenKind, int) {
	n := countLeading(s, isNamePart)
	if s[:n] == assetWord || s[:n] == nodeWord {
		return tokenRefWord, n
	}
	return tokenName, n
}

func startsNumber(s string) bool {
	if s[0] == '.' {
		return len(s) > 1 && isDigit(s[1])
	}
	return isDigit(s[0]) || isSign(s[0])
}

// scanNumber returns the length of the number that starts s, and its kind:
// tokenNumber, or tokenBadNumber if the engine cannot read it.
func scanNumber(s string) (tokenKind, int) {
	n := skipDigits(s, skipSign(s, 0))
	if n < len(s) && s[n] == '.' {
		n = skipDigits(s, n+1)
	}
	if n < len(s) && (s[n] == 'e' || s[n] == 'E') {
		n = skipDigits(s, skipSign(s, n+1))
	}
	// The engine reads `-.5`, but starts no number at a point.
	if _, err := parseNumber(s[:n]); err != nil || s[0] == '.' {
		return tokenBadNumber, n
	}
	return tokenNumber, n
}

func isSign(c byte) bool { return c == '+' || c == '-' }

func skipSign(s string, i int) int {
	if i < len(s) && isSign(s[i]) {
		return i + 1
	}
	return i
}

func skipDigits(s string, i int) int { return i + countLeading(s[i:], isDigit) }

// isWholeNumber reports whether a number is written without a point or an exponent.
func isWholeNumber(literal string) bool { return !strings.ContainsAny(literal, ".eE") }

// parseNumber reads a number as the engine does: in decimal, even with a leading
// zero, and within 64 bits. Its errors are those of [strconv].
func parseNumber(literal string) (float64, error) {
	if !isWholeNumber(literal) {
		return strconv.ParseFloat(literal, 64)
	}
	n, err := strconv.ParseInt(literal, 10, 64)
	return float64(n), err
}

// scanString returns the kind and length of the string that starts s with `"`.
func scanString(s string) (tokenKind, int) {
	kind := tokenString
	n := 1
	for n < len(s) && s[n] != '\n' {
		switch s[n] {
		case '"':
			return kind, n + 1
		case '\\':
			size := escapeLength(s[n:])
			if size == 0 {
				kind = tokenBadEscape
			}
			n += max(size, 1)
		default:
			n++
		}
	}
	return guessStringEnd(s[:n], kind == tokenBadEscape)
}

// guessStringEnd finds where a string that runs to the end of its line was meant to stop.
func guessStringEnd(line string, hasBadEscape bool) (tokenKind, int) {
	if end := strings.LastIndex(line, `\"`); hasBadEscape && end > 0 {
		return tokenBadEscape, end + len(`\"`) // a Windows path that ends in a backslash
	}
	if end := strings.Index(line, "”"); end > 0 {
		return tokenMisquoted, end + len("”")
	}
	// Closing brackets at the end of the line are unlikely to be part of the string.
	return tokenOpenString, len(strings.TrimRight(line, " \t\r}]),"))
}

// A backslash and a byte of escapeLetters stand for the byte at the same index
// of escapedBytes. The only other escape is `\uXXXX`.
const (
	escapeLetters = `"\nt`
	escapedBytes  = "\"\\\n\t"

	shortEscapeLength   = len(`\n`)
	unicodeEscapeLength = len(`\uXXXX`)
)

// escapeLength returns the length of the escape that starts s, or 0 if none does.
func escapeLength(s string) int {
	switch {
	case len(s) < shortEscapeLength || s[0] != '\\':
		return 0
	case strings.IndexByte(escapeLetters, s[1]) >= 0:
		return shortEscapeLength
	case s[1] == 'u' && countLeading(unicodeDigits(s), isHex) == len("XXXX"):
		return unicodeEscapeLength
	}
	return 0
}

// unicodeDigits returns what stands for XXXX in the `\uXXXX` that starts s.
func unicodeDigits(s string) string { return truncate(s, unicodeEscapeLength)[len(`\u`):] }

// Unquote decodes a string token, in whichever quotes it stands. A backslash
// that starts no escape is kept.
func Unquote(literal string) string {
	s := stripQuotes(literal)
	if !strings.Contains(s, `\`) {
		return s
	}
	var text strings.Builder
	for len(s) > 0 {
		size := escapeLength(s)
		switch size {
		case shortEscapeLength:
			text.WriteByte(escapedBytes[strings.IndexByte(escapeLetters, s[1])])
		case unicodeEscapeLength:
			code, _ := strconv.ParseUint(unicodeDigits(s), 16, 16) // escapeLength saw four hex digits
			text.WriteRune(rune(code))
		default:
			text.WriteByte(s[0])
			size = 1
		}
		s = s[size:]
	}
	return text.String()
}

// stripQuotes returns a string token without its first and last characters.
func stripQuotes(literal string) string {
	_, openingSize := utf8.DecodeRuneInString(literal)
	_, closingSize := utf8.DecodeLastRuneInString(literal)
	return literal[openingSize : len(literal)-closingSize]
}

// Quote returns text as a string literal. It escapes every control character.
func Quote(text string) string {
	var literal strings.Builder
	literal.WriteByte('"')
	for _, c := range []byte(text) {
		switch i := strings.IndexByte(escapedBytes, c); {
		case i >= 0:
			literal.WriteByte('\\')
			literal.WriteByte(escapeLetters[i])
		case c < ' ':
			fmt.Fprintf(&literal, `\u%04x`, c)
		default:
			literal.WriteByte(c)
		}
	}
	literal.WriteByte('"')
	return literal.String()
}

// IsName reports whether text, written bare, is read as a value of kind [Name].
func IsName(text string) bool {
	if text == "" || !isNameStart(text[0]) || isBool(text) {
		return false
	}
	kind, size := scanName(text)
	return kind == tokenName && size == len(text)
}

// Literal returns text as a value: bare if it is a name, and otherwise in quotes.
func Literal(text string) string {
	if IsName(text) {
		return text
	}
	return Quote(text)
}

// The longest literals that FormatNumber writes without an exponent.
const (
	maxPlainNumber   = 18 // a whole number of more digits may not fit 64 bits
	maxPlainFraction = 24 // of a number between -1 and 1: its digits, and a few zeros before them
)

// FormatNumber returns the shortest literal that reads back as the finite number x.
func FormatNumber(x float64) string {
	limit := maxPlainNumber
	if -1 < x && x < 1 {
		limit = maxPlainFraction
	}
	if plain := strconv.FormatFloat(x, 'f', -1, 64); len(plain) <= limit {
		return plain
	}
	return strconv.FormatFloat(x, 'e', -1, 64)
}
