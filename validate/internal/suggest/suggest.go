// Package suggest builds the fixes that diagnostics offer. Each is a guess at
// what the author meant, so none is marked safe.
package suggest

import (
	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
)

// Fix returns the fix that makes those edits.
func Fix(title string, edits ...aegofile.Edit) *aegofile.Fix {
	return &aegofile.Fix{Title: title, Edits: edits}
}

// Replace returns the fix that puts text in place of a range.
func Replace(at aegofile.Range, text string) *aegofile.Fix {
	return Fix("Change to "+words.Excerpt(text), aegofile.Edit{Range: at, Text: text})
}

// Remove returns the fix that deletes a range of f. what names it in the title.
func Remove(f *aegofile.File, at aegofile.Range, what string) *aegofile.Fix {
	return Fix("Remove "+what, f.Remove(at))
}

// Insertion returns the edit that adds text at an offset.
func Insertion(offset int, text string) aegofile.Edit {
	return aegofile.Edit{Range: aegofile.Range{Start: offset, End: offset}, Text: text}
}

// Append returns the edit that adds an item to the end of a list.
func Append(list *aegofile.Value, item string) aegofile.Edit {
	if n := len(list.Items); n > 0 {
		return Insertion(list.Items[n-1].Range.End, ", "+item)
	}
	return Insertion(list.Range.Start+len("["), item)
}

// A Word is a part of the text of a name or a string.
type Word struct {
	In     *aegofile.Value
	Offset int // in In.Text
	Text   string
}

// Whole returns the word that is all of a value's text.
func Whole(v *aegofile.Value) Word { return Word{In: v, Text: v.Text} }

// Range returns where the word is in the file. In a string with escapes, whose
// offsets differ from those of its text, it is the whole string.
func (w Word) Range() aegofile.Range {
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

// Respell returns the fix that puts text in place of the word, and quotes a name
// if it then needs quotes. It is nil in a string with escapes.
func (w Word) Respell(text string) *aegofile.Fix {
	at := w.Range()
	if w.In.Kind == aegofile.String && at == w.In.Range {
		return nil
	}
	fix := Replace(at, text)
	if w.In.Kind == aegofile.Name && !aegofile.IsName(text) {
		whole := w.In.Text[:w.Offset] + text + w.In.Text[w.Offset+len(w.Text):]
		fix.Edits = []aegofile.Edit{{Range: w.In.Range, Text: aegofile.Quote(whole)}}
	}
	return fix
}
