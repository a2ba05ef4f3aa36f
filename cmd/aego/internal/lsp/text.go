package lsp

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/aego-tools/aego/aegofile"
)

// A text converts between byte offsets and the client's positions.
type text struct {
	src      []byte
	lines    *aegofile.Lines
	encoding encoding
}

func newText(src []byte, e encoding) text {
	return text{src: src, lines: aegofile.NewLines(src), encoding: e}
}

// units returns how many of the client's characters a rune of that size in bytes takes.
func (t text) units(r rune, size int) int {
	if t.encoding == encodingUTF8 {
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
		left -= t.units(r, size)
		if left < 0 {
			break
		}
		at += size
	}
	return at
}

// lineOf counts from 0, as the protocol does.
func (t text) lineOf(offset int) int { return t.lines.Line(offset) - 1 }

func (t text) position(offset int) position {
	p := position{Line: t.lineOf(offset)}
	for at := t.lines.Range(p.Line + 1).Start; at < offset; {
		r, size := utf8.DecodeRune(t.src[at:])
		p.Character += t.units(r, size)
		at += size
	}
	return p
}

func (t text) span(r aegofile.Range) span { return span{t.position(r.Start), t.position(r.End)} }

// byteRange takes the ends of s in either order.
func (t text) byteRange(s span) aegofile.Range {
	start := t.offset(s.Start)
	end := t.offset(s.End)
	return aegofile.Range{Start: min(start, end), End: max(start, end)}
}

func (t text) edits(edits ...aegofile.Edit) []textEdit {
	list := make([]textEdit, len(edits))
	for i, e := range edits {
		list[i] = textEdit{Range: t.span(e.Range), NewText: e.Text}
	}
	return list
}

// rewrite returns the edit that turns the text into next. It leaves the lines
// that they share at either end alone, so the cursor and marks there stay.
func (t text) rewrite(next []byte) []textEdit {
	head := sharedHead(t.src, next)
	if head == len(t.src) && head == len(next) {
		return []textEdit{}
	}
	tail := sharedTail(t.src[head:], next[head:])
	changed := aegofile.Range{Start: head, End: len(t.src) - tail}
	return t.edits(aegofile.Edit{Range: changed, Text: string(next[head : len(next)-tail])})
}

// sharedHead returns the length in bytes of the whole lines that a and b both start with.
func sharedHead(a, b []byte) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return bytes.LastIndexByte(a[:n], '\n') + 1
}

// sharedTail returns the length in bytes of the whole lines that a and b both end with.
func sharedTail(a, b []byte) int {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-n-1] == b[len(b)-n-1] {
		n++
	}
	_, wholeLines, _ := bytes.Cut(a[len(a)-n:], []byte("\n"))
	return len(wholeLines)
}
