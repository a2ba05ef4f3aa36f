package clock_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/clock"
)

// engineSpecs returns the settings that each of the engine's reference files was made with.
func engineSpecs(t *testing.T) map[string]string {
	specs := map[string]string{}
	for _, s := range reference(t, "engine/clock/settings.tsv") {
		specs[s["file"]] = fmt.Sprintf("aego fixedHz=%s maxFrameDelta=%s maxFixedSteps=%s",
			s["fixedHz"], s["maxFrameDelta"], s["maxFixedSteps"])
	}
	return specs
}

func TestAegoMatchesTheEngineBitForBit(t *testing.T) {
	for file, spec := range engineSpecs(t) {
		r := start(t, spec, clock.Cast{})
		for _, want := range reference(t, "engine/clock/"+file) {
			row := r.run(number(t, want["wall_dt"]), want["event"])
			for key, got := range map[string]float64{
				"real_dt": row.RealDt, "real_time": row.RealTime,
				"game_dt": row.GameDt, "game_time": row.GameTime,
				"steps": float64(row.Steps), "tick": float64(row.Tick), "dropped": float64(row.Dropped),
				"fixed_time": row.FixedTime, "alpha": row.Alpha, "scale": row.Scale,
			} {
				require.InDelta(t, number(t, want[key]), got, 0, "%s of frame %d in %s", key, row.Frame, file)
			}
			require.Equal(t, want["paused"], strconv.FormatBool(row.Paused))
			require.Equal(t, want["update"], strconv.FormatBool(row.Update))
		}
	}
}

func TestAegoStall(t *testing.T) {
	row := start(t, "aego", clock.Cast{}).run(1, "")
	assert.Equal(t, "0.1 4 2 0.9", fmt.Sprint(row.RealDt, row.Steps, row.Dropped, row.Clamped))
}

func TestAegoOwesASecondStepAtExactlyTwo(t *testing.T) {
	for wall, want := range map[float64]int64{0.2475: 1, 0.2499: 1, 0.25: 2} {
		assert.Equal(t, want, start(t, "aego fixedHz=8 maxFrameDelta=1", clock.Cast{}).run(wall, "").Steps, wall)
	}
}

func TestAegoCountsATickTwiceAtAnExactMultiple(t *testing.T) {
	r := start(t, "aego fixedHz=10 maxFrameDelta=1 maxFixedSteps=2", clock.Cast{})
	row := r.run(0.5, "")
	assert.EqualValues(t, 3, row.Dropped)
	assert.InDelta(t, 1, row.Alpha, 1e-12)
	assert.InDelta(t, 0.2, row.Lost, 1e-12, "one of the three runs after all")
	assert.EqualValues(t, 2, r.run(0.1, "").Steps)
}

func TestUnderAMicrosecondIsNotLost(t *testing.T) {
	r := start(t, "aego maxFixedSteps=8", clock.Cast{})
	assert.Zero(t, r.run(0.1000009, "").Lost)
	assert.InDelta(t, 1.1e-6, r.run(0.1000011, "").Lost, 1e-12)
}

func TestAegoStepping(t *testing.T) {
	r := start(t, "aego fixedHz=10 maxFrameDelta=1", clock.Cast{})
	for _, c := range []struct {
		wall         float64
		events, want string // game delta, steps, alpha, update, game time
	}{
		{0.5, "pause step-frame", "0.10 1 0.0 true 0.10"},
		{0.06, "resume step-fixed", "0.06 0 0.6 true 0.16"},
		{0.5, "pause", "0.00 0 0.6 false 0.16"},
		{0.5, "step-frame step-fixed", "0.00 1 0.6 false 0.26"},
		{0.5, "step-fixed step-frame", "0.06 1 0.2 true 0.32"},
		{0.5, "", "0.00 0 0.2 false 0.32"},
		{0.5, "step-frame pause scale=0.5", "0.00 0 0.2 false 0.32"},
		{0.2, "resume", "0.10 1 0.2 true 0.42"},
	} {
		row := r.run(c.wall, c.events)
		got := fmt.Sprintf("%.2f %d %.1f %t %.2f", row.GameDt, row.Steps, row.Alpha, row.Update, row.GameTime)
		assert.Equal(t, c.want, got, c.events)
	}
}

func TestStepFrameRepeatsTheLastGameDeltaAboveZero(t *testing.T) {
	r := start(t, "aego", clock.Cast{})
	r.run(0.08, "scale=0.5")
	r.run(0.07, "scale=0")
	assert.InDelta(t, 0.04, r.run(0.01, "pause scale=2 step-frame").GameDt, 0)
}

