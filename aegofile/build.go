package aegofile

// The tree is built from the nodes that the grammar matched and the tokens that they span.

func (p *parser) buildFields(nodes []*fieldNode) []*Field {
	var fields []*Field
	for _, node := range nodes {
		fields = append(fields, p.buildField(node))
	}
	return fields
}

func (p *parser) buildField(node *fieldNode) *Field {
	name := p.tokens[node.Pos.Offset]
	f := &Field{Name: p.text(name.Range), NameRange: name.Range}
	if node.Value != nil {
		f.Value = p.buildCompound(node.Value)
	} else {
		f.Value = p.atom(p.tokens[node.Pos.Offset+2])
	}
	return f
}

func (p *parser) buildCompound(node *compoundNode) *Value {
	first, last := node.Pos.Offset, node.EndPos.Offset-1
	v := &Value{Range: Range{p.tokens[first].Start, p.tokens[last].End}}
	v.Raw = p.text(v.Range)
	switch p.tokens[first].kind {
	case tokRefWord:
		v.Kind, v.Text = Node, unquote(p.text(p.tokens[last-1].Range))
		if v.Raw[0] == 'a' {
			v.Kind = Asset
		}
	case tokLBracket:
		v.Kind = List
		for i, nodes := first+1, node.Items; i < last; i++ { // each turn ends on a comma
			if len(nodes) > 0 && nodes[0].Pos.Offset == i {
				v.Items, i, nodes = append(v.Items, p.buildCompound(nodes[0])), nodes[0].EndPos.Offset, nodes[1:]
			} else {
				v.Items, i = append(v.Items, p.atom(p.tokens[i])), i+1
			}
		}
	case tokLBrace:
		v.Kind, v.Fields = Map, p.buildFields(node.Fields)
	}
	return v
}

func (p *parser) atom(t token) *Value {
	v := &Value{Range: t.Range, Raw: p.text(t.Range)}
	switch {
	case t.kind == tokNumber:
		v.Kind, v.Number, _ = parseNumber(v.Raw) // the lexer has checked it
	case t.kind == tokString:
		v.Kind, v.Text = String, unquote(v.Raw)
	case t.kind == tokColor:
		v.Kind, v.Text = Color, v.Raw
	case t.kind == tokName && (v.Raw == "true" || v.Raw == "false"):
		v.Kind, v.Bool = Bool, v.Raw == "true"
	case t.kind == tokName:
		v.Kind, v.Text = Name, v.Raw
	}
	return v
}
