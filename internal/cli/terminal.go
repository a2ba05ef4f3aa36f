package cli

import (
	"io"
	"os"
	"strconv"

	"github.com/mattn/go-isatty"
	"github.com/muesli/termenv"
	xterm "golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/aego-tools/aego/internal/term"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && (isatty.IsTerminal(f.Fd()) || isatty.IsCygwinTerminal(f.Fd()))
}

// terminalWidth returns 0 for a file or a pipe.
func terminalWidth(w io.Writer) int {
	file, isFile := w.(*os.File)
	if !isFile || !isTerminal(w) {
		return 0
	}
	if columns, _, err := xterm.GetSize(int(file.Fd())); err == nil && columns > 0 {
		return columns
	}
	columns, _ := strconv.Atoi(os.Getenv("COLUMNS")) // some terminals on Windows are pipes, with no size to ask for
	return columns
}

// style returns the style for what is written to w.
func (a *app) style(w io.Writer) term.Style {
	return term.NewStyle(a.usesColor(w)).InTerminal(terminalWidth(w))
}

func (a *app) usesColor(w io.Writer) bool {
	forced := a.color.value == "always"
	allowed := a.color.value == "auto" && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	wanted := forced || allowed
	if !wanted || !isTerminal(w) {
		return forced
	}
	// An older Windows console shows escape codes as text, unless it is told not to.
	_, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(w))
	return forced || err == nil
}

// asciiDrawing replaces each character that tables are drawn with by one of the same width.
var asciiDrawing = map[rune]rune{
	'─': '-', '└': '`', '…': '~', '·': '.', '×': 'x', '→': '>',
	'▁': '_', '▂': '.', '▃': ':', '▄': '-', '▅': '=', '▆': '+', '▇': '*', '█': '#',
}

// tableWriter returns a writer to w that draws tables in ASCII if they would be garbled
// in UTF-8. The destination is the stream where the text ends up, behind any buffer.
func tableWriter(w, destination io.Writer) io.Writer {
	if !needsASCII(destination) {
		return w
	}
	return transform.NewWriter(w, runes.Map(func(r rune) rune {
		if replacement, ok := asciiDrawing[r]; ok {
			return replacement
		}
		return r
	}))
}

func needsASCII(w io.Writer) bool {
	switch os.Getenv("AEGO_ASCII") {
	case "0":
		return false
	case "1":
		return true
	default:
		return !showsUnicode(w)
	}
}
