package schema

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/simulate/clock"
)

// A Topic is a section, or a setting in it, under the key that documents it.
type Topic struct {
	Key     string // such as "engine", "engine.fixedHz", "scenario.events" or "unity.clampFirst"
	Section *Section
	Setting *Setting // nil for the section itself
}

// Topics lists the sections of a project, of a scenario and of the other clock
// models, each followed by its settings.
func Topics() []Topic {
	topics := topicsOf(project, "")
	topics = append(topics, topicsOf(scenario, scenario.Name)...)
	for _, model := range clock.Models() {
		// The settings of a model that reads the project are listed with the project.
		if root := Model(model.Name); root != nil && !model.ReadsProject {
			topics = append(topics, topicsOf(root, root.Name)...)
		}
	}
	return topics
}

// topicsOf lists a root section and all below it, whose keys start with prefix.
func topicsOf(root *Section, prefix string) []Topic {
	var topics []Topic
	for _, section := range root.All() {
		key := root.Name
		if section != root {
			key = joinKey(prefix, section.Key())
		}
		topics = append(topics, Topic{Key: key, Section: section})
		for _, s := range section.ownSettings() {
			topics = append(topics, Topic{Key: joinKey(prefix, s.Key()), Section: section, Setting: s})
		}
	}
	return topics
}

// DefaultDoc returns the default as a literal, or in words.
func (s *Setting) DefaultDoc() string {
	switch {
	case s.Required:
		return "required"
	case s.derived != nil:
		return s.derived.doc
	}
	return Literal(s.Default())
}

// TypeDoc returns the type in words, such as "a number, in seconds".
func (s *Setting) TypeDoc() string {
	if s.Unit != "" {
		return s.typeDoc() + ", in " + s.Unit
	}
	return s.typeDoc()
}

// typeDoc returns the type in words, without its unit, such as "a list of names".
func (s *Setting) typeDoc() string {
	if s.List {
		return "a list of " + typeWords[s.Type].many
	}
	return typeWords[s.Type].one
}

var typeWords = [...]struct{ one, many string }{
	Int:    {"a whole number", "whole numbers"},
	Float:  {"a number", "numbers"},
	Bool:   {"true or false", "true or false"},
	String: {"a string", "strings"},
	Word:   {"a name", "names or strings"},
	Option: {"a bare name, or its number from 0 with no point", "bare names"},
	Asset:  {"an asset or a string", "assets"},
	Color:  {"a colour or a string", "colours or strings"},
}

// LimitsDoc returns in words all that restricts the value; it may be empty.
func (s *Setting) LimitsDoc() string {
	var parts []string
	if s.Limits != nil {
		parts = append(parts, s.Limits.String())
	}
	if s.Choices != nil {
		parts = append(parts, s.choicesDoc())
	}
	if s.form != nil && s.form != notEmpty { // that a name is not empty goes without saying
		parts = append(parts, s.form.doc)
	}
	if s.MaxItems > 0 {
		parts = append(parts, s.countDoc())
	}
	switch {
	case s.zeroIsDefault && s.List:
		parts = append(parts, "[] means the default")
	case s.zeroIsDefault && s.Type == String:
		parts = append(parts, `"" means the default`)
	case s.zeroIsDefault:
		parts = append(parts, "0 means the default")
	}
	if s.fallsBack {
		parts = append(parts, "anything else gives the default")
	}
	if s.Appends {
		parts = append(parts, "repeating the field appends")
	}
	return strings.Join(parts, "; ")
}

func (s *Setting) choicesDoc() string {
	const maxShown = 12
	if len(s.Choices) > maxShown {
		return fmt.Sprintf("one of %d names, such as %s", len(s.Choices), s.Example)
	}
	literals := make([]string, len(s.Choices))
	for i, choice := range s.Choices {
		literals[i] = s.textLiteral(choice)
	}
	return "one of " + strings.Join(literals, ", ")
}

func (s *Setting) countDoc() string {
	if s.MinItems == s.MaxItems {
		return fmt.Sprintf("exactly %d items", s.MaxItems)
	}
	return fmt.Sprintf("at most %d items", s.MaxItems)
}
