package lsp

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/aego-tools/aego/internal/game"
)

// pathOf returns the file that a URI names on that system, or "" if it names none.
func pathOf(uri, goos string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return ""
	}
	isLocal := u.Host == "" || u.Host == "localhost"
	if goos != "windows" {
		if !isLocal {
			return ""
		}
		return u.Path
	}
	var path string
	switch {
	case isLocal: // file:///C:/dir
		path = strings.TrimPrefix(u.Path, "/")
	case strings.HasSuffix(u.Host, ":"): // file://C:/dir, as some clients write it
		path = u.Host + u.Path
	default: // file://host/share
		path = "//" + u.Host + u.Path
	}
	return strings.ReplaceAll(path, "/", `\`)
}

// isGameFile reports whether a URI names a script, a scene or the like, whatever follows its path.
func isGameFile(uri string) bool {
	path, _, _ := strings.Cut(uri, "?")
	return game.HasGameExt(path)
}

// isRevision reports whether a URI shows a file as it was, as `git:/a/project.aego?ref=HEAD` does.
func isRevision(uri string) bool {
	return !strings.HasPrefix(uri, "file:") && strings.Contains(uri, "?")
}

// ownFolder returns the folder that the buffer's file is in.
func (b *buffer) ownFolder() home {
	if b.path == "" {
		return home{}
	}
	return home{path: filepath.Dir(b.path), uri: folderOf(b.uri)}
}

func folderOf(uri string) string { return uri[:strings.LastIndexByte(uri, '/')+1] }

func (h home) parent() home {
	return home{path: filepath.Dir(h.path), uri: folderOf(strings.TrimSuffix(h.uri, "/"))}
}

// uriOf returns the URI of a path from the folder. It keeps the client's
// own spelling of that folder, so the client knows the file again.
func (h home) uriOf(path string) string {
	relative := url.URL{Path: path}
	return h.uri + relative.EscapedPath()
}
