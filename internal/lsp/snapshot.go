package lsp

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/validate"
)

// openTexts are copies of what the editor has open, so they need no lock.
type openTexts struct {
	client       capabilities
	projectFiles map[string]document // by the path of the folder
	gameFiles    []gameFile          // all of them, since a link may put any in a project
}

func (s *server) openTexts() openTexts {
	texts := openTexts{client: s.client, projectFiles: map[string]document{}}
	for _, d := range s.documents {
		if d.isProjectFile() {
			texts.projectFiles[d.ownFolder().path] = *d
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(s.gameFiles)) {
		texts.gameFiles = append(texts.gameFiles, *s.gameFiles[uri])
	}
	return texts
}

// A snapshot is a game at one moment: its saved files, with the open ones laid over them.
// A path in it is from the project's folder, and is empty for the project file.
type snapshot struct {
	home        home
	client      capabilities
	projectText buffer
	projectFile *aegofile.File // nil if there is none
	saved       *savedFiles
	folder      *game.Folder
	unsaved     []*game.File
	open        map[string]buffer // by path
}

func (t openTexts) over(h home, saved *savedFiles) snapshot {
	g := snapshot{home: h, client: t.client, saved: saved, open: map[string]buffer{}}
	if d, isOpen := t.projectFiles[h.path]; isOpen {
		g.projectText = d.buffer
		g.projectFile = d.file
	} else if saved.projectFile != nil {
		g.projectText = buffer{uri: h.uriOf(workspace.ProjectFile), text: newText(saved.projectFile.Source, t.client.encoding)}
		g.projectFile = saved.projectFile
	}
	for _, f := range t.gameFiles {
		for _, path := range g.pathsOf(f) {
			g.open[path] = f.buffer
			g.unsaved = append(g.unsaved, f.index(path))
		}
	}
	g.folder = saved.folder.With(g.unsaved...)
	return g
}

// pathsOf returns the paths by which the game reaches an open file, saved or not.
func (g snapshot) pathsOf(f gameFile) []string {
	if paths := g.saved.paths[f.realPath]; paths != nil {
		return paths
	}
	relative, err := filepath.Rel(g.home.path, f.path)
	path := filepath.ToSlash(relative)
	if err != nil || f.home.path != g.home.path || game.FormatOf(path) == game.NoFormat {
		return nil
	}
	return []string{path}
}

// check returns the diagnostics that stand in the game's files.
func (g snapshot) check() []aegofile.Diagnostic {
	if g.projectFile == nil {
		return nil
	}
	return validate.CheckGame(g.projectFile, validate.Options{Folder: g.folder, FolderName: filepath.Base(g.home.path)})
}

// buffer returns the text that the ranges in a file refer to. It reads a file that is not open.
func (g snapshot) buffer(path string) (buffer, error) {
	if path == "" {
		return g.projectText, nil
	}
	if b, isOpen := g.open[path]; isOpen {
		return b, nil
	}
	src, err := g.folder.Source(path)
	shown := bytes.TrimPrefix(src, byteOrderMark)
	return buffer{uri: g.home.uriOf(path), hidden: len(src) - len(shown), text: newText(shown, g.client.encoding)}, err
}
