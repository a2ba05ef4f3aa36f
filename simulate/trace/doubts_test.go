package trace_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/trace"
)

// rows writes n rows under a header.
func rows(header string, n int, row func(i int) string) string {
	var text strings.Builder
	if header != "" {
		text.WriteString(header + "\n")
	}
	for i := range n {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

// every returns rows whose first cell rises by step, followed by the rest.
func every(step float64, rest string) func(int) string {
	return func(i int) string { return strconv.FormatFloat(float64(i+1)*step, 'f', -1, 64) + rest }
}

const presentMon = "Application,ProcessID,SwapChainAddress,TimeInMs,MsBetweenPresents"

// presents returns rows of 20 ms frames of one stream, which start at that time.
func presents(stream string, n int, start float64) string {
	return rows("", n, func(i int) string { return fmt.Sprintf("%s,%g,20", stream, start+20*float64(i+1)) })
}

func TestEvidenceAgainstAFileIsADoubt(t *testing.T) {
	second := func(i int) string { return fmt.Sprintf("10:00:%02d", i) }
	for _, c := range []struct{ kind, text string }{
		{"sampled", rows("time_s,fps", 20, every(1, ",60"))},
		{"sampled", rows("seconds,fps", 20, every(1, ",60"))},
		{"sampled", rows("uptime,dt_ms", 100, every(23, ",20"))}, // 87%
		{"sampled", rows("time_ms,dt_ms", 30_000, every(40, ",20"))},
		{"sampled", rows("Date,Time,dt", 20, func(i int) string { return "1.2.2030," + second(i) + ",16" })},
		{"sampled", rows("time,unscaledDeltaTime", 20, every(1, ",0.016"))},
		{"sampled", rows("", 20, func(i int) string { return "[" + second(i) + "] FPS: 60" })},
		{"sampled", rows("frame,dt", 20, every(60, ",16"))},
		{"sampled", rows("frame,dt", 30_000, func(i int) string { return fmt.Sprint(i+i/20_000, ",16") })},
		{"sampled", "frames,fps\n58,58\n60,60\n59,59\n"},
		{"sampled", rows("", 20, func(i int) string { return fmt.Sprintf(`{"ts":%d,"dt":16}`, 1767225600+i) })},
		{"sampled", `{"t":[1,2,3,4,5,6,7,8,9,10,11],"fps":[60,60,60,60,60,60,60,60,60,60,60]}`},
		{"sampled", "time,dt\n1,16\ntime,dt\n2,16\ntime,dt\n3,16\ntime,dt\n4,16\n"},
		{"sampled", rows("ticks_msec,dt", 8, every(1000, ",16"))},
		{"sampled", rows("walltime,dt", 8, every(1000, ",16"))},
		{"sampled", rows("frames_drawn,dt", 8, every(60, ",16"))},
		{"sampled", rows("Time,dt", 8, func(i int) string { return "Sun Mar  1 " + second(i) + " 2026,16" })},
		{"sampled", rows("", 8, func(i int) string {
			return fmt.Sprintf("[2026.03.01-12.00.%02d:016][ 61]LogTemp: DeltaTime: 0.0167", i)
		})},
		{"sampled", rows("time_ms,fps", 2000, func(i int) string { return fmt.Sprint(20*i+i/1000*2000, ",50") })},
		{"sampled", rows("", 20, func(i int) string { return fmt.Sprintf("%d.5s INFO game: dt=16ms", i) })},
		{"sampled", rows("", 300, func(i int) string { return fmt.Sprintf("12:0%dPM INF frame dt=16.6", i/60) })},
		{"sampled", rows("Timestamp,dt", 20, func(i int) string { return fmt.Sprintf("2026-03-04_12-00-%02d,16", i) })},
		{"sampled", rows("Timestamp,dt", 20, func(i int) string { return fmt.Sprintf("20260304_1200%02d,16", i) })},
		{"sampled", rows("GFrameCounter,dt", 20, every(60, ",16"))},
		{"sampled", rows("sdl_ticks,dt", 20, every(1000, ",16"))},
		// One freeze, although the frames still add up to over 90%.
		{"sampled", rows("time_ms,dt_ms", 2000, func(i int) string { return fmt.Sprint(20*i+i/1000*400, ",20") })},
		{"sampled", rows("timestamp,dt_ms", 30_000, func(i int) string { return fmt.Sprint(20*i+i/20_000*30_000, ",20") })},
		{"sampled", presentMon + "\n" + presents("g.exe,1,0x1", 200, 0) + presents("g.exe,1,0x2", 20, 4000) + presents("g.exe,1,0x1", 200, 4400)},
		{"partial", "dt,frame_ms\n" + strings.Repeat("0.0167,16.6\n", 20_000) + "0.1,400\n" + strings.Repeat("0.0167,16.6\n", 9)},
		{"partial", "fixedDeltaTime\n0.02\n0.02\n"},
		{"partial", rows("", 20, func(i int) string { return fmt.Sprintf("FixedUpdate frame %d deltaTime=0.02", i) })},
		{"partial", strings.Repeat(`{"msg":"fixed step","dt":0.02}`+"\n", 20)},
		{"partial", "dt,unclamped_dt\n0.016,0.016\n0.1,1.5\n0.016,0.016\n"},
		{"partial", "unscaled_dt,actual_dt\n0.016,0.016\n0.1,1.5\n0.016,0.016\n"},
		{"sampled", rows("timestamp,dt", 20, func(i int) string { return fmt.Sprint(639082259901398302+int64(i)*1e7, ",16") })},
		{"sampled", rows("Time,dt", 20, func(i int) string { return fmt.Sprintf("%.6f,16", 46085.5+float64(i)/86400) })},
		{"unit", rows("timestamp", 20, func(i int) string { return fmt.Sprint(639082259901398302 + int64(i)*166667) })},
		{"partial", `[{"name":"frame 1","ph":"X","ts":0},{"name":"frame 2","ph":"X","ts":16000,"dur":500000}]`},
		{"sampled", rows("realtimeSinceStartup,dt_ms", 500, func(i int) string { return fmt.Sprint(float64(20*i+min(i, 1)*400)/1000, ",20") })},
		{"sampled", rows("time_ms,dt_ms", 20_000, func(i int) string { return fmt.Sprint(i*50/3+i/19_000*900, ",17") })}, // rounding saves no time up
		{"sampled", rows("time_s,dt_ms", 3000, func(i int) string { return fmt.Sprint((20*i+i/2000*900)/1000, ",20") })},
		{"sampled", "GPU,FPS\n99,91\n99,85\n"},
		{"sampled", "index,fps\n1,60\n2,50\n"},
		{"clock", rows("frame,dt", 2000, func(i int) string { return fmt.Sprint(i-i/1500, ",16") })},
		{"unconfirmed", "frame,duration,entities\n1,16,70\n2,17,64\n"},
		{"unconfirmed", "time,draws\n16,70\n17,64\n15,80\n"},
		{"unit", "dt_ms\n0.05\n0.05\n0.05\n"},
		{"unit", "dt_s\n16\n17\n"},
		{"unit", "deltaTime,timeScale\n0.02,1\n0.01,0.5\n"},
		{"unit", "dt_ms\n" + strings.Repeat("17\n", 3000) + "1.016\n"},
		{"unit", "dt\n" + strings.Repeat("16\n", 40) + "dt\n" + strings.Repeat("0.016\n", 40)},
		{"partial", "dt=16ms\nloading... dt=900ms\ndt=17ms\ndt=16ms\n"},
		{"partial", "dt=16ms\ndt=17ms\ndt=16ms\nworst dt=900ms\n"},
		{"partial", "frame,dt\n1,16\n2,NA\n3,16\n"},
		{"partial", "dt,note\n16,\n,saved\n16,\n"},
		{"partial", rows("time_ms,dt_ms", 400, func(i int) string { return fmt.Sprint(20*i, []string{",20", ",NA"}[i%25/24]) })},
		{"partial", "frame took 16 ms\nframe took 17 ms\nslow frame took 250 ms\n"},
		{"partial", presentMon + "\n" + presents("dwm.exe,1,0x1", 90, 0)},
		{"partial", presentMon + "\n" + presents("g.exe,1,0x1", 1, 0) + presents("browser.exe,2,0x2", 90, 0) + presents("g.exe,1,0x1", 1, 1500)},
		{"partial", presentMon + "\n" + presents("g.exe,1,0x1", 40, 0) + presents("dwm.exe,2,0x2", 90, 0)},
		{"clock", "kind,dt\n" + strings.Repeat("render,0.016\nphysics,0.02\n", 20)},
		{"unit", rows("", 20, every(16.5, ""))},
		{"unit", rows("millis", 20, every(16.5, ""))},
		{"unit", "ElapsedTicks\n166667\n166000\n167000\n"},
		{"unit", "dt\n" + strings.Repeat("16\n", 1300) + strings.Repeat("0.016\n", 100)},
		{"unit", "dt_s\n0\n0\n0\n"},
		{"partial", "msg=frame dt=16ms\nmsg=frame dt=16ms\nmsg=hitch dt=900ms\nmsg=frame dt=16ms\n"},
		{"clock", rows("time_ms,dt_ms", 100, every(17.5, ",20"))}, // 114%
		{"clock", presentMon + "\n" + presents("g.exe,1,0x1", 50, 0) + "g.exe,1,0x1,1020,50000\n" + presents("g.exe,1,0x1", 50, 1020)},
		{"clock", rows("frame,dt", 40, func(i int) string { return fmt.Sprint(i/2, ",8") })},
		{"unit", "frametime\n" + strings.Repeat("0.2\n", 1300) + strings.Repeat("16\n", 1400)},
		{"unit", "frametime\n" + strings.Repeat("16\n", 1300) + strings.Repeat("0.016\n", 1400)},
		{"unit", "ms\n" + strings.Repeat("16.700\n", 1300) + "16,700\n"},
		{"unit", "ms\n16\n17\n1,016\n16\n"},
		{"unit", "delta_us\n16,667\n16,500\n"},
		{"generated", "dt_ms\n" + strings.Repeat("16\n", 90) + strings.Repeat("0.3\n16\n", 5)},
		{"generated", "dt_ms\n" + strings.Repeat("0.3\n0.2\n0.3\n30\n", 5)},
		{"partial", presentMon + "\n" + presents("g.exe,1,0x1", 90, 0) + presents("g.exe,2,0x1", 10, 0)},
		{"partial", presentMon + "\n" + presents("g.exe,1,0x1", 90, 0) + presentMon + "\n" + presents("other.exe,2,0x1", 10, 0)},
		{"partial", presentMon + "\n" + presents("g.exe,1,0x1", 90, 0) + presents("g.exe,1,0x2", 10, 2200)},
		{"partial", presentMon + "\n" + presents("g.exe,1,0x1", 90, 0) + presents("g.exe,1,0x2", 1, 1800) +
			presents("g.exe,1,0x1", 1, 1800) + presents("g.exe,1,0x2", 15, 1820)},
		{"partial", strings.Repeat("dt=16ms\n", 50) + strings.Repeat("frametime: 16\n", 20)},
		{"partial", rows("", 1300, every(1, ",16.7")) + strings.Repeat("16.7\n", 3)},
		{"partial", strings.Repeat("dt=16ms\n", 50) + strings.Repeat("16.7\n", 20)},
	} {
		start := c.text[:min(len(c.text), 90)]
		r, err := read(c.text, trace.Options{})
		if assert.NoError(t, err, start) {
			assert.Equal(t, []string{c.kind}, r.doubts, start)
			assert.NotEmpty(t, r.warnings, start)
		}
	}
}

func TestAnHonestFileRaisesNoDoubt(t *testing.T) {
	for _, text := range []string{
		rows("uptime,dt_ms", 100, every(22, ",20")),    // 91%
		rows("time_ms,dt_ms", 100, every(18.5, ",20")), // 108%
		rows("timestamp,dt_ms", 30_000, every(20_000, ",20")),
		rows("time,dt_ms", 200, func(i int) string { return fmt.Sprint(i/50, ",20") }), // whole seconds
		rows("time,dt_ms", 200, func(i int) string { return fmt.Sprintf("23:59:%02d,20", (58+i/50)%60) }),
		rows("time,unscaledDeltaTime", 100, every(0.005, ",0.02")), // slow motion
		rows("game_time,dt", 100, every(0.08, ",0.02")),
		rows("QPCTime,dt", 100, every(200_000, ",0.02")),
		rows("loading_time_ms,time,dt", 100, func(i int) string { return fmt.Sprint(i*i, ",", 20*i, ",20") }),
		rows("time_ms,dt", 100, func(i int) string { return fmt.Sprint(5+i/60, ",20") }), // a duration that changes once
		rows("time_of_day,dt", 100, every(0.5, ",20")),
		rows("drawtime_ms,dt", 100, every(0.01, ",20")),
		rows("", 100, func(i int) string { return fmt.Sprintf("10:%d0:00.%03d frame %d dt=10ms", i/50, i%50*10, i%50) }),
		rows("tick,dt", 100, every(2, ",20")),
		rows("timestamp,dt_ms", 100, func(i int) string { return fmt.Sprint(639082259901398302+int64(i)*200_000, ",20") }),
		rows("Time,dt_ms", 500, func(i int) string { return fmt.Sprintf("%.5f,20", 46085.5+float64(i)*0.02/86400) }),
		rows("Time,dt_ms", 500, func(i int) string { return fmt.Sprintf("%.5f,20", 46085.5+float64(i)*0.02) }),
		rows("timestamp,dt_ms", 500, func(i int) string {
			return time.Date(2026, 3, 4, 12, 59, 55+i/50, 0, time.UTC).Format("20060102150405") + ",20"
		}),
		rows("", 500, func(i int) string {
			return time.Date(2026, 3, 4, 12, 59, 55+i/50, 0, time.UTC).Format("[15:4:5]") + " dt=20ms"
		}),
		"deltaTime,unscaledDeltaTime\n0.016,0.016\n0.16,0.016\n0.016,0.016\n",
		"dt_ms,ping_ms\n16,16\n16,200\n16,16\n",
		"dt=16ms fixed=1\ndt=16ms fixed=1\n",
		"dt=16ms\nnet: lag 180ms\ndt=17ms\nlogging slow frames over 100ms\ndt=16ms\nhitch threshold: 100ms\ndt=16ms\n",
		"frame 1 dt=16ms\nspike trap fires in 500ms\nframe 2 dt=17ms\nframe 3 dt=16ms\n",
		rows("Time.frameCount,Time.unscaledDeltaTime", 100, every(1, ",0.02")),
		rows("timestep,dt", 100, every(1, ",20")),
		rows("dt_ms", 1000, every(0.5, "")),
		rows("dt,frame_ms", 100, func(i int) string { return fmt.Sprint(16+i/50%2*(1-i/51)*400, ",", 16+i/51%2*(1-i/52)*400) }), // a row apart
		rows("bottleneck,dt", 100, func(i int) string { return fmt.Sprint([]string{"physics", "render"}[i%2], ",", 16+i%3) }),
		// A logger that stamps its lines in bursts.
		rows("time_ms,dt_ms", 2000, func(i int) string { return fmt.Sprint((i/25+1)*500+i%25, ",20") }),
		// The hitch is logged a row after the clock shows it.
		rows("time_ms,dt_ms", 2000, func(i int) string { return fmt.Sprint(21*i+min(i/1000, 1)*900, ",", 20+i/1001*(1-min(i/1002, 1))*900) }),
		rows("frame,time,dt", 50, func(i int) string { return fmt.Sprint(i, ",", 20*i, ",20") }) + "0,0,20\n1,20,20\n",
		// Rows without a length, which a counter or a clock shows to be no frames, or which are under 1%.
		"frame,dt,note\n1,16\n,,saved\n2,16\n,\n3,16\n",
		"time_ms,dt_ms,note\n16,16\n32,16\n40,,saved\n48,16\n64,16\n",
		rows("frame,dt", 200, every(1, ",16")) + "201,NA\n202,16\n",
		"dt\nNA\nNA\n16\n17\nNA\nNA\n",
		// A vague name that is borne out, stands alone, or is in a frame's own line.
		rows("time_ms,duration,entities", 20, every(16, ",16,70")),
		"fps,duration,entities\n60,16.6,70\n60,16.7,64\n",
		"frame,duration\n1,16\n2,17\n",
		"frame 1 took 16 ms entities=70\nframe 2 took 17 ms entities=64\n",
		// Rates with a frame counter, or with a clock that agrees.
		"frame,fps\n1,0\n2,60\n3,50\n",
		rows("time_ms,fps", 20, every(20, ",50")),
		// An unlikely unit that the clock bears out.
		rows("time_us,dt_ms", 20, every(50, ",0.05")),
		"deltaTime,timeScale\n0.02,1\n0.02,1\n",
		"frame 1 dt=16ms\nentered market stall, gold 12.50\nhitch ahead, slow down to 40\nframe 2 dt=17ms\n",
		"frame 1 took 16 ms\nautosave took 300 ms\nframe 2 took 17 ms\n",
		"delta=16\nwheel delta=3\ntarget delta=33\ndelta=17\ndelta=16\n",
		rows("dt,n", 60, func(i int) string { return fmt.Sprint("16,", 40+i*7%13) }), // a count of particles
		"frame,time_ms,dt\n1,16,16\n2,32,16\n3,48,16\nframe,time_ms,dt\n900,9000,16\n901,9016,16\n902,9032,16\n",
		"ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents,CPUStartQPCTimeInMs\n" + rows("", 50, func(i int) string { return fmt.Sprintf("1,0x1,%d.0,20,%d.0", 20*i, 9000+20*i) }),
		"dt_ms\n" + strings.Repeat("16\n", 91) + strings.Repeat("0.3\n16\n", 4),
		"dt_ms\n" + strings.Repeat("16\n40\n0.3\n16\n", 20), // each late frame has a quick one after it
		"dt_ms\n" + strings.Repeat("0.9\n1.1\n", 50),
		"dt\n16.7\n1,016\n16.7\n",
		presentMon + "\n" + presents("launcher.exe,9,0x1", 10, 0) + presents("g.exe,1,0x1", 90, 200),
	} {
		start := text[:min(len(text), 90)]
		r, err := read(text, trace.Options{})
		if assert.NoError(t, err, start) {
			assert.Empty(t, r.doubts, start)
		}
	}
}

func TestOptionsSettleTheirDoubts(t *testing.T) {
	for _, c := range []struct {
		text          string
		doubted, told trace.Options
	}{
		{"60\n59\n60\n", trace.Options{Name: "logs/FrameRate.txt"}, trace.Options{Name: "logs/FrameRate.txt", Unit: "ms"}},
		{"duration,entities\n16,70\n17,64\n", trace.Options{}, trace.Options{Column: "duration"}},
		{"dt_ms\n0.05\n0.05\n", trace.Options{}, trace.Options{Unit: "ms"}},
		{presentMon + "\n" + presents("dwm.exe,1,0x1", 90, 0), trace.Options{}, trace.Options{Process: "1"}},
		{
			presentMon + "\n" + presents("g.exe,1,0x1", 1, 0) + presents("browser.exe,2,0x2", 90, 0) + presents("g.exe,1,0x1", 1, 1500),
			trace.Options{}, trace.Options{Process: "2"},
		},
		{rows("", 20, every(16.5, "")), trace.Options{}, trace.Options{Cumulative: true}},
		{"dt,frame_ms\n0.016,16\n0.1,400\n0.016,16\n", trace.Options{}, trace.Options{Column: "frame_ms"}},
		{"fixedDeltaTime\n0.02\n0.02\n", trace.Options{}, trace.Options{Column: "fixedDeltaTime"}},
		{strings.Repeat("physics step 1 dt=20ms\n", 5), trace.Options{}, trace.Options{Column: "dt"}},
		{"60\n59\n60\n", trace.Options{Name: "fps.txt"}, trace.Options{Name: "fps/run.txt"}},
		{presentMon + "\n" + presents("g.exe,1,0x1", 90, 0) + presents("g.exe,2,0x1", 10, 0), trace.Options{Process: "g"}, trace.Options{Process: "1"}},
		{presentMon + "\n" + presents("g.exe,1,0x1", 90, 0) + presents("g.exe,1,0x2", 10, 2500), trace.Options{}, trace.Options{Swapchain: "0x1"}},
	} {
		r, err := read(c.text, c.doubted)
		require.NoError(t, err)
		assert.Len(t, r.doubts, 1, c.doubted)
		r, err = read(c.text, c.told)
		require.NoError(t, err)
		assert.Empty(t, r.doubts, c.told)
	}
}

func TestAnotherHeadingSettlesADoubtAboutAClock(t *testing.T) {
	for heading, text := range map[string]string{
		"ticks":     rows("", 100, every(200_000, ",20")),
		"game_time": rows("", 100, func(i int) string { return fmt.Sprint(20*(min(i, 30)+max(i-70, 0)), ",20") }),
	} {
		r, err := read("timestamp,dt_ms\n"+text, trace.Options{})
		require.NoError(t, err)
		assert.Contains(t, r.warnings, fmt.Sprintf("head it %q", heading))
		r, err = read(heading+",dt_ms\n"+text, trace.Options{})
		require.NoError(t, err)
		assert.Empty(t, r.doubts, heading)
	}
}

func TestJumpsAreCountedAndSummed(t *testing.T) {
	r, err := read(rows("time_ms,dt_ms", 60_500, func(i int) string { return fmt.Sprint(20*i+i/1000*900, ",20") }), trace.Options{})
	require.NoError(t, err)
	assert.Regexp(t, `"time_ms" jumps ahead of the frames 60 times, by (54|53\.9\d+) s in all, first on line 1002`, r.warnings)
}

func TestTheBestColumnIsChosen(t *testing.T) {
	for _, heading := range []string{"frame_ms", "Frame (ms)", "ms_per_frame", "ms/frame", "frames_ms", "interval_ms", "frame_interval_ms", "elapsed_ms"} {
		r, err := read("frame,fps,"+heading+"\n1,60,16.7\n2,59,1016.5\n3,60,16\n", trace.Options{})
		require.NoError(t, err, heading)
		assert.Equal(t, want, r.walls, heading)
		assert.False(t, r.UnitGuessed, heading)
	}
	for _, heading := range []string{"Frame Rate", "frames_per_second", "frames/s", "Framerate [FPS]"} {
		r, err := read("draws,"+heading+"\n7,50\n", trace.Options{})
		require.NoError(t, err, heading)
		assert.Equal(t, []float64{0.02}, r.walls, heading)
	}
	r, err := read("fps,ft\n60,16.7\n60,16.6\n60,16.8\n59,900.5\n", trace.Options{})
	require.NoError(t, err)
	assert.Equal(t, "ft", r.Column)
	r, err = read("fps,load\n60,16.7\n60,12.6\n60,19.8\n59,16.5\n", trace.Options{})
	require.NoError(t, err)
	assert.Equal(t, "fps", r.Column)
	r, err = read("dt\n16\n", trace.Options{})
	require.NoError(t, err)
	assert.True(t, r.UnitGuessed)
}

func TestAClockByAnyNameGivesItsDifferences(t *testing.T) {
	for _, name := range []string{"t", "now_ms", "wall_time", "realtimeSinceStartup", "ticks_msec", "frame_start_ms"} {
		r, err := read(rows(name, 20, every(16.5, "")), trace.Options{})
		require.NoError(t, err, name)
		assert.Equal(t, slices.Repeat([]float64{0.0165}, 19), r.walls, name)
		assert.Empty(t, r.doubts, name)
	}
}

func TestAnUnclampedColumnWinsOverDt(t *testing.T) {
	for _, name := range []string{"unscaled_dt", "unscaledDelta", "raw_dt"} {
		r, err := read("dt,"+name+"\n0.016,0.016\n0.1,0.4\n0.016,0.016\n", trace.Options{})
		require.NoError(t, err, name)
		assert.Equal(t, []float64{0.016, 0.4, 0.016}, r.walls, name)
	}
}

func TestACommaInAProgramsNameIsRefused(t *testing.T) {
	_, err := read(presentMon+"\n"+presents("My Game, Deluxe.exe,1,0x1", 9, 0.5), trace.Options{})
	assert.ErrorContains(t, err, "t.csv:2: the process ID is \"Deluxe.exe\"")
}

func TestASecondCaptureIsReadOn(t *testing.T) {
	for _, text := range []string{
		"frame,dt\n1,16.7\nframe,dt\n1,1016.5\n\uFEFFframe,dt\n1,16\n",
		"frame,dt\n1,16.7\ndt,frame\n1016.5,1\nx;Frame Time (s)\n1;0,016\n",
		"n,cost\n1,16.7\n2,1016.5\nn,cost\n1,16\n",
		"Frame   Frame Time (ms)\n1   16.7\nFrame   Frame Time (ms)\n2   1016.5\n3   16\n",
		"frame,real\n,[us]\n1,16700\nframe,real\n,[us]\n1,1016500\n2,16000\n",
		"time_ms\n0\n16.7\n1033.2\ntime_ms\n90000\n90016\n",
		"EVENTS,FrameTime\n,16.7\nEVENTS,FrameTime\n[HasHeaderRowAtEnd],1,\"a\nEVENTS,X,FrameTime\n,1,1016.5\n,1,16\n",
		"ProcessID,SwapChainAddress,MsBetweenPresents\n1,0x1,16.7\nMsBetweenPresents;ProcessID;SwapChainAddress\n1016,5;1;0x1\n16;1;0x2\n",
		"Frame Offset;Left Frame Time (ms);Frame Time (ms)\n0;1;16.7\n1;1;1016.5\n2;1;16\n3;1;0\n",
	} {
		r, err := read(text, trace.Options{})
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, r.walls, text)
			assert.Empty(t, r.doubts, text)
		}
	}
	r, err := read("dt\n"+strings.Repeat("16\n", 40)+"delta\n"+strings.Repeat("0.016\n", 40), trace.Options{})
	require.NoError(t, err)
	assert.Equal(t, []float64{0.016}, slices.Compact(r.walls))
	assert.Contains(t, r.warnings, `from the header on line 42, the frames are read from "delta", in s`)
}

