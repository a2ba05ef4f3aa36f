package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
)

// Project returns the root section of project.aego.
func Project() *Section { return project }

// Root returns the section that a file's root block of that name is, or nil.
func Root(name string) *Section {
	for _, s := range []*Section{project, scenario} {
		if s.Name == name {
			return s
		}
	}
	return nil
}

var project = link(&Section{
	Name: "project", Doc: "The root block: what the game is called, and where it starts.",
	MaxVersion: 1, anyOldVersion: true, FirstWins: true, UnknownField: Ignored, UnknownBlock: Kept, WrongKind: ReadAsEmpty,
	Settings: []*Setting{
		{
			Name: "name", Type: String, Example: `"Moon Hopper"`, Doc: "The game's name.",
			derived: &derived{"the folder's name", func(v *Values) *aegofile.Value { return quoted(v.folder) }},
		},
		{
			Name: "module", Type: String, def: quoted("game"), Example: `"hopper"`,
			Doc:  "The name of the game's script module. A native project's generated Go imports need it.",
			form: &form{"made of a-z, 0-9, `_`, `/` and `-`, and not `aego` or under `aego/`", IsModule},
		},
		{
			Name: "mainScene", Type: Asset, Refers: Scene, Example: `asset("5c0ffee0000000000000000000000001")`,
			Doc:  "The id of the scene that the game starts in. Empty or all zeros means none.",
			form: &form{"32 hex digits", isAssetID}, normalize: normalizeAssetID,
		},
		{
			Name: "native", Type: Bool, Example: "true",
			Doc: "Whether the game has Go code of its own, which may define further sections.",
		},
		{Name: "gameVersion", Type: String, Example: `"1.2.0"`, Doc: "The game's own version."},
		{
			Name: "icon", Type: String, Refers: Image, Example: `"assets/icon.png"`,
			Doc: "The path of the game's icon: a PNG of at least 16x16.",
		},
		{
			Name: "defaultSpace", Type: String, def: quoted("2d"), Choices: []string{"2d", "3d"}, Example: `"3d"`,
			Doc: "Whether the project is 2D or 3D by default.",
		},
	},
	Blocks: []*Section{window, engine, input, physics, render2d, art, debug, animation, update, defaults, lint},
})

// IsModule reports whether s may be the name of a module.
func IsModule(s string) bool {
	isReserved := s == "aego" || strings.HasPrefix(s, "aego/")
	return s != "" && !isReserved && strings.Trim(s, lowerCaseLetters+"0123456789_/-") == ""
}

const assetIDDigits = 32

// isAssetID accepts the empty text too, which names no asset.
func isAssetID(s string) bool { return s == "" || len(s) == assetIDDigits && isHex(s) }

func normalizeAssetID(s string) string {
	if s == strings.Repeat("0", assetIDDigits) {
		return ""
	}
	return strings.ToLower(s)
}

func isHex(s string) bool { return strings.Trim(s, "0123456789abcdefABCDEF") == "" }

var window = &Section{
	Name: "window", Doc: "The game's window.",
	FirstWins: true, UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
	Settings: []*Setting{
		{
			Name: "width", Type: Int, def: number(1280), Limits: atLeast(1), fallsBack: true, Example: "1920",
			Doc: "The window's width, in pixels.",
		},
		{
			Name: "height", Type: Int, def: number(720), Limits: atLeast(1), fallsBack: true, Example: "1080",
			Doc: "The window's height, in pixels.",
		},
		{
			Name: "title", Type: String, zeroIsDefault: true, Example: `"Moon Hopper"`, Doc: "The window's title.",
			derived: &derived{"the game's name", func(v *Values) *aegofile.Value { return quoted(v.Root().Text("name")) }},
		},
	},
}

const maxFixedHz = 1000

var engine = &Section{
	Name: "engine", Doc: "The clock: the fixed step, and how much of a long frame the game catches up on.", MaxVersion: 1,
	Settings: []*Setting{
		{
			Name: "fixedHz", Type: Float, Unit: hertz, def: number(60), Limits: between(0, maxFixedHz), zeroIsDefault: true,
			wrongUnit: givenAsStepLength, Example: "120",
			Doc: "Fixed steps a second: how often FixedUpdate and physics run.",
		},
		{
			Name: "maxFrameDelta", Type: Float, Unit: seconds, def: number(0.1), Limits: between(0, 1), zeroIsDefault: true,
			wrongUnit: givenInMilliseconds, Example: "0.25",
			Doc: "The longest frame that the clock counts. A longer one is cut to this, and the rest is lost.",
		},
		{
			Name: "maxFixedSteps", Type: Int, def: number(4), Limits: between(0, 64), zeroIsDefault: true, Example: "8",
			Doc: "The most fixed steps that one frame runs. Any more that are owed are dropped.",
		},
		{
			Name: "crashScene", Type: Bool, def: boolean(true), Example: "false",
			Doc: "Whether crash bundles include the scene.",
		},
		{
			Name: "spikeMs", Type: Float, Unit: milliseconds, Limits: atLeast(0), Example: "50",
			wrongUnit: givenInSeconds, wrongUnitIsInfo: true,
			Doc: "The editor saves a bundle after a frame slower than this. 0 turns that off.",
		},
	},
}

