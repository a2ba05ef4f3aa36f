package validate

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
)

// This file finds what a change of the project file breaks, which shows only beside the old version.

// A Base is an earlier version of a game.
type Base struct {
	project *schema.Values
	dir     fs.FS
}

// NewBase returns the version with that project file, of which [CanCheckGame] must hold. dir is its folder.
// Its scenes are read only if a layer has moved or gone, and its scripts only if `fixedHz` has changed.
func NewBase(project *aegofile.File, dir fs.FS) *Base {
	return &Base{project: schema.Resolve(project, ""), dir: dir}
}

const onlyAgainst = "Only `check --against` reports it. "

var ruleChangedModule = aegofile.Rule{
	Name: "changed-module", Severity: aegofile.Warning,
	Summary: "`module` is not the base's, so players' saves and settings stay behind.",
	Detail:  onlyAgainst + "They are kept in a folder that has the module's name. In the example, the base has `module=\"game\"`.",
	Wrong:   "project version=1 {\n  module=\"moon\"\n}\n",
	Right:   "project version=1 {\n  module=\"game\"\n}\n",
}

func (c *checker) checkModuleAgainst(base *Base) {
	if base == nil || !CanCheckGame(c.file) || !c.isProjectFile() {
		return
	}
	old := base.project.Entry("module")
	now := c.root.Entry("module")
	if old.Unread || now.Unread || old.Value.Text == now.Value.Text {
		return
	}
	at := c.file.Root.NameRange
	if now.Field != nil {
		at = now.Field.Value.Range
	}
	was := words.Excerpt(old.Value.Text)
	c.report(ruleChangedModule.At(at,
		fmt.Sprintf("the module was %s, and is now %s, so players' saves and settings stay behind in the folder of the old name", was, words.Excerpt(now.Value.Text)),
		fmt.Sprintf("if the game has players, keep the module %s; if not, pass `--ignore %s`", was, ruleChangedModule.Name)))
}

// A change is what has become of a number since the base. Like changes in a file are one diagnostic.
type change struct {
	was, now                       int64
	isMask, isImplied, isAmbiguous bool
}

// A changeJudge knows what one edit of the project file does to the numbers in files of one format.
type changeJudge interface {
	// isRight reports whether the number needs no attention.
	isRight(change) bool
	// fault describes that many like changes that are not right.
	fault(c change, count int) *fault
}

// checkAgainst adds what the edits since the base break to the sorted diagnostics of a game.
func (g *gameChecker) checkAgainst(found []aegofile.Diagnostic) []aegofile.Diagnostic {
	base := g.base
	if base == nil {
		return found
	}
	byFile := map[string][]aegofile.Diagnostic{}
	compare := func(format game.Format, judge changeJudge) {
		for _, file := range g.folder.Compare(base.dir, format) {
			byFile[file.Path] = append(g.checkCompared(file), checkChanges(file, judge)...)
		}
	}
	if edit := newLayerEdit(base.project, g.root); edit != nil && !g.isMuted(ruleMovedLayer) {
		compare(game.Scene, edit)
	}
	if edit := newRateEdit(base.project, g.root); edit != nil && !g.isMuted(ruleChangedRate) {
		compare(game.Script, edit)
	}
	for _, d := range found {
		byFile[d.File] = append(byFile[d.File], d)
	}
	var all []aegofile.Diagnostic
	for _, file := range g.folder.Files() {
		ofFile := byFile[file.Path]
		slices.SortStableFunc(ofFile, func(a, b aegofile.Diagnostic) int { return a.Range.Start - b.Range.Start })
		all = append(all, ofFile[:min(len(ofFile), aegofile.MaxDiagnostics)]...)
	}
	return all
}

// checkCompared says what kept a file from being compared in full.
func (g *gameChecker) checkCompared(file game.Comparison) []aegofile.Diagnostic {
	f := fault{rule: ruleUncheckedFile}
	switch origin := file.UnreadOrigin; {
	case g.isMuted(ruleUncheckedFile), file.Unread == nil && origin == nil:
		return nil
	case origin != nil:
		f.message = fmt.Sprintf("this file has nodes that may come from the base's %s, which %s, so they were not compared", words.Excerpt(origin.Path), origin.Unread.Why)
		f.help = game.CompareByHand
	default:
		f.message = "this file " + file.Unread.Why + ", so it was not compared"
		f.help = file.Unread.Help
	}
	return []aegofile.Diagnostic{f.at(file.Path, aegofile.Range{})}
}

