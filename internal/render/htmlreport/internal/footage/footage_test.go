package footage

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// reelOf records that many frames of 10 ms, other than those whose lengths are given.
func reelOf(t *testing.T, frames int64, lengths map[int64]float64) *Reel {
	t.Helper()
	reel := &Reel{}
	t.Cleanup(reel.Close)
	row := clock.Row{Scale: 1}
	for row.Frame < frames {
		row.Frame++
		row.Start += row.WallDt
		row.WallDt = max(lengths[row.Frame], 0.01)
		if err := reel.Add(&row); err != nil {
			t.Fatal(err)
		}
	}
	return reel
}

func TestALongReplayKeepsTheFramesAroundItsEpisodes(t *testing.T) {
	reel := reelOf(t, 600_000, map[int64]float64{1000: 0.02, 500_000: 0.5})
	require.NotNil(t, reel.file, "it is too long for memory")
	hitch := simulate.Episode{FirstFrame: 500_000, LastFrame: 500_000, WorstFrame: 500_000, ShortestDt: 0.5}
	bars, err := reel.Cut([]simulate.Episode{hitch}, 2500)
	require.NoError(t, err)

	var single []Frame
	var last int64
	for _, bar := range bars {
		require.Equal(t, last+1, bar.First)
		last = bar.Last
		if bar.First == bar.Last {
			single = append(single, bar.Worst)
		}
	}
	assert.EqualValues(t, 600_000, last)
	assert.EqualValues(t, 1000, bars[0].Worst.Number, "a stretch shows its longest frame")
	require.Len(t, single, 601)
	assert.Equal(t, Frame{Number: 500_000, Start: 5000 * Second, Length: Second / 2, Tone: Long}, single[300])
}

func TestLongEpisodesShareWhatShortOnesLeave(t *testing.T) {
	episodes := []simulate.Episode{
		{FirstFrame: 10_000, LastFrame: 90_000, WorstFrame: 50_000},
		{FirstFrame: 100_000, LastFrame: 190_000, WorstFrame: 190_000},
		{FirstFrame: 1000, LastFrame: 1000, WorstFrame: 1000},
	}
	assert.Equal(t, []window{{700, 1300}, {49_000, 50_999}, {188_301, 190_300}}, share(episodes, 4601))
}

func TestTooManyMarksJoinAndSaySo(t *testing.T) {
	var reel Reel
	for i := range 1000 {
		reel.AddStall(float64(2*i), 1)
	}
	marks := reel.Marks()
	require.Len(t, marks, mostMarks)
	assert.True(t, marks[0].HasGaps)
	assert.Zero(t, marks[0].Start)
	assert.InDelta(t, 1999, marks[mostMarks-1].End, 0)
}
