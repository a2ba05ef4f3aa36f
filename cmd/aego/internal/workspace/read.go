package workspace

import (
	"cmp"
	"io"
	"os"
	"runtime/debug"
	"sync"

	"github.com/aego-tools/aego/aegofile"
)

// A Loader reads the files of one command. It is safe for concurrent use.
type Loader struct {
	// Stdin is read for the path [Stdin].
	Stdin io.Reader
	// StdinPath, if not empty, is the file that Stdin stands for.
	StdinPath string

	// Replays often share a project or a scenario, so Prepare reads each once.
	projects, scenarios documentCache
}

// Load reads and parses the file at path.
func (l *Loader) Load(path string) (*Document, error) {
	if path == Stdin {
		return loadStream(l.Stdin, cmp.Or(l.StdinPath, StdinName))
	}
	raw, err := Read(path)
	if err != nil {
		return nil, err
	}
	return parse(path, raw, false)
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
	raw, err := readLimited(r, name)
	if err != nil {
		return nil, err
	}
	return parse(name, raw, true)
}

// Read returns a file's bytes, but no more than it takes to see that it is too large.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Explain("read", path, err)
	}
	defer f.Close()
	return readLimited(f, path)
}

func readLimited(r io.Reader, name string) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, aegofile.MaxSize+1))
	return raw, Explain("read", name, err)
}

const (
	// largeFile is the size, in bytes, above which parsing takes memory worth limiting.
	largeFile = aegofile.MaxSize / 8
	// heapLimit is a little over the 300 MiB that the densest file at the size limit needs.
	heapLimit = 320 << 20
)

// limitHeap has garbage collected early. The collector would otherwise let the
// heap grow to twice what a large file needs.
var limitHeap = sync.OnceFunc(func() {
	current := debug.SetMemoryLimit(-1) // a negative limit only asks
	debug.SetMemoryLimit(min(current, heapLimit))
})
