package simulate_test

import (
	"errors"
	"iter"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

func TestAReplayThatFailsLeavesItsReaderAlone(t *testing.T) {
	file := strings.NewReader(strings.Repeat("16.7\n", 4_000_000))
	frames, err := trace.Open(file, trace.Options{})
	require.NoError(t, err)
	run, err := simulate.NewRun(simulate.Config{})
	require.NoError(t, err)
	full := errors.New("the sink is full")
	run.Sink = func(*clock.Row) error { return full }

	require.ErrorIs(t, simulate.Replay(frames, run), full)
	assert.Positive(t, file.Len(), "the rest of the file is unread")
	file.Reset("") // the race detector sees any read that is still under way

	again, err := simulate.NewRun(simulate.Config{})
	require.NoError(t, err)
	assert.ErrorIs(t, simulate.Replay(frames, again), trace.ErrUsed)
}

// batches is a source of hand-made batches.
type batches []trace.Batch

func (batches) Info() trace.Info      { return trace.Info{Name: "t.csv"} }
func (batches) Warnings() []string    { return nil }
func (batches) Doubts() []trace.Doubt { return nil }

func (b batches) Batches() iter.Seq2[*trace.Batch, error] {
	return func(yield func(*trace.Batch, error) bool) {
		for i := range b {
			if !yield(&b[i], nil) {
				return
			}
		}
	}
}

func TestATraceMayNumberItsFrames(t *testing.T) {
	var config simulate.Config
	for _, text := range []string{"30:scale=2", "20:scale=3", "101:scale=1"} {
		cue, err := clock.Default().ParseCue(text, config.Cast)
		require.NoError(t, err)
		config.Cues = append(config.Cues, cue)
	}
	run, err := simulate.NewRun(config)
	require.NoError(t, err)
	var frames []int64
	var scales []float64
	run.Sink = func(row *clock.Row) error {
		frames = append(frames, row.Frame)
		scales = append(scales, row.Scale)
		return nil
	}
	source := batches{
		{Walls: []float64{0.01, 1}, Controls: []trace.Control{{Frame: 100}, {Index: 2, Frame: 200}}},
		{Walls: []float64{1, 0.01}, Controls: []trace.Control{{Index: 1, Frame: 7}}},
	}
	require.NoError(t, simulate.Replay(source, run))
	assert.Equal(t, []int64{100, 101, 200, 201}, frames, "numbers never go back")
	assert.Equal(t, []float64{2, 1, 1, 1}, scales, "cues in a gap apply in the order of their frames")
	assert.EqualValues(t, 4, run.Result().Summary.Frames)
	assert.Equal(t, "frames 101, 200", run.Result().Summary.Losing.String())

	source = append(source, trace.Batch{Controls: []trace.Control{{Line: 9, Frame: math.MaxInt64}}})
	err = simulate.Replay(source, newRun(t, config))
	assert.ErrorContains(t, err, "t.csv:9: at frame 202, the frame number 9223372036854775807 is too high")
}

func TestOnWaitFollowsTheRowsOfAWaitingBatch(t *testing.T) {
	run, err := simulate.NewRun(simulate.Config{})
	require.NoError(t, err)
	errFlush := errors.New("cannot flush")
	run.OnWait = func() error { return errFlush }
	source := batches{
		{Walls: []float64{0.01}},
		{Walls: []float64{0.01, 0.01}, Waiting: true},
		{Walls: []float64{0.01}},
	}
	require.ErrorIs(t, simulate.Replay(source, run), errFlush)
	assert.EqualValues(t, 3, run.Progress())
}
