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
	outer    *place          // the place in the block around it; nil for the root
	field    *aegofile.Field // the last that starts at or before the offset, unless a block follows it
}

func (d *document) placeOf(offset int) place {
	root := d.file.Root
	if root == nil || !contains(root, offset) {
		return place{}
	}
	p := place{block: root, section: schema.Root(root.Name)}
	if root.Name == "engine" { // the short form, without `project` around it
		p.section = schema.Project().Block(root.Name)
	}
	for {
		last := lastBefore(p.block.Blocks, offset)
		if last == nil || !contains(last, offset) {
			p.findField(last, offset)
			return p
		}
		p.outer = new(p)
		p.block = last
		if p.section != nil {
			p.section = p.section.Block(last.Name)
		}
	}
}

// contains reports whether offset is in b. An unclosed block has no end, since it is still being typed.
func contains(b *aegofile.Block, offset int) bool {
	return b.NameRange.Start <= offset && (offset <= b.Close.Start || !b.Closed())
}

// lastBefore returns the last of the blocks that starts at or before offset, or nil.
func lastBefore(blocks []*aegofile.Block, offset int) *aegofile.Block {
	var last *aegofile.Block
	for _, b := range blocks {
		if b.NameRange.Start <= offset {
			last = b
		}
	}
	return last
}

// findField sets p.inHeader and p.field. lastBlock is the nested block before offset, or nil.
func (p *place) findField(lastBlock *aegofile.Block, offset int) {
	hasOpener := p.block.Open.End > p.block.Open.Start
	p.inHeader = hasOpener && offset <= p.block.Open.Start
	fields := p.block.Fields
	if p.inHeader {
		fields = p.block.Attrs
	}
	for _, f := range fields {
		followsLastBlock := lastBlock == nil || f.NameRange.Start > lastBlock.NameRange.Start
		if f.NameRange.Start <= offset && followsLastBlock {
			p.field = f
		}
	}
}

// versionAttribute is part of a block's header, and is not among its section's settings.
const versionAttribute = "version"

// isVersion reports whether the place's field is the version of a section that has one.
func (p *place) isVersion() bool {
	isVersioned := p.section != nil && p.section.MaxVersion > 0
	return isVersioned && p.inHeader && p.field != nil && p.field.Name == versionAttribute
}

// setting returns the setting that the place's field gives, or nil.
func (p *place) setting() *schema.Setting {
	if p.section == nil || p.field == nil {
		return nil
	}
	return p.section.Setting(p.field.Name)
}
