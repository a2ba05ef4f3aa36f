// Package reference writes what the schema and the rules say of themselves: the
// pages of `aego explain`, the Markdown reference, the JSON Schema, and a
// project's effective settings. It lists no rule or setting of its own, so a
// new one appears here unasked.
package project

import (
	"strings"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

func severityOf(rule validate.Rule) string {
	var names []string
	for _, severity := range rule.Severities() {
		names = append(names, severity.String())
	}
	return strings.Join(names, " or ")
}

func descriptionOf(rule validate.Rule) string {
	return strings.TrimSpace(rule.Summary + " " + rule.Detail)
}

// hasFixedDefault reports whether a setting's default is a value that can be written down.
func hasFixedDefault(setting *schema.Setting) bool {
	return setting.Default() != nil && !setting.Required
}

var invisibleNames = strings.NewReplacer("\uFEFF", "<BOM>", "\u00A0", "<NBSP>")

// revealInvisible spells out what cannot be seen in an example, which may be
// the very thing that makes it wrong.
func revealInvisible(example string) string {
	if example == "" {
		return "(an empty file)\n"
	}
	if !strings.HasSuffix(example, "\n") {
		example += "<no newline>\n"
	}
	return invisibleNames.Replace(example)
}
