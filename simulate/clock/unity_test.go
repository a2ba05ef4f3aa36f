package clock_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/simulate/clock"
)

func TestUnityReproducesItsManual(t *testing.T) {
	r := start(t, "unity", clock.Cast{})
	for _, want := range reference(t, "unity-manual.csv") {
		row := r.run(number(t, want["unscaledDeltaTime"]), "")
		for key, got := range map[string]float64{
			"unscaledTime": row.RealTime, "unscaledDeltaTime": row.RealDt,
			"time": row.GameTime, "deltaTime": row.GameDt,
		} {
			assert.Equal(t, want[key], fmt.Sprintf("%.3f", got), "%s of frame %d", key, row.Frame)
		}
		assert.InDelta(t, number(t, want["smoothDeltaTime"]), r.cell(row, "smooth_dt"), 0.0022)
	}
}

func TestUnity(t *testing.T) {
	for _, c := range []struct{ settings, events, want string }{ // after a frame of 0.1 s and one of 1 s
		{"", "", "real 1.000 game 0.333 steps 16 smooth 0.147 lost 0.667"},
		{"", "scale=0.5", "real 1.000 game 0.333 steps 16 smooth 0.147 lost 0.167"},
		{"clampFirst=true", "scale=0.5", "real 1.000 game 0.167 steps 8 smooth 0.113 lost 0.333"},
		{"captureFramerate=25", "scale=2", "real 1.000 game 0.080 steps 4 smooth 0.048 lost 0.000"},
		{"", "pause", "real 1.000 game 0.000 steps 0 smooth 0.080 lost 0.000"},
	} {
		r := start(t, "unity "+c.settings, clock.Cast{})
		first := r.run(0.1, "")
		assert.Zero(t, first.RealTime+first.GameTime+first.Lost)
		row := r.run(1, c.events)
		assert.True(t, row.Update)
		got := fmt.Sprintf("real %.3f game %.3f steps %d smooth %.3f lost %.3f",
			row.RealTime, row.GameTime, row.Steps, r.cell(row, "smooth_dt"), row.Lost)
		assert.Equal(t, c.want, got)
	}
}

func TestUnityRaisesALimitBelowItsStep(t *testing.T) {
	r := start(t, "unity maximumDeltaTime=0.01", clock.Cast{})
	assert.InDelta(t, 0.02, r.run(1, "").GameDt, 0)
	assert.Equal(t, []string{"maximumDeltaTime (0.01) is below fixedDeltaTime (0.02), so it is raised to that"}, r.Warnings())
	assert.InDelta(t, 0.5, r.run(1, "fixedDeltaTime=0.5").GameDt, 0)
	assert.Empty(t, start(t, "unity", clock.Cast{}).Warnings())
}

func TestUnitysFirstFrameLosesWhatTheLimitCutsOff(t *testing.T) {
	assert.InDelta(t, 2.0/3, start(t, "unity", clock.Cast{}).run(1, "").Lost, 1e-12)
	assert.Zero(t, start(t, "unity captureFramerate=30", clock.Cast{}).run(1, "").Lost)
}

func TestUnitysSettingsChangeInARun(t *testing.T) {
	r := start(t, "unity", clock.Cast{Scripts: []clock.Script{{Name: "s"}}})
	for _, c := range []struct {
		wall         float64
		events, want string
	}{
		{0.05, "", "Update 1 x 0.050, FixedUpdate 0, fixed time 0.000"},
		{0.05, "", "Update 1 x 0.050, FixedUpdate 2, fixed time 0.040"},
		{0.003, "fixedDeltaTime=0.004", "Update 1 x 0.003, FixedUpdate 3, fixed time 0.052"}, // the 0.01 that waited is kept
		{9, "CaptureFramerate=100", "Update 1 x 0.010, FixedUpdate 2, fixed time 0.060"},
		{0.02, "captureFramerate=0", "Update 1 x 0.020, FixedUpdate 5, fixed time 0.080"},
		{0.02, "pause", "Update 1 x 0.000, FixedUpdate 0, fixed time 0.080"},
	} {
		row := r.run(c.wall, c.events)
		got := fmt.Sprintf("Update %g x %.3f, FixedUpdate %g, fixed time %.3f",
			r.cell(row, "s.runs"), r.cell(row, "s.dt"), r.cell(row, "s.fixed_runs"), row.FixedTime)
		assert.Equal(t, c.want, got, c.events)
		assert.Zero(t, row.Lost)
	}
	for _, text := range []string{"fixedDeltaTime=0", "fixedDeltaTime=20", "fixedDeltaTime", "captureFramerate=1.5", "captureFramerate=1e6"} {
		_, err := r.model.ParseEvent(text, clock.Cast{})
		assert.Error(t, err, text)
	}
}
