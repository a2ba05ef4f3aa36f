package workspace

import (
	"iter"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// CheckOptions say how a file is checked. The zero value changes nothing.
type CheckOptions struct {
	// Ignore names rules whose warnings and infos are left out.
	Ignore []string
	// Fix applies the safe fixes, or with Unsafe, all of them.
	Fix, Unsafe bool
	// DryRun works the fixes out, but saves nothing and reports on the file as it is.
	DryRun bool
	// Against, if not empty, is a folder or a Git revision with an earlier version of the projects.
	Against string
}

// Checked is the result of checking a file.
type Checked struct {
	Rewrite
	Fixes int
	// Diagnostics are the problems that remain. Their ranges refer to Source.
	Diagnostics []aegofile.Diagnostic
	Source      []byte
	// Project is set for a script, a scene or a recording. The related places are in it.
	Project *Document
	// IsFixOnly is set if the result only tells of fixes. Any problems of the file come in a later one.
	IsFixOnly bool
}

// Check checks the files that the paths name, and yields each result or failure in order. A
// project file is followed by those files of its game that have a problem or a fix. A script, a
// scene or a recording that is named is checked against the project above it.
func (l *Loader) Check(paths []string, options CheckOptions) iter.Seq2[Checked, error] {
	files, failures := Expand(paths)
	plan := l.planCheck(files)
	bases := newBaseFinder(options.Against, paths, plan.files)
	games := forEachFile(plan.files, append(failures, plan.failures...), func(file string) (*gameCheck, error) {
		doc, err := l.Load(file)
		if err != nil {
			return nil, err
		}
		base, err := bases.open(doc)
		if err != nil {
			return nil, err
		}
		game, err := newGameCheck(doc, plan.selections[absolute(file)], options, base)
		if err != nil {
			_ = base.close() // one failure is enough
		}
		return game, err
	})
	return func(yield func(Checked, error) bool) {
		for game, err := range games {
			// One game at a time, since each is read on every core.
			if err != nil && !yield(Checked{}, err) || err == nil && !game.runWithBase(yield) {
				return
			}
		}
	}
}

// checkAndFix finds the problems of d alone, after fixing those that the options ask for.
func (d *Document) checkAndFix(options CheckOptions, checkOptions validate.Options) (Checked, error) {
	result := Checked{Rewrite: d.rewriteTo(d.Raw), Source: d.Source}
	if !options.Fix {
		result.Diagnostics = validate.Check(d.File, checkOptions)
		return result, nil
	}
	fixed := validate.FixParsed(d.Raw, d.File, checkOptions, options.Unsafe)
	result.Fixes = fixed.Fixes
	if options.DryRun && fixed.Fixes > 0 {
		result.After = fixed.Text
		result.Diagnostics = validate.Check(d.File, checkOptions)
		return result, nil
	}
	result.Source = fixed.Source
	result.Diagnostics = fixed.Diagnostics
	var err error
	result.Rewrite, err = d.save(fixed.Text)
	return result, err
}
