package lsp

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// A completer gathers the items that may replace the word at the cursor.
type completer struct {
	*document
	place
	offset int
	word   aegofile.Range
	items  []completionItem
}

func (d *document) completion(p queryParams) []completionItem {
	offset := d.offset(p.Position)
	c := &completer{document: d, place: d.placeOf(offset), offset: offset, word: d.wordAt(offset, "_."), items: []completionItem{}}
	if c.outer != nil && c.block.NameRange.Contains(offset) {
		c.place = *c.outer // a block's name is an entry of the block around it
	}
	switch typed, inValue := c.typedValue(); {
	case d.file.Root == nil && len(bytes.TrimSpace(d.src[:c.word.Start])) == 0:
		c.addBlock(schema.Project(), "project")
		c.addBlock(schema.Scenario(), "scenario")
	case c.section == nil:
	case inValue && c.setting() != nil:
		c.completeValue(c.setting(), typed)
	case inValue && c.inHeader && c.field.Name == "version" && c.section.MaxVersion > 0:
		c.add(itemValue, newestVersion(c.section), newestVersion(c.section), "the newest", "")
	case !inValue && c.startsEntry() && !c.block.NameRange.Contains(offset):
		c.completeName()
	}
	return c.items
}

// startsEntry reports whether a name can stand where the word does. Editors also
// ask after a closing quote or a colon, where accepting one would spoil the line.
func (c *completer) startsEntry() bool {
	before := c.src[c.lines.Range(c.lines.Line(c.offset)).Start:c.word.Start]
	return len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], " \t{<") && !slices.ContainsFunc(c.diagnostics, func(d aegofile.Diagnostic) bool {
		return d.Rule == "comment" && d.Range.Contains(c.offset)
	})
}

// openHeader returns the section whose name stands before the word, on a line
// that has no brace yet. The tree takes that name for a field with no value.
func (c *completer) openHeader() *schema.Section {
	before := strings.Fields(string(c.src[c.lines.Range(c.lines.Line(c.offset)).Start:c.word.Start]))
	if len(before) == 0 || c.section.AnyBlock != nil {
		return nil
	}
	return c.section.Block(before[len(before)-1])
}

func newestVersion(s *schema.Section) string { return strconv.Itoa(s.MaxVersion) }

func (c *completer) addVersion(s *schema.Section) {
	if s.MaxVersion > 0 {
		c.addEntry(itemProperty, "version", "="+newestVersion(s), "="+newestVersion(s), "", describeVersion(s))
	}
}

// wordAt returns the letters, digits and extra characters around an offset.
func (t text) wordAt(offset int, extra string) aegofile.Range {
	in := func(r rune) bool {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune(extra, r)
	}
	return aegofile.Range{Start: len(bytes.TrimRightFunc(t.src[:offset], in)), End: len(t.src) - len(bytes.TrimLeftFunc(t.src[offset:], in))}
}

// A typedValue is the part of a value before the cursor.
type typedValue struct {
	inList   bool
	inString bool
	text     string // of the open string
	start    int    // of the value
}

// typedValue reads the text from the field's name to the cursor. The tree cannot
// say whether the cursor is in a value, because a half-typed one does not parse.
func (c *completer) typedValue() (v typedValue, ok bool) {
	if c.field == nil || c.offset <= c.field.NameRange.End {
		return v, false
	}
	rest, ok := strings.CutPrefix(strings.TrimLeft(string(c.src[c.field.NameRange.End:c.offset]), " \t"), "=")
	rest = strings.TrimLeft(rest, " \t")
	v.start = c.offset - len(rest)
	for i := 0; ok && i < len(rest); i++ {
		switch char := rest[i]; {
		case char == '\n':
			v.inString, ok = false, v.inList
		case v.inString && char == '\\':
			i++
		case char == '"':
			v.inString, v.text = !v.inString, rest[i+1:]
			ok = v.inString || v.inList
		case v.inString:
		case char == '[':
			v.inList = true
		case char == ']', char <= ' ' && !v.inList:
			ok = false
		}
	}
	return v, ok
}

func (c *completer) add(kind int, label, text, detail, doc string) *completionItem {
	item := completionItem{Label: label, Kind: kind, Detail: detail, TextEdit: textEdit{c.span(c.word), text}}
	if doc != "" {
		item.Documentation = markdown(doc)
	}
	c.items = append(c.items, item)
	return &c.items[len(c.items)-1]
}

// addEntry offers a name with what follows it, unless that is typed already.
func (c *completer) addEntry(kind int, name, plain, snippet, detail, doc string) {
	rest := bytes.TrimLeft(c.src[c.word.End:], " \t")
	switch {
	case c.word.End > c.word.Start && len(rest) > 0 && (rest[0] == '=' || rest[0] == '{'):
		c.add(kind, name, name, detail, doc)
	case c.snippets:
		c.add(kind, name, name+snippet, detail, doc).Format = formatSnippet
	default:
		c.add(kind, name, name+plain, detail, doc)
	}
}

func (c *completer) addBlock(s *schema.Section, name string) {
	header := ""
	switch {
	case s.Labelled:
		header = ` "$1"`
	case s.MaxVersion > 1 || s == schema.Project():
		header = " version=" + newestVersion(s)
	}
	c.addEntry(itemModule, name, strings.Replace(header, "$1", "", 1)+" {}", header+" {\n\t$0\n}", "block", s.Doc)
}

func (c *completer) addField(s *schema.Setting, name string) {
	value := s.Example
	switch def := s.Default(); {
	case s.List && (def == nil || len(def.Items) == 0):
		value = "[]"
	case def == nil && s.Type == schema.String:
		value = `""`
	case def != nil && (s.Type != schema.Word || def.Kind != aegofile.String):
		value = schema.Literal(def)
	}
	snippet := "=${1:" + value + "}"
	if value == "[]" || value == `""` {
		snippet = "=" + value[:1] + "$1" + value[1:]
	}
	c.addEntry(itemProperty, name, "="+value, snippet, "default: "+s.DefaultDoc(), describeSetting(s))
}

func (c *completer) completeName() {
	if s := c.openHeader(); s != nil {
		c.addVersion(s)
		return
	}
	given := func(name string) bool {
		return slices.ContainsFunc(slices.Concat(c.block.Fields, c.block.Attrs), func(f *aegofile.Field) bool {
			return f.Name == name && !f.NameRange.Contains(c.offset)
		})
	}
	for _, s := range c.section.Settings {
		if s.Attribute == c.inHeader && !given(s.Name) {
			c.addField(s, s.Name)
		}
	}
	if c.inHeader {
		if !given("version") {
			c.addVersion(c.section)
		}
		return
	}
	if s := c.section.AnyField; s != nil {
		for _, layer := range c.values().Declared(s.Refers) {
			if !given(layer.Text) {
				c.addField(s, layer.Text)
			}
		}
	}
	_, version := schema.VersionOf(c.block)
	for _, s := range c.section.Blocks {
		if (s.Repeat != schema.Once || c.block.Block(s.Name) == nil || c.block.Block(s.Name).NameRange.Contains(c.offset)) && (s.OnlyIn == 0 || float64(s.OnlyIn) == max(version, 1)) {
			c.addBlock(s, s.Name)
		}
	}
}
