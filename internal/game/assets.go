package game

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

// SceneExt ends the name of a scene file.
const SceneExt = ".aescene"

// assetFolders are where the engine looks for assets.
var assetFolders = []string{"assets", "scenes", "scripts", "prefabs"}

// An Asset is a file of a project, with the id that the engine gives it.
type Asset struct {
	Path string // slash-separated, from the project's folder
	ID   string // 32 hex digits, in lower case
	// Temporary is set when the file has no sidecar, so that its id is only a hash of its path.
	Temporary bool
}

// HasLastingID reports whether the asset's id comes from a sidecar that could be read.
func (a Asset) HasLastingID() bool { return !a.Temporary && a.ID != "" }

func hasAssetFolder(dir fs.FS) bool {
	return slices.ContainsFunc(assetFolders, func(name string) bool {
		info, err := fs.Stat(dir, name)
		return err == nil && info.IsDir()
	})
}

func listAssets(dir fs.FS, wanted func(name string) bool) []Asset {
	var names []string
	for _, folder := range assetFolders {
		walkFiles(dir, folder, func(name string) {
			if path.Ext(name) != ".meta" && wanted(name) {
				names = append(names, name)
			}
		})
	}
	return onEveryCore(names, func(name string, buffer *bytes.Buffer) Asset { return assetAt(dir, name, buffer) })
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

func assetAt(dir fs.FS, name string, buffer *bytes.Buffer) Asset {
	sidecar, err := readStart(dir, name+".meta", aegofile.MaxSize, buffer)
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
	r := sceneReader{sceneLexer: newSceneLexer(sidecar)}
	root := r.token
	r.next()
	r.readHeader(root)
	if !r.is(root, "meta") || r.kind != '{' {
		return ""
	}
	r.next()
	id := ""
	r.readEntries(func(name, value token) {
		if id == "" && r.is(name, "id") {
			_, literal, _ := bytes.Cut(sidecar[value.start:r.start], []byte(`"`)) // it may stand in asset(...)
			literal, _, _ = bytes.Cut(literal, []byte(`"`))
			id = strings.ToLower(string(literal))
		}
	})
	return id
}

// Every PNG starts with its signature and the length and type of its IHDR chunk.
// The width and the height follow, in 4 bytes each.
const (
	pngStart      = "\x89PNG\r\n\x1a\n" + "\x00\x00\x00\rIHDR"
	pngHeaderSize = int64(len(pngStart)) + 4 + 4
)

// An Image is what the start of an image file says about it.
type Image struct {
	Exists, IsPNG bool
	Width, Height uint32 // of a PNG
}

func readImage(dir fs.FS, name string) Image {
	header, err := readStart(dir, name, pngHeaderSize, new(bytes.Buffer))
	size, isPNG := bytes.CutPrefix(header, []byte(pngStart))
	if !isPNG || int64(len(header)) < pngHeaderSize {
		return Image{Exists: err == nil}
	}
	return Image{Exists: true, IsPNG: true, Width: binary.BigEndian.Uint32(size), Height: binary.BigEndian.Uint32(size[4:])}
}
