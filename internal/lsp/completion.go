package lsp

import (
	"bytes"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// A completer gathers the items that may replace the word at the cursor.
type completer struct {
	*document
	place
	cursor int
	word   aegofile.Range // what an item replaces
	items  []completionItem
}

// The characters of a word besides letters and digits. A value's may be a
// rule's name, such as `slow-simulation`.
const (
	namePunctuation  = "_."
	valuePunctuation = "_.-"
)

func (d *document) completion(p queryParams) []completionItem {
	cursor := d.offset(p.Position)
	c := &completer{
		document: d,
		place:    d.placeOf(cursor),
		cursor:   cursor,
		word:     d.wordAt(cursor, namePunctuation),
		items:    []completionItem{},
	}
	if c.outer != nil && c.block.NameRange.Contains(cursor) {
		c.place = *c.outer // a block's name is an entry of the block around it
	}
	c.complete()
	return c.items
}

func (c *completer) complete() {
	isFirstWord := len(bytes.TrimSpace(c.src[:c.word.Start])) == 0
	if c.file.Root == nil && isFirstWord {
		c.addBlock(schema.Project())
		c.addBlock(schema.Scenario())
		return
	}
	if c.section == nil {
		return
	}
	typed, inValue := c.valueBeforeCursor()
	switch {
	case inValue && c.setting() != nil:
		c.completeValue(c.setting(), typed)
	case inValue && c.isVersion():
		newest := newestVersion(c.section)
		c.add(completionItem{Label: newest, Kind: itemValue, Detail: "the newest"}, newest)
	case !inValue && c.canStartEntry():
		c.completeName()
	}
}

// add offers an item that puts text in the place of the word.
func (c *completer) add(item completionItem, text string) {
	item.TextEdit = textEdit{Range: c.span(c.word), NewText: text}
	c.items = append(c.items, item)
}

// wordAt returns the letters, digits and punctuation around an offset.
func (t text) wordAt(offset int, punctuation string) aegofile.Range {
	inWord := func(r rune) bool {
		isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		isDigit := '0' <= r && r <= '9'
		return isLetter || isDigit || strings.ContainsRune(punctuation, r)
	}
	before := bytes.TrimRightFunc(t.src[:offset], inWord)
	after := bytes.TrimLeftFunc(t.src[offset:], inWord)
	return aegofile.Range{Start: len(before), End: len(t.src) - len(after)}
}

// A typedValue is the part of a value before the cursor.
type typedValue struct {
	start    int // the offset of the value
	inList   bool
	inString bool
	text     string // of the open string, as typed
}

// valueBeforeCursor reads the text from the field's name to the cursor, and
// reports whether the cursor is in the field's value. The tree cannot say,
// because a half-typed value does not parse.
func (c *completer) valueBeforeCursor() (typedValue, bool) {
	if c.field == nil || c.cursor <= c.field.NameRange.End {
		return typedValue{}, false
	}
	afterName := strings.TrimLeft(string(c.src[c.field.NameRange.End:c.cursor]), " \t")
	afterEquals, hasEquals := strings.CutPrefix(afterName, "=")
	if !hasEquals {
		return typedValue{}, false
	}
	value := strings.TrimLeft(afterEquals, " \t")
	typed := typedValue{start: c.cursor - len(value)}
	isOpen := typed.scan(value)
	return typed, isOpen
}

// scan follows the strings and the list that value opens, and reports whether
// the value is still unfinished at its end.
func (v *typedValue) scan(value string) bool {
	for i := 0; i < len(value); i++ {
		ends := false
		switch char := value[i]; {
		case char == '\n':
			v.inString = false
			ends = !v.inList
		case char == '"':
			ends = v.inString && !v.inList
			v.inString = !v.inString
			v.text = value[i+1:]
		case v.inString:
			if char == '\\' {
				i++ // the escaped character
			}
		case char == '[':
			v.inList = true
		case char == ']':
			ends = true
		case char <= ' ':
			ends = !v.inList
		}
		if ends {
			return false
		}
	}
	return true
}
