package simulate_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/simulate/tune"
)

func resolve(t *testing.T, src string) *schema.Values {
	file, err := aegofile.Parse([]byte(src))
	require.NoError(t, err)
	return schema.Resolve(file, "")
}

func TestABadConfigIsAnError(t *testing.T) {
	root := resolve(t, "project { engine { fixedHz=30 } }")
	unity := configure(t, "unity")
	withCue := func(cue clock.Cue) simulate.Config { return simulate.Config{Cues: []clock.Cue{cue}} }
	pause := clock.Event{Name: clock.Pause}
	recording, err := tune.Record(open(t, "60fps", 0))
	require.NoError(t, err)
	for want, config := range map[string]simulate.Config{
		"`project`, but Config.Model is aego; pass schema.ModelValues(\"aego\", project)": {Settings: root},
		"`engine`, but Config.Model is unity; pass schema.ModelValues(\"unity\", nil)":    {Model: unity.Model, Settings: root.Child("engine")},

		"the values of `unity`":         {Settings: unity.Settings},
		"the values of `window`":        {Settings: root.Child("window")},
		"the values of `godot`":         {Settings: schema.ModelValues("godot", nil)},
		"the values of no section":      {Settings: &schema.Values{}},
		"reads the setting fixedHz":     {Settings: &schema.Values{Section: schema.Model("aego")}},
		"must come from the clock":      {Model: &clock.Model{}},
		"the model has no clock":        {Model: &clock.Model{Name: "aego"}},
		"Config.Skip is -1":             {Skip: -1},
		"Config.Skip is NaN":            {Skip: math.NaN()},
		"Config.StepCost is -0.5":       {StepCost: -0.5},
		"Config.StepCost is NaN":        {StepCost: math.NaN()},
		"Config.StepCost is +Inf":       {StepCost: math.Inf(1)},
		"Cues[0]: there is no frame -1": withCue(clock.Cue{Frame: -1, Event: pause}),
		"Cues[0]: its Time is NaN":      withCue(clock.Cue{Time: math.NaN(), Event: pause}),
		"the scale -1 is outside":       withCue(clock.Cue{Frame: 1, Event: clock.Event{Name: clock.Scale, Value: "1", Number: -1}}),
		`has no event "mode=elapsed"`:   {Cues: configure(t, "statement 1:mode=elapsed").Cues},
	} {
		_, err := simulate.NewRun(config)
		assert.ErrorContains(t, err, want)
		_, err = tune.Search(config, []*tune.Recording{recording}, simulate.Budget{}, nil)
		assert.ErrorContains(t, err, want)
	}
}

func TestACueMadeByHandNeedsNoValue(t *testing.T) {
	cue := clock.Cue{Frame: 1, Event: clock.Event{Name: clock.Scale}}
	result, _ := replay(t, simulate.Config{Cues: []clock.Cue{cue}}, open(t, "0.1s", 0))
	assert.Zero(t, result.Summary.GameTime)
}

func TestTheEngineSectionServesAsSettings(t *testing.T) {
	engine := resolve(t, "project { engine { fixedHz=30 maxFixedSteps=1 } }").Child("engine")
	config := simulate.Config{Settings: engine}
	assert.InDelta(t, 1.0/30, newRun(t, config).Limits().Step, 0)
}

func TestReplayRefusesRunsThatCannotStart(t *testing.T) {
	used := newRun(t, simulate.Config{})
	require.NoError(t, simulate.Replay(open(t, "60fps*3", 0), used))
	fresh := newRun(t, simulate.Config{})
	frames := open(t, "60fps*5", 0)

	assert.ErrorContains(t, simulate.Replay(nil, fresh), "the trace is nil")
	assert.ErrorContains(t, simulate.Replay((*trace.Trace)(nil), fresh), "the trace is nil")
	assert.ErrorContains(t, simulate.Replay(frames, fresh, nil), "run 2 is nil or empty")
	assert.ErrorContains(t, simulate.Replay(frames, &simulate.Run{}), "run 1 is nil or empty")
	assert.ErrorContains(t, simulate.Replay(frames, fresh, used), "run 2 has been used")
	assert.ErrorContains(t, simulate.Replay(frames, fresh, fresh), "run 2 is run 1 again")

	require.NoError(t, simulate.Replay(frames, fresh), "a refusal uses up neither the trace nor the run")
	assert.EqualValues(t, 5, fresh.Result().Summary.Frames)
	assert.EqualValues(t, 3, used.Result().Summary.Frames)
}

func TestARunThatFailedIsUsed(t *testing.T) {
	run := newRun(t, simulate.Config{})
	run.Sink = func(*clock.Row) error { return errEnough }
	require.ErrorIs(t, simulate.Replay(open(t, "60fps*3", 0), run), errEnough)
	assert.ErrorContains(t, simulate.Replay(open(t, "60fps*3", 0), run), "has been used")
}

func TestZeroValuesDoNotPanic(t *testing.T) {
	var run simulate.Run
	assert.Zero(t, run.Limits())
	assert.Empty(t, run.Columns())
	assert.Contains(t, simulate.Frames{Count: 2}.String(), "2 more")
	_, err := simulate.FromScenario(nil, nil)
	assert.ErrorContains(t, err, "got no values")
}

func TestFromScenario(t *testing.T) {
	scenario := resolve(t, `scenario { events=["2:m.pause"] machine "m" {} }`)
	config, err := simulate.FromScenario(scenario, nil)
	require.NoError(t, err)
	result, _ := replay(t, config, open(t, "60fps*3", 0))
	assert.EqualValues(t, 1, result.Summary.Ticks)

	_, err = simulate.FromScenario(scenario, clock.Default())
	assert.ErrorContains(t, err, `the aego model has no event "m.pause"`)
	_, err = simulate.FromScenario(resolve(t, "project {}"), nil)
	assert.ErrorContains(t, err, `the root block is "project"`)
}
