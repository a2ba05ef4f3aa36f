package game

import (
	"strings"

	"github.com/aego-tools/aego/schema"
)

// A function is one of the engine's, whose calls are uses.
type function struct {
	parameters []Kind // what its first arguments are
	// call, if not empty, is the kind of use that a call is, whatever its arguments.
	call Kind
}

// functions is keyed by PACKAGE.NAME, where the package's path is aego/PACKAGE.
var functions = func() map[string]function {
	table := map[string]function{}
	add := func(pkg, names string, f function) {
		for name := range strings.FieldsSeq(names) {
			table[pkg+"."+name] = f
		}
	}
	takes := func(kinds ...Kind) function { return function{parameters: kinds} }
	add("input", "Pressed Released Held Axis Axis2 Buffered Consume Glyph BeginRebind ResetBinding", takes(schema.Action))
	add("input", "PressedP ReleasedP HeldP AxisP Axis2P", takes(Player, schema.Action))
	add("input", "PushContext SetContext", function{parameters: []Kind{schema.Context}, call: ContextSwitch})
	add("input", "KeyPressed KeyReleased MousePressed PointerDelta DeviceChanged", function{call: FrameInput})
	add("physics", "Layer LayerMask", takes(schema.Layer))
	add("anim", "EventID", takes(schema.Event))
	add("settings", "GetBool GetInt GetFloat GetString SetBool SetInt SetFloat SetString "+
		"OverrideBool OverrideInt OverrideFloat OverrideString Reset ClearOverride", takes(SettingKey))
	add("time", "SetScale", takes(TimeScale))
	return table
}()
