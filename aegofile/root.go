package aegofile

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/internal/words"
)

// A file is exactly one block, the root. This reads it and what stands around it.

var ruleEmptyFile = Rule{
	Name:     "empty-file",
	Severity: Error,
	Summary:  "The file holds no block.",
	Wrong:    "",
	Right:    example("engine { fixedHz=60 }"),
}

// root returns the text's first block, or nil.
func (p *parser) root() *Block {
	if p.done() {
		p.report(ruleEmptyFile.At(Range{},
			"the file is empty, and the engine needs one block",
			"start with `project version=1 { module=\"game\" }`"))
		return nil
	}
	// The top level is read as the body of a block that is not written.
	var top Block
	for !p.done() && len(top.Blocks) == 0 {
		if p.peek().isName() && !p.tokens.startsField(p.pos) {
			p.entry(&top, nil)
		} else {
			p.skipBeforeRoot()
		}
	}
	if len(top.Blocks) == 0 {
		return nil
	}
	root := top.Blocks[0]
	p.afterRoot(root)
	return root
}

// RuleOutsideRoot reports what stands before or after the root block.
var RuleOutsideRoot = Rule{
	Name:     "outside-root",
	Severity: Error,
	Summary:  "Something stands outside the root block.",
	Detail:   "This is usually a section pasted at the end of the file.",
	Wrong:    example("native=false") + "engine { fixedHz=60 }\n",
	Right:    example("native=false", "engine { fixedHz=60 }"),
}

// skipBeforeRoot reports the token ahead, and skips to a block that starts a line.
func (p *parser) skipBeforeRoot() {
	t := p.peek()
	if p.tokens.startsField(p.pos) {
		p.report(RuleOutsideRoot.At(t.Range,
			p.excerpt(t)+" is not inside a block",
			"a file is one block, such as `project version=1 { ... }`, with everything inside it"))
	} else {
		p.report(RuleSyntax.At(t.Range,
			"the file must start with a block's name, not "+p.describe(p.pos),
			"start with `project version=1 {`"))
	}
	p.pos++
	for !p.done() {
		if p.tokens.startsLine(p.pos) && p.tokens.startsBlock(p.pos) {
			return
		}
		p.pos++
	}
}

// afterRoot reads what follows the root block, usually a pasted section.
func (p *parser) afterRoot(root *Block) {
	for !p.done() && !p.full() {
		switch {
		case p.peek().isCloser():
			p.skipExtraCloser()
		case p.tokens.startsBlock(p.pos):
			var top Block
			p.entry(&top, nil)
			for _, b := range top.Blocks {
				p.blockAfterRoot(root, b)
			}
		default:
			p.skipAfterRoot(root)
		}
	}
}

// skipAfterRoot reports the token ahead, and skips to the next block.
func (p *parser) skipAfterRoot(root *Block) {
	p.report(RuleOutsideRoot.At(p.peek().Range,
		fmt.Sprintf("%s comes after the end of the %s block", p.describe(p.pos), words.Excerpt(root.Name)),
		"move it inside, or remove it: a file is exactly one block"))
	p.pos++
	for !p.done() && !p.tokens.startsBlock(p.pos) {
		p.pos++
	}
}

// blockAfterRoot reports b and lists it among the root's blocks, unless it is a second root.
func (p *parser) blockAfterRoot(root, b *Block) {
	message := fmt.Sprintf("%s comes after the end of the %s block, so the engine refuses the file",
		words.Excerpt(b.Name), words.Excerpt(root.Name))
	d := RuleOutsideRoot.At(b.NameRange, message, "move it inside: a file is exactly one block")
	d.Related = []Related{{root.Close, "the block ends here"}}
	if b.Name == root.Name {
		d.Help = "merge the two: a file is exactly one block"
		p.report(d)
		return
	}
	if b.Closed() {
		text := strings.ReplaceAll(p.textAt(b.Range()), "\r\n", "\n")
		d.Fix = &Fix{
			Title: "Move the block inside",
			Safe:  root.Block(b.Name) == nil, // the engine would ignore a second block of that name
			Edits: []Edit{p.file.AddBlock(root, text), p.file.Remove(b.Range())},
		}
	}
	b.Outside = true
	root.Blocks = append(root.Blocks, b)
	p.report(d)
}
