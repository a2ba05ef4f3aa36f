package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/muesli/termenv"
	xterm "golang.org/x/term"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/cli/internal/console"
	"github.com/aego-tools/aego/internal/cli/internal/flagset"
	"github.com/aego-tools/aego/internal/render/project"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/internal/workspace"
)

// tell writes a labelled message to stderr.
func (a *app) tell(label, message string) {
	const indent = 2
	style := term.Style{}.InTerminal(columnsOf(a.stderr))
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

// showDiagnostics writes diagnostics to stderr, for a command whose result they are not.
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
	case problems.Errors > 0:
		a.notef("%s has %s elsewhere; see `%s check`", doc.Name, words.Plural(problems.Errors, "error"), a.name)
	case problems.Warnings > 0:
		a.notef("%s has %s; see `%s check`", doc.Name, words.Plural(problems.Warnings, "warning"), a.name)
	}
}

// printContent writes a file's new content to stdout: exactly, unless a terminal would act on it.
func (a *app) printContent(content []byte) {
	text := string(content)
	if isTerminal(a.stdout) {
		text = term.CleanLines(text)
	}
	fmt.Fprint(a.out, text)
}

// withOutput calls write with the file that -o names, or with stdout. The file
// is replaced only if write succeeds, and never if it is one of the inputs.
func (a *app) withOutput(output *flagset.Output, inputs []string, write func(io.Writer) error) error {
	if output.IsStdout() {
		return write(a.stdout)
	}
	if err := a.loader.CheckOutput(output.Path, inputs); err != nil {
		return fmt.Errorf("-o %w", err)
	}
	if err := a.writeOutput(output.Path, write); err != nil {
		return err
	}
	if note := output.FormatNote(); note != "" {
		a.notef("%s", note)
	}
	return nil
}

func (a *app) writeOutput(path string, write func(io.Writer) error) error {
	// One of our own streams may be appending to the file, which a rename would replace.
	for _, stream := range []io.Writer{a.stdout, a.stderr} {
		if workspace.WritesTo(stream, path) {
			return write(stream)
		}
	}
	draft, err := workspace.NewDraft(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := write(draft); err != nil {
		return err
	}
	if err := draft.Commit(); err != nil {
		return err
	}
	a.noteLosses(path, draft.Losses())
	return nil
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

// flushResults sends what stdout has so far, so that what stderr says next comes after it.
func (a *app) flushResults() {
	_ = a.out.Flush() // the buffer keeps a failure, and Main reports it
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && (isatty.IsTerminal(f.Fd()) || isatty.IsCygwinTerminal(f.Fd()))
}

// legible returns the writer for a table that goes through via, and ends up in w.
func legible(via, w io.Writer) io.Writer { return console.Legible(via, isTerminal(w)) }

// columnsOf returns the width of a terminal, or 0 for a file or a pipe.
func columnsOf(w io.Writer) int {
	file, isFile := w.(*os.File)
	if !isFile || !isTerminal(w) {
		return 0
	}
	if columns, _, err := xterm.GetSize(int(file.Fd())); err == nil && columns > 0 {
		return columns
	}
	columns, _ := strconv.Atoi(os.Getenv("COLUMNS")) // some terminals on Windows are pipes, with no size to ask for
	return columns
}

// style returns the style for what is written to w.
func (a *app) style(w io.Writer) term.Style { return a.colors(w).InTerminal(columnsOf(w)) }

func (a *app) colors(w io.Writer) term.Style {
	forced := a.color.Value == "always"
	allowed := a.color.Value == "auto" && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	wanted := forced || allowed
	if !wanted || !isTerminal(w) {
		return term.NewStyle(forced)
	}
	// An older Windows console shows escape codes as text, unless it is told not to.
	_, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(w))
	return term.NewStyle(forced || err == nil)
}
