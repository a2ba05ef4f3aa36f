package project

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"iter"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
)

// identifyingBytes is how much of a text goes into a fingerprint. One line may be the whole file.
const identifyingBytes = 256

var gitlabSeverities = map[aegofile.Severity]string{
	aegofile.Error:   "blocker",
	aegofile.Warning: "major",
	aegofile.Info:    "info",
}

type gitlabIssue struct {
	Description string         `json:"description"`
	CheckName   string         `json:"check_name"`
	Fingerprint string         `json:"fingerprint"`
	Severity    string         `json:"severity"`
	Location    gitlabLocation `json:"location"`
}

type gitlabLocation struct {
	Path  string      `json:"path"`
	Lines gitlabLines `json:"lines"`
}

type gitlabLines struct {
	Begin int `json:"begin"`
}

// GitLab writes the diagnostics as a Code Quality report.
func GitLab(w io.Writer, _ term.Style, files iter.Seq[Checked]) {
	array := startArray[gitlabIssue](w, 0)
	seen := map[string]int{} // keyed by the identity's first fingerprint, which is smaller than its text
	for d := range locate(files) {
		id := identityOf(d)
		first := id.fingerprint(0)
		array.add(gitlabIssue{
			Description: d.Message + d.placeInProject(d.relatedFile.RepositoryPath) + ". Help: " + d.Help,
			CheckName:   d.Rule,
			Fingerprint: id.fingerprint(seen[first]),
			Severity:    gitlabSeverities[d.Severity],
			Location:    gitlabLocation{Path: d.file.RepositoryPath, Lines: gitlabLines{Begin: d.Line}},
		})
		seen[first]++
	}
	array.end()
	fmt.Fprintln(w)
}

// An identity is what stays of a diagnostic when other lines change. GitLab compares
// two branches by it, so it holds no position, and no message, which may name a line.
type identity struct {
	path   string
	rule   string
	line   string
	marked string
}

func identityOf(d located) identity {
	line := d.file.lines.Range(d.Line)
	source := d.file.Source
	markedEnd := max(d.Range.Start, min(d.Range.End, line.End))
	return identity{
		path:   d.file.RepositoryPath,
		rule:   d.Rule,
		line:   identifyingText(source[line.Start:line.End]),
		marked: identifyingText(source[d.Range.Start:markedEnd]),
	}
}

func identifyingText(text []byte) string {
	text = bytes.TrimSpace(text)
	return string(text[:min(len(text), identifyingBytes)])
}

// fingerprint hashes the identity with the number of earlier diagnostics that have it,
// since GitLab shows only one of those that share a fingerprint.
func (id identity) fingerprint(earlier int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %d", id.path, id.rule, id.line, id.marked, earlier))
	return hex.EncodeToString(sum[:])
}