var physics = &Section{
	Name:       "physics",
	Doc:        "The physics solver and its collision layers.",
	MaxVersion: 1, WrongKind: ReadAsEmpty, refusesNonLists: true, roundsToFloat32: true,
	Settings: []*Setting{
		{
			Name: "gravity", Type: Float, List: true, MinItems: 2, MaxItems: 2, def: list(number(0), number(9.81)),
			Example: "[0, 20]", checksEveryCopy: true,
			Doc: "Gravity, as x and y. `[0, 0]` is none.",
		},
		solver("substeps", Int, 4, between(0, 64), "8", "Solver substeps in each fixed step."),
		solver("velocityIterations", Int, 1, between(0, 64), "2", "The solver's velocity iterations."),
		solver("relaxIterations", Int, 1, between(0, 64), "2", "The solver's relaxation iterations."),
		solver("contactHertz", Float, 30, atLeast(0), "45", "The stiffness of contacts, as a frequency. The solver uses at most substeps x fixedHz / 4."),
		solver("contactDampingRatio", Float, 10, atLeast(0), "5", "The damping of contacts."),
		solver("contactPushVelocity", Float, 3, atLeast(0), "1", "How fast overlapping bodies are pushed apart."),
		solver("restitutionThreshold", Float, 1, atLeast(0), "0.5", "The speed below which bodies do not bounce."),
		solver("linearSlop", Float, 0.005, between(0, 0.02), "0.01", "The overlap that contacts allow."),
		solver("sleepLinear", Float, 0.01, atLeast(0), "0.05", "The speed below which a body may sleep."),
		solver("sleepAngular", Float, 0.0349066, atLeast(0), "0.1", "The spin below which a body may sleep."),
		{
			Name: "sleepTime", Type: Float, Unit: seconds, def: number(0.5), Limits: atLeast(0),
			zeroIsDefault: true, Example: "1",
			Doc: "How long a body rests before it sleeps.",
		},
		{
			Name: "layers", Type: Word, List: true, MaxItems: 32, def: list(bare("Default")), zeroIsDefault: true,
			Example: "[Default, Ground, Player]",
			Doc:     "The collision layers, each named once. `\"\"` is an unused slot.",
			form:    &form{identifier.doc + ", and not `true` or `false`", IsLayerName},
		},
	},
	Blocks: []*Section{{
		Name: "collide", Repeat: Merged, UnknownBlock: Ignored, WrongKind: ReadAsEmpty, refusesNonLists: true,
		Doc: "Which layers collide. A layer with no rule collides with all; " +
			"two collide only if neither's rule leaves the other out.",
		AnyField: &Setting{
			Name: "LAYER", Type: Word, List: true, Refers: Layer, form: notEmpty, Example: "[Default]",
			Doc:     "The declared layers that this declared layer collides with. A layer has at most one rule.",
			derived: &derived{"every layer", func(v *Values) *aegofile.Value { return list(v.Declared(Layer)...) }},
		},
	}},
}

// IsLayerName reports whether s may stand in `physics.layers`. The empty text is an unused slot.
func IsLayerName(s string) bool {
	return s == "" || IsIdentifier(s) && s != "true" && s != "false"
}

// solver is a number of the physics solver, for which 0 means the default.
func solver(name string, t Type, def float64, limits *Limits, example, doc string) *Setting {
	return &Setting{Name: name, Type: t, def: number(def), Limits: limits, zeroIsDefault: true, Example: example, Doc: doc}
}

var render2d = &Section{
	Name: "render2d", OldName: "render", Doc: "2D rendering.", MaxVersion: 1,
	Settings: []*Setting{
		{
			Name: "pixelsPerUnit", Type: Int, def: number(64), Limits: atLeast(0), zeroIsDefault: true,
			Example: "16",
			Doc:     "How many pixels of a sprite make one unit of the world.",
		},
	},
}

