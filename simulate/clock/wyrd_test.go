package clock_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/simulate/clock"
)

func TestWyrd(t *testing.T) {
	for _, c := range []struct {
		settings, events string
		walls            []float64
		want             string // of each frame: steps, dropped, alpha, real delta
	}{
		{"", "", []float64{1.0 / 120}, "0 0 0.5 0.0083333"},
		{"fixedTimestep=0.1 maxDelta=1", "", []float64{0.35}, "3 0 0.5 0.35"},
		{"fixedTimestep=0.1 maxDelta=10 maxSubstepsPerUpdate=3", "", []float64{10, 10}, "3 97 0 10"},
		{"fixedTimestep=0.1", "scale=2", []float64{0.1}, "2 0 0 0.1"},
		{"fixedTimestep=0.1", "pause", []float64{1}, "0 0 0 0.25"},
		{"", "", []float64{10}, "5 10 0 0.25"},
		{"", "", []float64{0.0166666}, "1 0 0 0.0166666"},
	} {
		r := start(t, "wyrd "+c.settings, clock.Cast{})
		for _, wall := range c.walls {
			row := r.run(wall, c.events)
			assert.Equal(t, c.want, fmt.Sprint(row.Steps, row.Dropped, row.Alpha, row.RealDt))
			assert.True(t, row.Update)
		}
	}
}

func TestWyrdRounds(t *testing.T) {
	r := start(t, "wyrd", clock.Cast{})
	assert.InDelta(t, 3e-7, r.run(2.6e-7, "").RealDt, 0, "a frame rounds to the nearest")
	assert.InDelta(t, 2e-7, r.run(3e-7, "scale=0.5").GameDt, 0, "a half rounds up to even")
	assert.InDelta(t, 2e-7, r.run(5e-7, "").GameDt, 0, "a half rounds down to even")
}

func TestWyrdLosesWhatBothLimitsTake(t *testing.T) {
	row := start(t, "wyrd fixedTimestep=0.1 maxSubstepsPerUpdate=3", clock.Cast{}).run(1, "scale=2")
	assert.InDelta(t, 2-0.3, row.Lost, 1e-12)
}

func TestWyrdRunsSystems(t *testing.T) {
	r := start(t, "wyrd fixedTimestep=0.1", clock.Cast{Systems: []clock.System{{Name: "f", Phase: "fixed"}, {Name: "u", Phase: "update"}}})
	cells := func(row *clock.Row) []float64 {
		return []float64{r.cell(row, "f.runs"), r.cell(row, "f.dt"), r.cell(row, "u.runs"), r.cell(row, "u.dt")}
	}
	assert.Equal(t, []float64{2, 0.1, 1, 0.25}, cells(r.run(1, "")))
	assert.Equal(t, []float64{0, 0, 1, 0}, cells(r.run(1, "pause")))
	assert.ErrorContains(t, r.model.Admits(clock.Cast{Systems: []clock.System{{Name: "s", Pause: "always"}}}), "pause=always, which belongs to the aego model")
	assert.ErrorContains(t, r.model.Admits(clock.Cast{Systems: []clock.System{{Name: "s", Phase: "render"}}}), "phase=render")
}
