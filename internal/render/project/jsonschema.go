package project

import (
	"io"
	"math"

	"github.com/aego-tools/aego/internal/render/jsonout"
	"github.com/aego-tools/aego/schema"
)

// JSONSchema writes the JSON Schema of what [ConfigJSON] writes for a project.
func JSONSchema(w io.Writer) {
	head := jsonout.Object{
		jsonout.Field("$schema", "https://json-schema.org/draft/2020-12/schema"),
		jsonout.Field("title", "The effective settings of project.aego"),
	}
	jsonout.Write(w, append(head, sectionSchema(schema.Project())...))
}

func sectionSchema(section *schema.Section) jsonout.Object {
	properties := jsonout.Object{}
	if section.Labelled {
		properties = append(properties, jsonout.Field("name", ofType("string")))
	}
	for _, setting := range section.Settings {
		properties = append(properties, jsonout.Field(setting.Name, settingSchema(setting)))
	}
	if section == schema.Project().Block("input") {
		doc := jsonout.Field("description", "The actions that the engine supplies, if the project has no `input` section.")
		properties = append(properties, jsonout.Field(jsonout.BuiltInActions, append(arrayOf(ofType("string")), doc)))
	}
	for _, block := range section.Blocks {
		blockSchema := sectionSchema(block)
		if block.Repeat == schema.Many {
			blockSchema = arrayOf(blockSchema)
		}
		properties = append(properties, jsonout.Field(block.Name, blockSchema))
	}
	return jsonout.Object{
		jsonout.Field("description", section.Doc),
		jsonout.Field("type", "object"),
		jsonout.Field("properties", properties),
		additionalProperties(section),
	}
}

// additionalProperties describes the entries that the user names, or forbids them.
func additionalProperties(section *schema.Section) jsonout.Member {
	const key = "additionalProperties"
	switch {
	case section.AnyField != nil:
		return jsonout.Field(key, settingSchema(section.AnyField))
	case section.AnyBlock != nil:
		return jsonout.Field(key, sectionSchema(section.AnyBlock))
	}
	return jsonout.Field(key, false)
}

func settingSchema(setting *schema.Setting) jsonout.Object {
	object := jsonout.Object{jsonout.Field("description", setting.Doc)}
	if hasFixedDefault(setting) {
		object = append(object, jsonout.Field("default", jsonout.Value(setting.Default())))
	}
	if !setting.List {
		return append(object, itemSchema(setting)...)
	}
	object = append(object, arrayOf(itemSchema(setting))...)
	if setting.MaxItems > 0 {
		object = append(object, jsonout.Field("minItems", setting.MinItems), jsonout.Field("maxItems", setting.MaxItems))
	}
	return object
}

// itemSchema describes a setting's value or, for a list, one of its items.
func itemSchema(setting *schema.Setting) jsonout.Object {
	object := ofType(jsonType(setting.Type))
	if setting.Choices != nil {
		object = append(object, jsonout.Field("enum", setting.Choices))
	}
	if setting.Limits != nil {
		object = append(object, bounds(setting.Limits)...)
	}
	return object
}

func bounds(limits *schema.Limits) jsonout.Object {
	minimum := jsonout.Field("minimum", limits.Min)
	switch {
	case limits.BelowMax:
		return jsonout.Object{minimum, jsonout.Field("exclusiveMaximum", limits.Max)}
	case math.IsInf(limits.Max, 1):
		return jsonout.Object{minimum}
	}
	return jsonout.Object{minimum, jsonout.Field("maximum", limits.Max)}
}

func jsonType(t schema.Type) string {
	switch t {
	case schema.Int:
		return "integer"
	case schema.Float:
		return "number"
	case schema.Bool:
		return "boolean"
	}
	return "string"
}

func ofType(name string) jsonout.Object { return jsonout.Object{jsonout.Field("type", name)} }

func arrayOf(item jsonout.Object) jsonout.Object {
	return append(ofType("array"), jsonout.Field("items", item))
}
