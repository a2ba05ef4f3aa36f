package project

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/validate"
)

func checked(t *testing.T, path, text string) Checked {
	t.Helper()
	file, err := aegofile.Parse([]byte(text))
	require.NoError(t, err)
	return Checked{RepositoryPath: path, Source: file.Source, Diagnostics: validate.Check(file, validate.Options{})}
}

func fingerprints(t *testing.T, files ...Checked) []string {
	t.Helper()
	var out bytes.Buffer
	GitLab(&out, term.Style{}, slices.Values(files))
	var issues []gitlabIssue
	require.NoError(t, json.Unmarshal(out.Bytes(), &issues))
	var found []string
	for _, issue := range issues {
		found = append(found, issue.Fingerprint)
	}
	return found
}

func TestAFingerprintOutlastsChangesToOtherLines(t *testing.T) {
	const head = "project version=1 {\nmodule=\"game\"\n"
	before := fingerprints(t, checked(t, "a.aego", head+"native=1\n}\n"))
	require.Len(t, before, 1)
	moved := fingerprints(t, checked(t, "a.aego", head+"\nname=\"A\"\n\t native=1\r\n}\n"))
	assert.Equal(t, before, moved)
	belowItsLike := fingerprints(t, checked(t, "a.aego", head+"name=1\nnative=1\n}\n"))
	require.Len(t, belowItsLike, 2)
	assert.Equal(t, before[0], belowItsLike[1])
	assert.NotEqual(t, before, fingerprints(t, checked(t, "b.aego", head+"native=1\n}\n")))
}

func TestNoTwoFingerprintsAreTheSame(t *testing.T) {
	texts := []string{"", "\ufeff", "project {\r\n", "project {\nx=1\nx=1\nx=1 x=1\n}"}
	for _, rule := range validate.Rules() {
		texts = append(texts, rule.Wrong)
	}
	var files []Checked
	total := 0
	for _, text := range slices.Repeat(texts, 2) {
		file := checked(t, "a.aego", text)
		files = append(files, file)
		total += len(file.Diagnostics)
	}
	found := fingerprints(t, files...)
	slices.Sort(found)
	assert.Len(t, slices.Compact(found), total)
}
