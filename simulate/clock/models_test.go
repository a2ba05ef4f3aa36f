package clock_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

func TestUnityReproducesItsManual(t *testing.T) {
	r := start(t, "unity", clock.Cast{})
	for _, want := range reference(t, "unity-manual.csv") {
		row := r.run(number(t, want["unscaledDeltaTime"]), "")
		assert.Equal(t, strings.Join([]string{want["unscaledTime"], want["time"], want["unscaledDeltaTime"], want["deltaTime"]}, " "),
			fmt.Sprintf("%.3f %.3f %.3f %.3f", row.RealTime, row.GameTime, row.RealDt, row.GameDt))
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
		assert.Equal(t, c.want, fmt.Sprintf("real %.3f game %.3f steps %d smooth %.3f lost %.3f", row.RealTime, row.GameTime, row.Steps, r.cell(row, "smooth_dt"), row.Lost))
	}
	settings := schema.ModelValues("unity", nil)
	_, err := settings.Set("maximumDeltaTime", "0.01")
	require.NoError(t, err)
	_, err = clock.Models()[1].New(settings, clock.Cast{})
	assert.ErrorContains(t, err, "below fixedDeltaTime")
}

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
	r := start(t, "wyrd", clock.Cast{})
	assert.Equal(t, "2e-07 2e-07", fmt.Sprint(r.run(3e-7, "scale=0.5").GameDt, r.run(5e-7, "").GameDt), "halves round to even")
}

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

func TestStatementMachines(t *testing.T) {
	child := func(name string, inherit, hosted bool) clock.Machine {
		return clock.Machine{Name: name, Scale: 0.5, InheritPause: inherit, Hosted: hosted}
	}
	cast := clock.Cast{Machines: []clock.Machine{{Name: "p", Scale: 0.5, Children: []clock.Machine{
		child("heir", true, true), child("free", false, true), child("called", true, false),
	}}}}
	for events, want := range map[string]string{ // ages after 36 calls
		"": "18 9 9 9", "p.pause": "0 0 9 0", "p.scale=0": "0 0 0 0", "scale=2": "36 18 18 18", "free.host-leave": "18 9 0 9",
		"heir.pause heir.host-leave heir.resume": "18 0 9 9", "heir.scale=20": "18 144 9 9", "p.age=100 heir.debug-pause": "118 0 9 9",
		"debug-pause free.debug-step": "0 0 1 0",
	} {
		r := start(t, "statement", cast)
		row := r.run(frame, events)
		for range 35 {
			row = r.run(frame, "")
		}
		assert.Equal(t, want, fmt.Sprint(r.cell(row, "p.age"), r.cell(row, "heir.age"), r.cell(row, "free.age"), r.cell(row, "called.age")), events)
	}
}

func TestStatementTimer(t *testing.T) {
	r := start(t, "statement", clock.Cast{Machines: []clock.Machine{{Name: "m", Scale: 1}}})
	for step := range strings.SplitSeq("timer-resume 0 1, timer-start 1 2, resume 2 3, timer-pause 2 4, timer-resume 3 5, change-state 1 1, timer=9 10 2, timer-stop 0 3, change-state 0 1", ", ") {
		event, want, _ := strings.Cut(step, " ")
		row := r.run(frame, "m."+event)
		assert.Equal(t, want, fmt.Sprint(r.cell(row, "m.timer"), r.cell(row, "m.age")), event)
	}
}

func TestSystemsAndScripts(t *testing.T) {
	var cast clock.Cast
	for _, pause := range []string{"normal", "always", "whenPaused"} {
		cast.Scripts = append(cast.Scripts, clock.Script{Name: pause, Pause: pause})
		for _, phase := range []string{"update", "fixed", "render"} {
			cast.Systems = append(cast.Systems, clock.System{Name: phase + "-" + pause, Phase: phase, Pause: pause})
		}
	}
	r := start(t, "aego fixedHz=50", cast)
	got := map[string]string{}
	for _, events := range []string{"scale=0.5", "pause", "step-fixed", "step-frame"} {
		row := r.run(0.08, events)
		for _, c := range r.Columns() {
			got[c.Name()] += fmt.Sprint(" ", r.cell(row, c.Name()))
		}
	}
	for name, want := range map[string]string{ // running, paused, step-fixed, step-frame
		"update-normal.runs": " 1 0 0 1", "update-always.runs": " 1 1 1 1", "update-whenPaused.runs": " 0 1 1 0", "update-always.dt": " 0.04 0 0 0.04",
		"fixed-always.runs": " 2 0 1 1", "fixed-normal.dt": " 0.02 0 0.02 0.02", "fixed-whenPaused.runs": " 0 0 0 0", "render-whenPaused.runs": " 1 1 1 1",
		"whenPaused.runs": " 0 1 1 0", "whenPaused.fixed_runs": " 2 0 1 1", "normal.dt": " 0.03999999910593033 0 0 0.03999999910593033",
		"always.dt": strings.Repeat(" 0.07999999821186066", 4),
	} {
		assert.Equal(t, want, got[name], name)
	}
}

func coroutine(t *testing.T, spec string, first int64, yields string) *rig {
	c := clock.Coroutine{Name: "c", Start: first}
	for text := range strings.FieldsSeq(yields) {
		y, err := clock.ParseYield(text)
		require.NoError(t, err)
		c.Yields = append(c.Yields, y)
	}
	return start(t, spec, clock.Cast{Coroutines: []clock.Coroutine{c}})
}

func (r *rig) wakes() string {
	var frames []string
	for _, w := range clock.Wakes(r.Clock) {
		if w.Frame > 0 {
			frames = append(frames, fmt.Sprint(w.Frame))
		}
	}
	return strings.Join(frames, " ")
}

func TestWakesMatchTheEngines(t *testing.T) {
	specs := engineSpecs(t)
	for _, want := range reference(t, "engine/waits.tsv") {
		r := coroutine(t, specs[want["file"]], int64(number(t, want["start"])), want["yields"])
		for _, row := range reference(t, "engine/clock/"+want["file"]) {
			r.run(number(t, row["wall_dt"]), row["event"])
		}
		assert.Equal(t, want["wake_frames"], r.wakes(), want)
	}
}

func TestWaits(t *testing.T) {
	for yields, want := range map[string]string{ // frames of 1/16 s with two steps each, paused from the 7th
		"frames(1) frames(2) wait(0)": "2 4 5", "fixed(1) fixed(1) fixed(1)": "2 3 3", "wait(0.125) wait(0.125)": "2 4",
		"wait(1)": "", "waitUnscaled(0.5) waitUnscaled(0)": "8",
	} {
		r := coroutine(t, "aego fixedHz=32", 1, yields)
		for i := range 12 {
			r.run(0.0625, map[int]string{6: "pause"}[i])
		}
		assert.Equal(t, want, r.wakes(), yields)
	}
}
