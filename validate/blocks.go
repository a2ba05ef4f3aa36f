package validate

import (
	"fmt"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// nestedBlocks checks the blocks in v that the engine does not read.
func (c *checker) nestedBlocks(v *schema.Values) {
	for _, parent := range v.Blocks {
		for _, b := range parent.Blocks {
			switch s := v.Section.Block(b.Name); {
			case c.full():
				return
			case s == nil:
				c.unknownBlock(v, b)
			case s.Repeat != schema.Once:
			case v.Child(s.Name).Block() != b:
				c.duplicateSection(b, v.Child(s.Name).Block())
			case b.Name != s.Name:
				c.report(aegofile.Diagnostic{
					Rule: "old-section-name", Severity: aegofile.Info, Range: b.NameRange,
					Message: fmt.Sprintf("`%s` is the old name of `%s`; the engine still reads it", b.Name, s.Name),
					Help:    "rename it", Fix: replace(b.NameRange, s.Name),
				})
			}
		}
	}
}

func (c *checker) duplicateSection(unread, read *aegofile.Block) {
	why, lost := fmt.Sprintf("the engine reads only the first `%s` block", read.Name), "this one has"
	if unread.Name != read.Name {
		why = fmt.Sprintf("the engine reads `%s` only if there is no `%s` block", unread.Name, read.Name)
	}
	if n := len(unread.Fields); n == 1 && len(unread.Blocks) == 0 {
		lost = "this " + q(unread.Fields[0].Name) + " has"
	} else if n > 1 {
		lost = "this " + q(unread.Fields[0].Name) + " and the rest of the block have"
	}
	d := aegofile.Diagnostic{
		Rule: "duplicate-section", Severity: aegofile.Warning, Range: unread.NameRange,
		Message: why + ", so " + lost + " no effect",
		Help:    "move what you want into the other block, and remove this one",
		Related: related(read.NameRange, "the engine reads this block"),
	}
	if len(unread.Fields)+len(unread.Blocks) == 0 && !unread.Outside { // else only its author knows which values are meant
		d.Fix = c.removal("the empty block", unread.Range())
	}
	c.report(d)
}

func (c *checker) unknownBlock(v *schema.Values, b *aegofile.Block) {
	s := v.Section
	d := aegofile.Diagnostic{Rule: "unknown-block", Range: b.NameRange, Message: fmt.Sprintf("%s has no block %s", q(v.Block().Name), q(b.Name))}
	near := schema.Nearest(b.Name, s.BlockNames())
	var home *schema.Section
	for _, other := range c.sections() {
		if other.Name == b.Name && other.Parent != nil && other != other.Parent.AnyBlock && home == nil {
			home = other
		}
	}
	if s.UnknownBlock == schema.Kept {
		if c.ownSections[b.Name] || near == "" && c.root.Bool("native") {
			return
		}
		d.Rule, d.Message = "unknown-section", "the engine does not know the section "+q(b.Name)
	}
	if near == "" && home == nil {
		near = schema.Guess(b.Name, s.BlockNames())
	}
	switch {
	case home != nil && !c.file.Root.Closed():
		return // the missing brace is likelier to be above this block than at the file's end
	case near != "":
		d.Help = "did you mean `" + near + "`?"
		if s.Block(near).Repeat != schema.Once || v.Child(near).Block() == nil { // else it would only be ignored
			d.Fix = replace(b.NameRange, near)
		}
	case home != nil:
		d.Help = "it belongs " + place(home.Parent)
	case s.Setting(b.Name) != nil && s.AnyField == nil:
		d.Help = fmt.Sprintf("it is a field: write it like `%s=%s`", b.Name, s.Setting(b.Name).Example)
	case s.UnknownBlock == schema.Kept:
		d.Help = fmt.Sprintf("only a game with `native=true` has sections of its own; to keep it, add `lint { sections=[%s] }`", aegofile.Quote(b.Name))
	default:
		d.Help = known("blocks", s.BlockNames())
	}
	c.respond(d, s.UnknownBlock, false)
}

func (c *checker) sections() []*schema.Section {
	if c.allSections == nil {
		c.allSections = c.root.Section.All()
	}
	return c.allSections
}
