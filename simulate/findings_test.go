package simulate_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
)

// A findingsCase is a replay, and the findings that it must give.
type findingsCase struct {
	pattern, spec string
	jitter, cost  float64
	refresh       float64
	kinds, says   string
	set           string // the settings that are advised
}

func (c findingsCase) check(t *testing.T) simulate.Result {
	t.Helper()
	config := configure(t, c.spec)
	config.StepCost = c.cost
	config.Refresh = c.refresh
	result := resultOf(t, config, open(t, c.pattern, c.jitter))
	var kinds, messages, set []string
	for _, f := range result.Findings {
		kinds = append(kinds, f.Kind)
		messages = append(messages, f.String())
		for key, value := range f.Set {
			set = append(set, fmt.Sprint(key, "=", value))
		}
		assert.NotEmpty(t, f.Frames)
		assert.LessOrEqual(t, len(f.Frames), 20)
	}
	name := fmt.Sprintf("%.60s %s", c.pattern, c.spec)
	assert.Equal(t, c.kinds, strings.Join(kinds, " "), name)
	assert.Contains(t, strings.Join(messages, " "), c.says, name)
	assert.Equal(t, c.set, strings.Join(set, " "), name)
	return result
}

// uncapped returns frames that wander by a fifth around a rate.
func uncapped(fps float64) string {
	var frames []string
	for i := range 1200 {
		frames = append(frames, fmt.Sprintf("%.3ffps", fps*(0.9+0.2*float64(i*7%11)/10)))
	}
	return strings.Join(frames, " ")
}

// noisy returns frames of so many milliseconds, each off by a normal deviation of its own.
func noisy(mean, deviation float64) string {
	random := rand.New(rand.NewPCG(1, 1))
	var frames []string
	for range 3000 {
		frames = append(frames, fmt.Sprintf("%.3fms", mean+deviation*random.NormFloat64()))
	}
	return strings.Join(frames, " ")
}

func TestNotes(t *testing.T) {
	const at60, at120 = "aego", "aego fixedHz=120 maxFixedSteps=8"
	for _, c := range []findingsCase{
		{pattern: "60fps*3000", spec: at60},
		{pattern: "60fps*3000", spec: at120},
		{pattern: "30fps*3000", spec: at60},
		{pattern: "30fps*3000", spec: at120},
		{pattern: "60fps*1000 30fps*50 60fps*1000", spec: at60},
		{pattern: "60fps*100 30fps*100 60fps*100", spec: at120},
		{pattern: "59.94fps*3000", spec: at60, kinds: "beat", says: "a step is doubled every 16.7 s"},
		{pattern: "59.94fps*3000", jitter: 0.0001, spec: at60, kinds: "beat", says: "a step is doubled every 16.7 s"},
		{pattern: "59.94fps*3000", spec: at120, kinds: "beat", says: "an extra step runs every 8.3 s"},
		{pattern: "62.9fps*3000", spec: at60, kinds: "beat", says: "a step is missed every 0.34 s"},
		{pattern: "60fps*3000", spec: "aego fixedHz=64", kinds: "beat", says: "a step is doubled every 0.25 s"},
		{pattern: "60fps*3000", jitter: 0.001, spec: at60, kinds: "jitter"},
		{pattern: "60fps*3000", jitter: 0.001, spec: at120, kinds: "jitter"},
		{pattern: strings.Repeat("16ms 17ms 17ms ", 1000), spec: at60, kinds: "jitter", says: "whole milliseconds"},
		{pattern: "50fps*3000", spec: at60, kinds: "uneven", says: "frames run 1 or 2 steps"},
		{pattern: "44fps*3000", spec: at60, kinds: "uneven", says: "frames run 1 or 2 steps"},
		{pattern: "40fps*3000", spec: at60, kinds: "uneven", says: "frames run 1 or 2 steps"},
		{pattern: uncapped(45), spec: at60, kinds: "uneven", says: "frames run 1 or 2 steps"},
		{pattern: noisy(18, 2), spec: at60, kinds: "uneven"},
		{pattern: "75fps*3000", spec: at60, kinds: "stepless", says: "20% of frames run no step"},
		{pattern: "144fps*3000", spec: at60, kinds: "stepless", says: "58% of frames run no step"},
		{pattern: uncapped(80), spec: at60, kinds: "stepless"},
	} {
		for _, f := range c.check(t).Findings {
			assert.Equal(t, "note", f.Severity)
		}
	}
}

