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

func TestUnityRefusesALimitBelowItsStep(t *testing.T) {
	model, settings := configure(t, "unity maximumDeltaTime=0.01")
	_, err := model.New(settings, clock.Cast{})
	assert.ErrorContains(t, err, "below fixedDeltaTime")
}
