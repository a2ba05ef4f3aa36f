package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate"
)

// A progress keeps one line on a terminal's stderr, once work has taken a second.
type progress struct {
	size, read atomic.Int64 // bytes of the file; size is 0 if unknown
	run        atomic.Pointer[simulate.Run]
	stop       func() // erases the line; it may be called more than once
}

func (a *app) startProgress() *progress {
	p := &progress{stop: func() {}}
	if !isTerminal(a.stderr) {
		return p
	}
	quit, done := make(chan struct{}), make(chan struct{})
	p.stop = sync.OnceFunc(func() {
		close(quit)
		<-done
	})
	go func() {
		defer close(done)
		shown := 0
		for wait := time.Second; ; wait = 200 * time.Millisecond {
			select {
			case <-quit:
				if shown > 0 {
					fmt.Fprintf(a.stderr, "\r%*s\r", shown, "")
				}
				return
			case <-time.After(wait):
				line := p.line()
				shown = max(shown, len(line))
				fmt.Fprintf(a.stderr, "\r%-*s", shown, line)
			}
		}
	}()
	return p
}

func (p *progress) line() string {
	var parts []string
	if size := p.size.Load(); size > 0 {
		parts = append(parts, fmt.Sprintf("%d%% read", min(100*p.read.Load()/size, 100)))
	} else if read := p.read.Load(); read > 0 {
		parts = append(parts, fmt.Sprintf("%d MiB read", read>>20))
	}
	if run := p.run.Load(); run != nil {
		parts = append(parts, aegofile.Plural(run.Progress(), "frame"))
	}
	return "working... " + strings.Join(parts, ", ")
}

// watch returns r, counting what is read from it.
func (p *progress) watch(r io.Reader) io.Reader {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			p.size.Store(info.Size())
		}
	}
	return &countingReader{r, &p.read}
}

type countingReader struct {
	io.Reader
	total *atomic.Int64
}

func (c *countingReader) Read(b []byte) (int, error) {
	n, err := c.Reader.Read(b)
	c.total.Add(int64(n))
	return n, err
}

// A quietingWriter ends the progress line before output reaches the same terminal.
type quietingWriter struct {
	io.Writer
	progress *progress
}

func (w quietingWriter) Write(b []byte) (int, error) {
	w.progress.stop()
	return w.Writer.Write(b)
}
