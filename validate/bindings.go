package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

func (c *checker) action(v *schema.Values) {
	kind := v.Entry("type")
	for _, item := range v.Entry("bind").Value.Items {
		if c.full() {
			return
		}
		words := strings.Fields(item.Text)
		if len(words) == 0 {
			c.badBinding(item.Range, "this binding names no control", "write one like `Key.Space`")
			continue
		}
		offset := strings.Index(item.Text, words[0])
		controls, ok := c.controls(item, offset, words[0])
		if spaced := len(words) > 1 && strings.ContainsAny(words[1][:1], "+/"); spaced {
			c.badBinding(item.Range, "this binding has a space among its controls", "join controls with `+` or `/` and no spaces")
			continue
		}
		if ok && !kind.Unread {
			c.fitsType(item, controls, kind)
		}
		for offset += len(words[0]); ok && len(words) > 1 && !c.full(); words = words[1:] {
			offset += strings.Index(item.Text[offset:], words[1])
			c.bindingOption(item, offset, words[1])
			offset += len(words[1])
		}
	}
}

func (c *checker) badBinding(at aegofile.Range, message, help string) {
	c.report(aegofile.Diagnostic{Rule: "bad-binding", Range: at, Message: message + c.refusal(), Help: help})
}

// controls checks a binding's first word, and returns its controls without the modifier.
func (c *checker) controls(item *aegofile.Value, offset int, word string) (controls []string, ok bool) {
	if strings.Count(word, "+") > 1 || strings.Contains(word[:max(strings.IndexByte(word, '+'), 0)], "/") {
		c.badBinding(item.Range, "a binding takes one modifier, before its controls", "write it like `Key.LCtrl+Key.S`")
		return nil, false
	}
	ok = true
	for name := range strings.SplitSeq(strings.Replace(word, "+", "/", 1), "/") {
		if !slices.Contains(schema.Controls(), name) {
			c.unknownControl(item, offset, name, schema.Controls())
			ok = false
		}
		controls, offset = append(controls, name), offset+len(name)+1
	}
	if strings.Contains(word, "+") {
		controls = controls[1:]
	}
	return controls, ok
}

func (c *checker) unknownControl(in *aegofile.Value, offset int, name string, names []string) {
	if c.full() {
		return
	}
	d := aegofile.Diagnostic{Rule: "unknown-control", Message: "there is no control " + q(name) + c.refusal(), Help: "`explain unknown-control` lists the controls"}
	d.Range = part(in, offset, len(name))
	if name == "" {
		d.Message = "a control is missing here" + c.refusal()
	} else if near := nearestControl(name, names); near != "" {
		d.Help, d.Fix = "did you mean `"+near+"`?", respell(in, offset, len(name), near)
	}
	c.report(d)
}

// otherNames are what other engines and controllers call some controls.
var otherNames = map[string]string{
	"return": "Enter", "control": "LCtrl", "cmd": "LGUI", "win": "LGUI", "l1": "LB", "r1": "RB", "l2": "LT", "r2": "RT", "select": "Back",
}

// nearestControl allows for a prefix that is missing, needless or spelt another way.
func nearestControl(name string, names []string) string {
	prefix, short, ok := strings.Cut(name, ".")
	if !ok {
		prefix, short = "Key", name
	}
	if prefix = schema.Guess(prefix, []string{"Key", "Mouse", "Pad"}); prefix == "" {
		prefix = "Key"
	}
	var shorts []string
	if prefix += "."; !strings.Contains(names[0], ".") {
		prefix = ""
	}
	for _, candidate := range names {
		if rest, ok := strings.CutPrefix(candidate, prefix); ok {
			shorts = append(shorts, rest)
		}
	}
	for _, spelling := range []string{short, otherNames[strings.ToLower(short)], "Digit" + short, "L" + short} {
		if i := slices.IndexFunc(shorts, func(s string) bool { return strings.EqualFold(s, spelling) }); i >= 0 {
			return prefix + shorts[i]
		}
	}
	if near := schema.Guess(short, shorts); near != "" && !strings.ContainsAny(short, "0123456789") { // F13 is no slip for F1
		return prefix + near
	}
	return ""
}

func (c *checker) fitsType(item *aegofile.Value, controls []string, kind *schema.Entry) {
	n, stick := len(controls), slices.ContainsFunc(controls, schema.IsStick)
	counts, takesStick := schema.BindingShape(kind.Value.Text)
	if !stick && slices.Contains(counts, n) || stick && takesStick && n == 1 {
		return
	}
	takes := cmp.Or(map[string]string{"button": "one control", "axis1": "one or two controls", "axis2": "four controls or one stick"}[kind.Value.Text], "no binding")
	has, help := strconv.Itoa(n), "change the binding, or the action's `type`"
	switch {
	case stick && n == 1:
		has, help = "a stick", "a stick needs `type=axis2`; for one direction, use a control such as `Pad.LeftX`"
	case stick:
		has = "a stick among others"
	case n == 2 && kind.Value.Text == "button":
		help = "for two directions use `type=axis1`; for either control, list two bindings"
	}
	c.badBinding(item.Range, fmt.Sprintf("an action of type `%s` takes %s, but this binding has %s", kind.Value.Text, takes, has), help)
}

func (c *checker) bindingOption(item *aegofile.Value, offset int, word string) {
	at := part(item, offset, len(word))
	name, value, hasValue := strings.Cut(word, "=")
	_, notNumber := strconv.ParseFloat(value, 64)
	d := aegofile.Diagnostic{Rule: "binding-option", Severity: aegofile.Warning, Range: at}
	switch takesNumber := slices.Contains(schema.BindingOptions(), name+"="); {
	case name == "invert" && (!hasValue || value == "true" || value == "1"), takesNumber && notNumber == nil:
		return
	case name == "invert":
		d.Message, d.Help = "the engine ignores the value of `invert`, so this still inverts", "remove the word to keep the direction"
		if d.Fix = respell(item, offset-1, len(word)+1, ""); d.Fix != nil {
			d.Fix.Title = "Remove " + q(word)
		}
	case takesNumber && hasValue:
		d.Message, d.Help = fmt.Sprintf("%s is not a number, and the engine does not check it", q(value)), "write it like `"+name+"=0.5`"
	default:
		d.Rule, d.Severity = "bad-binding", aegofile.Error
		d.Message, d.Help = q(word)+" is not an option of a binding"+c.refusal(), "the options are `invert`, `scale=N` and `deadzone=N`"
		if near := schema.Guess(name, []string{"invert", "scale", "deadzone"}); near != "" && near != name {
			d.Help, d.Fix = "did you mean `"+near+"`?", respell(item, offset, len(name), near)
		}
	}
	c.report(d)
}