func TestANoteIsForWhatDominates(t *testing.T) {
	for _, c := range []findingsCase{
		{pattern: "60fps*1200 144fps*2400", spec: "aego"},
		{pattern: "60fps*960 144fps*2400", spec: "aego", kinds: "stepless"},
		{pattern: "144fps*2400 50fps*1200", spec: "aego", kinds: "uneven"},
		{pattern: "144fps*600", spec: "aego 1:scale=0.5", kinds: "stepless", says: "30 steps a second at time scale 0.5, 79% of"},
		{pattern: "60fps*600", spec: "aego 1:scale=0.1", kinds: "stepless", says: "90% of frames"},
		{pattern: "144fps*600", spec: "aego 1:pause"},
		{pattern: "60fps*600", spec: "aego 1:scale=1.5", kinds: "uneven", says: "90 steps a second"},
		{pattern: "8ms*100 40ms*50 8ms*100", spec: "aego fixedHz=120 maxFixedSteps=8", kinds: "uneven", says: "In frames 101-150, at 25 fps"},
		{pattern: "12ms*100 40ms*50 12ms*100", spec: "aego", kinds: "stepless", says: "In frames 1-100, at 83.3 fps"},
		{pattern: "16.667ms*100000", spec: "aego"},
		{pattern: "60.01fps*50000", spec: "aego", kinds: "beat", says: "every 100 s"},
		{pattern: "59.94fps*600", spec: "aego"},                     // it has not drifted by a step yet
		{pattern: "8ms 60fps*30000", jitter: 0.003, spec: "aego"},   // noise that never crosses a step
		{pattern: "54.6fps*600", spec: "aego", kinds: "beat"},       // 1.099 steps a frame
		{pattern: "54.4fps*600", spec: "aego", kinds: "uneven"},     // 1.103
		{pattern: "144fps*600", spec: "statement targetFps=144"},    // its steps follow the frames
		{pattern: "144fps*600", spec: "unity captureFramerate=144"}, // and so do these
	} {
		c.check(t)
	}
}

func TestABeatIsOfARateThatTheTraceHas(t *testing.T) {
	for pattern, says := range map[string]string{
		"57fps*3000 59.94fps*3000":                "From 0:00.0 to 0:52.7, at 57.01 fps against 60 steps a second, a step is doubled every 0.33 s.",
		"58fps*3000 62fps*3000":                   "From 0:00.0 to 0:51.8, at 58.01 fps against 60 steps a second, a step is doubled every 0.5 s.",
		strings.Repeat("60fps*200 45fps*20 ", 20): "of 4,400 frames, 133 ran a step more and 0 a step fewer.",
	} {
		findingsCase{pattern: pattern, spec: "aego", kinds: "beat", says: says}.check(t)
	}
}

func TestNoCapIsAdvisedThatWouldDoHarm(t *testing.T) {
	const refusal = "Do not raise maxFixedSteps"
	for _, c := range []findingsCase{
		// With 12 steps a frame, the game would stay at 12 fps.
		{pattern: "8ms*300 100ms 8ms*1000", spec: "aego fixedHz=120", cost: 0.006, refresh: 60, kinds: "hitch", says: refusal},
		// It would stay at 30 fps, in place of 60.
		{pattern: "90ms 8ms*150", spec: "aego 1:scale=3", cost: 0.002, refresh: 60, kinds: "hitch", says: refusal},
		// Six steps would make a spiral.
		{pattern: "70ms*300", spec: "aego", cost: 0.006, kinds: "slow", says: refusal},
		{pattern: "4ms*100 150ms*30 4ms*100", spec: "wyrd", cost: 0.006, refresh: 30, kinds: "slow", says: "Do not raise maxSubstepsPerUpdate"},
		// Without vsync it recovers, although slowly.
		{pattern: "8ms*300 100ms 8ms*1000", spec: "aego fixedHz=120", cost: 0.005, kinds: "hitch uneven", set: "maxFixedSteps=12"},
	} {
		c.check(t)
	}
}

