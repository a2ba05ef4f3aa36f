package aegofile

import (
	"bytes"
	"errors"
	"strings"
)

// ErrSyntax is returned by [Format] for a file with syntax errors.
var ErrSyntax = errors.New("the file has syntax errors")

// Format prints f in the engine's own layout. Unlike the engine, it keeps each
// literal as typed, and keeps CRLF.
func Format(f *File) ([]byte, error) {
	if f.HasErrors() {
		return nil, ErrSyntax
	}
	p := printer{newline: f.Newline()}
	p.block(f.Root, "")
	return p.Bytes(), nil
}

const indentUnit = "  "

// A printer writes a block's fields before its blocks, one a line, and every value on one line.
type printer struct {
	bytes.Buffer
	newline string
}

func (p *printer) block(b *Block, indent string) {
	p.WriteString(indent + b.Name)
	if b.Label != nil {
		p.WriteString(" " + b.Label.Raw)
	}
	p.inlineFields(b.Attrs)
	p.WriteString(" {")
	if len(b.Fields)+len(b.Blocks) > 0 {
		p.WriteString(p.newline)
		for _, f := range b.Fields {
			p.WriteString(indent + indentUnit + f.Name + "=")
			p.value(f.Value)
			p.WriteString(p.newline)
		}
		for _, child := range b.Blocks {
			p.block(child, indent+indentUnit)
		}
		p.WriteString(indent)
	}
	p.WriteString("}" + p.newline)
}

func (p *printer) inlineFields(fields []*Field) {
	for _, f := range fields {
		p.WriteString(" " + f.Name + "=")
		p.value(f.Value)
	}
}

func (p *printer) value(v *Value) {
	switch v.Kind {
	case List:
		p.WriteByte('[')
		for i, item := range v.Items {
			if i > 0 {
				p.WriteString(", ")
			}
			p.value(item)
		}
		p.WriteByte(']')
	case Map:
		p.WriteByte('{')
		p.inlineFields(v.Fields)
		if len(v.Fields) > 0 {
			p.WriteByte(' ')
		}
		p.WriteByte('}')
	case Asset, Node:
		p.reference(v.Raw)
	default:
		p.WriteString(v.Raw)
	}
}

// reference prints `asset("id")` without the spaces that may stand around its parentheses.
func (p *printer) reference(raw string) {
	word := raw[:countLeading(raw, isNamePart)]
	id := raw[strings.IndexByte(raw, '"') : strings.LastIndexByte(raw, '"')+1]
	p.WriteString(word + "(" + id + ")")
}
