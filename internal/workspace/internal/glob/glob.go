// Package glob finds the files that a pattern such as captures/**/*.csv matches.
package glob

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// IsPattern reports whether text has a sign that matches more than itself.
func IsPattern(text string) bool { return strings.ContainsAny(text, "*?[{") }

// Match returns, in order, what a pattern with slashes matches from a folder. As in a
// shell, a hidden file or folder is matched only by a pattern that names one.
// On Windows, letter case does not count.
func Match(folder, pattern string) ([]string, error) {
	base, rest := split(folder, pattern)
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

// split returns the folder that a pattern starts from, and the rest of it. A folder
// that exists is taken for itself, even if its name has brackets, as in "game [old]".
func split(folder, pattern string) (base, rest string) {
	base, rest = doublestar.SplitPattern(pattern)
	base = filepath.FromSlash(base)
	if !filepath.IsAbs(base) {
		base = filepath.Join(folder, base)
	}
	for {
		name, below, isFolder := strings.Cut(rest, "/")
		if info, err := os.Stat(filepath.Join(base, name)); !isFolder || err != nil || !info.IsDir() {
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
