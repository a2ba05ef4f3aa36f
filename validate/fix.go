package validate

import (
	"bytes"
	"slices"

	"github.com/aego-tools/aego/aegofile"
)

// Fix applies the safe fixes of src, or with unsafe all of them, until nothing
// changes. It returns the new text and the number of fixes in it. A fix that
// would leave the file with more errors is not applied. The errors are those of
// [aegofile.Parse].
func Fix(src []byte, opts Options, unsafe bool) (fixed []byte, n int, err error) {
	f := &fixer{opts: opts, budget: fixBudget}
	if f.now, err = f.judge(src); err != nil {
		return nil, 0, err
	}
	// Safe fixes go first, so that none is lost to a guess that overlaps it.
	for changed := true; changed; {
		changed = f.try(f.fixable(true)) || unsafe && f.try(f.fixable(false))
	}
	return f.now.src, f.applied, nil
}

// fixBudget bounds the bytes checked in one call, which ends it whatever the
// fixes do. An ordinary file takes a few checks; this allows thousands.
const fixBudget = 32 << 20

type fixer struct {
	opts    Options
	now     verdict
	applied int
	budget  int
}

type verdict struct {
	src         []byte
	parses      bool
	diagnostics []aegofile.Diagnostic
}

func (f *fixer) judge(src []byte) (verdict, error) {
	f.budget -= max(len(src), 8<<10)
	file, err := aegofile.Parse(src)
	if err != nil {
		return verdict{}, err
	}
	return verdict{src, !file.HasErrors(), Check(file, f.opts)}, nil
}

func (f *fixer) fixable(safe bool) []aegofile.Diagnostic {
	var fixes []aegofile.Diagnostic
	for _, d := range f.now.diagnostics {
		if d.Fix != nil && d.Fix.Safe == safe {
			fixes = append(fixes, d)
		}
	}
	return fixes
}

// try applies as many of the fixes as fit together. If that makes the file
// worse, it looks for a half of them that does not.
func (f *fixer) try(fixes []aegofile.Diagnostic) bool {
	if len(fixes) == 0 || f.budget <= 0 {
		return false
	}
	edits, n := compatible(fixes)
	next, err := f.judge(aegofile.Apply(f.now.src, edits...))
	if err == nil && !bytes.Equal(next.src, f.now.src) && next.improves(f.now, fixes) {
		f.now, f.applied = next, f.applied+n
		return true
	}
	half := len(fixes) / 2
	return half > 0 && (f.try(fixes[:half]) || f.try(fixes[half:]))
}

// improves reports whether the fixes mended something that they were for, and added no error.
func (v verdict) improves(old verdict, fixed []aegofile.Diagnostic) bool {
	if old.parses && !v.parses {
		return false
	}
	if len(old.diagnostics) == aegofile.MaxDiagnostics { // past the cap, counts say nothing
		return true
	}
	left := map[string]int{}
	for _, d := range old.diagnostics {
		left[d.Message]++
	}
	for _, d := range v.diagnostics {
		left[d.Message]--
	}
	return aegofile.Count(v.diagnostics, aegofile.Error) <= aegofile.Count(old.diagnostics, aegofile.Error) &&
		slices.ContainsFunc(fixed, func(d aegofile.Diagnostic) bool { return left[d.Message] > 0 })
}

// compatible returns the edits of those fixes that touch no earlier one's, and their number.
func compatible(fixes []aegofile.Diagnostic) (edits []aegofile.Edit, n int) {
	for _, d := range fixes {
		fix := d.Fix
		clashes := slices.ContainsFunc(fix.Edits, func(a aegofile.Edit) bool {
			return slices.ContainsFunc(edits, func(b aegofile.Edit) bool { return a.Range.Start <= b.Range.End && b.Range.Start <= a.Range.End })
		})
		if !clashes {
			edits, n = append(edits, fix.Edits...), n+1
		}
	}
	return edits, n
}
