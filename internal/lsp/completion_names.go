package lsp

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// canStartEntry reports whether a name can stand where the word does. Editors also
// ask after a closing quote or a colon, where accepting one would spoil the line.
func (c *completer) canStartEntry() bool {
	if c.block.NameRange.Contains(c.cursor) {
		return false
	}
	before := c.lineBeforeWord()
	if before == "" {
		return true
	}
	followsSeparator := strings.ContainsAny(before[len(before)-1:], " \t{<")
	return followsSeparator && !c.inComment()
}

func (c *completer) lineBeforeWord() string {
	line := c.lines.Range(c.lines.Line(c.cursor))
	return string(c.src[line.Start:c.word.Start])
}

func (c *completer) inComment() bool {
	return slices.ContainsFunc(c.diagnostics, func(d aegofile.Diagnostic) bool {
		return d.Is(aegofile.RuleComment) && d.Range.Contains(c.cursor)
	})
}

// completeName offers the attributes, fields and blocks that the block can still take.
func (c *completer) completeName() {
	if section := c.unfinishedHeader(); section != nil {
		c.addVersion(section)
		return
	}
	for _, s := range c.section.Settings {
		if s.Attribute == c.inHeader && !c.hasField(s.Name) {
			c.addField(s, s.Name)
		}
	}
	if c.inHeader {
		if !c.hasField(versionAttribute) {
			c.addVersion(c.section)
		}
		return
	}
	if s := c.section.AnyField; s != nil { // its fields take names declared elsewhere, such as layers
		for _, declared := range c.values().Declared(s.Refers) {
			if !c.hasField(declared.Text) {
				c.addField(s, declared.Text)
			}
		}
	}
	for _, section := range c.section.Blocks {
		if c.hasRoomFor(section) && c.versionAllows(section) {
			c.addBlock(section)
		}
	}
}

// unfinishedHeader returns the section whose name stands before the word, on a line
// that has no brace yet. The tree takes that name for a field with no value.
func (c *completer) unfinishedHeader() *schema.Section {
	words := strings.Fields(c.lineBeforeWord())
	if len(words) == 0 || c.section.AnyBlock != nil {
		return nil
	}
	return c.section.Block(words[len(words)-1])
}

// hasField reports whether the block has that field or attribute, other than the one being typed.
func (c *completer) hasField(name string) bool {
	hasName := func(f *aegofile.Field) bool { return f.Name == name && !f.NameRange.Contains(c.cursor) }
	return slices.ContainsFunc(c.block.Fields, hasName) || slices.ContainsFunc(c.block.Attrs, hasName)
}

// hasRoomFor reports whether the block can take another nested block of that section.
func (c *completer) hasRoomFor(section *schema.Section) bool {
	existing := c.block.Block(section.Name)
	return section.Repeat != schema.Once || existing == nil || existing.NameRange.Contains(c.cursor)
}

// versionAllows reports whether the section exists in the block's version.
func (c *completer) versionAllows(section *schema.Section) bool {
	_, version := schema.VersionOf(c.block)
	return section.OnlyIn == 0 || float64(section.OnlyIn) == max(version, 1)
}

// A suffix is what completion writes after an entry's name, as plain text and as a
// snippet. In a snippet, `$1` is the cursor's first stop and `$0` its last.
type suffix struct{ plain, snippet string }

// addEntry offers a name with its suffix, unless a `=` or `{` is typed already.
func (c *completer) addEntry(item completionItem, after suffix) {
	rest := bytes.TrimLeft(c.src[c.word.End:], " \t")
	hasSuffix := bytes.HasPrefix(rest, []byte("=")) || bytes.HasPrefix(rest, []byte("{"))
	switch {
	case hasSuffix && c.word.End > c.word.Start:
		c.add(item, item.Label)
	case c.client.snippets:
		item.Format = formatSnippet
		c.add(item, item.Label+after.snippet)
	default:
		c.add(item, item.Label+after.plain)
	}
}

func newestVersion(section *schema.Section) string { return strconv.Itoa(section.MaxVersion) }

func (c *completer) addVersion(section *schema.Section) {
	if section.MaxVersion == 0 {
		return
	}
	value := "=" + newestVersion(section)
	item := completionItem{Label: versionAttribute, Kind: itemProperty, Documentation: c.client.itemFormat.content(describeVersion(section, c.client.itemFormat))}
	c.addEntry(item, suffix{plain: value, snippet: value})
}

func (c *completer) addBlock(section *schema.Section) {
	var header suffix
	switch {
	case section.Labelled:
		header = suffix{plain: ` ""`, snippet: ` "$1"`}
	case section.MaxVersion > 1 || section == schema.Project():
		version := " version=" + newestVersion(section)
		header = suffix{plain: version, snippet: version}
	}
	item := completionItem{Label: section.Name, Kind: itemModule, Detail: "block", Documentation: c.client.itemFormat.content(section.Doc)}
	c.addEntry(item, suffix{plain: header.plain + " {}", snippet: header.snippet + " {\n\t$0\n}"})
}

func (c *completer) addField(s *schema.Setting, name string) {
	item := completionItem{
		Label:         name,
		Kind:          itemProperty,
		Detail:        "default: " + s.DefaultDoc(),
		Documentation: c.client.itemFormat.content(describeSetting(s, c.client.itemFormat)),
	}
	value := startingValue(s)
	snippet := "${1:" + value + "}" // selected, so that typing replaces it
	switch value {
	case "[]":
		snippet = "[$1]"
	case `""`:
		snippet = `"$1"`
	}
	c.addEntry(item, suffix{plain: "=" + value, snippet: "=" + snippet})
}

// startingValue returns the literal that a new field gets: its default where
// that can be written, and otherwise an empty value or an example.
func startingValue(s *schema.Setting) string {
	byDefault := s.Default()
	switch {
	case s.List && (byDefault == nil || len(byDefault.Items) == 0):
		return "[]"
	case byDefault == nil && s.Type == schema.String:
		return `""`
	case byDefault == nil, s.Type == schema.Word && byDefault.Kind == aegofile.String:
		return s.Example
	}
	return schema.Literal(byDefault)
}
