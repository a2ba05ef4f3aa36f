package validate

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/aego-tools/aego/aegofile"
)

const sceneExt = ".aescene"

// assetFolders are where the engine looks for assets.
var assetFolders = []string{"assets", "scenes", "scripts", "prefabs"}

// An Asset is a file of a project, with the id that the engine gives it.
type Asset struct {
	Path string // slash-separated, from the project's folder
	ID   string // 32 hex digits, in lower case
	// Temporary is set when the file has no sidecar, so that its id is only a hash of its path.
	Temporary bool
}

// hasLastingID reports whether the asset's id comes from a sidecar that could be read.
func (a Asset) hasLastingID() bool { return !a.Temporary && a.ID != "" }

// A Folder is a project's folder. It reads the assets and scripts once, when first asked, so
// make a new one to see later changes.
type Folder struct {
	holdsAssets func() bool
	scenes      func() []Asset
	all         func() []Asset // slower, as it reads every sidecar
	scripts     func() scriptList
	iconHeader  func(name string) ([]byte, error)

	// What only some project files need, once it has been read.
	readAssets *atomic.Pointer[[]Asset]
	readIcons  *sync.Map // of fileStart, by name
}

// A fileStart is the result of readStart.
type fileStart struct {
	content []byte
	err     error
}

// errNotRead stands for a file that a view from [Folder.ReadAhead] does not have yet.
var errNotRead = errors.New("not read yet")

// NewFolder returns the folder whose root is dir.
func NewFolder(dir fs.FS) *Folder {
	f := &Folder{
		holdsAssets: sync.OnceValue(func() bool { return hasAssetFolder(dir) }),
		scenes: sync.OnceValue(func() []Asset {
			return listAssets(dir, func(name string) bool { return strings.EqualFold(path.Ext(name), sceneExt) })
		}),
		scripts:    sync.OnceValue(func() scriptList { return readScripts(dir) }),
		readAssets: new(atomic.Pointer[[]Asset]),
		readIcons:  new(sync.Map),
	}
	f.all = sync.OnceValue(func() []Asset {
		assets := listAssets(dir, func(string) bool { return true })
		f.readAssets.Store(&assets)
		return assets
	})
	f.iconHeader = func(name string) ([]byte, error) {
		header, err := readStart(dir, name, pngHeaderSize)
		f.readIcons.Store(name, fileStart{content: header, err: err})
		return header, err
	}
	return f
}

// ReadAhead reads the scenes and scripts now, and returns a view of f that never waits for
// the disk. The view has an icon, or the other assets, only once a [Check] with f itself has
// needed them. Until then a Check with the view says nothing of them, and calls missed.
func (f *Folder) ReadAhead(missed func()) *Folder {
	f.holdsAssets()
	f.scenes()
	f.scripts()
	view := *f
	view.all = func() []Asset {
		if assets := f.readAssets.Load(); assets != nil {
			return *assets
		}
		missed()
		return nil
	}
	view.iconHeader = func(name string) ([]byte, error) {
		stored, _ := f.readIcons.Load(name)
		if icon, isRead := stored.(fileStart); isRead {
			return icon.content, icon.err
		}
		missed()
		return nil, errNotRead
	}
	return &view
}

// Scenes lists the project's scenes.
func (f *Folder) Scenes() []Asset { return slices.Clone(f.scenes()) }

// isProject reports whether any of the engine's asset folders exists.
func (f *Folder) isProject() bool { return f != nil && f.holdsAssets() }

func hasAssetFolder(dir fs.FS) bool {
	return slices.ContainsFunc(assetFolders, func(name string) bool {
		info, err := fs.Stat(dir, name)
		return err == nil && info.IsDir()
	})
}

func listAssets(dir fs.FS, wanted func(name string) bool) []Asset {
	var found []Asset
	for _, folder := range assetFolders {
		walkFiles(dir, folder, func(name string) {
			if path.Ext(name) != ".meta" && wanted(name) {
				found = append(found, assetAt(dir, name))
			}
		})
	}
	return found
}