func checkChanges(file game.Comparison, judge changeJudge) []aegofile.Diagnostic {
	var changes []change
	places := map[change][]aegofile.Range{}
	for _, match := range file.Matches {
		c, isWrong := wrongChange(match, judge)
		if !isWrong {
			continue
		}
		if places[c] == nil {
			changes = append(changes, c)
		}
		places[c] = append(places[c], match.Range())
	}
	found := make([]aegofile.Diagnostic, len(changes))
	for i, c := range changes {
		f := judge.fault(c, len(places[c]))
		if c.isAmbiguous && f.fixTitle != "" {
			f.fixTitle = ""
			f.help = "an id here is not unique, so the match with the base may be wrong; if it is right, " + f.help
		}
		found[i] = f.at(file.Path, places[c][0])
		if fix := found[i].Fix; fix != nil {
			for _, place := range places[c] {
				fix.Edits = append(fix.Edits, aegofile.Edit{Range: place, Text: f.fixedName})
			}
		}
	}
	return found
}

// wrongChange gives an ambiguous match the benefit of the doubt: it is wrong only if it is so for every candidate.
func wrongChange(match game.Match, judge changeJudge) (wrong change, isWrong bool) {
	for i, was := range match.Was {
		c := change{isMask: match.IsMask, was: was, now: match.Value, isImplied: match.IsImplied, isAmbiguous: match.IsAmbiguous}
		if judge.isRight(c) {
			return change{}, false
		}
		if i == 0 || c.was == c.now {
			wrong = c
		}
	}
	return wrong, true
}

var ruleChangedRate = aegofile.Rule{
	Name: "changed-rate", Severity: aegofile.Warning,
	Summary: "`fixedHz` is not the base's, so a `yield fixed(n)` lasts another time.",
	Detail: onlyAgainst + "It covers a literal n over 1 that is the same in the base. The fix scales n to the nearest whole step. " +
		"In the example, `fixedHz` was 30 and is now 60.",
	Wrong:       "script Bomb {\n\tfunc Fuse() {\n\t\tyield fixed(30)\n\t}\n}\n",
	Right:       "script Bomb {\n\tfunc Fuse() {\n\t\tyield fixed(60)\n\t}\n}\n",
	ExampleFile: "scripts/bomb.aes",
}

// A rateEdit is a change of `fixedHz`.
type rateEdit struct {
	old, now float64
	entry    *schema.Entry
}

// newRateEdit returns nil if the rate is the same, or if one is a mistake that has a diagnostic of its own.
func newRateEdit(base, project *schema.Values) *rateEdit {
	old := base.Child("engine").Entry("fixedHz")
	now := project.Child("engine").Entry("fixedHz")
	if old.Unread || now.Unread || old.Value.Number == now.Value.Number || min(old.Value.Number, now.Value.Number) < 1 {
		return nil
	}
	return &rateEdit{old: old.Value.Number, now: now.Value.Number, entry: now}
}

func (e *rateEdit) scaled(steps int64) float64 { return max(1, math.Round(float64(steps)*e.now/e.old)) }

func (e *rateEdit) isRight(c change) bool {
	return c.now != c.was || c.now <= 1 || e.scaled(c.now) == float64(c.now)
}

func (e *rateEdit) fault(c change, count int) *fault {
	seconds := func(rate float64) string { return aegofile.FormatNumber(math.Round(float64(c.now)/rate*1e4) / 1e4) }
	scaled := strconv.FormatFloat(e.scaled(c.now), 'f', 0, 64)
	message := fmt.Sprintf("`yield fixed(%d)` took %s s at fixedHz=%g, and now takes %s s at %g", c.now, seconds(e.old), e.old, seconds(e.now), e.now)
	if count > 1 {
		message += " (" + words.Plural(count, "use") + " in this file)"
	}
	return &fault{
		rule: ruleChangedRate, message: message, related: relatedEntry(e.entry),
		help:     "to keep its length, write `fixed(" + scaled + ")`",
		fixTitle: "Change to " + scaled, fixedName: scaled,
	}
}
