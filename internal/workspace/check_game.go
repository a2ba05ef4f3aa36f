package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/game"
	"github.com/aego-tools/aego/validate"
)

// gameHeap holds the files that are read at once, or one at the size limit with its fixed text, and the index.
const gameHeap = 192 << 20

// A gameCheck is the check of a project file, and of the files of its game.
type gameCheck struct {
	*selection
	options      CheckOptions
	checkOptions validate.Options
	base         base
	// own is the result of the project file itself, or nil if that is not asked for.
	own *Checked
	// project is as the report sees it. It differs from fixed only in a dry run.
	project, fixed *Document
}

// newGameCheck checks d itself, and leaves the game for run.
func newGameCheck(d *Document, chosen *selection, options CheckOptions, base base) (*gameCheck, error) {
	g := &gameCheck{selection: chosen, options: options, base: base, project: d, fixed: d}
	g.openFolder()
	if !chosen.isWhole {
		if validate.CanCheckGame(d.File) {
			g.own = g.blameOnScripts()
			return g, nil
		}
		options = CheckOptions{Ignore: options.Ignore} // its errors say why the files that were named are not checked
	}
	own, err := d.checkAndFix(options, g.checkOptions)
	g.own = &own
	if err != nil || !own.Changed() {
		return g, err
	}
	g.fixed, err = d.withContent(own.After)
	if !options.DryRun {
		g.project = g.fixed
	}
	return g, err
}

// blameOnScripts returns what a script that was named may have broken in the project file, or nil.
// A commit hook names only the files that changed.
func (g *gameCheck) blameOnScripts() *Checked {
	isSavedScript := func(path string) bool { return game.FormatOf(path) == game.Script && !g.isPiped(path) }
	if !slices.ContainsFunc(slices.Collect(maps.Keys(g.named)), isSavedScript) {
		return nil
	}
	problems := validate.CheckScriptsTogether(g.project.File, g.checkOptions)
	if len(problems) == 0 {
		return nil
	}
	for i := range problems {
		problems[i].Fix = nil // only a file that was named is written
	}
	return &Checked{Rewrite: g.project.rewriteTo(g.project.Raw), Source: g.project.Source, Diagnostics: problems}
}

// followLinks gives a named file the path that the index has it under, which lists it once however many links lead to it.
func (g *gameCheck) followLinks() {
	folder := g.checkOptions.Folder
	for path, name := range maps.Clone(g.named) {
		if game.FormatOf(path) == game.NoFormat || folder.File(path) != nil {
			continue
		}
		if listed := folder.SameFile(path); listed != nil {
			delete(g.named, path)
			g.named[listed.Path] = cmp.Or(g.named[listed.Path], name)
		}
	}
}

// openFolder forgets whatever has been read of the game.
func (g *gameCheck) openFolder() {
	g.checkOptions = g.project.checkOptions(g.options.Ignore)
	g.checkOptions.Base = g.base.version
	if g.piped != nil {
		g.checkOptions.Folder = g.checkOptions.Folder.With(g.piped)
	}
}

// run yields the results, and reports whether more are wanted.
func (g *gameCheck) run(yield func(Checked, error) bool) bool {
	if g.own != nil && !yield(*g.own, nil) {
		return false
	}
	if g.checkOptions.Folder.IsGame() {
		LimitHeap(gameHeap)
	}
	g.followLinks()
	// No fix of the game's files is safe. With a project from stdin, only that text is to be fixed.
	if g.options.Fix && g.options.Unsafe && !g.project.Piped && !g.fixAll(yield) {
		return false
	}
	problems := g.problemsOf(g.project)
	for path := range g.named {
		problems[path] = slices.Clip(problems[path]) // a file that was named has a result even if it is clean
	}
	for _, path := range slices.Sorted(maps.Keys(problems)) {
		if !yield(g.report(path, problems[path])) {
			return false
		}
	}
	return true
}

