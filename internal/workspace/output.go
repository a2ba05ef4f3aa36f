package workspace

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// CheckOutput returns an error if writing a result to path would replace one of
// the inputs, the file that stdin comes from, or a project or scenario file.
func (l *Loader) CheckOutput(path string, inputs []string) error {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() {
		isInput := slices.ContainsFunc(inputs, func(input string) bool { return isSameFile(input, info) })
		if isInput || isOpenOn(l.Stdin, info) {
			return fmt.Errorf("%s would overwrite an input; choose another name", path)
		}
	}
	if slices.ContainsFunc(linkChain(path), hasExtension) {
		return fmt.Errorf("%s names or leads to a %s file, which only holds a project or a scenario; choose another name", path, Extension)
	}
	return nil
}

// hasExtension reports whether path ends in [Extension] on some system. Windows
// and macOS ignore letter case, and Windows drops dots and spaces at the end.
func hasExtension(path string) bool {
	return strings.EqualFold(filepath.Ext(strings.TrimRight(path, ". ")), Extension)
}

// WritesTo reports whether w is open on the regular file that path leads to.
func WritesTo(w io.Writer, path string) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && isOpenOn(file, info)
}

// isOpenOn reports whether stream is open on that file.
func isOpenOn(stream io.Reader, file fs.FileInfo) bool {
	opened, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := opened.Stat()
	return err == nil && os.SameFile(info, file)
}

// maxLinks ends a loop of links. No system follows as many.
const maxLinks = 255

// linkChain returns path, and then each name that its symbolic links lead to.
// The last is the file itself, which need not exist.
func linkChain(path string) []string {
	var chain []string
	for range maxLinks {
		// Nothing is cleaned before its links are followed, since "link/.." is not ".".
		dir, name := filepath.Split(path)
		if realDir, err := filepath.EvalSymlinks(dir); err == nil {
			path = filepath.Join(realDir, name)
		}
		chain = append(chain, path)
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			link = filepath.Dir(path) + string(filepath.Separator) + link
		}
		path = link
	}
	// On Windows this also spells out a short name, such as PROJEC~1.AEG.
	if file, err := filepath.EvalSymlinks(path); err == nil {
		chain = append(chain, file)
	}
	return chain
}

// followLinks returns the file that path leads to, which need not exist.
func followLinks(path string) string {
	chain := linkChain(path)
	return chain[len(chain)-1]
}
