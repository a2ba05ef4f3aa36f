package number

import (
	"bytes"
	"encoding/binary"
)

// A Fixed reads cells that are written like one that it has seen: with as many decimals, in eight bytes
// at most. Most logs write all their frames so, and knowing where the point is halves the work.
//
// A cell is the last eight bytes up to its end, as the lanes of one word. So its point is always in the same lane.
type Fixed struct {
	pattern  uint64 // '0' in each lane for a digit, and the very byte in each other
	exact    uint64 // the lanes of the point, and of the CR that ends a line
	whole    uint64 // the lanes before the point
	shortest uint   // a cell has a digit before its point
	endShift uint   // drops the CR's lane
	divisor  float64
}

// FixedLike returns the reader for cells like that one, which may end in a CR, and whether there is one.
// The cells are of that unit, and what it reads is seconds, under 1e8.
func FixedLike(cell []byte, point byte, unit Unit) (Fixed, bool) {
	digits, hasCR := bytes.CutSuffix(cell, []byte("\r"))
	d, isPlain := ParseDigits(digits, point)
	if !isPlain || len(cell) > 8 || !d.In(unit).IsSmall() {
		return Fixed{}, false
	}
	f := Fixed{pattern: '0' * eachByte, shortest: 1, divisor: powersOfTen[-d.In(unit).Exp]}
	fix := func(lane int, b byte) {
		f.pattern ^= uint64(b^'0') << (8 * lane)
		f.exact |= 0xFF << (8 * lane)
	}
	if hasCR {
		fix(7, '\r')
		f.endShift = 8
		f.shortest++
	}
	if at := bytes.IndexByte(cell, point); at >= 0 {
		lane := 8 - len(cell) + at
		fix(lane, point)
		f.whole = 1<<(8*lane) - 1
		f.shortest = uint(len(cell) - at + 1)
	}
	return f, true
}

// Read fills seconds from cells of text, up to the first that is written otherwise, and returns how many.
// The first cell begins at the first bound and ends a byte before the second. Each other is stride bounds on.
func (f Fixed) Read(seconds []float64, text []byte, bounds []int32, stride int) int {
	at := 0
	for i := range seconds {
		end := int(bounds[at+1]) - 1
		length := uint(end - int(bounds[at]))
		if length < f.shortest || length > 8 || end < 8 {
			return i
		}
		// XOR makes a digit 0 to 9, and an exact lane 0. The shifts clear the bytes before the cell.
		spare := (64 - 8*length) & 63
		lanes := (binary.LittleEndian.Uint64(text[end-8:end]) ^ f.pattern) >> spare << spare
		if overNine(lanes)|lanes&f.exact != 0 {
			return i
		}
		// The digits before the point move up a lane, over it.
		lanes = (lanes&f.whole<<8 | lanes&^f.whole) << (f.endShift & 63)
		seconds[i] = float64(int64(mergeDigits(lanes))) / f.divisor
		at += stride
	}
	return len(seconds)
}
