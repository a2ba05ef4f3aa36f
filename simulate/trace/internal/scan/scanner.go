package scan

import (
	"bytes"
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace/internal/fault"
)

// Delimiters are the characters that separate cells, in the order to try them.
// The comma is last, as it may be a decimal one.
const Delimiters = "\t;|,"

// Separators that are not a character of their own.
const (
	NoSeparator = '\n' // a row is one cell
	Spaces      = ' '  // runs of white space
)

// MaxLine bounds a line, in bytes.
const MaxLine = 16 << 20

// blockSize keeps a block and its bounds in the fastest cache.
const blockSize = 8 << 10

// LongLine returns the fault of a line that is over MaxLine.
func LongLine(line int64) error {
	return fault.At(line, "this line is longer than the limit of 16 MiB, so the file is not a table of frame times")
}

// A Scanner is the [Source] of delimited text. Plain lines are cut in place, many
// at a time. A row that has quotes, is aligned with spaces or has no line end is
// copied into a block of its own.
type Scanner struct {
	// IsComment tells the lines that are no rows, and whose quotes mean nothing.
	IsComment func(line []byte) bool

	r   io.Reader
	sep byte

	buf       []byte // has room for a window past end
	pos, end  int    // buf[pos:end] is read, and not cut yet
	quoteFree int    // buf[pos:quoteFree] is known to hold no quote
	line      int64  // the line at pos
	scratch   []byte // the text of a copied row

	wantsShortBlock bool      // see Skimmer.Pass
	surveyor        *surveyor // nil unless a Skimmer has asked for one

	atEOF    bool
	overLong bool  // a line is over MaxLine
	readErr  error // of r
}

// NewScanner returns a scanner whose buffer starts at size bytes.
func NewScanner(r io.Reader, sep byte, size int) *Scanner {
	return &Scanner{IsComment: IsComment, r: r, sep: sep, buf: make([]byte, size+windowSize), line: 1}
}

// SkipLines moves past n lines, whatever they hold.
func (s *Scanner) SkipLines(n int64) {
	for range n {
		if length := s.lineLength(0); length >= 0 {
			s.passLine(length)
		}
	}
}

// HasBlock implements [Source].
func (s *Scanner) HasBlock() bool { return s.atEOF || bytes.IndexByte(s.buf[s.pos:s.end], '\n') >= 0 }

// Resume takes back the rows that are ahead in rows, whose source is s, and will
// cut all that follows the current row at sep.
func (s *Scanner) Resume(rows *Rows, sep byte) {
	block, rowEnds, first := rows.Ahead()
	if len(rowEnds) > 0 { // so it was cut in place
		s.pos = int(block.Bounds[first])
		s.line = rows.Line() + 1
		block.RowEnds = block.RowEnds[:rows.handed]
	}
	s.sep = sep
}

// Following returns the whole lines that come next, up to about size bytes, and
// whether they end the file. It reads only if mayRead is set, and the current row
// is then no longer valid. It must follow a call of Resume.
func (s *Scanner) Following(size int, mayRead bool) (lines []byte, isAll bool) {
	for mayRead && s.end-s.pos < size && !s.atEOF && s.readErr == nil && !s.overLong {
		s.refill()
	}
	lines = s.buf[s.pos:min(s.end, s.pos+size)]
	if s.atEOF && s.pos+len(lines) == s.end {
		return lines, true
	}
	return lines[:bytes.LastIndexByte(lines, '\n')+1], false
}

// NextBlock implements [Source].
func (s *Scanner) NextBlock(b *Block) error {
	for {
		length := s.lineLength(0)
		if length < 0 {
			return s.whyEnded()
		}
		limit, isPlain := s.blockEnd(length)
		if mendLineEnds(s.buf[s.pos:limit]) {
			continue
		}
		if isPlain {
			s.cutInPlace(b, limit)
			return nil
		}
		if !isSkipped(Cut(s.buf, int32(s.pos), int32(s.pos+length+1)), s.IsComment) {
			return s.cutCopy(b, length)
		}
		s.passLine(length)
	}
}

func (s *Scanner) whyEnded() error {
	switch {
	case s.overLong:
		return LongLine(s.line)
	case s.readErr != nil:
		return s.readErr
	}
	return io.EOF
}

