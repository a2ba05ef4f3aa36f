package lsp

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// codeActions offers the fixes of the diagnostics on the lines asked about, and fix-all.
func (d *document) codeActions(p queryParams) []codeAction {
	actions := []codeAction{}
	if isWanted(kindQuickFix, p.Context.Only) {
		for _, found := range d.diagnostics {
			if found.Fix != nil && d.sharesLine(found.Range, p.Range) {
				actions = append(actions, d.quickFix(found))
			}
		}
	}
	if isWanted(kindFixAll, p.Context.Only) && slices.ContainsFunc(d.diagnostics, hasSafeFix) {
		const withUnsafe = false
		fixed, count, err := validate.Fix(d.src, d.options(d.folder), withUnsafe)
		if err == nil && count > 0 {
			actions = append(actions, d.action("Apply all safe fixes", kindFixAll, d.editsTo(fixed)))
		}
	}
	return actions
}

// isWanted applies the client's filter, which may be empty. The protocol nests
// kinds by dots: `source` includes `source.fixAll.aego`.
func isWanted(kind string, only []string) bool {
	includesKind := func(wanted string) bool { return kind == wanted || strings.HasPrefix(kind, wanted+".") }
	return len(only) == 0 || slices.ContainsFunc(only, includesKind)
}

func hasSafeFix(d aegofile.Diagnostic) bool { return d.Fix != nil && d.Fix.Safe }

func (d *document) sharesLine(r aegofile.Range, asked span) bool {
	return d.lineOf(r.End) >= asked.Start.Line && d.lineOf(r.Start) <= asked.End.Line
}

func (d *document) quickFix(found aegofile.Diagnostic) codeAction {
	title := found.Fix.Title
	if !found.Fix.Safe {
		title += " (unsafe)"
	}
	action := d.action(title, kindQuickFix, d.edits(found.Fix.Edits...))
	action.Diagnostics = []diagnostic{d.toProtocol(found)}
	action.IsPreferred = found.Fix.Safe
	return action
}

func (d *document) action(title, kind string, edits []textEdit) codeAction {
	action := codeAction{Title: title, Kind: kind}
	action.Edit.Changes = map[string][]textEdit{d.uri: edits}
	return action
}

// formatting leaves a file with syntax errors alone; its diagnostics say why.
func (d *document) formatting(queryParams) []textEdit {
	formatted, err := aegofile.Format(d.file)
	if err != nil {
		return nil
	}
	return d.editsTo(formatted)
}
