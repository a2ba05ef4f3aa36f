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
	size := len(src)
	for _, e := range edits {
		size += len(e.Text) - (e.Range.End - e.Range.Start)
	}
	out := make([]byte, 0, size)
	done := 0 // the bytes of src before it are copied or replaced
	for _, e := range edits {
		out = append(out, src[done:e.Range.Start]...)
		out = append(out, e.Text...)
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
	start := f.skipBlanksBack(r.Start)
	if !f.atLineStart(start) {
		return Edit{Range{start, r.End}, f.gapBefore(r.End)}
	}
	rest := bytes.TrimLeft(f.Source[r.End:], " \t")
	end := len(f.Source) - len(rest)
	for _, newline := range []string{"\r\n", "\n"} {
		if bytes.HasPrefix(rest, []byte(newline)) {
			return Edit{Range: Range{start, end + len(newline)}}
		}
	}
	return Edit{Range: Range{r.Start, end}} // what follows on the line takes over its indentation
}

// gapBefore returns the space that keeps a name at offset apart from the text before it, or "".
func (f *File) gapBefore(offset int) string {
	if offset < len(f.Source) && isNameStart(f.Source[offset]) {
		return " "
	}
	return ""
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
	bodyEnd := len(bytes.TrimRight(f.Source[:b.Close.Start], " \t\r\n"))
	return f.insert(b, bodyEnd, text)
}

// insert follows the block's own layout: on one line, or an entry a line.
func (f *File) insert(b *Block, at int, text string) Edit {
	body := f.Source[b.Open.End:b.Close.Start]
	onOneLine := !bytes.ContainsAny(body, "\r\n")
	if onOneLine && len(bytes.TrimSpace(body)) > 0 {
		return Edit{emptyAt(at), " " + joinLines(text) + f.gapBefore(at)}
	}
	text = strings.ReplaceAll("\n"+text, "\n", f.Newline()+f.bodyIndent(b))
	if onOneLine { // an empty block is opened up, so its closing brace needs a line
		return Edit{emptyAt(at), text + f.Newline() + f.indentAt(b.NameRange.Start)}
	}
	return Edit{emptyAt(at), text + f.gapBefore(at)}
}

// joinLines puts text on one line, without its indentation.
func joinLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimLeft(line, " \t")
	}
	return strings.Join(lines, " ")
}

// bodyIndent returns the indentation of the first entry of b. If that does not
// start a line, it returns one level more than b has.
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
	lineStart := bytes.LastIndexByte(f.Source[:offset], '\n') + 1
	textStart := offset - len(bytes.TrimLeft(f.Source[lineStart:offset], " \t"))
	return string(f.Source[lineStart:textStart])
}

// skipBlanksBack returns where the spaces and tabs before offset start.
func (f *File) skipBlanksBack(offset int) int { return len(bytes.TrimRight(f.Source[:offset], " \t")) }

func (f *File) atLineStart(offset int) bool { return offset == 0 || f.Source[offset-1] == '\n' }

// Enclose returns the block with that header and body, as [File.AddBlock] takes it.
func Enclose(header, body string) string {
	return header + " {" + strings.ReplaceAll("\n"+body, "\n", "\n"+indentUnit) + "\n}"
}
