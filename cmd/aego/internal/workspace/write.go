package workspace

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
)

// A Draft is the next content of a file. It takes the file's place only on Commit.
type Draft struct {
	file   *os.File
	path   string // as the user gave it
	target string // empty if file is the destination itself
}

// drafts are those that have a temporary file.
var drafts = struct {
	sync.Mutex
	open map[*Draft]bool
}{open: map[*Draft]bool{}}

// NewDraft starts to write path. A link is written through, and an existing file
// keeps its mode and owner. A device or a pipe is written directly.
func NewDraft(path string) (*Draft, error) {
	d := &Draft{path: path}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = d.createTemp(nil)
	case err != nil:
	case !old.Mode().IsRegular():
		d.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	case old.Mode().Perm()&0o200 == 0: // a rename would get round it
		return nil, fmt.Errorf("cannot write %s: the file is read-only; make it writable, or check it out", path)
	default:
		err = d.createTemp(old)
	}
	if err != nil {
		d.Discard()
		return nil, Explain("write", path, err)
	}
	return d, nil
}

func (d *Draft) createTemp(old fs.FileInfo) (err error) {
	cleanUpOnSignal()
	d.target = resolve(d.path)
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	drafts.Lock()
	defer drafts.Unlock()
	if d.file, err = os.OpenFile(filepath.Join(filepath.Dir(d.target), ".aego-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err != nil {
		return err
	}
	if drafts.open[d] = true; old == nil {
		return nil
	}
	keepOwner(d.file, old)
	return d.file.Chmod(mode) // the umask has had its say on the first
}

// resolve follows links, to a file that need not exist yet.
func resolve(path string) string {
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	link, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if !filepath.IsAbs(link) {
		link = filepath.Join(filepath.Dir(path), link)
	}
	return resolve(link) // Stat has ruled out a loop
}

func (d *Draft) Write(p []byte) (int, error) {
	n, err := d.file.Write(p)
	return n, Explain("write", d.path, err)
}

// Commit puts the draft in the file's place.
func (d *Draft) Commit() error {
	defer d.Discard()
	if d.target == "" {
		return Explain("write", d.path, d.file.Close())
	}
	err := d.file.Sync()
	if err == nil {
		err = d.file.Close()
	}
	if err == nil {
		err = os.Rename(d.file.Name(), d.target)
	}
	return Explain("write", d.path, err)
}

// Discard drops the draft, unless it is committed.
func (d *Draft) Discard() {
	drafts.Lock()
	defer drafts.Unlock()
	d.discard()
}

func (d *Draft) discard() {
	_ = d.file.Close() // it may be closed already, or nil
	if drafts.open[d] {
		delete(drafts.open, d)
		_ = os.Remove(d.file.Name()) // gone already if it was committed
	}
}

// cleanUpOnSignal has Ctrl-C drop every draft before the process ends. It starts
// threads, so commands that write nothing do without it.
var cleanUpOnSignal = sync.OnceFunc(func() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if s == os.Interrupt || !signal.Ignored(s) { // nohup ignores SIGHUP
			signal.Notify(signals, s)
		}
	}
	go func() {
		s, _ := (<-signals).(syscall.Signal)
		drafts.Lock() // for good, so that no other starts
		for d := range drafts.open {
			d.discard()
		}
		os.Exit(128 + int(s))
	}()
})

// Write replaces the content of the file at path.
func Write(path string, content []byte) error {
	d, err := NewDraft(path)
	if err != nil {
		return err
	}
	defer d.Discard()
	if _, err := d.Write(content); err != nil {
		return err
	}
	return d.Commit()
}
