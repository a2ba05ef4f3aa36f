package lsp

import (
	"bytes"
	"sort"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/aego-tools/aego/aegofile"
)

// A text converts between byte offsets and the client's positions. It never changes.
type text struct {
	src       []byte
	lines     *aegofile.Lines
	encoding  encoding
	wideRunes func() []wideRune
}

// A wideRune is a rune that has more bytes than the client counts characters for it.
type wideRune struct {
	end        int // the offset after it
	extraBytes int // bytes minus characters, from the start of the text to end
}

func newText(src []byte, e encoding) text {
	t := text{src: src, lines: aegofile.NewLines(src), encoding: e}
	t.wideRunes = sync.OnceValue(t.findWideRunes)
	return t
}

func (t text) findWideRunes() []wideRune {
	var found []wideRune
	extraBytes := 0
	for at := 0; at < len(t.src); {
		r, size := utf8.DecodeRune(t.src[at:])
		at += size
		if extra := size - t.units(r, size); extra > 0 {
			extraBytes += extra
			found = append(found, wideRune{end: at, extraBytes: extraBytes})
		}
	}
	return found
}

// charactersBefore returns how many of the client's characters come before offset.
// It uses a binary search, so that many positions on one long line stay cheap.
func (t text) charactersBefore(offset int) int {
	wide := t.wideRunes()
	count := sort.Search(len(wide), func(i int) bool { return wide[i].end > offset })
	if count == 0 {
		return offset
	}
	return offset - wide[count-1].extraBytes
}

// units returns how many of the client's characters a rune of that size in bytes takes.
func (t text) units(r rune, size int) int {
	if t.encoding == encodingUTF8 {
		return size
	}
	return utf16.RuneLen(r)
}

// offset returns the byte offset of p. A position past the end of its line, or of
// the text, counts as that end.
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

// lineOf returns the line of offset, counted from 0 as in the protocol.
func (t text) lineOf(offset int) int { return t.lines.Line(offset) - 1 }

func (t text) position(offset int) position {
	line := t.lineOf(offset)
	lineStart := t.lines.Range(line + 1).Start
	return position{Line: line, Character: t.charactersBefore(offset) - t.charactersBefore(lineStart)}
}

func (t text) span(r aegofile.Range) span { return span{t.position(r.Start), t.position(r.End)} }

// byteRange returns the bytes of s, whose ends may be in either order.
func (t text) byteRange(s span) aegofile.Range {
	start := t.offset(s.Start)
	end := t.offset(s.End)
	return aegofile.Range{Start: min(start, end), End: max(start, end)}
}

// editsTo returns the edit that turns the text into next. It leaves the lines
// that they share at either end alone, so the cursor and marks there stay.
func (t text) editsTo(next []byte) []textEdit {
	head := sharedHead(t.src, next)
	if head == len(t.src) && head == len(next) {
		return []textEdit{}
	}
	tail := sharedTail(t.src[head:], next[head:])
	changed := aegofile.Range{Start: head, End: len(t.src) - tail}
	return []textEdit{{Range: t.span(changed), NewText: string(next[head : len(next)-tail])}}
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
