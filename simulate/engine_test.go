package simulate_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/simulate/tune"
)

// vsynced returns an engine of 120 frames on a 60 Hz display.
func vsynced(extra func(int, string) float64) *toyEngine {
	return &toyEngine{frames: 120, refresh: 60, accumulator: 0.007, extra: extra}
}

func onlyEpisode(t *testing.T, text string) simulate.Episode {
	t.Helper()
	episodes := resultOf(t, simulate.Config{}, open(t, text, 0)).Episodes
	require.Len(t, episodes, 1)
	return episodes[0]
}

func TestReplayedStepsAreTheRecordedOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The odd figures keep the accumulator off a whole step, where the trace's rounding would decide.
		works := rapid.SliceOfN(rapid.IntRange(0, 130), 1, 9).Draw(t, "works")
		pause := rapid.IntRange(0, 80).Draw(t, "pause")
		engine := &toyEngine{
			frames:         60,
			accumulator:    (float64(rapid.IntRange(0, 15).Draw(t, "start")) + 0.137) / 1e3,
			isPaused:       func(frame int) bool { return pause <= frame && frame < pause+7 },
			hasSecondWorld: rapid.Bool().Draw(t, "second world"),
			extra: func(frame int, zone string) float64 {
				if zone != "engine.present" {
					return 0
				}
				return float64(works[frame%len(works)]) / 1e3
			},
		}
		config := simulate.Config{
			Skip:         rapid.SampledFrom([]float64{0, 0.1}).Draw(t, "skip"),
			MeasuredCost: rapid.Bool().Draw(t, "measured"),
		}
		result, rows := rowsOf(t, config, engine.run(), 0)
		for _, row := range rows {
			require.Equal(t, row.RecordedSteps, row.Steps, "frame %d", row.Frame)
			require.Equal(t, firstEngineFrame+row.Frame-1, row.EngineFrame)
			require.InDelta(t, engine.walls[row.Frame-1], row.WallDt, 1e-8)
		}
		assert.EqualValues(t, len(rows), result.Summary.StepsMatched)
		assert.EqualValues(t, len(rows), result.Summary.StepsCompared)
		assert.InDelta(t, 0.001, result.Summary.StepCost, 1e-8)
		assert.Empty(t, result.Warnings)
	})
}

func TestAMeasuredCostAnswersWhatIf(t *testing.T) {
	heavy := during(0, 999, "physics.step", 0.018)
	for _, refresh := range []float64{0, 60, 144} {
		recorded := (&toyEngine{frames: 200, refresh: refresh, accumulator: 0.007, extra: heavy}).run()
		for spec, engine := range map[string]*toyEngine{
			"aego maxFixedSteps=6": {maxSteps: 6},
			"aego maxFixedSteps=2": {maxSteps: 2},
			"aego fixedHz=30":      {hz: 30},
		} {
			engine.frames = 200
			engine.refresh = refresh
			engine.accumulator = 0.007
			engine.extra = heavy
			config := configure(t, spec)
			truly := resultOf(t, config, open(t, engine.run(), 0)).Summary
			config.MeasuredCost = true
			predicted := resultOf(t, config, open(t, recorded, 0)).Summary
			assert.InEpsilon(t, truly.AvgFPS, predicted.AvgFPS, 0.05, "%s at %g Hz", spec, refresh)
			assert.InDelta(t, truly.LostTime, predicted.LostTime, 0.02*truly.WallTime, "%s at %g Hz", spec, refresh)
		}
	}
}

func TestAMeasuredCostNeedsTimedSteps(t *testing.T) {
	for _, frames := range []string{"60fps*9", framesAlone(vsynced(nil).run())} {
		err := simulate.Replay(open(t, frames, 0), newRun(t, simulate.Config{MeasuredCost: true}))
		assert.ErrorContains(t, err, "needs the engine's own trace")
	}
	_, err := simulate.NewRun(simulate.Config{MeasuredCost: true, StepCost: 0.001})
	assert.ErrorContains(t, err, "choose one")
}

