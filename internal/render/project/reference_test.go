package project

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/validate"
)

func TestEveryRuleAndSettingIsListed(t *testing.T) {
	var list, rules, settings strings.Builder
	ExplainAll(&list, term.Style{})
	Rules(&rules)
	Settings(&settings)
	for _, rule := range validate.Rules() {
		assert.Contains(t, list.String(), "\n  "+rule.Name)
		assert.Contains(t, rules.String(), "\n## "+rule.Name+"\n")
	}
	for _, topic := range schema.Topics() {
		if topic.Setting != nil {
			assert.Contains(t, list.String(), "\n  "+topic.Key)
			assert.Contains(t, settings.String(), "\n| `"+topic.Setting.Name+"` |")
		}
	}
}

func TestExplainRuleShowsWhatCannotBeSeen(t *testing.T) {
	var out strings.Builder
	ExplainRule(&out, term.Style{}, validate.Rule{Name: "r", Varies: true, Summary: "Why.", Wrong: "\uFEFFa", Right: "a\n"})
	assert.Equal(t, "r (error or warning)\n\nWhy.\n\nWrong:\n    <BOM>a<no newline>\n\nRight:\n    a\n", out.String())
}

func TestTheRightExampleOfASettingChecksClean(t *testing.T) {
	for _, setting := range schema.Project().AllSettings() {
		wrong, right := Examples(setting)
		assert.NotEqual(t, wrong, right)
		file, err := aegofile.Parse([]byte(right))
		require.NoError(t, err)
		assert.Zero(t, aegofile.Count(validate.Check(file, validate.Options{}), aegofile.Error), right)
	}
}

func TestJSONSchemaOfAList(t *testing.T) {
	setting := &schema.Setting{Doc: "d", Type: schema.Float, List: true, MinItems: 2, MaxItems: 3}
	setting.Limits = &schema.Limits{Max: 1, BelowMax: true}
	got, err := json.Marshal(settingSchema(setting))
	require.NoError(t, err)
	assert.JSONEq(t, `{"description": "d", "default": [], "type": "array", "minItems": 2, "maxItems": 3,
		"items": {"type": "number", "minimum": 0, "exclusiveMaximum": 1}}`, string(got))
}

func TestConfigSaysWhereEachValueCameFrom(t *testing.T) {
	source := []byte("project version=1 {\n  engine {\n    fixedHz=30\n  }\n}\n")
	file, err := aegofile.Parse(source)
	require.NoError(t, err)
	var out strings.Builder
	Config(&out, term.Style{}, "p.aego", source, schema.Resolve(file, "game"))
	assert.Regexp(t, `\nengine.fixedHz +30 +p.aego:3\n`, out.String())
	assert.Regexp(t, `\nengine.maxFixedSteps +\d+ +default\n`, out.String())
}

func TestJSONSchemaHasAnOptionByName(t *testing.T) {
	got, err := json.Marshal(itemSchema(&schema.Setting{Type: schema.Option, Choices: []string{"a", "b"}}))
	require.NoError(t, err)
	assert.JSONEq(t, `{"type": "string", "enum": ["a", "b"]}`, string(got))
}

func TestAnObjectKeepsItsOrder(t *testing.T) {
	var members object
	members.add("z", 1)
	members.add("a", object{})
	assert.Equal(t, `{"z":1,"a":{}}`, string(term.JSON(members))) //nolint:testifylint // JSONEq would ignore the order
}
