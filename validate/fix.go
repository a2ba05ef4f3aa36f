package validate

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"github.com/aego-tools/aego/aegofile"
)

// Fix applies the safe fixes of src, or with unsafe all of them, until nothing
// changes. It returns the new text and the number of fixes in it. A fix that
// would leave the file with more errors is not applied. The errors are those of
// [aegofile.Parse].
func Fix(src []byte, opts Options, unsafe bool) (fixed []byte, n int, err error) {
	file, err := aegofile.Parse(src)
	if err != nil {
		return nil, 0, err
	}
	result := FixParsed(src, file, opts, unsafe)
	return result.Text, result.Fixes, nil
}

// Fixed is a text after its fixes.
type Fixed struct {
	Text  []byte
	Fixes int
	// Diagnostics are the problems that remain. Their ranges refer to Source, which is Text as UTF-8.
	// They offer no fix that was tried in vain.
	Diagnostics []aegofile.Diagnostic
	Source      []byte
}

// FixParsed is [Fix] for a caller that has parsed src as file, and wants the problems that remain.
// It parses no text twice.
func FixParsed(src []byte, file *aegofile.File, opts Options, unsafe bool) Fixed {
	f := &fixer{opts: opts, budget: fixBudget, seen: map[[sha256.Size]byte]bool{sha256.Sum256(src): true}}
	f.current = f.check(src, file)
	for changed := true; changed; {
		// Safe fixes go first, so that none is lost to a guess that overlaps it.
		changed = f.try(f.fixable(true)) || unsafe && f.try(f.fixable(false))
	}
	if f.budget > 0 { // so each fix that was asked for and is left has been tried, and did not help
		for i, d := range f.current.diagnostics {
			if d.Fix != nil && (d.Fix.Safe || unsafe) {
				f.current.diagnostics[i].Fix = nil
			}
		}
	}
	return Fixed{Text: f.current.src, Fixes: f.applied, Diagnostics: f.current.diagnostics, Source: f.current.decoded}
}

const (
	// fixBudget bounds the bytes checked in one call, so that it ends whatever the
	// fixes do. An ordinary file takes a few checks; this allows thousands.
	fixBudget = 32 << 20
	// minCheckCost is what checking even the shortest file takes from the budget.
	minCheckCost = 8 << 10
)

// A fixer holds the state of one call of [Fix].
type fixer struct {
	opts    Options
	current revision
	applied int                        // fixes
	budget  int                        // bytes that may still be checked
	seen    map[[sha256.Size]byte]bool // the texts that were tried
}

// A revision is one version of the text, and what is wrong with it.
type revision struct {
	src         []byte
	decoded     []byte // src as UTF-8, which the ranges refer to
	parses      bool   // it has no syntax error
	diagnostics []aegofile.Diagnostic
}

func (f *fixer) check(src []byte, file *aegofile.File) revision {
	f.budget -= max(len(src), minCheckCost)
	return revision{src: src, decoded: file.Source, parses: !file.HasErrors(), diagnostics: Check(file, f.opts)}
}

// checkNew checks a text, unless it was tried before or cannot be parsed.
func (f *fixer) checkNew(src []byte) (next revision, ok bool) {
	sum := sha256.Sum256(src)
	if f.seen[sum] {
		return revision{}, false
	}
	f.seen[sum] = true
	file, err := aegofile.Parse(src)
	if err != nil {
		f.budget -= len(src)
		return revision{}, false
	}
	return f.check(src, file), true
}

// fixable lists the diagnostics that have a safe fix, or else those with an unsafe one.
func (f *fixer) fixable(safe bool) []aegofile.Diagnostic {
	var targets []aegofile.Diagnostic
	for _, d := range f.current.diagnostics {
		if d.Fix != nil && d.Fix.Safe == safe {
			targets = append(targets, d)
		}
	}
	return targets
}

// try applies as many of the targets' fixes as fit together, and reports whether
// the text changed. If they make it worse, it looks for a half of them that does not.
func (f *fixer) try(targets []aegofile.Diagnostic) bool {
	if len(targets) == 0 || f.budget <= 0 {
		return false
	}
	edits, count := compatibleEdits(targets)
	next, ok := f.checkNew(aegofile.Apply(f.current.src, edits...))
	if ok && improves(next, f.current, targets) {
		f.current = next
		f.applied += count
		return true
	}
	half := len(targets) / 2
	if half == 0 {
		return false
	}
	return f.try(targets[:half]) || f.try(targets[half:])
}

// improves reports whether next mends one of the targets in old, and adds no error.
func improves(next, old revision, targets []aegofile.Diagnostic) bool {
	switch {
	case old.parses && !next.parses:
		return false
	case len(old.diagnostics) == aegofile.MaxDiagnostics: // past the cap, counts say nothing
		return true
	case aegofile.Count(next.diagnostics, aegofile.Error) > aegofile.Count(old.diagnostics, aegofile.Error):
		return false
	}
	return slices.ContainsFunc(targets, func(d aegofile.Diagnostic) bool {
		text := old.textOf(d)
		return next.countAt(d.Rule, text) < old.countAt(d.Rule, text)
	})
}

// countAt counts the diagnostics of a rule whose text starts with that text. This
// follows a mistake from one revision to the next, though its offsets move. A mistake that
// only grows, like an open string that swallows its fix, is still the same one.
func (r revision) countAt(rule string, text []byte) int {
	count := 0
	for _, d := range r.diagnostics {
		if d.Rule == rule && bytes.HasPrefix(r.textOf(d), text) {
			count++
		}
	}
	return count
}

// textOf returns the text that one of the revision's diagnostics points at.
func (r revision) textOf(d aegofile.Diagnostic) []byte { return r.decoded[d.Range.Start:d.Range.End] }

// compatibleEdits returns the edits of those fixes that touch no earlier one's,
// and the number of those fixes.
func compatibleEdits(targets []aegofile.Diagnostic) (edits []aegofile.Edit, count int) {
	clashes := func(edit aegofile.Edit) bool {
		return slices.ContainsFunc(edits, func(earlier aegofile.Edit) bool {
			return edit.Range.Start <= earlier.Range.End && earlier.Range.Start <= edit.Range.End
		})
	}
	for _, d := range targets {
		if !slices.ContainsFunc(d.Fix.Edits, clashes) {
			edits = append(edits, d.Fix.Edits...)
			count++
		}
	}
	return edits, count
}
