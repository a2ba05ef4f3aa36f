package trace

import "bytes"

// A style is how a column writes its numbers.
type style struct {
	point byte // '.' or ','
	// commasGroup is set when `1,016` is a thousand, as in a column that has decimal points.
	commasGroup bool
}

// styleOf works out a column's style from a sample of its cells.
func styleOf(cells []string) style {
	// For each mark: the cells in which it can only be the decimal one, could be
	// either, and can only group.
	var decimals, unsure, groups [256]int
	for _, cell := range cells {
		number := bytes.TrimRightFunc(trim([]byte(cell)), func(r rune) bool { return r < '0' || r > '9' })
		switch at := bytes.LastIndexAny(number, ".,"); {
		case at < 0:
		case !isGrouped(number):
			decimals[number[at]]++
		case bytes.IndexByte(number, number[at]) < at:
			groups[number[at]]++
		default:
			unsure[number[at]]++
		}
	}
	if decimals[','] > decimals['.'] || groups['.'] > 0 {
		return style{point: ','}
	}
	return style{point: '.', commasGroup: decimals['.']+unsure['.']+groups[','] > 0 || unsure[','] == 0}
}

// ungroup appends the number to out with a decimal point and no thousands separators.
func (s style) ungroup(out, number []byte) ([]byte, bool) {
	whole, fraction := number, []byte(nil)
	if at := s.decimalMark(number); at >= 0 {
		whole, fraction = number[:at], number[at+1:]
	}
	if !isGrouped(whole) && !allDigits(whole) || !allDigits(fraction) {
		return nil, false
	}
	for _, c := range whole {
		if isDigit(c) {
			out = append(out, c)
		}
	}
	return append(append(out, '.'), fraction...), true
}

// decimalMark returns the index of the number's decimal point or comma, or -1.
func (s style) decimalMark(number []byte) int {
	at := bytes.LastIndexAny(number, ".,")
	if at < 0 {
		return -1
	}
	mark := number[at]
	alone := !bytes.ContainsAny(number[:at], ".,")
	if !alone && bytes.IndexByte(number[:at], mark) >= 0 ||
		alone && isGrouped(number) && (mark == ',' && s.commasGroup || mark == '.' && s.point == ',') {
		return -1
	}
	return at
}

var groupMarks = []string{",", ".", " ", "'", "’", "\u00A0", "\u202F", "\xA0"}

// isGrouped reports whether b is digits in groups of three, as in 1,016.
func isGrouped(b []byte) bool {
	lead := 0
	for lead < len(b) && isDigit(b[lead]) {
		lead++
	}
	if lead == 0 || lead > 3 || lead == len(b) || b[0] == '0' {
		return false
	}
	for _, mark := range groupMarks {
		rest := b[lead:]
		for n := len(mark); len(rest) >= n+3 && string(rest[:n]) == mark && allDigits(rest[n:n+3]); {
			rest = rest[n+3:]
		}
		if len(rest) == 0 {
			return true
		}
	}
	return false
}
