package aegofile_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
)

// definedRules returns the Name of each Rule literal in the package's source.
func definedRules(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	var names []string
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.CompositeLit); ok && types.ExprString(literal.Type) == "Rule" {
				names = append(names, ruleName(t, literal))
			}
		}
	}
	return names
}

func ruleName(t *testing.T, literal *ast.CompositeLit) string {
	t.Helper()
	for _, element := range literal.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(field.Key) == "Name" {
			name, err := strconv.Unquote(types.ExprString(field.Value))
			require.NoError(t, err, "a rule's Name must be a string literal")
			return name
		}
	}
	require.Fail(t, "a rule has no Name")
	return ""
}

func TestEachRuleIsDefinedOnceAndListedOnce(t *testing.T) {
	defined := map[string]int{}
	for _, name := range definedRules(t) {
		defined[name]++
	}
	listed := map[string]int{}
	for _, rule := range aegofile.Rules() {
		listed[rule.Name]++
		assert.Equal(t, 1, defined[rule.Name], "definitions of the rule %s", rule.Name)
	}
	for name := range defined {
		assert.Equal(t, 1, listed[name], "times that Rules, in rule.go, lists the rule %s", name)
	}
}

func TestEachRulesExamplesShowIt(t *testing.T) {
	for _, rule := range aegofile.Rules() {
		t.Run(rule.Name, func(t *testing.T) {
			assert.NotEmpty(t, rule.Summary)
			assert.Empty(t, parse(t, rule.Right).Diagnostics)
			found := parse(t, rule.Wrong).Diagnostics
			require.Len(t, found, 1)
			assert.Equal(t, rule.Name, found[0].Rule)
			assert.Equal(t, rule.Severity, found[0].Severity)
		})
	}
}

func TestDiagnosticIs(t *testing.T) {
	d := aegofile.RuleBadNumber.At(aegofile.Range{}, "message", "help")
	assert.True(t, d.Is(aegofile.RuleSyntax, aegofile.RuleBadNumber))
	assert.False(t, d.Is(aegofile.RuleSyntax))
	assert.False(t, d.Is())
}
