// Package game reads the files beside a project file: its assets, and one index of the uses that its
// scripts, scenes and recordings make of the project. References and rename are built on that index.
package game

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Folder is a project's folder. It reads the game's files once, when first asked, so
// make a new one to see later changes.
type Folder struct {
	dir     fs.FS
	isGame  func() bool
	scenes  func() []Asset
	assets  func() []Asset
	scripts func() []*File
	files   func() []*File

	// These are shared with the folder's views.
	assetsAreRead *atomic.Bool
	images        *sync.Map // of Image, by name

	// missed is set only in a view from [Folder.ReadAhead].
	missed func()
}

// NewFolder returns the folder whose root is dir.
func NewFolder(dir fs.FS) *Folder { return newFolder(dir, nil) }

// Reread returns a new folder of the same root. Of the index, it reads only the files whose size or time has changed.
func (f *Folder) Reread() *Folder { return newFolder(f.dir, f.files()) }

func newFolder(dir fs.FS, known []*File) *Folder {
	isScene := func(name string) bool { return strings.EqualFold(path.Ext(name), SceneExt) }
	f := &Folder{
		dir:           dir,
		isGame:        sync.OnceValue(func() bool { return hasAssetFolder(dir) }),
		scenes:        sync.OnceValue(func() []Asset { return listAssets(dir, isScene) }),
		assets:        sync.OnceValue(func() []Asset { return listAssets(dir, func(string) bool { return true }) }),
		assetsAreRead: new(atomic.Bool),
		images:        new(sync.Map),
	}
	list := sync.OnceValue(func() listing {
		if !f.isGame() {
			return listing{}
		}
		return listFiles(dir)
	})
	f.scripts = sync.OnceValue(func() []*File { return merge(readFiles(dir, list().scripts, known), list().unlisted) })
	f.files = sync.OnceValue(func() []*File { return merge(f.scripts(), readFiles(dir, list().others, known)) })
	return f
}

// merge sorts the files by path. Of two with one path, that of the first list stays.
func merge(first, second []*File) []*File {
	files := slices.DeleteFunc(slices.Concat(first, second), func(f *File) bool { return f == nil })
	slices.SortStableFunc(files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b *File) bool { return a.Path == b.Path })
}

// IsGame reports whether any of the engine's asset folders exists. f may be nil.
func (f *Folder) IsGame() bool { return f != nil && f.isGame() }

// Scenes lists the project's scenes.
func (f *Folder) Scenes() []Asset { return slices.Clone(f.scenes()) }

// Files returns the index of the game, sorted by path. The list must not be changed. f may be nil.
func (f *Folder) Files() []*File {
	if f == nil {
		return nil
	}
	return f.files()
}

// Scripts returns those of the [Folder.Files] that are scripts, or folders that may hide some. It reads no scene.
func (f *Folder) Scripts() []*File { return f.scripts() }

// File returns the one of the [Folder.Files] at that path, or nil.
func (f *Folder) File(path string) *File { return fileAt(f.Files(), path) }

// SameFile returns the one of the [Folder.Files] that a path leads to through links, or nil. It reads the disk.
func (f *Folder) SameFile(path string) *File {
	wanted, err := fs.Stat(f.dir, path)
	if err != nil {
		return nil
	}
	for _, file := range f.Files() {
		info, err := fs.Stat(f.dir, file.Path)
		if err == nil && os.SameFile(wanted, info) {
			return file
		}
	}
	return nil
}

func fileAt(files []*File, path string) *File {
	i, ok := slices.BinarySearchFunc(files, path, func(file *File, path string) int { return strings.Compare(file.Path, path) })
	if !ok {
		return nil
	}
	return files[i]
}

// ErrChanged means that a file is no longer as it was indexed.
var ErrChanged = errors.New("it changed while it was being checked")

// Source returns the text that the ranges of an indexed file refer to. The index keeps only
// that of a buffer, so for any other file even a view reads the disk.
func (f *Folder) Source(path string) ([]byte, error) { return f.sourceIn(new(bytes.Buffer), path) }

func (f *Folder) sourceIn(buffer *bytes.Buffer, path string) ([]byte, error) {
	file := f.File(path)
	switch {
	case file == nil:
		return nil, fs.ErrNotExist
	case file.isBuffer, file.Unread != nil && file.Unread.HasNoText:
		return file.text, nil
	}
	text, err := readStart(f.dir, path, MaxFileSize+1, buffer)
	if errors.Is(err, fs.ErrNotExist) || err == nil && crc32.ChecksumIEEE(text) != file.checksum {
		return nil, ErrChanged
	}
	return text, err
}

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

// ReadAhead reads the index and the ids of the scenes now, and returns a view of f that never waits for
// the disk. The view has an image, or the other assets, only once f itself has been asked
// for them. Until then it answers with nothing, and calls missed.
func (f *Folder) ReadAhead(missed func()) *Folder {
	f.isGame()
	f.scenes()
	f.files()
	view := *f
	view.missed = missed
	return &view
}

// With returns a view of f in which files from [Read] take the place of the saved ones. f may be nil.
func (f *Folder) With(files ...*File) *Folder {
	if f == nil || len(files) == 0 {
		return f
	}
	files = slices.DeleteFunc(slices.Clone(files), func(file *File) bool { return file.Format == NoFormat })
	scripts := slices.DeleteFunc(slices.Clone(files), func(file *File) bool { return file.Format != Script })
	view := *f
	view.scripts = sync.OnceValue(func() []*File { return merge(scripts, f.scripts()) })
	view.files = sync.OnceValue(func() []*File { return merge(files, f.files()) })
	return &view
}
