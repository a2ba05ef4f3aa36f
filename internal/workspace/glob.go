package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ExpandGlobs replaces each glob with its matches, since Windows shells do not.
// One that matches nothing, or cannot be searched, stays, to be reported as a file that is missing.
func ExpandGlobs(paths []string) []string {
	var expanded []string
	for _, path := range paths {
		matches := matchesOf(path)
		if matches == nil {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// matchesOf returns nil for a path that exists, or is no glob. A final `...` stays on each folder that matches.
func matchesOf(path string) []string {
	isRecursive := filepath.Base(path) == everyProject
	if isRecursive {
		path = filepath.Dir(path)
	}
	if _, err := os.Lstat(path); err == nil || !isGlob(path) {
		return nil
	}
	matches, err := matchGlob("", filepath.ToSlash(path))
	if err != nil {
		return nil
	}
	if !isRecursive {
		return matches
	}
	var folders []string
	for _, match := range matches {
		if IsDir(match) {
			folders = append(folders, match+string(filepath.Separator)+everyProject)
		}
	}
	return folders
}

// ExpandOne is ExpandGlobs where only one path will do.
func ExpandOne(path string) (string, error) {
	matches := ExpandGlobs([]string{path})
	if len(matches) > 1 {
		return "", fmt.Errorf("%s matches %d paths, such as %s and %s, but only one will do here; name it", path, len(matches), matches[0], matches[1])
	}
	return matches[0], nil
}

// isGlob reports whether text has a wildcard.
func isGlob(text string) bool { return strings.ContainsAny(text, "*?[{") }

// matchGlob returns, in order, what a pattern with slashes matches from a folder. As in a
// shell, a hidden file or folder is matched only by a pattern that names one.
// On Windows, letter case does not count.
func matchGlob(folder, pattern string) ([]string, error) {
	base, rest := splitGlob(folder, pattern)
	options := []doublestar.GlobOption{doublestar.WithFailOnIOErrors()}
	if runtime.GOOS == "windows" {
		options = append(options, doublestar.WithCaseInsensitive())
	}
	tree := &linkedTree{FS: os.DirFS(base), root: base, names: map[string]string{}}
	names, err := doublestar.Glob(tree, rest, options...)
	slices.Sort(names)
	var files []string
	for _, name := range names {
		if !hasHiddenPart(name) || hasHiddenPart(rest) {
			files = append(files, filepath.Join(base, name))
		}
	}
	return files, err
}

// splitGlob returns the folder that a pattern starts from, and the rest of it. A folder
// that exists is not read as a glob, even if its name has brackets, as in "game [old]".
func splitGlob(folder, pattern string) (base, rest string) {
	base, rest = doublestar.SplitPattern(pattern)
	base = filepath.FromSlash(base)
	if !filepath.IsAbs(base) {
		base = filepath.Join(folder, base)
	}
	for {
		name, below, isFolder := strings.Cut(rest, "/")
		if !isFolder || !IsDir(filepath.Join(base, name)) {
			return base, rest
		}
		base = filepath.Join(base, name)
		rest = below
	}
}

func hasHiddenPart(name string) bool { return name != "." && strings.Contains("/"+name, "/.") }

// A linkedTree lists each folder under one name only, so that `**` can follow links that form a loop.
type linkedTree struct {
	fs.FS
	root  string
	names map[string]string // by the folder's path without links
}

func (t *linkedTree) ReadDir(name string) ([]fs.DirEntry, error) {
	folder, _ := filepath.Abs(filepath.Join(t.root, name))
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		folder = target
	}
	if first, isKnown := t.names[folder]; isKnown && first != name {
		return nil, nil
	}
	t.names[folder] = name
	return fs.ReadDir(t.FS, name)
}

func (t *linkedTree) Stat(name string) (fs.FileInfo, error) { return fs.Stat(t.FS, name) }
