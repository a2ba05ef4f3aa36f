package validate

import (
	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

// This file builds fixes that guess at what the author meant, so none is marked safe.

// unsafeFix returns the fix that makes those edits.
func unsafeFix(title string, edits ...aegofile.Edit) *aegofile.Fix {
	return &aegofile.Fix{Title: title, Edits: edits}
}

// replaceFix returns the fix that puts text in place of a range.
func replaceFix(at aegofile.Range, text string) *aegofile.Fix {
	return unsafeFix("Change to "+words.Excerpt(text), aegofile.Edit{Range: at, Text: text})
}

// removeFix returns the fix that deletes a range of the file. what names it in the title.
func (c *checker) removeFix(at aegofile.Range, what string) *aegofile.Fix {
	return unsafeFix("Remove "+what, c.file.Remove(at))
}

// insertion returns the edit that adds text at an offset.
func insertion(offset int, text string) aegofile.Edit {
	return aegofile.Edit{Range: aegofile.Range{Start: offset, End: offset}, Text: text}
}

// appendItem returns the edit that adds an item to the end of a list.
func appendItem(list *aegofile.Value, item string) aegofile.Edit {
	if n := len(list.Items); n > 0 {
		return insertion(list.Items[n-1].Range.End, ", "+item)
	}
	return insertion(list.Range.Start+len("["), item)
}

// A substring is a part of the text of a name or a string.
type substring struct {
	In     *aegofile.Value
	Offset int // in In.Text
	Text   string
}

// wholeText returns the substring that is all of a value's text.
func wholeText(v *aegofile.Value) substring { return substring{In: v, Text: v.Text} }

// Range returns where the substring is in the file. In a string with escapes, whose
// offsets differ from those of its text, it is the whole string.
func (w substring) Range() aegofile.Range {
	start := w.In.Range.Start + w.Offset
	switch len(w.In.Raw) - len(w.In.Text) {
	case 0: // a bare name
	case len(`""`):
		start++
	default:
		return w.In.Range
	}
	return aegofile.Range{Start: start, End: start + len(w.Text)}
}

// replaceWith returns the fix that puts text in place of the substring, and quotes a name
// if it then needs quotes. It is nil in a string with escapes.
func (w substring) replaceWith(text string) *aegofile.Fix {
	at := w.Range()
	if w.In.Kind == aegofile.String && at == w.In.Range {
		return nil
	}
	fix := replaceFix(at, text)
	if w.In.Kind == aegofile.Name && !aegofile.IsName(text) {
		whole := w.In.Text[:w.Offset] + text + w.In.Text[w.Offset+len(w.Text):]
		fix.Edits = []aegofile.Edit{{Range: w.In.Range, Text: aegofile.Quote(whole)}}
	}
	return fix
}
