package validate

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/aego-tools/aego/aegofile"
)

const sceneExt = ".aescene"

var assetFolders = []string{"assets", "scenes", "scripts", "prefabs"}

// An Asset is a file of a project, with the id that the engine gives it.
type Asset struct {
	Path string // slash-separated, from the project's folder
	ID   string // 32 hex digits, in lower case
	// Temporary is set when the file has no sidecar, so that its id is only a hash of its path.
	Temporary bool
}

// A Folder is a project's folder. It lists the assets once, when first asked, so
// make a new one to see later changes.
type Folder struct {
	dir         fs.FS
	scenes, all func() []Asset
}

// NewFolder returns the folder whose root is dir.
func NewFolder(dir fs.FS) *Folder {
	return &Folder{
		dir: dir,
		scenes: sync.OnceValue(func() []Asset {
			return assets(dir, func(name string) bool { return strings.EqualFold(path.Ext(name), sceneExt) })
		}),
		all: sync.OnceValue(func() []Asset { return assets(dir, func(string) bool { return true }) }),
	}
}

// Scenes lists the project's scenes.
func (f *Folder) Scenes() []Asset { return slices.Clone(f.scenes()) }

// isProject reports whether any of the engine's asset folders exists.
func (f *Folder) isProject() bool {
	return f != nil && slices.ContainsFunc(assetFolders, func(name string) bool {
		info, err := fs.Stat(f.dir, name)
		return err == nil && info.IsDir()
	})
}

func assets(dir fs.FS, wanted func(name string) bool) []Asset {
	var found []Asset
	for _, folder := range assetFolders {
		// A folder that is missing or unreadable holds no asset for the engine either.
		_ = fs.WalkDir(dir, folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil, entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case !entry.IsDir() && path.Ext(name) != ".meta" && wanted(name):
				found = append(found, assetAt(dir, name))
			}
			return nil
		})
	}
	return found
}

func assetAt(dir fs.FS, name string) Asset {
	src, err := readStart(dir, name+".meta", aegofile.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		hash := sha256.Sum256([]byte("aego.meta/" + name))
		return Asset{name, hex.EncodeToString(hash[:16]), true}
	}
	if f, err := aegofile.Parse(src); err == nil && f.Root != nil && f.Root.Name == "meta" {
		if i := slices.IndexFunc(f.Root.Fields, func(f *aegofile.Field) bool { return f.Name == "id" }); i >= 0 {
			return Asset{Path: name, ID: strings.ToLower(f.Root.Fields[i].Value.Text)}
		}
	}
	return Asset{Path: name}
}

// readStart reads up to n bytes of a regular file. Opening a pipe could hang.
func readStart(dir fs.FS, name string, n int64) ([]byte, error) {
	if info, err := fs.Stat(dir, name); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(err, fs.ErrInvalid)
	}
	f, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, n))
}
