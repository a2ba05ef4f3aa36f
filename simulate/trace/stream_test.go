package trace_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/trace"
)

// endlessRows counts how often it is read.
type endlessRows struct{ reads atomic.Int64 }

func (e *endlessRows) Read(p []byte) (int, error) {
	e.reads.Add(1)
	return copy(p, strings.Repeat("16.7\n", min(len(p)/5, 1000))), nil
}

func TestLeavingTheLoopStopsTheReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if a goroutine is left behind
		var rows endlessRows
		tr, err := trace.Open(io.MultiReader(strings.NewReader("dt_ms\n"), &rows), trace.Options{})
		require.NoError(t, err)
		for _, err := range tr.Batches() {
			require.NoError(t, err)
			break
		}
		reads := rows.reads.Load()
		synctest.Wait()
		assert.Equal(t, reads, rows.reads.Load())
	})
}

func TestASilentPipeDoesNotHoldUpTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		tr, err := trace.Open(io.MultiReader(strings.NewReader(strings.Repeat("16.7\n", 100_000)), r), trace.Options{})
		require.NoError(t, err)
		frames := 0
		for batch, err := range tr.Batches() {
			require.NoError(t, err)
			frames += len(batch.Walls)
			synctest.Wait() // until the reader waits for the pipe
			break
		}
		assert.Positive(t, frames)
		require.NoError(t, w.Close())
	})
}

func lastError(tr *trace.Trace) (last error) {
	for _, err := range tr.Batches() {
		last = err
	}
	return last
}

func TestAUsedTraceSaysSo(t *testing.T) {
	open := func() *trace.Trace {
		tr, err := trace.Pattern("60fps*3", 0, 1)
		require.NoError(t, err)
		return tr
	}
	replayed := open()
	require.NoError(t, lastError(replayed))
	assert.ErrorIs(t, lastError(replayed), trace.ErrUsed)
	assert.ErrorIs(t, replayed.Read(&trace.Batch{}), trace.ErrUsed)

	closed := open()
	require.NoError(t, closed.Close())
	assert.ErrorIs(t, lastError(closed), trace.ErrUsed)

	assert.ErrorContains(t, lastError(&trace.Trace{}), "trace.Open")
}

func TestFramesComeBeforeTheirFault(t *testing.T) {
	tr, err := trace.Open(strings.NewReader("dt\n0.1\n0.2\nslow\n"), trace.Options{Name: "t.csv"})
	require.NoError(t, err)
	var walls []float64
	var fault *trace.Error
	for batch, err := range tr.Batches() {
		if err != nil {
			require.ErrorAs(t, err, &fault)
			continue
		}
		walls = append(walls, batch.Walls...)
	}
	assert.Equal(t, []float64{0.1, 0.2}, walls)
	require.NotNil(t, fault)
	assert.EqualValues(t, 4, fault.Line)
}

func TestNoAllocationPerFrame(t *testing.T) {
	for header, row := range map[string]string{
		"frame,frametime_ms":                           "1,16.667",
		"dt;event;scale;paused":                        `"0,016666666666666666";pause resume;1;false`,
		"n  time (ms)":                                 "1  16 ms",
		"ProcessID,SwapChainAddress,MsBetweenPresents": "1,0x1,16.6\n2,0x1,NA",
	} {
		allocations := func(rows int) float64 {
			data := header + "\n" + strings.Repeat(row+"\n", rows)
			return testing.AllocsPerRun(1, func() {
				tr, err := trace.Open(strings.NewReader(data), trace.Options{})
				var b trace.Batch
				for err == nil {
					err = tr.Read(&b)
				}
				require.ErrorIs(t, err, io.EOF)
			})
		}
		assert.Less(t, allocations(100_000)-allocations(50_000), 500.0, header)
	}
}

func TestALiveSourceShowsItsRowsWithinAMoment(t *testing.T) {
	for header, row := range map[string]string{"dt_ms\n": "16\n", "loading\nloaded 3 in 2 s\n": "frame dt=16ms\n", "": `{"dt":0.016}` + "\n"} {
		synctest.Test(t, func(t *testing.T) { // whose clock moves only while all wait
			r, w := io.Pipe()
			go func() {
				fmt.Fprint(w, header)
				time.Sleep(3 * time.Second)
				for range 300 {
					fmt.Fprint(w, row)
					time.Sleep(16 * time.Millisecond)
				}
				time.Sleep(time.Minute)
				assert.NoError(t, w.Close())
			}()
			start := time.Now().Add(3 * time.Second)
			tr, err := trace.Open(r, trace.Options{})
			require.NoError(t, err)
			frames := 0
			for batch, err := range tr.Batches() {
				require.NoError(t, err)
				written := start.Add(time.Duration(frames) * 16 * time.Millisecond)
				assert.Less(t, time.Since(written), time.Second, row)
				assert.True(t, batch.Waiting)
				assert.Equal(t, []float64{0.016}, slices.Compact(slices.Clone(batch.Walls)))
				frames += len(batch.Walls)
			}
			assert.Equal(t, 300, frames)
		})
	}
}
