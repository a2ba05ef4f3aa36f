package game

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// ProjectFile is the name of the one file in a folder that the engine loads.
const ProjectFile = "project.aego"

// A listing is the files of a game, each once however many links lead to it.
type listing struct {
	scripts, others []string
	unlisted        []*File // the asset folders that cannot be read
}

// A lister follows links last, so that a file is known by its own path if it has one.
type lister struct {
	listing
	dir   fs.FS
	links []string
	// The paths of what has been listed, and those of them that have been looked at. That waits for the first link.
	paths []string
	seen  []fs.FileInfo
}

func listFiles(dir fs.FS) listing {
	l := lister{dir: dir}
	l.addFolder(".", false)
	for i := 0; i < len(l.links); i++ { // a linked folder may add links
		l.follow(l.links[i])
	}
	return l.listing
}

func (l *lister) addFolder(folder string, inOtherProject bool) {
	top, _, _ := strings.Cut(folder, "/")
	holdsAssets := slices.Contains(assetFolders, top)
	entries, err := fs.ReadDir(l.dir, folder)
	if err != nil && holdsAssets && !errors.Is(err, fs.ErrNotExist) {
		l.unlisted = append(l.unlisted, unreadable(folder, err))
	}
	if folder != "." && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ProjectFile }) {
		inOtherProject = true
	}
	if !holdsAssets && (inOtherProject || holdsNoRecordings(path.Base(folder))) {
		return
	}
	if holdsAssets || folder == "." { // a link makes any other folder one of assets
		l.paths = append(l.paths, folder)
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case entry.IsDir() && isHidden(entry.Name()):
		case entry.IsDir():
			if l.seen == nil || l.isNew(name) {
				l.addFolder(name, inOtherProject)
			}
		case inOtherProject && FormatOf(name) == Recording:
		case entry.Type()&fs.ModeSymlink != 0:
			if holdsAssets || slices.Contains(assetFolders, name) || FormatOf(name) != NoFormat {
				l.links = append(l.links, name)
			}
		case l.seen == nil || FormatOf(name) != Recording || l.isNew(name):
			l.addFile(name)
		}
	}
}

func (l *lister) addFile(name string) {
	switch FormatOf(name) {
	case NoFormat:
		return
	case Script:
		l.scripts = append(l.scripts, name)
	default:
		l.others = append(l.others, name)
	}
	l.paths = append(l.paths, name)
}

func (l *lister) follow(link string) {
	info, err := fs.Stat(l.dir, link)
	isFolder := err == nil && info.IsDir()
	switch {
	case isFolder && !isHidden(path.Base(link)) && l.isNew(link):
		l.addFolder(link, false)
	case !isFolder && FormatOf(link) != NoFormat && l.isNew(link):
		l.addFile(link)
	}
}

// isNew reports whether name leads to nothing that has been listed.
func (l *lister) isNew(name string) bool {
	for _, listed := range l.paths {
		if info, err := fs.Stat(l.dir, listed); err == nil {
			l.seen = append(l.seen, info)
		}
	}
	l.paths = nil
	info, err := fs.Stat(l.dir, name)
	return err != nil || !slices.ContainsFunc(l.seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}
