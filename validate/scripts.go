package validate

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file checks the names that scripts use against those that the project declares.

var ruleScriptName = aegofile.Rule{
	Name: "script-name", Severity: aegofile.Warning,
	Summary: "A script names an action, a context or a player that the project does not have.",
	Detail: "The script compiles, and fails when that line runs. Only an argument that is one literal is checked. " +
		"In a native project, whose modules may add names, only a near miss is reported. " +
		"A script that cannot be read is reported too. " +
		"In the example, scripts/hero.aes calls `input.Pressed(\"Jump\")`.",
	Wrong: example("input version=2 { action { name=Leap } context { name=Play actions=[Leap] } }"),
	Right: example("input version=2 { action { name=Jump } context { name=Play actions=[Jump] } }"),
}

// checkScripts reports each missing name once, on `input` or else the root.
func (c *checker) checkScripts(project *schema.Values) {
	input := project.Child("input")
	// While the file does not parse, a name may only have been skipped.
	if c.folder == nil || c.isMuted(ruleScriptName) || c.file.HasErrors() {
		return
	}
	at := project.Block().NameRange
	if input.Block() != nil {
		at = input.Block().NameRange
	}
	declared := map[schema.Target]*scope{
		schema.Action:  c.scriptScope(input, schema.Action),
		schema.Context: c.scriptScope(input, schema.Context),
	}
	scripts := c.folder.Scripts()
	c.reportUnread(at, scripts.Unread)
	for _, use := range game.MergeNames(scripts.Names) {
		if c.full() {
			return
		}
		if use.Kind == game.Player {
			c.checkPlayer(at, use, input.Entry("players"))
		} else {
			c.checkScriptName(at, use, declared[use.Kind])
		}
	}
}

// reportUnread warns of scripts that could not be read, so that the check does not pass in silence.
func (c *checker) reportUnread(at aegofile.Range, unread []game.UnreadScript) {
	if len(unread) == 0 {
		return
	}
	first := unread[0]
	message := fmt.Sprintf("%s %s, so the names that it uses are not checked", first.Path, first.Why)
	if more := len(unread) - 1; more > 0 {
		message += fmt.Sprintf(" (nor are those of %d more)", more)
	}
	c.report(ruleScriptName.At(at, message, first.Help))
}

// scriptScope returns the names of that kind that a script may use, the engine's own included.
func (c *checker) scriptScope(input *schema.Values, kind schema.Target) *scope {
	names := texts(input.Declared(kind))
	hasSection := input.Block() != nil
	switch {
	case kind == schema.Context && input.Version == 1:
		names = append(names, "Default", settingsContext)
	case kind == schema.Context:
		names = append(names, settingsContext)
	case hasSection:
		names = slices.Concat(names, texts(input.Declared(schema.Axis)), []string{settingsAction})
	default:
		names = append(schema.BuiltInActions(), settingsAction)
	}
	return newScope(names, hasSection && c.hasUnreadDeclaration(kind))
}

func (c *checker) checkScriptName(at aegofile.Range, use game.UsedName, declared *scope) {
	if declared.has[use.Name] || declared.incomplete {
		return
	}
	near := words.Guess(use.Name, declared.candidates)
	if c.root.Bool("native") {
		near = words.Nearest(use.Name, declared.candidates)
		if near == "" {
			return
		}
	}
	help := c.howToDeclare(use.Use)
	if near != "" {
		help = fmt.Sprintf("did the script mean %s? If not, %s", words.Excerpt(near), help)
	}
	message := fmt.Sprintf("%s uses the %s %s, which is not declared, so that line fails when it runs%s",
		placeOfUse(use), use.Kind, words.Excerpt(use.Name), otherUses(use))
	c.report(ruleScriptName.At(at, message, help))
}

func (c *checker) howToDeclare(use game.Use) string {
	input := c.root.Child("input")
	switch {
	case !schema.IsIdentifier(use.Name):
		return "give the script a declared name; a name has only letters, digits and `_`"
	case input.Block() == nil:
		return "declare it in an `input version=2` section, along with the built-in actions that the game uses, which a section replaces"
	case input.Version == 1 && use.Kind == schema.Action:
		return "declare it under `axes`, or move to `input version=2` for other actions; or change the script"
	case input.Version == 1:
		return "move to `input version=2`, which has contexts, or change the script"
	case use.Kind == schema.Action:
		return "add " + words.Excerpt("action { name="+use.Name+" }") + " and list it in a context, or change the script"
	}
	return "add " + words.Excerpt("context { name="+use.Name+" }") + ", or change the script"
}

func (c *checker) checkPlayer(at aegofile.Range, use game.UsedName, players *schema.Entry) {
	player, _ := strconv.ParseFloat(use.Name, 64) // it was written from a number
	if players.Unread || player >= 0 && player < players.Value.Number {
		return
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
	message := fmt.Sprintf("%s uses player %s, but `players` is %g and they count from 0, so that line fails when it runs%s",
		placeOfUse(use), use.Name, players.Value.Number, otherUses(use))
	c.report(ruleScriptName.At(at, message, help))
}

// placeOfUse gives a use as FILE:LINE.
func placeOfUse(use game.UsedName) string { return fmt.Sprintf("%s:%d", use.Path, use.Line) }

// otherUses ends a message with the number of further uses, if there are any.
func otherUses(use game.UsedName) string {
	if use.More == 0 {
		return ""
	}
	return " (" + words.Plural(use.More, "more use") + ")"
}
