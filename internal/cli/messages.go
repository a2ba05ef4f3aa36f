package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/internal/workspace"
	"github.com/aego-tools/aego/simulate"
)

// tell writes a labelled message to stderr.
func (a *app) tell(label, message string) {
	const indent = 2
	style := term.Style{}.InTerminal(terminalWidth(a.stderr))
	for line := range strings.SplitSeq(term.CleanLines(label+": "+strings.TrimRight(message, "\n")), "\n") {
		fmt.Fprintln(a.stderr, strings.Join(style.Fit(line, 0, indent), "\n"))
	}
}

func (a *app) fail(err error) { a.tell(a.name, err.Error()) }

func (a *app) notef(format string, args ...any) { a.tell("note", fmt.Sprintf(format, args...)) }

func (a *app) warn(warnings ...string) {
	for _, warning := range warnings {
		a.tell("warning", warning)
	}
}

// showDiagnostics writes diagnostics to stderr, for a command whose result is something else.
func (a *app) showDiagnostics(name string, source []byte, diagnostics []aegofile.Diagnostic) {
	file := project.Checked{Path: name, Source: source, Diagnostics: diagnostics}
	project.Text(a.stderr, a.style(a.stderr), slices.Values([]project.Checked{file}))
}

func (a *app) showRefusal(refusal *workspace.Refusal) {
	if len(refusal.Diagnostics) > 0 {
		a.showDiagnostics(refusal.Document.Name, refusal.Document.Source, refusal.Diagnostics)
	}
	a.fail(refusal)
}

// noteOtherProblems gives one note for the problems that do not stop this command.
func (a *app) noteOtherProblems(doc *workspace.Document, problems workspace.OtherProblems) {
	switch {
	case problems.HasShortForm:
		a.notef("%s has %s; see `%s check`", doc.Name, words.Plural(problems.Errors, "error"), a.name)
	case problems.Errors > 0:
		a.notef("%s has %s elsewhere; see `%s check`", doc.Name, words.Plural(problems.Errors, "error"), a.name)
	case problems.Warnings > 0:
		a.notef("%s has %s; see `%s check`", doc.Name, words.Plural(problems.Warnings, "warning"), a.name)
	}
}

// printContent writes a file's new content to stdout: byte for byte, except that a terminal gets control characters escaped.
func (a *app) printContent(content []byte) {
	text := string(content)
	if isTerminal(a.stdout) {
		text = term.CleanLines(text)
	}
	fmt.Fprint(a.out, text)
}

// noteLosses says what a file did not keep when it was written.
func (a *app) noteLosses(name string, losses workspace.Losses) {
	if losses.HardLinks {
		a.notef("%s had hard links, which now split from it and keep the old content; a symbolic link would follow it", name)
	}
	if losses.Owner {
		a.notef("%s belonged to another account, and now belongs to yours", name)
	}
}

// flushResults empties the buffer of stdout, so that the next message on stderr comes after it.
func (a *app) flushResults() {
	_ = a.out.Flush() // the buffer remembers a failure, and Main reports it
}

// showEdited shows the diagnostics that a saved change added, and what the file lost by it.
func (a *app) showEdited(edited workspace.Edited) {
	a.showDiagnostics(edited.Name, edited.After, edited.Added)
	a.noteLosses(edited.Name, edited.Losses)
}

// showWarnings writes a result's warnings to stderr. Its doubts come last, and are highlighted.
func (a *app) showWarnings(result simulate.Result) {
	a.warn(result.Warnings...)
	for _, d := range result.Doubts {
		label := term.Clean(fmt.Sprintf("warning: %s is in doubt (%s):", result.Trace.Name, d.Kind))
		term.WriteMessage(a.stderr, a.style(a.stderr), term.Doubtful, label, term.Clean(d.Message))
	}
}
