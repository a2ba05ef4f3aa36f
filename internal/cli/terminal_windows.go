package cli

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// showsUnicode reports whether tables in UTF-8 can be read from w. A pipe's bytes are decoded by the code page.
// A console takes Unicode in any code page, but only Windows Terminal is sure to have the glyphs.
func showsUnicode(w io.Writer) bool {
	const utf8CodePage = 65001
	if isTerminal(w) && os.Getenv("WT_SESSION") != "" {
		return true
	}
	page, err := windows.GetConsoleOutputCP()
	if err != nil { // there is no console
		page = windows.GetACP()
	}
	return page == utf8CodePage
}