func TestOtherSettingsAreNoticed(t *testing.T) {
	text := (&toyEngine{frames: 120, refresh: 60, hz: 50}).run()
	result := resultOf(t, simulate.Config{}, open(t, text, 0))
	require.Len(t, result.Warnings, 1)
	assert.Contains(t, result.Warnings[0], "recorded under other settings or another time scale")
	assert.Empty(t, resultOf(t, configure(t, "aego fixedHz=50"), open(t, text, 0)).Warnings)
	assert.Zero(t, resultOf(t, configure(t, "unity"), open(t, text, 0)).Summary.StepsCompared)
}

func TestALoadDuringAPauseLosesNothing(t *testing.T) {
	engine := vsynced(during(50, 50, noZone, 0.4))
	engine.isPaused = func(frame int) bool { return 40 <= frame && frame <= 60 }
	result := resultOf(t, simulate.Config{}, open(t, engine.run(), 0))
	assert.Zero(t, result.Summary.LostTime)
	assert.Empty(t, result.Episodes)

	// The clock gets a frame's length in the next, so a load in the last paused frame does count.
	engine = vsynced(during(60, 60, noZone, 0.4))
	engine.isPaused = func(frame int) bool { return 40 <= frame && frame <= 60 }
	assert.Equal(t, "hitch", onlyEpisode(t, engine.run()).Kind)
}

func TestTheCauseIsTheInnermostZone(t *testing.T) {
	for zone, want := range map[string]simulate.Cause{
		"script.update":  {Name: "script.update", Time: 0.181, Detail: "0.181 s of the frame was in script.update, which usually takes 1 ms."},
		"physics.step":   {Name: "physics.step", Time: 0.1808, Detail: "in physics.step, which usually takes 0.8 ms."},
		"engine.present": {Name: "engine.present", Time: 0.184, Detail: "usually takes 4 ms"},
		noZone:           {Name: "outside any zone", Time: 0.18, Detail: "0.18 s of the frame lay outside any zone"},
		"engine.swap":    {Detail: "No zone stands out; 0.191 s of the frame was in engine.swap, waiting for the display."},
	} {
		e := onlyEpisode(t, vsynced(during(50, 50, zone, 0.18)).run())
		assert.EqualValues(t, 51, e.WorstFrame)
		assert.EqualValues(t, firstEngineFrame+50, e.WorstEngineFrame)
		assert.Equal(t, "hitch", e.Kind)
		assert.Equal(t, want.Name, e.Cause.Name)
		assert.InDelta(t, want.Time, e.Cause.Time, 1e-6, zone)
		assert.Contains(t, e.Cause.Detail, want.Detail)
	}
}

func TestAFindingNamesTheEngineFrameAndTheCause(t *testing.T) {
	text := strings.ReplaceAll(vsynced(during(50, 50, "script.update", 0.18)).run(), `"gc":0`, `"gc":1`)
	findingsCase{pattern: text, spec: "aego", kinds: "hitch", set: "maxFixedSteps=6",
		says: "Frame 51 (engine frame 751) took 0.2 s, and the game lost 0.133 s of simulation time. " +
			"0.181 s of the frame was in script.update, which usually takes 1 ms. 1 GC cycle ended in the frame."}.check(t)
}

func TestHeavyStepsAreASpiralThatNoLimitMends(t *testing.T) {
	// They fill most of the trace, so the median of all frames would make them look usual.
	text := vsynced(during(20, 999, "physics.step", 0.018)).run()
	result := findingsCase{pattern: text, spec: "aego", kinds: "spiral", says: "A step costs 19 ms but simulates only 16.7 ms"}.check(t)
	assert.Equal(t, "physics.step", result.Episodes[0].Cause.Name)
	assert.InDelta(t, 0.019, result.Episodes[0].StepCost, 1e-8)
	assert.InDelta(t, 0.0008, result.Episodes[0].Cause.Zones[0].Typical, 1e-8)

	recording, err := tune.Record(open(t, text, 0))
	require.NoError(t, err)
	for hz, fits := range map[float64]bool{60: false, 30: true} {
		tuning, err := tune.Search(simulate.Config{}, []*tune.Recording{recording}, simulate.Budget{}, []float64{hz})
		require.NoError(t, err)
		assert.Equal(t, fits, tuning.Fits, "%g Hz", hz)
		assert.Empty(t, tuning.After[0].Warnings)
		if !fits {
			assert.Contains(t, tuning.Why, strings.TrimPrefix(result.Findings[0].Advice, "No limit helps."), "one adviser serves both")
		}
	}
}

