package lsp

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// A scope is a project file and its scripts. It holds copies of the editor's texts, so it needs no lock.
type scope struct {
	project buffer
	names   *nameIndex // of the project file; nil until that has been read
	folder  fs.FS      // nil if the project is not on disk
	open    []buffer   // every script that the editor has, since a link may make any the project's
}

// A search is for the action or context under a cursor.
type search struct {
	scope
	name   inputName // the zero value if the cursor is on none
	cursor span      // the name's place, in the file that was asked about
}

// nameQuery is a request about a name, in a project file or in a script. It may read the disk.
// In a script, only a name has an answer, since the rest is for another server.
func (s *server) nameQuery(handle func(search, queryParams) (reply, error)) method {
	return request(func(p queryParams) (reply, error) {
		if d := s.documents[p.TextDocument.URI]; d != nil && d.file != nil {
			found := search{scope: s.scopeOf(d)}
			at := found.names.at(d.offset(p.Position))
			found.name = at.inputName
			found.cursor = d.span(at.inner)
			return reply{later: func() (reply, error) { return handle(found, p) }}, nil
		}
		script := s.scripts[p.TextDocument.URI]
		if script == nil {
			return reply{}, nil
		}
		at, isName := useInScriptAt(script.src, script.offset(p.Position))
		if !isName {
			return reply{}, nil
		}
		cursor := script.span(at.inner)
		candidates := s.scopesAbove(script)
		return reply{later: func() (reply, error) {
			home, err := firstThatExists(candidates)
			if err != nil {
				return reply{}, err
			}
			return handle(search{scope: home, name: at.inputName, cursor: cursor}, p)
		}}, nil
	})
}

func (s *server) scopeOf(d *document) scope {
	found := s.unreadScope(d.buffer)
	found.names = indexNames(d.file, d.values())
	return found
}

func (s *server) unreadScope(project buffer) scope {
	found := scope{project: project}
	if project.path != "" {
		found.folder = s.openFolder(filepath.Dir(project.path))
	}
	for _, uri := range slices.Sorted(maps.Keys(s.scripts)) {
		found.open = append(found.open, *s.scripts[uri])
	}
	return found
}

// scopesAbove returns the projects that the script would belong to, if they exist, nearest first.
func (s *server) scopesAbove(script *buffer) []scope {
	var scopes []scope
	folder := filepath.Dir(script.path)
	uri := script.uri
	fromFolder := filepath.Base(script.path)
	for filepath.Dir(folder) != folder {
		fromFolder = filepath.Base(folder) + "/" + fromFolder
		folder = filepath.Dir(folder)
		uri = uri[:max(strings.LastIndexByte(uri, '/'), 0)]
		if validate.IsScriptPath(fromFolder) {
			scopes = append(scopes, s.scopeAt(filepath.Join(folder, workspace.ProjectFile), sibling(uri, workspace.ProjectFile)))
		}
	}
	return scopes
}

// scopeAt takes the editor's text of the project file, if it has one.
func (s *server) scopeAt(path, uri string) scope {
	for _, d := range s.documents {
		if d.path == path && d.file != nil {
			return s.scopeOf(d)
		}
	}
	return s.unreadScope(buffer{uri: uri, path: path, text: newText(nil, s.client.encoding)})
}

func firstThatExists(candidates []scope) (scope, error) {
	for _, candidate := range candidates {
		err := candidate.readProject()
		if err == nil {
			return candidate, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return scope{}, fmt.Errorf("cannot read %s: %w", candidate.project.path, err)
		}
	}
	return scope{}, fmt.Errorf("this script belongs to no project; it must be in the `scripts` folder beside a %s", workspace.ProjectFile)
}

func (c *scope) readProject() error {
	if c.names != nil {
		return nil
	}
	src, err := readWithoutBOM(c.folder, workspace.ProjectFile)
	if err != nil {
		return err
	}
	f, err := workspace.Parse(src)
	if err != nil {
		return err
	}
	c.project.text = newText(f.Source, c.project.encoding)
	c.names = indexNames(f, schema.Resolve(f, workspace.Folder(c.project.path)))
	return nil
}

// inScripts returns the uses of the name. It reads the scripts afresh, but takes those
// that the editor has open as they are there.
func (s search) inScripts() ([]location, error) {
	if s.folder == nil {
		return nil, nil
	}
	scripts, err := s.scripts()
	if err != nil {
		return nil, fmt.Errorf("cannot search every script: %w; make it readable, or move it out of the project", err)
	}
	var found []location
	for _, script := range scripts {
		for _, use := range usesInScript(script.src, s.name) {
			found = append(found, script.location(use))
		}
	}
	return found, nil
}

// scripts returns the project's open scripts, and the others that use the name. A file comes once
// however many links lead to it, or an editor would apply an edit twice, or to another text.
func (s search) scripts() ([]buffer, error) {
	saved, err := listSavedScripts(s.folder)
	if err != nil {
		return nil, err
	}
	var scripts []buffer
	var taken []fs.FileInfo
	for _, script := range s.open {
		file, _ := os.Stat(script.path) // nil if it has not been saved yet
		_, isInFolder := scriptPath(filepath.Dir(s.project.path), script.path)
		if isInFolder || slices.ContainsFunc(saved, func(other savedScript) bool { return os.SameFile(file, other.info) }) {
			scripts = append(scripts, script)
			taken = append(taken, file)
		}
	}
	for _, script := range saved {
		if slices.ContainsFunc(taken, func(file fs.FileInfo) bool { return os.SameFile(file, script.info) }) {
			continue
		}
		src, err := readWithoutBOM(s.folder, script.path)
		if err != nil {
			return nil, err
		}
		if isUTF16(src) {
			return nil, fmt.Errorf("%s is saved as UTF-16, not as UTF-8", script.path)
		}
		if len(usesInScript(src, s.name)) > 0 {
			scripts = append(scripts, buffer{uri: sibling(s.project.uri, script.path), text: newText(src, s.project.encoding)})
			taken = append(taken, script.info)
		}
	}
	return scripts, nil
}

// scriptPath returns a file's path from a project's folder, and whether that makes it one of its scripts.
func scriptPath(folder, file string) (string, bool) {
	relative, err := filepath.Rel(folder, file)
	path := filepath.ToSlash(relative)
	return path, err == nil && validate.IsScriptPath(path)
}
