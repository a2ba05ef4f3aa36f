package trace

import "encoding/binary"

// windowSize is how many bytes are searched at once: one for each bit of a word.
const windowSize = 64

// ones has a 1 in each byte of a word.
const ones = 0x0101010101010101

// findDelimiters sets bit i for each byte i of the window that is sep or a line
// end. It has no branch, so cells of uneven length cost no mispredictions.
func findDelimiters(w *[windowSize]byte, sep byte) uint64 {
	seps := uint64(sep) * ones
	return findInWord(w[0:], seps) | findInWord(w[8:], seps)<<8 | findInWord(w[16:], seps)<<16 | findInWord(w[24:], seps)<<24 |
		findInWord(w[32:], seps)<<32 | findInWord(w[40:], seps)<<40 | findInWord(w[48:], seps)<<48 | findInWord(w[56:], seps)<<56
}

func findInWord(b []byte, seps uint64) uint64 {
	const low, gather = 0x7F * ones, 0x0002040810204081
	word := binary.LittleEndian.Uint64(b)
	// Both delimiters are ASCII. Where a byte equals neither, both sums carry into its high bit.
	x := word & low
	differs := ((x^seps)+low)&((x^('\n'*ones))+low) | word
	return (^differs &^ low) * gather >> 56
}
