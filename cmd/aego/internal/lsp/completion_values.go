package lsp

import (
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/validate"
)

func (c *completer) completeValue(s *schema.Setting, typed typedValue) {
	if s.Refers == schema.Scene {
		c.completeScene(typed)
		return
	}
	c.word = c.wordAt(c.offset, "_.-")
	words := c.wordsFor(s, typed)
	for _, word := range words {
		text := word
		if !typed.inString && s.Type != schema.Bool && (s.Type == schema.String || s.Refers == schema.Binding || !aegofile.IsName(word)) {
			text = aegofile.Quote(word)
		}
		if s.List && !typed.inList && !typed.inString {
			text = "[" + text + "]"
		}
		c.add(itemValue, word, text, "", "")
	}
	if def := s.Default(); len(words) == 0 && def != nil && !typed.inList && !typed.inString && typed.start == c.word.End {
		c.add(itemValue, schema.Literal(def), schema.Literal(def), "default", "")
	}
}

func (c *completer) wordsFor(s *schema.Setting, typed typedValue) (words []string) {
	switch s.Refers {
	case schema.Layer, schema.Action, schema.Context:
		for _, name := range c.values().Declared(s.Refers) {
			words = append(words, name.Text)
		}
		return words
	case schema.Binding:
		if typed.inString && strings.Contains(strings.TrimLeft(typed.text, " "), " ") {
			return schema.BindingOptions()
		}
		return schema.Controls()
	case schema.Key:
		return schema.Keys()
	case schema.Rule:
		return validate.RuleNames()
	case schema.Yield:
		return clock.Yields()
	case schema.Cue:
		if values := c.values(); typed.inString && strings.Contains(typed.text, ":") {
			return schema.ScenarioModel(values).EventNames(schema.ScenarioCast(values))
		}
		return nil
	default:
		if s.Type == schema.Bool {
			return []string{"true", "false"}
		}
		return s.Choices
	}
}

// completeScene offers the project's scenes by their paths, and writes their ids.
func (c *completer) completeScene(typed typedValue) {
	if c.options.Folder == nil {
		return
	}
	for _, scene := range c.options.Folder.Scenes() {
		if text := scene.ID; !scene.Temporary && text != "" {
			if !typed.inString {
				text = "asset(" + aegofile.Quote(text) + ")"
			}
			c.add(itemValue, scene.Path, text, scene.ID, "").FilterText = text + " " + scene.Path
		}
	}
}
