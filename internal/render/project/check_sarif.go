package project

import (
	"fmt"
	"io"
	"iter"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/validate"
)

// sarifSourceRoot is the name by which readers of SARIF know the root of the repository.
const sarifSourceRoot = "%SRCROOT%"

// sarifLongestDescription is the most that GitHub takes as a rule's fullDescription. Its help has no limit.
const sarifLongestDescription = 1024

var sarifLevels = map[aegofile.Severity]string{
	aegofile.Error:   "error",
	aegofile.Warning: "warning",
	aegofile.Info:    "note",
}

// sarifEscapes escapes what SARIF would read as a link or a placeholder.
var sarifEscapes = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

// SARIF returns the writer of a SARIF 2.1.0 log, made by that version of the tool.
func SARIF(version string) Writer {
	return func(w io.Writer, _ term.Style, files iter.Seq[Checked]) {
		const runDepth = 3 // how deep the run's members are nested
		tool := sarifTool{Driver: sarifDriver{Name: "aego-tools", Version: version, Rules: sarifRules()}}
		fmt.Fprintf(w, sarifOpening, term.IndentedJSON(tool, runDepth))
		results := startArray[sarifResult](w, runDepth)
		for d := range locate(files) {
			results.add(sarifResultOf(d, tool.Driver.Rules))
		}
		results.end()
		fmt.Fprint(w, sarifClosing)
	}
}

// A log of one run, before and after its results. The opening has a place for the tool.
const (
	sarifOpening = `{
  "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
  "version": "2.1.0",
  "runs": [
    {
      "tool": %s,
      "columnKind": "unicodeCodePoints",
      "results": `
	sarifClosing = `
    }
  ]
}
`
)

func sarifRules() []sarifRule {
	var rules []sarifRule
	for _, rule := range validate.Rules() {
		description := descriptionOf(rule)
		fitting := description
		if len(description) > sarifLongestDescription {
			fitting = rule.Summary
		}
		rules = append(rules, sarifRule{
			ID:               rule.Name,
			ShortDescription: sarifText{rule.Summary},
			FullDescription:  sarifText{fitting},
			Help:             sarifText{description + " For an example, run `aego explain " + rule.Name + "`."},
			Default:          sarifConfiguration{Level: sarifLevels[rule.Severity]},
		})
	}
	return rules
}

func sarifResultOf(d located, rules []sarifRule) sarifResult {
	file := sarifArtifactOf(d.file.RepositoryPath)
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
			Place:   sarifPlace{Artifact: sarifArtifactOf(d.relatedFile.RepositoryPath), Region: sarifRegion(spanOf(d.relatedFile.lines, related.Range))},
			Message: sarifMessage(related.Message),
		})
	}
	if d.hasListedFix() {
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

// sarifArtifactOf names a file by a URI relative to the repository's root.
func sarifArtifactOf(path string) sarifArtifact {
	if filepath.IsAbs(path) { // no relative path leads to another drive
		uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
		return sarifArtifact{URI: uri.String()}
	}
	uri := url.URL{Path: path}
	// The text before an unescaped colon would be read as a scheme.
	return sarifArtifact{URI: strings.ReplaceAll(uri.EscapedPath(), ":", "%3A"), Base: sarifSourceRoot}
}

// These types are the part of SARIF 2.1.0 that a log of diagnostics uses.

type sarifTool struct {
	Driver sarifDriver `json:"driver"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID               string             `json:"id"`
	ShortDescription sarifText          `json:"shortDescription"`
	FullDescription  sarifText          `json:"fullDescription"`
	Help             sarifText          `json:"help"`
	Default          sarifConfiguration `json:"defaultConfiguration"`
}

type sarifConfiguration struct {
	Level string `json:"level"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID    string          `json:"ruleId"`
	RuleIndex int             `json:"ruleIndex"`
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations"`
	Related   []sarifRelated  `json:"relatedLocations,omitempty"`
	Fixes     []sarifFix      `json:"fixes,omitempty"`
}

type sarifLocation struct {
	Place sarifPlace `json:"physicalLocation"`
}

type sarifRelated struct {
	ID      int        `json:"id"`
	Place   sarifPlace `json:"physicalLocation"`
	Message sarifText  `json:"message"`
}

type sarifPlace struct {
	Artifact sarifArtifact `json:"artifactLocation"`
	Region   sarifRegion   `json:"region"`
}

type sarifArtifact struct {
	URI  string `json:"uri"`
	Base string `json:"uriBaseId,omitempty"`
}

// A sarifRegion is a span under SARIF's names.
type sarifRegion struct {
	Line      int `json:"startLine"`
	Column    int `json:"startColumn"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

type sarifFix struct {
	Description sarifText          `json:"description"`
	Changes     []sarifChange      `json:"artifactChanges"`
	Properties  sarifFixProperties `json:"properties"`
}

type sarifFixProperties struct {
	Safe bool `json:"safe"`
}

type sarifChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifBytes `json:"deletedRegion"`
	Inserted sarifText  `json:"insertedContent"`
}

type sarifBytes struct {
	Offset int `json:"byteOffset"`
	Length int `json:"byteLength"`
}
