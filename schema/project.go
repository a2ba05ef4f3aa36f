package schema

import (
	"encoding/hex"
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
			Name: "module", Type: String, def: quoted("game"), Example: `"hopper"`, Doc: "The name of the game's script module.",
			form: &form{"made of a-z, 0-9, `_`, `/` and `-`, and not `aego` or under `aego/`", isModule},
		},
		{
			Name: "mainScene", Type: Asset, Refers: Scene, Example: `asset("5c0ffee0000000000000000000000001")`,
			Doc:  "The id of the scene that the game starts in. Empty or all zeros means none.",
			form: &form{"32 hex digits", func(s string) bool { return s == "" || len(s) == 32 && isHex(s) }},
		},
		{Name: "native", Type: Bool, Example: "true", Doc: "Whether the game has Go code of its own, which may define further sections."},
		{Name: "gameVersion", Type: String, Example: `"1.2.0"`, Doc: "The game's own version."},
		{Name: "icon", Type: String, Refers: Image, Example: `"assets/icon.png"`, Doc: "The path of the game's icon: a PNG of at least 16x16."},
		{Name: "defaultSpace", Type: String, def: quoted("2d"), Choices: []string{"2d", "3d"}, Example: `"3d"`, Doc: "Whether the project is 2D or 3D by default."},
	},
	Blocks: []*Section{window, engine, input, physics, render2d, art, debug, animation, update, defaults, lint},
})

var window = &Section{
	Name: "window", Doc: "The game's window.",
	FirstWins: true, UnknownField: Ignored, UnknownBlock: Ignored, WrongKind: ReadAsEmpty,
	Settings: []*Setting{
		{Name: "width", Type: Int, def: number(1280), Limits: atLeast(1), fallsBack: true, Example: "1920", Doc: "The window's width, in pixels."},
		{Name: "height", Type: Int, def: number(720), Limits: atLeast(1), fallsBack: true, Example: "1080", Doc: "The window's height, in pixels."},
		{
			Name: "title", Type: String, Example: `"Moon Hopper"`, Doc: "The window's title.",
			derived: &derived{"the game's name", func(v *Values) *aegofile.Value { return quoted(v.Root().Text("name")) }},
		},
	},
}

func isModule(s string) bool {
	return s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789_/-") == "" && s != "aego" && !strings.HasPrefix(s, "aego/")
}

func isHex(s string) bool {
	_, err := hex.DecodeString(s + s) // doubled, so that an odd length is no error
	return err == nil
}
