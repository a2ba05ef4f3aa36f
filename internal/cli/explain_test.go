package cli_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
)

func TestEveryKindOfFindingIsExplainedAndItsExampleGivesIt(t *testing.T) {
	manual := read(t, repo+"/docs/timing.md")
	t.Chdir(t.TempDir())
	list, _ := run("explain")
	for _, kind := range simulate.FindingKinds() {
		assert.Contains(t, list, "\n  "+kind.Name+" ")
		assert.Contains(t, manual, "\n| `"+kind.Name+"` |")
		page, code := run("explain", kind.Name)
		assert.Zero(t, code)
		assert.Contains(t, page, kind.Name+" ("+kind.Severity+")")
		assert.Contains(t, page, "    aego simulate --")

		out, code := run(slices.Concat([]string{"simulate", "--format", "json"}, kind.Example)...)
		require.Zero(t, code, kind.Name)
		type finding struct{ Kind, Severity string }
		var result struct{ Findings []finding }
		require.NoError(t, json.Unmarshal([]byte(out), &result))
		assert.Contains(t, result.Findings, finding{kind.Name, kind.Severity})
	}
}
