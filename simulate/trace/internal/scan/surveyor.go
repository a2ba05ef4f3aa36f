package scan

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/aego-tools/aego/simulate/trace/internal/ahead"
)

// A surveyor reads a scanner's text ahead of it, in chunks of whole lines. Each chunk is
// surveyed on a goroutine of its own, and then becomes the scanner's buffer with no copy.
type surveyor struct {
	wanted atomic.Pointer[likeness] // what chunks are surveyed for, from now on
	chunks *ahead.Queue[chunk]      // nil until the scanner next needs text
	inUse  *chunk                   // the one that is the scanner's buffer; nil if none is
}

type chunk struct {
	text []byte // has room for a window past its end

	surveying sync.WaitGroup
	like      *likeness
	quoteFree int
	survey
}

const chunkSize = 256 << 10

// surveyAhead has the text that is read from now on surveyed for lines like that.
func (s *Scanner) surveyAhead(like likeness) {
	if s.surveyor == nil {
		s.surveyor = &surveyor{}
	}
	like.opening = slices.Clone(like.opening)
	s.surveyor.wanted.Store(&like)
}

// surveyAt returns the lines from the scanner's place on, if they were surveyed for that likeness.
func (s *Scanner) surveyAt(like *likeness) (survey, bool) {
	if s.surveyor == nil || s.surveyor.inUse == nil || !like.equals(s.surveyor.inUse.like) {
		return survey{}, false
	}
	return s.surveyor.inUse.after(s.pos)
}

// Stop ends any reading ahead. The scanner must not be used after it.
func (s *Scanner) Stop() {
	if s.surveyor != nil && s.surveyor.chunks != nil {
		s.surveyor.chunks.Stop()
	}
}

// start reads r, whose text goes on from the unfinished line.
func (v *surveyor) start(r io.Reader, unfinished []byte) {
	v.chunks = ahead.Start(func(c *chunk) error {
		c.text = append(slices.Grow(c.text[:0], len(unfinished)+chunkSize+windowSize), unfinished...)
		n, err := readSome(r, c.text[len(c.text):][:chunkSize])
		c.text = c.text[:len(c.text)+n]
		unfinished = unfinished[:0]
		if end := bytes.LastIndexByte(c.text, '\n') + 1; end > 0 && err == nil {
			unfinished = append(unfinished, c.text[end:]...)
			c.text = c.text[:end]
		}
		c.like = v.wanted.Load()
		c.surveying.Go(c.surveyLines)
		return err
	})
}

// readSome fills the buffer, unless r fails or ends. Unlike io.ReadFull, it passes on r's own error.
func readSome(r io.Reader, buffer []byte) (filled int, err error) {
	for filled < len(buffer) && err == nil {
		var n int
		n, err = r.Read(buffer[filled:])
		filled += n
	}
	return filled, err
}

func (c *chunk) surveyLines() {
	c.quoteFree = bytes.IndexByte(c.text, '"')
	if c.quoteFree < 0 {
		c.quoteFree = len(c.text)
	}
	c.take(c.like, c.text[:c.quoteFree], 0, math.MaxInt, true)
}

// refillSurveyed is refill for a scanner that has a surveyor.
func (s *Scanner) refillSurveyed() {
	v := s.surveyor
	left := slices.Clone(s.buf[s.pos:s.end]) // the queue is about to take the buffer back
	if len(left) > MaxLine {
		s.overLong = true
		return
	}
	if v.chunks == nil {
		v.start(s.r, left)
		left = nil
	}
	next, err := v.chunks.Next()
	next.surveying.Wait()
	text := next.text
	v.inUse = next
	s.quoteFree = next.quoteFree
	if len(left) > 0 || cap(text) == 0 { // a row goes on from the last chunk, or reading was stopped
		text = slices.Grow(append(left, text...), windowSize)
		v.inUse = nil
		s.quoteFree = 0
	}
	s.buf = text[:len(text)+windowSize]
	s.pos = 0
	s.end = len(text)
	s.atEOF = errors.Is(err, io.EOF)
	if !s.atEOF {
		s.readErr = err
	}
}
