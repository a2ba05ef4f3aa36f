package lexer

import "unicode"

// CountLeading returns how many bytes at the start of s belong to the class.
func CountLeading(s string, class func(byte) bool) int {
	n := 0
	for n < len(s) && class(s[n]) {
		n++
	}
	return n
}

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsHex reports whether c is a hexadecimal digit, in either case.
func IsHex(c byte) bool { return IsDigit(c) || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F' }

// IsNameStart reports whether a name can start with c.
func IsNameStart(c byte) bool { return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// IsNamePart reports whether a name can go on with c.
func IsNamePart(c byte) bool { return IsNameStart(c) || IsDigit(c) || c == '.' }

const (
	byteOrderMark  = '\uFEFF'
	zeroWidthSpace = '\u200B'
)

// isOddSpace reports whether r looks like a space, or like nothing, and the engine does not skip it.
func isOddSpace(r rune) bool {
	switch r {
	case byteOrderMark, zeroWidthSpace, '\f', '\v':
		return true
	default:
		return r > unicode.MaxASCII && unicode.IsSpace(r)
	}
}
