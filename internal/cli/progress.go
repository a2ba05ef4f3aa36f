package cli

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
	// progressDelay is how long work must take before a line is shown.
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
	mebibyte         = 1 << 20
)

// A progressLine is one line on a terminal that shows how far reading and replaying
// a trace has come. The zero value shows nothing.
type progressLine struct {
	fileSize  atomic.Int64 // 0 if unknown
	bytesRead atomic.Int64
	run       atomic.Pointer[simulate.Run]
	stop      func()
}

// startProgress shows a progress line until it is erased, if stderr is a terminal.
func (a *app) startProgress() *progressLine {
	if !isTerminal(a.stderr) {
		return &progressLine{}
	}
	return newProgressLine(a.stderr)
}

func newProgressLine(terminal io.Writer) *progressLine {
	quit := make(chan struct{})
	done := make(chan struct{})
	line := &progressLine{stop: sync.OnceFunc(func() {
		close(quit)
		<-done
	})}
	go func() {
		defer close(done)
		line.redrawUntil(quit, terminal)
	}()
	return line
}

// erase removes the line for good. It may be called more than once.
func (l *progressLine) erase() {
	if l.stop != nil {
		l.stop()
	}
}

func (l *progressLine) redrawUntil(quit <-chan struct{}, terminal io.Writer) {
	width := 0 // of the longest text so far, which spaces must cover
	wait := progressDelay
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
			wait = progressInterval
		}
	}
}

func (l *progressLine) text() string {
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

// countFrames makes the line show how many frames the run has replayed.
func (l *progressLine) countFrames(run *simulate.Run) { l.run.Store(run) }

// countBytes returns r, and makes the line show how much of it has been read.
func (l *progressLine) countBytes(r io.Reader) io.Reader {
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

// eraseBefore wraps w, which shares the terminal, so that the line is erased before the first write.
func (l *progressLine) eraseBefore(w io.Writer) io.Writer {
	return erasingWriter{destination: w, line: l}
}

type erasingWriter struct {
	destination io.Writer
	line        *progressLine
}

func (w erasingWriter) Write(b []byte) (int, error) {
	w.line.erase()
	return w.destination.Write(b)
}
