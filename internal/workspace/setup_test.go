package workspace

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/clock"
)

func model(t *testing.T, name string) *clock.Model {
	t.Helper()
	found, err := clock.Lookup(name)
	require.NoError(t, err)
	return found
}

func TestSetupsShareFilesButNotSettings(t *testing.T) {
	project := newFile(t, ProjectFile, `project { engine {} debug { enabled=1 } }`)
	scenario := newFile(t, "pause.scenario.aego", "scenario { events=[\"2:pause\"] }\n")
	var loader Loader
	setups := make([]Setup, 16)
	for i := range setups {
		request := Request{Project: project, Scenario: scenario, Assignments: []string{fmt.Sprint("maxFixedSteps=", i+1)}}
		var err error
		setups[i], err = loader.Prepare(request)
		assert.NoError(t, err)
	}
	for i, setup := range setups {
		assert.Same(t, setups[0].Project, setup.Project)
		assert.Same(t, setups[0].Scenario, setup.Scenario)
		assert.Equal(t, i+1, int(setup.Config.Settings.Number("maxFixedSteps")))
		assert.Len(t, setup.Config.Cues, 1)
		assert.Equal(t, 1, setup.ProjectProblems.Errors)
	}
}

func TestTheNamedModelWinsOverTheScenarios(t *testing.T) {
	request := Request{
		Project:  newFile(t, ProjectFile, untidy),
		Scenario: newFile(t, "a.scenario.aego", "scenario { model=unity }\n"),
	}
	setup, err := new(Loader).Prepare(request)
	require.NoError(t, err)
	assert.Equal(t, "unity", setup.Config.Model.Name)
	assert.True(t, setup.ProjectUnused)
	assert.Nil(t, setup.Project)

	request.Model = clock.Default()
	setup, err = new(Loader).Prepare(request)
	require.NoError(t, err)
	assert.Same(t, clock.Default(), setup.Config.Model)
	assert.False(t, setup.ProjectUnused)
	assert.NotNil(t, setup.Project)
}

func TestErrorsInTheEngineBlockAreARefusal(t *testing.T) {
	project := newFile(t, ProjectFile, `project { engine { fixedHz=5000 } debug { enabled=1 } }`)
	_, err := new(Loader).Prepare(Request{Project: project})
	var refusal *Refusal
	require.ErrorAs(t, err, &refusal)
	require.Len(t, refusal.Diagnostics, 1)
	at := refusal.Diagnostics[0].Range
	assert.Equal(t, "5000", string(refusal.Document.Source[at.Start:at.End]))
}

func TestASettingOfAnotherModelNamesIt(t *testing.T) {
	_, _, err := Settings(model(t, "wyrd"), nil, []string{"maxFixedSteps=8"})
	assert.ErrorAs(t, err, new(*AssignmentError))
	assert.ErrorContains(t, err, "(maxFixedSteps belongs to the aego model)")
}
