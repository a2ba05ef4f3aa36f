package number

import (
	"encoding/binary"
	"math/bits"
)

// mostDigits is how many always fit a uint64.
const mostDigits = 19

// eachByte times a byte gives a word with that byte in all eight places.
const eachByte = 0x0101010101010101

// ParseDigits reads the usual cell: digits, with at most one decimal point.
// Nearly all of a long trace goes through it.
//
// A cell of two to eight bytes is read as eight lanes of one word, with its first
// byte in the lowest lane. That takes no branch for each digit.
func ParseDigits(cell []byte, point byte) (Decimal, bool) {
	if len(cell) < 2 || len(cell) > 8 || cap(cell) < 8 {
		return parseBytes(cell, point)
	}
	// XOR turns '0' to '9' into 0 to 9. The shift drops the bytes past the cell's
	// end, and brings in leading zeros.
	lanes := binary.LittleEndian.Uint64(cell[:8]) ^ '0'*eachByte
	lanes <<= (64 - 8*len(cell)) & 63 // the mask spares a check of the shift's size
	exp := 0

	if others := overNine(lanes); others != 0 {
		at := bits.TrailingZeros64(others) & 56 // the first bit of that lane
		if isSeveral := others&(others-1) != 0; isSeveral || byte(lanes>>at) != point^'0' {
			return Decimal{}, false
		}
		// The digits before the point move up a lane, over it.
		before := uint64(1)<<at - 1
		after := ^before << 8
		lanes = (lanes&before)<<8 | lanes&after
		exp = at>>3 - 7
	}
	return Decimal{mergeDigits(lanes), exp}, true
}

// overNine returns the top bit of each lane that is over 9. Adding 0x76 carries into it.
func overNine(lanes uint64) uint64 { return (lanes + 0x76*eachByte | lanes) & (0x80 * eachByte) }

// mergeDigits returns the number that has a digit in each lane. Neighbours merge
// three times: into numbers of two digits, of four, and of eight.
func mergeDigits(lanes uint64) uint64 {
	lanes = (lanes*10 + lanes>>8) & 0x00FF00FF00FF00FF
	lanes = (lanes*100 + lanes>>16) & 0x0000FFFF0000FFFF
	return (lanes*10000 + lanes>>32) & 0xFFFFFFFF
}

// parseBytes is [ParseDigits] for a cell of any length.
func parseBytes(cell []byte, point byte) (Decimal, bool) {
	var digits uint64
	whole := 0
	for whole < len(cell) && IsDigit(cell[whole]) {
		digits = digits*10 + uint64(cell[whole]-'0')
		whole++
	}
	if whole == len(cell) {
		return Decimal{digits, 0}, whole > 0 && whole <= mostDigits
	}
	if cell[whole] != point {
		return Decimal{}, false
	}
	fraction := cell[whole+1:]
	for _, c := range fraction {
		if !IsDigit(c) {
			return Decimal{}, false
		}
		digits = digits*10 + uint64(c-'0')
	}
	count := whole + len(fraction)
	return Decimal{digits, -len(fraction)}, count > 0 && count <= mostDigits
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' <= 9 } // a lower byte wraps round

// AllDigits reports whether b holds nothing but digits.
func AllDigits(b []byte) bool {
	for _, c := range b {
		if !IsDigit(c) {
			return false
		}
	}
	return true
}
