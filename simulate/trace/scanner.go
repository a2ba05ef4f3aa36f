package trace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
)

// Separators that are not a character of their own.
const (
	sepNone   = '\n' // a row is one cell
	sepSpaces = ' '  // runs of white space
)

// A scanner splits delimited text into rows of cells without allocating. Every
// CSV format is read through it. It skips blank lines and comments.
//
// It cuts rows a block at a time, in one tight loop, and then hands them out. A
// row that has quotes, or no line end, is a block of its own.
type scanner struct {
	r   io.Reader
	sep byte
	// need is how many leading cells of a row are wanted. The rest of a line is
	// passed over at the speed of a search for its end, and counts as one cell.
	need       int
	noComments bool // any text may open a row

	buf      []byte // valid up to end, with room to load a word past that
	pos, end int
	quote    int // no quote lies in buf[pos:quote]
	atEOF    bool
	nextLine int64 // the line at pos

	text    []byte  // what the block's bounds point into
	bounds  []int32 // for each row, where each cell starts, and where one more would
	rowEnds []int32 // into bounds
	handed  int     // rows of the block so far

	first, count int   // the current row's place in bounds, and its cells
	line         int64 // where it starts
	open         bool  // it has no line end
	scratch      []byte
	err          error
}

// allCells is the need of a scanner that wants whole rows.
const allCells = maxLine

// blockBounds keeps a block's bounds in the fastest cache.
const blockBounds = 2048

var (
	errLongLine  = errors.New("this line is longer than the limit of 16 MiB, so the file is not a table of frame times")
	errOpenQuote = errors.New(`a quote opens a cell on this line and is not closed; close it, or write a quote inside a cell as ""`)
)

func newScanner(r io.Reader, sep byte, size int) *scanner {
	return &scanner{r: r, sep: sep, need: allCells, buf: make([]byte, size+8), nextLine: 1}
}

// cell returns a cell of the current row, or nil if the row is shorter.
func (s *scanner) cell(i int) []byte {
	if uint(i) >= uint(s.count) {
		return nil
	}
	return s.text[s.bounds[s.first+i] : s.bounds[s.first+i+1]-1]
}

// from returns the current row from a cell on, with the separators.
func (s *scanner) from(i int) []byte {
	return s.text[s.bounds[s.first+i] : s.bounds[s.first+s.count]-1]
}

// next moves to the next row. At the end, or with s.err set, it returns false.
func (s *scanner) next() bool {
	if s.handed == len(s.rowEnds) && !s.nextBlock() {
		return false
	}
	s.first += s.count + 1
	s.count = int(s.rowEnds[s.handed]) - s.first - 1
	s.handed++
	s.line++
	return true
}

// pass moves over n rows of the block, to the last of them.
func (s *scanner) pass(n int) {
	if n > 0 {
		s.handed, s.line = s.handed+n-1, s.line+int64(n-1)
		s.first, s.count = int(s.rowEnds[s.handed-1])-1, 0
		s.next()
	}
}

func (s *scanner) nextBlock() bool {
	s.bounds, s.rowEnds, s.handed, s.first, s.count = s.bounds[:0], s.rowEnds[:0], 0, -1, 0
	for n := s.lineEnd(0); n >= 0; n = s.lineEnd(0) {
		if s.skips(s.buf[s.pos : s.pos+n]) {
			s.advance(n)
			continue
		}
		if s.quote <= s.pos+n {
			s.findQuote()
		}
		s.line = s.nextLine - 1
		if s.quote <= s.pos+n || s.sep == sepSpaces {
			return s.splitSlowly(n)
		}
		s.split(s.pos + bytes.LastIndexByte(s.buf[s.pos:s.quote], '\n') + 1)
		return true
	}
	return false
}

func (s *scanner) findQuote() {
	s.quote = s.end
	if i := bytes.IndexByte(s.buf[s.pos:s.end], '"'); i >= 0 {
		s.quote = s.pos + i
	}
}

// skips reports whether the line that starts the text is blank or a comment.
func (s *scanner) skips(line []byte) bool {
	return len(line) == 0 || line[0] == '\n' || line[0] == '\r' && (len(line) == 1 || line[1] == '\n') || !s.noComments && isComment(line)
}

