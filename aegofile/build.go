package aegofile

import plexer "github.com/alecthomas/participle/v2/lexer"

// These methods turn the grammar's nodes into the tree.

// tokenOf returns the token that participle was given as t.
func (p *parser) tokenOf(t plexer.Token) token { return p.tokens[t.Pos.Offset] }

// buildBlock returns the block with that header, and an empty body.
func (p *parser) buildBlock(n *headerNode) *Block {
	b := &Block{
		Name:      n.Name.Value,
		NameRange: p.tokenOf(n.Name).Range,
		Attrs:     p.buildFields(n.Attrs),
		Open:      p.tokenOf(n.Open).Range,
	}
	if n.Label != nil {
		b.Label = p.buildAtom(p.tokenOf(*n.Label))
	}
	return b
}

func (p *parser) buildFields(list repeated[fieldNode]) []*Field {
	var fields []*Field
	for _, n := range list.nodes {
		fields = append(fields, p.buildField(n))
	}
	return fields
}

func (p *parser) buildField(n *fieldNode) *Field {
	return &Field{Name: n.Name.Value, NameRange: p.tokenOf(n.Name).Range, Value: p.buildValue(&n.Value)}
}

func (p *parser) buildValue(n *valueNode) *Value {
	first := p.tokenOf(n.Tokens[0])
	last := p.tokenOf(n.Tokens[len(n.Tokens)-1])
	var v *Value
	switch {
	case n.List != nil:
		v = &Value{Kind: List, Items: p.buildItems(n.List)}
	case n.Map != nil:
		v = &Value{Kind: Map, Fields: p.buildFields(n.Map.Fields)}
	case n.Reference != nil:
		v = &Value{Kind: Node, Text: unquote(n.Reference.ID)}
		if n.Reference.Word == assetWord {
			v.Kind = Asset
		}
	default:
		return p.buildAtom(first)
	}
	v.Range = Range{first.Start, last.End}
	v.Raw = p.textAt(v.Range)
	return v
}

func (p *parser) buildItems(n *listNode) []*Value {
	if n.First == nil {
		return nil
	}
	items := []*Value{p.buildValue(n.First)}
	for _, item := range n.Rest.nodes {
		items = append(items, p.buildValue(&item.Value))
	}
	return items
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
		v.Text = unquote(v.Raw)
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
