package scan

import (
	"bytes"
	"math"
	"slices"
)

// A Skimmer takes one number from each of the lines that follow a row and are like it, without
// cutting their other cells. In a wide table that is several times quicker.
//
// A line is alike if it opens with the same fixed cells, has as many cells, and holds no quote.
// After a long run of those, it has the scanner read ahead, and survey what it reads on other
// cores. So it suits only a table that is read to its end before it is used.
type Skimmer struct {
	// Aim is nil to take nothing.
	Aim *Aim

	found  survey // what Look gave last
	nearby survey // the room for that, where nothing was surveyed ahead
}

// An Aim says which cell to take. It must not change once it is in use.
type Aim struct {
	Fixed  int // how many cells
	Wanted int // the index of the cell to take, from Fixed up
	// Read returns a cell's number, or NaN to leave its line to the caller. Several goroutines call it.
	Read func(cell []byte) float64
}

// A likeness is what makes a line alike.
type likeness struct {
	*Aim
	opening    []byte
	separators int // after the opening
	sep        byte
}

func (l *likeness) equals(other *likeness) bool {
	return other != nil && l.Aim == other.Aim && l.separators == other.separators && l.sep == other.sep && bytes.Equal(l.opening, other.opening)
}

// A survey is some lines that follow one another.
type survey struct {
	ends    []int32   // in the scanner's buffer
	numbers []float64 // NaN for a line that is not alike
}

// Look returns the numbers of at most that many lines, of those that have been read. They are valid
// until the next row. There are none unless the current row is the last of its block.
func (k *Skimmer) Look(s *Scanner, rows *Rows, most int) []float64 {
	if k.Aim == nil || !rows.EndsBlock() || !rows.block.Unsifted || k.Aim.Wanted >= rows.count || s.quoteFree <= s.pos {
		return nil
	}
	block := &rows.block
	like := likeness{
		Aim:        k.Aim,
		opening:    block.Text[block.Bounds[rows.first]:block.Bounds[rows.first+k.Aim.Fixed]],
		separators: rows.count - k.Aim.Fixed - 1,
		sep:        s.sep,
	}
	var isSurveyed bool
	k.found, isSurveyed = s.surveyAt(&like)
	if !isSurveyed {
		k.nearby.take(&like, s.buf[:s.quoteFree], s.pos, most, false)
		k.found = k.nearby
		if len(k.found.ends) == most {
			s.surveyAhead(like)
		}
	}
	numbers := k.found.numbers[:min(len(k.found.numbers), most)]
	for i, number := range numbers {
		if math.IsNaN(number) {
			return numbers[:i]
		}
	}
	return numbers
}

// take surveys at most that many whole lines of text, from start. Unless goesOn, it stops at one that is not alike.
func (v *survey) take(like *likeness, text []byte, start, most int, goesOn bool) {
	ends := v.ends[:0]
	numbers := v.numbers[:0]
	for at := start; len(ends) < most; {
		length := bytes.IndexByte(text[at:], '\n')
		if length < 0 {
			break
		}
		number := like.numberOf(text[at : at+length])
		if math.IsNaN(number) && !goesOn {
			break
		}
		at += length + 1
		ends = append(ends, int32(at))
		numbers = append(numbers, number)
	}
	*v = survey{ends: ends, numbers: numbers}
}

// after returns the lines that follow the one which ends at that offset, and whether there are any.
func (v *survey) after(offset int) (survey, bool) {
	i, endsLine := slices.BinarySearch(v.ends, int32(offset))
	if !endsLine || i == len(v.ends)-1 {
		return survey{}, false
	}
	return survey{ends: v.ends[i+1:], numbers: v.numbers[i+1:]}, true
}

// numberOf returns NaN for a line that is not alike.
func (l *likeness) numberOf(line []byte) float64 {
	rest, opensAlike := bytes.CutPrefix(line, l.opening)
	if !opensAlike || bytes.Count(rest, []byte{l.sep}) != l.separators {
		return math.NaN()
	}
	for range l.Wanted - l.Fixed {
		rest = rest[bytes.IndexByte(rest, l.sep)+1:]
	}
	if end := bytes.IndexByte(rest, l.sep); end >= 0 {
		return l.Read(rest[:end])
	}
	return l.Read(bytes.TrimSuffix(rest, []byte("\r")))
}

// Pass moves the scanner over the first n lines that Look gave. If they were enough to be
// worth the look, the next block is short, so that skimming can soon go on.
func (k *Skimmer) Pass(s *Scanner, n int) {
	const worthwhile = 8
	if n == 0 {
		return
	}
	s.pos = int(k.found.ends[n-1])
	s.line += int64(n)
	s.wantsShortBlock = n >= worthwhile
}

// shortBlockEnd returns the end of the line after the one that ends at first, if that is within limit.
func (s *Scanner) shortBlockEnd(first, limit int) int {
	s.wantsShortBlock = false
	return first + bytes.IndexByte(s.buf[first:limit], '\n') + 1
}
