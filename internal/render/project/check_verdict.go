package project

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/internal/words"
)

// A Tally counts what a check has found, file by file. Its zero value has seen none.
type Tally struct {
	Files        int
	lastPath     string
	bySeverity   map[aegofile.Severity]int
	safe, unsafe int // how many diagnostics have a safe fix, and how many an unsafe one
}

// Add counts a file.
func (t *Tally) Add(path string, diagnostics []aegofile.Diagnostic) {
	if t.Files == 0 {
		t.bySeverity = map[aegofile.Severity]int{}
	}
	t.Files++
	t.lastPath = path
	for _, d := range diagnostics {
		t.bySeverity[d.Severity]++
		switch {
		case d.Fix == nil:
		case d.Fix.Safe:
			t.safe++
		default:
			t.unsafe++
		}
	}
}

// Verdict returns the line that ends a check: what was found, and what --fix can do.
func (t Tally) Verdict(style term.Style) string {
	subject := words.Plural(t.Files, "file")
	if t.Files == 1 {
		subject = term.Clean(t.lastPath)
	}
	var found []string
	for _, severity := range []aegofile.Severity{aegofile.Error, aegofile.Warning, aegofile.Info} {
		if n := t.bySeverity[severity]; n > 0 {
			found = append(found, style.Paint(severityTones[severity], words.Plural(n, severity.String())))
		}
	}
	if len(found) == 0 {
		return subject + ": " + style.Paint(term.Good, "no problems")
	}
	verdict := subject + ": " + strings.Join(found, ", ")
	fixes := describeFixes(t.safe, t.unsafe)
	if fixes == "" {
		return verdict
	}
	if style.IsTerminal() { // there may be no room beside it
		return verdict + "\n" + strings.Join(style.Fit(fixes, 0, 0), "\n")
	}
	return verdict + "; " + fixes
}

// describeFixes returns the clause about --fix, or "" if nothing has a fix.
func describeFixes(safe, unsafe int) string {
	switch {
	case safe > 0 && unsafe > 0:
		return fmt.Sprintf("--fix mends %d, and --fix --unsafe has a guess for %d more", safe, unsafe)
	case safe > 0:
		return fmt.Sprintf("--fix mends %d", safe)
	case unsafe > 0:
		return fmt.Sprintf("--fix --unsafe has a guess for %d", unsafe)
	}
	return ""
}
