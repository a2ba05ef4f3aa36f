package cell

import "bytes"

// A Style is how a column writes its numbers. It matters only for a cell such as
// `1,016`, whose mark could be a decimal one or a thousands separator.
type Style struct {
	// Point is '.' or ','. In a column of whole numbers it is noPoint, and either mark is read as a decimal one.
	Point byte
	// commasGroup is set when `1,016` is a thousand, as in a column that has decimal points.
	commasGroup bool
}

// noPoint is a byte that no number has.
const noPoint = 0xFF

// Points is the style of a program's own output, such as JSON.
var Points = Style{Point: '.'}

// Counts is the style of a counter, in which a comma can only separate thousands.
var Counts = Style{Point: '.', commasGroup: true}

// IsWhole reports whether the column holds whole numbers, so that nothing shows what a mark means.
func (s Style) IsWhole() bool { return s.Point == noPoint }

// markCounts counts the cells whose last mark is a point, or those where it is a comma.
type markCounts struct {
	decimal  int // it can only be the decimal mark, as in 16,7
	grouping int // it can only separate thousands, as in 1,016,000
	unsure   int // it could be either, as in 1,016
}

// StyleOf works out a column's style from a sample of its cells.
func StyleOf(cells []string) Style {
	var points, commas markCounts
	for _, text := range cells {
		number := withoutUnit([]byte(text))
		at := bytes.LastIndexAny(number, ".,")
		switch {
		case at < 0:
		case number[at] == '.':
			points.add(number, at)
		default:
			commas.add(number, at)
		}
	}
	sure := points.decimal + commas.decimal
	marked := sure + points.unsure + commas.unsure
	switch {
	case points.grouping > 0:
		return Style{Point: ','}
	case commas.grouping > 0:
		return Counts
	case 10*marked < len(cells), sure == 0 && 2*marked < len(cells): // a stray cell sets no style
		return Style{Point: noPoint}
	case commas.decimal > points.decimal, points.decimal == 0 && commas.unsure > points.unsure:
		return Style{Point: ','}
	}
	return Counts
}

// IsAmbiguous reports whether a cell's one mark could be a decimal one or a
// thousands separator, and is not the style's own decimal mark.
func (s Style) IsAmbiguous(text []byte) bool {
	number := withoutUnit(text)
	at := len(number) - len(",000")
	return at > 0 && number[at] != s.Point && bytes.IndexAny(number, ".,") == at && IsGrouped(number)
}

func withoutUnit(text []byte) []byte {
	for len(text) > 0 && !IsDigit(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	if len(text) > 0 && !IsDigit(text[0]) {
		return Trim(text)
	}
	return text
}

func (m *markCounts) add(number []byte, last int) {
	switch {
	case !IsGrouped(number):
		m.decimal++
	case bytes.IndexByte(number, number[last]) < last:
		m.grouping++
	default:
		m.unsure++
	}
}

// ungroup appends the number to out with a decimal point and no thousands separators.
func (s Style) ungroup(out, number []byte) ([]byte, bool) {
	whole := number
	var fraction []byte
	if at := s.decimalMark(number); at >= 0 {
		whole = number[:at]
		fraction = number[at+1:]
	}
	if !IsGrouped(whole) && !AllDigits(whole) || !AllDigits(fraction) {
		return nil, false
	}
	for _, c := range whole {
		if IsDigit(c) {
			out = append(out, c)
		}
	}
	out = append(out, '.')
	return append(out, fraction...), true
}

// decimalMark returns the index of the number's decimal point or comma, or -1.
func (s Style) decimalMark(number []byte) int {
	last := bytes.LastIndexAny(number, ".,")
	if last < 0 {
		return -1
	}
	mark := number[last]
	if isRepeated := bytes.IndexByte(number[:last], mark) >= 0; isRepeated {
		return -1
	}
	isAlone := !bytes.ContainsAny(number[:last], ".,")
	if isAlone && IsGrouped(number) && s.groupsWith(mark) {
		return -1
	}
	return last
}

func (s Style) groupsWith(mark byte) bool {
	if mark == ',' {
		return s.commasGroup
	}
	return s.Point == ','
}

// groupMarks separate thousands somewhere. The last is Windows-1252's no-break space.
var groupMarks = []string{",", ".", " ", "'", "’", "\u00A0", "\u202F", "\xA0"}

// IsGrouped reports whether b is digits in groups of three, as in 1,016.
func IsGrouped(b []byte) bool {
	lead := 0
	for lead < len(b) && IsDigit(b[lead]) {
		lead++
	}
	if lead == 0 || lead > 3 || lead == len(b) || b[0] == '0' {
		return false
	}
	for _, mark := range groupMarks {
		if isGroups(b[lead:], mark) {
			return true
		}
	}
	return false
}

// isGroups reports whether b is that mark and three digits, any number of times.
func isGroups(b []byte, mark string) bool {
	size := len(mark) + 3
	for len(b) >= size && string(b[:len(mark)]) == mark && AllDigits(b[len(mark):size]) {
		b = b[size:]
	}
	return len(b) == 0
}
