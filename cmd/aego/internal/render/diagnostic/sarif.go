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

var sarifLevels = map[aegofile.Severity]string{
	aegofile.Error:   "error",
	aegofile.Warning: "warning",
	aegofile.Info:    "note",
}

// sarifEscapes escapes what SARIF would read as a link or a placeholder.
var sarifEscapes = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

// SARIF writes the diagnostics as a SARIF 2.1.0 log.
func SARIF(w io.Writer, _ terminal.Style, files []Checked) {
	run := sarifRun{
		Tool:       sarifTool{Driver: sarifDriver{Name: "aego-tools", Rules: sarifRules()}},
		ColumnKind: "unicodeCodePoints",
		Results:    []sarifResult{},
	}
	for d := range locate(files) {
		run.Results = append(run.Results, sarifResultOf(d, run.Tool.Driver.Rules))
	}
	jsonout.Write(w, sarifLog{
		Schema:  "https://json.schemastore.org/sarif-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	})
}

func sarifRules() []sarifRule {
	var rules []sarifRule
	for _, rule := range validate.Rules() {
		rules = append(rules, sarifRule{
			ID:               rule.Name,
			ShortDescription: sarifText{rule.Summary},
			Help:             sarifText{strings.TrimSpace(rule.Summary + " " + rule.Detail)},
			Default:          sarifConfiguration{Level: sarifLevels[rule.Severity]},
		})
	}
	return rules
}

func sarifResultOf(d located, rules []sarifRule) sarifResult {
	file := sarifArtifact{URI: fileURI(d.path)}
	result := sarifResult{
		RuleID:    d.Rule,
		RuleIndex: slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == d.Rule }),
		Level:     sarifLevels[d.Severity],
		Message:   sarifMessage(d.Message + ". Help: " + d.Help),
		Locations: []sarifLocation{{Place: sarifPlace{Artifact: file, Region: sarifRegion(d.span)}}},
	}
	for i, related := range d.Related {
		result.Related = append(result.Related, sarifRelated{
			ID:      i,
			Place:   sarifPlace{Artifact: file, Region: sarifRegion(spanOf(d.lines, related.Range))},
			Message: sarifMessage(related.Message),
		})
	}
	if d.Fix != nil {
		result.Fixes = []sarifFix{sarifFixOf(d.Fix, file)}
	}
	return result
}

func sarifFixOf(fix *aegofile.Fix, file sarifArtifact) sarifFix {
	change := sarifChange{Artifact: file}
	for _, edit := range fix.Edits {
		change.Replacements = append(change.Replacements, sarifReplacement{
			Deleted:  sarifBytes{Offset: edit.Range.Start, Length: edit.Range.End - edit.Range.Start},
			Inserted: sarifText{edit.Text},
		})
	}
	return sarifFix{
		Description: sarifMessage(fix.Title),
		Changes:     []sarifChange{change},
		Properties:  sarifFixProperties{Safe: fix.Safe},
	}
}

func sarifMessage(text string) sarifText { return sarifText{sarifEscapes.Replace(text)} }

// fileURI keeps a relative path relative, so that a code host can find it in the repository.
func fileURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme = "file"
		uri.Path = "/" + strings.TrimPrefix(uri.Path, "/") // a Windows path starts with its drive
	}
	return uri.String()
}
