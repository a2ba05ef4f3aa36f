package lsp

import (
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// codeActions offers the fixes of the diagnostics on the lines asked about, and fix-all.
func (s *server) codeActions(p queryParams) (reply, error) {
	if !s.client.takesActions {
		return reply{}, nil
	}
	if d := s.documents[p.TextDocument.URI]; d != nil {
		return replyWith(d.codeActions(p))
	}
	return s.queryLater(lastRead, p, query.codeActions), nil
}

func (d *document) codeActions(p queryParams) []codeAction {
	actions := d.client.quickFixes(p, d.diagnostics, &d.buffer, &d.buffer)
	if isWanted(kindFixAll, p.Context.Only) && slices.ContainsFunc(d.diagnostics, hasSafeFix) {
		const withUnsafe = false
		fixed, count, err := validate.Fix(d.src, d.options(), withUnsafe)
		if err == nil && count > 0 {
			change := d.documentEdit(nil)
			change.Edits = d.editsTo(fixed)
			actions = append(actions, d.client.fixAll(change))
		}
	}
	return actions
}

// codeActions are those of a game's file. Each of its fixes changes other uses, so none overlap.
func (q query) codeActions(p queryParams) (reply, error) {
	found := slices.DeleteFunc(q.check(), func(d aegofile.Diagnostic) bool { return d.File != q.path })
	actions := q.client.quickFixes(p, found, &q.asked, &q.projectText)
	var safe []aegofile.Edit
	for _, d := range found {
		if hasSafeFix(d) {
			safe = append(safe, d.Fix.Edits...)
		}
	}
	if isWanted(kindFixAll, p.Context.Only) && len(safe) > 0 {
		actions = append(actions, q.client.fixAll(q.asked.documentEdit(safe)))
	}
	return replyWith(actions)
}

// isWanted applies the client's filter, which may be empty. The protocol nests
// kinds by dots: `source` includes `source.fixAll.aego`.
func isWanted(kind string, only []string) bool {
	includesKind := func(wanted string) bool { return kind == wanted || strings.HasPrefix(kind, wanted+".") }
	return len(only) == 0 || slices.ContainsFunc(only, includesKind)
}

func hasSafeFix(d aegofile.Diagnostic) bool { return d.Fix != nil && d.Fix.Safe }

func (t text) sharesLine(r aegofile.Range, asked span) bool {
	return t.lineOf(r.End) >= asked.Start.Line && t.lineOf(r.Start) <= asked.End.Line
}

// quickFixes returns the fixes that p asks for, of diagnostics that stand in file and have their related places in declarer.
func (c capabilities) quickFixes(p queryParams, found []aegofile.Diagnostic, file, declarer *buffer) []codeAction {
	actions := []codeAction{}
	for _, d := range found {
		if d.Fix == nil || !isWanted(kindQuickFix, p.Context.Only) || !file.sharesLine(d.Range, p.Range) {
			continue
		}
		title := d.Fix.Title
		if !d.Fix.Safe {
			title += " (unsafe)"
		}
		actions = append(actions, codeAction{
			Title:       title,
			Kind:        kindQuickFix,
			Diagnostics: []diagnostic{declarer.toProtocol(d, file.span(d.Range))},
			IsPreferred: d.Fix.Safe,
			Edit:        c.workspaceEdit(file.documentEdit(d.Fix.Edits)),
		})
	}
	return actions
}

func (c capabilities) fixAll(change documentEdit) codeAction {
	return codeAction{Title: "Apply all safe fixes", Kind: kindFixAll, Edit: c.workspaceEdit(change)}
}

// formatting leaves a file with syntax errors alone; its diagnostics say why.
func (d *document) formatting(queryParams) []textEdit {
	formatted, err := aegofile.Format(d.file)
	if err != nil {
		return nil
	}
	return d.editsTo(formatted)
}
