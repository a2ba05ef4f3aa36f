package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file judges the names that scripts use, and their calls.

const exampleScript = "scripts/hero.aes"

var ruleScriptName = aegofile.Rule{
	Name: "script-name", Severity: aegofile.Warning,
	Summary: "A script names an action, a context, a player, a layer, an event or a setting that the project does not have.",
	Detail: "The script compiles, and stops when that line runs. An unknown event never matches, and is reported in a clip too. " +
		"Only an argument that is one literal is checked. " +
		"A native project's modules may add actions, contexts and settings, so there only a near miss of those is reported.",
	Wrong:       scriptExample("input", "Update", `if input.Pressed("Jupm") { jump() }`),
	Right:       scriptExample("input", "Update", `if input.Pressed("Jump") { jump() }`),
	ExampleFile: exampleScript,
}

// scriptExample is a script whose one method has one line.
func scriptExample(pkg, method, line string) string {
	return "import \"aego/" + pkg + "\"\n\n" + aegofile.Enclose("script Hero", aegofile.Enclose("func "+method+"(dt float)", line)) + "\n"
}

const stopsTheScript = ", so the script stops when this line runs"

// usableNames returns the names of that kind that the game may use, the engine's own included.
func (g *gameChecker) usableNames(kind game.Kind) *scope {
	if g.usable[kind] != nil {
		return g.usable[kind]
	}
	input := g.root.Child("input")
	names := texts(g.root.Declared(kind))
	incomplete := false
	switch kind {
	case game.SettingKey:
		names = g.settingKeys()
	case schema.Event:
		names = append(names, schema.BuiltInEvents()...)
	case schema.Layer:
		incomplete = g.hasUnreadDeclaration(kind)
	case schema.Context:
		names = append(names, schema.SettingsContext)
		if input.Version == 1 {
			names = append(names, "Default")
		}
		incomplete = input.Block() != nil && g.hasUnreadDeclaration(kind)
	case schema.Action:
		supplied, _ := input.SuppliedActions()
		names = slices.Concat(names, texts(input.Declared(schema.Axis)), supplied, []string{schema.SettingsAction})
		incomplete = input.Block() != nil && g.hasUnreadDeclaration(kind)
	}
	g.usable[kind] = newScope(names, incomplete)
	return g.usable[kind]
}

// settingKeys leaves out those of an action's bindings, which the index has as uses of the action.
func (g *gameChecker) settingKeys() []string {
	var keys []string
	for _, owner := range g.root.Child("defaults").Children {
		names := slices.DeleteFunc(slices.Clone(owner.Section.PlayerOnly), func(name string) bool { return strings.HasSuffix(name, "*") })
		if owner.Section.Name == "update" && g.root.Child("update").Text("url") == "" {
			continue
		}
		for _, e := range owner.Entries {
			names = append(names, e.Name)
		}
		for _, name := range names {
			keys = append(keys, owner.Section.Name+"."+name)
		}
	}
	return keys
}

// lookUp reports whether the game surely lacks a name, and returns any that was likely meant.
func (g *gameChecker) lookUp(kind game.Kind, name string) (near string, isUnknown bool) {
	usable := g.usableNames(kind)
	if usable.has[name] || usable.incomplete {
		return "", false
	}
	modulesMayAdd := g.root.Bool("native") && kind != schema.Layer && kind != schema.Event
	if modulesMayAdd {
		near = words.Nearest(name, usable.candidates)
		return near, near != ""
	}
	return words.Guess(name, usable.candidates), true
}

func (g *gameChecker) judgeName(use game.Use) *fault {
	near, isUnknown := g.lookUp(use.Kind, use.Name)
	if !isUnknown {
		return nil
	}
	consequence := stopsTheScript
	if use.Kind == schema.Event {
		consequence = ", so it never matches"
	}
	f := &fault{
		rule:    ruleScriptName,
		message: fmt.Sprintf("the project has no %s %s%s", use.Kind, words.Excerpt(use.Name), consequence),
		help:    g.howToDeclare(use.Kind, use.Name),
		related: g.relatedNames(use.Kind, near),
	}
	return f.suggest(near)
}

// relatedNames points at the declaration of near, or else at where names of that kind are declared.
func (g *gameChecker) relatedNames(kind game.Kind, near string) []aegofile.Related {
	for _, name := range g.root.Declared(kind) {
		if name.Text == near && name.Range.End > 0 { // a default has no place
			return related(name.Range, "the nearest name")
		}
	}
	section := g.root.Child("input")
	switch kind {
	case schema.Layer:
		return relatedEntry(g.root.Child("physics").Entry("layers"))
	case schema.Event:
		section = g.root.Child("animation")
	}
	if section.Block() == nil {
		return relatedSection(section, "this has no `"+section.Section.Name+"` section")
	}
	return relatedSection(section, fmt.Sprintf("%ss are declared here", kind))
}

