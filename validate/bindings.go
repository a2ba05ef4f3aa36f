package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate/internal/suggest"
)

// This file checks the bindings of an action. A binding is a string of words,
// such as "Key.LCtrl+Key.A/Key.D invert scale=2": first its controls, then its options.

var ruleBadBinding = aegofile.Rule{
	Name: "bad-binding", Severity: aegofile.Error,
	Summary: "A binding is malformed, or does not fit the action's type.",
	Detail:  "A `button` takes one control, `axis1` one or two, `axis2` four or one stick, and the pointer types none.",
	Wrong:   example(`input version=2 { action { name=Jump bind=["Key.W/Key.Up"] } }`),
	Right:   example(`input version=2 { action { name=Jump bind=["Key.W", "Key.Up"] } }`),
}

func (c *checker) checkAction(v *schema.Values) {
	for _, binding := range v.Entry("bind").Value.Items {
		if c.full() {
			return
		}
		c.checkBinding(binding, v.Entry("type"))
	}
}

func (c *checker) checkBinding(binding *aegofile.Value, actionType *schema.Entry) {
	words := wordsOf(binding)
	if len(words) == 0 {
		c.reportBadBinding(binding, "this binding names no control", "write one like `Key.Space`")
		return
	}
	controls, areKnown := c.checkControls(words[0])
	options := words[1:]
	if len(options) > 0 && strings.ContainsAny(options[0].Text[:1], "+/") {
		c.reportBadBinding(binding,
			"this binding has a space among its controls",
			"join controls with `+` or `/` and no spaces")
		return
	}
	if !areKnown {
		return
	}
	if !actionType.Unread {
		c.checkShape(binding, controls, actionType.Value.Text)
	}
	for _, option := range options {
		if c.full() {
			return
		}
		c.checkOption(option)
	}
}

// wordsOf splits a value's text at white space.
func wordsOf(v *aegofile.Value) []suggest.Word {
	var words []suggest.Word
	offset := 0
	for text := range strings.FieldsSeq(v.Text) {
		offset += strings.Index(v.Text[offset:], text)
		words = append(words, suggest.Word{In: v, Offset: offset, Text: text})
		offset += len(text)
	}
	return words
}

func (c *checker) reportBadBinding(binding *aegofile.Value, message, help string) {
	c.report(ruleBadBinding.At(binding.Range, message+c.refusal(), help))
}

// checkControls checks a binding's first word, and returns its controls without the modifier.
func (c *checker) checkControls(word suggest.Word) (controls []string, areKnown bool) {
	modifier, rest, hasModifier := strings.Cut(word.Text, "+")
	if hasModifier && (strings.Contains(modifier, "/") || strings.Contains(rest, "+")) {
		c.reportBadBinding(word.In, "a binding takes one modifier, before its controls", "write it like `Key.LCtrl+Key.S`")
		return nil, false
	}
	names := strings.Split(strings.Replace(word.Text, "+", "/", 1), "/")
	areKnown = true
	offset := word.Offset
	for _, name := range names {
		if !slices.Contains(schema.Controls(), name) {
			c.reportUnknownControl(suggest.Word{In: word.In, Offset: offset, Text: name}, nearestControl)
			areKnown = false
		}
		offset += len(name) + len("/")
	}
	if hasModifier {
		return names[1:], areKnown
	}
	return names, areKnown
}

// shapeWords says what [schema.BindingShape] allows, by the action's type.
var shapeWords = map[string]string{
	"button": "one control",
	"axis1":  "one or two controls",
	"axis2":  "four controls or one stick",
}

// checkShape checks that a binding has as many controls as its action's type takes.
func (c *checker) checkShape(binding *aegofile.Value, controls []string, actionType string) {
	counts, takesStick := schema.BindingShape(actionType)
	hasStick := slices.ContainsFunc(controls, schema.IsStick)
	isLoneStick := hasStick && len(controls) == 1
	if isLoneStick && takesStick || !hasStick && slices.Contains(counts, len(controls)) {
		return
	}
	has := strconv.Itoa(len(controls))
	help := "change the binding, or the action's `type`"
	switch {
	case isLoneStick:
		has = "a stick"
		help = "a stick needs `type=axis2`; for one direction, use a control such as `Pad.LeftX`"
	case hasStick:
		has = "a stick among others"
	case len(controls) == 2 && actionType == "button":
		help = "for two directions use `type=axis1`; for either control, list two bindings"
	}
	takes := cmp.Or(shapeWords[actionType], "no binding")
	message := fmt.Sprintf("an action of type `%s` takes %s, but this binding has %s", actionType, takes, has)
	c.reportBadBinding(binding, message, help)
}

var ruleBindingOption = aegofile.Rule{
	Name: "binding-option", Severity: aegofile.Warning,
	Summary: "An option of a binding does not do what it says.",
	Detail:  "`invert=false` still inverts, and the number of `scale` or `deadzone` is not checked.",
	Wrong:   example(`input version=2 { action { name=Jump bind=["Pad.RT invert=false"] } }`),
	Right:   example(`input version=2 { action { name=Jump bind=["Pad.RT"] } }`),
}

