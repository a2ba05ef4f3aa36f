package lsp

import (
	"net/url"
	"strings"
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

// sibling returns the URI of a path relative to a document's folder. It keeps
// the client's own spelling of that folder, so the client knows the file again.
func sibling(uri, path string) string {
	folder := uri[:strings.LastIndexByte(uri, '/')+1]
	relative := url.URL{Path: path}
	return folder + relative.EscapedPath()
}