func (g *gameChecker) howToDeclare(kind game.Kind, name string) string {
	input := g.root.Child("input")
	switch {
	case kind == schema.Event && name != "":
		return "add " + words.Excerpt("event "+aegofile.Quote(name)+" {}") + " to the project's `animation`"
	case !schema.IsIdentifier(name):
		return "use a name that the project declares"
	case kind == schema.Layer && g.root.Child("physics").Entry("layers").Field == nil:
		return "write " + words.Excerpt("layers=[Default, "+name+"]") + " in the project's `physics`"
	case kind == schema.Layer:
		return "add it at the end of `physics.layers`, so that no other layer moves"
	case input.Block() == nil:
		return "declare it in an `input version=2` section, along with the built-in actions that the game uses, which a section replaces"
	case input.Version == 1 && kind == schema.Action:
		return "declare it under `axes`, or move to `input version=2` for other actions"
	case input.Version == 1:
		return "move to `input version=2`, which has contexts"
	case kind == schema.Action:
		return "add " + words.Excerpt("action { name="+name+" }") + " to `input`, and list it in a context"
	}
	return "add " + words.Excerpt("context { name="+name+" }") + " to `input`"
}

func (g *gameChecker) judgeKey(use game.Use) *fault {
	owner, key, _ := strings.Cut(use.Name, ".")
	near, isUnknown := g.lookUp(use.Kind, use.Name)
	if !isUnknown || slices.Contains(texts(g.root.Child("lint").Entry("sections").Value.Items), owner) {
		return nil
	}
	f := &fault{
		rule:    ruleScriptName,
		message: "the game has no setting " + words.Excerpt(use.Name) + stopsTheScript,
		help:    "write the key as OWNER.KEY; `explain defaults` lists the owners",
	}
	if g.root.Child("defaults").Child(owner) != nil {
		f.help = "use one of the keys that `explain defaults." + owner + "` lists"
	}
	if owner == "update" && slices.Contains(g.root.Child("defaults").Child(owner).Section.PlayerOnly, key) {
		f.help = "give the project an `update.url`; without one, this setting does not exist"
		f.related = relatedEntry(g.root.Child("update").Entry("url"))
		return f
	}
	return f.suggest(near)
}

func (g *gameChecker) judgePlayer(use game.Use) *fault {
	players := g.root.Child("input").Entry("players")
	player := use.Number()
	if players.Unread || player >= 0 && player < players.Value.Number {
		return nil
	}
	help := fmt.Sprintf("set `input.players` to %.0f, or change the script", player+1)
	switch most := players.Setting.Limits.Max; {
	case player < 0:
		help = "change the script: the first player is 0"
	case player >= most:
		help = fmt.Sprintf("a game has at most %g players, so change the script", most)
	case players.In.Block() == nil:
		help = fmt.Sprintf("write `players=%.0f` in an `input version=2` section, along with the built-in actions that the game uses, "+
			"which a section replaces; or change the script", player+1)
	}
	message := fmt.Sprintf("there is no player %s, as `players` is %g and they count from 0%s", use.Name, players.Value.Number, stopsTheScript)
	return &fault{rule: ruleScriptName, message: message, help: help, related: relatedEntry(players)}
}

var ruleFixedUpdateInput = aegofile.Rule{
	Name: "fixed-update-input", Severity: aegofile.Warning,
	Summary: "`FixedUpdate` reads input that holds for one frame.",
	Detail: "That is `KeyPressed`, `KeyReleased`, `MousePressed`, `PointerDelta` or `DeviceChanged`. " +
		"It is lost in a frame with no step, and repeated in one with two. " +
		"Actions are safe there, except the axes of a `pointerDelta` one: read those in `Update`, and keep the value.",
	Wrong:       scriptExample("input", "FixedUpdate", `if input.KeyPressed(key) { jump() }`),
	Right:       scriptExample("input", "FixedUpdate", `if input.Pressed("Jump") { jump() }`),
	ExampleFile: exampleScript,
}

func (*gameChecker) judgeFrameInput(use game.Use) *fault {
	help := "read it in `Update` and keep the value"
	switch use.Name {
	case "PointerDelta":
		help += "; the axes of a `pointerDelta` action need that too"
	case "DeviceChanged":
	default:
		help += ", or use an action, which is safe in `FixedUpdate`"
	}
	message := "in `FixedUpdate`, `" + use.Name + "` is lost in a frame with no step, and repeated in one with two"
	return &fault{rule: ruleFixedUpdateInput, message: message, help: help}
}

var ruleBadTimeScale = aegofile.Rule{
	Name: "bad-time-scale", Severity: aegofile.Warning,
	Summary:     "A script calls `time.SetScale` with a number outside 0 to 8, which stops it.",
	Wrong:       scriptExample("time", "Update", "time.SetScale(10)"),
	Right:       scriptExample("time", "Update", "time.SetScale(8)"),
	ExampleFile: exampleScript,
}

func (*gameChecker) judgeTimeScale(use game.Use) *fault {
	const maxScale = 8
	if use.Number() >= 0 && use.Number() <= maxScale {
		return nil
	}
	return &fault{
		rule:    ruleBadTimeScale,
		message: "the time scale cannot be " + use.Name + stopsTheScript,
		help:    fmt.Sprintf("use a scale from 0 to %d", maxScale),
	}
}