// blockEnd returns where the block ends whose first line is that long, and
// whether it can be cut in place.
func (s *Scanner) blockEnd(length int) (limit int, isPlain bool) {
	lineEnd := s.pos + length
	if s.quoteFree <= lineEnd {
		s.findQuote()
	}
	limit = min(lineEnd+1, s.end)
	if s.quoteFree <= lineEnd || s.sep == Spaces {
		return limit, false
	}
	if s.wantsShortBlock {
		return s.shortBlockEnd(limit, max(limit, min(s.quoteFree, s.pos+blockSize))), true
	}
	plain := s.buf[s.pos:min(s.quoteFree, s.pos+blockSize)]
	return max(limit, s.pos+bytes.LastIndexByte(plain, '\n')+1), true
}

func (s *Scanner) findQuote() {
	s.quoteFree = s.end
	if i := bytes.IndexByte(s.buf[s.pos:s.end], '"'); i >= 0 {
		s.quoteFree = s.pos + i
	}
}

// mendLineEnds turns each lone CR into LF, and reports whether there was one.
// Files get joined, so lone CRs can turn up after the head has shown none.
func mendLineEnds(lines []byte) (mended bool) {
	returns := bytes.Count(lines, []byte("\r"))
	if returns == 0 {
		return false
	}
	if returns == bytes.Count(lines, []byte("\n")) && bytes.HasSuffix(lines, []byte("\r\n")) {
		return false
	}
	for i, c := range lines[:len(lines)-1] {
		if c == '\r' && lines[i+1] != '\n' && lines[i+1] != '\r' {
			lines[i] = '\n'
			mended = true
		}
	}
	return mended
}

// cutInPlace makes a block of the whole lines up to limit, which hold no quotes.
func (s *Scanner) cutInPlace(b *Block, limit int) {
	findCells(b, s.buf, s.pos, limit, s.sep)
	b.Line = s.line
	b.Unsifted = true
	b.Open = false
	s.pos = limit
	s.line += int64(len(b.RowEnds))
}

// cutCopy makes a block of one row. Its first line is that long, and a quoted
// cell may carry it over more.
func (s *Scanner) cutCopy(b *Block, length int) error {
	firstLine := s.line
	row := splitter{sep: s.sep, text: s.scratch[:0], bounds: append(b.Bounds[:0], 0)}
	for from := 0; ; {
		isWhole := row.feed(s.buf[s.pos+from : s.pos+length])
		// Text after a quote that closes on a later line shows that the two were no pair.
		if isWhole && from > 0 && row.stray {
			return openQuote(firstLine)
		}
		if isWhole {
			break
		}
		from = length + 1
		length = s.lineLength(from)
		switch {
		case s.readErr != nil:
			return s.readErr
		case length < 0:
			return openQuote(firstLine)
		}
		s.line++
	}
	s.scratch = row.text
	*b = Block{
		Text:    row.text,
		Bounds:  row.bounds,
		RowEnds: append(b.RowEnds[:0], int32(len(row.bounds)-1)),
		Line:    firstLine,
		Open:    s.pos+length == s.end,
	}
	s.passLine(length)
	return nil
}

func openQuote(line int64) error {
	return fault.At(line, `a quote opens a cell on this line and is not closed; close it, or write a quote inside a cell as ""`)
}

// passLine moves past that many bytes, and the line end after them.
func (s *Scanner) passLine(length int) {
	s.line++
	s.pos = min(s.pos+length+1, s.end)
}

// lineLength returns the distance from pos to the first line end at or after
// pos+from, reading as needed. It returns -1 if no line starts there.
func (s *Scanner) lineLength(from int) int {
	searched := from
	for s.readErr == nil && !s.overLong {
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

// refill moves what is left to the front of the buffer, and reads more behind it.
func (s *Scanner) refill() {
	if s.surveyor != nil {
		s.refillSurveyed()
		return
	}
	if s.pos > 0 {
		s.end = copy(s.buf, s.buf[s.pos:s.end])
		s.pos = 0
		s.quoteFree = 0
	}
	if isFull := s.end == len(s.buf)-windowSize; isFull {
		if s.end > MaxLine {
			s.overLong = true
			return
		}
		grown := make([]byte, min(2*s.end, MaxLine+len("\r\n"))+windowSize)
		copy(grown, s.buf[:s.end])
		s.buf = grown
	}
	n, err := s.r.Read(s.buf[s.end : len(s.buf)-windowSize])
	s.end += n
	s.atEOF = errors.Is(err, io.EOF)
	if !s.atEOF {
		s.readErr = err
	}
}
