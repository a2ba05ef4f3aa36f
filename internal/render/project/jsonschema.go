package project

import (
	"encoding/json"
	"io"
	"math"

	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/schema"
)

// A jsonSchema has the keywords of JSON Schema that the settings need.
type jsonSchema struct {
	Schema      string          `json:"$schema,omitempty"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Type        string          `json:"type"`

	Properties           object          `json:"properties,omitzero"`
	AdditionalProperties json.RawMessage `json:"additionalProperties,omitempty"` // a schema, or false

	Items    *jsonSchema `json:"items,omitempty"`
	MinItems *int        `json:"minItems,omitempty"`
	MaxItems *int        `json:"maxItems,omitempty"`

	Enum             []string `json:"enum,omitempty"`
	Minimum          *float64 `json:"minimum,omitempty"`
	Maximum          *float64 `json:"maximum,omitempty"`
	ExclusiveMaximum *float64 `json:"exclusiveMaximum,omitempty"`
}

// builtInActionsSchema describes the one key of [ValuesJSON] that is not in the schema.
const builtInActionsSchema = `{
	"type": "array",
	"items": {"type": "string"},
	"description": "The actions that the engine supplies, if the project has no ` + "`input`" + ` section."
}`

// JSONSchema writes the JSON Schema of what [ConfigJSON] writes for a project.
func JSONSchema(w io.Writer) {
	root := sectionSchema(schema.Project())
	root.Schema = "https://json-schema.org/draft/2020-12/schema"
	root.Title = "The effective settings of project.aego"
	term.WriteJSON(w, root)
}

func sectionSchema(section *schema.Section) *jsonSchema {
	properties := object{}
	if section.Labelled {
		properties.add("name", jsonSchema{Type: "string"})
	}
	for _, setting := range section.Settings {
		properties.add(setting.Name, settingSchema(setting))
	}
	if section == schema.Project().Block("input") {
		properties.add(builtInActions, json.RawMessage(builtInActionsSchema))
	}
	for _, block := range section.Blocks {
		blockSchema := sectionSchema(block)
		if block.Repeat == schema.Many {
			blockSchema = &jsonSchema{Type: "array", Items: blockSchema}
		}
		properties.add(block.Name, blockSchema)
	}
	return &jsonSchema{
		Description:          section.Doc,
		Type:                 "object",
		Properties:           properties,
		AdditionalProperties: additionalProperties(section),
	}
}

// additionalProperties describes the entries that the user names, or forbids them.
func additionalProperties(section *schema.Section) json.RawMessage {
	switch {
	case section.AnyField != nil:
		return term.JSON(settingSchema(section.AnyField))
	case section.AnyBlock != nil:
		return term.JSON(sectionSchema(section.AnyBlock))
	}
	return term.JSON(false)
}

func settingSchema(setting *schema.Setting) *jsonSchema {
	s := itemSchema(setting)
	if setting.List {
		s = &jsonSchema{Type: "array", Items: s}
		if setting.MaxItems > 0 {
			s.MinItems = &setting.MinItems
			s.MaxItems = &setting.MaxItems
		}
	}
	s.Description = setting.Doc
	if hasFixedDefault(setting) {
		s.Default = valueJSON(setting.Default())
	}
	return s
}

// itemSchema describes a setting's value or, for a list, one of its items.
func itemSchema(setting *schema.Setting) *jsonSchema {
	s := &jsonSchema{Type: jsonType(setting.Type), Enum: setting.Choices}
	limits := setting.Limits
	if limits == nil {
		return s
	}
	s.Minimum = &limits.Min
	if limits.BelowMax {
		s.ExclusiveMaximum = &limits.Max
	} else if !math.IsInf(limits.Max, 1) {
		s.Maximum = &limits.Max
	}
	return s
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

// hasFixedDefault reports whether a setting's default is a value that can be written down.
func hasFixedDefault(setting *schema.Setting) bool {
	return setting.Default() != nil && !setting.Required
}