var debug = &Section{
	Name: "debug", Doc: "Debug drawing.", MaxVersion: 1,
	Settings: []*Setting{
		{Name: "enabled", Type: Bool, def: boolean(true), Example: "false", Doc: "Whether debug drawing is on."},
		{
			Name: "maxPrimitives", Type: Int, def: number(16384), Limits: between(0, 1<<20), zeroIsDefault: true,
			Example: "65536",
			Doc:     "The most debug primitives in all.",
		},
		{
			Name: "maxPerChannel", Type: Int, def: number(4096), Limits: atLeast(0), zeroIsDefault: true,
			Example: "1024",
			Doc:     "The most debug primitives in one channel.",
		},
	},
}

var art = &Section{
	Name: "art", Doc: "The art tools.", MaxVersion: 1, UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
	Settings: []*Setting{
		{
			Name: "palette", Type: Color, List: true, MaxItems: 64, Appends: true, Example: `[#1a1c2cff, "f4f4f4"]`,
			Doc:  "The project's colours.",
			form: &form{"3 or 6 hex digits, with or without `#`, if it is a string", isColorString}, normalize: strings.TrimSpace,
		},
		{
			Name: "pixelsPerUnit", Type: Int, Limits: atLeast(0), zeroIsDefault: true, Example: "16",
			Doc:     "Pixels to a unit, for art.",
			derived: sameAs("render2d", "pixelsPerUnit"),
		},
	},
}

// isColorString accepts RGB and RRGGBB. Unlike a colour literal, a string has no alpha.
func isColorString(s string) bool {
	digits := strings.TrimPrefix(s, "#")
	return (len(digits) == len("RGB") || len(digits) == len("RRGGBB")) && isHex(digits)
}

var update = &Section{
	Name:       "update",
	Doc:        "Where a released game looks for updates.",
	MaxVersion: 1, UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
	Settings: []*Setting{
		{
			Name: "url", Type: String, Example: `"https://example.com/updates"`,
			Doc:  "Where updates are published. It needs `publicKey`.",
			form: &form{"a URL that starts `https://`, `http://127.0.0.1` or `http://localhost`", isUpdateURL},
		},
		{Name: "publicKey", Type: String, Example: `"KEY"`, Doc: "The key that updates are verified with."},
	},
}

func isUpdateURL(s string) bool {
	isLocal := strings.HasPrefix(s, "http://127.0.0.1") || strings.HasPrefix(s, "http://localhost")
	return s == "" || isLocal || strings.HasPrefix(s, "https://")
}

var animation = &Section{
	Name:       "animation",
	Doc:        "The events that animations can send.",
	MaxVersion: 1, UnknownField: Ignored, WrongKind: ReadAsEmpty,
	Blocks: []*Section{{
		Name: "event", Repeat: Many, Labelled: true, Declares: Event, UnknownField: Ignored, UnknownBlock: Ignored,
		WrongKind: ReadAsEmpty,
		Doc: "One event, written `event \"Name\" payload=KIND {}`. Its body is ignored. " +
			"`Footstep` (none) and `Hit` (float) are built in.",
		Settings: []*Setting{
			{
				Name: "payload", Type: Word, Attribute: true, def: bare("none"),
				Choices: []string{"none", "int", "float", "bool"}, Example: "float",
				Doc: "What the event carries.", forced: payloadIfBuiltIn,
			},
		},
	}},
}

// BuiltInPayload returns the payload of an animation event that the engine
// defines itself, or "" for any other name.
func BuiltInPayload(event string) string { return builtInPayloads[event] }

// BuiltInEvents lists the animation events that the engine defines itself.
func BuiltInEvents() []string { return slices.Sorted(maps.Keys(builtInPayloads)) }

func payloadIfBuiltIn(event *Values) *aegofile.Value {
	if name := event.Name(); name != nil && BuiltInPayload(name.Text) != "" {
		return bare(BuiltInPayload(name.Text))
	}
	return nil
}

var builtInPayloads = map[string]string{"Footstep": "none", "Hit": "float"}

var lint = &Section{
	Name: "lint", UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: Ignored,
	Doc: "Settings for this tool, on the command line and in the editor. " +
		"The engine keeps the section and does not read it.",
	Settings: []*Setting{
		{
			Name: "ignore", Type: Word, List: true, Appends: true, Refers: Rule, Example: `["slow-simulation"]`,
			Doc: "Rules whose warnings and infos are muted. Errors never are.",
		},
		{
			Name: "sections", Type: Word, List: true, Appends: true, Example: `["weather"]`,
			Doc: "Sections, and owners in `defaults`, that are the game's own.",
		},
	},
}
