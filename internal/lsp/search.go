package lsp

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/schema"
)

// A project is a project file and its scripts. It holds copies of the editor's texts, so it needs no lock.
type project struct {
	file        buffer
	names       *nameIndex // of the project file; nil until that has been read
	folder      fs.FS      // nil if the project is not on disk
	openScripts []buffer   // every script that the editor has, since a link may put any of them in the project
}

// A search looks through a project for the action or context under a cursor.
type search struct {
	project
	name   inputName // the zero value if the cursor is on none
	cursor span      // the name's place, in the file that was asked about
}

// nameRequest is a request about a name, in a project file or in a script. It may read the disk.
// Elsewhere in a script the result is null, since that is for the script language's own server.
func (s *server) nameRequest(handle func(search, queryParams) (reply, error)) method {
	return request(func(p queryParams) (reply, error) {
		if d := s.documents[p.TextDocument.URI]; d != nil && d.file != nil {
			found := search{project: s.projectOf(d)}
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
		candidates := s.projectsAbove(script)
		return reply{later: func() (reply, error) {
			owner, err := loadFirst(candidates)
			if err != nil {
				return reply{}, err
			}
			return handle(search{project: owner, name: at.inputName, cursor: cursor}, p)
		}}, nil
	})
}

// projectOf returns the project whose file is the open document d.
func (s *server) projectOf(d *document) project {
	found := s.newProject(d.buffer)
	found.names = indexNames(d.file, d.values())
	return found
}

// newProject returns a project whose names are not indexed yet.
func (s *server) newProject(file buffer) project {
	found := project{file: file}
	if file.path != "" {
		found.folder = s.openFolder(filepath.Dir(file.path))
	}
	for _, uri := range slices.Sorted(maps.Keys(s.scripts)) {
		found.openScripts = append(found.openScripts, *s.scripts[uri])
	}
	return found
}

// projectsAbove returns the projects that the script would belong to, if they exist, nearest first.
func (s *server) projectsAbove(script *buffer) []project {
	var projects []project
	folder := filepath.Dir(script.path)
	uri := script.uri
	fromFolder := filepath.Base(script.path)
	for filepath.Dir(folder) != folder {
		fromFolder = filepath.Base(folder) + "/" + fromFolder
		folder = filepath.Dir(folder)
		uri = uri[:max(strings.LastIndexByte(uri, '/'), 0)]
		if game.IsScriptPath(fromFolder) {
			projects = append(projects, s.projectAt(filepath.Join(folder, workspace.ProjectFile), sibling(uri, workspace.ProjectFile)))
		}
	}
	return projects
}

// projectAt returns the project whose file is at path, with the editor's text if that is open.
func (s *server) projectAt(path, uri string) project {
	for _, d := range s.documents {
		if d.path == path && d.file != nil {
			return s.projectOf(d)
		}
	}
	return s.newProject(buffer{uri: uri, path: path, text: newText(nil, s.client.encoding)})
}

// loadFirst returns the first of the candidates that exists, with its names indexed.
func loadFirst(candidates []project) (project, error) {
	for _, candidate := range candidates {
		err := candidate.load()
		if err == nil {
			return candidate, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return project{}, fmt.Errorf("cannot read %s: %w", candidate.file.path, err)
		}
	}
	return project{}, fmt.Errorf("this script belongs to no project; it must be in the `scripts` folder beside a %s", workspace.ProjectFile)
}

// load reads the project file and indexes its names, unless that is done already.
func (p *project) load() error {
	if p.names != nil {
		return nil
	}
	src, err := readWithoutBOM(p.folder, workspace.ProjectFile)
	if err != nil {
		return err
	}
	f, err := workspace.Parse(src)
	if err != nil {
		return err
	}
	p.file.text = newText(f.Source, p.file.encoding)
	p.names = indexNames(f, schema.Resolve(f, workspace.Folder(p.file.path)))
	return nil
}
