package validate

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/schema"
)

func TestEachSectionCheckIsUnderTheKeyOfASection(t *testing.T) {
	var keys []string
	for _, s := range slices.Concat(schema.Project().All(), schema.Scenario().All()) {
		keys = append(keys, sectionKey(s))
	}
	for key := range sectionRules {
		assert.Contains(t, keys, key, "the check under this key never runs")
	}
}
