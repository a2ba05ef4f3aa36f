package project

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// Settings writes the reference page of every setting, as Markdown.
func Settings(w io.Writer) {
	fmt.Fprint(w, "# Settings\n\n")
	fmt.Fprint(w, "Every setting of `project.aego`, of scenario files and of the other clock models. ")
	fmt.Fprint(w, "This page is the output of `aego schema --format markdown`.\n")
	var tableOf *schema.Section // the section whose table is open
	for _, topic := range schema.Topics() {
		if topic.Setting == nil {
			writeSectionHeading(w, topic)
			continue
		}
		if topic.Section != tableOf {
			tableOf = topic.Section
			fmt.Fprint(w, "\n| Field | Type | Default | Limits | Meaning |\n|---|---|---|---|---|\n")
		}
		writeSettingRow(w, topic.Setting)
	}
}

func writeSectionHeading(w io.Writer, topic schema.Topic) {
	fmt.Fprintf(w, "\n## %s\n\n%s\n", topic.Key, topic.Section.Doc)
	if keys := topic.Section.PlayerOnly; len(keys) > 0 {
		fmt.Fprintf(w, "Only a player may set `%s`.\n", strings.Join(keys, "`, `"))
	}
}

func writeSettingRow(w io.Writer, setting *schema.Setting) {
	byDefault := setting.DefaultDoc()
	if hasFixedDefault(setting) {
		byDefault = "`" + byDefault + "`"
	}
	fmt.Fprintf(w, "| `%s` | %s | %s | %s | %s |\n",
		setting.Name, setting.TypeDoc(), tableCell(byDefault), tableCell(setting.LimitsDoc()), tableCell(setting.Doc))
}

func tableCell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

// Rules writes the reference page of every rule, as Markdown.
func Rules(w io.Writer) {
	fmt.Fprint(w, "# Rules\n\n")
	fmt.Fprint(w, "What `aego check` reports. `aego explain RULE` prints the same text. ")
	fmt.Fprint(w, "This page is generated from the rules' own data.\n")
	fmt.Fprint(w, "\n| Rule | Severity | Means |\n|---|---|---|\n")
	for _, rule := range validate.Rules() {
		fmt.Fprintf(w, "| [%s](#%s) | %s | %s |\n", rule.Name, rule.Name, severityOf(rule), rule.Summary)
	}
	for _, rule := range validate.Rules() {
		fmt.Fprintf(w, "\n## %s\n\n%s\n", rule.Name, descriptionOf(rule))
		language := path.Ext(cmp.Or(rule.ExampleFile, validate.ProjectFile))[1:]
		fmt.Fprintf(w, "\nWrong:\n\n```%s\n%s```\n", language, revealInvisible(rule.Wrong))
		fmt.Fprintf(w, "\nRight:\n\n```%s\n%s```\n", language, revealInvisible(rule.Right))
	}
}
