package simulate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// plainSpikes is the definition of a spike, with no thought for speed.
func plainSpikes(rows []clock.Row) (frames []int64, over float64) {
	for i, row := range rows {
		var around []float64
		for _, neighbour := range rows[max(i-9, 0):min(i+10, len(rows))] {
			around = append(around, neighbour.WallDt)
		}
		slices.Sort(around)
		typical := around[(len(around)-1)/2]
		exceeds := func(factor, seconds float64) bool {
			const rounding = 1e-12
			return row.WallDt >= factor*typical-rounding && row.WallDt-typical >= seconds-rounding
		}
		if !row.Paused && (exceeds(1.75, 0.005) || exceeds(1.4, 0.015)) {
			frames = append(frames, row.Frame)
			over += row.WallDt - typical
		}
	}
	return frames, over
}

// drawRoughPattern gives long calm stretches and short rough ones, in whole
// milliseconds, so that frames fall exactly on the definition's limits too.
func drawRoughPattern(t *rapid.T) string {
	var words []string
	for range rapid.IntRange(1, 25).Draw(t, "stretches") {
		ms := rapid.OneOf(rapid.IntRange(1, 70), rapid.IntRange(1, 400)).Draw(t, "ms")
		count := rapid.SampledFrom([]int{1, 1, 1, 2, 8, 9, 10, 40, 119, 130}).Draw(t, "count")
		words = append(words, fmt.Sprintf("%dms*%d", ms, count))
	}
	return strings.Join(words, " ")
}

func rowsOf(t require.TestingT, config simulate.Config, pattern string, jitter float64) (simulate.Result, []clock.Row) {
	var rows []clock.Row
	run := newRun(t, config)
	run.Sink = func(r *clock.Row) error {
		rows = append(rows, *r)
		return nil
	}
	require.NoError(t, simulate.Replay(open(t, pattern, jitter), run))
	return run.Result(), rows
}

func TestSpikesAgreeWithTheirDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spec := "aego"
		if rapid.Bool().Draw(t, "pauses") {
			from := rapid.IntRange(1, 200).Draw(t, "from")
			spec += fmt.Sprintf(" %d:pause %d:resume", from, from+rapid.IntRange(1, 150).Draw(t, "for"))
		}
		jitter := rapid.SampledFrom([]float64{0, 0.0005}).Draw(t, "jitter")
		result, rows := rowsOf(t, configure(t, spec), drawRoughPattern(t), jitter)
		frames, over := plainSpikes(rows)
		assert.EqualValues(t, len(frames), result.Summary.Spikes)
		assert.InDelta(t, over, result.Summary.StutterTime, 1e-9)
		for _, frame := range frames {
			isInside := func(e simulate.Episode) bool { return e.FirstFrame <= frame && frame <= e.LastFrame }
			assert.True(t, slices.ContainsFunc(result.Episodes, isInside), "the spike in frame %d is in no episode", frame)
		}
	})
}

func TestEpisodesAccountForAllLostTime(t *testing.T) {
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		result := resultOf(t, configure(t, model.Name), open(t, drawRoughPattern(t), 0))
		lost := 0.0
		lastEnd := map[string]float64{}
		for i, e := range result.Episodes {
			lost += e.LostTime
			if i > 0 {
				assert.LessOrEqual(t, result.Episodes[i-1].Start, e.Start)
			}
			// A slow stretch may begin with a spike, which does not join it to the one before.
			if end, ok := lastEnd[e.Kind]; ok && e.Kind != "slow" {
				assert.GreaterOrEqual(t, e.Start-end, 2-1e-6, "two episodes of %s should be one", e.Kind)
			}
			lastEnd[e.Kind] = e.End
		}
		if model.Name != "statement" { // within 5% of its rate it loses time without being slow
			assert.InDelta(t, result.Summary.LostTime, lost, 1e-6)
		}
	})
}

// episodesIn names a replay's episodes as "KIND FIRST-LAST".
func episodesIn(t *testing.T, spec, pattern string, jitter float64) string {
	var names []string
	for _, e := range resultOf(t, configure(t, spec), open(t, pattern, jitter)).Episodes {
		names = append(names, fmt.Sprintf("%s %d-%d", e.Kind, e.FirstFrame, e.LastFrame))
	}
	return strings.Join(names, ", ")
}

