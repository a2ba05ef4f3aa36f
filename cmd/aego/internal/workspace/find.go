// Package workspace finds project files, reads them within the size limit, and
// writes files so that a failure leaves the old one whole.
package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

// ProjectFile is the name of a project's file.
const ProjectFile = "project.aego"

// ErrNoProject means that no path was given and none was found.
var ErrNoProject = errors.New("there is no " + ProjectFile + " in this folder or above it; run from a project, or give its path")

// Find returns the project file that path is or holds. With an empty path it
// looks from the working directory upwards.
func Find(path string) (string, error) {
	if path == "" {
		return findAbove()
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", Explain("read", path, err)
	}
	if !info.IsDir() {
		return path, nil
	}
	file := filepath.Join(path, ProjectFile)
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("there is no %s in %s; give the project's folder or its file", ProjectFile, path)
	}
	return file, nil
}

func findAbove() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for up := "."; ; up, dir = filepath.Join(up, ".."), filepath.Dir(dir) {
		file := filepath.Join(dir, ProjectFile)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			// Through a linked working directory, ".." leads elsewhere.
			if short, err := os.Stat(filepath.Join(up, ProjectFile)); err == nil && os.SameFile(info, short) {
				file = filepath.Join(up, ProjectFile)
			}
			return file, nil
		}
		if dir == filepath.Dir(dir) {
			return "", ErrNoProject
		}
	}
}

// Expand returns the files that the paths name, each once and in order, and an
// error for each path that names none. `DIR/...` is every project below DIR,
// and `-` stands for itself.
func Expand(paths []string) (files []string, errs []error) {
	if len(paths) == 0 {
		paths = []string{""}
	}
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := expand(path)
		if err != nil {
			errs = append(errs, err)
		}
		for _, file := range found {
			if key, _ := filepath.Abs(file); !seen[key] {
				seen[key], files = true, append(files, file)
			}
		}
	}
	return files, errs
}

func expand(path string) ([]string, error) {
	if path == "-" {
		return []string{path}, nil
	}
	if filepath.Base(path) == "..." {
		return findBelow(filepath.Clean(strings.TrimSuffix(path, "...")))
	}
	file, err := Find(path)
	if err != nil {
		return nil, err
	}
	return []string{file}, nil
}

func findBelow(root string) ([]string, error) {
	var files []string
	var failures []error
	// The separator makes the walk enter a root that is a link.
	start := root + string(filepath.Separator)
	err := filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			failures = append(failures, Explain("read", filepath.Clean(path), err))
		case entry.IsDir() && path != start && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case !entry.IsDir() && entry.Name() == ProjectFile:
			files = append(files, path)
		}
		return nil
	})
	if err = errors.Join(append(failures, err)...); err == nil && len(files) == 0 {
		err = fmt.Errorf("there is no %s in or below %s", ProjectFile, root)
	}
	slices.Sort(files)
	return files, err
}

// Read returns a file's bytes, but no more than it takes to see that it is too large.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Explain("read", path, err)
	}
	defer f.Close()
	return ReadFrom(f, path)
}

// ReadFrom is [Read] for an open file of that name.
func ReadFrom(r io.Reader, name string) ([]byte, error) {
	src, err := io.ReadAll(io.LimitReader(r, aegofile.MaxSize+1))
	return src, Explain("read", name, err)
}

// Folder returns the name of the folder that holds a file.
func Folder(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	return filepath.Base(filepath.Dir(path))
}

// Explain words the failure of an action on a file. It returns nil for nil.
func Explain(action, path string, err error) error {
	if err == nil {
		return nil
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err) // the system call and the temporary name mean nothing to a user
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot %s %s: no such file or folder; check the path", action, path)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("cannot %s %s: %w; check the permissions of the file and its folder", action, path, err)
	}
	return fmt.Errorf("cannot %s %s: %w", action, path, err)
}
