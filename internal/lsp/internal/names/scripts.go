package names

import (
	"bytes"
	"errors"
	"io/fs"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// ScriptExt ends the name of every script.
const ScriptExt = ".aes"

// Uses returns where a script uses the name, without the quotes.
func Uses(script []byte, name Name) []aegofile.Range {
	var found []aegofile.Range
	for _, use := range validate.ScriptUses("", script) {
		if use.Kind == name.Kind && use.Name == name.Text {
			found = append(found, use.Range)
		}
	}
	return found
}

// UseAt returns the use under a cursor in a script, and whether there is one. The cursor may be on a quote.
func UseAt(script []byte, offset int) (Mention, bool) {
	for _, use := range validate.ScriptUses("", script) {
		_, isNamed := builtIn[use.Kind] // a player is not
		quoted := aegofile.Range{Start: use.Range.Start - 1, End: use.Range.End + 1}
		if isNamed && quoted.Contains(offset) {
			return Mention{Name: Name{Kind: use.Kind, Text: use.Name}, Range: use.Range}, true
		}
	}
	return Mention{}, false
}

// A Script is one of a project's on disk.
type Script struct {
	Path string // from the project's folder
	File fs.FileInfo
}

// SavedScripts lists those of a project. One that cannot be reached is an error, since it may hold a use.
func SavedScripts(project fs.FS) ([]Script, error) {
	paths, err := validate.ScriptPaths(project)
	if err != nil {
		return nil, err
	}
	var scripts []Script
	for _, path := range paths {
		file, err := fs.Stat(project, path)
		if errors.Is(err, fs.ErrNotExist) { // a link to nothing, such as Emacs's lock on a file
			continue
		}
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, Script{Path: path, File: file})
	}
	return scripts, nil
}

// ReadAsShown returns a file without its byte-order mark, as editors show it. One that is
// not a regular file is taken as empty, since opening a pipe could hang.
func ReadAsShown(dir fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(dir, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	source, err := fs.ReadFile(dir, name)
	return bytes.TrimPrefix(source, []byte("\uFEFF")), err
}

// IsUTF16 reports whether a script opens with that encoding's mark, so that no use can be found in it.
func IsUTF16(script []byte) bool {
	return bytes.HasPrefix(script, []byte{0xFF, 0xFE}) || bytes.HasPrefix(script, []byte{0xFE, 0xFF})
}
