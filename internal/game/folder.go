// Package game reads the files beside a project file: its assets, and its scripts
// with the uses that they make of the project's names.
package game

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Folder is a project's folder. It reads the assets and scripts once, when first asked, so
// make a new one to see later changes.
type Folder struct {
	dir     fs.FS
	isGame  func() bool
	scenes  func() []Asset
	assets  func() []Asset
	scripts func() Scripts

	// These are shared with the folder's views.
	assetsAreRead *atomic.Bool
	images        *sync.Map // of Image, by name

	// missed is set only in a view from [Folder.ReadAhead].
	missed func()
}

// NewFolder returns the folder whose root is dir.
func NewFolder(dir fs.FS) *Folder {
	isScene := func(name string) bool { return strings.EqualFold(path.Ext(name), SceneExt) }
	return &Folder{
		dir:           dir,
		isGame:        sync.OnceValue(func() bool { return hasAssetFolder(dir) }),
		scenes:        sync.OnceValue(func() []Asset { return listAssets(dir, isScene) }),
		assets:        sync.OnceValue(func() []Asset { return listAssets(dir, func(string) bool { return true }) }),
		scripts:       sync.OnceValue(func() Scripts { return readScripts(dir) }),
		assetsAreRead: new(atomic.Bool),
		images:        new(sync.Map),
	}
}

// IsGame reports whether any of the engine's asset folders exists. f may be nil.
func (f *Folder) IsGame() bool { return f != nil && f.isGame() }

// Scenes lists the project's scenes.
func (f *Folder) Scenes() []Asset { return slices.Clone(f.scenes()) }

// Scripts returns the names that the project's scripts use. The lists must not be changed.
func (f *Folder) Scripts() Scripts { return f.scripts() }

// Assets lists every asset, which is slow, as it reads every sidecar. The list must not be changed.
func (f *Folder) Assets() []Asset {
	if f.missed != nil && !f.assetsAreRead.Load() {
		f.missed()
		return nil
	}
	assets := f.assets()
	f.assetsAreRead.Store(true)
	return assets
}

// Image describes the image file of that name. Only in a view can isKnown be false.
func (f *Folder) Image(name string) (image Image, isKnown bool) {
	if f.missed == nil {
		f.images.Store(name, readImage(f.dir, name))
	}
	stored, isKnown := f.images.Load(name)
	if !isKnown {
		f.missed()
		return Image{}, false
	}
	return stored.(Image), true
}

// ReadAhead reads the scenes and scripts now, and returns a view of f that never waits for
// the disk. The view has an image, or the other assets, only once f itself has been asked
// for them. Until then it answers with nothing, and calls missed.
func (f *Folder) ReadAhead(missed func()) *Folder {
	f.isGame()
	f.scenes()
	f.scripts()
	view := *f
	view.missed = missed
	return &view
}

// WithScripts returns a view of f in which those scripts, by their paths, have that text. f may be nil.
func (f *Folder) WithScripts(texts map[string][]byte) *Folder {
	if f == nil || len(texts) == 0 {
		return f
	}
	view := *f
	view.scripts = sync.OnceValue(func() Scripts {
		scripts := f.scripts().without(texts)
		for _, path := range slices.Sorted(maps.Keys(texts)) {
			scripts.Names = append(scripts.Names, namesUsedIn(path, texts[path])...)
		}
		return scripts
	})
	return &view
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
