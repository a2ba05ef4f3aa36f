package htmlreport

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/cmd/aego/internal/render/replay"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// reportOf replays a pattern on the default clock, and returns the page.
func reportOf(t *testing.T, pattern string, setup replay.Setup) string {
	t.Helper()
	frames, err := trace.Pattern(pattern, 0, 1)
	require.NoError(t, err)
	setup.Run, err = simulate.NewRun(simulate.Config{})
	require.NoError(t, err)
	var out strings.Builder
	sink := New(&out, setup)
	setup.Run.Sink = sink.Row
	require.NoError(t, simulate.Replay(frames, setup.Run))
	require.NoError(t, sink.End(setup.Run.Result()))
	return out.String()
}

func TestOnlyTheWorstHitchesAreShownCloseUp(t *testing.T) {
	pattern := "60fps*9 0.5s " + strings.Repeat("60fps*9 1s ", 20)
	page := reportOf(t, pattern, replay.Setup{})
	assert.Contains(t, page, "The 20 worst frames that met a limit")
	assert.Contains(t, page, "<h3>Frame 20</h3>")
	assert.NotContains(t, page, "<h3>Frame 10</h3>")
	assert.NotContains(t, reportOf(t, pattern, replay.Setup{Rows: replay.RowChoice{None: true}}), "<h3>")
}

func TestTheVerdictIsColouredByTheBudget(t *testing.T) {
	setup := replay.Setup{Budget: simulate.Budget{Lost: new(float64)}}
	assert.Contains(t, reportOf(t, "1s", setup), `class="card grave"><b>Over budget`)
	assert.Contains(t, reportOf(t, "60fps", setup), `class="card fine"><b>In budget`)
}

func TestAFileNameStaysText(t *testing.T) {
	page := reportOf(t, "60fps", replay.Setup{Trace: trace.Info{Name: "<img>\x1b"}})
	assert.Contains(t, page, `<h1>&lt;img&gt;\x1b</h1>`)
	assert.NotContains(t, page, "\x1b")
}

func TestAStretchKeepsTheExtremesOfItsFrames(t *testing.T) {
	s := newSeries()
	s.add(&clock.Row{Frame: 1, WallDt: 3, Steps: 5, Dropped: 2, Lost: 1})
	s.add(&clock.Row{Frame: 2, WallDt: 1, Steps: 1, WallTime: 4, GameTime: 3, FixedTime: 2})
	for frame := int64(3); frame <= maxStretches+1; frame++ {
		s.add(&clock.Row{Frame: frame})
	}
	want := stretch{
		First: 1, Last: 2, Peak: 3, PeakAt: 1, MostSteps: 5, FewestSteps: 1, Dropped: 2,
		WallTime: 4, GameLag: 1, FixedLag: 2, Troubled: true, frames: 2, mostDue: 7, length: 4,
	}
	assert.Equal(t, want, s.Stretches()[0])
}

func TestDroppedTicksAreStackedOnTheStepsRun(t *testing.T) {
	c := stepsChart([]stretch{{First: 1, Last: 1, MostSteps: 5, mostDue: 7}})
	assert.Equal(t, []label{{At: 100, Text: "0"}, {At: 75, Text: "2"}, {At: 50, Text: "4"}, {At: 25, Text: "6"}, {Text: "8"}}, c.Ticks)
	assert.Equal(t, []shape{
		{Class: "calm", Name: "steps run", Path: "M100.00 1000.0V375.0h800.00V1000.0z"},
		{Class: "hit", Name: "ticks dropped", Path: "M100.00 375.0V125.0h800.00V375.0z"},
	}, c.Shapes)
}

func TestOnlyAScaledDeltaLimitMovesWithThePace(t *testing.T) {
	stretches := []stretch{{First: 1, Last: 1, Peak: 0.02, length: 0.02}}
	limits := clock.Limits{Step: 0.02, MaxDelta: 0.08, DeltaSetting: "delta"}
	assert.Equal(t, "clamped above 80 ms (delta)", frameTimeChart(stretches, limits, 2).Limits[0].Text)
	limits.ScaledDelta = true
	assert.Equal(t, "clamped above 40 ms (delta)", frameTimeChart(stretches, limits, 2).Limits[0].Text)
}

func TestARareCountOfStepsIsNotRoundedAway(t *testing.T) {
	assert.Equal(t, "<0.1%", describeShare(1, 2001))
	assert.Equal(t, "0.1%", describeShare(1, 2000))
}

func TestATroubledStretchIsDrawnAsAHit(t *testing.T) {
	stretches := []stretch{{First: 1, Last: 1, Peak: 1, length: 1, Troubled: true}}
	isDrawn := map[string]bool{}
	for _, s := range frameTimeChart(stretches, clock.Limits{Step: 0.02}, 1).Shapes {
		isDrawn[s.Class] = s.Path != ""
	}
	assert.Equal(t, map[string]bool{"calm": false, "hit": true}, isDrawn)
}

func TestFramesThatAreLeftOutTakeNoRoom(t *testing.T) {
	s := newSeries()
	for _, frame := range []int64{100, 101, 500, 501} {
		s.add(&clock.Row{Frame: frame, WallDt: 0.5})
	}
	stretches := s.Stretches()
	assert.Equal(t, []label{{At: 12.5, Text: "100"}, {At: 62.5, Text: "500"}}, frameAxis(stretches))
	stretches[1].extend(stretches[2])
	assert.InDelta(t, 0.5, stretches[1].meanFrame(), 1e-12)
}
