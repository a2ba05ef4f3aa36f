package script

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

const (
	folder = "scripts"
	ext    = ".aes"
)

// IsPath takes a clean, slash-separated path from the project's folder.
func IsPath(name string) bool {
	isInHiddenFolder := strings.Contains(path.Dir(name), "/.")
	return strings.HasPrefix(name, folder+"/") && path.Ext(name) == ext && !isInHiddenFolder
}

// Find lists the scripts of a project, and gives the first error beside those that it found.
func Find(project fs.FS) ([]string, error) {
	f := finder{project: project, pending: []string{folder}}
	for len(f.pending) > 0 {
		root := f.pending[0]
		f.pending = f.pending[1:]
		_ = fs.WalkDir(project, root, f.visit) // visit keeps any error
	}
	return f.scripts, f.err
}

// A finder walks linked folders last, and each folder once, so that a link in a circle ends.
type finder struct {
	project fs.FS
	pending []string // the folders to walk
	walked  []fs.FileInfo
	scripts []string
	err     error
}

func (f *finder) visit(name string, entry fs.DirEntry, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		f.err = cmp.Or(f.err, err)
	case entry.IsDir():
		if strings.HasPrefix(entry.Name(), ".") || !f.isNew(name) {
			return fs.SkipDir
		}
	case entry.Type()&fs.ModeSymlink != 0 && f.isFolder(name):
		f.pending = append(f.pending, name)
	case IsPath(name):
		f.scripts = append(f.scripts, name)
	}
	return nil
}

func (f *finder) isFolder(name string) bool {
	info, err := fs.Stat(f.project, name)
	return err == nil && info.IsDir()
}

func (f *finder) isNew(name string) bool {
	info, err := fs.Stat(f.project, name)
	f.err = cmp.Or(f.err, err)
	if err != nil || slices.ContainsFunc(f.walked, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return false
	}
	f.walked = append(f.walked, info)
	return true
}
