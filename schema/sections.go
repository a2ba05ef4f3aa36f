package schema

import (
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

var render2d = &Section{
	Name: "render2d", OldName: "render", Doc: "2D rendering.", MaxVersion: 1,
	Settings: []*Setting{
		{Name: "pixelsPerUnit", Type: Int, def: number(64), Limits: atLeast(0), zeroIsDefault: true, Example: "16", Doc: "How many pixels of a sprite make one unit of the world."},
	},
}

var debug = &Section{
	Name: "debug", Doc: "Debug drawing.", MaxVersion: 1,
	Settings: []*Setting{
		{Name: "enabled", Type: Bool, def: boolean(true), Example: "false", Doc: "Whether debug drawing is on."},
		{Name: "maxPrimitives", Type: Int, def: number(16384), Limits: between(0, 1<<20), zeroIsDefault: true, Example: "65536", Doc: "The most debug primitives in all."},
		{Name: "maxPerChannel", Type: Int, def: number(4096), Limits: atLeast(0), zeroIsDefault: true, Example: "1024", Doc: "The most debug primitives in one channel."},
	},
}

var art = &Section{
	Name: "art", Doc: "The art tools.", MaxVersion: 1, UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
	Settings: []*Setting{
		{
			Name: "palette", Type: Color, List: true, MaxItems: 64, Appends: true, Example: `[#1a1c2cff, "f4f4f4"]`, Doc: "The project's colours.",
			form: &form{"3 or 6 hex digits, with or without `#`, if it is a string", func(s string) bool {
				s = strings.TrimPrefix(s, "#")
				return (len(s) == 3 || len(s) == 6) && isHex(s)
			}},
		},
		{
			Name: "pixelsPerUnit", Type: Int, Limits: atLeast(0), zeroIsDefault: true, Example: "16", Doc: "Pixels to a unit, for art.",
			derived: sameAs("render2d", "pixelsPerUnit"),
		},
	},
}

func sameAs(section, name string) *derived {
	return &derived{"that of `" + section + "`", func(v *Values) *aegofile.Value { return v.Root().Child(section).Entry(name).Value }}
}

var update = &Section{
	Name: "update", Doc: "Where a released game looks for updates.", MaxVersion: 1, UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
	Settings: []*Setting{
		{
			Name: "url", Type: String, Example: `"https://example.com/updates"`, Doc: "Where updates are published. It needs `publicKey`.",
			form: &form{"a URL that starts `https://`, `http://127.0.0.1` or `http://localhost`", func(s string) bool {
				return s == "" || strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://127.0.0.1") || strings.HasPrefix(s, "http://localhost")
			}},
		},
		{Name: "publicKey", Type: String, Example: `"KEY"`, Doc: "The key that updates are verified with."},
	},
}

var animation = &Section{
	Name: "animation", Doc: "The events that animations can send.", MaxVersion: 1, UnknownField: Ignored, WrongKind: ReadAsEmpty,
	Blocks: []*Section{{
		Name: "event", Repeat: Many, Labelled: true, Declares: Event, UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
		Doc: "One event, written `event \"Name\" payload=KIND {}`. Its body is ignored. `Footstep` (none) and `Hit` (float) are built in.",
		Settings: []*Setting{
			{Name: "payload", Type: Word, Attribute: true, def: bare("none"), Choices: []string{"none", "int", "float", "bool"}, Example: "float", Doc: "What the event carries."},
		},
	}},
}

// BuiltInPayload returns the payload of an animation event that the engine
// defines itself, or "" for any other name.
func BuiltInPayload(event string) string {
	return map[string]string{"Footstep": "none", "Hit": "float"}[event]
}

var lint = &Section{
	Name: "lint", UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: Ignored,
	Doc: "Settings for this tool, on the command line and in the editor. The engine keeps the section and does not read it.",
	Settings: []*Setting{
		{Name: "ignore", Type: Word, List: true, Appends: true, Refers: Rule, Example: `["slow-simulation"]`, Doc: "Rules whose warnings and infos are muted. Errors never are."},
		{Name: "sections", Type: Word, List: true, Appends: true, Example: `["weather"]`, Doc: "Sections, and owners in `defaults`, that are the game's own."},
	},
}
