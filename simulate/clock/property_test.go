package clock_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// checkEveryModel runs a property for each model, so that a new one is held to it too.
func checkEveryModel(t *testing.T, property func(*rapid.T, *clock.Model)) {
	for _, model := range clock.Models() {
		t.Run(model.Name, rapid.MakeCheck(func(t *rapid.T) { property(t, model) }))
	}
}

// startAny starts the model with each setting at its default, its example or one of its limits.
func startAny(t *rapid.T, model *clock.Model) *rig {
	spec := model.Name
	for _, s := range schema.Model(model.Name).Settings {
		texts := []string{schema.Literal(s.Default()), s.Example}
		if s.Limits != nil {
			texts = append(texts, aegofile.FormatNumber(s.Limits.Min), aegofile.FormatNumber(s.Limits.Max))
		}
		spec += " " + s.Name + "=" + rapid.SampledFrom(texts).Draw(t, s.Name)
	}
	_, settings := configure(t, spec)
	c, err := model.New(settings, clock.Cast{})
	if err != nil {
		t.Skip("the settings contradict each other")
	}
	return &rig{Clock: c, t: t, model: model}
}

// anyEvent gives no event, a scale, or one of the model's events that take no value.
func anyEvent(model *clock.Model) *rapid.Generator[string] {
	events := []string{"scale=0", "scale=0.3", "scale=1", "scale=8"}
	events = append(events, model.EventNames(clock.Cast{})...)
	valid := rapid.SampledFrom(events).Filter(func(text string) bool {
		_, err := model.ParseEvent(text, clock.Cast{})
		return err == nil
	})
	return rapid.OneOf(rapid.Just(""), valid)
}

func TestEveryClockKeepsItsBoundsAndTotals(t *testing.T) {
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		r := startAny(t, model)
		limits := r.Limits()
		walls := rapid.OneOf(rapid.Float64Range(0, 2), rapid.Just(limits.Step))
		events := anyEvent(model)
		var last clock.Row
		for range 30 {
			wall := walls.Draw(t, "wall")
			row := r.run(wall, events.Draw(t, "event"))
			require.True(t, 0 <= row.Alpha && row.Alpha <= 1, "alpha is %v", row.Alpha)
			require.GreaterOrEqual(t, min(row.Steps, row.Dropped), int64(0))
			require.GreaterOrEqual(t, min(row.RealDt, row.GameDt, row.Clamped, row.Lost), 0.0)
			if limits.MaxSteps > 0 {
				require.LessOrEqual(t, row.Steps, limits.MaxSteps)
			}
			require.Len(t, row.Extra, len(r.Columns()))

			require.Equal(t, last.Frame+1, row.Frame)
			require.Equal(t, last.Tick+row.Steps, row.Tick)
			require.InDelta(t, last.WallTime+wall, row.WallTime, 0)
			require.InDelta(t, float64(row.Tick)*limits.Step, row.FixedTime, 1e-6)
			require.GreaterOrEqual(t, row.RealTime, last.RealTime)
			require.GreaterOrEqual(t, row.GameTime, last.GameTime)
			last = *row
		}
	})
}

func TestAPauseNeverPilesUp(t *testing.T) {
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		paused := start(t, model.Name, clock.Cast{})
		steady := start(t, model.Name, clock.Cast{})
		walls := rapid.SliceOfN(rapid.Float64Range(0, 0.5), 1, 10)
		for _, wall := range walls.Draw(t, "before") {
			paused.run(wall, "")
			steady.run(wall, "")
		}
		for _, wall := range walls.Draw(t, "during") {
			require.Zero(t, paused.run(wall, "pause").Steps)
		}
		got := paused.run(frame, "resume")
		want := steady.run(frame, "")
		require.Equal(t, want.Steps, got.Steps)
		require.InDelta(t, want.Alpha, got.Alpha, 0)
		require.InDelta(t, want.GameTime, got.GameTime, 0)
	})
}

func TestAPauseKeepsTheScaleAndLosesNothing(t *testing.T) {
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		r := startAny(t, model)
		row := r.run(rapid.Float64Range(0, 100).Draw(t, "wall"), "scale=0.5 pause")
		require.True(t, row.Paused)
		require.Zero(t, row.Dropped)
		require.Zero(t, row.GameDt+row.Pace+row.Lost)

		r.run(frame, "resume")
		scale, paused := r.Controls()
		require.InDelta(t, 0.5, scale, 0)
		require.False(t, paused)
	})
}