func TestASlowScriptIsNoSpiral(t *testing.T) {
	e := onlyEpisode(t, vsynced(during(20, 80, "script.update", 0.07)).run())
	assert.Equal(t, "slow", e.Kind)
	assert.Equal(t, "script.update", e.Cause.Name)
}

// framesAlone takes the zones out of a trace.
func framesAlone(text string) string {
	return regexp.MustCompile(`\{"name":"(phase|physics|script|engine)\.[^}]*\},\n`).ReplaceAllString(text, "")
}

func TestAnEngineTraceOfAnotherShapeStillReads(t *testing.T) {
	whole := vsynced(during(50, 50, "script.update", 0.18)).run()
	cut, _, _ := strings.Cut(whole, "frame 781")
	late := strings.Replace(whole, "[", "["+strings.Repeat(`{"name":"thread_name","ph":"M","pid":1,"tid":1},`, 30_000), 1)
	noArgs := regexp.MustCompile(`,"args":\{[^}]*\}`).ReplaceAllString(whole, "")
	for name, c := range map[string]struct {
		text, cause, warning string
		frames, compared     int64
	}{
		"frames alone":      {text: framesAlone(whole), frames: 119, compared: 119},
		"no args":           {text: noArgs, cause: "script.update", frames: 119, compared: 119},
		"neither":           {text: framesAlone(noArgs), frames: 119},
		"unknown zones":     {text: strings.ReplaceAll(whole, "script.update", "mod.think"), cause: "mod.think", frames: 119, compared: 119},
		"two joined":        {text: whole + whole, cause: "script.update", frames: 238, compared: 238},
		"cut short":         {text: cut, cause: "script.update", frames: 79, compared: 79, warning: "cut short"},
		"frames come late":  {text: late, cause: "script.update", frames: 119, compared: 119},
		"a zone with no ts": {text: strings.Replace(whole, `"ts":`, `"at":`, 1), cause: "script.update", frames: 119, compared: 119},
	} {
		result := resultOf(t, simulate.Config{}, open(t, c.text, 0))
		assert.Equal(t, c.frames, result.Summary.Frames, name)
		assert.Equal(t, c.compared, result.Summary.StepsCompared, name)
		assert.Equal(t, c.compared, result.Summary.StepsMatched, name)
		said := result.Warnings
		for _, doubt := range result.Doubts {
			said = append(said, doubt.Message)
		}
		assert.Equal(t, c.warning != "", len(said) > 0, name)
		assert.Contains(t, strings.Join(said, " "), c.warning, name)
		if cause := result.Episodes[0].Cause; c.cause == "" {
			assert.Nil(t, cause, name)
		} else {
			assert.Equal(t, c.cause, cause.Name, name)
		}
	}
}

func TestAnEngineTraceCutAnywhereIsInDoubtOrRefused(t *testing.T) {
	whole := vsynced(during(50, 50, "script.update", 0.18)).run()
	var zipped strings.Builder
	w := gzip.NewWriter(&zipped)
	_, err := io.WriteString(w, whole)
	require.NoError(t, err)
	require.NoError(t, w.Close())

	const cuts = 40
	for name, file := range map[string]string{"plain": whole, "gzip": zipped.String()} {
		for cut := 1; cut < cuts; cut++ {
			run := newRun(t, simulate.Config{})
			tr, err := trace.Open(strings.NewReader(file[:len(file)*cut/cuts]), trace.Options{Name: name})
			if err == nil {
				err = simulate.Replay(tr, run)
			}
			if err != nil {
				assert.Less(t, cut, cuts/4, "%s is refused, though it has frames: %v", name, err)
				continue
			}
			result := run.Result()
			require.Len(t, result.Doubts, 1, name)
			assert.Equal(t, "partial", result.Doubts[0].Kind, name)
			assert.Equal(t, result.Summary.StepsCompared, result.Summary.StepsMatched, name)
		}
	}
}

