package project

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/validate"
)

func sample() []Checked {
	second := aegofile.Range{Start: 8, End: 9}
	return []Checked{{
		Path:           "a,b.aego",
		RepositoryPath: "game/a,b.aego",
		Source:         []byte("x=1\n\né x=2\n"),
		Diagnostics: []aegofile.Diagnostic{{
			Rule:     "twice",
			Severity: aegofile.Warning,
			Range:    second,
			Message:  "100% {same}",
			Help:     "remove it",
			Related:  []aegofile.Related{{Range: aegofile.Range{End: 3}, Message: "first"}},
			Fix:      &aegofile.Fix{Title: "Rename", Edits: []aegofile.Edit{{Range: second, Text: "y"}}},
		}},
	}}
}

func written(write Writer) string {
	var out strings.Builder
	write(&out, term.Style{}, slices.Values(sample()))
	return out.String()
}

func TestTextUnderlinesEachRangeInSourceOrder(t *testing.T) {
	assert.Equal(t, `warning[twice]: 100% {same}
 --> a,b.aego:3:3
  |
1 | x=1
  | --- first
  :
3 | é x=2
  |   ^
  = help: remove it

`, written(Text))
}

func TestFormatsOfOneLine(t *testing.T) {
	assert.Equal(t, "a,b.aego:3:3: warning: 100% {same} [twice]\n", written(Short))
	assert.Equal(t, "::warning file=game/a%2Cb.aego,line=3,endLine=3,col=3,endColumn=4,title=twice::"+
		"game/a,b.aego:3:3: 100%25 {same} [twice]%0Aline 1: first%0Ahelp: remove it\n", written(GitHub))
}

func TestJSON(t *testing.T) {
	assert.JSONEq(t, `{"errors": 0, "warnings": 1, "diagnostics": [{
		"file": "a,b.aego", "line": 3, "column": 3, "end_line": 3, "end_column": 4,
		"severity": "warning", "rule": "twice", "message": "100% {same}", "help": "remove it",
		"related": [{"file": "a,b.aego", "line": 1, "column": 1, "end_line": 1, "end_column": 4, "message": "first"}],
		"fix": {"title": "Rename", "safe": false, "edits": [{"start": 8, "end": 9, "text": "y"}]}
	}]}`, written(JSON))
}

type sarifRun struct {
	Tool    sarifTool
	Results []sarifResult
}

func sampleSARIFRun(t *testing.T) sarifRun {
	t.Helper()
	var log struct{ Runs []sarifRun }
	require.NoError(t, json.Unmarshal([]byte(written(SARIF("v1.2.3"))), &log))
	require.Len(t, log.Runs, 1)
	return log.Runs[0]
}

func TestSARIFPlacesInCharactersAndFixesInBytes(t *testing.T) {
	result := sampleSARIFRun(t).Results[0]
	assert.Equal(t, "100% {{same}}. Help: remove it", result.Message.Text)
	assert.Equal(t, sarifRegion{Line: 3, Column: 3, EndLine: 3, EndColumn: 4}, result.Locations[0].Place.Region)
	assert.Equal(t, sarifBytes{Offset: 8, Length: 1}, result.Fixes[0].Changes[0].Replacements[0].Deleted)
}

func TestSARIFDescribesTheToolAndEveryRule(t *testing.T) {
	driver := sampleSARIFRun(t).Tool.Driver
	assert.Equal(t, "v1.2.3", driver.Version)
	require.Len(t, driver.Rules, len(validate.Rules()))
	for i, rule := range validate.Rules() {
		described := driver.Rules[i]
		assert.Contains(t, described.FullDescription.Text, rule.Summary)
		assert.Contains(t, described.Help.Text, rule.Detail)
		assert.LessOrEqual(t, len(described.FullDescription.Text), sarifLongestDescription, rule.Name)
		assert.Contains(t, described.Help.Text, "`aego explain "+rule.Name+"`")
	}
}

func TestASARIFURIIsRelativeAndGivesItsPathBack(t *testing.T) {
	for _, path := range []string{"a/b.aego", "a:b.aego", "a b/#1?.aego", "100%41.aego", "月/[x].aego", "../a.aego", "*"} {
		artifact := sarifArtifactOf(path)
		uri, err := url.Parse(artifact.URI)
		require.NoError(t, err)
		assert.Equal(t, path, uri.Path)
		assert.Empty(t, uri.Scheme)
		assert.Equal(t, "%SRCROOT%", artifact.Base)
	}
}

func TestVerdictTellsSafeFixesFromGuesses(t *testing.T) {
	files := sample()
	verdict := func() string {
		var tally Tally
		tally.Add(files[0].Path, files[0].Diagnostics)
		return tally.Verdict(term.Style{})
	}
	assert.Equal(t, "a,b.aego: 1 warning; --fix --unsafe has a guess for 1", verdict())
	files[0].Diagnostics[0].Fix.Safe = true
	assert.Equal(t, "a,b.aego: 1 warning; --fix mends 1", verdict())

	var clean Tally
	clean.Add("a.aego", nil)
	clean.Add("b.aego", nil)
	assert.Equal(t, "2 files: no problems", clean.Verdict(term.Style{}))
}

func TestALongLineIsCutBetweenCharacters(t *testing.T) {
	filler := strings.Repeat("月", 100)
	source := []byte(filler + "=x=" + filler)
	x := aegofile.Range{Start: len(filler) + 1, End: len(filler) + 2}
	want := snippet{before: " …" + strings.Repeat("月", 20) + "=", marked: "x", after: "=" + strings.Repeat("月", 9) + "…"}
	assert.Equal(t, want, snippetOf(source, aegofile.Range{End: len(source)}, x))
}

func TestTextCountsTheDiagnosticsThatItLeavesOut(t *testing.T) {
	files := sample()
	files[0].Diagnostics = slices.Repeat(files[0].Diagnostics, 101)
	var out strings.Builder
	Text(&out, term.Style{}, slices.Values(files))
	assert.Equal(t, 100, strings.Count(out.String(), "warning[twice]"))
	assert.Contains(t, out.String(), "a,b.aego: and 1 more")
}