func TestHowFramesAreGrouped(t *testing.T) {
	for pattern, want := range map[string]string{
		"20ms*50 50ms 20ms*99 50ms 20ms*50":    "stutter 51-151",
		"20ms*50 50ms 20ms*100 50ms 20ms*50":   "stutter 51-51, stutter 152-152",
		"20ms*50 50ms 20ms*20 0.2s 20ms*50":    "hitch 51-72",
		"20ms*50 80ms*9 20ms*50":               "hitch 51-59",
		"20ms*50 80ms*10 20ms*50":              "slow 51-60",
		"20ms*50 0.5s 80ms*30 0.5s 20ms*50":    "slow 51-82",
		"80ms*30 0.5s 20ms*99 80ms*30":         "slow 1-160",
		"80ms*30 20ms*99 80ms*30":              "slow 1-159",
		"80ms*30 20ms*100 80ms*30":             "slow 1-30, slow 131-160",
		"80ms*30 20ms*50 0.5s 20ms*200":        "slow 1-30, hitch 81-81",
		"80ms*30 20ms*20 50ms 20ms*20 80ms*30": "slow 1-101",
		"20ms*50 50ms*10 20ms*50":              "low-fps 51-60",
		"50ms*9":                               "",
		"30fps*50 50ms 30fps*50":               "stutter 51-51", // a missed refresh
		"30fps*50 48ms 30fps*50":               "",
		"4ms*50 8ms 4ms*50":                    "",
		"4ms*50 9ms 4ms*50":                    "stutter 51-51",
	} {
		assert.Equal(t, want, episodesIn(t, "aego", pattern, 0), pattern)
	}
	assert.Empty(t, episodesIn(t, "aego 40:pause 60:resume", "20ms*50 0.5s 20ms*50", 0))
	assert.Regexp(t, `^slow \d-\d{3}$`, episodesIn(t, "aego", "14fps*900", 0.01), "noise around the limit splits nothing")
}

func TestAPeriodNeedsFiveEvenSpikes(t *testing.T) {
	periodOf := func(gaps ...int) float64 {
		pattern := "20ms*50 60ms"
		for _, gap := range gaps {
			pattern += fmt.Sprintf(" 20ms*%d 60ms", gap)
		}
		episodes := resultOf(t, simulate.Config{}, open(t, pattern+" 20ms*50", 0)).Episodes
		require.Len(t, episodes, 1)
		return episodes[0].Period
	}
	assert.InDelta(t, 1, periodOf(47, 47, 47, 47), 1e-9)
	assert.InDelta(t, 1, periodOf(12, 47, 47, 20, 24, 47, 47, 47), 1e-9, "two strays among nine")
	assert.Zero(t, periodOf(12, 47, 20, 24, 47, 47), "too many strays")
	assert.Zero(t, periodOf(47, 47, 47))
	assert.Zero(t, periodOf(47, 20, 80, 33, 60))
}

func TestTheWorstThousandEpisodesAreKept(t *testing.T) {
	const small, large = "20ms*110 45ms ", "20ms*110 60ms "
	run := newRun(t, simulate.Config{})
	run.KeepRows = true
	require.NoError(t, simulate.Replay(open(t, strings.Repeat(small+large, 1000)+"20ms*20", 0), run))
	result := run.Result()
	assert.EqualValues(t, 2000, result.Summary.Episodes)
	require.Len(t, result.Episodes, 1000)
	withRows := 0
	for _, e := range result.Episodes {
		assert.InDelta(t, 0.06, e.WorstDt, 1e-9)
		if len(e.Rows) > 0 {
			withRows++
			require.Len(t, e.Rows, 5)
			assert.Equal(t, e.WorstFrame, e.Rows[2].Frame)
		}
	}
	assert.Equal(t, 20, withRows)
	assert.Contains(t, result.Findings[0].String(), "2,000")
}

func TestTheShapeShowsOneSpikeInALongTrace(t *testing.T) {
	shape := resultOf(t, simulate.Config{}, open(t, "20ms*75000 45ms 20ms*25000", 0)).Summary.Shape
	at := slices.IndexFunc(shape, func(s simulate.Interval) bool { return s.HasSpike })
	require.GreaterOrEqual(t, at, 0)
	assert.InDelta(t, 0.045, shape[at].Peak, 1e-9)
	assert.InDelta(t, 0.75, float64(at)/float64(len(shape)), 0.03)
	assert.InDelta(t, 0.02, shape[0].Peak, 1e-9)
	assert.InDelta(t, 2000.045, shape[len(shape)-1].End, 1e-6)
}
