package validate

import (
	"bytes"
	"slices"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
)

// Doubts returns those of the diagnostics of f that leave the values of v in
// doubt: errors in its blocks, and errors that may have hidden a part of it.
func Doubts(f *aegofile.File, diagnostics []aegofile.Diagnostic, v *schema.Values) []aegofile.Diagnostic {
	if len(diagnostics) == aegofile.MaxDiagnostics {
		return diagnostics[:1] // checking stopped, perhaps before v
	}
	top := v
	for top.Parent != nil && top.Parent.Parent != nil {
		top = top.Parent
	}
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d aegofile.Diagnostic) bool {
		return d.Severity != aegofile.Error || !castsDoubt(f, d, top)
	})
}

// castsDoubt reports whether the error d may affect top, which is the root or a
// section directly in it.
func castsDoubt(f *aegofile.File, d aegofile.Diagnostic, top *schema.Values) bool {
	block := top.Block()
	switch {
	case f.Root == nil, d.Is(ruleWrongRoot, aegofile.RuleMergeConflict):
		return true
	case d.Is(ruleBadVersion) && d.Range.End <= f.Root.Open.Start: // the version of the whole file
		return true
	case d.Is(aegofile.RuleOutsideRoot):
		// Stray text may belong anywhere. A stray block affects only its own section.
		stray := string(f.Source[d.Range.Start:d.Range.End])
		return stray == top.Section.Name || f.Root.Block(stray) == nil
	case block == nil:
		// The section seems to be missing, but the error may have swallowed it.
		hidesBlocks := d.Is(aegofile.RuleSyntax, aegofile.RuleMissingBrace, aegofile.RuleMissingValue, ruleUnknownBlock)
		return hidesBlocks && bytes.Contains(f.Source, []byte(top.Section.Name))
	case top.Parent == nil:
		// The root's own fields are not affected by an error inside a section.
		return !slices.ContainsFunc(block.Blocks, func(section *aegofile.Block) bool {
			return section.Range().Contains(d.Range.Start)
		})
	}
	return !d.Is(aegofile.RuleEncoding) && block.Range().Contains(d.Range.Start)
}
