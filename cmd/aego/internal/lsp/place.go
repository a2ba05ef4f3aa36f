package lsp

import (
	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// A place is where in the tree an offset lies.
type place struct {
	block    *aegofile.Block // the innermost; nil outside the root
	section  *schema.Section // nil if the block is unknown
	inHeader bool
	outer    *place          // of the block around it; nil for the root
	field    *aegofile.Field // the last that starts at or before the offset, unless a block follows it
}

func (d *document) placeOf(offset int) place {
	root := d.file.Root
	if root == nil || !holds(root, offset) {
		return place{}
	}
	p := place{block: root, section: schema.Root(root.Name)}
	if root.Name == "engine" {
		p.section = schema.Project().Block(root.Name)
	}
	for {
		last := lastBefore(p.block.Blocks, offset)
		if last == nil || !holds(last, offset) {
			p.findField(last, offset)
			return p
		}
		p.outer = new(p)
		if p.block = last; p.section != nil {
			p.section = p.section.Block(last.Name)
		}
	}
}

// holds takes an unclosed block to run on, since it is still being typed.
func holds(b *aegofile.Block, offset int) bool {
	return b.NameRange.Start <= offset && (offset <= b.Close.Start || !b.Closed())
}

func lastBefore(blocks []*aegofile.Block, offset int) (last *aegofile.Block) {
	for _, b := range blocks {
		if b.NameRange.Start <= offset {
			last = b
		}
	}
	return last
}

func (p *place) findField(after *aegofile.Block, offset int) {
	fields := p.block.Fields
	if p.inHeader = offset <= p.block.Open.Start && p.block.Open.End > p.block.Open.Start; p.inHeader {
		fields = p.block.Attrs
	}
	for _, f := range fields {
		if f.NameRange.Start <= offset && (after == nil || f.NameRange.Start > after.NameRange.Start) {
			p.field = f
		}
	}
}

// setting returns the setting that the place's field gives, or nil.
func (p *place) setting() *schema.Setting {
	if p.section == nil || p.field == nil {
		return nil
	}
	return p.section.Setting(p.field.Name)
}
