package validate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks blocks of any section: their headers, and which ones the engine reads.

// checkHeader checks a block's label and attributes.
func (c *checker) checkHeader(v *schema.Values, b *aegofile.Block) {
	c.checkLabel(v, b)
	version, _ := schema.VersionOf(b)
	for _, attr := range b.Attrs {
		setting := v.Section.Setting(attr.Name)
		isSetting := setting != nil && setting.Attribute // then checkEntry judges it
		if isSetting || attr.Value.Kind == aegofile.Invalid || c.full() {
			continue
		}
		switch {
		case attr == version:
			c.checkVersion(v.Section, b)
		case attr.Name == "version":
			c.reportDuplicateField(attr, version, version.Value.Kind != aegofile.Int)
		case !c.isMuted(ruleIgnoredAttribute):
			c.reportIgnoredAttribute(v, b, attr)
		}
	}
}

var ruleIgnoredLabel = aegofile.Rule{
	Name: "ignored-label", Severity: aegofile.Warning,
	Summary: "A block has a label that the engine ignores.",
	Wrong:   example(`engine "main" { fixedHz=60 }`),
	Right:   example("engine { fixedHz=60 }"),
}

func (c *checker) checkLabel(v *schema.Values, b *aegofile.Block) {
	if b.Label == nil || v.Section.Labelled {
		return
	}
	if name := v.Entry("name"); name != nil && name.Setting.Required && name.Field == nil {
		return // the label was meant as the name, which reportMissingName says
	}
	message := fmt.Sprintf("%s ignores a label on %s, so this has no effect", c.reader(), words.Excerpt(b.Name))
	d := ruleIgnoredLabel.At(b.Label.Range, message, "remove it")
	d.Fix = c.removeFix(b.Label.Range, "the label")
	c.report(d)
}

var ruleBadVersion = aegofile.Rule{
	Name: "bad-version", Severity: aegofile.Error, Varies: true,
	Summary: "A `version` is one that the engine does not know, or is not a whole number.",
	Detail:  "The root takes up to 1, `input` up to 2, and the other sections exactly 1.",
	Wrong:   example("engine version=2 { fixedHz=60 }"),
	Right:   example("engine version=1 { fixedHz=60 }"),
}

func (c *checker) checkVersion(s *schema.Section, b *aegofile.Block) {
	attr, version := schema.VersionOf(b)
	isReadAsWritten := attr.Value.IsNumber() && version == attr.Value.Number
	if s.MaxVersion == 0 || s.AllowsVersion(version) && isReadAsWritten {
		return
	}
	message := fmt.Sprintf("the version of %s is %s", words.Excerpt(b.Name), words.Excerpt(attr.Value.Raw))
	d := ruleBadVersion.At(attr.Value.Range, message, "")
	if attr.Value.Kind != aegofile.Int {
		d.Message += fmt.Sprintf(", which the engine reads as %.0f", version)
	}
	meant := strconv.Itoa(s.MaxVersion)
	if s.AllowsVersion(version) {
		d.Severity = aegofile.Warning
		if version < 2 && attr.Value.Text != "2" { // "2" in quotes is read as 0, but says 2
			meant = "1"
		}
	} else {
		d.Message += "; that version is unknown" + c.refusal()
	}
	d.Help = "write `version=" + meant + "`"
	d.Fix = replaceFix(attr.Value.Range, meant)
	c.report(d)
}

var ruleIgnoredAttribute = aegofile.Rule{
	Name: "ignored-attribute", Severity: aegofile.Warning,
	Summary: "A field stands before the brace, where the engine reads only `version`.",
	Wrong:   example("engine fixedHz=120 {}"),
	Right:   example("engine { fixedHz=120 }"),
}

func (c *checker) reportIgnoredAttribute(v *schema.Values, b *aegofile.Block, attr *aegofile.Field) {
	name := words.Excerpt(attr.Name)
	message := fmt.Sprintf("%s ignores %s before the brace of %s, so this has no effect", c.reader(), name, words.Excerpt(b.Name))
	d := ruleIgnoredAttribute.At(attr.Range(), message, "remove it")
	d.Fix = c.removeFix(attr.Range(), name)
	if e := v.Entry(attr.Name); e != nil && e.Field == nil {
		addition := c.file.AddField(b, attr.Name+"="+attr.Value.Raw)
		d.Help = "move it inside the braces"
		d.Fix = unsafeFix("Move it inside the braces", c.file.Remove(attr.Range()), addition)
	} else if near := words.Guess(attr.Name, attributeNames(v.Section)); near != "" {
		d.Help = didYouMean(near)
		d.Fix = replaceFix(attr.NameRange, near)
	}
	c.report(d)
}

func attributeNames(s *schema.Section) []string {
	names := []string{"version"}
	for _, setting := range s.Settings {
		if setting.Attribute {
			names = append(names, setting.Name)
		}
	}
	return names
}

// checkNestedBlocks checks that the engine reads each block in v, under its present name.
func (c *checker) checkNestedBlocks(v *schema.Values) {
	for _, parent := range v.Blocks {
		for _, b := range parent.Blocks {
			if c.full() {
				return
			}
			s := v.Section.Block(b.Name)
			switch {
			case s == nil:
				c.checkUnknownBlock(v, b)
			case s.Repeat != schema.Once: // every such block is read
			case v.Child(s.Name).Block() != b:
				c.reportDuplicateSection(b, v.Child(s.Name).Block())
			case b.Name != s.Name:
				c.reportOldName(b, s)
			}
		}
	}
}

var ruleOldSectionName = aegofile.Rule{
	Name: "old-section-name", Severity: aegofile.Info,
	Summary: "A section has its old name.",
	Wrong:   example("render { pixelsPerUnit=16 }"),
	Right:   example("render2d { pixelsPerUnit=16 }"),
}

