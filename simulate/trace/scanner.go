package trace

import (
	"bytes"
	"errors"
	"io"
	"math/bits"
	"slices"
)

// Separators that are not a character of their own.
const (
	sepNone   = '\n' // a row is one cell
	sepSpaces = ' '  // runs of white space
)

// A scanner splits delimited text into rows of cells without allocating. Every
// CSV format is read through it. It skips blank lines and comments.
//
// It finds the delimiters of a block of lines at a time, and then hands the rows
// out. A row that has quotes, or no line end, is a block of its own.
type scanner struct {
	r          io.Reader
	sep        byte
	noComments bool // any text may open a row

	buf      []byte // valid up to end, with room for a window past that
	pos, end int
	quote    int // no quote lies in buf[pos:quote]
	atEOF    bool
	nextLine int64 // the line at pos

	text    []byte  // what the block's bounds point into
	bounds  []int32 // where each cell starts, and where one more would
	rowEnds []int32 // the index in bounds of what follows each row
	handed  int     // rows of the block so far

	first, count int   // the current row's place in bounds, and its cells
	line         int64 // where it starts
	open         bool  // it has no line end
	unquoted     bool  // it is a copy, with its quotes taken out
	scratch      []byte
	err          error
}

// blockSize keeps a block and its bounds in the fastest cache.
const blockSize = 8 << 10

var (
	errLongLine  = errors.New("this line is longer than the limit of 16 MiB, so the file is not a table of frame times")
	errOpenQuote = errors.New(`a quote opens a cell on this line and is not closed; close it, or write a quote inside a cell as ""`)
)

func newScanner(r io.Reader, sep byte, size int) *scanner {
	return &scanner{r: r, sep: sep, buf: make([]byte, size+windowSize), nextLine: 1}
}

// between returns the text from one bound up to the delimiter before another,
// without the CR of a CRLF.
func between(text []byte, start, next int32) []byte {
	if next--; next > start && text[next-1] == '\r' {
		next--
	}
	return text[start:next]
}

// cell returns a cell of the current row, or nil if the row is shorter.
func (s *scanner) cell(i int) []byte {
	if uint(i) >= uint(s.count) {
		return nil
	}
	return s.cells(i, i+1)
}

// cells returns the cells from i up to j, which the current row has, with their separators.
func (s *scanner) cells(i, j int) []byte {
	return between(s.text, s.bounds[s.first+i], s.bounds[s.first+j])
}

// next moves to the next row. At the end, or with s.err set, it returns false.
func (s *scanner) next() bool {
	for s.handed < len(s.rowEnds) || s.nextBlock() {
		s.first += s.count
		s.count = int(s.rowEnds[s.handed]) - s.first
		s.handed++
		s.line++
		if s.text[s.bounds[s.first]] >= '0' || s.unquoted || !s.skips(s.cells(0, s.count)) {
			return true
		}
	}
	return false
}

// pass moves over n rows of the block.
func (s *scanner) pass(n int) {
	s.handed, s.line = s.handed+n, s.line+int64(n)
	s.first, s.count = int(s.rowEnds[s.handed-1]), 0
}

func (s *scanner) nextBlock() bool {
	s.rowEnds, s.handed, s.first, s.count = s.rowEnds[:0], 0, 0, 0
	for n := s.lineEnd(0); n >= 0; n = s.lineEnd(0) {
		if s.quote <= s.pos+n {
			s.findQuote()
		}
		s.line, s.unquoted = s.nextLine-1, s.quote <= s.pos+n || s.sep == sepSpaces
		limit := min(s.pos+n+1, s.end)
		if !s.unquoted {
			limit = max(limit, s.pos+bytes.LastIndexByte(s.buf[s.pos:min(s.quote, s.pos+blockSize)], '\n')+1)
		}
		switch {
		case mendLineEnds(s.buf[s.pos:limit]):
			continue
		case !s.unquoted:
			s.split(limit)
			return true
		case !s.skips(between(s.buf, int32(s.pos), int32(s.pos+n+1))):
			return s.splitSlowly(n)
		}
		s.advance(n)
	}
	return false
}

// mendLineEnds turns each lone CR into LF, and reports whether there was one.
// Files are joined, so they can turn up after the head has shown none.
func mendLineEnds(lines []byte) (mended bool) {
	if crs := bytes.Count(lines, []byte("\r")); crs == 0 || crs == bytes.Count(lines, []byte("\n")) && bytes.HasSuffix(lines, []byte("\r\n")) {
		return false
	}
	for i, c := range lines[:len(lines)-1] {
		if c == '\r' && lines[i+1] != '\n' && lines[i+1] != '\r' {
			lines[i], mended = '\n', true
		}
	}
	return mended
}

func (s *scanner) findQuote() {
	s.quote = s.end
	if i := bytes.IndexByte(s.buf[s.pos:s.end], '"'); i >= 0 {
		s.quote = s.pos + i
	}
}

// skips reports whether a line is blank or a comment.
func (s *scanner) skips(line []byte) bool { return len(line) == 0 || !s.noComments && isComment(line) }

// split cuts whole lines without quotes, up to limit.
func (s *scanner) split(limit int) {
	s.bounds = slices.Grow(s.bounds[:0], limit-s.pos+1)[:limit-s.pos+1]
	s.rowEnds = slices.Grow(s.rowEnds, blockSize+2)[:blockSize+2]
	s.bounds[0] = int32(s.pos)
	cells, rows := 0, 0
	for window := s.pos; window < limit; window += windowSize {
		w := (*[windowSize]byte)(s.buf[window:])
		found := findDelimiters(w, s.sep) &^ (^uint64(0) << (limit - window))
		cells, rows = s.record(w, int32(window), found, cells, rows)
	}
	s.text, s.pos, s.rowEnds = s.buf, limit, s.rowEnds[:rows]
	s.nextLine += int64(rows)
}

// record notes the delimiters found in a window, and returns the counts of cells and rows so far.
// Inlined, its loop would lose its registers to the calls around it.
//
//go:noinline
func (s *scanner) record(w *[windowSize]byte, offset int32, found uint64, cells, rows int) (int, int) {
	for bounds := s.bounds; found != 0; found &= found - 1 {
		at := bits.TrailingZeros64(found) % windowSize
		cells++
		if bounds[cells] = offset + int32(at) + 1; w[at] == '\n' {
			s.rowEnds[rows] = int32(cells)
			rows++
		}
	}
	return cells, rows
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
	if s.end == len(s.buf)-windowSize {
		if s.end > maxLine {
			s.line, s.err = s.nextLine, errLongLine
			return
		}
		s.buf = append(s.buf[:s.end:s.end], make([]byte, min(s.end, maxLine+2-s.end)+windowSize)...)
	}
	n, err := s.r.Read(s.buf[s.end : len(s.buf)-windowSize])
	s.end += n
	if s.atEOF = errors.Is(err, io.EOF); !s.atEOF {
		s.err = err
	}
}

// splitSlowly cuts a row that has quotes or is aligned with spaces. Its first
// line is n bytes long, and a quoted cell may carry it over more.
func (s *scanner) splitSlowly(n int) bool {
	first := s.nextLine
	for from, state := 0, (splitter{sep: s.sep, row: s.scratch[:0], bounds: append(s.bounds[:0], 0)}); ; {
		done := state.feed(s.buf[s.pos+from : s.pos+n])
		if done && (from == 0 || !state.stray) {
			s.scratch, s.text, s.bounds = state.row, state.row, state.bounds
			s.rowEnds = append(s.rowEnds, int32(len(s.bounds)-1))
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