func (c *checker) checkOption(option suggest.Word) {
	name, value, hasValue := strings.Cut(option.Text, "=")
	takesNumber := slices.Contains(schema.BindingOptions(), name+"=")
	switch {
	case name == "invert":
		if hasValue && value != "true" && value != "1" {
			c.reportStillInverts(option)
		}
	case takesNumber && hasValue:
		if _, err := strconv.ParseFloat(value, 64); err != nil {
			message := excerpt(value) + " is not a number, and the engine does not check it"
			c.report(ruleBindingOption.At(option.Range(), message, "write it like `"+name+"=0.5`"))
		}
	default:
		c.reportUnknownOption(option, name)
	}
}

func (c *checker) reportStillInverts(option suggest.Word) {
	d := ruleBindingOption.At(option.Range(),
		"the engine ignores the value of `invert`, so this still inverts",
		"remove the word to keep the direction")
	withSpace := suggest.Word{In: option.In, Offset: option.Offset - 1, Text: " " + option.Text}
	d.Fix = withSpace.Respell("")
	if d.Fix != nil {
		d.Fix.Title = "Remove " + excerpt(option.Text)
	}
	c.report(d)
}

func (c *checker) reportUnknownOption(option suggest.Word, name string) {
	d := ruleBadBinding.At(option.Range(),
		excerpt(option.Text)+" is not an option of a binding"+c.refusal(),
		"the options are `invert`, `scale=N` and `deadzone=N`")
	if near := schema.Guess(name, []string{"invert", "scale", "deadzone"}); near != "" && near != name {
		d.Help = didYouMean(near)
		d.Fix = suggest.Word{In: option.In, Offset: option.Offset, Text: name}.Respell(near)
	}
	c.report(d)
}

var ruleUnknownControl = aegofile.Rule{
	Name: "unknown-control", Severity: aegofile.Error,
	Summary: "A binding or an axis names a control that does not exist.",
	Detail: "Names are case-sensitive, and an axis takes keys without `Key.`. The controls are " +
		strings.Join(schema.Controls(), ", ") + ".",
	Wrong: example(`input version=2 { action { name=Jump bind=["Key.space"] } }`),
	Right: example(`input version=2 { action { name=Jump bind=["Key.Space"] } }`),
}

// reportUnknownControl reports a name that is no control. nearest finds the one that was meant.
func (c *checker) reportUnknownControl(name suggest.Word, nearest func(string) string) {
	if c.full() {
		return
	}
	d := ruleUnknownControl.At(name.Range(),
		"there is no control "+excerpt(name.Text)+c.refusal(),
		"`explain "+ruleUnknownControl.Name+"` lists the controls")
	if name.Text == "" {
		d.Message = "a control is missing here" + c.refusal()
	} else if near := nearest(name.Text); near != "" {
		d.Help = didYouMean(near)
		d.Fix = name.Respell(near)
	}
	c.report(d)
}

// nearestControl returns the control, such as Key.Space, that name was meant to
// be, or "". Its device may be missing or misspelt.
func nearestControl(name string) string {
	device, control := splitDevice(name)
	prefix := cmp.Or(schema.Guess(device, []string{"Key", "Mouse", "Pad"}), "Key") + "."
	var ofDevice []string
	for _, known := range schema.Controls() {
		if rest, ok := strings.CutPrefix(known, prefix); ok {
			ofDevice = append(ofDevice, rest)
		}
	}
	if near := nearestOnDevice(control, ofDevice); near != "" {
		return prefix + near
	}
	return ""
}

// nearestKey is [nearestControl] for an axis, whose keys are written without a device.
func nearestKey(name string) string {
	_, key := splitDevice(name)
	return nearestOnDevice(key, schema.Keys())
}

func splitDevice(name string) (device, control string) {
	if device, control, ok := strings.Cut(name, "."); ok {
		return device, control
	}
	return "", name
}

// controlAliases are what other engines and controllers call some controls.
var controlAliases = map[string]string{
	"return": "Enter", "control": "LCtrl", "cmd": "LGUI", "win": "LGUI",
	"l1": "LB", "r1": "RB", "l2": "LT", "r2": "RT", "select": "Back",
}

func nearestOnDevice(name string, controls []string) string {
	// 1 is Digit1, and Shift is LShift.
	spellings := []string{name, controlAliases[strings.ToLower(name)], "Digit" + name, "L" + name}
	for _, spelling := range spellings {
		for _, control := range controls {
			if strings.EqualFold(control, spelling) {
				return control
			}
		}
	}
	if strings.ContainsAny(name, "0123456789") { // F13 is no slip for F1
		return ""
	}
	return schema.Guess(name, controls)
}
