package term

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// largeText is the size above which udiff takes too much memory: it needs ten times the text's.
const largeText = 2 << 20

// Diff writes the change to a file as a unified diff. It is not styled: styling
// would rewrite its tabs and line ends. It escapes only what is a danger, since an escaped line does not apply.
func Diff(w io.Writer, path string, before, after []byte) {
	name := filepath.ToSlash(Clean(filepath.Clean(path))) // Git refuses "./"
	if strings.Contains(name, " ") {
		name += "\t" // or patch ends the name at the space
	}
	newline := []byte("\n")
	if len(before) > largeText && bytes.Count(before, newline) == bytes.Count(after, newline) {
		diffLineByLine(w, name, linePairs{before, after})
		return
	}
	fmt.Fprint(w, cleanLines(udiff.Unified(name, name, string(before), string(after)), true))
}

// linePairs is what is left of two texts of as many lines.
type linePairs struct{ before, after []byte }

func (p *linePairs) next() (before, after []byte) { return cutLine(&p.before), cutLine(&p.after) }

func cutLine(text *[]byte) []byte {
	length := bytes.IndexByte(*text, '\n') + 1
	if length == 0 {
		length = len(*text)
	}
	line := (*text)[:length]
	*text = (*text)[length:]
	return line
}

// A hunk is the lines from start up to end, counted from 0.
type hunk struct{ start, end int }

func hunksOf(lines linePairs) []hunk {
	const context = udiff.DefaultContextLines
	var hunks []hunk
	count := 0
	for ; len(lines.before) > 0; count++ {
		switch last := len(hunks) - 1; {
		case bytes.Equal(lines.next()):
		case last >= 0 && hunks[last].end >= count-context:
			hunks[last].end = count + 1 + context
		default:
			hunks = append(hunks, hunk{max(count-context, 0), count + 1 + context})
		}
	}
	if last := len(hunks) - 1; last >= 0 {
		hunks[last].end = min(hunks[last].end, count)
	}
	return hunks
}

func diffLineByLine(w io.Writer, name string, lines linePairs) {
	hunks := hunksOf(lines)
	if len(hunks) > 0 {
		fmt.Fprintf(w, "--- %s\n+++ %[1]s\n", name)
	}
	at := 0
	for _, h := range hunks {
		fmt.Fprintf(w, "@@ -%d,%d +%[1]d,%[2]d @@\n", h.start+1, h.end-h.start)
		for ; at < h.end; at++ {
			switch before, after := lines.next(); {
			case at < h.start:
			case bytes.Equal(before, after):
				writeDiffLine(w, " ", before)
			default:
				writeDiffLine(w, "-", before)
				writeDiffLine(w, "+", after)
			}
		}
	}
}

func writeDiffLine(w io.Writer, sign string, line []byte) {
	fmt.Fprint(w, cleanLines(sign+string(line), true))
	if !bytes.HasSuffix(line, []byte("\n")) {
		fmt.Fprint(w, "\n\\ No newline at end of file\n")
	}
}
