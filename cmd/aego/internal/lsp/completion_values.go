package lsp

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/validate"
)

func (c *completer) completeValue(s *schema.Setting, typed typedValue) {
	c.word = c.wordAt(c.offset, "_.-")
	before := bytes.TrimRight(c.src[:c.word.Start], " \t\r\n")
	switch last := before[len(before)-1]; {
	case typed.inString && (last == '=' || s.Type == schema.Option || s.Type == schema.Bool), !typed.inString && !strings.ContainsRune("=[,(", rune(last)):
		return // no word of the setting's can stand here
	case s.Refers == schema.Scene:
		c.completeScene(typed, last == '(')
		return
	}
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
		return c.controls(typed)
	case schema.Key:
		return schema.Keys()
	case schema.Rule:
		return validate.RuleNames()
	case schema.Yield:
		for _, form := range clock.Yields() {
			words = append(words, strings.NewReplacer("SECONDS", "0.5", "(N)", "(1)").Replace(form))
		}
		return words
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

// controls returns those that the action's type can take.
func (c *completer) controls(typed typedValue) []string {
	kind := c.section.Setting("type").Default().Text
	for _, f := range c.block.Fields {
		if f.Name == "type" {
			kind = f.Value.Text
		}
	}
	alone := !typed.inString || !strings.Contains(typed.text, "/")
	return slices.DeleteFunc(slices.Clone(schema.Controls()), func(control string) bool {
		counts, stick := schema.BindingShape(kind)
		return len(counts) == 0 || schema.IsStick(control) && (!stick || !alone)
	})
}

// completeScene offers the project's scenes by their paths, and writes their ids.
func (c *completer) completeScene(typed typedValue, inParentheses bool) {
	if c.options.Folder == nil {
		return
	}
	if typed.inString {
		c.word.Start = c.offset - len(typed.text)
	}
	for _, scene := range c.options.Folder.Scenes() {
		if text := scene.ID; !scene.Temporary && text != "" {
			if inParentheses {
				text = aegofile.Quote(text)
			} else if !typed.inString {
				text = "asset(" + aegofile.Quote(text) + ")"
			}
			c.add(itemValue, scene.Path, text, scene.ID, "").FilterText = text + " " + scene.Path
		}
	}
}
