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

// ScriptsUsing returns the project's scripts that use the name, by their paths, as [ReadAsShown]
// gives them. One that cannot be read is an error, since it may hold a use.
func ScriptsUsing(project fs.FS, name Name) (map[string][]byte, error) {
	files, err := validate.ScriptPaths(project)
	if err != nil {
		return nil, err
	}
	scripts := map[string][]byte{}
	for _, file := range files {
		source, err := ReadAsShown(project, file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // a link to nothing, such as Emacs's lock on a file
			return nil, err
		}
		if len(Uses(source, name)) > 0 {
			scripts[file] = source
		}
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