func TestPauseAndScaleStartAfreshAtAHeader(t *testing.T) {
	r, err := read("dt,event\n0.1,pause\ndt,event\n0.1,\ndt,event\n0.1,\n", trace.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"1:pause", "2:×1/false"}, r.controls)
}

func TestReferenceLogs(t *testing.T) {
	for _, folder := range []string{"logs", "misread"} {
		t.Run(folder, func(t *testing.T) { testReferenceFolder(t, "../../../shared/data/"+folder+"/") })
	}
}

func testReferenceFolder(t *testing.T, dir string) {
	table, err := os.ReadFile(dir + "expected.tsv")
	if err != nil {
		t.Skip("no reference data")
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		name := cells[0]
		expect := cells[2]
		data, err := os.ReadFile(dir + name)
		require.NoError(t, err)
		flag, value, _ := strings.Cut(cells[1], " ")
		given := map[string]string{flag: value}
		r, err := read(string(data), trace.Options{Name: name, Column: given["--column"], Process: given["--process"]})
		isStopped := err != nil || len(r.doubts) > 0
		if expect == "doubt" || expect == "either" && isStopped {
			assert.True(t, isStopped, name)
			continue
		}
		if !assert.False(t, isStopped, "%s: %v %s", name, err, r.warnings) {
			continue
		}
		assert.True(t, expect != "warns" || r.warnings != "", name)
		if cells[3] != "" {
			assertTotals(t, name, cells[3:6], r)
		}
	}
}

// assertTotals takes the count, the sum and the longest of the frames. A page's own differ a little from its trace's.
func assertTotals(t *testing.T, name string, expected []string, r result) {
	sum := 0.0
	for _, wall := range r.walls {
		sum += wall
	}
	tolerances := []float64{0, 1e-4, 1e-4}
	if r.Format == "chrome" && len(r.walls) > 10 {
		tolerances = []float64{2, 0.03 * sum, 0.01}
	}
	for i, got := range []float64{float64(len(r.walls)), sum, slices.Max(r.walls)} {
		want, err := strconv.ParseFloat(expected[i], 64)
		require.NoError(t, err)
		assert.InDelta(t, want, got, tolerances[i], name)
	}
}
