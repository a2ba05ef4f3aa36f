package schema

import (
	"strconv"
	"strings"
	"sync"
)

// Keys lists the keyboard's keys, without their prefix.
func Keys() []string { return keys() }

var keys = sync.OnceValue(func() []string {
	names := strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")
	for i := range 10 {
		names = append(names, "Digit"+strconv.Itoa(i), "KP"+strconv.Itoa(i))
	}
	for i := range 12 {
		names = append(names, "F"+strconv.Itoa(i+1))
	}
	return append(names, strings.Fields(`KPEnter Enter Escape Backspace Tab Space CapsLock PrintScreen ScrollLock Pause Insert Home PageUp
		Delete End PageDown Right Left Down Up NumLock LCtrl LShift LAlt LGUI RCtrl RShift RAlt RGUI`)...)
})

// Controls lists every control that a binding can name, such as "Key.A".
func Controls() []string { return controls() }

var controls = sync.OnceValue(func() []string {
	var names []string
	add := func(prefix string, list []string) {
		for _, name := range list {
			names = append(names, prefix+name)
		}
	}
	add("Key.", Keys())
	add("Mouse.", strings.Fields("Left Right Middle X1 X2 X Y Wheel"))
	add("Pad.", strings.Fields("A B X Y Back Guide Start L3 R3 LB RB DPadUp DPadDown DPadLeft DPadRight LeftX LeftY RightX RightY LT RT LeftStick RightStick"))
	return names
})

// IsStick reports whether a control has two axes of its own.
func IsStick(control string) bool { return control == "Pad.LeftStick" || control == "Pad.RightStick" }

// BindingOptions lists the words that may follow a binding's controls. Those
// that end in `=` take a number.
func BindingOptions() []string { return []string{"invert", "scale=", "deadzone="} }

// BindingShape returns what a binding of an action of that type may have: how
// many controls, and whether one stick instead.
func BindingShape(actionType string) (counts []int, stick bool) {
	return map[string][]int{"button": {1}, "axis1": {1, 2}, "axis2": {4}}[actionType], actionType == "axis2"
}