// walkFiles visits, in order, the files below a folder, but not those of hidden folders.
func walkFiles(dir fs.FS, folder string, visit func(name string)) {
	// A folder that is missing or unreadable holds nothing for the engine either.
	_ = fs.WalkDir(dir, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir():
			visit(name)
		}
		return nil
	})
}

func assetAt(dir fs.FS, name string) Asset {
	sidecar, err := readStart(dir, name+".meta", aegofile.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return Asset{Path: name, ID: temporaryID(name), Temporary: true}
	}
	return Asset{Path: name, ID: sidecarID(sidecar)}
}

// temporaryID is the id that the engine gives a file without a sidecar.
func temporaryID(name string) string {
	const idBytes = 16
	hash := sha256.Sum256([]byte("aego.meta/" + name))
	return hex.EncodeToString(hash[:idBytes])
}

// sidecarID returns the id that a sidecar holds, or "".
func sidecarID(sidecar []byte) string {
	f, err := aegofile.Parse(sidecar)
	if err != nil || f.Root == nil || f.Root.Name != "meta" {
		return ""
	}
	for _, field := range f.Root.Fields {
		if field.Name == "id" {
			return strings.ToLower(field.Value.Text)
		}
	}
	return ""
}

// A scriptList is what a project's scripts use, one script after another.
type scriptList struct {
	names  []usedName
	unread []unreadScript
}

// An unreadScript is a script, or a folder of them, whose names are not known.
type unreadScript struct{ path, why, help string }

// without returns a copy that leaves out the scripts at those paths.
func (l scriptList) without(paths map[string][]byte) scriptList {
	has := func(path string) bool {
		_, ok := paths[path]
		return ok
	}
	return scriptList{
		names:  slices.DeleteFunc(slices.Clone(l.names), func(name usedName) bool { return has(name.Path) }),
		unread: slices.DeleteFunc(slices.Clone(l.unread), func(script unreadScript) bool { return has(script.path) }),
	}
}

// readScripts reads them on every core.
func readScripts(dir fs.FS) scriptList {
	paths, err := ScriptPaths(dir)
	each := make([]scriptList, len(paths))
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
	var all scriptList
	if err != nil {
		all.unread = append(all.unread, failedToRead("a folder of scripts", err))
	}
	for _, list := range each {
		all.names = append(all.names, list.names...)
		all.unread = append(all.unread, list.unread...)
	}
	return all
}

func readScript(dir fs.FS, path string) scriptList {
	const maxMiB = 8
	source, err := readStart(dir, path, maxMiB<<20+1)
	var unread unreadScript
	switch {
	case errors.Is(err, fs.ErrNotExist): // a link to nothing, such as Emacs's lock on a file
		return scriptList{}
	case err != nil:
		unread = failedToRead(path, err)
	case len(source) > maxMiB<<20:
		unread = unreadScript{path: path, why: fmt.Sprintf("is over the limit of %d MiB", maxMiB), help: "split it into smaller scripts"}
	case bytes.HasPrefix(source, []byte{0xFF, 0xFE}), bytes.HasPrefix(source, []byte{0xFE, 0xFF}):
		unread = unreadScript{path: path, why: "is saved as UTF-16", help: "save it as UTF-8"}
	default:
		return scriptList{names: namesUsedIn(path, source)}
	}
	return scriptList{unread: []unreadScript{unread}}
}

func failedToRead(path string, err error) unreadScript {
	cause := "it is not a regular file"
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		path = failure.Path
		cause = failure.Err.Error()
	}
	return unreadScript{path: path, why: "cannot be read (" + cause + ")", help: "make it readable, or move it out of `scripts`"}
}

// readStart reads up to n bytes of a regular file. Opening a pipe could hang.
func readStart(dir fs.FS, name string, n int64) ([]byte, error) {
	info, err := fs.Stat(dir, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(err, fs.ErrInvalid)
	}
	f, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	content := bytes.NewBuffer(make([]byte, 0, min(info.Size(), n)+bytes.MinRead)) // so that it need not grow
	_, err = content.ReadFrom(io.LimitReader(f, n))
	return content.Bytes(), err
}
