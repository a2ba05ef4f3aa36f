package timing

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/simulate/clock"
)

// excerptOf streams 100 frames, calm but for those given, through one reused row.
// Each window has one neighbour on each side.
func excerptOf(windows int, unusual ...clock.Row) *excerpt {
	excerpt := newExcerpt(windows, 1)
	var row clock.Row
	for frame := int64(1); frame <= 100; frame++ {
		row = clock.Row{Frame: frame, WallDt: 0.01}
		for _, u := range unusual {
			if u.Frame == frame {
				row = u
			}
		}
		excerpt.Add(&row)
	}
	return excerpt
}

func hitch(frame int64, lost, length float64) clock.Row {
	return clock.Row{Frame: frame, WallDt: length, Lost: lost, Clamped: 0.1}
}

func TestTheWorstHitchesAreKept(t *testing.T) {
	cases := []struct {
		name string
		rows []clock.Row
		want []int64
	}{
		{"more lost beats longer", []clock.Row{hitch(10, 1, 9), hitch(20, 2, 3), hitch(30, 3, 2)}, []int64{20, 30}},
		{"longer breaks a tie", []clock.Row{hitch(10, 1, 2), hitch(20, 1, 1), hitch(30, 1, 3)}, []int64{10, 30}},
		{"the first of equals stay", []clock.Row{hitch(10, 1, 1), hitch(20, 1, 1), hitch(30, 1, 1)}, []int64{10, 20}},
		{"the latest of equals gives way", []clock.Row{hitch(10, 1, 1), hitch(20, 1, 1), hitch(30, 2, 1)}, []int64{10, 30}},
		{"frame order", []clock.Row{hitch(10, 1, 1), hitch(20, 2, 1), hitch(30, 3, 1)}, []int64{20, 30}},
		{"a rounding error is a tie", []clock.Row{hitch(10, 1, 2), hitch(20, 1, 2), hitch(30, 1+1e-9, 1)}, []int64{10, 20}},
		{"microseconds count", []clock.Row{hitch(10, 1, 2), hitch(20, 1, 2), hitch(30, 1+1e-5, 1)}, []int64{10, 30}},
		{"troubled beats long", []clock.Row{{Frame: 10, WallDt: 9}, {Frame: 20, WallDt: 9}, hitch(30, 0, 1)}, []int64{30}},
		{"a worse near frame takes over", []clock.Row{hitch(10, 1, 1), hitch(11, 2, 1)}, []int64{11}},
		{"a calm frame ends a burst", []clock.Row{hitch(10, 2, 1), hitch(12, 1, 1)}, []int64{10, 12}},
		{
			"a burst takes one window, at its worst",
			[]clock.Row{hitch(10, 3, 1), hitch(11, 2, 1), hitch(12, 2, 1), hitch(13, 4, 1), hitch(50, 1, 1)},
			[]int64{13, 50},
		},
	}
	for _, c := range cases {
		var centres []int64
		for _, window := range excerptOf(2, c.rows...).Hitches() {
			centres = append(centres, window.Centre().Frame)
		}
		assert.Equal(t, c.want, centres, c.name)
	}
}

func TestNeighboursComeOnceAndStopAtTheEnds(t *testing.T) {
	excerpt := excerptOf(5, hitch(1, 1, 1), hitch(10, 1, 1), hitch(12, 1, 1), hitch(100, 1, 1))
	var frames []int64
	var rows []clock.Row
	for _, window := range excerpt.Hitches() {
		rows = mergeRows(window.Rows, rows)
	}
	for _, row := range rows {
		frames = append(frames, row.Frame)
	}
	assert.Equal(t, []int64{1, 2, 9, 10, 11, 12, 13, 99, 100}, frames)
}

func TestACalmRunHasOnlyItsLongestFrame(t *testing.T) {
	excerpt := excerptOf(3, clock.Row{Frame: 40, WallDt: 0.03}, clock.Row{Frame: 60, WallDt: 0.03})
	assert.Empty(t, excerpt.Hitches())
	assert.Equal(t, int64(40), excerpt.Longest().Centre().Frame)
}

func TestAKeptRowOutlivesTheClocksOwn(t *testing.T) {
	row := clock.Row{Events: []clock.Event{{Name: clock.Pause}}, Extra: []clock.Cell{{Number: 1}}}
	kept := appendCopy(nil, &row)
	row.Events[0].Name = clock.Resume
	row.Extra[0].Number = 2
	assert.Equal(t, []clock.Event{{Name: clock.Pause}}, kept[0].Events)
	assert.Equal(t, []clock.Cell{{Number: 1}}, kept[0].Extra)
}