func TestAdviceOnCostlyStepsIsForTheHeaviestStretch(t *testing.T) {
	for _, c := range []findingsCase{
		{pattern: "8ms*1200 30ms*600", spec: "aego", cost: 0.018, kinds: "spiral", says: "at most 9.1 ms, which keeps full speed at 15 fps"},
		{pattern: "8ms*600 10ms*600", spec: "aego fixedHz=120", cost: 0.012, kinds: "spiral", says: "at most 5.8 ms"},
		{pattern: "8ms*300 70ms*30", spec: "aego fixedHz=120", cost: 0.012, kinds: "spiral", says: "take 70 ms without their steps"},
		{pattern: "8ms*300", spec: "aego", cost: 0.018, kinds: "spiral", says: "in uneven frames of 26 ms to 44 ms"},
		{pattern: "34ms*300", spec: "aego fixedHz=30", cost: 0.02, kinds: "low-fps", says: "Shorten the rest of the frame, which takes 34 ms."},
	} {
		c.check(t)
	}
}

func TestTheLongestOfSeveralHitchesIsNamed(t *testing.T) {
	for _, c := range []findingsCase{
		{pattern: "60fps*200 0.2s 60fps*200 0.4s 60fps*200", spec: "aego", kinds: "hitch", says: "The longest, frame 402", set: "maxFixedSteps=6"},
		{pattern: "60fps*200 0.4s 60fps*200 0.2s 60fps*200", spec: "aego", kinds: "hitch", says: "The longest, frame 201", set: "maxFixedSteps=6"},
	} {
		c.check(t)
	}
}

func TestACapThatCutsOffFractionsIsRaisedUntilItLosesNothing(t *testing.T) {
	const cap7 = "maxSubstepsPerUpdate=7"
	for _, c := range []findingsCase{
		{pattern: "90ms*250", spec: "wyrd maxSubstepsPerUpdate=4", kinds: "slow", set: cap7},
		{pattern: "90ms*250", spec: "wyrd", kinds: "slow", says: "restores full speed", set: cap7},
		{pattern: "90ms*250", spec: "wyrd maxSubstepsPerUpdate=6", kinds: "low-fps hitch", says: "frames 1-250. Make those", set: cap7},
		{pattern: "90ms*250", spec: "wyrd " + cap7, kinds: "low-fps", says: "The simulation keeps up"},
	} {
		c.check(t)
	}
}

func TestWhatIsSaidOfCostlyStepsIsTrue(t *testing.T) {
	for _, c := range []findingsCase{
		{pattern: "30fps*100 95ms 30fps*100", spec: "aego 1:scale=0.5", cost: 0.018, refresh: 60, kinds: "low-fps hitch", says: "Shorten that frame"},
		{pattern: "60fps*400", spec: "aego", cost: 0.01, kinds: "low-fps", says: "only 24 fps for 16 s"},
		{pattern: "8ms*300", spec: "unity captureFramerate=10", cost: 0.025, kinds: "low-fps", says: "fixed steps take 94% of them"},
		{pattern: "8ms*300", spec: "unity 100:fixedDeltaTime=0.005", cost: 0.006, kinds: "spiral stutter", says: "An event sets fixedDeltaTime"},
		{pattern: "45ms*400", spec: "aego", cost: 0.01, refresh: 30, kinds: "spiral", says: "about 15 fps, though a hitch can leave it at 10 fps"},
	} {
		c.check(t)
	}
}

func TestATraceInDoubtGetsNoNote(t *testing.T) {
	logged := func(every int) string {
		log := "frame,dt_ms\n"
		for i := range 600 {
			log += fmt.Sprintf("%d,7\n", i*every)
		}
		return log
	}
	findingsCase{pattern: logged(1), spec: "aego", kinds: "stepless"}.check(t)
	findingsCase{pattern: logged(14), spec: "aego"}.check(t)
}

func TestAdviceIsTrueOfTheEngineInHand(t *testing.T) {
	for spec, want := range map[string]string{
		"aego":                   "For smooth motion, set interpolate=true on each moving physics.Body2D.",
		"unity":                  "For smooth motion, set Rigidbody.interpolation.",
		"wyrd":                   "For smooth motion, blend by FixedStepAlpha.",
		"statement mode=elapsed": "",
	} {
		result := findingsCase{pattern: "144fps*600", spec: spec, kinds: "stepless"}.check(t)
		assert.Equal(t, want, result.Findings[0].Advice)
	}
}

