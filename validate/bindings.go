package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks the bindings of an action. A binding is a string of words,
// such as "Key.LCtrl+Key.A/Key.D invert scale=2": first its controls, then its options.

var ruleBadBinding = aegofile.Rule{
	Name: "bad-binding", Severity: aegofile.Error,
	Summary: "A binding is malformed, or does not fit the action's type.",
	Detail:  "A `button` takes one control, `axis1` one or two, `axis2` four or one stick, and the pointer types none.",
	Wrong:   actionExample(`name=Jump bind=["Key.W/Key.Up"]`),
	Right:   actionExample(`name=Jump bind=["Key.W", "Key.Up"]`),
}

// checkBinding checks a binding of an action of that type, which is "" if it could not be read.
func (c *checker) checkBinding(binding *aegofile.Value, actionType string) {
	parts := wordsOf(binding)
	if len(parts) == 0 {
		c.reportBadBinding(binding, "this binding names no control", "write one like `Key.Space`")
		return
	}
	controls, areKnown := c.checkControls(parts[0])
	options := parts[1:]
	if len(options) > 0 && strings.ContainsAny(options[0].Text[:1], "+/") {
		c.reportBadBinding(binding,
			"this binding has a space among its controls",
			"join controls with `+` or `/` and no spaces")
		return
	}
	if !areKnown {
		return
	}
	if actionType != "" {
		c.checkShape(binding, controls, actionType)
	}
	for _, option := range options {
		if c.full() {
			return
		}
		c.checkOption(option)
	}
}

// wordsOf splits a value's text at white space.
func wordsOf(v *aegofile.Value) []substring {
	var parts []substring
	offset := 0
	for text := range strings.FieldsSeq(v.Text) {
		offset += strings.Index(v.Text[offset:], text)
		parts = append(parts, substring{In: v, Offset: offset, Text: text})
		offset += len(text)
	}
	return parts
}

func (c *checker) reportBadBinding(binding *aegofile.Value, message, help string) {
	c.report(ruleBadBinding.At(binding.Range, message+c.refusal(), help))
}

// checkControls checks a binding's first word, and returns its controls without the modifier.
func (c *checker) checkControls(word substring) (controls []string, areKnown bool) {
	modifier, rest, hasModifier := strings.Cut(word.Text, "+")
	if hasModifier && (strings.Contains(modifier, "/") || strings.Contains(rest, "+")) {
		c.reportBadBinding(word.In, "a binding takes one modifier, before its controls", "write it like `Key.LCtrl+Key.S`")
		return nil, false
	}
	areKnown = true
	for _, name := range controlsOf(word) {
		controls = append(controls, name.Text)
		if !slices.Contains(schema.Controls(), name.Text) {
			c.reportUnknownControl(name, nearestControl)
			areKnown = false
		}
	}
	if hasModifier {
		return controls[1:], areKnown
	}
	return controls, areKnown
}

// controlsOf splits a binding's first word into its modifier, if it has one, and its controls.
func controlsOf(word substring) []substring {
	var names []substring
	offset := word.Offset
	for name := range strings.SplitSeq(strings.Replace(word.Text, "+", "/", 1), "/") {
		names = append(names, substring{In: word.In, Offset: offset, Text: name})
		offset += len(name) + len("/")
	}
	return names
}

// allowedControls says what [schema.BindingShape] allows, by the action's type.
var allowedControls = map[string]string{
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
	takes := cmp.Or(allowedControls[actionType], "no binding")
	message := fmt.Sprintf("an action of type `%s` takes %s, but this binding has %s", actionType, takes, has)
	c.reportBadBinding(binding, message, help)
}

var ruleBindingOption = aegofile.Rule{
	Name: "binding-option", Severity: aegofile.Warning,
	Summary: "An option of a binding does not do what it says.",
	Detail:  "`invert=false` still inverts, and with a `deadzone` of 1 or more the axis never moves.",
	Wrong:   actionExample(`name=Jump bind=["Pad.RT invert=false"]`),
	Right:   actionExample(`name=Jump bind=["Pad.RT"]`),
}

