package timing

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/simulate/clock"
)

func TestTheLongestFrameIsKeptWithItsNeighbours(t *testing.T) {
	cases := []struct {
		name    string
		lengths map[int64]float64 // of the frames that are not 10 ms long
		want    []int64
	}{
		{"the first of equals", map[int64]float64{40: 1, 60: 1}, []int64{38, 39, 40, 41, 42}},
		{"a longer neighbour", map[int64]float64{40: 1, 41: 2}, []int64{39, 40, 41, 42, 43}},
		{"at the start", nil, []int64{1, 2, 3}},
		{"at the end", map[int64]float64{100: 1}, []int64{98, 99, 100}},
	}
	for _, c := range cases {
		var longest longestRows
		var row clock.Row // reused, as a clock does
		for row.Frame < 100 {
			row.Frame++
			row.WallDt = max(c.lengths[row.Frame], 0.01)
			longest.add(&row)
		}
		assert.Equal(t, c.want, frameNumbers(longest.rows), c.name)
	}
}

func frameNumbers(rows []clock.Row) []int64 {
	return convert(rows, func(row clock.Row) int64 { return row.Frame })
}

func TestMergedRowsAreInOrderAndComeOnce(t *testing.T) {
	rows := mergeRows([]clock.Row{{Frame: 11}, {Frame: 12}}, []clock.Row{{Frame: 10}, {Frame: 11}})
	assert.Equal(t, []int64{10, 11, 12}, frameNumbers(rows))
}

func TestAKeptRowOutlivesTheClocksOwn(t *testing.T) {
	row := clock.Row{Events: []clock.Event{{Name: clock.Pause}}, Extra: []clock.Cell{{Number: 1}}}
	kept := appendCopy(nil, &row)
	row.Events[0].Name = clock.Resume
	row.Extra[0].Number = 2
	assert.Equal(t, []clock.Event{{Name: clock.Pause}}, kept[0].Events)
	assert.Equal(t, []clock.Cell{{Number: 1}}, kept[0].Extra)
}

func TestWithItsEpisodesIgnoredATableShowsTheLongestFrame(t *testing.T) {
	table := func(w io.Writer, setup Setup) Sink {
		setup.Ignored = []string{"hitch", "stutter", "spiral", "slow"}
		return Table(w, setup)
	}
	// Frame 302 loses more time, but frame 303 is longer.
	text := output(t, table, "60fps*300 10ms 92ms 97ms 60fps*20", RowChoice{})
	assert.Contains(t, text, "around the longest")
	assert.Contains(t, text, "\n  305 ")
	assert.NotContains(t, text, "\n  300 ")
}
