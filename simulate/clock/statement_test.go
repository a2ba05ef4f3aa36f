package clock_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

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
		"p.host-leave free.debug-step":           "0 0 0 0",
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

func TestEveryMachinesDropsCount(t *testing.T) {
	child := clock.Machine{Name: "child", Scale: 9, Hosted: true}
	cast := clock.Cast{Machines: []clock.Machine{{Name: "first", Scale: 1}, {Name: "second", Scale: 11, Children: []clock.Machine{child}}}}
	row := start(t, "statement", cast).run(frame, "first.pause")
	assert.EqualValues(t, 3+8, row.Dropped, "second drops 3, and child 1 in each of its 8 calls")
	assert.InDelta(t, 11.0/60, row.Lost, 1e-12)
	assert.Equal(t, clock.Overload{Machine: "second", Owed: 11, Pace: 11, Scale: 11, IsByScale: true}, row.Overload)
}

func withStates(scale float64, states ...clock.State) clock.Cast {
	return clock.Cast{Machines: []clock.Machine{{Name: "m", Scale: scale, States: states}}}
}

// stateOf returns the state, the age and the timer of the machine m, which is the only one.
func stateOf(r *rig, row *clock.Row) string {
	return fmt.Sprint(row.Extra[len(row.Extra)-1].Text, " ", r.cell(row, "m.age"), r.cell(row, "m.timer"))
}

func TestAStateEndsByItsAge(t *testing.T) {
	for scale, frames := range map[float64]int{1: 18, 0.5: 36} {
		r := start(t, "statement", withStates(scale, clock.State{Name: "Attack", After: 18, Next: "Idle"}, clock.State{Name: "Idle"}))
		assert.Equal(t, "Attack 17 0", stateOf(r, r.repeat(frame, frames-1)))
		assert.Equal(t, "Idle 0 0", stateOf(r, r.run(frame, "")))
	}
}

func TestEachStateHasItsOwnTimer(t *testing.T) {
	r := start(t, "statement", withStates(1, clock.State{Name: "A", AfterTimer: 2, Next: "B", StartsTimer: true}, clock.State{Name: "B"}))
	for _, c := range [][2]string{
		{"m.timer-pause", "A 1 0"},
		{"m.timer-resume", "A 2 1"},
		{"", "B 0 0"},
		{"", "B 1 0"},
		{"m.timer-start", "B 2 1"},
		{"m.change-state=A", "A 1 1"},
		{"", "B 0 0"},
		{"", "B 1 1"}, // it was enabled, so it runs again
		{"m.change-state", "B 1 1"},
		{"m.change-state=A m.timer-stop m.timer=5", "B 0 0"},
	} {
		assert.Equal(t, c[1], stateOf(r, r.run(frame, c[0])), c[0])
	}
	_, err := r.model.ParseEvent("m.change-state=C", withStates(1, clock.State{Name: "A"}))
	assert.ErrorContains(t, err, `the machine "m" has no state "C"; its states are A`)
}

func TestManyUpdatesInACallEndStatesAsSingleOnesDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := []string{"A", "B", "C", "D"}
		var states []clock.State
		for _, name := range names {
			states = append(states, clock.State{
				Name:        name,
				After:       rapid.Int64Range(0, 5).Draw(t, "after"),
				AfterTimer:  rapid.Int64Range(0, 5).Draw(t, "afterTimer"),
				Next:        rapid.SampledFrom(names).Draw(t, "next"),
				StartsTimer: rapid.Bool().Draw(t, "timer"),
			})
		}
		updates := rapid.IntRange(1, 200).Draw(t, "updates")
		atOnce := start(t, "statement maxUpdatesPerCall=200", withStates(float64(updates), states...))
		singly := start(t, "statement", withStates(1, states...))
		for range 2 {
			require.Equal(t, stateOf(singly, singly.repeat(frame, updates)), stateOf(atOnce, atOnce.run(frame, "")))
		}
	})
}