func (c *checker) checkOption(option substring) {
	name, value, hasValue := strings.Cut(option.Text, "=")
	takesNumber := slices.Contains(schema.BindingOptions(), name+"=")
	switch {
	case name == "invert":
		if hasValue && value != "true" && value != "1" {
			c.reportStillInverts(option)
		}
	case takesNumber && hasValue:
		c.checkOptionNumber(name, substring{In: option.In, Offset: option.Offset + len(name+"="), Text: value}, option.Range())
	default:
		c.reportUnknownOption(option, name)
	}
}

// checkOptionNumber checks what follows `scale=` or `deadzone=`, in the option at that place.
func (c *checker) checkOptionNumber(name string, number substring, at aegofile.Range) {
	x, isNumber := parseFloat32(number.Text)
	switch {
	case !isNumber:
		message := fmt.Sprintf("`%s` needs a finite 32-bit number, but has %s%s", name, words.Excerpt(number.Text), c.refusal())
		d := ruleBadBinding.At(at, message, "write it like `"+name+"=0.5`")
		meant := strings.TrimSuffix(strings.Replace(number.Text, ",", ".", 1), "f")
		if _, isNumber := parseFloat32(meant); isNumber {
			d.Help = "write " + words.Excerpt(name+"="+meant)
			d.Fix = number.replaceWith(meant)
		}
		c.report(d)
	case name == "deadzone" && x >= 1:
		c.report(ruleBindingOption.At(at,
			"a dead zone of 1 or more covers all of the control's travel, so the axis never moves",
			"use a fraction, such as `deadzone=0.2`"))
	}
}

func parseFloat32(text string) (x float64, isFinite bool) {
	x, err := strconv.ParseFloat(text, 32)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

func (c *checker) reportStillInverts(option substring) {
	d := ruleBindingOption.At(option.Range(),
		"the engine ignores the value of `invert`, so this still inverts",
		"remove the word to keep the direction")
	withSpace := substring{In: option.In, Offset: option.Offset - 1, Text: " " + option.Text}
	d.Fix = withSpace.replaceWith("")
	if d.Fix != nil {
		d.Fix.Title = "Remove " + words.Excerpt(option.Text)
	}
	c.report(d)
}

func (c *checker) reportUnknownOption(option substring, name string) {
	d := ruleBadBinding.At(option.Range(),
		words.Excerpt(option.Text)+" is not an option of a binding"+c.refusal(),
		"the options are `invert`, `scale=N` and `deadzone=N`")
	if near := words.Guess(name, []string{"invert", "scale", "deadzone"}); near != "" && near != name {
		d.Help = didYouMean(near)
		d.Fix = substring{In: option.In, Offset: option.Offset, Text: name}.replaceWith(near)
	}
	c.report(d)
}

var ruleUnknownControl = aegofile.Rule{
	Name: "unknown-control", Severity: aegofile.Error,
	Summary: "A binding or an axis names a control that does not exist.",
	Detail: "Names are case-sensitive, and an axis takes keys without `Key.`. The controls are " +
		strings.Join(schema.Controls(), ", ") + ".",
	Wrong: actionExample(`name=Jump bind=["Key.space"]`),
	Right: actionExample(`name=Jump bind=["Key.Space"]`),
}

// reportUnknownControl reports a name that is no control. nearest finds the one that was meant.
func (c *checker) reportUnknownControl(name substring, nearest func(string) string) {
	if c.full() {
		return
	}
	d := ruleUnknownControl.At(name.Range(),
		"there is no control "+words.Excerpt(name.Text)+c.refusal(),
		"`explain "+ruleUnknownControl.Name+"` lists the controls")
	if name.Text == "" {
		d.Message = "a control is missing here" + c.refusal()
	} else if near := nearest(name.Text); near != "" {
		d.Help = didYouMean(near)
		d.Fix = name.replaceWith(near)
	}
	c.report(d)
}
