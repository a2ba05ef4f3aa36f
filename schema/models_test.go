package schema

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/simulate/clock"
)

func TestEveryClockHasItsSettings(t *testing.T) {
	for _, m := range clock.Models() {
		t.Run(m.Name, func(t *testing.T) {
			section := modelSettings[m.Name]
			require.NotNil(t, section, "add the settings of the %s model to modelSettings in schema/models.go", m.Name)
			assert.Equal(t, m.Name, section.Name)
			assert.NotEmpty(t, section.Doc)
			for _, s := range section.Settings {
				require.NotNil(t, s, "it names a setting that `engine` lacks")
				require.NotNil(t, s.Section, "pass the section through link")
				assert.Equal(t, m.ReadsProject, s.Section == engine, "%s is of `engine` just if the model has ReadsProject", s.Name)
			}
			_, err := m.New(ModelValues(m.Name, nil), clock.Cast{})
			assert.NoError(t, err, "the model starts with its defaults")
		})
	}
}

func TestEveryModelWithSettingsIsListed(t *testing.T) {
	for name := range modelSettings {
		_, err := clock.Lookup(name)
		assert.NoError(t, err, "add the %s model to Models in simulate/clock/model.go", name)
	}
}

func TestAClockWithoutSettingsGetsAnEmptySection(t *testing.T) {
	all := withEveryModel(map[string]*Section{"unity": unitySettings})
	assert.Same(t, unitySettings, all["unity"])
	assert.Equal(t, &Section{Name: "wyrd"}, all["wyrd"])
}

func TestModelValuesStartFromTheProject(t *testing.T) {
	resolve := func(src string) *Values {
		f, err := aegofile.Parse([]byte(src))
		require.NoError(t, err)
		return Resolve(f, "")
	}
	root := resolve("project { engine { fixedHz=30 } }")
	for name, c := range map[string]struct {
		project *Values
		hz      float64
	}{
		"no project": {nil, 60},
		"the root":   {root, 30},
		"its engine": {root.Child("engine"), 30},
		"a scenario": {resolve("scenario {}"), 60},
	} {
		assert.InDelta(t, c.hz, ModelValues("aego", c.project).Number("fixedHz"), 0, name)
	}
	assert.InDelta(t, 0.02, ModelValues("unity", root).Number("fixedDeltaTime"), 0, "it reads no project")

	_, err := ModelValues("aego", root).Set("fixedHz", "50")
	require.NoError(t, err)
	assert.InDelta(t, 30, root.Child("engine").Number("fixedHz"), 0, "the values are a copy")
}

func TestAnUnknownModelHasNoSettings(t *testing.T) {
	assert.Nil(t, Model("godot"))
	assert.Empty(t, ModelValues("godot", nil).Entries)
}

func TestHas(t *testing.T) {
	v := ModelValues("aego", nil)
	assert.True(t, v.Has("fixedHz"))
	assert.False(t, v.Has("crashScene"))
	assert.False(t, (*Values)(nil).Has("fixedHz"))
}
