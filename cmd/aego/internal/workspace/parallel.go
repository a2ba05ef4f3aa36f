package workspace

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/aego-tools/aego/aegofile"
)

// ForEach runs work on every file that the paths name, in parallel. It returns
// the results in the order of the paths, and apart from them, the failures.
func ForEach[R any](paths []string, work func(file string) (R, error)) (results []R, failures []error) {
	files, failures := Expand(paths)
	outcomes := make([]R, len(files))
	errs := make([]error, len(files))
	inParallel(len(files), func(i int) {
		outcomes[i], errs[i] = work(files[i])
	})
	for i, err := range errs {
		if err != nil {
			failures = append(failures, err)
		} else {
			results = append(results, outcomes[i])
		}
	}
	return results, failures
}

// inParallel calls work once with each number below count.
func inParallel(count int, work func(i int)) {
	var taken atomic.Int64
	worker := func() {
		for {
			i := int(taken.Add(1)) - 1
			if i >= count {
				return
			}
			work(i)
		}
	}
	// The caller is a worker too, so that a single file starts no thread.
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
}

// A documentCache loads and checks each path once, however many goroutines ask.
type documentCache struct {
	mutex   sync.Mutex
	entries map[string]*cachedDocument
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

func (c *documentCache) entry(path string) *cachedDocument {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries == nil {
		c.entries = map[string]*cachedDocument{}
	}
	if c.entries[path] == nil {
		c.entries[path] = &cachedDocument{}
	}
	return c.entries[path]
}