func TestASpiralsWorstFrameIsExplainedByItsOwnCause(t *testing.T) {
	engine := vsynced(func(frame int, zone string) float64 {
		return during(0, 999, "physics.step", 0.019)(frame, zone) + during(60, 60, "script.update", 0.5)(frame, zone)
	})
	e := onlyEpisode(t, engine.run())
	assert.Equal(t, "spiral", e.Kind)
	assert.Equal(t, "script.update", e.Cause.Name)
	assert.Contains(t, e.Cause.Detail, "in physics.step.")
}

func TestLostZonesAreNoPause(t *testing.T) {
	engine := &toyEngine{frames: 60, refresh: 144, isPaused: func(frame int) bool { return frame == 30 }}
	text := strings.ReplaceAll(engine.run(), `"gc":0`, `"dropped":3`)
	_, rows := rowsOf(t, simulate.Config{}, text, 0)
	for _, row := range rows {
		assert.False(t, row.Paused)
	}
}

func TestASideIsNamedOnlyIfItFillsTheFrame(t *testing.T) {
	const header = "Application,ProcessID,SwapChainAddress,FrameTime,CPUBusy,GPUBusy\n"
	calm := strings.Repeat("game.exe,7,0x1,16.7,5,9\n", 70_000) // more than a batch
	for row, want := range map[string]simulate.Cause{
		"60,57,9": {Name: "cpu", Time: 0.057, Detail: "The CPU was busy for 57 ms of the frame, and the GPU for 9 ms."},
		"60,5,55": {Name: "gpu", Time: 0.055, Detail: "The GPU was busy for 55 ms of the frame, and the CPU for 5 ms."},
		"60,5,20": {Detail: "The GPU was busy for 20 ms of the frame, and the CPU for 5 ms, which does not explain its length."},
	} {
		e := onlyEpisode(t, header+calm+"game.exe,7,0x1,"+row+"\n"+calm)
		assert.Equal(t, want.Name, e.Cause.Name)
		assert.InDelta(t, want.Time, e.Cause.Time, 1e-6)
		assert.Equal(t, want.Detail, e.Cause.Detail)
	}
	assert.Nil(t, onlyEpisode(t, "60fps*30 60ms 60fps*30").Cause)
}

func TestTheEnginesOwnTraces(t *testing.T) {
	replayed := func(name string, config simulate.Config) simulate.Result {
		file, err := os.Open("../../shared/data/engine/traces/" + name + ".json.gz")
		if err != nil {
			t.Skip("no reference data")
		}
		defer func() { require.NoError(t, file.Close()) }()
		tr, err := trace.Open(file, trace.Options{Name: name})
		require.NoError(t, err)
		run := newRun(t, config)
		run.Sink = func(r *clock.Row) error {
			assert.Equal(t, r.RecordedSteps, r.Steps, "%s, frame %d", name, r.Frame)
			return nil
		}
		require.NoError(t, simulate.Replay(tr, run))
		return run.Result()
	}
	for name, causes := range map[string][2]string{
		"script-hitch": {"script.update", "script.coroutines"},
		"mid-step":     {"script.update", "script.coroutines"},
		"gc-asset":     {"outside any zone", "engine.views_submit"},
		"heavy-steps":  {"physics.step", "physics.step"},
	} {
		recorded := replayed(name, simulate.Config{})
		assert.Equal(t, causes[0], recorded.Episodes[0].Cause.Name)
		assert.Equal(t, causes[1], replayed(name, simulate.Config{Skip: 2.7}).Episodes[0].Cause.Name)
		assert.Equal(t, recorded.Summary, replayed(name, simulate.Config{MeasuredCost: true}).Summary)
	}
	assert.Equal(t, "spiral", replayed("heavy-steps", simulate.Config{}).Findings[0].Kind)
	assert.Zero(t, replayed("paused", simulate.Config{}).Summary.LostTime)
}

