package names

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// ScriptExt ends the name of every script.
const ScriptExt = ".aes"

const scriptFolder = "scripts"

// IsScript takes a clean, slash-separated path from the project's folder.
func IsScript(name string) bool {
	isInHiddenFolder := strings.Contains(path.Dir(name), "/.")
	return strings.HasPrefix(name, scriptFolder+"/") && path.Ext(name) == ScriptExt && !isInHiddenFolder
}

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
	scripts := map[string][]byte{}
	err := fs.WalkDir(project, scriptFolder, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return unlessMissing(err)
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !IsScript(file):
			return nil
		}
		source, err := readRegular(project, file)
		if len(Uses(source, name)) > 0 {
			scripts[file] = bytes.TrimPrefix(source, []byte("\uFEFF"))
		}
		return unlessMissing(err)
	})
	return scripts, err
}

// readRegular takes any other kind of file as empty. Opening a pipe could hang.
func readRegular(dir fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(dir, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	return fs.ReadFile(dir, name)
}

// unlessMissing forgives a project without scripts, and a link to nothing, such as Emacs's lock on a file.
func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
