package validate_test

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

// An engineVerdict is what the engine's own loader made of a project file.
type engineVerdict struct {
	Text   string
	Starts bool
	Values map[string]any
}

func TestAgreesWithTheEnginesLoader(t *testing.T) {
	data, err := os.ReadFile("../../shared/data/engine/sections.jsonl")
	if err != nil {
		t.Skip("no reference data")
	}
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		var verdict engineVerdict
		require.NoError(t, json.Unmarshal([]byte(line), &verdict))
		t.Run("line "+strconv.Itoa(i+1), func(t *testing.T) { agreeWith(t, verdict) })
	}
}

func agreeWith(t *testing.T, verdict engineVerdict) {
	f, err := aegofile.Parse([]byte(verdict.Text))
	require.NoError(t, err)
	diagnostics := validate.Check(f, validate.Options{})
	starts := aegofile.Count(diagnostics, aegofile.Error) == 0
	require.Equal(t, verdict.Starts, starts, "%s: %s", names(diagnostics), verdict.Text)
	got := map[string]any{}
	collectValues(got, schema.Resolve(f, ""), "")
	for key, want := range verdict.Values {
		have := got[key]
		if strings.HasPrefix(key, "physics.") || strings.HasPrefix(key, "input.") {
			want = at32Bits(want)
			have = at32Bits(have)
		}
		assert.Equal(t, want, have, "%s: %s", key, verdict.Text)
	}
}

// collectValues adds the values of v as JSON would hold them. A block that repeats is keyed by its number.
func collectValues(into map[string]any, v *schema.Values, prefix string) {
	for _, e := range v.Entries {
		into[prefix+e.Name] = plainValue(e.Value)
	}
	if name := v.Name(); name != nil {
		into[prefix+"name"] = name.Text
	}
	seen := map[*schema.Section]int{}
	for _, child := range v.Children {
		key := prefix + child.Section.Name + "."
		if child.Section.Repeat == schema.Many {
			key += strconv.Itoa(seen[child.Section]) + "."
			seen[child.Section]++
		}
		collectValues(into, child, key)
	}
}

func plainValue(v *aegofile.Value) any {
	switch {
	case v.IsNumber():
		return v.Number
	case v.Kind == aegofile.Bool:
		return v.Bool
	case v.Kind == aegofile.List:
		items := []any{}
		for _, item := range v.Items {
			items = append(items, plainValue(item))
		}
		return items
	}
	return v.Text
}

func at32Bits(value any) any {
	switch value := value.(type) {
	case float64:
		return float32(value)
	case []any:
		items := []any{}
		for _, item := range value {
			items = append(items, at32Bits(item))
		}
		return items
	}
	return value
}
