package lsp

import "github.com/aego-tools/aego/internal/game"

// A query is a request that needs the whole game, with the file that it asks about.
type query struct {
	snapshot
	asked buffer
	path  string // of that file
}

// A freshness says which state of the disk a query needs.
type freshness int

const (
	lastRead  freshness = iota // the background's, if it has one
	rereading                  // the present one, since a use that is missed would break the game
)

// queryLater answers a request about an open file in the background. The result is null if the file is in no project.
func (s *server) queryLater(needs freshness, p queryParams, handle func(query, queryParams) (reply, error)) reply {
	uri := p.TextDocument.URI
	d := s.documents[uri]
	if d != nil && !d.isProjectFile() {
		alone := snapshot{client: s.client, projectText: d.buffer, projectFile: d.file, saved: &savedFiles{}}
		return answerWith(p, handle, func() query { return query{snapshot: alone, asked: alone.projectText} })
	}
	var h home
	if d != nil {
		h = d.ownFolder()
	}
	texts := s.openTexts()
	openFolder := s.openFolder
	known := map[string]*savedFiles{}
	if needs == lastRead {
		for path, project := range s.projects {
			known[path] = project.saved
		}
	}
	return answerWith(p, handle, func() query {
		var asked gameFile
		for i, f := range texts.gameFiles { // one may just have been opened
			texts.gameFiles[i].whereabouts = locate(f.buffer)
			if f.uri == uri {
				asked = texts.gameFiles[i]
				h = asked.home
			}
		}
		if h.path == "" {
			return query{}
		}
		saved := known[h.path]
		if saved == nil {
			dir := openFolder(h.path)
			saved = readSavedFiles(h, dir, game.NewFolder(dir))
		}
		g := texts.over(h, saved)
		if d != nil {
			return query{snapshot: g, asked: g.projectText}
		}
		paths := g.pathsOf(asked)
		if len(paths) == 0 {
			return query{}
		}
		return query{snapshot: g, asked: asked.buffer, path: paths[0]}
	})
}

func answerWith(p queryParams, handle func(query, queryParams) (reply, error), load func() query) reply {
	return reply{later: func() (reply, error) {
		q := load()
		if q.projectFile == nil {
			return reply{}, nil
		}
		return handle(q, p)
	}}
}
