package number

import (
	"bytes"
	"strconv"
	"time"
	"unicode/utf8"
)

// A Quantity is a cell's number, and the unit that the cell names.
type Quantity struct {
	Decimal
	Negative bool
	Unit     Unit
}

// Parse reads a cell that may have padding, a sign, thousands separators, an exponent and a unit.
func (s Style) Parse(cell []byte) (Quantity, bool) {
	if d, ok := ParseDigits(cell, s.Point); ok {
		return Quantity{Decimal: d}, true
	}
	cell = bytes.TrimPrefix(Trim(cell), []byte("'")) // a spreadsheet's mark for text
	if q, ok := parseMinutes(cell); ok {
		return q, true
	}
	cell, unit, ok := cutUnit(cell)
	if !ok {
		return Quantity{}, false
	}
	cell, negative := cutSign(cell)
	cell, exp, ok := cutExponent(cell)
	if !ok {
		return Quantity{}, false
	}
	var buf [64]byte
	plain, ok := s.ungroup(buf[:0], cell)
	if !ok {
		return Quantity{}, false
	}
	d, ok := parsePlain(plain, exp)
	return Quantity{Decimal: d, Negative: negative && d.Digits != 0, Unit: unit}, ok
}

// parseMinutes reads a duration of a minute or more as Go prints it, such as 1m2.5s.
func parseMinutes(cell []byte) (Quantity, bool) {
	at := bytes.IndexByte(cell, 'm')
	if at < 1 || at+1 == len(cell) || !IsDigit(cell[at+1]) {
		return Quantity{}, false
	}
	d, err := time.ParseDuration(string(cell))
	return Quantity{Decimal: Decimal{uint64(d.Abs()), exponents[Nanoseconds]}, Negative: d < 0, Unit: Seconds}, err == nil
}

// cutUnit fails if what follows the number is no unit.
func cutUnit(cell []byte) (rest []byte, u Unit, ok bool) {
	end := len(cell)
	for end > 0 && !IsDigit(cell[end-1]) && cell[end-1] != '.' {
		end--
	}
	if end == len(cell) {
		return cell, NoUnit, true
	}
	u = UnitNamed(Trim(cell[end:]))
	return cell[:end], u, u != NoUnit
}

func cutSign(cell []byte) (rest []byte, negative bool) {
	if len(cell) > 0 && (cell[0] == '-' || cell[0] == '+') {
		return cell[1:], cell[0] == '-'
	}
	return cell, false
}

func cutExponent(cell []byte) (rest []byte, exp int, ok bool) {
	at := bytes.IndexAny(cell, "eE")
	if at < 0 {
		return cell, 0, true
	}
	n, err := strconv.ParseInt(string(cell[at+1:]), 10, 16)
	return cell[:at], int(n), err == nil
}

// parsePlain reads digits with a decimal point, times ten to the power exp.
func parsePlain(plain []byte, exp int) (Decimal, bool) {
	if d, ok := ParseDigits(plain, '.'); ok {
		d.Exp += exp
		return d, true
	}
	if len(plain) <= mostDigits {
		return Decimal{}, false
	}
	// There are more digits than a Decimal holds, so go by way of the nearest float64.
	plain = append(plain, 'e')
	plain = strconv.AppendInt(plain, int64(exp), 10)
	x, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return Decimal{}, false
	}
	var buf [32]byte
	shortest, exp, _ := cutExponent(strconv.AppendFloat(buf[:0], x, 'e', -1, 64))
	d, ok := ParseDigits(shortest, '.')
	d.Exp += exp
	return d, ok
}

// Trim removes padding: no-break spaces in either encoding too, and the
// byte-order mark that is left where two files were joined.
func Trim(cell []byte) []byte {
	const noBreakSpace = 0xA0 // in Windows-1252; TrimSpace knows that of UTF-8
	cell = bytes.TrimSpace(bytes.TrimPrefix(cell, []byte("\uFEFF")))
	for len(cell) > 0 && cell[0] == noBreakSpace {
		cell = cell[1:]
	}
	for len(cell) > 0 && cell[len(cell)-1] == noBreakSpace {
		if endsCharacter := len(cell) > 1 && cell[len(cell)-2] >= utf8.RuneSelf; endsCharacter {
			break
		}
		cell = cell[:len(cell)-1]
	}
	return cell
}

// Is reports whether a cell is a number in any style.
func Is(cell string) bool {
	_, ok := Points.Parse([]byte(cell))
	return ok
}

// IsMissing reports whether a cell says that it has no value.
func IsMissing(cell []byte) bool {
	cell = Trim(cell)
	return len(cell) == 0 || bytes.EqualFold(cell, []byte("NA")) || bytes.EqualFold(cell, []byte("N/A"))
}