func TestStepFrameRunsOneStepAtMostAndKeepsTheFraction(t *testing.T) {
	r := start(t, "aego fixedHz=8 maxFrameDelta=1", clock.Cast{})
	r.run(3.25/8, "")
	row := r.run(frame, "pause step-frame")
	assert.Equal(t, "1 0 0.5", fmt.Sprint(row.Steps, row.Dropped, row.Alpha))
}

func TestStepFrameEarnsAStepThatItIsJustShortOf(t *testing.T) {
	for wall, want := range map[float64]int64{0.05 - 2e-10: 1, 0.05 - 2e-9: 0} {
		r := start(t, "aego fixedHz=10", clock.Cast{})
		r.run(wall, "")
		assert.Equal(t, want, r.run(frame, "pause step-frame").Steps, wall)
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
	got := map[string][]float64{}
	for _, events := range []string{"scale=0.5", "pause", "step-fixed", "step-frame"} {
		row := r.run(0.08, events)
		for _, c := range r.Columns() {
			got[c.Name()] = append(got[c.Name()], r.cell(row, c.Name()))
		}
	}
	gameDt := float64(float32(0.04))
	realDt := float64(float32(0.08))
	for name, want := range map[string][]float64{ // running, paused, step-fixed, step-frame
		"update-normal.runs":     {1, 0, 0, 1},
		"update-always.runs":     {1, 1, 1, 1},
		"update-whenPaused.runs": {0, 1, 1, 0},
		"update-always.dt":       {0.04, 0, 0, 0.04},
		"fixed-always.runs":      {2, 0, 1, 1},
		"fixed-normal.dt":        {0.02, 0, 0.02, 0.02},
		"fixed-whenPaused.runs":  {0, 0, 0, 0},
		"render-whenPaused.runs": {1, 1, 1, 1},
		"whenPaused.runs":        {0, 1, 1, 0},
		"whenPaused.fixed_runs":  {2, 0, 1, 1},
		"normal.dt":              {gameDt, 0, 0, gameDt},
		"always.dt":              {realDt, realDt, realDt, realDt},
	} {
		assert.Equal(t, want, got[name], name)
	}
}

// coroutine starts a clock with one coroutine, which first yields in the given frame.
func coroutine(t *testing.T, spec string, first int64, yields string) *rig {
	c := clock.Coroutine{Name: "c", Start: first}
	for text := range strings.FieldsSeq(yields) {
		y, err := clock.ParseYield(text)
		require.NoError(t, err)
		c.Yields = append(c.Yields, y)
	}
	return start(t, spec, clock.Cast{Coroutines: []clock.Coroutine{c}})
}

// wakes lists the frames in which yields have ended.
func (r *rig) wakes() string {
	var frames []string
	for _, w := range r.Wakes() {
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
	const twoSteps = 1.0 / 16
	for yields, want := range map[string]string{ // paused from the 7th frame
		"frames(1) frames(2) wait(0)":       "2 4 5",
		"fixed(1) fixed(1) fixed(1)":        "2 3 3",
		"wait(0.125) wait(0.125)":           "2 4",
		"wait(1)":                           "",
		"waitUnscaled(0.5) waitUnscaled(0)": "8",
	} {
		r := coroutine(t, "aego fixedHz=32", 1, yields)
		r.repeat(twoSteps, 6)
		r.run(twoSteps, "pause")
		r.repeat(twoSteps, 5)
		assert.Equal(t, want, r.wakes(), yields)
	}
}

func TestAWaitSumsDeltasThatAreRoundedToFloat32(t *testing.T) {
	// As a float32, 0.02 is a little less, so 25 of them fall short of 0.5.
	r := coroutine(t, "aego", 1, "wait(0.5)")
	r.repeat(0.02, 30)
	assert.Equal(t, "26", r.wakes())
}

func TestTheWokeColumnHoldsTheYieldsOfItsFrame(t *testing.T) {
	r := coroutine(t, "aego fixedHz=48", 1, "fixed(1) fixed(1) frames(1)")
	var woke []string
	for range 4 {
		row := r.run(1.0/16, "")
		woke = append(woke, row.Extra[0].Text)
	}
	assert.Equal(t, []string{"", "fixed(1) fixed(1)", "frames(1)", ""}, woke)
}
