package clock

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// declaredModels returns the Name of every Model literal in the package's source.
func declaredModels(t *testing.T) []string {
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	var names []string
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.CompositeLit); ok && isIdent(literal.Type, "Model") {
				names = append(names, nameField(t, path, literal))
			}
		}
	}
	return names
}

func isIdent(e ast.Expr, name string) bool {
	ident, ok := e.(*ast.Ident)
	return ok && ident.Name == name
}

func nameField(t *testing.T, path string, model *ast.CompositeLit) string {
	for _, element := range model.Elts {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok || !isIdent(field.Key, "Name") {
			continue
		}
		if text, ok := field.Value.(*ast.BasicLit); ok {
			name, err := strconv.Unquote(text.Value)
			require.NoError(t, err)
			return name
		}
	}
	require.Fail(t, "a Model needs its Name as a string literal", path)
	return ""
}

func TestEveryModelIsListedOnce(t *testing.T) {
	var listed []string
	for _, m := range Models() {
		assert.NotContains(t, listed, m.Name)
		listed = append(listed, m.Name)
	}
	assert.ElementsMatch(t, declaredModels(t), listed, "every Model belongs in Models, in model.go")
}

func TestEveryModelIsComplete(t *testing.T) {
	for _, m := range Models() {
		t.Run(m.Name, func(t *testing.T) {
			assert.NotEmpty(t, m.Title)
			assert.NotNil(t, m.start)
			assert.Subset(t, m.EventNames(Cast{}), []string{Pause, Resume, Scale})
			assert.GreaterOrEqual(t, m.maxScale, 1.0)
			assert.Equal(t, m.Name == "aego", m.IsDefault())
			for _, form := range m.events {
				assert.Equal(t, form.lasts, Event{Name: form.name}.Lasts(), "another model means something else by %s", form.name)
			}
		})
	}
}

// numbers are settings that can say which they have.
type numbers map[string]float64

func (n numbers) Number(name string) float64 { return n[name] }
func (numbers) Bool(string) bool             { return false }
func (numbers) Text(string) string           { return "" }

func (n numbers) Has(name string) bool {
	_, ok := n[name]
	return ok
}

func TestNewRefusesWhatCannotRun(t *testing.T) {
	aegoWith := func(hz, delta, steps float64) numbers {
		return numbers{"fixedHz": hz, "maxFrameDelta": delta, "maxFixedSteps": steps}
	}
	misnamed := &Model{Name: "misnamed", start: func(Settings, Cast) (Clock, error) { return &aego{step: 1}, nil }}
	for _, c := range []struct {
		model    *Model
		settings Settings
		want     string
	}{
		{nil, numbers{}, "the model has no clock"},
		{&Model{Name: "aego"}, numbers{}, "the model has no clock"},
		{&aegoModel, nil, "was given no settings"},
		{&aegoModel, numbers{}, "the aego model reads the setting fixedHz"},
		{&unityModel, numbers{"fixedDeltaTime": 1, "maximumDeltaTime": 1, "captureFramerate": 0}, "reads the setting clampFirst"},
		{&statementModel, aegoWith(60, 0.1, 4), "reads the setting mode"},
		{misnamed, numbers{"fixedHz": 1}, "the limits of the misnamed model name the setting maxFrameDelta"},
		{&aegoModel, aegoWith(1e-9, 0.1, 4), "fixedHz is so low"},
		{&aegoModel, aegoWith(-60, 0.1, 4), "cannot run with fixedHz=-60"},
		{&aegoModel, aegoWith(60, math.NaN(), 4), "cannot run with maxFrameDelta=NaN"},
		{&aegoModel, aegoWith(60, 0.1, -1), "cannot run with maxFixedSteps=-1"},
		{&wyrdModel, numbers{"fixedTimestep": 0, "maxDelta": 1, "maxSubstepsPerUpdate": 1}, "cannot run with fixedTimestep=0"},
	} {
		_, err := c.model.New(c.settings, Cast{})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestAdmits(t *testing.T) {
	nested := func(scale float64) Cast {
		return Cast{Machines: []Machine{{Name: "p", Children: []Machine{{Name: "c", Scale: scale}}}}}
	}
	assert.NoError(t, statementModel.Admits(nested(largestScale)))
	assert.ErrorContains(t, statementModel.Admits(nested(-1)), `the machine "c" has the scale -1`)
	assert.ErrorContains(t, statementModel.Admits(nested(math.NaN())), `the machine "c" has the scale NaN`)
	assert.ErrorContains(t, aegoModel.Admits(nested(1)), "runs no machines; they belong to the statement model")
	assert.ErrorContains(t, wyrdModel.Admits(Cast{Coroutines: make([]Coroutine, 1)}), "runs no coroutines; they belong to the aego model")
	assert.NoError(t, aegoModel.Admits(Cast{Scripts: make([]Script, MaxCast)}))
	assert.ErrorContains(t, aegoModel.Admits(Cast{Scripts: make([]Script, MaxCast+1)}), "257 members")
}

func TestEveryModelIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/other-engines.md")
	require.NoError(t, err)
	for _, m := range Models() {
		isDescribed := strings.Contains(string(manual), "`"+m.Name+"`") // assert.Contains would print the page
		assert.True(t, isDescribed, "describe `%s` in docs/other-engines.md", m.Name)
	}
}
