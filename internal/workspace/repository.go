package workspace

import (
	"os"
	"path/filepath"
	"strings"
)

// RepositoryPath names a file as a code host does: with slashes, from the root of the
// Git repository that holds it. Outside one, it counts from the working directory.
//
// A submodule counts as part of the repository around it, and a work tree as one of its own.
func RepositoryPath(path string) string {
	// The folder is resolved and the file is not, since a link is a file of the repository too.
	folder := realPath(filepath.Dir(path))
	root, isInRepository := repositoryRoot(folder)
	if !isInRepository && !filepath.IsAbs(path) {
		return filepath.ToSlash(filepath.Clean(path))
	}
	if !isInRepository {
		root = realPath(".")
	}
	relative, err := filepath.Rel(root, filepath.Join(folder, filepath.Base(path)))
	if err != nil { // it is on another drive
		return filepath.ToSlash(path)
	}
	return filepath.ToSlash(relative)
}

// realPath returns the absolute path of a folder, without links if it exists.
func realPath(folder string) string {
	if !filepath.IsAbs(folder) { // from a working directory that is a link, ".." leads elsewhere
		workingDir, _ := os.Getwd()
		if target, err := filepath.EvalSymlinks(workingDir); err == nil {
			folder = filepath.Join(target, folder)
		}
	}
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		return target
	}
	return folder
}

func repositoryRoot(folder string) (root string, ok bool) {
	for {
		marker := filepath.Join(folder, ".git")
		if info, err := os.Stat(marker); err == nil {
			root = folder
			if !info.Mode().IsRegular() || !marksSubmodule(marker) {
				return root, true
			}
		}
		if folder == filepath.Dir(folder) {
			return root, root != ""
		}
		folder = filepath.Dir(folder)
	}
}

// marksSubmodule reads a .git file, which points at the repository's data.
// Git keeps that of a submodule under "modules", and that of a work tree in "worktrees".
func marksSubmodule(marker string) bool {
	content, _ := os.ReadFile(marker) // an unreadable one marks a root
	data := strings.TrimSpace(string(content))
	isWorkTree := filepath.Base(filepath.Dir(data)) == "worktrees"
	return !isWorkTree && strings.Contains(data, "/modules/")
}
