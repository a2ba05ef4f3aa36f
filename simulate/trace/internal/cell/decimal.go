// Package cell reads one cell of a trace in the ways that people and their tools
// write it: a number with its unit, a time of day, or the name of a column.
package cell

import (
	"math"
	"strconv"
)

// A Decimal is Digits times ten to the power Exp. Keeping a cell exact until
// its unit is applied makes 16.7 ms and 0.0167 s the same float64, and lets a
// running clock be subtracted without rounding.
type Decimal struct {
	Digits uint64
	Exp    int
}

// powersOfTen are those that a float64 holds exactly.
var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// In returns d, a number of that unit, as seconds. A rate stays as it is.
func (d Decimal) In(u Unit) Decimal { return Decimal{d.Digits, d.Exp + exponents[u]} }

// Quick returns what [Decimal.Float] does, if one division gives it. That is so for all but huge or very long numbers.
func (d Decimal) Quick() (float64, bool) {
	if d.Digits >= 1<<53 || uint(-d.Exp) >= uint(len(powersOfTen)) { // a positive Exp wraps round
		return 0, false
	}
	return float64(int64(d.Digits)) / powersOfTen[-d.Exp], true // both are exact, so it rounds only once
}

// Float returns the float64 nearest to d.
func (d Decimal) Float() float64 {
	if x, ok := d.Quick(); ok {
		return x
	}
	var buf [32]byte
	text := strconv.AppendUint(buf[:0], d.Digits, 10)
	text = append(text, 'e')
	text = strconv.AppendInt(text, int64(d.Exp), 10)
	x, _ := strconv.ParseFloat(string(text), 64) // infinite if out of range, which callers refuse
	return x
}

// Minus returns d-e, which is negative if e is the larger.
func (d Decimal) Minus(e Decimal) float64 {
	d = d.toward(e.Exp)
	e = e.toward(d.Exp)
	switch {
	case d.Exp != e.Exp:
		return d.Float() - e.Float()
	case d.Digits < e.Digits:
		return -Decimal{e.Digits - d.Digits, d.Exp}.Float()
	}
	return Decimal{d.Digits - e.Digits, d.Exp}.Float()
}

// toward returns the same value with its exponent lowered to exp, as far as the digits have room.
func (d Decimal) toward(exp int) Decimal {
	for d.Exp > exp && d.Digits < math.MaxUint64/10 {
		d.Digits *= 10
		d.Exp--
	}
	return d
}

// MaxDigits is how many always fit a uint64.
const MaxDigits = 19

// MoreDigits appends to n the digits that start at an offset of text, and returns where they end.
func MoreDigits(n uint64, text []byte, at int) (uint64, int) {
	for ; uint(at) < uint(len(text)); at++ { // unsigned, to spare a second check of the bounds
		digit := text[at] - '0'
		if digit > 9 {
			break
		}
		n = n*10 + uint64(digit)
	}
	return n, at
}

// scanDigits reads the digits, with at most one decimal point, that text opens with.
// It returns their length, which is 0 if there are none, or too many to be exact.
func scanDigits(text []byte, point byte) (Decimal, int) {
	digits, end := MoreDigits(0, text, 0)
	count := end
	exp := 0
	if end < len(text) && text[end] == point {
		digits, end = MoreDigits(digits, text, end+1)
		exp = count + 1 - end
		count = end - 1
	}
	if count == 0 || count > MaxDigits {
		return Decimal{}, 0
	}
	return Decimal{digits, exp}, end
}

// parseDigits is [scanDigits] for a text that holds nothing else.
func parseDigits(text []byte, point byte) (Decimal, bool) {
	d, end := scanDigits(text, point)
	return d, end > 0 && end == len(text)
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
