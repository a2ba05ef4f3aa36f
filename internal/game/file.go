package game

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

// A Format is a way in which the game's files are written.
type Format int

// The formats.
const (
	NoFormat Format = iota
	Script
	Scene // also of a prefab and a preset
	Clip
	Recording
)

const (
	scriptFolder = "scripts"
	maxFileMiB   = 64
	// MaxFileSize is the most bytes that a file of the game may have to be checked.
	MaxFileSize = maxFileMiB << 20
)

var formatsByExt = map[string]Format{
	".aes": Script, SceneExt: Scene, ".aeprefab": Scene, ".aepreset": Scene, ".aeanim": Clip, ".aeinput": Recording,
}

// HasGameExt reports whether a file of that name could be one of a game's, were it in the right place.
func HasGameExt(name string) bool {
	return formatsByExt[strings.ToLower(filepath.Ext(name))] != NoFormat
}

// FormatOf returns the format of the file at a clean, slash-separated path from a project's
// folder. It is NoFormat if no file of the game can be there.
func FormatOf(name string) Format {
	format := formatsByExt[strings.ToLower(path.Ext(name))]
	if format == NoFormat {
		return NoFormat
	}
	folders := strings.Split(name, "/")
	top := folders[0]
	folders = folders[:len(folders)-1]
	isInPlace := slices.Contains(assetFolders, top)
	switch format {
	case Script:
		isInPlace = top == scriptFolder && path.Ext(name) == ".aes"
	case Recording:
		isInPlace = !slices.ContainsFunc(folders, holdsNoRecordings)
	default:
	}
	if !isInPlace || slices.ContainsFunc(folders, isHidden) {
		return NoFormat
	}
	return format
}

func isHidden(folder string) bool { return strings.HasPrefix(folder, ".") }

func holdsNoRecordings(folder string) bool { return folder == "exports" || folder == "node_modules" }

// A File is what one file of the game uses. It never changes.
type File struct {
	Path   string // slash-separated, from the project's folder
	Format Format // NoFormat for a folder that cannot be listed
	Uses   []Use  // in the order of the text
	// Unread is set if the file could not be followed to its end. Then it has no Uses.
	Unread *Unread

	checksum uint32
	// saved is set if any later change to the file will show in its size or its time.
	saved    fs.FileInfo
	isBuffer bool
	text     []byte // kept only of a buffer
}

// Unread says why the uses of a file are not known.
type Unread struct {
	Range aegofile.Range
	Why   string // completes "this file ..."
	Help  string
	// HasNoText is set if there is no text to show either.
	HasNoText bool
}

// Read indexes a text that stands for the file at path, such as an editor's buffer. It keeps the text.
func Read(path string, text []byte) *File {
	f := &File{Path: path, isBuffer: true, text: text}
	f.index(text, nil)
	return f
}

// index fills in the file from its path and its text. It keeps no part of the text.
// onSceneUse may be nil; see [readScene].
func (f *File) index(text []byte, onSceneUse func(Use)) {
	f.Format = FormatOf(f.Path)
	f.checksum = crc32.ChecksumIEEE(text)
	switch {
	case len(text) > MaxFileSize:
		f.Unread = tooLarge
	case bytes.HasPrefix(text, []byte{0xFF, 0xFE}), bytes.HasPrefix(text, []byte{0xFE, 0xFF}):
		f.Unread = &Unread{Why: "is saved as UTF-16", Help: "save it as UTF-8", HasNoText: true}
	case f.Format == Script:
		f.Uses, f.Unread = readScript(text)
	case f.Format == Recording:
		f.Uses, f.Unread = readRecording(text)
	default:
		f.Uses, f.Unread = readScene(text, f.Format, onSceneUse)
	}
	slices.SortStableFunc(f.Uses, func(a, b Use) int { return cmp.Compare(a.Range.Start, b.Range.Start) })
}

// textStart returns the offset after any byte-order mark.
func textStart(text []byte) int { return len(text) - len(bytes.TrimPrefix(text, []byte("\uFEFF"))) }

const conflictMarkerLength = len("<<<<<<<")

// conflictAt describes the merge marker that starts a line at that offset, or returns nil.
func conflictAt(text []byte, at int) *Unread {
	startsLine := at == textStart(text) || text[at-1] == '\n'
	if !startsLine || !aegofile.IsConflictMarker(string(text[at:min(len(text), at+conflictMarkerLength+1)])) {
		return nil
	}
	return &Unread{
		Range: aegofile.Range{Start: at, End: at + conflictMarkerLength},
		Why:   "has a merge conflict", Help: "keep one side, and remove the markers",
	}
}
