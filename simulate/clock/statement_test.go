package clock_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/simulate/clock"
)

func TestStatementCredit(t *testing.T) {
	r := start(t, "statement mode=elapsed", clock.Cast{})
	row := r.run(12.4/60, "")
	assert.Equal(t, "8 4 0.4 0.067", fmt.Sprintf("%d %d %.1f %.3f", row.Steps, row.Dropped, row.Alpha, row.Lost))
	assert.InDelta(t, 0.4, r.run(1, "mode=event").Alpha, 1e-9, "the fraction outlasts a change of mode")
	assert.Zero(t, r.run(1, "scale=-1").Steps)
	assert.EqualValues(t, 1, r.run(1, "debug-pause debug-step").Steps)
	assert.Zero(t, r.run(1, "scale=3").Steps)
	assert.Zero(t, r.run(1, "pause debug-step").Steps)
	assert.Zero(t, r.run(1, "debug-resume").Steps)
	assert.EqualValues(t, 3, r.run(1, "resume").Steps, "resuming never bursts")
}

func TestAPausedMachineDropsNothing(t *testing.T) {
	assert.Zero(t, start(t, "statement mode=elapsed", clock.Cast{}).run(1, "pause").Dropped)
}

func TestStatementMachines(t *testing.T) {
	parent := clock.Machine{Name: "p", Scale: 0.5, Children: []clock.Machine{
		{Name: "heir", Scale: 0.5, InheritPause: true, Hosted: true},
		{Name: "free", Scale: 0.5, Hosted: true},
		{Name: "called", Scale: 0.5, InheritPause: true},
	}}
	for events, want := range map[string]string{ // ages after 36 calls
		"":                                       "18 9 9 9",
		"p.pause":                                "0 0 9 0",
		"p.scale=0":                              "0 0 0 0",
		"scale=2":                                "36 18 18 18",
		"free.host-leave":                        "18 9 0 9",
		"heir.pause heir.host-leave heir.resume": "18 0 9 9",
		"heir.scale=20":                          "18 144 9 9",
		"p.age=100 heir.debug-pause":             "118 0 9 9",
		"debug-pause free.debug-step":            "0 0 1 0",
	} {
		r := start(t, "statement", clock.Cast{Machines: []clock.Machine{parent}})
		r.run(frame, events)
		row := r.repeat(frame, 35)
		got := fmt.Sprint(r.cell(row, "p.age"), r.cell(row, "heir.age"), r.cell(row, "free.age"), r.cell(row, "called.age"))
		assert.Equal(t, want, got, events)
	}
}

func TestStatementTimer(t *testing.T) {
	r := start(t, "statement", clock.Cast{Machines: []clock.Machine{{Name: "m", Scale: 1}}})
	for _, c := range []struct {
		event      string
		timer, age float64
	}{
		{"timer-resume", 0, 1},
		{"timer-start", 1, 2},
		{"resume", 2, 3},
		{"timer-pause", 2, 4},
		{"timer-resume", 3, 5},
		{"change-state", 1, 1},
		{"timer=9", 10, 2},
		{"timer-stop", 0, 3},
		{"change-state", 0, 1},
	} {
		row := r.run(frame, "m."+c.event)
		assert.InDelta(t, c.timer, r.cell(row, "m.timer"), 0, c.event)
		assert.InDelta(t, c.age, r.cell(row, "m.age"), 0, c.event)
	}
}
