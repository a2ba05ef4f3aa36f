package validate

import "github.com/aego-tools/aego/aegofile"

// part returns where n bytes at that offset in a value's text are in the file.
// With escapes in the way, it is the whole value.
func part(v *aegofile.Value, offset, n int) aegofile.Range {
	switch len(v.Raw) - len(v.Text) {
	case 0:
	case len(`""`):
		offset++
	default:
		return v.Range
	}
	return aegofile.Range{Start: v.Range.Start + offset, End: v.Range.Start + offset + n}
}

// respell returns the fix that puts word in place of a part of a name or a
// string. It is nil where escapes are in the way.
func respell(v *aegofile.Value, offset, n int, word string) *aegofile.Fix {
	at := part(v, offset, n)
	if v.Kind == aegofile.String && at == v.Range {
		return nil
	}
	fix := replace(at, word)
	if v.Kind == aegofile.Name && !aegofile.IsName(word) {
		fix.Edits = []aegofile.Edit{{Range: v.Range, Text: aegofile.Quote(v.Text[:offset] + word + v.Text[offset+n:])}}
	}
	return fix
}