func FuzzEngineTrace(f *testing.F) {
	whole := (&toyEngine{frames: 6, refresh: 60, extra: during(3, 3, "script.update", 0.2)}).run()
	f.Add(whole, true)
	f.Add(strings.ReplaceAll(whole, `"dur":800.000`, `"dur":1e400`), true)
	f.Add(strings.ReplaceAll(whole, `"lastTick":70`, `"lastTick":99999999999999970`), false)
	f.Fuzz(func(t *testing.T, text string, isMeasured bool) {
		tr, err := trace.Open(strings.NewReader(text), trace.Options{Format: "aego"})
		if err != nil {
			return
		}
		run := newRun(t, simulate.Config{MeasuredCost: isMeasured})
		if simulate.Replay(tr, run) != nil {
			return
		}
		_, err = json.Marshal(run.Result()) // which fails on a figure that is no number
		require.NoError(t, err)
	})
}

func TestAFrameLimiterAbsorbsOtherSteps(t *testing.T) {
	text := (&toyEngine{frames: 90, limiter: 30, accumulator: 0.007}).run()
	for _, spec := range []string{"aego fixedHz=30", "aego fixedHz=120 maxFixedSteps=8"} {
		config := configure(t, spec)
		config.MeasuredCost = true
		result := resultOf(t, config, open(t, text, 0))
		assert.InDelta(t, 30, result.Summary.AvgFPS, 0.001, spec)
		assert.Empty(t, result.Warnings, "other steps were asked for")
	}
}

func TestNoHigherCapIsAdvisedForStepsThatAreCostlyJustThen(t *testing.T) {
	burst := resultOf(t, simulate.Config{}, open(t, vsynced(during(50, 52, "physics.step", 0.06)).run(), 0))
	require.Positive(t, burst.Summary.Dropped)
	assert.Empty(t, burst.Findings[0].Set)

	once := resultOf(t, simulate.Config{}, open(t, vsynced(during(50, 50, "physics.step", 0.2)).run(), 0))
	assert.Equal(t, map[string]float64{"maxFixedSteps": 6}, once.Findings[0].Set)
}

func TestStepsThatHoldFramesRightAtTheLimitAreOneEpisode(t *testing.T) {
	engine := vsynced(func(frame int, zone string) float64 {
		noise := float64(frame%7/4*2-1) * 2e-5
		return during(0, 999, "physics.step", 0.011)(frame, zone) + during(30, 30, "script.update", 0.18)(frame, zone) +
			during(0, 999, "engine.swap", noise)(frame, zone)
	})
	text := engine.run()
	result := resultOf(t, simulate.Config{}, open(t, text, 0))
	require.Len(t, result.Episodes, 2)
	assert.Equal(t, "low-fps", result.Episodes[1].Kind)
	assert.Contains(t, result.Findings[0].Advice, "fixedHz=50")
	followed := configure(t, "aego fixedHz=50")
	followed.MeasuredCost = true
	for _, e := range resultOf(t, followed, open(t, text, 0)).Episodes {
		assert.Contains(t, []string{"hitch", "stutter"}, e.Kind)
	}
	for _, finding := range result.Findings {
		assert.Empty(t, finding.Set, "more steps would hold the frames longer still")
	}
}

func TestEachCauseOfAHitchIsNamed(t *testing.T) {
	engine := vsynced(func(frame int, zone string) float64 {
		return during(30, 30, "script.update", 0.18)(frame, zone) + during(60, 60, "engine.present", 0.15)(frame, zone)
	})
	account := resultOf(t, simulate.Config{}, open(t, engine.run(), 0)).Findings[0].Account
	assert.Contains(t, account, "Other frames have other causes: engine.present, 0.154 s in frame 61 (engine frame 761).")
}

func TestALossThatTheEngineDidNotHaveIsDoubted(t *testing.T) {
	text := vsynced(during(50, 50, "script.update", 0.2)).run()
	text = strings.Replace(text, `"firstTick":752,"lastTick":755`, `"firstTick":0,"lastTick":0`, 1)
	warnings := resultOf(t, simulate.Config{}, open(t, text, 0)).Warnings
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "frame 51 loses time in the replay, with 4 steps where the engine recorded 0")
}

func TestAGivenCostOnTopOfRecordedStepsIsPointedOut(t *testing.T) {
	warnings := resultOf(t, simulate.Config{StepCost: 0.001}, open(t, vsynced(nil).run(), 0)).Warnings
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "--step-cost measured")
}

