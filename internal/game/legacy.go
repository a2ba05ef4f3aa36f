package game

import (
	"errors"
	"io/fs"
)

// ScriptUses returns the uses in a script.
func ScriptUses(_ string, source []byte) []Use { return index("scripts/a.aes", source).Uses }

// IsScriptPath reports whether a path from a project's folder is that of a script.
func IsScriptPath(name string) bool { return FormatOf(name) == Script }

// ScriptPaths lists the scripts of a project.
func ScriptPaths(project fs.FS) ([]string, error) {
	list := listFiles(project)
	if len(list.unlisted) > 0 {
		return list.scripts, errors.New(list.unlisted[0].Path + " " + list.unlisted[0].Unread.Why)
	}
	return list.scripts, nil
}

// WithScripts returns a view of f in which those scripts have that text.
func (f *Folder) WithScripts(texts map[string][]byte) *Folder {
	var files []*File
	for path, text := range texts {
		files = append(files, Read(path, text))
	}
	return f.With(files...)
}
