package project

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
)

var githubLevels = map[aegofile.Severity]string{
	aegofile.Error:   "error",
	aegofile.Warning: "warning",
	aegofile.Info:    "notice",
}

// The escapes of a workflow command's message, and of its properties.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes a workflow command for each diagnostic, which GitHub Actions
// shows on the line of the pull request.
func GitHub(w io.Writer, _ term.Style, files iter.Seq[Checked]) {
	for d := range locate(files) {
		file := term.Clean(githubProperty.Replace(d.file.RepositoryPath))
		place := fmt.Sprintf("line=%d,endLine=%d", d.Line, d.EndLine)
		if d.Line == d.EndLine { // GitHub takes columns only on one line
			place += fmt.Sprintf(",col=%d,endColumn=%d", d.Column, d.EndColumn)
		}
		fmt.Fprintf(w, "::%s file=%s,%s,title=%s::%s\n", githubLevels[d.Severity], file, place, d.Rule, githubMessage(d))
	}
}

// githubMessage repeats the place and the rule. GitHub annotates only 10 commands of
// a severity in a step, and of the rest its log shows nothing but the message.
func githubMessage(d located) string {
	message := term.Clean(fmt.Sprintf("%s:%d:%d: %s [%s]", d.file.RepositoryPath, d.Line, d.Column, d.Message, d.Rule))
	for _, related := range d.Related {
		place := "line "
		if d.relatedFile != d.file {
			place = d.relatedFile.RepositoryPath + ":"
		}
		message += "\n" + term.Clean(fmt.Sprintf("%s%d: %s", place, d.relatedFile.lines.Line(related.Range.Start), related.Message))
	}
	message += "\nhelp: " + term.Clean(d.Help)
	return githubData.Replace(message)
}
