package render

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

var sarifLevels = [...]string{aegofile.Error: "error", aegofile.Warning: "warning", aegofile.Info: "note"}

// SARIF writes the diagnostics as a SARIF 2.1.0 log.
func SARIF(w io.Writer, _ Style, files []Checked) {
	var rules []object
	for _, r := range validate.Rules() {
		rules = append(rules, object{
			field("id", r.Name), field("shortDescription", object{field("text", r.Summary)}),
			field("help", object{field("text", strings.TrimSpace(r.Summary+" "+r.Detail))}),
			field("defaultConfiguration", object{field("level", sarifLevels[r.Severity])}),
		})
	}
	results := []object{}
	for d := range located(files) {
		results = append(results, sarifResult(d))
	}
	writeJSON(w, object{
		field("$schema", "https://json.schemastore.org/sarif-2.1.0.json"), field("version", "2.1.0"),
		field("runs", []object{{
			field("tool", object{field("driver", object{field("name", "aego-tools"), field("rules", rules)})}),
			field("columnKind", "unicodeCodePoints"), field("results", results),
		}}),
	})
}

func sarifResult(d placed) object {
	artifact := field("artifactLocation", object{field("uri", fileURI(d.path))})
	location := func(s span) member {
		return field("physicalLocation", object{artifact, field("region", object{
			field("startLine", s.Line), field("startColumn", s.Column), field("endLine", s.EndLine), field("endColumn", s.EndColumn),
		})})
	}
	result := object{
		field("ruleId", d.Rule), field("ruleIndex", slices.Index(validate.RuleNames(), d.Rule)), field("level", sarifLevels[d.Severity]),
		field("message", sarifMessage(d.Message+". Help: "+d.Help)), field("locations", []object{{location(d.span)}}),
	}
	var related []object
	for i, r := range d.Related {
		related = append(related, object{field("id", i), location(spanOf(d.lines, r.Range)), field("message", sarifMessage(r.Message))})
	}
	if related != nil {
		result = append(result, field("relatedLocations", related))
	}
	if d.Fix == nil {
		return result
	}
	var replacements []object
	for _, e := range d.Fix.Edits {
		replacements = append(replacements, object{
			field("deletedRegion", object{field("byteOffset", e.Range.Start), field("byteLength", e.Range.End-e.Range.Start)}),
			field("insertedContent", object{field("text", e.Text)}),
		})
	}
	return append(result, field("fixes", []object{{
		field("description", sarifMessage(d.Fix.Title)),
		field("artifactChanges", []object{{artifact, field("replacements", replacements)}}),
		field("properties", object{field("safe", d.Fix.Safe)}),
	}}))
}

// sarifMessage escapes what SARIF would read as a link or a placeholder.
func sarifMessage(text string) object {
	return object{field("text", strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}").Replace(text))}
}

func fileURI(path string) string {
	u := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
