package schema

import (
	"fmt"

	"github.com/aego-tools/aego/aegofile"
)

// Assign returns the edits that give the entry that literal in f, the file that
// it was resolved from. They make its block if need be, and change no other byte.
func (e *Entry) Assign(f *aegofile.File, literal string) ([]aegofile.Edit, error) {
	text := e.Name + "=" + literal
	if e.Field != nil {
		edits := []aegofile.Edit{{Range: e.Field.Value.Range, Text: literal}}
		if e.Setting.Appends { // the others would add to the new value
			edits = append(edits, remove(f, e.Fields[:len(e.Fields)-1])...)
		}
		return edits, nil
	}
	if len(e.Fields) > 0 { // given, but with a value that the engine skips
		return []aegofile.Edit{{Range: e.Fields[len(e.Fields)-1].Value.Range, Text: literal}}, nil
	}
	if b := e.In.Block(); b != nil && e.Setting.Attribute {
		at := b.NameRange.End
		if b.Label != nil {
			at = b.Label.Range.End
		}
		return []aegofile.Edit{{Range: aegofile.Range{Start: at, End: at}, Text: " " + text}}, nil
	} else if b != nil {
		return []aegofile.Edit{f.AddField(b, text)}, nil
	}
	for v := e.In; v.Parent != nil; v = v.Parent {
		text = aegofile.Enclose(v.Section.Name, text)
		if b := v.Parent.Block(); b != nil {
			return []aegofile.Edit{f.AddBlock(b, text)}, nil
		}
	}
	return nil, fmt.Errorf("the file has no `project` block to hold %s; `check --fix` adds one", e.Key())
}

// Unset returns the edits that remove every field that gives the entry in f.
func (e *Entry) Unset(f *aegofile.File) []aegofile.Edit { return remove(f, e.Fields) }

func remove(f *aegofile.File, fields []*aegofile.Field) []aegofile.Edit {
	var edits []aegofile.Edit
	for _, field := range fields {
		edit := f.Remove(field.Range())
		if n := len(edits); n > 0 { // neighbours may both claim the space between them
			edit.Range.Start = max(edit.Range.Start, edits[n-1].Range.End)
		}
		edits = append(edits, edit)
	}
	return edits
}
