package trace_test

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/trace"
)

// loads are by frame, counted from 0, and have no Index.
type loads map[int]trace.Load

func readLoads(t *testing.T, text string) loads {
	t.Helper()
	opened, err := trace.Open(strings.NewReader(text), trace.Options{Name: "t.csv"})
	require.NoError(t, err)
	defer opened.Close()
	found := loads{}
	frames := 0
	var b trace.Batch
	for err == nil {
		err = opened.Read(&b)
		for _, load := range b.Loads {
			require.Less(t, load.Index, len(b.Walls))
			frame := frames + load.Index
			load.Index = 0
			found[frame] = load
		}
		frames += len(b.Walls)
	}
	require.ErrorIs(t, err, io.EOF)
	assert.Empty(t, opened.Warnings())
	return found
}

const (
	frameTimeHeader = "ProcessID,SwapChainAddress,FrameTime,CPUBusy,GPUBusy\n"
	presentsHeader  = "ProcessID,SwapChainAddress,FrameType,MsBetweenPresents,MsCPUBusy,MsGPUBusy\n"
	profilerHeader  = "EVENTS,FrameTime,GameThreadTime,RenderThreadTime,GPUTime\n"
)

func TestLoads(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want loads
	}{
		"a frame time has its own row's": {
			frameTimeHeader + "1,A,16,4,90\n1,A,100,5,6\n",
			loads{0: {CPU: 0.004, GPU: 0.09}, 1: {CPU: 0.005, GPU: 0.006}},
		},
		"cells without a time": {
			frameTimeHeader + "1,A,16,NA,3\n1,A,16,4,junk\n1,A,16,-1,1e99\n1,A,16,0,\n",
			loads{0: {GPU: 0.003}, 1: {CPU: 0.004}},
		},
		"a cell that may be cut": {
			frameTimeHeader + "1,A,16,4,3\n1,A,160,4,15",
			loads{0: {CPU: 0.004, GPU: 0.003}, 1: {CPU: 0.004}},
		},
		"GPU work that holds up the next present": {
			presentsHeader + "1,A,Application,16,4,90\n1,A,Application,100,5,6\n",
			loads{0: {CPU: 0.004, GPU: 0.09}, 1: {CPU: 0.005, GPU: 0.09}},
		},
		"GPU work that the next present did not wait for": {
			presentsHeader + "1,A,Application,16,4,90\n1,A,Application,100,99,6\n",
			loads{0: {CPU: 0.004, GPU: 0.09}, 1: {CPU: 0.099, GPU: 0.006}},
		},
		"GPU work that fits its own frame": {
			presentsHeader + "1,A,Application,100,4,90\n1,A,Application,100,5,6\n",
			loads{0: {CPU: 0.004, GPU: 0.09}, 1: {CPU: 0.005, GPU: 0.006}},
		},
		"generated frames": {
			presentsHeader + "1,A,Application,16,4,3\n1,A,AMD AFMF,16,70,80\n1,A,Application,16,5,6\n",
			loads{0: {CPU: 0.004, GPU: 0.003}, 1: {CPU: 0.005, GPU: 0.006}},
		},
		"another stream": {
			"Application," + frameTimeHeader + "dwm.exe,2,B,16,7,8\ngame.exe,1,A,16,NA,NA\ndwm.exe,2,B,16,7,8\ngame.exe,1,A,16,5,6\n",
			loads{1: {CPU: 0.005, GPU: 0.006}},
		},
		"joined captures, with decimal commas": {
			frameTimeHeader + "1,A,16,4,3\nProcessID;SwapChainAddress;MsGPUBusy;MsBetweenPresents\n1;A;12,5;16,5\n" +
				"ProcessID,SwapChainAddress,MsBetweenPresents\n1,A,50\n",
			loads{0: {CPU: 0.004, GPU: 0.003}, 1: {GPU: 0.0125}},
		},
		"Unreal's profiler, joined": {
			profilerHeader + ",16.0,4.0,5.0,9.0\n,90.0,88.0,NA,9.0,1.0\n" + profilerHeader + "[HasHeaderRowAtEnd],1\nEVENTS,GPUTime,FrameTime\n,30,33\n",
			loads{0: {GameThread: 0.004, RenderThread: 0.005, GPU: 0.009}, 1: {GameThread: 0.088, GPU: 0.009}, 2: {GPU: 0.03}},
		},
		"Unreal's chart": {
			"Percentile,Frame (ms), GT (ms), RT (ms), GPU (ms)\n50,16,1,1,1\nTime (sec),Frame (ms), GT (ms), RT (ms), GPU (ms)\n0.00,16,4,5,9\n",
			loads{0: {GameThread: 0.004, RenderThread: 0.005, GPU: 0.009}},
		},
		"a side that has no column": {
			"EVENTS,FrameTime,GPUTime\na,16,4\nb,17,6\nc,16,5\nd,18,4\n",
			loads{0: {GPU: 0.004}, 1: {GPU: 0.006}, 2: {GPU: 0.005}, 3: {GPU: 0.004}},
		},
		"a plain table": {"frame_ms,CPUBusy,GPUTime\n16,4,5\n", loads{}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, readLoads(t, c.text)) })
	}
}

func TestOnlyLongFramesHaveLoads(t *testing.T) {
	for header, row := range map[string]string{frameTimeHeader: "1,A,%g,1,2\n", profilerHeader: ",%g,1,2,3\n"} {
		rows := func(count int, ms float64) string { return strings.Repeat(fmt.Sprintf(row, ms), count) }
		text := header + rows(30, 16.7) + rows(1, 17.6) + rows(29, 4) + rows(1, 11.9) + rows(1, 12) + rows(5, 4)
		assert.Equal(t, []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 30, 61}, slices.Sorted(maps.Keys(readLoads(t, text))), header)
	}
}

func TestLoadsStayWithTheirFramesAcrossBatches(t *testing.T) {
	const frames = 70_000
	gpuOf := func(frame int) int { return frame*37%71 + 1 } // in no order, so that it is no clock
	for header, row := range map[string]string{frameTimeHeader: "1,A,80,1,%d\n", profilerHeader: ",80,1,2,%d\n"} {
		var text strings.Builder
		text.WriteString(header)
		for frame := range frames {
			fmt.Fprintf(&text, row, gpuOf(frame))
		}
		found := readLoads(t, text.String())
		require.Len(t, found, frames)
		for frame, load := range found {
			if load.GPU != float64(gpuOf(frame))/1000 || load.CPU+load.GameThread != 0.001 {
				require.Failf(t, "wrong load", "frame %d has %+v under %s", frame, load, header)
			}
		}
	}
}
