package simulate_test

import (
	"errors"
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
