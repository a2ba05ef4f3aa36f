package lsp

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// codeActions offers the fixes of the diagnostics on the lines asked about, and fix-all.
func (d *document) codeActions(p queryParams) []codeAction {
	wanted := func(kind string) bool {
		return len(p.Context.Only) == 0 || slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
	}
	actions, anySafe := []codeAction{}, false
	for _, found := range d.diagnostics {
		if found.Fix == nil {
			continue
		}
		anySafe = anySafe || found.Fix.Safe
		if first, last := d.lines.Line(found.Range.Start)-1, d.lines.Line(found.Range.End)-1; !wanted(kindQuickFix) || last < p.Range.Start.Line || first > p.Range.End.Line {
			continue
		}
		action := d.action(found.Fix.Title, kindQuickFix, d.edits(found.Fix.Edits...))
		if action.Diagnostics, action.IsPreferred = []diagnostic{d.convert(found)}, found.Fix.Safe; !found.Fix.Safe {
			action.Title += " (unsafe)"
		}
		actions = append(actions, action)
	}
	if anySafe && wanted(kindFixAll) {
		if fixed, n, err := validate.Fix(d.src, d.options, false); err == nil && n > 0 {
			actions = append(actions, d.action("Apply all safe fixes", kindFixAll, d.rewrite(fixed)))
		}
	}
	return actions
}

func (d *document) action(title, kind string, edits []textEdit) codeAction {
	a := codeAction{Title: title, Kind: kind}
	a.Edit.Changes = map[string][]textEdit{d.uri: edits}
	return a
}

func (d *document) formatting(queryParams) []textEdit {
	formatted, err := aegofile.Format(d.file)
	if err != nil {
		return nil
	}
	return d.rewrite(formatted)
}
