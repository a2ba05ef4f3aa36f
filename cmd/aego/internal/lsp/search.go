package lsp

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/cmd/aego/internal/lsp/internal/names"
	"github.com/aego-tools/aego/cmd/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// A scope is a project file and its scripts. It holds copies of the editor's texts, so it needs no lock.
type scope struct {
	project buffer
	names   *names.Project    // of the project file; nil until that has been read
	folder  fs.FS             // nil if the project is not on disk
	open    map[string]buffer // the scripts that the editor has, by their paths from the folder
}

// A search is for the action or context under a cursor.
type search struct {
	scope
	name   names.Name // the zero value if the cursor is on none
	cursor span       // the name's place, in the file that was asked about
}

// nameQuery is a request about a name, in a project file or in a script. It may read the disk.
// In a script, only a name has an answer, since the rest is for another server.
func (s *server) nameQuery(handle func(search, queryParams) (reply, error)) method {
	return request(func(p queryParams) (reply, error) {
		if d := s.documents[p.TextDocument.URI]; d != nil && d.file != nil {
			found := search{scope: s.scopeOf(d)}
			at := found.names.At(d.offset(p.Position))
			found.name = at.Name
			found.cursor = d.span(at.Range)
			return reply{later: func() (reply, error) { return handle(found, p) }}, nil
		}
		script := s.scripts[p.TextDocument.URI]
		if script == nil {
			return reply{}, nil
		}
		at, isName := names.UseAt(script.src, script.offset(p.Position))
		if !isName {
			return reply{}, nil
		}
		cursor := script.span(at.Range)
		candidates := s.scopesAbove(script)
		return reply{later: func() (reply, error) {
			home, err := firstThatExists(candidates)
			if err != nil {
				return reply{}, err
			}
			return handle(search{scope: home, name: at.Name, cursor: cursor}, p)
		}}, nil
	})
}

func (s *server) scopeOf(d *document) scope {
	found := s.unreadScope(d.buffer)
	found.names = names.Read(d.file, d.values())
	return found
}

func (s *server) unreadScope(project buffer) scope {
	found := scope{project: project}
	if project.path != "" {
		folder := filepath.Dir(project.path)
		found.folder = s.openFolder(folder)
		found.open = s.openScripts(folder)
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
	src, err := names.ReadAsShown(c.folder, workspace.ProjectFile)
	if err != nil {
		return err
	}
	f, err := workspace.Parse(src)
	if err != nil {
		return err
	}
	c.project.text = newText(f.Source, c.project.encoding)
	c.names = names.Read(f, schema.Resolve(f, workspace.Folder(c.project.path)))
	return nil
}

// inScripts returns the uses of the name. It reads the scripts afresh, but takes those
// that the editor has open as they are there.
func (s search) inScripts() ([]location, error) {
	if s.folder == nil {
		return nil, nil
	}
	saved, err := names.ScriptsUsing(s.folder, s.name)
	if err != nil {
		return nil, fmt.Errorf("cannot search every script: %w; make it readable, or move it out of the project", err)
	}
	scripts := map[string]buffer{}
	for path, src := range saved {
		scripts[path] = buffer{uri: sibling(s.project.uri, path), text: newText(src, s.project.encoding)}
	}
	maps.Copy(scripts, s.open)
	var found []location
	for _, path := range slices.Sorted(maps.Keys(scripts)) {
		script := scripts[path]
		for _, use := range names.Uses(script.src, s.name) {
			found = append(found, script.location(use))
		}
	}
	return found, nil
}

// openScripts returns copies of those that belong to the project in folder, by their paths from it.
func (s *server) openScripts(folder string) map[string]buffer {
	open := map[string]buffer{}
	for _, script := range s.scripts {
		relative, err := filepath.Rel(folder, script.path)
		path := filepath.ToSlash(relative)
		if err == nil && validate.IsScriptPath(path) {
			open[path] = *script
		}
	}
	return open
}
