package simulate

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

func TestATraceMayNumberItsFrames(t *testing.T) {
	var config Config
	for _, text := range []string{"30:scale=2", "20:scale=3", "101:scale=1"} {
		cue, err := clock.Default().ParseCue(text, config.Cast)
		require.NoError(t, err)
		config.Cues = append(config.Cues, cue)
	}
	run, err := NewRun(config)
	require.NoError(t, err)
	var frames []int64
	var scales []float64
	run.Sink = func(row *clock.Row) error {
		frames = append(frames, row.Frame)
		scales = append(scales, row.Scale)
		return nil
	}
	recording := Recording{batches: []trace.Batch{
		{Walls: []float64{0.01, 1}, Controls: []trace.Control{{Frame: 100}, {Index: 2, Frame: 200}}},
		{Walls: []float64{1, 0.01}, Controls: []trace.Control{{Index: 1, Frame: 7}}},
	}}
	require.NoError(t, recording.replay(run))
	assert.Equal(t, []int64{100, 101, 200, 201}, frames, "numbers never go back")
	assert.Equal(t, []float64{2, 1, 1, 1}, scales, "cues in a gap apply in the order of their frames")
	assert.EqualValues(t, 4, run.Result().Summary.Frames)
	assert.Equal(t, "frames 101, 200", run.Result().Summary.Losing.String())

	err = run.feed(trace.Info{Name: "t.csv"}, &trace.Batch{Controls: []trace.Control{{Line: 9, Frame: math.MaxInt64}}})
	assert.ErrorContains(t, err, "t.csv:9: at frame 202, the frame number 9223372036854775807 is too high")
}

func TestOnWaitFollowsTheRowsOfAWaitingBatch(t *testing.T) {
	run, err := NewRun(Config{})
	require.NoError(t, err)
	errFlush := errors.New("cannot flush")
	run.OnWait = func() error { return errFlush }
	recording := Recording{batches: []trace.Batch{
		{Walls: []float64{0.01}},
		{Walls: []float64{0.01, 0.01}, Waiting: true},
		{Walls: []float64{0.01}},
	}}
	require.ErrorIs(t, recording.replay(run), errFlush)
	assert.EqualValues(t, 3, run.Progress())
}
