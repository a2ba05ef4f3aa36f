package lsp

import (
	"bytes"
	"errors"
	"io/fs"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// scriptExt ends the name of every script.
const scriptExt = ".aes"

// usesInScript returns where a script uses the name, without the quotes.
func usesInScript(script []byte, name inputName) []aegofile.Range {
	var found []aegofile.Range
	for _, use := range validate.ScriptUses("", script) {
		if use.Kind == name.kind && use.Name == name.text {
			found = append(found, use.Range)
		}
	}
	return found
}

// useInScriptAt returns the use under a cursor in a script, and whether there is one. The cursor may be on a quote.
func useInScriptAt(script []byte, offset int) (mention, bool) {
	for _, use := range validate.ScriptUses("", script) {
		_, isNamed := builtInNames[use.Kind] // a player is not
		quoted := aegofile.Range{Start: use.Range.Start - 1, End: use.Range.End + 1}
		if isNamed && quoted.Contains(offset) {
			return mention{inputName: inputName{kind: use.Kind, text: use.Name}, inner: use.Range}, true
		}
	}
	return mention{}, false
}

// A savedScript is one of a project's on disk.
type savedScript struct {
	path string // from the project's folder
	info fs.FileInfo
}

// listSavedScripts lists those of a project. One that cannot be reached is an error, since it may hold a use.
func listSavedScripts(project fs.FS) ([]savedScript, error) {
	paths, err := validate.ScriptPaths(project)
	if err != nil {
		return nil, err
	}
	var scripts []savedScript
	for _, path := range paths {
		file, err := fs.Stat(project, path)
		if errors.Is(err, fs.ErrNotExist) { // a link to nothing, such as Emacs's lock on a file
			continue
		}
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, savedScript{path: path, info: file})
	}
	return scripts, nil
}

// readWithoutBOM returns a file without its byte-order mark, as editors show it. One that is
// not a regular file is taken as empty, since opening a pipe could hang.
func readWithoutBOM(dir fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(dir, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	source, err := fs.ReadFile(dir, name)
	return bytes.TrimPrefix(source, []byte("\uFEFF")), err
}

// isUTF16 reports whether a script opens with that encoding's mark, so that no use can be found in it.
func isUTF16(script []byte) bool {
	return bytes.HasPrefix(script, []byte{0xFF, 0xFE}) || bytes.HasPrefix(script, []byte{0xFE, 0xFF})
}
