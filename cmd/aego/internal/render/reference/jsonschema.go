package reference

import (
	"io"
	"math"

	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/schema"
)

// JSONSchema writes the JSON Schema of what [ConfigJSON] writes for a project.
func JSONSchema(w io.Writer) {
	head := jsonout.Object{jsonout.Field("$schema", "https://json-schema.org/draft/2020-12/schema"), jsonout.Field("title", "The effective settings of project.aego")}
	jsonout.Write(w, append(head, sectionSchema(schema.Project())...))
}

func sectionSchema(s *schema.Section) jsonout.Object {
	properties := jsonout.Object{}
	if s.Labelled {
		properties = append(properties, jsonout.Field("name", jsonout.Object{jsonout.Field("type", "string")}))
	}
	for _, setting := range s.Settings {
		properties = append(properties, jsonout.Field(setting.Name, settingSchema(setting)))
	}
	for _, block := range s.Blocks {
		if block.Repeat == schema.Many {
			properties = append(properties, jsonout.Field(block.Name, jsonout.Object{jsonout.Field("type", "array"), jsonout.Field("items", sectionSchema(block))}))
		} else {
			properties = append(properties, jsonout.Field(block.Name, sectionSchema(block)))
		}
	}
	others := jsonout.Field("additionalProperties", false)
	if s.AnyField != nil {
		others.Value = jsonout.Marshal(settingSchema(s.AnyField))
	} else if s.AnyBlock != nil {
		others.Value = jsonout.Marshal(sectionSchema(s.AnyBlock))
	}
	return jsonout.Object{jsonout.Field("description", s.Doc), jsonout.Field("type", "object"), jsonout.Field("properties", properties), others}
}

func settingSchema(s *schema.Setting) jsonout.Object {
	o := jsonout.Object{jsonout.Field("description", s.Doc)}
	if def := s.Default(); def != nil && !s.Required {
		o = append(o, jsonout.Member{Key: "default", Value: jsonout.Value(def)})
	}
	if !s.List {
		return append(o, itemSchema(s)...)
	}
	if o = append(o, jsonout.Field("type", "array"), jsonout.Field("items", itemSchema(s))); s.MaxItems > 0 {
		o = append(o, jsonout.Field("minItems", s.MinItems), jsonout.Field("maxItems", s.MaxItems))
	}
	return o
}

func itemSchema(s *schema.Setting) jsonout.Object {
	if s.Type == schema.Option {
		return jsonout.Object{jsonout.Field("anyOf", []jsonout.Object{{jsonout.Field("enum", s.Choices)}, {jsonout.Field("type", "integer"), jsonout.Field("minimum", 0), jsonout.Field("maximum", len(s.Choices)-1)}})}
	}
	kind, ok := map[schema.Type]string{schema.Int: "integer", schema.Float: "number", schema.Bool: "boolean"}[s.Type]
	if !ok {
		kind = "string"
	}
	o := jsonout.Object{jsonout.Field("type", kind)}
	if s.Choices != nil {
		o = append(o, jsonout.Field("enum", s.Choices))
	}
	switch l := s.Limits; {
	case l == nil:
	case l.BelowMax:
		o = append(o, jsonout.Field("minimum", l.Min), jsonout.Field("exclusiveMaximum", l.Max))
	case math.IsInf(l.Max, 1):
		o = append(o, jsonout.Field("minimum", l.Min))
	default:
		o = append(o, jsonout.Field("minimum", l.Min), jsonout.Field("maximum", l.Max))
	}
	return o
}
