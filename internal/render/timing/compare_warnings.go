package timing

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
)

// A compareWarning is a warning or a doubt that one or more of the replays gave.
type compareWarning struct {
	message    string
	doubt      string // its kind, if it is a doubt
	subject    string // the traces or variants that it is about; empty for all
	hasSeveral bool   // its subject names more than one
}

func (w compareWarning) text() string {
	if w.subject == "" {
		return w.message
	}
	return w.subject + ": " + w.message
}

// warnings returns each warning once, with the doubts last.
func (c Comparison) warnings() []compareWarning {
	var warnings []compareWarning
	givenBy := map[compareWarning][]compareColumn{}
	add := func(w compareWarning, column compareColumn) {
		if givenBy[w] == nil {
			warnings = append(warnings, w)
		}
		if !slices.ContainsFunc(givenBy[w], func(other compareColumn) bool { return other.number == column.number }) {
			givenBy[w] = append(givenBy[w], column)
		}
	}
	for _, column := range c.columns() {
		for _, message := range column.Result.Warnings {
			add(compareWarning{message: message}, column)
		}
	}
	for _, column := range c.columns() {
		for _, d := range column.Result.Doubts {
			add(compareWarning{message: d.Message, doubt: d.Kind}, column)
		}
	}
	for i, w := range warnings {
		names := c.subject(givenBy[w])
		warnings[i].subject = strings.Join(names, " and ")
		warnings[i].hasSeveral = len(names) > 1
	}
	return warnings
}

// subject names some of the columns in the fewest words, or returns nil if they are all.
func (c Comparison) subject(columns []compareColumn) []string {
	if len(columns) == len(c)*len(c[0]) {
		return nil
	}
	ofTrace := map[int]int{}
	ofVariant := map[int]int{}
	for _, column := range columns {
		ofTrace[column.trace]++
		ofVariant[column.variant]++
	}
	var names []string
	for _, column := range columns {
		name := column.Trace.Name + " under " + column.Variant
		switch {
		case ofTrace[column.trace] == len(c[0]):
			name = column.Trace.Name
		case ofVariant[column.variant] == len(c):
			name = "variant " + column.Variant
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// ComparisonWarnings writes each warning once, for stderr. The doubts come last, and stand out.
func ComparisonWarnings(w io.Writer, style term.Style, c Comparison) {
	for _, warning := range c.warnings() {
		if warning.doubt == "" {
			term.WriteMessage(w, style, term.Plain, "warning:", term.Clean(warning.text()))
			continue
		}
		subject := warning.subject
		switch {
		case subject != "":
		case c.hasSeveralTraces():
			subject = "every trace"
		default:
			subject = c[0][0].Trace.Name
		}
		verb := "is"
		if warning.hasSeveral {
			verb = "are"
		}
		label := term.Clean(fmt.Sprintf("warning: %s %s in doubt (%s):", subject, verb, warning.doubt))
		term.WriteMessage(w, style, term.Doubtful, label, term.Clean(warning.message))
	}
}
