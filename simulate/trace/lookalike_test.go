package trace_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aego-tools/aego/simulate/trace"
)

func TestSummariesAndPollsAreRefused(t *testing.T) {
	files := map[string]string{
		"Duration,Total Frames,Average FPS,Maximum FPS\n10.5,630,60.0,71.0\n":                               "PresentMon's summary",
		"\"Total Frames\",\"5th Percentile FPS\",\"Duration (s)\"\n630,41.5,10.5\n900,52.5,15.0\n":          "PresentMon's summary",
		"2031-02-03 10:00:00 - game\nFrames: 630 - Time: 10500ms - Avg: 60.000 - Min: 41 - Max: 71\n":       "FRAPS summary",
		"Frames: 630 - Time: 10500ms - Avg: 60.000\n":                                                       "FRAPS summary",
		"Time Stamp,cpu_level,average_frame_rate\n1000,2,90\n2000,2,90\n":                                   "OVR Metrics",
		"Time Stamp,stale_frame_count,app_gpu_time_microseconds\n1000,0,9000\n2000,1,9100\n":                "OVR Metrics",
		"Date,Time,GPU [°C],Frame Time [ms],\n3.2.2031,9:5:1.250,61.0,8.3,\n3.2.2031,9:5:1.750,61.0,8.3,\n": "HWiNFO",
		"Datum,Zeit,Framerate [FPS]\n3.2.2031,09:05:59,90.0\n3.2.2031,09:06:01,90.0\n":                      "HWiNFO",
	}
	for file, kind := range files {
		for _, separator := range []string{",", ";", "\t", "|"} {
			text := strings.ReplaceAll(file, ",", separator)
			_, err := read(text, trace.Options{})
			assert.ErrorContains(t, err, kind, text)
		}
	}
}

func TestLogsOfFramesAreNotTakenForSummariesOrPolls(t *testing.T) {
	files := []string{
		"Duration\n16.0\n17.0\n",
		"Duration,Total Frames,Average FPS\n16.0,1,62.5\n17.0,2,60.6\n",
		"Time Stamp,dt_ms,average_frame_rate,cpu_level\n0,16.0,60,2\n17,17.0,60,2\n",
		"Date,Time,Frame Time [ms]\n3.2.2031,09:05:01,16.0\n3.2.2031,09:05:02,17.0\n",
		"Date,Time,CPU [%],Frame Time [ms]\n3.2.2031,09:05:01.000,20.0,16.0\n3.2.2031,09:05:01.017,20.0,17.0\n",
		"Date,Time,CPU [%],Frame Time [ms]\n3.2.2031,09:05:01.000,20.0,500.0\n3.2.2031,09:05:01.500,20.0,500.0\n",
	}
	for _, file := range files {
		got, err := read(file, trace.Options{})
		if assert.NoError(t, err, file) {
			assert.Len(t, got.walls, 2, file)
		}
	}
}
