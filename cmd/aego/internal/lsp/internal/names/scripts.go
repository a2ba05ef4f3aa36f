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

// ScriptsUsing returns the project's scripts that use the name, by their paths. They come without
// a byte-order mark, as editors show them. One that cannot be read is an error, since it may hold a use.
func ScriptsUsing(project fs.FS, name Name) (map[string][]byte, error) {
	files, err := validate.ScriptPaths(project)
	if err != nil {
		return nil, err
	}
	scripts := map[string][]byte{}
	for _, file := range files {
		source, err := readRegular(project, file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // a link to nothing, such as Emacs's lock on a file
			return nil, err
		}
		if len(Uses(source, name)) > 0 {
			scripts[file] = bytes.TrimPrefix(source, []byte("\uFEFF"))
		}
	}
	return scripts, nil
}

// readRegular takes any other kind of file as empty. Opening a pipe could hang.
func readRegular(dir fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(dir, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	return fs.ReadFile(dir, name)
}
