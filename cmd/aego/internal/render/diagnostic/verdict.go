package diagnostic

import (
	"fmt"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
)

// Verdict returns the line that ends a check: what was found, and what --fix can do.
func Verdict(style terminal.Style, files []Checked) string {
	subject := aegofile.Plural(len(files), "file")
	if len(files) == 1 {
		subject = terminal.Clean(files[0].Path)
	}
	var found []string
	for _, severity := range []aegofile.Severity{aegofile.Error, aegofile.Warning, aegofile.Info} {
		if n := count(files, severity); n > 0 {
			found = append(found, style.Paint(severityTones[severity], aegofile.Plural(n, severity.String())))
		}
	}
	if len(found) == 0 {
		return subject + ": " + style.Paint(terminal.Good, "no problems")
	}
	verdict := subject + ": " + strings.Join(found, ", ")
	fixes := describeFixes(files)
	if fixes == "" {
		return verdict
	}
	if style.IsTerminal() { // there may be no room beside it
		return verdict + "\n" + strings.Join(style.Fit(fixes, 0, 0), "\n")
	}
	return verdict + "; " + fixes
}

// count returns how many diagnostics of a severity the files have.
func count(files []Checked, severity aegofile.Severity) int {
	total := 0
	for _, file := range files {
		total += aegofile.Count(file.Diagnostics, severity)
	}
	return total
}

// describeFixes returns the clause about --fix, or "" if nothing has a fix.
func describeFixes(files []Checked) string {
	var safe, unsafe int
	for _, file := range files {
		for _, d := range file.Diagnostics {
			if d.Fix == nil {
				continue
			}
			if d.Fix.Safe {
				safe++
			} else {
				unsafe++
			}
		}
	}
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
