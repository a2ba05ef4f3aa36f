package validate

import (
	"cmp"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file guesses which control a misspelt name stands for.

// nearestControl returns the control, such as Key.Space, that name was meant to
// be, or "". Its device may be missing or misspelt.
func nearestControl(name string) string {
	device, control := splitDevice(name)
	prefix := cmp.Or(words.Guess(device, []string{"Key", "Mouse", "Pad"}), "Key") + "."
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
	return words.Guess(name, controls)
}