// problemsOf returns the diagnostics of the files that were asked for, by their paths in the game.
func (g *gameCheck) problemsOf(project *Document) map[string][]aegofile.Diagnostic {
	problems := map[string][]aegofile.Diagnostic{}
	for _, d := range validate.CheckGame(project.File, g.checkOptions) {
		if g.isWhole || g.named[d.File] != "" {
			problems[d.File] = append(problems[d.File], d)
		}
	}
	return problems
}

// fixAll writes scripts first, and stops if one fails. An import is known to be stale only while
// a scene's label is, so that way a run that is cut off is finished by the next.
func (g *gameCheck) fixAll(yield func(Checked, error) bool) bool {
	problems := g.problemsOf(g.fixed)
	paths := slices.Sorted(maps.Keys(problems))
	slices.SortStableFunc(paths, func(a, b string) int { return int(game.FormatOf(a) - game.FormatOf(b)) })
	for _, path := range paths {
		result, err := g.fix(path, problems[path])
		if err == nil && result.Piped && !g.options.DryRun {
			g.piped = game.Read(path, result.After) // its report prints it
			continue
		}
		if (err != nil || result.Changed()) && !yield(result, err) {
			return false
		}
		if err != nil && game.FormatOf(path) == game.Script {
			break
		}
	}
	if len(paths) > 0 && !g.options.DryRun {
		g.openFolder()
	}
	return true
}

// fix applies the fixes of one file. They are of different uses, so none overlap.
func (g *gameCheck) fix(path string, problems []aegofile.Diagnostic) (Checked, error) {
	var fixes [][]aegofile.Edit
	for _, d := range problems {
		if d.Fix != nil {
			fixes = append(fixes, d.Fix.Edits)
		}
	}
	if len(fixes) == 0 {
		return Checked{}, nil
	}
	result, err := g.load(path)
	if err != nil {
		return Checked{}, err
	}
	result.IsFixOnly = true
	result.Fixes = len(fixes)
	result.After = aegofile.Apply(result.Before, slices.Concat(fixes...)...)
	if !g.options.DryRun {
		err = result.save()
	}
	return result, err
}

func (g *gameCheck) report(path string, problems []aegofile.Diagnostic) (Checked, error) {
	why := g.whySkipped(path)
	switch name := g.nameOf(path); {
	case why != "" && g.isPiped(path): // a success with no text could empty an editor's buffer
		return Checked{}, fmt.Errorf("cannot check %s: %s", name, why)
	case why != "":
		return Checked{}, &Skipped{name, why}
	case len(problems) == 0 && !g.isPiped(path):
		return Checked{Rewrite: Rewrite{Name: name}}, nil
	}
	result, err := g.load(path)
	result.Diagnostics = problems
	return result, err
}

// whySkipped is empty if the file has been checked.
func (g *gameCheck) whySkipped(path string) string {
	if !validate.CanCheckGame(g.project.File) {
		return "mend the errors of " + g.project.Name + " first"
	}
	switch file := g.checkOptions.Folder.File(path); {
	case file == nil:
		return "the game of " + g.project.Name + " does not use a file in that place"
	case file.Format == game.Recording && !file.BelongsTo(g.project.Values()):
		return "its `project` line names another game"
	}
	return ""
}

func (g *gameCheck) isPiped(path string) bool { return g.piped != nil && g.piped.Path == path }

// load returns the result of a file that has no problem, with its text.
func (g *gameCheck) load(path string) (Checked, error) {
	name := g.nameOf(path)
	text, err := g.checkOptions.Folder.Source(path)
	if errors.Is(err, game.ErrChanged) {
		return Checked{}, fmt.Errorf("%s has changed since it was read; run the command again", name)
	}
	rewrite := Rewrite{Name: name, Piped: g.isPiped(path), Before: text, After: text}
	return Checked{Rewrite: rewrite, Source: text, Project: g.project}, Explain("read", name, err)
}

// nameOf returns what messages call a file of the game.
func (g *gameCheck) nameOf(path string) string {
	if name := g.named[path]; name != "" {
		return name
	}
	return filepath.Join(filepath.Dir(g.project.Name), filepath.FromSlash(path))
}