func (c *checker) reportOldName(b *aegofile.Block, s *schema.Section) {
	message := fmt.Sprintf("`%s` is the old name of `%s`; the engine still reads it", b.Name, s.Name)
	d := ruleOldSectionName.At(b.NameRange, message, "rename it")
	d.Fix = replaceFix(b.NameRange, s.Name)
	c.report(d)
}

var ruleDuplicateSection = aegofile.Rule{
	Name: "duplicate-section", Severity: aegofile.Warning,
	Summary: "A section is given twice, and the engine reads only the first.",
	Wrong:   example("engine { fixedHz=60 }", "engine { maxFixedSteps=8 }"),
	Right:   example("engine { fixedHz=60 maxFixedSteps=8 }"),
}

func (c *checker) reportDuplicateSection(unread, read *aegofile.Block) {
	why := fmt.Sprintf("the engine reads only the first `%s` block", read.Name)
	if unread.Name != read.Name {
		why = fmt.Sprintf("the engine reads `%s` only if there is no `%s` block", unread.Name, read.Name)
	}
	lost := "this one has"
	switch {
	case len(unread.Fields) == 1 && len(unread.Blocks) == 0:
		lost = "this " + words.Excerpt(unread.Fields[0].Name) + " has"
	case len(unread.Fields) > 1:
		lost = "this " + words.Excerpt(unread.Fields[0].Name) + " and the rest of the block have"
	}
	d := ruleDuplicateSection.At(unread.NameRange,
		why+", so "+lost+" no effect",
		"move what you want into the other block, and remove this one")
	d.Related = related(read.NameRange, "the engine reads this block")
	// Only an empty block gets a fix: of two values, only the author knows which is meant.
	if len(unread.Fields)+len(unread.Blocks) == 0 && !unread.Outside {
		d.Fix = c.removeFix(unread.Range(), "the empty block")
	}
	c.report(d)
}

var ruleUnknownBlock = aegofile.Rule{
	Name: "unknown-block", Severity: aegofile.Error, Varies: true,
	Summary: "A section holds a block that it does not know.",
	Wrong:   example("physics { colide {} }"),
	Right:   example("physics { collide {} }"),
}

var ruleUnknownSection = aegofile.Rule{
	Name: "unknown-section", Severity: aegofile.Warning,
	Summary: "The engine does not know a section, or an owner in `defaults`.",
	Detail: "With `native=true`, only a near miss of a known name is reported. " +
		"List sections of your own in `lint { sections=[...] }`.",
	Wrong: example("engin { fixedHz=60 }"),
	Right: example("engine { fixedHz=60 }"),
}

// checkUnknownBlock judges b, a block in v that the schema does not have there.
func (c *checker) checkUnknownBlock(v *schema.Values, b *aegofile.Block) {
	s := v.Section
	near := words.Nearest(b.Name, s.BlockNames())
	d := ruleUnknownBlock.At(b.NameRange, fmt.Sprintf("%s has no block %s", words.Excerpt(v.Block().Name), words.Excerpt(b.Name)), "")
	if s.UnknownBlock == schema.Kept {
		if v.IsGameSection(s, b.Name) {
			return // the game's own code reads it
		}
		d = ruleUnknownSection.At(b.NameRange, "the engine does not know the section "+words.Excerpt(b.Name), "")
	}
	misplaced := c.sectionNamed(b.Name)
	if near == "" && misplaced == nil {
		near = words.Guess(b.Name, s.BlockNames())
	}
	dotted := slices.IndexFunc(s.Settings, func(setting *schema.Setting) bool { return strings.HasPrefix(setting.Name, b.Name+".") })
	switch {
	case dotted >= 0:
		d.Help = "such settings are fields with a dot in their names: " + writeItLike(s.Settings[dotted])
	case misplaced != nil && !c.file.Root.Closed():
		return // the missing brace is likelier to be above this block than at the file's end
	case near != "":
		d.Help = didYouMean(near)
		wouldBeIgnored := s.Block(near).Repeat == schema.Once && v.Child(near).Block() != nil
		if !wouldBeIgnored {
			d.Fix = replaceFix(b.NameRange, near)
		}
	case misplaced != nil:
		d.Help = "it belongs " + placeOf(misplaced.Parent)
	case s.Setting(b.Name) != nil && s.AnyField == nil:
		d.Help = "it is a field: " + writeItLike(s.Setting(b.Name))
	case s.UnknownBlock == schema.Kept:
		lint := "`lint { sections=[" + aegofile.Quote(b.Name) + "] }`"
		d.Help = "only a game with `native=true` has sections of its own; to keep it, add " + lint
	default:
		d.Help = listKnown("blocks", s.BlockNames())
	}
	c.reportUnknown(d, s.UnknownBlock, false)
}

// sectionNamed returns the first section of that name anywhere below the root, or nil.
func (c *checker) sectionNamed(name string) *schema.Section {
	if c.allSections == nil {
		c.allSections = c.root.Section.All()
	}
	for _, s := range c.allSections {
		if s.Name == name && s.Parent != nil && s != s.Parent.AnyBlock {
			return s
		}
	}
	return nil
}

// placeOf names a section, to follow "it belongs".
func placeOf(s *schema.Section) string {
	if s.Parent == nil {
		return "directly in `" + s.Name + "`"
	}
	return "in `" + s.Key() + "`"
}

// listKnown is the help for an unknown name that resembles none of the known ones.
func listKnown(what string, names []string) string {
	if len(names) == 0 {
		return "remove it: there are no " + what + " here"
	}
	return "its " + what + " are " + strings.Join(names, ", ")
}
