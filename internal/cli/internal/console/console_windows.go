package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// needsASCII holds unless the code page is UTF-8, since a pipe's bytes are read in that code page.
// A console itself takes Unicode in any, but only Windows Terminal is sure to have the glyphs.
func needsASCII(isTerminal bool) bool {
	const utf8CodePage = 65001
	if isTerminal && os.Getenv("WT_SESSION") != "" {
		return false
	}
	page, err := windows.GetConsoleOutputCP()
	if err != nil { // there is no console
		page = windows.GetACP()
	}
	return page != utf8CodePage
}
