package scan

import "bytes"

// A Skimmer takes one cell from each of the lines that follow a row and are like it, without
// cutting their other cells. In a wide table that is several times quicker.
//
// A line is alike if it opens with the same fixed cells, has as many cells, and holds no quote.
type Skimmer struct {
	Fixed  int // how many cells
	Wanted int // the index of the cell to take, from Fixed up

	cells [][]byte
	ends  []int // of their lines, in the scanner's buffer
}

// Look returns the cells of at most that many lines, of those that have been read. They are valid
// until the next row. There are none unless the current row is the last of its block.
func (k *Skimmer) Look(s *Scanner, rows *Rows, most int) [][]byte {
	k.cells = k.cells[:0]
	k.ends = k.ends[:0]
	if !rows.EndsBlock() || !rows.block.Unsifted || k.Wanted >= rows.count || s.quoteFree <= s.pos {
		return nil
	}
	block := &rows.block
	opening := block.Text[block.Bounds[rows.first]:block.Bounds[rows.first+k.Fixed]]
	separators := rows.count - k.Fixed - 1
	sep := []byte{s.sep}
	text := s.buf[:s.quoteFree]
	for at := s.pos; len(k.cells) < most && bytes.HasPrefix(text[at:], opening); {
		at += len(opening)
		length := bytes.IndexByte(text[at:], '\n')
		if length < 0 || bytes.Count(text[at:at+length], sep) != separators {
			break
		}
		k.cells = append(k.cells, cellOf(text[at:at+length], s.sep, k.Wanted-k.Fixed))
		at += length + 1
		k.ends = append(k.ends, at)
	}
	return k.cells
}

// cellOf takes a line that has a cell of that index.
func cellOf(line []byte, sep byte, index int) []byte {
	for range index {
		line = line[bytes.IndexByte(line, sep)+1:]
	}
	if end := bytes.IndexByte(line, sep); end >= 0 {
		return line[:end]
	}
	return bytes.TrimSuffix(line, []byte("\r"))
}

// Pass moves the scanner over the first n lines that Look gave. If they were enough to be
// worth the look, the next block is short, so that skimming can soon go on.
func (k *Skimmer) Pass(s *Scanner, n int) {
	const worthwhile = 8
	if n == 0 {
		return
	}
	s.pos = k.ends[n-1]
	s.line += int64(n)
	s.wantsShortBlock = n >= worthwhile
}

// shortBlockEnd returns the end of the line after the one that ends at first, if that is within limit.
func (s *Scanner) shortBlockEnd(first, limit int) int {
	s.wantsShortBlock = false
	return first + bytes.IndexByte(s.buf[first:limit], '\n') + 1
}
