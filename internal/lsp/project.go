package lsp

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/workspace"
)

// A home is the folder of a document, or of the project file above a game's file. The zero value is none.
type home struct {
	path string
	uri  string // it ends in a slash
}

// A gameFile is an open script, scene or other file of a game.
type gameFile struct {
	buffer
	whereabouts           // zero until the disk has been asked
	indexes     *sync.Map // of this text's *game.File, by its path in a project
}

type whereabouts struct {
	home     home
	realPath string
}

// index returns the uses in the text. It reads each text once, however often the game is checked.
func (f gameFile) index(path string) *game.File {
	index, isKnown := f.indexes.Load(path)
	if !isKnown {
		index = game.Read(path, f.src)
		f.indexes.Store(path, index)
	}
	return index.(*game.File)
}

// A project is what the server knows of the home of some open files.
type project struct {
	home

	reading    job
	isOutdated bool         // files may have changed since the last read began
	timer      *time.Timer  // starts the next read
	saved      *savedFiles  // nil until the first read ends
	view       *game.Folder // of the saved files; it never waits for the disk

	checking  job
	spans     knownSpans               // of the last check, and used by that job alone
	published map[string]publishParams // the diagnostics of the game's files, by URI
}

// updateProjects keeps a project for the home of each open file, and no other. It checks each again.
func (s *server) updateProjects() {
	homes := map[string]home{}
	for _, d := range s.documents {
		homes[d.ownFolder().path] = d.ownFolder()
	}
	for _, f := range s.gameFiles {
		homes[f.home.path] = f.home
	}
	delete(homes, "")
	for path, p := range s.projects {
		if _, isNeeded := homes[path]; !isNeeded {
			p.stopTimer()
			delete(s.projects, path)
			s.publishGame(p, nil)
		}
	}
	for path, h := range homes {
		if s.projects[path] == nil {
			s.addProject(h)
		}
	}
	s.checkGames()
}

func (s *server) addProject(h home) {
	p := &project{home: h}
	p.reading.prepare = func() func() { return s.prepareRead(p) }
	p.checking.prepare = func() func() { return s.prepareCheck(p) }
	s.projects[h.path] = p
	s.refresh(p)
}

func (s *server) isKept(p *project) bool { return s.projects[p.path] == p }

func (s *server) documentsIn(p *project) []*document {
	return slices.DeleteFunc(slices.Collect(maps.Values(s.documents)), func(d *document) bool { return d.ownFolder().path != p.path })
}

// prepareLocating is the job that finds the project of each open file of a game.
func (s *server) prepareLocating() func() {
	files := s.openTexts().gameFiles
	return func() {
		for i, f := range files {
			files[i].whereabouts = locate(f.buffer)
		}
		s.lock.Lock()
		defer s.lock.Unlock()
		for _, f := range files {
			if open := s.gameFiles[f.uri]; open != nil {
				open.whereabouts = f.whereabouts
			}
		}
		s.updateProjects()
	}
}

// locate asks the disk where a game's file belongs: to the nearest project file above it.
func locate(b buffer) whereabouts {
	if b.path == "" {
		return whereabouts{}
	}
	found := whereabouts{realPath: realPath(b.path)}
	for h := b.ownFolder(); filepath.Dir(h.path) != h.path; h = h.parent() {
		if _, err := os.Stat(filepath.Join(h.path, workspace.ProjectFile)); err == nil {
			found.home = h
			break
		}
	}
	return found
}

// realPath follows the links in a path. A file that is not saved yet has none.
func realPath(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	return target
}
