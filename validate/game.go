package validate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file turns the index of a game's uses into diagnostics. Each kind of use has one judge.

// judges return what is wrong with a use, or nil. They are asked each question once.
var judges = map[game.Kind]func(*gameChecker, game.Use) *fault{
	schema.Action:        (*gameChecker).judgeName,
	schema.Context:       (*gameChecker).judgeName,
	schema.Layer:         (*gameChecker).judgeName,
	schema.Event:         (*gameChecker).judgeName,
	game.SettingKey:      (*gameChecker).judgeKey,
	game.Player:          (*gameChecker).judgePlayer,
	game.TimeScale:       (*gameChecker).judgeTimeScale,
	game.FrameInput:      (*gameChecker).judgeFrameInput,
	game.LayerIndex:      (*gameChecker).judgeLayerIndex,
	game.Label:           (*gameChecker).judgeLabel,
	game.MemberLabel:     (*gameChecker).judgeLabel,
	game.Import:          (*gameChecker).judgeImport,
	game.RecordedAction:  (*gameChecker).judgeRecordedAction,
	game.RecordedPlayers: (*gameChecker).judgeRecordedPlayers,
	game.RecordedRate:    (*gameChecker).judgeRecordedRate,
}

// A question is all of a use that its judge looks at.
type question struct {
	kind      game.Kind
	name      string
	isImplied bool
}

// A fault is what is wrong with a use, wherever it stands.
type fault struct {
	rule          aegofile.Rule
	message, help string
	related       []aegofile.Related
	// group, if not empty, makes uses of other names count as like this one.
	group string
	// A fix, if it has a title, gives the use this name.
	fixTitle, fixedName string
}

// CanCheckGame reports whether f says enough for [CheckGame] to judge a game by.
// In a file that does not parse, a name may only have been skipped.
func CanCheckGame(f *aegofile.File) bool {
	return !f.HasErrors() && f.Root != nil && f.Root.Name == schema.Project().Name
}

// CheckGame returns the problems of the scripts, scenes and recordings in the folder of the project
// file f. Each names its File, and they are sorted by that, with at most [aegofile.MaxDiagnostics] for one.
// No fix is safe, as the mistake may be in the project file instead.
func CheckGame(f *aegofile.File, opts Options) []aegofile.Diagnostic {
	if !CanCheckGame(f) || len(opts.Folder.Files()) == 0 {
		return nil
	}
	g := &gameChecker{checker: newChecker(f, opts), base: opts.Base, faults: map[question]*fault{}, usable: map[game.Kind]*scope{}}
	if !g.isProjectFile() {
		return nil
	}
	g.labels = game.LabelsOf(g.folder.Files())
	var found []aegofile.Diagnostic
	for _, file := range g.folder.Files() {
		if file.BelongsTo(g.root) {
			found = append(found, g.checkFile(file)...)
		}
	}
	return g.checkAgainst(found)
}

// CheckScriptsTogether returns those problems of [Check] that a change to any one script can cause.
func CheckScriptsTogether(f *aegofile.File, opts Options) []aegofile.Diagnostic {
	return slices.DeleteFunc(Check(f, opts), func(d aegofile.Diagnostic) bool { return d.Rule != ruleNoStack.Name })
}

// A gameChecker holds the state of one call of [CheckGame].
type gameChecker struct {
	*checker
	labels game.Labels
	base   *Base // may be nil

	// These are filled when first needed.
	faults     map[question]*fault
	usable     map[game.Kind]*scope
	oldModules map[string]bool
}

var ruleUncheckedFile = aegofile.Rule{
	Name: "unchecked-file", Severity: aegofile.Warning,
	Summary: "A script, a scene or a recording could not be followed, so it was not checked.",
	Detail: "The causes are merge markers, a scene's unbalanced braces or stray text, UTF-16, " +
		"a size over 64 MiB or 750,000 uses, and a file or a folder that cannot be read.",
	Wrong:       "scene version=1 {\n  node \"1\" {\n}\n",
	Right:       "scene version=1 {\n  node \"1\" {}\n}\n",
	ExampleFile: "scenes/level.aescene",
}

// checkFile gives like uses one diagnostic, at the first.
func (g *gameChecker) checkFile(file *game.File) []aegofile.Diagnostic {
	if file.Unread != nil && !g.isMuted(ruleUncheckedFile) {
		subject := "this file "
		if file.Format == game.NoFormat {
			subject = "this folder "
		}
		d := ruleUncheckedFile.At(file.Unread.Range, subject+file.Unread.Why+", so it was not checked", file.Unread.Help)
		d.File = file.Path
		return []aegofile.Diagnostic{d}
	}
	var found []aegofile.Diagnostic
	var counts []int
	indexOf := map[string]int{}
	for _, use := range file.Uses {
		f := g.faultOf(use)
		if f == nil {
			continue
		}
		i, isKnown := indexOf[f.group]
		if !isKnown && len(found) == aegofile.MaxDiagnostics {
			continue
		}
		if !isKnown {
			i = len(found)
			indexOf[f.group] = i
			found = append(found, f.at(file.Path, use.Range))
			counts = append(counts, 0)
		}
		counts[i]++
		if fix := found[i].Fix; fix != nil {
			fix.Edits = append(fix.Edits, use.Edit(f.fixedName))
		}
	}
	for i, count := range counts {
		if count > 1 {
			found[i].Message += " (" + words.Plural(count, "use") + " in this file)"
		}
	}
	return found
}

func (g *gameChecker) faultOf(use game.Use) *fault {
	key := question{use.Kind, use.Name, use.IsImplied}
	f, isJudged := g.faults[key]
	if isJudged || judges[use.Kind] == nil {
		return f
	}
	f = judges[use.Kind](g, use)
	switch {
	case f == nil || g.isMuted(f.rule):
		f = nil
	case f.group == "":
		f.group = fmt.Sprint(key)
	}
	g.faults[key] = f
	return f
}

// at returns the diagnostic of the fault. Its fix has no edits yet.
func (f *fault) at(file string, place aegofile.Range) aegofile.Diagnostic {
	d := f.rule.At(place, f.message, f.help)
	d.File = file
	d.Related = f.related
	if f.fixTitle != "" {
		d.Fix = unsafeFix(f.fixTitle)
	}
	return d
}

// suggest makes the fault offer a name that was likely meant, unless that is empty.
func (f *fault) suggest(name string) *fault {
	if name != "" {
		f.help = fmt.Sprintf("did you mean %s? If not, %s", words.Excerpt(name), f.help)
		f.fixTitle = "Change to " + words.Excerpt(name)
		f.fixedName = name
	}
	return f
}

// relatedEntry points at a setting, or if the file does not give it, at the block that would.
func relatedEntry(e *schema.Entry) []aegofile.Related {
	if e.Field == nil {
		return relatedSection(e.In, "`"+e.Key()+"` is not given, so it has its default")
	}
	return related(e.Field.Range(), "declared here")
}

// relatedSection points at a section, or if the file has none, at the nearest block around it.
func relatedSection(v *schema.Values, message string) []aegofile.Related {
	for v.Block() == nil {
		v = v.Parent
	}
	return related(v.Block().NameRange, message)
}
