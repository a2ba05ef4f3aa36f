package workspace

import (
	"iter"
	"maps"
	"os"
	"runtime"
	"sync"

	"github.com/aego-tools/aego/aegofile"
)

// ForEach runs work on every file that the paths name, in parallel. It yields the failures
// to find files, and then each file's result or failure, in order.
//
// It works only a little ahead of its caller, so memory does not grow with the number of files.
// A tree takes far more memory than its text, so the files in progress add up to at most [aegofile.MaxSize].
func ForEach[R any](paths []string, work func(file string) (R, error)) iter.Seq2[R, error] {
	const filesPerCore = 8 // enough that no core waits for the caller
	return func(yield func(R, error) bool) {
		files, failures := Expand(paths)
		for _, err := range failures {
			if !yield(*new(R), err) {
				return
			}
		}
		if len(files) == 1 { // a single file needs no goroutine
			yield(work(files[0]))
			return
		}
		var started []*job[R]
		var bytes int64
		for len(files)+len(started) > 0 {
			for len(files) > 0 && len(started) < filesPerCore*runtime.GOMAXPROCS(0) {
				size := sizeOf(files[0])
				if bytes+size > aegofile.MaxSize {
					break
				}
				started = append(started, startJob(files[0], size, work))
				bytes += size
				files = files[1:]
			}
			first := started[0]
			started[0] = nil // so that its result can be freed
			started = started[1:]
			<-first.done
			bytes -= first.size
			if !yield(first.result, first.err) {
				return
			}
		}
	}
}

// A job is the work on one file.
type job[R any] struct {
	size   int64
	done   chan struct{}
	result R
	err    error
}

func startJob[R any](file string, size int64, work func(file string) (R, error)) *job[R] {
	j := &job[R]{size: size, done: make(chan struct{})}
	go func() {
		defer close(j.done)
		j.result, j.err = work(file)
	}()
	return j
}

// sizeOf returns how much of a file will be parsed, or 0 if that is not known.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return min(info.Size(), aegofile.MaxSize)
}

// A documentCache loads and checks each path once, however many goroutines ask.
type documentCache struct {
	mutex   sync.Mutex
	entries map[string]*cachedDocument
	latest  string // the path that was asked for last
}

// A cachedDocument is shared, and so are its diagnostics.
type cachedDocument struct {
	once        sync.Once
	document    *Document
	diagnostics []aegofile.Diagnostic
	err         error
}

func (c *documentCache) get(path string, load func(path string) (*Document, error)) (*Document, []aegofile.Diagnostic, error) {
	entry := c.entry(path)
	entry.once.Do(func() {
		entry.document, entry.err = load(path)
		if entry.err == nil {
			entry.diagnostics = entry.document.check()
		}
	})
	return entry.document, entry.diagnostics, entry.err
}

// keepLatest lets all other documents be freed.
func (c *documentCache) keepLatest() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	maps.DeleteFunc(c.entries, func(path string, _ *cachedDocument) bool { return path != c.latest })
}

func (c *documentCache) entry(path string) *cachedDocument {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries == nil {
		c.entries = map[string]*cachedDocument{}
	}
	if c.entries[path] == nil {
		c.entries[path] = &cachedDocument{}
	}
	c.latest = path
	return c.entries[path]
}
