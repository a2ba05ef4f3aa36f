package render

import (
	"io"
	"math"

	"github.com/aego-tools/aego/schema"
)

// JSONSchema writes the JSON Schema of what [ConfigJSON] writes for a project.
func JSONSchema(w io.Writer) {
	head := object{field("$schema", "https://json-schema.org/draft/2020-12/schema"), field("title", "The effective settings of project.aego")}
	writeJSON(w, append(head, sectionSchema(schema.Project())...))
}

func sectionSchema(s *schema.Section) object {
	properties := object{}
	if s.Labelled {
		properties = append(properties, field("name", object{field("type", "string")}))
	}
	for _, setting := range s.Settings {
		properties = append(properties, field(setting.Name, settingSchema(setting)))
	}
	for _, block := range s.Blocks {
		if block.Repeat == schema.Many {
			properties = append(properties, field(block.Name, object{field("type", "array"), field("items", sectionSchema(block))}))
		} else {
			properties = append(properties, field(block.Name, sectionSchema(block)))
		}
	}
	others := field("additionalProperties", false)
	if s.AnyField != nil {
		others.value = marshal(settingSchema(s.AnyField))
	} else if s.AnyBlock != nil {
		others.value = marshal(sectionSchema(s.AnyBlock))
	}
	return object{field("description", s.Doc), field("type", "object"), field("properties", properties), others}
}

func settingSchema(s *schema.Setting) object {
	o := object{field("description", s.Doc)}
	if def := s.Default(); def != nil && !s.Required {
		o = append(o, member{"default", valueJSON(def)})
	}
	if !s.List {
		return append(o, itemSchema(s)...)
	}
	if o = append(o, field("type", "array"), field("items", itemSchema(s))); s.MaxItems > 0 {
		o = append(o, field("minItems", s.MinItems), field("maxItems", s.MaxItems))
	}
	return o
}

func itemSchema(s *schema.Setting) object {
	if s.Type == schema.Option {
		return object{field("anyOf", []object{{field("enum", s.Choices)}, {field("type", "integer"), field("minimum", 0), field("maximum", len(s.Choices)-1)}})}
	}
	kind, ok := map[schema.Type]string{schema.Int: "integer", schema.Float: "number", schema.Bool: "boolean"}[s.Type]
	if !ok {
		kind = "string"
	}
	o := object{field("type", kind)}
	if s.Choices != nil {
		o = append(o, field("enum", s.Choices))
	}
	switch l := s.Limits; {
	case l == nil:
	case l.BelowMax:
		o = append(o, field("minimum", l.Min), field("exclusiveMaximum", l.Max))
	case math.IsInf(l.Max, 1):
		o = append(o, field("minimum", l.Min))
	default:
		o = append(o, field("minimum", l.Min), field("maximum", l.Max))
	}
	return o
}
