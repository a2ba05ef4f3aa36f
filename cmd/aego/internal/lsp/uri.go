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
	remote := u.Host != "" && u.Host != "localhost"
	switch path := u.Path; {
	case goos != "windows" && remote:
		return ""
	case goos != "windows":
		return path
	case remote && !strings.HasSuffix(u.Host, ":"):
		return `\\` + u.Host + strings.ReplaceAll(path, "/", `\`)
	default: // file:///C:/dir, or file://C:/dir as some clients write it
		return strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(u.Host, "localhost")+path, "/"), "/", `\`)
	}
}

// sibling returns the URI of a path relative to a document's folder. It keeps
// the client's own spelling of that folder, so the client knows the file again.
func sibling(uri, path string) string {
	return uri[:strings.LastIndexByte(uri, '/')+1] + (&url.URL{Path: path}).EscapedPath()
}
