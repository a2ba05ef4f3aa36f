// Package progress keeps one line on a terminal that says how far slow work has come.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate"
)

const (
	// firstDelay keeps quick work from showing a line at all.
	firstDelay = time.Second
	interval   = 200 * time.Millisecond
	mebibyte   = 1 << 20
)

// A Line shows the progress of reading a trace and replaying it. The zero
// value shows nothing.
type Line struct {
	fileSize  atomic.Int64 // 0 if unknown
	bytesRead atomic.Int64
	run       atomic.Pointer[simulate.Run]
	stop      func()
}

// Start shows a line on the terminal until Stop.
func Start(terminal io.Writer) *Line {
	quit := make(chan struct{})
	done := make(chan struct{})
	line := &Line{stop: sync.OnceFunc(func() {
		close(quit)
		<-done
	})}
	go func() {
		defer close(done)
		line.redrawUntil(quit, terminal)
	}()
	return line
}

// Stop erases the line. It may be called more than once.
func (l *Line) Stop() {
	if l.stop != nil {
		l.stop()
	}
}

func (l *Line) redrawUntil(quit <-chan struct{}, terminal io.Writer) {
	width := 0 // of the longest text so far, which spaces must cover
	wait := firstDelay
	for {
		select {
		case <-quit:
			if width > 0 {
				fmt.Fprintf(terminal, "\r%*s\r", width, "")
			}
			return
		case <-time.After(wait):
			text := l.text()
			width = max(width, len(text))
			fmt.Fprintf(terminal, "\r%-*s", width, text)
			wait = interval
		}
	}
}

func (l *Line) text() string {
	var parts []string
	size := l.fileSize.Load()
	read := l.bytesRead.Load()
	switch {
	case size > 0:
		parts = append(parts, fmt.Sprintf("%d%% read", min(100*read/size, 100)))
	case read > 0:
		parts = append(parts, fmt.Sprintf("%d MiB read", read/mebibyte))
	}
	if run := l.run.Load(); run != nil {
		parts = append(parts, words.Plural(run.Progress(), "frame"))
	}
	return "working... " + strings.Join(parts, ", ")
}

// CountFrames has the line show how many frames the run has replayed.
func (l *Line) CountFrames(run *simulate.Run) { l.run.Store(run) }

// CountBytes returns r, and has the line show how much of it has been read.
func (l *Line) CountBytes(r io.Reader) io.Reader {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			l.fileSize.Store(info.Size())
		}
	}
	return &countingReader{source: r, total: &l.bytesRead}
}

type countingReader struct {
	source io.Reader
	total  *atomic.Int64
}

func (c *countingReader) Read(b []byte) (int, error) {
	n, err := c.source.Read(b)
	c.total.Add(int64(n))
	return n, err
}

// StopBefore returns w, which shares the terminal, with the line erased before
// anything is written to it.
func (l *Line) StopBefore(w io.Writer) io.Writer {
	return stoppingWriter{destination: w, line: l}
}

type stoppingWriter struct {
	destination io.Writer
	line        *Line
}

func (w stoppingWriter) Write(b []byte) (int, error) {
	w.line.Stop()
	return w.destination.Write(b)
}
