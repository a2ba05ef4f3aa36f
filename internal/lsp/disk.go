package lsp

import (
	"context"
	"path/filepath"
	"time"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// This file reads the files beside a document in the background, so that a keystroke never
// waits for the disk. A check uses the last reading, and is made again when the next one ends.

// A diskState is where the reading for one document stands. One runs at a time.
type diskState struct {
	folder     *validate.Folder // of the last reading; to use it may wait for the disk
	isReading  bool
	isOutdated bool        // files may have changed since the last reading began
	isLacking  bool        // a check needed a file that has not been read
	timer      *time.Timer // of the next refresh
}

func (d *diskState) stopTimer() {
	if d.timer != nil {
		d.timer.Stop()
	}
}

// The least time between two refreshes that nothing asked for. Watchers only make them rarer,
// since they miss files outside the editor's workspace, and in some editors new folders.
const (
	unwatchedPause = 2 * time.Second
	watchedPause   = time.Minute
	// pausePerReading keeps those of a large project to a small share of one core.
	pausePerReading = 10
)

// watchedGlobs cover what a check reads. A folder that is moved is reported without its files.
var watchedGlobs = []string{
	"**/{assets,scenes,scripts,prefabs}",
	"**/{assets,scenes,scripts,prefabs}/**",
	"**/*.{aego,png}",
}

func (s *server) registerWatchers(struct{}) error {
	if !s.client.watchesFiles {
		return nil
	}
	r := registration{ID: "aego-files", Method: "workspace/didChangeWatchedFiles"}
	for _, glob := range watchedGlobs {
		r.Options.Watchers = append(r.Options.Watchers, watcher{Glob: glob})
	}
	params := registrationParams{Registrations: []registration{r}}
	call, err := s.conn.DispatchCall(context.Background(), "client/registerCapability", params)
	if err != nil {
		return err
	}
	go func() {
		refusal := call.Wait(context.Background(), nil)
		s.lock.Lock()
		defer s.lock.Unlock()
		s.isWatched = refusal == nil
	}()
	return nil
}

func (s *server) didChangeFiles(struct{}) error {
	for _, d := range s.documents {
		s.refresh(d)
	}
	return nil
}

// refresh has everything beside the document read again.
func (s *server) refresh(d *document) {
	d.disk.isOutdated = d.path != ""
	s.readDiskIfNeeded(d)
}

func (s *server) readDiskIfNeeded(d *document) {
	isNeeded := d.disk.isOutdated || d.disk.isLacking
	if !isNeeded || d.disk.isReading {
		return
	}
	kept := d.disk.folder
	if d.disk.isOutdated {
		kept = nil
	}
	d.disk.isReading = true
	d.disk.isOutdated = false
	file := d.file
	go func() {
		_, _ = s.guard("reading the disk", func() (reply, error) { // it logs a panic
			s.finishReading(d, s.readDisk(d, kept, file))
			return reply{}, nil
		})
	}()
}

// A reading is what was found beside a document.
type reading struct {
	folder        *validate.Folder
	view          *validate.Folder // of folder, for checks that must not wait
	savedEncoding []aegofile.Diagnostic
	took          time.Duration
	isAfresh      bool
}

// readDisk runs without the lock. It adds what a check of file, which may be nil, needs to folder, or if that is nil to a new one.
func (s *server) readDisk(d *document, folder *validate.Folder, file *aegofile.File) reading {
	began := time.Now()
	dir := s.openFolder(filepath.Dir(d.path))
	r := reading{folder: folder, isAfresh: folder == nil}
	if r.isAfresh {
		r.folder = validate.NewFolder(dir)
	}
	r.view = r.folder.ReadAhead(func() { d.disk.isLacking = true }) // the view is used under the lock
	if file != nil {
		validate.Check(file, validate.Options{Folder: r.folder})
	}
	r.savedEncoding = checkSavedEncoding(dir, filepath.Base(d.path))
	r.took = time.Since(began)
	return r
}

// finishReading publishes the diagnostics again, if the reading changes them.
func (s *server) finishReading(d *document, r reading) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !s.isOpen(d) {
		return
	}
	d.disk.isReading = false
	d.disk.isLacking = false
	d.disk.folder = r.folder
	d.folder = r.view
	d.savedEncoding = r.savedEncoding
	if r.isAfresh {
		s.scheduleRefresh(d, r.took)
	}
	s.logFailure("publishing", s.recheck(d))
	s.readDiskIfNeeded(d) // the text or the files may have changed meanwhile
}

func (s *server) scheduleRefresh(d *document, lastTook time.Duration) {
	pause := unwatchedPause
	if s.isWatched {
		pause = watchedPause
	}
	d.disk.stopTimer()
	d.disk.timer = time.AfterFunc(max(pause, pausePerReading*lastTook), func() {
		s.lock.Lock()
		defer s.lock.Unlock()
		if s.isOpen(d) {
			s.refresh(d)
		}
	})
}
