package timing

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
)

const maxHeadWidth = 24

// name tells a column from the others: by its trace, its variant or both.
func (c Comparison) name(column compareColumn) string {
	switch {
	case !c.hasSeveralTraces():
		return column.Variant
	case !c.hasSeveralVariants():
		return c.traceTitles()[column.trace]
	}
	return c.traceTitles()[column.trace] + " under " + column.Variant
}

// traceTitles returns a short, clean name for each trace.
func (c Comparison) traceTitles() []string {
	var names []string
	for _, replays := range c {
		names = append(names, replays[0].Trace.Name)
	}
	if !c[0][0].Trace.IsPattern() {
		names = distinctEnds(names)
	}
	return shortenApart(names)
}

// distinctEnds returns each file's name, with as many folders as tell it from the others.
func distinctEnds(paths []string) []string {
	var ends []string
	for _, path := range paths {
		n := 1
		isAlike := func(other string) bool {
			return filepath.Clean(other) != filepath.Clean(path) && lastParts(other, n) == lastParts(path, n)
		}
		for slices.ContainsFunc(paths, isAlike) {
			n++
		}
		ends = append(ends, lastParts(path, n))
	}
	return ends
}

func lastParts(path string, n int) string {
	const separator = string(filepath.Separator)
	parts := strings.Split(filepath.Clean(path), separator)
	return strings.Join(parts[max(len(parts)-n, 0):], separator)
}

// shortenApart cuts long names at their end, unless that would make two alike.
func shortenApart(names []string) []string {
	cut := func(name string) string { return term.Shorten(term.Clean(name), maxHeadWidth) }
	var titles []string
	for _, name := range names {
		start := 0
		for _, other := range names {
			if other != name && cut(other) == cut(name) {
				start = max(start, sharedRunes(name, other))
			}
		}
		if start > 0 {
			const context = maxHeadWidth / 3 // runes kept before the first that differs
			name = "…" + string([]rune(name)[max(start-context, 0):])
		}
		titles = append(titles, cut(name))
	}
	return titles
}

// sharedRunes returns how many runes two texts start with alike.
func sharedRunes(a, b string) int {
	first := []rune(a)
	second := []rune(b)
	n := 0
	for n < min(len(first), len(second)) && first[n] == second[n] {
		n++
	}
	return n
}
