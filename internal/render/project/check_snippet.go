package project

import (
	"strings"
	"unicode/utf8"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
)

// How much of a long line a snippet shows, in bytes.
const (
	maxMarked  = 80  // a longer range is cut
	maxSide    = 120 // more text on either side of the range is cut
	maxLine    = 180 // in a longer line, the text before the range is cut sooner
	keptBefore = 60  // what a cut leaves before the range
	keptAfter  = 30  // what a cut leaves after it
)

// A snippet is a source line as it is shown, in three parts around a range.
type snippet struct{ before, marked, after string }

// snippetOf returns the line around r. A long line is cut down to the
// neighbourhood of r, and a range of several lines to its first.
func snippetOf(source []byte, line, r aegofile.Range) snippet {
	start := min(r.Start, line.End)
	end := max(min(r.End, line.End), start)
	markedIsCut := end-start > maxMarked
	if markedIsCut {
		end = runeStart(source, start+maxMarked)
	}

	from := line.Start
	opening := " "
	lineIsLong := line.End-line.Start > maxLine
	if start-from > maxSide || lineIsLong && start-from > keptBefore {
		from = runeStart(source, start-keptBefore)
		opening = " …"
	}

	to := line.End
	closing := ""
	if markedIsCut || to-end > maxSide {
		to = runeStart(source, min(end+keptAfter, to))
		closing = "…"
	}
	return snippet{
		before: opening + printable(source[from:start]),
		marked: printable(source[start:end]),
		after:  printable(source[end:to]) + closing,
	}
}

// within cuts the snippet down to that many columns, so that a terminal keeps the carets under their text.
func (s snippet) within(width int) snippet {
	if s.marked == "" { // its caret may stand past the end of the line
		width--
	}
	if term.Width(s.before+s.marked+s.after) <= width {
		return s
	}
	s.marked = term.Shorten(s.marked, width/2)
	room := width - term.Width(s.marked)
	beforeRoom := max(room/2, room-term.Width(s.after))
	if term.Width(s.before) > beforeRoom {
		const opening = " …"
		kept := []rune(s.before)
		for term.Width(opening+string(kept)) > beforeRoom {
			kept = kept[1:]
		}
		s.before = opening + string(kept)
	}
	s.after = term.Shorten(s.after, room-term.Width(s.before))
	return s
}

// String joins the parts. It cleans them again, since a command to a CI runner
// could lie across two of them.
func (s snippet) String() string {
	return strings.TrimRight(term.CleanMidLine(s.before+s.marked+s.after), " ")
}

// printable gives tabs a known width, so that carets line up.
func printable(source []byte) string {
	return term.CleanMidLine(strings.ReplaceAll(string(source), "\t", "    "))
}

// runeStart moves offset back to the first byte of its character. In invalid
// UTF-8 it goes back no further than a character could reach.
func runeStart(source []byte, offset int) int {
	lowest := max(offset-(utf8.UTFMax-1), 0)
	for offset > lowest && offset < len(source) && !utf8.RuneStart(source[offset]) {
		offset--
	}
	return offset
}
