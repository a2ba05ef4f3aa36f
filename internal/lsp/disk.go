package lsp

import (
	"context"
	"path/filepath"
	"time"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// This file reads the files beside a document in the background, so that a keystroke never
// waits for the disk. A check uses what was last read, and runs again when the next read ends.

// A diskState tracks the background reads for one document. Only one runs at a time.
type diskState struct {
	folder     *validate.Folder // from the last read; using it may wait for the disk
	isReading  bool
	isOutdated bool        // files may have changed since the last read began
	lacksFiles bool        // a check needed a file that has not been read
	timer      *time.Timer // starts the next refresh
}

func (d *diskState) stopTimer() {
	if d.timer != nil {
		d.timer.Stop()
	}
}

// The least time between two periodic refreshes. They go on even if the editor watches files,
// since watchers miss files outside its workspace, and in some editors new folders.
const (
	unwatchedPause = 2 * time.Second
	watchedPause   = time.Minute
	// The pause is also at least this many times as long as the last full read,
	// so that a large project takes a small share of one core.
	pauseFactor = 10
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

// refresh starts to read all the files beside the document again.
func (s *server) refresh(d *document) {
	d.disk.isOutdated = d.path != ""
	s.readDiskIfNeeded(d)
}

// readDiskIfNeeded starts a read if files have changed or a check lacked one, unless a read is running.
func (s *server) readDiskIfNeeded(d *document) {
	isNeeded := d.disk.isOutdated || d.disk.lacksFiles
	if !isNeeded || d.disk.isReading {
		return
	}
	folder := d.disk.folder
	if d.disk.isOutdated {
		folder = nil
	}
	d.disk.isReading = true
	d.disk.isOutdated = false
	file := d.file
	go func() {
		_, _ = s.catchPanic("reading the disk", func() (reply, error) { // it logs a panic
			s.finishRead(d, s.readDisk(d, folder, file))
			return reply{}, nil
		})
	}()
}

// diskContents is what one read found beside a document.
type diskContents struct {
	folder        *validate.Folder
	view          *validate.Folder // a view of folder that never waits for the disk
	savedEncoding []aegofile.Diagnostic
	took          time.Duration
	isFullRead    bool
}

// readDisk reads into folder what a check of file needs. A nil folder starts
// from nothing, and file may be nil. It runs without the lock.
func (s *server) readDisk(d *document, folder *validate.Folder, file *aegofile.File) diskContents {
	began := time.Now()
	dir := s.openFolder(filepath.Dir(d.path))
	r := diskContents{folder: folder, isFullRead: folder == nil}
	if r.isFullRead {
		r.folder = validate.NewFolder(dir)
	}
	r.view = r.folder.ReadAhead(func() { d.disk.lacksFiles = true }) // the view is used under the lock
	if file != nil {
		validate.Check(file, validate.Options{Folder: r.folder})
	}
	r.savedEncoding = checkSavedEncoding(dir, filepath.Base(d.path))
	r.took = time.Since(began)
	return r
}

// finishRead stores what was read, and publishes the diagnostics if that changes them.
func (s *server) finishRead(d *document, r diskContents) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !s.isOpen(d) {
		return
	}
	d.disk.isReading = false
	d.disk.lacksFiles = false
	d.disk.folder = r.folder
	d.folder = r.view
	d.savedEncoding = r.savedEncoding
	if r.isFullRead {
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
	d.disk.timer = time.AfterFunc(max(pause, pauseFactor*lastTook), func() {
		s.lock.Lock()
		defer s.lock.Unlock()
		if s.isOpen(d) {
			s.refresh(d)
		}
	})
}
