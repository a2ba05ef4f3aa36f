package workspace

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
)

// flawed has errors before and after its engine block.
const flawed = `project version=1 {
  module="game"
  debug { enabled=1 }
  engine { fixedHz=60 spikeMs=40 }
  input {
    action { name=Jump bind=["Key.Space"] }
    action { name=Fire bind=["Key.Nope"] }
    action { name=Duck bind=["Key.C"] }
  }
  update { url="https://example.com" }
}
`

func TestAnInvalidValueIsRefusedThoughItsProblemStands(t *testing.T) {
	changes := []Change{
		{Key: "input.action.Jump.bind", Value: "Key.Nope"},
		{Key: "input.action.Duck.bind", Value: "Key.Nope"},
		{Key: "input.action.Fire.bind", Value: "Key.Nada"},
		{Key: "input.action.Fire.bind", Value: "Key.Nope"},
		{Key: "input.action.Fire.bind", Value: "Key.Nope,Key.Nope"},
	}
	path := newFile(t, ProjectFile, flawed)
	for _, change := range changes {
		_, err := new(Loader).EditProject(path, change)
		var refusal *Refusal
		require.ErrorAs(t, err, &refusal, change)
		assert.Len(t, errorsIn(refusal.Diagnostics), strings.Count(change.Value, "Key."), change)
		assert.Equal(t, flawed, string(load(t, path).Raw))
	}
}

func TestAValidChangeIsMadeAmongOtherProblems(t *testing.T) {
	transactions := [][]Change{
		{{Key: "engine.fixedHz", Value: "100"}},
		{{Key: "engine.maxFixedSteps", Value: "8"}},
		{{Key: "engine.spikeMs", Unset: true}},
		{{Key: "window.title", Value: "Moon"}},
		{{Key: "debug.enabled", Value: "true"}},
		{{Key: "input.action.Fire.bind", Value: "Key.F"}},
		{{Key: "input.action.Fire.buffer", Value: "0.1"}},
		{{Key: "update.url", Value: "https://example.org/game"}},
		{{Key: "name", Value: "Moon Hopper"}, {Key: "engine.spikeMs", Unset: true}},
	}
	for _, changes := range transactions {
		path := newFile(t, ProjectFile, flawed)
		edited, err := new(Loader).EditProject(path, changes...)
		assert.NoError(t, err, changes)
		assert.Empty(t, edited.Added, changes)
		assert.NotEqual(t, flawed, string(load(t, path).Raw), changes)
	}
}

func TestOneInvalidChangeStopsThemAll(t *testing.T) {
	path := newFile(t, ProjectFile, untidy)
	_, err := load(t, path).Edit(Change{Key: "name", Value: "x"}, Change{Key: "engine.fixedHz", Value: "5000"})
	assert.ErrorAs(t, err, new(*Refusal))
	assert.Equal(t, untidy, string(load(t, path).Raw))
}

func TestAChangeThatCheckingMayNotReachIsRefused(t *testing.T) {
	unknownKeys := strings.Repeat(`"Key.Nope",`, aegofile.MaxDiagnostics)
	path := newFile(t, ProjectFile, strings.Replace(flawed, `"Key.Space"`, unknownKeys+`"Key.Space"`, 1))
	_, err := load(t, path).Edit(Change{Key: "input.action.Duck.bind", Value: "Key.Nope"})
	assert.ErrorContains(t, err, "too many problems")
}
