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

func TestARateIsLowAgainstTheBestSoFar(t *testing.T) {
	for pattern, want := range map[string]string{
		"60fps*2400 30fps*1200 60fps*2400": "low-fps 2401-3600",
		"144fps*1440 26fps*260":            "low-fps 1441-1700",
		"60fps*300 30fps*60 60fps*60":      "low-fps 301-360",
		"60fps*300 30fps*59 60fps*60":      "",
		"40fps*400 29fps*100":              "low-fps 401-500",
		"40fps*400 30fps*100":              "",
		"144fps*1440 45fps*450":            "",
		"30fps*3000":                       "",
		"30fps*290 60fps*3000":             "",
		"60fps*30 30fps*3000":              "",
	} {
		assert.Equal(t, want, episodesIn(t, "aego", pattern, 0), pattern)
	}
	assert.Empty(t, episodesIn(t, "aego 1:pause 601:resume", "60fps*600 30fps*600", 0), "a pause sets no target")
	findingsCase{pattern: "60fps*2400 30fps*1200 60fps*2400", spec: "aego", kinds: "low-fps", says: "only 30 fps for 40 s, from 0:40.0 to 1:20.0"}.check(t)
}

func TestAGivenTargetSetsTheLowRateAndTheSpikeFloor(t *testing.T) {
	resultAt := func(target float64, pattern string) simulate.Result {
		return resultOf(t, simulate.Config{TargetFPS: target}, open(t, pattern, 0))
	}
	assert.Contains(t, resultAt(144, "100fps*600").Findings[0].Account, "only 100 fps for 6 s, in frames 1-600. The target is 144 fps.")
	assert.Empty(t, resultAt(30, "60fps*600 30fps*600").Episodes)
	const missedRefresh = "240fps*99 120fps 240fps*99"
	assert.EqualValues(t, 0, resultAt(0, missedRefresh).Summary.Spikes)
	assert.EqualValues(t, 1, resultAt(240, missedRefresh).Summary.Spikes)
	_, err := simulate.NewRun(simulate.Config{TargetFPS: -1})
	assert.ErrorContains(t, err, "Config.TargetFPS is -1")
}

func TestFindingsSayWhatHappened(t *testing.T) {
	const calm = " 60fps*600 "
	every5 := strings.Repeat("60fps*297 50ms ", 6)
	burst := strings.Repeat("60fps*45 50ms ", 108)
	for _, c := range []findingsCase{
		{pattern: strings.Repeat("144fps*142 72fps ", 20), kinds: "stutter stepless", says: "20 spikes, one every 1 s"},
		{pattern: every5 + "60fps*50 50ms 60fps*244 50ms 60fps*220 50ms 60fps*74 50ms " + every5, kinds: "stutter", says: "16 spikes that mostly recur every 5 s"},
		{pattern: burst + calm + burst, kinds: "stutter", says: "stutters between 0:00.7 and 3:02.8, with 216 spikes that mostly recur every 0.8 s"},
		{pattern: strings.Repeat("60fps*289 50ms 60fps*5 50ms ", 6), kinds: "stutter", says: "done every 5 s"},
		{pattern: "12fps*120" + calm + "8fps*80", kinds: "slow", set: "maxFixedSteps=6", says: "53% speed for 10 s, in frames 721-800, the worst of 2 stretches that last 20 s in all. It gets 8 fps"},
		{pattern: "120fps*2400 240fps*2400", kinds: "stepless", says: "In frames 1-2400, at 120 fps against 60 steps a second, 50% of"},
		{pattern: strings.Repeat(calm+"10s", 5), kinds: "hitch"}, // a higher cap would win back 0.17 s of 50 s
	} {
		c.spec = "aego"
		c.check(t)
	}
}

func TestEachEpisodeHasItsOwnRate(t *testing.T) {
	episodes := resultOf(t, simulate.Config{}, open(t, "12fps*120 60fps*600 8fps*80", 0)).Episodes
	require.Len(t, episodes, 2)
	assert.InDelta(t, 12, episodes[0].FPS, 1e-6)
	assert.InDelta(t, 8, episodes[1].FPS, 1e-6)
}

func TestSpikesAtRandomHaveNoPeriod(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		var pattern strings.Builder
		for range 20 {
			fmt.Fprintf(&pattern, "60fps*%d 50ms ", 10+random.IntN(200))
		}
		assert.NotContains(t, resultOf(t, simulate.Config{}, open(t, pattern.String(), 0)).Findings[0].String(), "every")
	}
}

func TestABeatAmongNoiseCountsItsDoubledSteps(t *testing.T) {
	result, rows := rowsOf(t, simulate.Config{}, "59.98fps*9000", 0.0003)
	frames := map[int64]int{}
	for _, row := range rows {
		frames[row.Steps]++
	}
	require.Len(t, result.Findings, 1)
	assert.Equal(t, "beat", result.Findings[0].Kind)
	assert.Contains(t, result.Findings[0].Account, fmt.Sprintf("%d ran a step more and %d a step fewer", frames[2], frames[0]))
	assert.NotContains(t, result.Findings[0].Account, "every")
}

func TestAPauseCountsInNoRate(t *testing.T) {
	s := resultOf(t, configure(t, "aego 301:pause 305:resume"), open(t, "60fps*300 2s*4 60fps*300", 0)).Summary
	assert.EqualValues(t, 604, s.Frames)
	assert.EqualValues(t, 4, s.PausedFrames)
	assert.InDelta(t, 8, s.PausedTime, 1e-9)
	for _, fps := range []float64{s.AvgFPS, s.Low1FPS, s.Low01FPS, 1 / s.P99Dt} {
		assert.InDelta(t, 60, fps, 1e-6)
	}
	allPaused := resultOf(t, configure(t, "aego 1:pause"), open(t, "50fps*10", 0)).Summary
	assert.InDelta(t, 50, allPaused.AvgFPS, 1e-6)
	assert.InDelta(t, 50, allPaused.Low1FPS, 1e-6)
}

func TestALowerRateCostsMore(t *testing.T) {
	last := 0.0
	for _, fps := range []int{44, 30, 25, 24, 20, 15, 14, 8} {
		episodes := resultOf(t, simulate.Config{}, open(t, fmt.Sprintf("60fps*600 %dfps*%d", fps, 10*fps), 0)).Episodes
		require.Len(t, episodes, 1)
		assert.Greater(t, episodes[0].Cost, last, "10 s at %d fps", fps)
		last = episodes[0].Cost
	}
}
