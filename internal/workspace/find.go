// Package workspace finds and loads projects, scenarios and a model's settings,
// and changes files so that a failure leaves the old one whole.
//
// It never prints. What a user should be told comes back as data: in a result,
// or in a [Refusal]. Many files may be loaded and changed in parallel.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/validate"
)

const (
	// ProjectFile is the name of a project's file.
	ProjectFile = validate.ProjectFile
	// Extension ends the names of project and scenario files.
	Extension = ".aego"
	// Stdin is the path that stands for standard input.
	Stdin = "-"
	// StdinName is what messages call standard input.
	StdinName = "<stdin>"

	// everyProject ends a path that stands for all the projects below a folder.
	everyProject = "..."
)

// errNoProject means that no path was given and none was found.
var errNoProject = errors.New("there is no " + ProjectFile + " in this folder or above it; run from a project, or give its path")

// Find returns the project file that path is or holds. With an empty path it
// looks from the working directory upwards. [Stdin] stands for itself.
func Find(path string) (string, error) {
	path, err := ExpandOne(path)
	if err != nil {
		return "", err
	}
	switch path {
	case "":
		return findAbove()
	case Stdin:
		return path, nil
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
	return file, requireRegular(file)
}

// requireRegular refuses a pipe or a device that a search came upon. Nobody
// asked for it to be read, and reading it might never end.
func requireRegular(path string) error {
	if isSpecial(path) {
		return fmt.Errorf("cannot read %s: it is a pipe or a device; put a regular file in its place", path)
	}
	return nil
}

// isSpecial reports whether path leads to something that is neither a file nor a folder.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// findAbove returns the nearest project file in or above the working directory.
func findAbove() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return findFrom(dir, ".")
}

// findFrom returns the nearest project file in or above dir, which is absolute.
// relativeDir is the same folder as the user would name it.
func findFrom(dir, relativeDir string) (string, error) {
	for {
		file := filepath.Join(dir, ProjectFile)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			// Messages read better with the relative path. But from a working
			// directory that is a link, ".." leads elsewhere.
			if relative := filepath.Join(relativeDir, ProjectFile); isSameFile(relative, info) {
				file = relative
			}
			return file, requireRegular(file)
		}
		if dir == filepath.Dir(dir) {
			return "", errNoProject
		}
		dir = filepath.Dir(dir)
		relativeDir = filepath.Join(relativeDir, "..")
	}
}

// isSameFile reports whether path is a name of that file, or a link to it.
func isSameFile(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}

// Expand returns the files that the paths name, each once and in order, and an
// error for each path that names none. `DIR/...` is every project below DIR,
// a glob is what it matches, and any other path is read as by [Find].
func Expand(paths []string) (files []string, errs []error) {
	if len(paths) == 0 {
		paths = []string{""}
	}
	seen := map[string]bool{}
	for _, path := range ExpandGlobs(paths) {
		found, err := expandPath(path)
		if err != nil {
			errs = append(errs, err)
		}
		for _, file := range found {
			key := absolute(file)
			if !seen[key] {
				seen[key] = true
				files = append(files, file)
			}
		}
	}
	return files, errs
}

func expandPath(path string) ([]string, error) {
	if filepath.Base(path) == everyProject {
		return findBelow(filepath.Clean(strings.TrimSuffix(path, everyProject)))
	}
	file, err := Find(path)
	if err != nil {
		return nil, err
	}
	return []string{file}, nil
}

// findBelow returns the project files in and below root.
func findBelow(root string) ([]string, error) {
	files, err := walk(root, func(name string) bool { return name == ProjectFile })
	if err == nil && len(files) == 0 {
		return nil, fmt.Errorf("there is no %s in or below %s", ProjectFile, root)
	}
	return files, err
}

// walk returns, in order, the files in and below root whose name is wanted. A folder
// that cannot be read is an error, but does not stop the search.
func walk(root string, isWanted func(name string) bool) ([]string, error) {
	var files []string
	var failures []error
	// The separator makes the walk enter a root that is a link.
	start := root + string(filepath.Separator)
	walkErr := filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			failures = append(failures, Explain("read", filepath.Clean(path), err))
		case entry.IsDir() && path != start && isSkippedFolder(entry.Name()):
			return filepath.SkipDir
		case !entry.IsDir() && isWanted(entry.Name()):
			if err := requireRegular(path); err != nil {
				failures = append(failures, err)
			} else {
				files = append(files, path)
			}
		}
		return nil
	})
	failures = append(failures, walkErr)
	slices.Sort(files)
	return files, errors.Join(failures...)
}

// isSkippedFolder reports whether a folder of that name belongs to another tool.
func isSkippedFolder(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules"
}

// Folder returns the name of the folder that holds a file.
func Folder(path string) string {
	return filepath.Base(filepath.Dir(absolute(path)))
}

// absolute returns the absolute path, or path itself if the working directory is gone.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
