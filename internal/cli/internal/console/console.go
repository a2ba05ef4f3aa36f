// Package console keeps tables readable where UTF-8 would not be, as in a legacy code page of Windows.
package console

import (
	"io"
	"os"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Variable names the environment variable that decides: 1 for ASCII, 0 for Unicode.
const Variable = "AEGO_ASCII"

// standIns holds a character for each that tables are drawn with. It is as wide, so columns stay in line.
var standIns = map[rune]rune{
	'─': '-', '└': '`', '…': '~', '·': '.', '×': 'x', '→': '>',
	'▁': '_', '▂': '.', '▃': ':', '▄': '-', '▅': '=', '▆': '+', '▇': '*', '█': '#',
}

// Legible returns a writer to w that draws in ASCII if its reader needs that, and else w itself.
// isTerminal says whether what is written goes straight to a terminal.
func Legible(w io.Writer, isTerminal bool) io.Writer {
	choice := os.Getenv(Variable)
	if choice == "0" || choice != "1" && !needsASCII(isTerminal) {
		return w
	}
	return transform.NewWriter(w, runes.Map(func(r rune) rune {
		if standIn, isDrawing := standIns[r]; isDrawing {
			return standIn
		}
		return r
	}))
}
