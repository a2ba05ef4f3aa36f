package lsp

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/aego-tools/aego/aegofile"
)

// A text converts between byte offsets and the client's positions.
type text struct {
	src   []byte
	lines *aegofile.Lines
	utf8  bool
}

func newText(src []byte, utf8 bool) text { return text{src, aegofile.NewLines(src), utf8} }

func (t text) units(r rune, size int) int {
	if t.utf8 {
		return size
	}
	return utf16.RuneLen(r)
}

// offset takes a position past the end of its line, or of the text, for that end.
func (t text) offset(p position) int {
	if p.Line >= t.lines.Count() {
		return len(t.src)
	}
	line := t.lines.Range(max(p.Line, 0) + 1)
	at := line.Start
	for left := p.Character; at < line.End; {
		r, size := utf8.DecodeRune(t.src[at:])
		if left -= t.units(r, size); left < 0 {
			break
		}
		at += size
	}
	return at
}

func (t text) position(offset int) position {
	p := position{Line: t.lines.Line(offset) - 1}
	for at := t.lines.Range(p.Line + 1).Start; at < offset; {
		r, size := utf8.DecodeRune(t.src[at:])
		p.Character, at = p.Character+t.units(r, size), at+size
	}
	return p
}

func (t text) span(r aegofile.Range) span { return span{t.position(r.Start), t.position(r.End)} }

func (t text) byteRange(s span) aegofile.Range {
	a, b := t.offset(s.Start), t.offset(s.End)
	return aegofile.Range{Start: min(a, b), End: max(a, b)}
}

func (t text) edits(edits ...aegofile.Edit) []textEdit {
	list := make([]textEdit, len(edits))
	for i, e := range edits {
		list[i] = textEdit{t.span(e.Range), e.Text}
	}
	return list
}

// rewrite returns the edit that turns the text into next. It leaves the lines
// that they share at either end alone, so the cursor and marks there stay.
func (t text) rewrite(next []byte) []textEdit {
	start, tail := 0, 0
	for i := 0; i < len(t.src) && i < len(next) && t.src[i] == next[i]; i++ {
		if next[i] == '\n' {
			start = i + 1
		}
	}
	for n := 1; n <= min(len(t.src), len(next))-start && t.src[len(t.src)-n] == next[len(next)-n]; n++ {
		if next[len(next)-n] == '\n' {
			tail = n - 1
		}
	}
	if start == len(t.src) && start == len(next) {
		return []textEdit{}
	}
	return t.edits(aegofile.Edit{Range: aegofile.Range{Start: start, End: len(t.src) - tail}, Text: string(next[start : len(next)-tail])})
}
