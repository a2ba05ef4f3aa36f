package cell

import (
	"bytes"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// A Quantity is a cell's number, and the unit that the cell names.
type Quantity struct {
	Decimal
	Negative bool
	Unit     Unit
}

// Parse reads a cell that may have padding, a sign, thousands separators, an exponent and a unit.
func (s Style) Parse(text []byte) (Quantity, bool) {
	d, end := scanDigits(text, s.Point)
	if end > 0 && end == len(text) {
		return Quantity{Decimal: d}, true
	}
	if end > 0 {
		if unit := UnitNamed(bytes.TrimPrefix(text[end:], []byte(" "))); unit != NoUnit {
			return Quantity{Decimal: d, Unit: unit}, true
		}
	}
	return s.parseAnyForm(text)
}

func (s Style) parseAnyForm(text []byte) (Quantity, bool) {
	text = bytes.TrimPrefix(Trim(text), []byte("'")) // a spreadsheet's mark for text
	if q, ok := parseMinutes(text); ok {
		return q, true
	}
	text, unit, ok := cutUnit(text)
	if !ok {
		return Quantity{}, false
	}
	text, negative := cutSign(text)
	text, exp, ok := cutExponent(text)
	if !ok {
		return Quantity{}, false
	}
	var buf [64]byte
	plain, ok := s.ungroup(buf[:0], text)
	if !ok {
		return Quantity{}, false
	}
	d, ok := parsePlain(plain, exp)
	return Quantity{Decimal: d, Negative: negative && d.Digits != 0, Unit: unit}, ok
}

// parseMinutes reads a duration of a minute or more as Go prints it, such as 1m2.5s.
func parseMinutes(text []byte) (Quantity, bool) {
	at := bytes.IndexByte(text, 'm')
	if at < 1 || at+1 == len(text) || !IsDigit(text[at+1]) {
		return Quantity{}, false
	}
	d, err := time.ParseDuration(string(text))
	return Quantity{Decimal: Decimal{uint64(d.Abs()), exponents[Nanoseconds]}, Negative: d < 0, Unit: Seconds}, err == nil
}

// cutUnit fails if what follows the number is no unit.
func cutUnit(text []byte) (rest []byte, u Unit, ok bool) {
	end := len(text)
	for end > 0 && !IsDigit(text[end-1]) && text[end-1] != '.' {
		end--
	}
	if end == len(text) {
		return text, NoUnit, true
	}
	u = UnitNamed(Trim(text[end:]))
	return text[:end], u, u != NoUnit
}

func cutSign(text []byte) (rest []byte, negative bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func cutExponent(text []byte) (rest []byte, exp int, ok bool) {
	at := bytes.IndexAny(text, "eE")
	if at < 0 {
		return text, 0, true
	}
	const bits = 14 // far past any float64, and small enough for an int16 with the decimals
	n, err := strconv.ParseInt(string(text[at+1:]), 10, bits)
	return text[:at], int(n), err == nil
}

// parsePlain reads digits with a decimal point, times ten to the power exp.
func parsePlain(plain []byte, exp int) (Decimal, bool) {
	if d, ok := parseDigits(plain, '.'); ok {
		d.Exp += exp
		return d, true
	}
	if len(plain) <= MaxDigits {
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
	d, ok := parseDigits(shortest, '.')
	d.Exp += exp
	return d, ok
}

// Trim removes padding: no-break spaces in either encoding too, and the
// byte-order mark that is left where two files were joined.
func Trim(text []byte) []byte {
	if len(text) > 0 && isPrintable(text[0]) && isPrintable(text[len(text)-1]) {
		return text
	}
	const noBreakSpace = 0xA0 // in Windows-1252; TrimSpace knows that of UTF-8
	text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
	for len(text) > 0 && text[0] == noBreakSpace {
		text = text[1:]
	}
	for len(text) > 0 && text[len(text)-1] == noBreakSpace {
		if endsCharacter := len(text) > 1 && text[len(text)-2] >= utf8.RuneSelf; endsCharacter {
			break
		}
		text = text[:len(text)-1]
	}
	return text
}

func isPrintable(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

// Is reports whether a cell is a number in any style.
func Is(text string) bool {
	_, ok := Points.Parse([]byte(text))
	return ok
}

// IsMissing reports whether a cell says that it has no value.
func IsMissing(text []byte) bool {
	if len(text) > 0 && isPrintable(text[0]) && text[0]|0x20 != 'n' { // 0x20 makes a letter lower case
		return false
	}
	text = Trim(text)
	return len(text) == 0 || bytes.EqualFold(text, []byte("NA")) || bytes.EqualFold(text, []byte("N/A"))
}

// CountsUp reports whether the cells are whole numbers that mostly rise by one.
func CountsUp(cells []string) bool {
	var previous int64
	byOne := 0
	for i, text := range cells {
		n, err := strconv.ParseInt(strings.TrimSuffix(text, ".0"), 10, 64)
		if err != nil {
			return false
		}
		if i > 0 && n == previous+1 {
			byOne++
		}
		previous = n
	}
	return byOne > 0 && 2*byOne >= len(cells)-1
}

// Text returns a cell as UTF-8. Windows-1252 has no byte-order mark, so it shows only here.
func Text(text []byte) string {
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a meaning
	}
	return string(text)
}
