package schema

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/aego-tools/aego/aegofile"
)

const (
	lowerCaseLetters = "abcdefghijklmnopqrstuvwxyz"
	upperCaseLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var (
	identifier = &form{"ASCII letters, digits and `_`, not starting with a digit", IsIdentifier}
	notEmpty   = &form{"at least one character", func(s string) bool { return s != "" }}
	fraction   = &Limits{Min: 0, Max: 1, BelowMax: true}
)

// IsIdentifier reports whether s may name an action, a context or an axis.
func IsIdentifier(s string) bool {
	const (
		digits  = "0123456789"
		allowed = lowerCaseLetters + upperCaseLetters + digits + "_"
	)
	return s != "" && strings.Trim(s, allowed) == "" && !strings.Contains(digits, s[:1])
}

var input = &Section{
	Name: "input", MaxVersion: 2, anyOldVersion: true, WrongKind: ReadAsEmpty, roundsToFloat32: true,
	Doc: "Actions and their controls; write `input version=2`. " +
		"With no section the engine supplies `Move`, `Jump`, `horizontal` and `vertical`; any section replaces them all.",
	Settings: []*Setting{
		{
			Name: "players", Type: Int, def: number(1), Limits: between(1, 4), Example: "2",
			Doc: "How many local players there are.",
		},
		{
			Name: "deadzone", Type: Float, def: number(0.2), Limits: fraction, wrongUnit: givenInPercent, Example: "0.1",
			Doc: "How far a stick moves before it counts.",
		},
		{
			Name: "stack", Type: Word, List: true, Refers: Context, form: notEmpty, Example: "[Gameplay]", OnlyIn: 2,
			Doc: "The declared contexts that are active at the start. Version 1 ignores it.",
		},
		{
			Name: "migrated", Type: Bool, Example: "true",
			Doc: "Set by the engine when it has converted a version 1 section.",
		},
	},
	Blocks: []*Section{action, context, axes},
}

// interactionSeconds is the default `time` of the interactions that take any.
var interactionSeconds = map[string]float64{"hold": 0.4, "tap": 0.2, "doubleTap": 0.3}

var action = &Section{
	Name: "action", Doc: "Something that the player can do, and the controls that do it.",
	Repeat: Many, Declares: Action, OnlyIn: 2, UnknownBlock: Ignored, WrongKind: ReadAsEmpty, roundsToFloat32: true,
	Settings: []*Setting{
		{
			Name: "name", Type: Word, Required: true, form: identifier, Example: "Jump",
			Doc: "The action's name, unique among actions.",
		},
		{
			Name: "type", Type: Word, def: bare("button"),
			Choices: []string{"button", "axis1", "axis2", "pointer", "pointerDelta"}, checksEveryCopy: true, Example: "axis1",
			Doc: "What the action yields.",
		},
		{
			Name: "bind", Type: Word, List: true, Appends: true, Refers: Binding, form: notEmpty,
			Example: `["Key.Space", "Pad.A"]`,
			Doc: "Bindings. Each is an optional `Control+` modifier and 1, 2 or 4 controls joined by `/`, " +
				"then any of `invert`, `scale=N` and `deadzone=N`. " +
				"A `button` takes one control, `axis1` one or two, `axis2` four or one stick, and the pointer types none.",
		},
		{
			Name: "interaction", Type: Word, def: bare("press"),
			Choices: []string{"press", "release", "hold", "tap", "doubleTap", "toggle"}, checksEveryCopy: true, Example: "hold",
			Doc: "What the player does to trigger it.",
		},
		{
			Name: "time", Type: Float, Unit: seconds, Limits: atLeast(0), zeroIsDefault: true, Example: "0.5",
			wrongUnit: givenInFrames, wrongUnitIsInfo: true,
			Doc: "How long a hold, tap or double tap takes.",
			derived: &derived{"0.4 for hold, 0.2 for tap, 0.3 for doubleTap", func(v *Values) *aegofile.Value {
				return number(interactionSeconds[v.Text("interaction")])
			}},
		},
		{
			Name: "buffer", Type: Float, Unit: seconds, Limits: atLeast(0), Example: "0.1",
			wrongUnit: givenInFrames, wrongUnitIsInfo: true,
			Doc: "How long a press is remembered.",
		},
		{Name: "smoothing", Type: Float, Limits: atLeast(0), Example: "0.1", Doc: "How much the value is smoothed. `button` and `pointer` do not read it."},
		{
			Name: "deadzone", Type: Float, Limits: fraction, wrongUnit: givenInPercent, zeroIsDefault: true,
			derived: &derived{"that of `defaults.input`, or else of `input`", startingDeadzone}, Example: "0.3",
			Doc: "The action's own dead zone.",
		},
		{
			Name: "sensitivity", Type: Float, zeroIsDefault: true, Example: "2",
			Doc:     "What the value of a `pointerDelta` is multiplied by.",
			derived: &derived{"1", func(*Values) *aegofile.Value { return number(1) }},
		},
	},
}

func startingDeadzone(v *Values) *aegofile.Value {
	root := v.Root()
	return cmp.Or(root.Child("defaults").Child("input").Entry("deadzone").Value, root.Child("input").Entry("deadzone").Value)
}

// The engine declares these in every project, for its settings screen.
const (
	SettingsAction  = "ToggleSettings"
	SettingsContext = "Settings"
)

// BuiltInActions lists the actions that the engine supplies to a project with no `input` section.
func BuiltInActions() []string { return []string{"Move", "Jump", "horizontal", "vertical"} }

// SuppliedActions returns the [BuiltInActions] that the project gets, if v is its `input`.
func (v *Values) SuppliedActions() (names []string, isInput bool) {
	if v.Section != input || v.Block() != nil {
		return []string{}, v.Section == input
	}
	return BuiltInActions(), true
}

// TakesTime reports whether an action with that interaction reads its `time`.
func TakesTime(interaction string) bool { return interactionSeconds[interaction] > 0 }

var context = &Section{
	Name: "context", Doc: "A set of actions that are active together.",
	Repeat: Many, Declares: Context, OnlyIn: 2, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
	Settings: []*Setting{
		{
			Name: "name", Type: Word, Required: true, form: identifier, Example: "Gameplay",
			Doc: "The context's name, unique among contexts.",
		},
		{Name: "priority", Type: Int, Example: "10", Doc: "Its rank among the active contexts."},
		{Name: "consume", Type: Bool, Example: "true", Doc: "Whether it keeps its input from lower contexts."},
		{Name: "release", Type: Bool, Example: "true", Doc: "The engine's `release` flag for the context."},
		{
			Name: "actions", Type: Word, List: true, Refers: Action, form: notEmpty, Example: "[Jump]",
			Doc: "The declared actions in it.",
		},
	},
}

var axes = &Section{
	Name:   "axes",
	Doc:    "The axes of a version 1 `input`, each a block under its own name.",
	Repeat: Merged, OnlyIn: 1, UnknownField: Ignored,
	AnyBlock: &Section{
		Name: "AXIS", Doc: "One axis: one or two pairs of keys, without `Key.`. Half a pair is ignored.",
		Repeat: Many, Declares: Axis, FirstWins: true, UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
		Settings: []*Setting{
			{Name: "negative", Type: Word, Refers: Key, Example: "A", Doc: "The key for -1."},
			{Name: "positive", Type: Word, Refers: Key, Example: "D", Doc: "The key for +1."},
			{Name: "altNegative", Type: Word, Refers: Key, Example: "Left", Doc: "A second key for -1."},
			{Name: "altPositive", Type: Word, Refers: Key, Example: "Right", Doc: "A second key for +1."},
		},
	},
}

// Keys lists the keyboard's keys, without their prefix.
func Keys() []string { return keys() }

var keys = sync.OnceValue(func() []string {
	names := strings.Split(upperCaseLetters, "")
	for i := range 10 {
		names = append(names, "Digit"+strconv.Itoa(i), "KP"+strconv.Itoa(i))
	}
	for i := range 12 {
		names = append(names, "F"+strconv.Itoa(i+1))
	}
	others := strings.Fields(`KPEnter Enter Escape Backspace Tab Space CapsLock PrintScreen ScrollLock Pause
		Insert Home PageUp Delete End PageDown Right Left Down Up NumLock
		LCtrl LShift LAlt LGUI RCtrl RShift RAlt RGUI`)
	return append(names, others...)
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
	add("Pad.", strings.Fields(`A B X Y Back Guide Start L3 R3 LB RB DPadUp DPadDown DPadLeft DPadRight
		LeftX LeftY RightX RightY LT RT LeftStick RightStick`))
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
	switch actionType {
	case "button":
		return []int{1}, false
	case "axis1":
		return []int{1, 2}, false
	case "axis2":
		return []int{4}, true
	}
	return nil, false
}
