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

// completeValue offers the words that the setting takes, or else its default.
func (c *completer) completeValue(s *schema.Setting, typed typedValue) {
	c.word = c.wordAt(c.cursor, valuePunctuation)
	before := bytes.TrimRight(c.src[:c.word.Start], " \t\r\n")
	lastChar := before[len(before)-1] // there is the field's `=`, at least
	if !wordCanFollow(lastChar, s, typed) {
		return
	}
	if s.Refers == schema.Scene {
		c.completeScene(typed, lastChar == '(')
		return
	}
	words := c.wordsFor(s, typed)
	for _, word := range words {
		c.add(completionItem{Label: word, Kind: itemValue}, literalFor(word, s, typed))
	}
	isEmpty := !typed.inList && !typed.inString && typed.start == c.word.End
	if len(words) == 0 && isEmpty && s.Default() != nil {
		literal := schema.Literal(s.Default())
		c.add(completionItem{Label: literal, Kind: itemValue, Detail: "default"}, literal)
	}
}

// wordCanFollow reports whether one of the setting's words can stand after that character.
func wordCanFollow(char byte, s *schema.Setting, typed typedValue) bool {
	if !typed.inString {
		return strings.IndexByte("=[,(", char) >= 0
	}
	neverQuoted := s.Type == schema.Option || s.Type == schema.Bool
	awaitsNumber := char == '=' // as in "Pad.LT scale=
	return !neverQuoted && !awaitsNumber
}

// literalFor adds the quotes and brackets that the word needs and that are not typed yet.
func literalFor(word string, s *schema.Setting, typed typedValue) string {
	if typed.inString {
		return word
	}
	needsQuotes := s.Type == schema.String || s.Refers == schema.Binding || !aegofile.IsName(word)
	if needsQuotes && s.Type != schema.Bool {
		word = aegofile.Quote(word)
	}
	if s.List && !typed.inList {
		return "[" + word + "]"
	}
	return word
}

func (c *completer) wordsFor(s *schema.Setting, typed typedValue) []string {
	switch s.Refers {
	case schema.Layer, schema.Action, schema.Context, schema.State:
		return c.declaredNames(s)
	case schema.Binding:
		return c.bindingWords(typed)
	case schema.Key:
		return schema.Keys()
	case schema.Rule:
		return validate.RuleNames()
	case schema.Yield:
		return yieldExamples()
	case schema.Cue:
		return c.eventNames(typed)
	default:
		if s.Type == schema.Bool {
			return []string{"true", "false"}
		}
		return s.Choices
	}
}

func (c *completer) declaredNames(s *schema.Setting) []string {
	var names []string
	for _, declared := range c.values().Declared(s.Refers) {
		names = append(names, declared.Text)
	}
	return names
}

// yieldExamples puts a number in the place of each form's argument.
func yieldExamples() []string {
	withNumber := strings.NewReplacer("SECONDS", "0.5", "(N)", "(1)")
	var examples []string
	for _, form := range clock.Yields() {
		examples = append(examples, withNumber.Replace(form))
	}
	return examples
}

// eventNames returns what can follow the time in a cue such as "3:pause".
func (c *completer) eventNames(typed typedValue) []string {
	if !typed.inString || !strings.Contains(typed.text, ":") {
		return nil
	}
	values := c.values()
	return schema.ScenarioModel(values).EventNames(schema.ScenarioCast(values))
}

// bindingWords returns what can come next in a binding such as "Key.A/Key.D invert":
// the controls that the action's type can take, and after a space the options.
func (c *completer) bindingWords(typed typedValue) []string {
	var binding string
	if typed.inString {
		binding = strings.TrimLeft(typed.text, " ")
	}
	if strings.Contains(binding, " ") {
		return schema.BindingOptions()
	}
	counts, takesStick := schema.BindingShape(c.actionType())
	if len(counts) == 0 { // the type is unknown
		return nil
	}
	isFirstControl := !strings.Contains(binding, "/")
	if takesStick && isFirstControl { // a stick stands alone
		return schema.Controls()
	}
	return slices.DeleteFunc(slices.Clone(schema.Controls()), schema.IsStick)
}

func (c *completer) actionType() string {
	setting := c.section.Setting("type")
	actionType := setting.Default().Text
	for _, f := range c.block.Fields {
		if f.Name == setting.Name {
			actionType = f.Value.Text
		}
	}
	return actionType
}

// completeScene offers the project's scenes by their paths, and writes their ids.
func (c *completer) completeScene(typed typedValue, inParentheses bool) {
	if c.folder == nil {
		return
	}
	if typed.inString { // a path may hold spaces and slashes, so it is more than a word
		c.word.Start = c.cursor - len(typed.text)
	}
	for _, scene := range c.folder.Scenes() {
		if scene.Temporary || scene.ID == "" {
			continue
		}
		text := scene.ID
		if inParentheses {
			text = aegofile.Quote(text)
		} else if !typed.inString {
			text = "asset(" + aegofile.Quote(text) + ")"
		}
		c.add(completionItem{Label: scene.Path, Kind: itemValue, Detail: scene.ID, FilterText: text + " " + scene.Path}, text)
	}
}
