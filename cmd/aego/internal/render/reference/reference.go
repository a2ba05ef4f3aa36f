package reference

import (
	"fmt"
	"io"
	"strings"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// Settings writes the reference page of every setting, as Markdown.
func Settings(w io.Writer) {
	fmt.Fprint(w, "# Settings\n\nEvery setting of `project.aego`, of scenario files and of the other clock models. "+
		"This page is the output of `aego schema --format markdown`.\n")
	cell := strings.NewReplacer("|", `\|`).Replace
	var section *schema.Section
	for _, t := range schema.Topics() {
		s := t.Setting
		if s == nil {
			fmt.Fprintf(w, "\n## %s\n\n%s\n", t.Key, t.Section.Doc)
			if len(t.Section.PlayerOnly) > 0 {
				fmt.Fprintf(w, "Only a player may set `%s`.\n", strings.Join(t.Section.PlayerOnly, "`, `"))
			}
			continue
		}
		if t.Section != section {
			section = t.Section
			fmt.Fprint(w, "\n| Field | Type | Default | Limits | Meaning |\n|---|---|---|---|---|\n")
		}
		def := s.DefaultDoc()
		if s.Default() != nil && !s.Required {
			def = "`" + def + "`"
		}
		fmt.Fprintf(w, "| `%s` | %s | %s | %s | %s |\n", s.Name, s.TypeDoc(), cell(def), cell(s.LimitsDoc()), cell(s.Doc))
	}
}

// Rules writes the reference page of every rule, as Markdown.
func Rules(w io.Writer) {
	fmt.Fprint(w, "# Rules\n\nWhat `aego check` reports. `aego explain RULE` prints the same text. "+
		"This page is generated from the rules' own data.\n\n| Rule | Severity | Means |\n|---|---|---|\n")
	for _, r := range validate.Rules() {
		fmt.Fprintf(w, "| [%s](#%[1]s) | %s | %s |\n", r.Name, severityOf(r), r.Summary)
	}
	for _, r := range validate.Rules() {
		fmt.Fprintf(w, "\n## %s\n\n%s\n\nWrong:\n\n```aego\n%s```\n\nRight:\n\n```aego\n%s```\n",
			r.Name, strings.TrimSpace(r.Summary+" "+r.Detail), visible(r.Wrong), visible(r.Right))
	}
}
