package lsp

import (
	"cmp"
	"iter"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
)

// This file shows the diagnostics that stand in a game's scripts, scenes and recordings, open or not.

func (s *server) checkGames() {
	for _, p := range s.projects {
		if p.saved != nil { // otherwise the first read will
			s.start(&p.checking)
		}
	}
}

// prepareCheck is the job that checks a project's game. It checks its documents again too,
// since some of their rules depend on the game.
func (s *server) prepareCheck(p *project) func() {
	texts := s.openTexts()
	saved := p.saved
	return func() {
		g := texts.over(p.home, saved)
		found, spans := g.diagnostics(p.spans)
		p.spans = spans

		s.lock.Lock()
		defer s.lock.Unlock()
		if !s.isKept(p) {
			return
		}
		for _, d := range s.documentsIn(p) {
			d.folder = p.view.With(g.unsaved...)
		}
		if p.checking.isWanted {
			return
		}
		for _, d := range s.documentsIn(p) {
			s.logFailure("publishing", s.recheck(d))
		}
		s.publishGame(p, found)
	}
}

// knownSpans holds where diagnostics stand, so that a check need not read an unchanged file again.
type knownSpans map[fileRange]span

type fileRange struct {
	file *game.File
	aegofile.Range
}

// diagnostics returns what to publish, by URI, and the spans for the next check.
// A file that has changed since it was read is left to the next read.
func (g snapshot) diagnostics(known knownSpans) (map[string]publishParams, knownSpans) {
	byURI := map[string]publishParams{}
	spans := knownSpans{}
	for path, found := range byFile(g.check(), func(d aegofile.Diagnostic) string { return d.File }) {
		if g.saved.isAlias[path] {
			continue
		}
		params := publishParams{URI: g.home.uriOf(path)}
		if b, isOpen := g.open[path]; isOpen {
			params = publishParams{URI: b.uri, Version: b.version}
		}
		read := sync.OnceValues(func() (buffer, error) { return g.buffer(path) })
		for _, d := range found {
			key := fileRange{g.folder.File(path), d.Range}
			at, isKnown := known[key]
			if !isKnown {
				b, err := read()
				if err != nil {
					break
				}
				at = b.location(d.Range).Range
			}
			spans[key] = at
			params.Diagnostics = append(params.Diagnostics, g.projectText.toProtocol(d, at))
		}
		byURI[params.URI] = params
	}
	return byURI, spans
}

// byFile yields the items of each file, from a list that has them together.
func byFile[T any](items []T, pathOf func(T) string) iter.Seq2[string, []T] {
	return func(yield func(string, []T) bool) {
		first := 0
		for i, item := range items {
			if i+1 < len(items) && pathOf(items[i+1]) == pathOf(item) {
				continue
			}
			if !yield(pathOf(item), items[first:i+1]) {
				return
			}
			first = i + 1
		}
	}
}

// publishGame replaces the diagnostics of a project's game, and sends those that differ.
func (s *server) publishGame(p *project, found map[string]publishParams) {
	before := p.published
	p.published = found
	// Clearing goes first, since a file that has been opened may now have another spelling of its URI.
	for _, uri := range slices.Sorted(maps.Keys(before)) {
		if _, stays := found[uri]; !stays {
			s.publishGameFile(uri)
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(found)) {
		if !reflect.DeepEqual(found[uri], before[uri]) {
			s.publishGameFile(uri)
		}
	}
}

// publishGameFile sends what every project has found in a file, as links may share it among them.
func (s *server) publishGameFile(uri string) {
	all := publishParams{URI: uri, Diagnostics: []diagnostic{}}
	for _, p := range s.projects {
		all.Version = cmp.Or(all.Version, p.published[uri].Version)
		all.Diagnostics = append(all.Diagnostics, p.published[uri].Diagnostics...)
	}
	s.logFailure("publishing", s.publish(all))
}
