package aegofile

import plexer "github.com/alecthomas/participle/v2/lexer"

// These methods turn the grammar's nodes into the tree, and read the items that
// follow a node. One that reports false has stopped at the first wrong token.

// tokenOf returns the token that participle was given as t.
func (p *parser) tokenOf(t plexer.Token) token { return p.tokens[t.Pos.Offset] }

// nameAndLabel reads the start of a header. The token ahead must be a name.
func (p *parser) nameAndLabel() *Block {
	n, _ := parseNode[headerNode](p) // a name is all that it needs
	b := &Block{Name: n.Name.Value, NameRange: p.tokenOf(n.Name).Range}
	if n.Label != nil {
		b.Label = p.buildAtom(p.tokenOf(*n.Label))
	}
	return b
}

// attributes reads the rest of a header, with its brace.
func (p *parser) attributes() ([]*Field, bool) {
	return p.fieldsInTurn(func() (*fieldNode, bool) {
		n, ok := parseNode[attributeNode](p)
		return n.Field, ok
	})
}

// mapFields reads the rest of a map.
func (p *parser) mapFields() ([]*Field, bool) {
	return p.fieldsInTurn(func() (*fieldNode, bool) {
		n, ok := parseNode[mapFieldNode](p)
		return n.Field, ok
	})
}

// fieldsInTurn builds the fields that next parses, until it returns nil.
func (p *parser) fieldsInTurn(next func() (*fieldNode, bool)) ([]*Field, bool) {
	var fields []*Field
	for {
		n, ok := next()
		if !ok || n == nil {
			return fields, ok
		}
		f, ok := p.buildField(n)
		if !ok {
			return nil, false
		}
		fields = append(fields, f)
	}
}

// listItems reads the rest of a list.
func (p *parser) listItems() ([]*Value, bool) {
	var items []*Value
	for {
		n, ok := p.parseItem(len(items) == 0)
		if !ok || n == nil {
			return items, ok
		}
		item, ok := p.buildValue(n)
		if !ok {
			return nil, false
		}
		items = append(items, item)
	}
}

// parseItem returns nil at the end of the list.
func (p *parser) parseItem(isFirst bool) (*valueNode, bool) {
	if isFirst {
		n, ok := parseNode[firstItemNode](p)
		return n.Value, ok
	}
	n, ok := parseNode[nextItemNode](p)
	return n.Value, ok
}

func (p *parser) buildField(n *fieldNode) (*Field, bool) {
	value, ok := p.buildValue(&n.Value)
	return &Field{Name: n.Name.Value, NameRange: p.tokenOf(n.Name).Range, Value: value}, ok
}

func (p *parser) buildValue(n *valueNode) (*Value, bool) {
	switch {
	case n.List != nil:
		items, ok := p.listItems()
		return p.spanFrom(*n.List, &Value{Kind: List, Items: items}), ok
	case n.Map != nil:
		fields, ok := p.mapFields()
		return p.spanFrom(*n.Map, &Value{Kind: Map, Fields: fields}), ok
	case n.Reference != nil:
		v := &Value{Kind: Node, Text: Unquote(n.Reference.ID)}
		if n.Reference.Word.Value == assetWord {
			v.Kind = Asset
		}
		return p.spanFrom(n.Reference.Word, v), true
	}
	return p.buildAtom(p.tokenOf(*n.Atom)), true
}

// spanFrom gives v the text from its first token to the last one read, and returns it.
func (p *parser) spanFrom(first plexer.Token, v *Value) *Value {
	v.Range = Range{p.tokenOf(first).Start, p.previous().End}
	v.Raw = p.textAt(v.Range)
	return v
}

// buildAtom returns the value of one token. That of a mistake is [Invalid].
func (p *parser) buildAtom(t token) *Value {
	v := &Value{Range: t.Range, Raw: p.text(t)}
	switch {
	case t.kind == tokenNumber:
		v.Kind = Float
		if isWholeNumber(v.Raw) {
			v.Kind = Int
		}
		v.Number, _ = parseNumber(v.Raw) // the lexer has checked it
	case t.kind == tokenString:
		v.Kind = String
		v.Text = Unquote(v.Raw)
	case t.kind == tokenColor:
		v.Kind = Color
		v.Text = v.Raw
	case t.kind == tokenName && isBool(v.Raw):
		v.Kind = Bool
		v.Bool = v.Raw == "true"
	case t.kind == tokenName:
		v.Kind = Name
		v.Text = v.Raw
	}
	return v
}

func isBool(word string) bool { return word == "true" || word == "false" }
