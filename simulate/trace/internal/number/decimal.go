// Package number reads numbers, with their units, in the ways that people and
// their tools write them.
package number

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

// IsSmall reports whether d is one exact float64 divided by another.
func (d Decimal) IsSmall() bool {
	return d.Digits < 1<<53 && uint(-d.Exp) < uint(len(powersOfTen)) // a positive Exp wraps round, and fails
}

// Quotient is [Decimal.Float] of a small decimal: the division rounds only once.
func (d Decimal) Quotient() float64 {
	return float64(int64(d.Digits)) / powersOfTen[-d.Exp] // a signed number converts in one instruction
}

// Float returns the float64 nearest to d.
func (d Decimal) Float() float64 {
	if d.IsSmall() {
		return d.Quotient()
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
	if d.Exp != e.Exp || d.Digits < e.Digits {
		return d.Float() - e.Float()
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
