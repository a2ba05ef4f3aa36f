package schema

import (
	"slices"
	"strconv"
	"strings"
)

var defaults = &Section{
	Name: "defaults", Repeat: Once, UnknownField: Ignored, UnknownBlock: Kept,
	Doc: "Starting values of the settings that players can change. The engine skips a bad value.",
	Blocks: []*Section{
		owner("audio", "The starting volumes.", []string{"enabled", "bufferSize", "sampleRate"}, buses()...),
		owner("display", "The starting display settings.", nil,
			option("window.mode", "How the window is shown.", "windowed", "windowed", "borderless", "fullscreen"),
			&Setting{Name: "window.monitor", Type: Int, Example: "1", Doc: "The monitor to use."},
			&Setting{
				Name: "window.resolution", Type: String,
				form: &form{"`WxH`, such as 1920x1080, or empty", isResolution}, Example: `"1920x1080"`,
				Doc: "The resolution.",
			},
			option("vsync", "Vertical sync.", "on", "off", "on", "adaptive"),
			&Setting{
				Name: "frameLimit", Type: Int, Limits: between(0, 1000), Example: "144",
				Doc: "The most frames a second. It applies only with vsync off.",
			},
			slider("renderScale", 0.5, 2, "The scale at which the game is rendered."),
			slider("uiScale", 0.5, 2, "The scale of the interface."),
			option("preset", "The quality preset.", "High", "Low", "Medium", "High", "Ultra", "Custom"),
		),
		owner("accessibility", "The starting accessibility settings.", nil,
			toggle("reducedMotion", false, "Whether motion is reduced."),
			toggle("highContrast", false, "Whether contrast is raised."),
			toggle("subtitles", false, "Whether subtitles are shown."),
			slider("screenShake", 0, 1, "The strength of screen shake."),
			option("colorblindPalette", "The palette for colour blindness.",
				"none", "none", "protanopia", "deuteranopia", "tritanopia"),
		),
		with32BitFloats(owner("input", "The player's starting input settings.", []string{"bind.*"},
			slider("sensitivity", 0.1, 10, "The player's sensitivity."),
			toggle("invertX", false, "Whether the x axis is inverted."),
			toggle("invertY", false, "Whether the y axis is inverted."),
			&Setting{
				Name: "deadzone", Type: Float, Limits: between(0, 0.95), derived: sameAs("input", "deadzone"),
				wrongUnit: givenInPercent, Example: "0.1",
				Doc: "The player's dead zone. For actions, it replaces that of the `input` section.",
			},
		)),
		owner("settings", "The starting language.", nil, option("language", "The language.", "auto", "auto", "en", "ru")),
		owner("render2d", "The player's starting 2D settings.", nil,
			toggle("postProcessing", true, "Whether post-processing is on."),
		),
		owner("particles", "The player's starting particle settings.", nil,
			toggle("enabled", true, "Whether particles are shown."),
		),
		owner("update", "Only a player may set its keys.", []string{"mode", "channel"}),
	},
}

// owner is a block of `defaults`: the part of the engine that owns some player settings.
func owner(name, doc string, playerOnly []string, settings ...*Setting) *Section {
	return &Section{
		Name: name, Doc: doc, Settings: settings, PlayerOnly: playerOnly,
		Repeat: Merged, UnknownField: Kept, UnknownBlock: Ignored, WrongKind: Ignored,
	}
}

func with32BitFloats(s *Section) *Section {
	s.roundsToFloat32 = true
	return s
}

// buses returns the volume and the mute of each audio bus.
func buses() []*Setting {
	var settings []*Setting
	for _, bus := range []string{"master", "music", "sfx", "ui", "ambience", "voice"} {
		settings = append(settings,
			slider("bus."+bus+".volume", 0, 1, "The volume of the "+bus+" bus."),
			toggle("bus."+bus+".mute", false, "Whether the "+bus+" bus is muted."))
	}
	return settings
}

// slider is a number that starts at 1.
func slider(name string, lo, hi float64, doc string) *Setting {
	s := &Setting{Name: name, Type: Float, def: number(1), Limits: between(lo, hi), Example: "0.8", Doc: doc}
	if hi < minPercentage { // or else a value just too high would pass for one
		s.wrongUnit = givenInPercent
	}
	return s
}

func toggle(name string, def bool, doc string) *Setting {
	return &Setting{Name: name, Type: Bool, def: boolean(def), Example: strconv.FormatBool(!def), Doc: doc}
}

// option is a choice. The choices are in the order of their numbers.
func option(name, doc, def string, choices ...string) *Setting {
	example := choices[slices.IndexFunc(choices, func(choice string) bool { return choice != def })]
	return &Setting{Name: name, Type: Option, def: bare(def), Choices: choices, Example: example, Doc: doc}
}

func isResolution(s string) bool {
	const bits = 31 // those of an int32 that is not negative
	width, height, _ := strings.Cut(s, "x")
	_, widthErr := strconv.ParseUint(width, 10, bits)
	_, heightErr := strconv.ParseUint(height, 10, bits)
	return s == "" || widthErr == nil && heightErr == nil
}
