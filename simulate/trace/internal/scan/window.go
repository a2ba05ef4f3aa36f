package scan

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// windowSize is how many bytes are searched at once: one for each bit of a word.
const windowSize = 64

// eachByte times a byte gives a word with that byte in all eight places.
const eachByte = 0x0101010101010101

// findCells makes b the rows of text[start:limit], which are whole lines without
// quotes. The text must go on for a window past limit.
func findCells(b *Block, text []byte, start, limit int, sep byte) {
	// At worst every byte ends a cell. A block is one long line, or at most blockSize short ones.
	mostBounds := limit - start + 1
	const mostRows = blockSize + 2
	b.Text = text
	b.Bounds = slices.Grow(b.Bounds[:0], mostBounds)[:mostBounds]
	b.RowEnds = slices.Grow(b.RowEnds[:0], mostRows)[:mostRows]
	b.Bounds[0] = int32(start)
	var cells, rows int
	for offset := start; offset < limit; offset += windowSize {
		window := (*[windowSize]byte)(text[offset:])
		pastLimit := ^uint64(0) << (limit - offset) // no bit at all, but in the last window
		found := findDelimiters(window, sep) &^ pastLimit
		cells, rows = b.record(window, int32(offset), found, cells, rows)
	}
	b.RowEnds = b.RowEnds[:rows]
}

// record notes the delimiters found in a window, and returns the counts of cells and rows so far.
// Inlined, its loop would lose its registers to the calls around it.
//
//go:noinline
func (b *Block) record(window *[windowSize]byte, offset int32, found uint64, cells, rows int) (int, int) {
	bounds := b.Bounds
	for found != 0 {
		at := bits.TrailingZeros64(found) % windowSize // the remainder spares a bounds check
		cells++
		bounds[cells] = offset + int32(at) + 1
		if window[at] == '\n' {
			b.RowEnds[rows] = int32(cells)
			rows++
		}
		found &= found - 1 // clears the lowest bit that is set
	}
	return cells, rows
}

// findDelimiters sets bit i for each byte i of the window that is sep or a line
// end. It has no branch, so cells of uneven length cost no mispredictions.
func findDelimiters(window *[windowSize]byte, sep byte) uint64 {
	seps := uint64(sep) * eachByte
	return findInWord(window[0:], seps) |
		findInWord(window[8:], seps)<<8 |
		findInWord(window[16:], seps)<<16 |
		findInWord(window[24:], seps)<<24 |
		findInWord(window[32:], seps)<<32 |
		findInWord(window[40:], seps)<<40 |
		findInWord(window[48:], seps)<<48 |
		findInWord(window[56:], seps)<<56
}

// findInWord is findDelimiters for eight bytes, treated as eight lanes of one word.
//
// XOR with a delimiter makes a lane zero only where it matches. Adding 0x7F to
// seven bits then carries into the lane's top bit unless they are zero, and never
// into the next lane. Both delimiters are ASCII, so a byte whose own top bit is
// set is neither.
func findInWord(b []byte, seps uint64) uint64 {
	const (
		lowBits  = 0x7F * eachByte
		lineEnds = '\n' * eachByte
		// gather has a bit every 7 places. Multiplying by it moves the top bit of
		// lane i to bit 56+i, and no two of the partial products meet.
		gather = 0x0002040810204081
	)
	word := binary.LittleEndian.Uint64(b)
	ascii := word & lowBits
	isNeither := ((ascii^seps)+lowBits)&((ascii^lineEnds)+lowBits) | word
	return (^isNeither &^ lowBits) * gather >> 56
}
