package rows

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/aego-tools/aego/simulate/trace/internal/cell"
)

const (
	firstHeadSize = 32 << 10
	// enoughHead ends the search for SampleRows where rows are wide, and for the frames of a log.
	enoughHead  = 1 << 20
	largestHead = maxLine + enoughHead
	// fewestLines are read however wide they are: a title, a header and a row.
	fewestLines = 3
)

// moment is how often a slow source's first rows are tried. A running game takes
// many seconds to write a whole sample, and its rows should show before that.
const moment = 400 * time.Millisecond

// A headReader fills in the head of a file.
type headReader struct {
	*File
	isEnough Enough
	started  time.Time
	tries    int
	isDone   bool // a slow source has given enough
}

func (h *headReader) read() error {
	if err := h.grow(); err != nil {
		return err
	}
	for h.needsMore() {
		if err := h.grow(); err != nil {
			return err
		}
	}
	if h.Whole && len(bytes.TrimSpace(h.Head)) == 0 {
		return Errorf("the file is empty; expected a frame time on each line, or a capture")
	}
	if err := h.checkLongLine(); err != nil {
		return err
	}
	h.Lines = headLines(h.Head, h.Whole)
	return nil
}

func (h *headReader) checkLongLine() error {
	var number int64
	for line := range bytes.Lines(h.Head) {
		number++
		if len(line) > maxLine+len("\r\n") {
			return ErrorAt(number, "%v", errLongLine)
		}
	}
	return nil
}

// needsMore reports whether the head lacks a sample of rows or, where rows
// are very wide, even the header and a row.
func (h *headReader) needsMore() bool {
	if h.Whole || h.isDone || len(h.Head) >= largestHead {
		return false
	}
	var lines, rows int
	var last []byte
	for line := range bytes.Lines(h.Head) {
		lines++
		last = line
		if !isEmptyLine(line) && !IsComment(line) {
			rows++
		}
	}
	if lines <= fewestLines { // JSON and lists are read without their lines being whole
		return !h.IsJSON() && !isLongList(last)
	}
	return len(h.Head) < enoughHead && (rows <= SampleRows || !endsInRows(h.Head))
}

// endsInRows reports whether the last whole lines are those of a table or of JSON. A log's frames may start much later.
func endsInRows(head []byte) bool {
	const few = 8
	end := bytes.LastIndexByte(head, '\n')
	for range few {
		start := bytes.LastIndexByte(head[:max(end, 0)], '\n') + 1
		line := cell.Trim(head[start:max(end, 0)])
		if !isObject(line) && !(Line{Text: string(line)}).IsData() {
			return false
		}
		end = start - 1
	}
	return true
}

// isLongList reports whether a line that has filled the head is nothing but numbers, or an array.
func isLongList(line []byte) bool {
	if len(line) < firstHeadSize/2 || bytes.HasSuffix(line, []byte("\n")) {
		return false
	}
	return line[0] == '[' || len(bytes.TrimLeft(line, "0123456789.,;+-eE \tmnsuµ")) == 0
}

// grow doubles the head, as far as the file goes.
func (h *headReader) grow() error {
	want := min(max(2*len(h.Head), firstHeadSize), largestHead)
	h.Head = slices.Grow(h.Head, want+utf8.UTFMax-len(h.Head))
	for len(h.Head) < want && !h.Whole && !h.isDone {
		if !h.hasMoreSoon() {
			h.isDone = h.isEnough(h.start(), time.Since(h.started))
			continue
		}
		n, err := h.pump.Read(h.Head[len(h.Head) : want+utf8.UTFMax])
		h.Head = h.Head[:len(h.Head)+n]
		h.Whole = errors.Is(err, io.EOF)
		// A reader of JSON may use what precedes a cut. It meets the same error after the head.
		h.isDone = isCutData(err) && h.IsJSON()
		if err != nil && !h.Whole && !h.isDone {
			return ReadError(err)
		}
	}
	return nil
}

// hasMoreSoon waits for input, but no longer than until the next try is due.
func (h *headReader) hasMoreSoon() bool {
	if h.pump.waitUntil(h.started.Add(time.Duration(h.tries+1) * moment)) {
		return true
	}
	h.tries = int(time.Since(h.started) / moment)
	return false
}

// start returns the whole lines so far, as if they were all of the file.
func (h *headReader) start() *File {
	lines := h.Head[:bytes.LastIndexByte(h.Head, '\n')+1]
	return &File{Head: lines, Whole: true, Lines: headLines(lines, true)}
}