func TestACauseCountsTheStepsOnlyForAZoneInsideThem(t *testing.T) {
	inSteps := onlyEpisode(t, vsynced(during(20, 999, "physics.step", 0.018)).run())
	assert.Contains(t, inSteps.Cause.Detail, "The frame ran 4 steps.")

	// This frame follows a long one, so it runs 4 steps too.
	outside := onlyEpisode(t, vsynced(func(frame int, zone string) float64 {
		return during(49, 49, "script.update", 0.1)(frame, zone) + during(50, 50, "script.update", 0.3)(frame, zone)
	}).run())
	assert.Equal(t, "script.update", outside.Cause.Name)
	assert.NotContains(t, outside.Cause.Detail, "The frame ran")
}

func TestALongFrameJustBeforeAPauseIsAHitch(t *testing.T) {
	for stalled, want := range map[int]float64{49: 0.9167, 50: 0.0167} {
		engine := vsynced(during(stalled, stalled, "engine.present", 0.9))
		engine.isPaused = func(frame int) bool { return 50 <= frame && frame < 70 }
		result, rows := rowsOf(t, simulate.Config{}, engine.run(), 0)
		assert.InDelta(t, want, result.Summary.MaxRunningDt, 1e-4)
		assert.Equal(t, want > 0.1, result.Summary.Spikes == 1)
		assert.True(t, rows[stalled].Paused)
		assert.Zero(t, result.Summary.LostTime)
	}
}

func TestAFrameLimitersSleepIsNoWork(t *testing.T) {
	for _, isEditor := range []bool{false, true} {
		engine := &toyEngine{frames: 200, limiter: 60, isEditor: isEditor, accumulator: 0.007, extra: during(0, 999, "physics.step", 0.002)}
		config := configure(t, "aego fixedHz=120")
		config.MeasuredCost = true
		assert.InDelta(t, 60, resultOf(t, config, open(t, engine.run(), 0)).Summary.AvgFPS, 0.01)
	}
}

func TestAStallPastTheReachOfZonesKeepsItsZone(t *testing.T) {
	for zone, want := range map[string]string{"script.update": "script.update", "physics.step": "physics.step", noZone: "outside any zone"} {
		result := resultOf(t, simulate.Config{}, open(t, vsynced(during(50, 50, zone, 10)).run(), 0))
		require.Len(t, result.Episodes, 1)
		assert.Equal(t, want, result.Episodes[0].Cause.Name)
		assert.InDelta(t, 10, result.Episodes[0].Cause.Time, 0.02)
		assert.Zero(t, result.Summary.PausedFrames)
	}
}

func TestAHeadlessTraceIsKnownByItsSteps(t *testing.T) {
	uneven := func(frame int, zone string) float64 {
		if zone == "engine.present" {
			return -0.0039 * float64(frame/40%2)
		}
		return 0
	}
	for _, extra := range []func(int, string) float64{nil, uneven} {
		for _, hz := range []float64{30, 60, 120} {
			for _, isHeadless := range []bool{true, false} {
				engine := &toyEngine{frames: 239, hz: hz, isHeadless: isHeadless, accumulator: 0.007, extra: extra}
				result := resultOf(t, configure(t, fmt.Sprint("aego fixedHz=", hz)), open(t, engine.run(), 0))
				assert.Equal(t, isHeadless, result.Trace.Headless, "at %g Hz", hz)
				assert.Equal(t, isHeadless, math.Round(result.Summary.AvgFPS) == 60, "at %g Hz", hz)
				assert.Empty(t, result.Warnings)
			}
		}
	}
}

func TestOnlyATraceThatWaitsForNothingIsHeadless(t *testing.T) {
	limited := &toyEngine{frames: 239, hz: 144, limiter: 144, accumulator: 0.003}
	assert.False(t, open(t, limited.run(), 0).Info().Headless)
	stalled := &toyEngine{frames: 239, isHeadless: true, accumulator: 0.003, extra: during(99, 99, "script.update", 3)}
	assert.True(t, open(t, stalled.run(), 0).Info().Headless)
}
