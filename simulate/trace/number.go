package trace

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

// A decimal is digits times ten to the power exp. Keeping a cell exact until
// its unit is applied makes 16.7 ms and 0.0167 s the same float64, and lets a
// running clock be subtracted without rounding.
type decimal struct {
	digits uint64
	exp    int
}

var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// isSmall reports whether d is one float64 over another, both exact.
func (d decimal) isSmall() bool { return d.digits < 1<<53 && uint(-d.exp) < uint(len(powersOfTen)) }

// quotient is [decimal.float] of a small decimal: the division rounds only once.
func (d decimal) quotient() float64 { return float64(int64(d.digits)) / powersOfTen[-d.exp] }

// float returns the float64 nearest to d.
func (d decimal) float() float64 {
	if d.isSmall() {
		return d.quotient()
	}
	var buf [32]byte
	b := strconv.AppendInt(append(strconv.AppendUint(buf[:0], d.digits, 10), 'e'), int64(d.exp), 10)
	x, _ := strconv.ParseFloat(string(b), 64) // infinite if out of range, which callers refuse
	return x
}

// minus returns d-e as a float64, which is negative if e is the larger.
func (d decimal) minus(e decimal) float64 {
	for d.exp > e.exp && d.digits < math.MaxUint64/10 {
		d.digits, d.exp = d.digits*10, d.exp-1
	}
	for e.exp > d.exp && e.digits < math.MaxUint64/10 {
		e.digits, e.exp = e.digits*10, e.exp-1
	}
	if d.exp != e.exp || d.digits < e.digits {
		return d.float() - e.float()
	}
	return decimal{d.digits - e.digits, d.exp}.float()
}

// parseDigits reads the usual cell: up to 19 digits with at most one point.
func parseDigits(cell []byte, point byte) (decimal, bool) {
	if uint(len(cell)-2) < 7 && cap(cell) >= 8 { // all its bytes at once, as the end of one word
		x, exp := (binary.LittleEndian.Uint64(cell[:8])^'0'*ones)<<(-8*len(cell)&63), 0
		if others := (x + 0x76*ones | x) & (0x80 * ones); others != 0 {
			at := bits.TrailingZeros64(others) & 56
			if others&(others-1) != 0 || byte(x>>at) != point^'0' {
				return decimal{}, false
			}
			before := uint64(1)<<at - 1
			x, exp = x&before<<8|x&(^before<<8), at>>3-7
		}
		x = (x*10 + x>>8) & 0x00FF00FF00FF00FF
		x = (x*100 + x>>16) & 0x0000FFFF0000FFFF
		return decimal{(x*10000 + x>>32) & 0xFFFFFFFF, exp}, true
	}
	digits, i := uint64(0), 0
	for ; i < len(cell) && cell[i]-'0' <= 9; i++ {
		digits = digits*10 + uint64(cell[i]-'0')
	}
	if i == len(cell) || cell[i] != point {
		return decimal{digits, 0}, i == len(cell) && uint(i-1) < 19
	}
	for _, c := range cell[i+1:] {
		if c -= '0'; c > 9 {
			return decimal{}, false
		}
		digits = digits*10 + uint64(c)
	}
	return decimal{digits, i + 1 - len(cell)}, uint(len(cell)-2) < 19
}

// A quantity is a cell's number, and the unit that the cell names.
type quantity struct {
	decimal
	negative bool
	unit     unit
}

// parse reads a cell in any of the ways that people write a number.
func (s style) parse(cell []byte) (q quantity, ok bool) {
	if q.decimal, ok = parseDigits(cell, s.point); ok {
		return q, true
	}
	cell = bytes.TrimPrefix(trim(cell), []byte("'")) // a spreadsheet's mark for text
	end := len(cell)
	for end > 0 && !isDigit(cell[end-1]) && cell[end-1] != '.' {
		end--
	}
	if end < len(cell) {
		if q.unit = unitNamed(trim(cell[end:])); q.unit == noUnit {
			return q, false
		}
	}
	if cell = cell[:end]; end > 0 && (cell[0] == '-' || cell[0] == '+') {
		q.negative, cell = cell[0] == '-', cell[1:]
	}
	exp := 0
	if e := bytes.IndexAny(cell, "eE"); e >= 0 {
		n, err := strconv.ParseInt(string(cell[e+1:]), 10, 16)
		if err != nil {
			return q, false
		}
		cell, exp = cell[:e], int(n)
	}
	var buf [64]byte
	plain, ok := s.ungroup(buf[:0], cell)
	if !ok {
		return q, false
	}
	if q.decimal, ok = parseDigits(plain, '.'); ok {
		q.exp += exp
	} else if q.decimal, ok = shorten(plain, exp); !ok {
		return q, false
	}
	q.negative = q.negative && q.digits != 0
	return q, true
}

// shorten reads more digits than a decimal holds, by way of the nearest float64.
func shorten(plain []byte, exp int) (decimal, bool) {
	if len(plain) < 20 {
		return decimal{}, false
	}
	var buf [32]byte
	if exp != 0 {
		plain = strconv.AppendInt(append(plain, 'e'), int64(exp), 10)
	}
	x, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return decimal{}, false
	}
	digits, power, _ := bytes.Cut(strconv.AppendFloat(buf[:0], x, 'e', -1, 64), []byte("e"))
	d, ok := parseDigits(digits, '.')
	exp, err = strconv.Atoi(string(power))
	d.exp += exp
	return d, ok && err == nil
}

func allDigits(b []byte) bool {
	for _, c := range b {
		if !isDigit(c) {
			return false
		}
	}
	return true
}

// trim removes padding, no-break spaces in either encoding included.
func trim(cell []byte) []byte {
	cell = bytes.TrimSpace(cell)
	for len(cell) > 0 && cell[0] == 0xA0 {
		cell = cell[1:]
	}
	for n := len(cell); n > 0 && cell[n-1] == 0xA0 && (n == 1 || cell[n-2] < 0x80); n = len(cell) {
		cell = cell[:n-1]
	}
	return cell
}

func isNumber(cell string) bool {
	_, ok := style{point: '.'}.parse([]byte(cell))
	return ok
}

// isMissing reports whether a cell says that it has no value.
func isMissing(cell []byte) bool {
	cell = trim(cell)
	return len(cell) == 0 || bytes.EqualFold(cell, []byte("NA")) || bytes.EqualFold(cell, []byte("N/A"))
}
