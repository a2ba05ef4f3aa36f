package lsp

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/validate"
)

// This file reads a project's folder in the background, so that a keystroke never waits
// for the disk. A check uses what was last read, and runs again when the next read ends.

// savedFiles is what one read found in a folder.
type savedFiles struct {
	folder      *game.Folder        // using it may wait for the disk
	projectFile *aegofile.File      // nil if there is none that can be read
	paths       map[string][]string // by a file's real path, those by which the game reaches it
	isAlias     map[string]bool     // for each of those paths but the first
}

// byteOrderMark starts some saved files. Editors hide it, and count no position for it.
var byteOrderMark = []byte("\uFEFF")

// readSavedFiles reads the project file and the index of its game. It runs without the lock.
func readSavedFiles(h home, dir fs.FS, folder *game.Folder) *savedFiles {
	saved := &savedFiles{
		folder:      folder,
		projectFile: readProjectFile(dir),
		paths:       map[string][]string{},
		isAlias:     map[string]bool{},
	}
	for _, f := range saved.folder.Files() {
		target := realPath(filepath.Join(h.path, f.Path))
		saved.isAlias[f.Path] = saved.paths[target] != nil
		saved.paths[target] = append(saved.paths[target], f.Path)
	}
	return saved
}

// readProjectFile returns the project file as an editor would show it, or nil.
func readProjectFile(dir fs.FS) *aegofile.File {
	src := readStart(dir, workspace.ProjectFile, aegofile.MaxSize+1)
	f, err := workspace.Parse(bytes.TrimPrefix(src, byteOrderMark))
	if err != nil || src == nil {
		return nil
	}
	return f
}

// readStart returns up to n bytes of a regular file, or nil. Opening a pipe could hang.
func readStart(dir fs.FS, name string, n int64) []byte {
	if info, err := fs.Stat(dir, name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	saved, err := dir.Open(name)
	if err != nil {
		return nil
	}
	defer saved.Close()
	start, err := io.ReadAll(io.LimitReader(saved, n))
	if err != nil {
		return nil
	}
	return start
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
	"**/*.{aego,aeinput,png}",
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
	for _, p := range s.projects {
		s.refresh(p)
	}
	s.start(&s.locating) // a project file may have come or gone
	return nil
}

// refresh starts to read all the files of a project again.
func (s *server) refresh(p *project) {
	p.isOutdated = true
	s.start(&p.reading)
}

// prepareRead is the job that reads what the checks of a project need. Unless
// files have changed, it only adds to the last read what a check has missed.
func (s *server) prepareRead(p *project) func() {
	saved := p.saved
	isFullRead := p.isOutdated || saved == nil
	p.isOutdated = false
	files := map[*document]*aegofile.File{}
	for _, d := range s.documentsIn(p) {
		files[d] = d.file
	}
	dir := s.openFolder(p.path)
	return func() {
		began := time.Now()
		if saved == nil {
			saved = readSavedFiles(p.home, dir, game.NewFolder(dir))
		} else if isFullRead {
			saved = readSavedFiles(p.home, dir, saved.folder.Reread())
		}
		view := saved.folder.ReadAhead(func() { s.start(&p.reading) }) // the view is used under the lock
		encodings := map[*document][]aegofile.Diagnostic{}
		for d, file := range files {
			if file != nil {
				validate.Check(file, validate.Options{Folder: saved.folder})
			}
			encodings[d] = checkSavedEncoding(dir, filepath.Base(d.path))
		}

		s.lock.Lock()
		defer s.lock.Unlock()
		if !s.isKept(p) {
			return
		}
		p.saved = saved
		p.view = view
		for d, problems := range encodings {
			d.savedEncoding = problems
		}
		if isFullRead {
			s.scheduleRefresh(p, time.Since(began))
		}
		s.start(&p.checking)
	}
}

func (s *server) scheduleRefresh(p *project, lastTook time.Duration) {
	pause := unwatchedPause
	if s.isWatched {
		pause = watchedPause
	}
	p.stopTimer()
	p.timer = time.AfterFunc(max(pause, pauseFactor*lastTook), func() {
		s.lock.Lock()
		defer s.lock.Unlock()
		if s.isKept(p) {
			s.refresh(p)
		}
	})
}

func (p *project) stopTimer() {
	if p.timer != nil {
		p.timer.Stop()
	}
}
