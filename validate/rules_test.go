package validate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/validate"
)

// rulesWhere lists the rules whose diagnostics, as warnings, satisfy the predicate.
func rulesWhere(holds func(aegofile.Diagnostic) bool) []string {
	var found []string
	for _, name := range validate.RuleNames() {
		if holds(aegofile.Diagnostic{Rule: name, Severity: aegofile.Warning}) {
			found = append(found, name)
		}
	}
	return found
}

func TestPredicates(t *testing.T) {
	assert.ElementsMatch(t, []string{"dropped-fraction", "unknown-rule", "binding-option"}, rulesWhere(validate.IsInvalid))
	assert.ElementsMatch(t, []string{"bad-event", "wrong-model"}, rulesWhere(validate.DependsOnModel))
	assert.ElementsMatch(t, []string{"wrong-root"}, rulesWhere(validate.IsWrongRoot))
	assert.True(t, validate.IsInvalid(aegofile.Diagnostic{Rule: "out-of-range", Severity: aegofile.Error}))
}
