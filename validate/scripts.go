package validate

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate/internal/script"
)

// This file checks the names that scripts use against those that the project declares.

// ScriptPaths lists the scripts of the project in dir, linked folders included and hidden ones not.
// With the error of a folder that cannot be read, it still gives the others.
func ScriptPaths(dir fs.FS) ([]string, error) { return script.Find(dir) }

// IsScriptPath reports whether a clean, slash-separated path from a project's folder is that of a script.
func IsScriptPath(name string) bool { return script.IsPath(name) }

// WithScripts returns a view of f in which those scripts, by their paths, have that text. f may be nil.
func (f *Folder) WithScripts(texts map[string][]byte) *Folder {
	if f == nil || len(texts) == 0 {
		return f
	}
	view := *f
	view.scripts = sync.OnceValue(func() scriptList {
		list := f.scripts().without(texts)
		for _, path := range slices.Sorted(maps.Keys(texts)) {
			list.names = append(list.names, namesUsedIn(path, texts[path])...)
		}
		return list
	})
	return &view
}

// A ScriptUse is a literal with which a script names an action, a context or a player.
type ScriptUse struct {
	Path  string         // slash-separated, from the project's folder
	Line  int            // from 1
	Range aegofile.Range // the bytes between its quotes
	// Kind is [schema.Action], [schema.Context], or "player" for a Name that is a number from 0.
	Kind schema.Target
	Name string
}

// ScriptUses returns, in order, those of the script at path that has this source.
func ScriptUses(path string, source []byte) []ScriptUse {
	found := script.Uses(source)
	uses := make([]ScriptUse, 0, len(found))
	line := 1
	counted := 0
	for _, use := range found {
		line += bytes.Count(source[counted:use.Range.Start], []byte("\n"))
		counted = use.Range.Start
		uses = append(uses, ScriptUse{Path: path, Line: line, Range: use.Range, Kind: use.Kind, Name: use.Name})
	}
	return uses
}

// A usedName is the first use of a name, and how many more it has.
type usedName struct {
	ScriptUse
	more int
}

// A nameList keeps each name once, in the order of first use.
type nameList struct {
	names []usedName
	index map[declaration]int
}

func (l *nameList) add(name usedName) {
	key := declaration{kind: name.Kind, name: name.Name}
	if i, isKnown := l.index[key]; isKnown {
		l.names[i].more += 1 + name.more
		return
	}
	if l.index == nil {
		l.index = map[declaration]int{}
	}
	l.index[key] = len(l.names)
	l.names = append(l.names, name)
}

func namesUsedIn(path string, source []byte) []usedName {
	var list nameList
	for _, use := range ScriptUses(path, source) {
		list.add(usedName{ScriptUse: use})
	}
	return list.names
}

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
	scripts := c.folder.scripts()
	c.reportUnread(at, scripts.unread)
	var used nameList
	for _, name := range scripts.names {
		used.add(name)
	}
	for _, use := range used.names {
		if c.full() {
			return
		}
		if use.Kind == script.Player {
			c.checkPlayer(at, use, input.Entry("players"))
		} else {
			c.checkScriptName(at, use, declared[use.Kind])
		}
	}
}

// reportUnread keeps a check from passing on scripts that it has not seen.
func (c *checker) reportUnread(at aegofile.Range, unread []unreadScript) {
	if len(unread) == 0 {
		return
	}
	first := unread[0]
	message := fmt.Sprintf("%s %s, so the names that it uses are not checked", first.path, first.why)
	if more := len(unread) - 1; more > 0 {
		message += fmt.Sprintf(" (nor are those of %d more)", more)
	}
	c.report(ruleScriptName.At(at, message, first.help))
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
	return &scope{
		has:        setOf(names),
		candidates: names[:min(len(names), maxCandidates)],
		incomplete: hasSection && c.hasUnreadDeclaration(kind),
	}
}

func (c *checker) checkScriptName(at aegofile.Range, use usedName, declared *scope) {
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
	help := c.howToDeclare(use.ScriptUse)
	if near != "" {
		help = fmt.Sprintf("did the script mean %s? If not, %s", excerpt(near), help)
	}
	message := fmt.Sprintf("%s uses the %s %s, which is not declared, so that line fails when it runs%s",
		use.place(), use.Kind, excerpt(use.Name), use.others())
	c.report(ruleScriptName.At(at, message, help))
}

func (c *checker) howToDeclare(use ScriptUse) string {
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
		return "add " + excerpt("action { name="+use.Name+" }") + " and list it in a context, or change the script"
	}
	return "add " + excerpt("context { name="+use.Name+" }") + ", or change the script"
}

func (c *checker) checkPlayer(at aegofile.Range, use usedName, players *schema.Entry) {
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
		use.place(), use.Name, players.Value.Number, use.others())
	c.report(ruleScriptName.At(at, message, help))
}

func (u usedName) place() string { return fmt.Sprintf("%s:%d", u.Path, u.Line) }

func (u usedName) others() string {
	if u.more == 0 {
		return ""
	}
	return " (" + words.Plural(u.more, "more use") + ")"
}
