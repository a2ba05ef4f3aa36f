package game

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
)

const (
	scriptFolder  = "scripts"
	scriptExt     = ".aes"
	maxScriptMiB  = 8
	maxScriptSize = maxScriptMiB << 20
)

// Scripts is what a project's scripts use.
type Scripts struct {
	Names  []UsedName // script by script, so a name may come once for each
	Unread []UnreadScript
}

// A UsedName is the first use of a name, and how many more it has.
type UsedName struct {
	Use
	More int
}

// An UnreadScript is a script, or a folder of them, whose names are not known.
type UnreadScript struct {
	Path string
	Why  string // completes a sentence that starts with Path
	Help string
}

// MergeNames keeps each name once, in the order of first use, and adds up its uses.
func MergeNames(names []UsedName) []UsedName {
	var merged []UsedName
	index := map[Use]int{}
	for _, name := range names {
		key := Use{Kind: name.Kind, Name: name.Name}
		if i, isKnown := index[key]; isKnown {
			merged[i].More += 1 + name.More
			continue
		}
		index[key] = len(merged)
		merged = append(merged, name)
	}
	return merged
}

func namesUsedIn(path string, source []byte) []UsedName {
	uses := ScriptUses(path, source)
	names := make([]UsedName, len(uses))
	for i, use := range uses {
		names[i].Use = use
	}
	return MergeNames(names)
}

// without returns a copy that leaves out the scripts at those paths.
func (s Scripts) without(paths map[string][]byte) Scripts {
	has := func(path string) bool {
		_, ok := paths[path]
		return ok
	}
	return Scripts{
		Names:  slices.DeleteFunc(slices.Clone(s.Names), func(name UsedName) bool { return has(name.Path) }),
		Unread: slices.DeleteFunc(slices.Clone(s.Unread), func(script UnreadScript) bool { return has(script.Path) }),
	}
}

// readScripts reads a project's scripts, on every core.
func readScripts(dir fs.FS) Scripts {
	paths, err := ScriptPaths(dir)
	each := make([]Scripts, len(paths))
	workers := min(runtime.GOMAXPROCS(0), len(paths))
	var readers sync.WaitGroup
	for first := range workers {
		readers.Go(func() {
			for i := first; i < len(paths); i += workers {
				each[i] = readScript(dir, paths[i])
			}
		})
	}
	readers.Wait()
	var all Scripts
	if err != nil {
		all.Unread = append(all.Unread, failedToRead("a folder of scripts", err))
	}
	for _, one := range each {
		all.Names = append(all.Names, one.Names...)
		all.Unread = append(all.Unread, one.Unread...)
	}
	return all
}

func readScript(dir fs.FS, path string) Scripts {
	source, err := readStart(dir, path, maxScriptSize+1)
	var unread UnreadScript
	switch {
	case errors.Is(err, fs.ErrNotExist): // a link to nothing, such as Emacs's lock on a file
		return Scripts{}
	case err != nil:
		unread = failedToRead(path, err)
	case len(source) > maxScriptSize:
		unread = UnreadScript{Path: path, Why: fmt.Sprintf("is over the limit of %d MiB", maxScriptMiB), Help: "split it into smaller scripts"}
	case bytes.HasPrefix(source, []byte{0xFF, 0xFE}), bytes.HasPrefix(source, []byte{0xFE, 0xFF}):
		unread = UnreadScript{Path: path, Why: "is saved as UTF-16", Help: "save it as UTF-8"}
	default:
		return Scripts{Names: namesUsedIn(path, source)}
	}
	return Scripts{Unread: []UnreadScript{unread}}
}

func failedToRead(path string, err error) UnreadScript {
	cause := "it is not a regular file"
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		path = failure.Path
		cause = failure.Err.Error()
	}
	return UnreadScript{Path: path, Why: "cannot be read (" + cause + ")", Help: "make it readable, or move it out of `scripts`"}
}

// IsScriptPath reports whether a clean, slash-separated path from a project's folder is that of a script.
func IsScriptPath(name string) bool {
	isInHiddenFolder := strings.Contains(path.Dir(name), "/.")
	return strings.HasPrefix(name, scriptFolder+"/") && path.Ext(name) == scriptExt && !isInHiddenFolder
}

// ScriptPaths lists the scripts of a project, linked folders included and hidden ones not.
// If a folder cannot be read, it returns that error and the scripts of the other folders.
func ScriptPaths(project fs.FS) ([]string, error) {
	f := finder{project: project, pending: []string{scriptFolder}}
	for len(f.pending) > 0 {
		root := f.pending[0]
		f.pending = f.pending[1:]
		_ = fs.WalkDir(project, root, f.visit) // visit keeps any error
	}
	return f.scripts, f.err
}

// A finder walks linked folders last, and each folder once, so that a loop of links ends.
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
	case IsScriptPath(name):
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
