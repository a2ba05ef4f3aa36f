package workspace

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/aego-tools/aego/aegofile"
)

const (
	// stdinDevice is another name for [Stdin]. It is never written, even if it leads to a file.
	stdinDevice = "/dev/stdin"
	// writerTimeout is how long a named pipe may be without a writer.
	writerTimeout = time.Second
)

// A Loader reads the files of one command. Only Load is safe for concurrent use.
type Loader struct {
	// Stdin is read for the path [Stdin].
	Stdin io.Reader
	// StdinPath, if not empty, is the file that Stdin stands for.
	StdinPath string

	// Replays often share a project or a scenario, so Prepare reads each once.
	projects, scenarios documentCache
}

// A documentCache loads and checks each path once. Its zero value is empty.
type documentCache struct {
	entries map[string]cachedDocument
	latest  string // the path that was asked for last
}

// A cachedDocument is shared, and so are its diagnostics.
type cachedDocument struct {
	document    *Document
	diagnostics []aegofile.Diagnostic
	err         error
}

func (c *documentCache) get(path string, load func(path string) (*Document, error)) (*Document, []aegofile.Diagnostic, error) {
	if c.entries == nil {
		c.entries = map[string]cachedDocument{}
	}
	entry, ok := c.entries[path]
	if !ok {
		entry.document, entry.err = load(path)
		if entry.err == nil {
			entry.diagnostics = entry.document.check()
		}
		c.entries[path] = entry
	}
	c.latest = path
	return entry.document, entry.diagnostics, entry.err
}

// keepLatest lets all other documents be freed.
func (c *documentCache) keepLatest() {
	maps.DeleteFunc(c.entries, func(path string, _ cachedDocument) bool { return path != c.latest })
}

// Load reads and parses the file at path. A pipe or a device gives a Piped document.
func (l *Loader) Load(path string) (*Document, error) {
	switch path {
	case Stdin:
		return loadStream(l.Stdin, cmp.Or(l.StdinPath, StdinName))
	case stdinDevice:
		return loadStream(l.Stdin, path)
	}
	raw, kind, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, raw, !kind.IsRegular() || isDescriptor(path))
}

// IsPiped reports whether loading path would give a Piped document.
func IsPiped(path string) bool {
	return path == Stdin || path == stdinDevice || isSpecial(path) || isDescriptor(path)
}

// isDescriptor reports whether path names a stream that the shell opened for us,
// as it does for <(command).
func isDescriptor(path string) bool {
	dir := filepath.Dir(path)
	return dir == "/dev/fd" || dir == "/proc/self/fd"
}

// LoadProject loads the project file that [Find] finds for path.
func (l *Loader) LoadProject(path string) (*Document, error) {
	file, err := Find(path)
	if err != nil {
		return nil, err
	}
	return l.Load(file)
}

func loadStream(r io.Reader, name string) (*Document, error) {
	raw, err := readLimited(r, name, aegofile.MaxSize)
	if err != nil {
		return nil, err
	}
	return parse(name, raw, true)
}

// readFile returns a file's kind and its bytes, but no more than it takes to see that it is too large.
func readFile(path string) (raw []byte, kind fs.FileMode, err error) {
	file, err := openWithoutWaiting(path)
	if err != nil {
		return nil, 0, Explain("read", path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, 0, Explain("read", path, err)
	}
	kind = info.Mode().Type()
	if kind == fs.ModeNamedPipe && !isDescriptor(path) {
		raw, err = readNamedPipe(file, path)
	} else {
		raw, err = readLimited(file, path, aegofile.MaxSize)
	}
	return raw, kind, err
}

// checksumOf returns the SHA-256 of up to limit bytes of a file, without holding them.
func checksumOf(path string, limit int) (sum [sha256.Size]byte, err error) {
	file, err := openWithoutWaiting(path)
	if err != nil {
		return sum, Explain("read", path, err)
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(file, int64(limit)))
	return [sha256.Size]byte(hash.Sum(nil)), Explain("read", path, err)
}

// readNamedPipe reads a FIFO. One without a writer reads as empty, and its
// writer may be starting at the same moment as we are, so it gets a little time.
func readNamedPipe(pipe io.Reader, path string) ([]byte, error) {
	for range writerTimeout / pollInterval {
		raw, err := readLimited(pipe, path, aegofile.MaxSize)
		if err != nil || len(raw) > 0 {
			return raw, err
		}
		time.Sleep(pollInterval)
	}
	return nil, fmt.Errorf("cannot read %s: it is a pipe, and nothing writes to it; give a file, or - for stdin", path)
}

func readLimited(r io.Reader, name string, limit int) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	return raw, Explain("read", name, err)
}

const (
	// largeFile is the size, in bytes, above which parsing takes memory worth limiting.
	largeFile = aegofile.MaxSize / 8
	// parsingHeap is about twice what the tokens and the tree of the densest file at the size limit take.
	parsingHeap = 256 << 20
)

// LimitHeap makes the garbage collector run early once the heap nears that many bytes. The
// collector would otherwise let it grow to twice what is in use.
func LimitHeap(bytes int64) {
	current := debug.SetMemoryLimit(-1) // a negative limit only asks
	debug.SetMemoryLimit(min(current, bytes))
}
