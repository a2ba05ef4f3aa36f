package rows

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/cpu"
)

// maxLine bounds a line, in bytes.
const maxLine = 16 << 20

// blockSize is how much text makes a block. Handing that much to another core costs little.
const blockSize = 256 << 10

var errLongLine = errors.New("this line is longer than the limit of 16 MiB, so the file is not a table of frame times")

// A cutter fills a block with the rows of its text. It keeps no state, so that
// several blocks can be cut at once.
type cutter interface{ cut(*Block) }

// A job is the cutting of one block.
type job struct {
	buffer []byte
	block  Block
	cutter cutter
	done   sync.WaitGroup
	_      cpu.CacheLinePad // or two cores that cut neighbouring jobs slow each other
}

// A lineReader splits a file into blocks of whole lines. It has the next few cut
// on other cores while its caller reads one.
type lineReader struct {
	file   *File
	r      io.Reader
	cutter cutter

	filling *job   // holds a line whose end has not been read
	queue   []*job // being cut, in order
	current *job   // with the caller
	spare   []*job
	err     error // what follows the queue

	rest []byte // what is left to cut of the current job's text
	line int64  // where that starts
}

// newLineReader starts after that many lines of the file's head.
func newLineReader(f *File, skip int64) *lineReader {
	return &lineReader{file: f, r: f.readerOf(afterLines(f.Head, skip)), filling: &job{}, line: skip + 1}
}

func afterLines(text []byte, count int64) []byte {
	for range count {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text
}

// next returns the next block. One whose cutter met a fault ends before it, and the fault comes next.
func (l *lineReader) next() (*Block, error) {
	if l.current != nil && l.current.block.fault != "" {
		return nil, ErrorAt(l.line, "%s", l.current.block.fault)
	}
	if l.current != nil && l.current.block.inQuotes && (len(l.rest) > maxLine || !l.extend()) {
		return nil, ErrorAt(l.line, openQuote)
	}
	if len(l.rest) == 0 {
		l.recycle(l.current)
		l.current = l.take()
		if l.current == nil {
			return nil, l.whyEnded()
		}
		l.rest = l.current.block.text
	}
	b := &l.current.block
	if l.current.cutter != l.cutter { // it was cut under an earlier header, or only in part
		b.text = l.rest
		l.cutter.cut(b)
	}
	l.current.cutter = nil
	b.firstLine = l.line
	l.line += int64(b.lines)
	l.rest = b.text[b.end:]
	return b, nil
}

func (l *lineReader) whyEnded() error {
	if errors.Is(l.err, errLongLine) {
		return ErrorAt(l.line, "%v", errLongLine)
	}
	return endOrReadError(l.err)
}

// extend joins the next block's text to what is left of the current one, and reports whether there was any.
func (l *lineReader) extend() bool {
	next := l.take()
	if next == nil {
		return false
	}
	j := l.current
	j.buffer = append(j.buffer[:0], l.rest...)
	j.buffer = append(j.buffer, next.block.text...)
	j.block.isOpen = next.block.isOpen
	l.rest = j.buffer
	l.recycle(next)
	return true
}

// peek returns the lines that come next, and whether they end the file. They are
// a block's worth, unless a live source is slow to give them.
func (l *lineReader) peek() (text []byte, isAll bool) {
	deadline := time.Now().Add(2 * moment)
	for len(l.rest) < blockSize/2 && (len(l.rest) == 0 || l.waitForBlock(deadline)) {
		if !l.extend() {
			return l.rest, true
		}
	}
	return l.rest, false
}

// take returns the next job once it is done, or nil at the end.
func (l *lineReader) take() *job {
	const mostCores = 6 // the loop over the rows could not keep up with more
	depth := min(runtime.GOMAXPROCS(0), mostCores) + 2
	for l.err == nil && (len(l.queue) == 0 || len(l.queue) < depth && l.file.WaitUntil(time.Time{})) {
		l.read()
	}
	if len(l.queue) == 0 {
		return nil
	}
	j := l.queue[0]
	l.queue = slices.Delete(l.queue, 0, 1)
	j.done.Wait()
	return j
}

func (l *lineReader) recycle(j *job) {
	if j != nil && cap(j.buffer) < 8*blockSize {
		l.spare = append(l.spare, j)
	}
}

// WaitUntil implements [Table].
func (l *lineReader) WaitUntil(deadline time.Time) bool {
	return len(l.rest) > 0 && !l.current.block.inQuotes || l.waitForBlock(deadline)
}

func (l *lineReader) waitForBlock(deadline time.Time) bool {
	for l.err == nil && len(l.queue) == 0 {
		if !l.file.WaitUntil(deadline) {
			return false
		}
		l.read()
	}
	return true
}

// read reads once, and starts a job if that ends a line.
func (l *lineReader) read() {
	j := l.filling
	before := len(j.buffer)
	j.buffer = slices.Grow(j.buffer, blockSize)
	n, err := l.r.Read(j.buffer[before : before+blockSize])
	j.buffer = j.buffer[:before+n]
	l.err = err

	j.block.isOpen = errors.Is(err, io.EOF) && len(j.buffer) > 0 && !bytes.HasSuffix(j.buffer, []byte("\n"))
	if j.block.isOpen {
		j.buffer = append(j.buffer, '\n')
	}
	lastEnd := bytes.LastIndexByte(j.buffer[before:], '\n')
	if lastEnd < 0 {
		if len(j.buffer) > maxLine {
			l.err = errLongLine
		}
		return
	}
	j.block.text = j.buffer[:before+lastEnd+1]
	l.filling = l.spareJob()
	l.filling.buffer = append(l.filling.buffer[:0], j.buffer[len(j.block.text):]...)
	j.cutter = l.cutter
	j.done.Go(func() { j.cutter.cut(&j.block) })
	l.queue = append(l.queue, j)
}

func (l *lineReader) spareJob() *job {
	if len(l.spare) == 0 {
		return &job{buffer: make([]byte, 0, blockSize+blockSize/8)}
	}
	j := l.spare[len(l.spare)-1]
	l.spare = l.spare[:len(l.spare)-1]
	return j
}
