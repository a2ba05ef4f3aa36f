package timing

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aego-tools/aego/internal/term"
)

// A warning is one that any number of the replays gave.
type warning struct {
	message    string
	doubt      string // its kind, if it is a doubt
	subject    string // the traces or variants that it is about; empty for all
	hasSeveral bool   // its subject names more than one
}

func (w warning) text() string {
	if w.subject == "" {
		return w.message
	}
	return w.subject + ": " + w.message
}

// warnings returns each warning once, with the doubts last.
func (c Comparison) warnings() []warning {
	var warnings []warning
	givenBy := map[warning][]column{}
	add := func(w warning, own column) {
		if givenBy[w] == nil {
			warnings = append(warnings, w)
		}
		if !slices.ContainsFunc(givenBy[w], func(other column) bool { return other.number == own.number }) {
			givenBy[w] = append(givenBy[w], own)
		}
	}
	for _, own := range c.columns() {
		for _, message := range own.Result.Warnings {
			add(warning{message: message}, own)
		}
	}
	for _, own := range c.columns() {
		for _, d := range own.Result.Doubts {
			add(warning{message: d.Message, doubt: d.Kind}, own)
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
func (c Comparison) subject(columns []column) []string {
	if len(columns) == len(c)*len(c[0]) {
		return nil
	}
	ofTrace := map[int]int{}
	ofVariant := map[int]int{}
	for _, own := range columns {
		ofTrace[own.trace]++
		ofVariant[own.variant]++
	}
	var names []string
	for _, own := range columns {
		name := own.Trace.Name + " under " + own.Variant
		switch {
		case ofTrace[own.trace] == len(c[0]):
			name = own.Trace.Name
		case ofVariant[own.variant] == len(c):
			name = "variant " + own.Variant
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
