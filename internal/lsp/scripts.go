package lsp

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/schema"
)

// scriptExt ends the name of every script.
const scriptExt = ".aes"

// usesInScript returns where a script uses the name, without the quotes.
func usesInScript(script []byte, name inputName) []aegofile.Range {
	var found []aegofile.Range
	for _, use := range game.ScriptUses("", script) {
		if use.Kind == name.kind && use.Name == name.text {
			found = append(found, use.Range)
		}
	}
	return found
}

// useInScriptAt returns the use under a cursor in a script, and whether there is one. The cursor may be on a quote.
func useInScriptAt(script []byte, offset int) (mention, bool) {
	for _, use := range game.ScriptUses("", script) {
		isInputName := use.Kind == schema.Action || use.Kind == schema.Context
		quoted := aegofile.Range{Start: use.Range.Start - 1, End: use.Range.End + 1}
		if isInputName && quoted.Contains(offset) {
			return mention{inputName: inputName{kind: use.Kind, text: use.Name}, inner: use.Range}, true
		}
	}
	return mention{}, false
}

// A savedScript is a script file of a project.
type savedScript struct {
	path string // from the project's folder
	info fs.FileInfo
}

// listSavedScripts lists the script files of a project. One that cannot be reached
// is an error, since it may use the name that is looked for.
func listSavedScripts(project fs.FS) ([]savedScript, error) {
	paths, err := game.ScriptPaths(project)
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

// readWithoutBOM returns a file as editors show it. Anything but a regular file
// is listed as empty, since opening a pipe could hang.
func readWithoutBOM(dir fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(dir, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	source, err := fs.ReadFile(dir, name)
	return bytes.TrimPrefix(source, []byte("\uFEFF")), err
}

// isUTF16 reports whether a script starts with the byte-order mark of UTF-16. Such a script cannot be searched.
func isUTF16(script []byte) bool {
	return bytes.HasPrefix(script, []byte{0xFF, 0xFE}) || bytes.HasPrefix(script, []byte{0xFE, 0xFF})
}

// scriptUses returns where scripts use the name. It takes the editor's text of an
// open script, and reads the others from the disk.
func (s search) scriptUses() ([]location, error) {
	if s.folder == nil {
		return nil, nil
	}
	scripts, err := s.scriptsToSearch()
	if err != nil {
		return nil, fmt.Errorf("cannot search every script: %w; make it readable, or move it out of the project", err)
	}
	var found []location
	for _, script := range scripts {
		for _, use := range usesInScript(script.src, s.name) {
			found = append(found, script.location(use))
		}
	}
	return found, nil
}

// scriptsToSearch returns the project's open scripts, and the saved ones that use the name.
// Each file is listed once however many links lead to it, so that no edit is applied twice.
func (s search) scriptsToSearch() ([]buffer, error) {
	saved, err := listSavedScripts(s.folder)
	if err != nil {
		return nil, err
	}
	var scripts []buffer
	var listed []fs.FileInfo
	for _, script := range s.openScripts {
		file, _ := os.Stat(script.path) // nil if it has not been saved yet
		_, isInFolder := scriptPath(filepath.Dir(s.file.path), script.path)
		if isInFolder || slices.ContainsFunc(saved, func(other savedScript) bool { return os.SameFile(file, other.info) }) {
			scripts = append(scripts, script)
			listed = append(listed, file)
		}
	}
	for _, script := range saved {
		if slices.ContainsFunc(listed, func(file fs.FileInfo) bool { return os.SameFile(file, script.info) }) {
			continue
		}
		src, err := readWithoutBOM(s.folder, script.path)
		if err != nil {
			return nil, err
		}
		if isUTF16(src) {
			return nil, fmt.Errorf("%s is saved as UTF-16, not as UTF-8", script.path)
		}
		if len(usesInScript(src, s.name)) > 0 {
			scripts = append(scripts, buffer{uri: sibling(s.file.uri, script.path), text: newText(src, s.file.encoding)})
			listed = append(listed, script.info)
		}
	}
	return scripts, nil
}

// scriptPath returns a file's path from a project's folder, and whether that makes it one of its scripts.
func scriptPath(folder, file string) (string, bool) {
	relative, err := filepath.Rel(folder, file)
	path := filepath.ToSlash(relative)
	return path, err == nil && game.IsScriptPath(path)
}
