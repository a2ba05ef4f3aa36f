package validate_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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
	assert.ElementsMatch(t, []string{"angle-brackets", "bare-engine"}, rulesWhere(validate.IsShortForm))
	assert.True(t, validate.IsInvalid(aegofile.Diagnostic{Rule: "out-of-range", Severity: aegofile.Error}))
}

// inspectSource visits the source of the packages that define rules, without their tests.
func inspectSource(t *testing.T, visit func(ast.Node)) {
	visitFile := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			visit(node)
		}
		return nil
	}
	for _, dir := range []string{"../aegofile", "../schema", "."} {
		require.NoError(t, filepath.WalkDir(dir, visitFile))
	}
}

// stringIn returns the value of a string literal, or "" for any other node.
func stringIn(node ast.Node) string {
	literal, ok := node.(*ast.BasicLit)
	if !ok {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value)
	return text
}

// ruleDefinedBy returns the name of the rule that node defines, if it is a Rule literal.
func ruleDefinedBy(node ast.Node) (string, bool) {
	literal, ok := node.(*ast.CompositeLit)
	if !ok || literal.Type == nil {
		return "", false
	}
	if name := types.ExprString(literal.Type); name != "Rule" && name != "aegofile.Rule" {
		return "", false
	}
	for _, element := range literal.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(field.Key) == "Name" {
			return stringIn(field.Value), true
		}
	}
	return "", true
}

func TestEachRuleIsDefinedOnceAndListedOnce(t *testing.T) {
	var defined []string
	inspectSource(t, func(node ast.Node) {
		if name, ok := ruleDefinedBy(node); ok {
			defined = append(defined, name)
		}
	})
	assert.ElementsMatch(t, defined, validate.RuleNames(), "A is the rules that are defined, and B those that are listed")
}

func TestARulesNameIsWrittenOnlyInItsDefinition(t *testing.T) {
	written := map[string]int{}
	inspectSource(t, func(node ast.Node) { written[stringIn(node)]++ })
	for _, name := range validate.RuleNames() {
		if strings.Contains(name, "-") { // a plain word, such as "comment", has other uses
			assert.Equal(t, 1, written[name], "times that %q is written", name)
		}
	}
}

func TestEachRuleIsDocumentedAndReported(t *testing.T) {
	for _, r := range validate.Rules() {
		t.Run(r.Name, func(t *testing.T) {
			assert.Regexp(t, `^[a-z]+(-[a-z]+)*$`, r.Name)
			assert.Regexp(t, `^\S.*\.$`, r.Summary, "Summary must be a sentence")
			assert.Equal(t, r.Severity.String()+" "+r.Name, names(checkExample(t, r, r.Wrong)), "Wrong must break this rule alone")
			assert.Empty(t, names(checkExample(t, r, r.Right)), "Right must break no rule")
		})
	}
}

// sampleDiagnostics returns the diagnostics of every fixture and every rule's example.
func sampleDiagnostics(t *testing.T) []aegofile.Diagnostic {
	var all []aegofile.Diagnostic
	for _, c := range fixtures(t) {
		all = append(all, check(t, c.src)...)
	}
	for _, r := range validate.Rules() {
		all = append(all, checkExample(t, r, r.Wrong)...)
	}
	return all
}

func TestEachDiagnosticIsAsItsRuleSays(t *testing.T) {
	byName := map[string]validate.Rule{}
	for _, r := range validate.Rules() {
		byName[r.Name] = r
	}
	for _, d := range sampleDiagnostics(t) {
		rule, isListed := byName[d.Rule]
		assert.True(t, isListed, "%s is reported, but not listed", d.Rule)
		assert.Contains(t, rule.Severities(), d.Severity, "%s is reported as a %s", d.Rule, d.Severity)
		assert.NotEmpty(t, d.Help, d.Rule)
	}
}

// A safe fix is applied without asking, so a rule's fix is unsafe unless it is listed here.
func TestOnlyFixesWithOneMeaningAreSafe(t *testing.T) {
	safe := []string{
		"encoding", "odd-space", "colon-for-equals", "stray-separator", "wrong-quotes",
		"outside-root", "angle-brackets", "bare-engine", "final-newline",
	}
	for _, r := range validate.Rules() {
		for _, d := range checkExample(t, r, r.Wrong) {
			isSafe := d.Fix != nil && d.Fix.Safe
			assert.Equal(t, slices.Contains(safe, r.Name), isSafe, "whether the fix of %s is safe", r.Name)
		}
	}
	// A syntax rule's fix may be safe in one case and not in another.
	for _, d := range sampleDiagnostics(t) {
		if d.Fix != nil && d.Fix.Safe && !d.Is(aegofile.Rules()...) {
			assert.Contains(t, safe, d.Rule, d.Message)
		}
	}
}