func TestProblems(t *testing.T) {
	const calm = " 60fps*300 "
	for _, c := range []findingsCase{
		{pattern: calm + "0.3s" + calm, spec: "aego", kinds: "hitch", set: "maxFixedSteps=6", says: "which is the limit doing its job"},
		{pattern: calm + "0.9s" + calm, spec: "aego maxFixedSteps=6", kinds: "hitch", says: "Frame 301 took 0.9 s, and the game lost 0.8 s"},
		{pattern: calm + "90ms" + calm, spec: "aego", kinds: "hitch", set: "maxFixedSteps=5"},
		{pattern: calm + "3s" + calm, spec: "aego maxFixedSteps=6", kinds: "hitch", says: "--stall 1s"},
		{pattern: calm + "0.2s" + calm, spec: "aego", cost: 0.002, kinds: "hitch uneven", set: "maxFixedSteps=6", says: "6 steps take 12 ms"},
		{pattern: calm + "0.2s" + calm, spec: "aego fixedHz=960 maxFixedSteps=32", kinds: "hitch"}, // 96 is past the highest cap
		{pattern: calm + "0.5s" + calm, spec: "statement mode=elapsed", kinds: "hitch"},
		{pattern: calm + "90ms" + calm, spec: "statement mode=elapsed maxUpdatesPerCall=2", kinds: "hitch", set: "maxUpdatesPerCall=5"},
		{pattern: "50fps*300 1s 50fps*300", spec: "unity", kinds: "hitch", says: "maximumDeltaTime lets a frame count for 0.333 s"},
		{pattern: "0.12s 60fps 0.3s", spec: "aego 3:scale=0.25", kinds: "hitch", set: "maxFixedSteps=6"},
		{pattern: "16.5ms 215ms", spec: "wyrd", kinds: "hitch", set: "maxSubstepsPerUpdate=13"},
		{pattern: calm, spec: "aego 100:scale=8 103:scale=1", kinds: "hitch", set: "maxFixedSteps=8", says: "or lower the time scale"},
		{pattern: strings.Repeat(calm+"0.2s", 6), spec: "aego maxFixedSteps=6", kinds: "hitch", says: "done every 5.2 s"},
		{pattern: calm + "50ms" + calm, spec: "aego", kinds: "stutter", says: "Frame 301 took 50 ms where 16.7 ms is usual"},
		{pattern: "12.5fps*500", spec: "aego", kinds: "slow", set: "maxFixedSteps=5", says: "83% speed for 40 s, in frames 1-500"},
		{pattern: "13fps*900", spec: "aego", kinds: "slow", set: "maxFixedSteps=5", says: "for 1 min 9 s, from 0:00.0 to 1:09.2"},
		{pattern: "14fps*500", spec: "aego", kinds: "slow", set: "maxFixedSteps=5", says: "It gets 14 fps, and full speed needs 15 fps."},
		{pattern: "12fps*500", spec: "aego", kinds: "slow", set: "maxFixedSteps=5", says: "maxFixedSteps=5 restores full speed."},
		{pattern: "60fps*600", spec: "aego 1:scale=8", kinds: "slow", set: "maxFixedSteps=8", says: "needs 120 fps at time scale 8"},
		{pattern: "25ms*300", spec: "aego fixedHz=240", cost: 0.003, kinds: "slow", says: "or run 60 steps a second"},
		{pattern: "64ms*300", spec: "aego", cost: 0.001, kinds: "slow", set: "maxFixedSteps=5"},
		{pattern: "50fps*100", spec: "statement", kinds: "slow", says: "83% speed"},
		{pattern: "57.2fps*100", spec: "statement"},
		{pattern: "15fps*300", spec: "aego", kinds: "low-fps"},
		{pattern: "16fps*300", spec: "aego", kinds: "low-fps", says: "only 16 fps for 18.8 s"},
		{pattern: "25fps*300", spec: "aego", kinds: "uneven"},
		{pattern: "8ms*300", spec: "aego", cost: 0.018, kinds: "spiral", says: "No limit helps. Make a step cost at most 12.6 ms"},
		{pattern: "8ms*300", spec: "aego maxFixedSteps=64", cost: 0.018, kinds: "spiral low-fps", says: "or run 40 steps a second"},
		{pattern: "8ms*300", spec: "unity", cost: 0.025, kinds: "spiral low-fps", says: "(fixedDeltaTime=0.0333333)"},
		{pattern: "8ms*300", spec: "statement mode=elapsed", cost: 0.025, kinds: "spiral", says: "lower each state's count to match"},
		{pattern: "30ms*300", spec: "aego", cost: 0.011, kinds: "spiral", says: "A higher limit would only add steps"},
		{pattern: "40ms*600", spec: "aego", cost: 0.01, kinds: "spiral", says: "(fixedHz=30), for about 18 fps"},
		{pattern: "13fps*300", spec: "aego", cost: 0.005, kinds: "slow", set: "maxFixedSteps=6", says: "so the frame rate may fall further"},
		{pattern: "8ms*600", spec: "aego fixedHz=40", cost: 0.018, kinds: "stutter", says: "Make the fixed steps cheaper"},
		{pattern: "8ms*600", spec: "statement", cost: 0.018, kinds: "slow", says: "to 60 fps. A step costs 18 ms, so more"},
		{pattern: "18ms*600", spec: "statement", cost: 0.002, kinds: "slow", says: "to 60 fps. Or use mode=elapsed"},
		{pattern: calm + "3s" + calm + "2s 30ms 2s" + calm, spec: "aego maxFixedSteps=6", kinds: "hitch", says: "The longest, frame 301, took 3 s."},
		{pattern: calm + "13fps*50 3s 13fps*50", spec: "aego", kinds: "slow", set: "maxFixedSteps=6", says: "--stall 1s"},
		{pattern: strings.Repeat("80ms*20 20ms*80 ", 2) + "80ms*20", spec: "aego", kinds: "slow uneven", set: "maxFixedSteps=5", says: "on and off, for 4.8 s out of 8 s"},
		{pattern: "60fps*10 1s*20", spec: "aego 11:pause"},
		{pattern: calm + "13fps*300" + calm + "0.2s" + calm, spec: "aego", kinds: "slow hitch", set: "maxFixedSteps=6"},
	} {
		c.check(t)
	}
}

