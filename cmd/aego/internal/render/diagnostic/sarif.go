package diagnostic

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/jsonout"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
	"github.com/aego-tools/aego/validate"
)

var sarifLevels = [...]string{aegofile.Error: "error", aegofile.Warning: "warning", aegofile.Info: "note"}

// SARIF writes the diagnostics as a SARIF 2.1.0 log.
func SARIF(w io.Writer, _ terminal.Style, files []Checked) {
	var rules []jsonout.Object
	for _, r := range validate.Rules() {
		rules = append(rules, jsonout.Object{
			jsonout.Field("id", r.Name), jsonout.Field("shortDescription", jsonout.Object{jsonout.Field("text", r.Summary)}),
			jsonout.Field("help", jsonout.Object{jsonout.Field("text", strings.TrimSpace(r.Summary+" "+r.Detail))}),
			jsonout.Field("defaultConfiguration", jsonout.Object{jsonout.Field("level", sarifLevels[r.Severity])}),
		})
	}
	results := []jsonout.Object{}
	for d := range located(files) {
		results = append(results, sarifResult(d))
	}
	jsonout.Write(w, jsonout.Object{
		jsonout.Field("$schema", "https://json.schemastore.org/sarif-2.1.0.json"), jsonout.Field("version", "2.1.0"),
		jsonout.Field("runs", []jsonout.Object{{
			jsonout.Field("tool", jsonout.Object{jsonout.Field("driver", jsonout.Object{jsonout.Field("name", "aego-tools"), jsonout.Field("rules", rules)})}),
			jsonout.Field("columnKind", "unicodeCodePoints"), jsonout.Field("results", results),
		}}),
	})
}

func sarifResult(d placed) jsonout.Object {
	artifact := jsonout.Field("artifactLocation", jsonout.Object{jsonout.Field("uri", fileURI(d.path))})
	location := func(s span) jsonout.Member {
		return jsonout.Field("physicalLocation", jsonout.Object{artifact, jsonout.Field("region", jsonout.Object{
			jsonout.Field("startLine", s.Line), jsonout.Field("startColumn", s.Column), jsonout.Field("endLine", s.EndLine), jsonout.Field("endColumn", s.EndColumn),
		})})
	}
	result := jsonout.Object{
		jsonout.Field("ruleId", d.Rule), jsonout.Field("ruleIndex", slices.Index(validate.RuleNames(), d.Rule)), jsonout.Field("level", sarifLevels[d.Severity]),
		jsonout.Field("message", sarifMessage(d.Message+". Help: "+d.Help)), jsonout.Field("locations", []jsonout.Object{{location(d.span)}}),
	}
	var related []jsonout.Object
	for i, r := range d.Related {
		related = append(related, jsonout.Object{jsonout.Field("id", i), location(spanOf(d.lines, r.Range)), jsonout.Field("message", sarifMessage(r.Message))})
	}
	if related != nil {
		result = append(result, jsonout.Field("relatedLocations", related))
	}
	if d.Fix == nil {
		return result
	}
	var replacements []jsonout.Object
	for _, e := range d.Fix.Edits {
		replacements = append(replacements, jsonout.Object{
			jsonout.Field("deletedRegion", jsonout.Object{jsonout.Field("byteOffset", e.Range.Start), jsonout.Field("byteLength", e.Range.End-e.Range.Start)}),
			jsonout.Field("insertedContent", jsonout.Object{jsonout.Field("text", e.Text)}),
		})
	}
	return append(result, jsonout.Field("fixes", []jsonout.Object{{
		jsonout.Field("description", sarifMessage(d.Fix.Title)),
		jsonout.Field("artifactChanges", []jsonout.Object{{artifact, jsonout.Field("replacements", replacements)}}),
		jsonout.Field("properties", jsonout.Object{jsonout.Field("safe", d.Fix.Safe)}),
	}}))
}

// sarifMessage escapes what SARIF would read as a link or a placeholder.
func sarifMessage(text string) jsonout.Object {
	return jsonout.Object{jsonout.Field("text", strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}").Replace(text))}
}

func fileURI(path string) string {
	u := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
