// Package glob finds the files that a pattern such as captures/**/*.csv matches.
package glob

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// IsPattern reports whether text has a sign that matches more than itself.
func IsPattern(text string) bool { return strings.ContainsAny(text, "*?[{") }

// Match returns, in order, what a pattern with slashes matches from a folder. As in a
// shell, a hidden file or folder is matched only by a pattern that names one.
func Match(folder, pattern string) ([]string, error) {
	base, rest := doublestar.SplitPattern(pattern)
	if base = filepath.FromSlash(base); !filepath.IsAbs(base) {
		base = filepath.Join(folder, base)
	}
	tree := &linkedTree{FS: os.DirFS(base), root: base, names: map[string]string{}}
	names, err := doublestar.Glob(tree, rest, doublestar.WithFailOnIOErrors())
	slices.Sort(names)
	var files []string
	for _, name := range names {
		if !hasHiddenPart(name) || hasHiddenPart(rest) {
			files = append(files, filepath.Join(base, name))
		}
	}
	return files, err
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
