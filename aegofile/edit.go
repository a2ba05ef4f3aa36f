package aegofile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// An Edit replaces a range of a text. An empty range inserts; an empty Text removes.
type Edit struct {
	Range Range
	Text  string
}

// Apply returns src with the edits made. They must lie in src and not overlap;
// insertions at one place keep their order.
func Apply(src []byte, edits ...Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Range.Start, b.Range.Start), cmp.Compare(a.Range.End, b.Range.End))
	})
	out, done := make([]byte, 0, len(src)), 0
	for _, e := range edits {
		out = append(append(out, src[done:e.Range.Start]...), e.Text...)
		done = e.Range.End
	}
	return append(out, src[done:]...)
}

// Newline returns the line end that the file uses: that of its first line.
func (f *File) Newline() string {
	if i := bytes.IndexByte(f.Source, '\n'); i > 0 && f.Source[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// Remove returns the edit that deletes r with the space before it, or its whole
// line if nothing else is there.
func (f *File) Remove(r Range) Edit {
	start, end := f.skipBlanksBack(r.Start), r.End
	for end < len(f.Source) && isBlank(f.Source[end]) {
		end++
	}
	rest := f.Source[end:]
	switch {
	case !f.atLineStart(start) && end == r.End && len(rest) > 0 && isNameStart(rest[0]):
		return Edit{Range{start, end}, " "} // keep the neighbours apart
	case !f.atLineStart(start):
		return Edit{Range: Range{start, r.End}}
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return Edit{Range: Range{start, end + 2}}
	case bytes.HasPrefix(rest, []byte("\n")):
		return Edit{Range: Range{start, end + 1}}
	}
	return Edit{Range: Range{r.Start, end}}
}

// AddField returns the edit that adds text, a `name=value`, after the last field of b.
func (f *File) AddField(b *Block, text string) Edit {
	after := b.Open.End
	if len(b.Fields) > 0 {
		after = b.Fields[len(b.Fields)-1].Range().End
	}
	return f.insert(b, after, text)
}

// AddBlock returns the edit that adds text, a block, at the end of b. The text
// has "\n" line ends and no indentation of its own on the first line.
func (f *File) AddBlock(b *Block, text string) Edit {
	return f.insert(b, len(bytes.TrimRight(f.Source[:b.Close.Start], " \t\r\n")), text)
}

// insert follows the block's own layout: on one line, or an entry a line.
func (f *File) insert(b *Block, at int, text string) Edit {
	body := f.Source[b.Open.End:b.Close.Start]
	oneLine, gap := !bytes.ContainsAny(body, "\r\n"), ""
	if at < len(f.Source) && isNameStart(f.Source[at]) {
		gap = " "
	}
	if oneLine && len(bytes.TrimSpace(body)) > 0 {
		lines := strings.Split(text, "\n")
		for i := range lines {
			lines[i] = strings.TrimLeft(lines[i], " \t")
		}
		return Edit{Range{at, at}, " " + strings.Join(lines, " ") + gap}
	}
	outer := f.Newline() + f.indentAt(b.NameRange.Start)
	text = strings.ReplaceAll("\n"+text, "\n", f.Newline()+f.bodyIndent(b))
	if oneLine {
		gap = outer
	}
	return Edit{Range{at, at}, text + gap}
}

// bodyIndent returns the indentation of the entries of b.
func (f *File) bodyIndent(b *Block) string {
	first := b.Close.Start
	if len(b.Fields) > 0 {
		first = b.Fields[0].NameRange.Start
	}
	if len(b.Blocks) > 0 {
		first = min(first, b.Blocks[0].NameRange.Start)
	}
	if first < b.Close.Start && f.atLineStart(f.skipBlanksBack(first)) {
		return f.indentAt(first)
	}
	outer := f.indentAt(b.NameRange.Start)
	if strings.HasSuffix(outer, "\t") {
		return outer + "\t"
	}
	return outer + indentUnit
}

// indentAt returns the white space that opens the line of offset.
func (f *File) indentAt(offset int) string {
	line := f.Source[bytes.LastIndexByte(f.Source[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (f *File) skipBlanksBack(offset int) int { return len(bytes.TrimRight(f.Source[:offset], " \t")) }

func (f *File) atLineStart(offset int) bool { return offset == 0 || f.Source[offset-1] == '\n' }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// Enclose returns the block with that header and body, as [File.AddBlock] takes it.
func Enclose(header, body string) string {
	return header + " {" + strings.ReplaceAll("\n"+body, "\n", "\n"+indentUnit) + "\n}"
}