func TestTheWayIntoASpiralGetsNoAdviceOfItsOwn(t *testing.T) {
	config := configure(t, "unity")
	config.StepCost = 0.025
	findings := resultOf(t, config, open(t, "8ms*300", 0)).Findings
	require.Len(t, findings, 2)
	assert.Equal(t, "Fixed steps take 93% of those frames. Mend the spiral first, and see what is left of this.", findings[1].Advice)
}

func TestHalfAnHourWithSpikesIsOneStutter(t *testing.T) {
	pattern := "60fps*75600 " + strings.Repeat("58ms 16.8636ms*44 ", 149) + "60fps*25000"
	result := resultOf(t, configure(t, "aego"), open(t, pattern, 0.001))
	require.Len(t, result.Episodes, 1)
	e := result.Episodes[0]
	assert.Equal(t, "stutter", e.Kind)
	assert.EqualValues(t, 149, e.Frames)
	assert.InDelta(t, 0.8, e.Period, 0.001)
	assert.Contains(t, result.Findings[0].String(), "with 149 spikes, one every 0.8 s")
	assert.Regexp(t, `from 2(0:59\.9|1:00\.0) to 22:58\.4`, result.Findings[0].String())
	assert.EqualValues(t, 149, result.Summary.Spikes)
	assert.InDelta(t, 149*(0.058-0.0168), result.Summary.StutterTime, 0.05)
	assert.InDelta(t, 1e3*result.Summary.StutterTime/result.Summary.WallTime, result.Summary.StutterRate, 1e-9)
}

func TestEveryKindIsDocumented(t *testing.T) {
	seen := map[string]bool{}
	for _, kind := range simulate.FindingKinds() {
		assert.False(t, seen[kind.Name], "%s is listed twice", kind.Name)
		seen[kind.Name] = true
		assert.Contains(t, []string{"problem", "note"}, kind.Severity, kind.Name)
		assert.NotEmpty(t, kind.Summary, kind.Name)
		assert.NotEmpty(t, kind.Detail, kind.Name)
		assert.NotEmpty(t, kind.Example, kind.Name)
	}
}