// split cuts whole lines without quotes, up to limit, looking at eight bytes at a time.
func (s *scanner) split(limit int) {
	const low = 0x7F * ones
	buf, pos, bounds, seps := s.buf, s.pos, s.bounds, uint64(s.sep)*ones
	for pos < limit && len(bounds) < blockBounds && (buf[pos] >= '0' || !s.skips(buf[pos:limit])) {
		enough := len(bounds) + s.need
		bounds = append(bounds, int32(pos))
	row:
		for word := pos; ; word += 8 {
			w := binary.LittleEndian.Uint64(buf[word : word+8])
			x, y := w^seps, w^'\n'*ones
			// The high bit of each byte that is zero in x or in y.
			for found := ^((x&low+low|x)&(y&low+low|y) | low); found != 0; found &= found - 1 {
				if pos = word + bits.TrailingZeros64(found)>>3; buf[pos] == '\n' {
					break row
				}
				if bounds = append(bounds, int32(pos+1)); len(bounds) > enough {
					pos += bytes.IndexByte(buf[pos:limit], '\n')
					break row
				}
			}
		}
		end := pos + 1
		if buf[pos-1] == '\r' {
			end--
		}
		bounds = append(bounds, int32(end))
		s.rowEnds = append(s.rowEnds, int32(len(bounds)))
		pos++
	}
	s.text, s.pos, s.bounds = buf, pos, bounds
	s.nextLine += int64(len(s.rowEnds))
}

// advance moves past n bytes and the line end after them.
func (s *scanner) advance(n int) {
	s.nextLine++
	if s.pos += n + 1; s.pos > s.end {
		s.pos, s.open = s.end, true
	}
}

// skipLines moves past n lines, whatever they hold.
func (s *scanner) skipLines(n int64) {
	for range n {
		if end := s.lineEnd(0); end >= 0 {
			s.advance(end)
		}
	}
}

// lineEnd returns the distance from pos to the first line end at or after
// pos+from, reading as needed. It returns -1 if no line starts there.
func (s *scanner) lineEnd(from int) int {
	for searched := from; s.err == nil; {
		have := s.end - s.pos
		if searched < have {
			if n := bytes.IndexByte(s.buf[s.pos+searched:s.end], '\n'); n >= 0 {
				return searched + n
			}
			searched = have
		}
		switch {
		case s.atEOF && from < have:
			return have
		case s.atEOF:
			return -1
		}
		s.refill()
	}
	return -1
}

func (s *scanner) refill() {
	if s.pos > 0 {
		s.end, s.pos, s.quote = copy(s.buf, s.buf[s.pos:s.end]), 0, 0
	}
	if s.end == len(s.buf)-8 {
		if s.end > maxLine {
			s.line, s.err = s.nextLine, errLongLine
			return
		}
		s.buf = append(s.buf[:s.end:s.end], make([]byte, min(s.end, maxLine+2-s.end)+8)...)
	}
	n, err := s.r.Read(s.buf[s.end : len(s.buf)-8])
	s.end += n
	if s.atEOF = errors.Is(err, io.EOF); !s.atEOF {
		s.err = err
	}
}

// splitSlowly cuts a row that has quotes or is aligned with spaces. Its first
// line is n bytes long, and a quoted cell may carry it over more.
func (s *scanner) splitSlowly(n int) bool {
	first := s.nextLine
	for from, state := 0, (splitter{sep: s.sep, row: s.scratch[:0], bounds: append(s.bounds, 0)}); ; {
		done := state.feed(s.buf[s.pos+from : s.pos+n])
		if done && (from == 0 || !state.stray) {
			s.scratch, s.text, s.bounds = state.row, state.row, state.bounds
			s.rowEnds = append(s.rowEnds, int32(len(s.bounds)))
			s.advance(n)
			return true
		}
		from = n + 1
		if n = s.lineEnd(from); n < 0 || done {
			if s.err == nil || errors.Is(s.err, errLongLine) {
				s.line, s.err = first, errOpenQuote
			}
			return false
		}
		s.nextLine++
	}
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }
func isDigit(c byte) bool { return c-'0' <= 9 }

// isComment reports whether a line starts with `#` or `//`. A spreadsheet's
// error value, such as `#DIV/0!`, is a cell and no comment.
func isComment(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	if len(line) == 0 || line[0] != '#' {
		return bytes.HasPrefix(line, []byte("//"))
	}
	word, separated := line[1:], false
	if end := bytes.IndexAny(word, ",;|\t\r\n "); end >= 0 {
		word, separated = word[:end], word[end] > ' ' || word[end] == '\t'
	}
	isError := len(word) > 2 && bytes.ContainsAny(word[len(word)-1:], "!?") && bytes.Equal(word, bytes.ToUpper(word))
	tooNarrow := separated && len(word) > 1 && len(bytes.Trim(word, "#")) == 0
	return !isError && !tooNarrow && string(word) != "N/A" && string(word) != "NV"
}
