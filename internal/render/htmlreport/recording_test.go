package htmlreport

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// recordingOf records that many frames of 10 ms, other than those whose lengths are given.
func recordingOf(t *testing.T, frames int64, lengths map[int64]float64) *Recording {
	t.Helper()
	recording := &Recording{}
	t.Cleanup(func() { assert.NoError(t, recording.Close()) })
	row := clock.Row{Scale: 1}
	for row.Frame < frames {
		row.Frame++
		row.Start += row.WallDt
		row.WallDt = max(lengths[row.Frame], 0.01)
		if err := recording.Row(&row); err != nil {
			t.Fatal(err)
		}
	}
	return recording
}

func TestALongReplayKeepsTheFramesAroundItsEpisodes(t *testing.T) {
	recording := recordingOf(t, 600_000, map[int64]float64{1000: 0.02, 500_000: 0.5})
	require.NotNil(t, recording.file, "it is too long for memory")
	hitch := simulate.Episode{FirstFrame: 500_000, LastFrame: 500_000, WorstFrame: 500_000, ShortestDt: 0.5}
	bars, err := recording.bars([]simulate.Episode{hitch}, 2500)
	require.NoError(t, err)

	var single []pageFrame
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
	assert.Equal(t, pageFrame{Number: 500_000, Start: 5000 * pageSecond, Length: pageSecond / 2, Kind: longFrame}, single[300])
}

func TestLongEpisodesShareWhatShortOnesLeave(t *testing.T) {
	episodes := []simulate.Episode{
		{FirstFrame: 10_000, LastFrame: 90_000, WorstFrame: 50_000},
		{FirstFrame: 100_000, LastFrame: 190_000, WorstFrame: 190_000},
		{FirstFrame: 1000, LastFrame: 1000, WorstFrame: 1000},
	}
	assert.Equal(t, []window{{700, 1300}, {49_000, 50_999}, {188_301, 190_300}}, episodeWindows(episodes, 4601))
}

func TestTooManyMarksJoinAndSaySo(t *testing.T) {
	var list markList
	for i := range 1000 {
		list.addStall(float64(2*i), 1)
	}
	marks := list.all()
	require.Len(t, marks, maxMarks)
	assert.True(t, marks[0].HasGaps)
	assert.Zero(t, marks[0].Start)
	assert.InDelta(t, 1999, marks[maxMarks-1].End, 0)
}
