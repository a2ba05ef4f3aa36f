package trace_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

type result struct {
	trace.Info
	walls    []float64
	controls []string
	warnings string
	doubts   []string // their kinds
}

func drain(t *trace.Trace) (r result, err error) {
	defer t.Close()
	var b trace.Batch
	for err == nil {
		err = t.Read(&b) // which leaves the batch empty if it fails
		for _, c := range b.Controls {
			text := fmt.Sprintf("%d:%s", len(r.walls)+c.Index+1, strings.TrimSpace(c.Events))
			if c.HasScale {
				text += fmt.Sprint("×", c.Scale)
			}
			if c.HasPaused {
				text += fmt.Sprint("/", c.Paused)
			}
			r.controls = append(r.controls, text)
		}
		r.walls = append(r.walls, b.Walls...)
	}
	r.Info = t.Info()
	messages := t.Warnings()
	for _, d := range t.Doubts() {
		r.doubts = append(r.doubts, d.Kind)
		messages = append(messages, d.Message)
	}
	r.warnings = strings.Join(messages, "\n")
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return r, err
}

func read(text string, opts trace.Options) (result, error) {
	opts.Name = cmp.Or(opts.Name, "t.csv")
	t, err := trace.Open(iotest.HalfReader(strings.NewReader(text)), opts)
	if err != nil {
		return result{}, err
	}
	return drain(t)
}

// want is what every sample below means, to the bit.
var want = []float64{0.0167, 1.0165, 0.016}

func TestEveryFormOfPlainCSVGivesTheSameFrames(t *testing.T) {
	const clean = "frame,dt\n1,0.0167\n2,1.0165\n3,0.016\n"
	encode := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, bom).NewEncoder().String(clean)
		require.NoError(t, err)
		return text
	}
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write([]byte("\uFEFF" + clean))
	require.NoError(t, errors.Join(err, w.Close()))
	for _, text := range []string{
		clean, "\uFEFF" + clean, zipped.String(), strings.TrimSpace(clean), strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		encode(unicode.LittleEndian, unicode.UseBOM), encode(unicode.BigEndian, unicode.UseBOM),
		"delta (\xb5s)\n16700\n1016500\n16000\n",
		"Frame;Frame Time (ms)\n1;16,7\n2;1.016,5\n3;16\n",
		"sep=;\nn;DT_MS\n1;16,7\n2;1016,5\n3;16,0\n",
		"frame\tframeTimeMs\n1\t16.7\n2\t1,016.5\n3\t16\n",
		"| frame | dt |\n|---|---|\n| 1 | 0.0167 |\n| 2 | 1.0165 |\n| 3 | 0.016 |\n",
		"Frame   Frame Time (ms)\n    1              16.7\n    2            1016.5\n    3                16\n",
		"frame dt\n1 16.7 ms\n2 1.0165 s\n3 16000 us\n",
		`"frame","dt","note"` + "\n" + `"1", "0,0167","a ""b"",` + "\n" + `c"` + "\n2,\"1,0165\"\n3,\"0,016\",,,\n",
		"frametimes\n16,7\n1 016,5\n16\n", "16,7\n1016,5\n16,0\n", "16.7ms\n1.0165s\n16ms\n", "1.67e-2\n+1.0165\n.016\n",
		"7,16.7\n8,1016.5\n9,16\n", "1 16.7\n2 1016.5\n3 16\n", "ms\n16.7\n1016.5\n16\n", "t_ns\n16,700,000\n1,016,500,000\n16,000,000\n",
		"Frame time,,\nLevel 1, second try\n\n,,\nframe,dt,x\n1,16.7,0\n\n,,\n# 9,9\n2,1016.5,0\n  // 9,9\n3,16,0\n",
		"Duration,30\nframe,dt\n1,0.0167\n2,1.0165\n3,0.016\n",
		"# dt is in seconds\n# frame,dt\n1,0.0167\n2,1.0165\n3,0.016\n", "#,dt\n1,0.0167\n2,1.0165\n3,0.016\n",
		"# cave,duration\n16.7,a\n1016.5,b\n16,c\n",
		"frame,real\n#,[us]\n1,16700\n2,1016500\n3,16000\n",
		"n,cost\n1,16.7\n2,1016.5\n3,16\n", "when,timestamp,cost\nx,2026-01-01T10:00:00,16.7\ny,2026-01-01T10:00:01,1016.5\nz,2026-01-01T10:00:01,16\n",
		"time,fps,deltaTime,Time.unscaledDeltaTime\n1,9,9,0.0167\n2,9,9,1.0165\n3,9,9,0.016\n",
		"time\n5\n5.0167\n6.0332\n6.0492\n", "timestamp\n1767225600000000000\n1767225600016700000\n1767225601033200000\n1767225601049200000\n",
		"time\n16.7\n1016.5\n16\n",
		"16.7 ms/frame\n1016.5 ms/frame\n16 ms/frame\n",
		"timestamp\n2026-01-31T23:59:59Z\n2026-01-31T23:59:59.0167Z\n2026-02-01T01:00:00.0332+01:00\n2026-02-01T00:00:00.0492Z\n",
		"elapsed\n00:00:00.0167000\n00:00:01.0165000\n00:00:00.0160000\n",
	} {
		r, err := read(text, trace.Options{})
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, r.walls, text)
			assert.Empty(t, r.warnings, text)
			assert.Equal(t, "csv", r.Format, text)
		}
	}
}

func TestUnitsAndOptions(t *testing.T) {
	for _, c := range []struct {
		text string
		opts trace.Options
		want float64 // the last frame
	}{
		{text: "x\n0\n0\n0.25\n", want: 0.25},
		{text: "x\n2\n", want: 0.002},
		{text: "x\n999\n", want: 0.999},
		{text: "x\n1000\n", want: 0.001},
		{text: "x\n1000000\n", want: 0.001},
		{text: "x\n9\n0.1\n", want: 0.1},
		{text: "dt\n1.5\n", want: 1.5},
		{text: "wall_dt\n20\n", want: 20},
		{text: "dt\n0\n", want: 0},
		{text: "FPS\n50\n", want: 0.02},
		{text: "ms\n1,016\n", want: 0.001016},
		{text: "ms\n16.7\n1,016\n", want: 1.016},
		{text: "ms\n" + strings.Repeat("16\n", 3000) + "1,016\n", want: 0.001016},
		{text: "ms\n10,7\n1.000\n", want: 1},
		{text: strings.Repeat("# a comment\n", 9000) + "dt\n" + strings.Repeat("\n", 50000) + "16\n", want: 0.016},
		{text: "dt,x\n" + strings.Repeat("16,a\n", 20000) + "20,a\r400,a\r", want: 0.4},
		{text: "16,7\n17,2\n", want: 0.002},
		{text: "dt,DT\n0.1,0.2\n", want: 0.1},
		{"MsBetweenPresents,cost_us\n16,900\n16,800\n", trace.Options{Column: "cost_us"}, 0.0008},
		{"dt_s\n1.5s\n", trace.Options{Unit: "ms"}, 0.0015},
		{"a,b\n3,4\n5,6\n", trace.Options{Column: "B"}, 0.006},
		{"3,4.5\n9,6.5\n", trace.Options{Column: "2"}, 0.0065},
		{"x\n100\n120\n", trace.Options{Cumulative: true}, 0.02},
	} {
		r, err := read(c.text, c.opts)
		if assert.NoError(t, err, c.text) {
			assert.Equal(t, fmt.Sprint(c.want), fmt.Sprint(r.walls[len(r.walls)-1]), c.text)
		}
	}
}

func TestBadCellsHaveNoSayInTheUnit(t *testing.T) {
	// Counted as frames, the two would make the unit look ambiguous and hide the real fault.
	_, err := read("x\n16\n-1\n-1\n", trace.Options{})
	require.ErrorContains(t, err, `t.csv:3: x is "-1"`)
}

func TestControls(t *testing.T) {
	for text, want := range map[string]string{
		"dt,event\n0.1,\n0.1,pause step-frame\n,resume\n0.1\n": "2:pause step-frame 3:resume",
		"dt event\n0.1\n0.1 pause scale=2\n0.1\n":              "2:pause scale=2",
		"frame dt event\n1 0.1\n2 0.1 pause\n":                 "2:pause",
		"dt;timeScale;Paused\n0,1;0,5;FALSE\n0,1;;1\n":         "1:×0.5/false 2:/true",
		"time,event\n0,scale=2\n0.1,pause\n0.2,\n0.3,resume\n": "1:scale=2 1:pause 3:resume",
	} {
		r, err := read(text, trace.Options{})
		require.NoError(t, err, text)
		assert.Equal(t, want, strings.Join(r.controls, " "), text)
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"frame,dt,x\n1,0.1,1\n2,,1\n3,NA,1\n4,0.1,1\n5,0.":                             "skipped 3 rows",
		"frame,dt\n1,0.1\n2,0.1\nTotal,0.2\n":                                          "skipped 1 row",
		"frame  dt   draws\n1      0.1  500\n2           600\n3  0.1  5\n":             "on line 3",
		"ProcessID,SwapChainAddress,FrameTime\n,,ms\n1,0x1,16\n1,0x1,NA\nTotal,,900\n": "skipped 3 rows that have no frame time or are cut short, the first on line 2",
		"deltaTime,scale\n0.1,1\n0.1,1\n":                                              "unscaledDeltaTime",
		"timestamp_s\n0.1\n0.2\n0.3\n0.1\n0.2\n":                                       "--cumulative",
		"x_ms\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n":                                        "rises like a running clock",
		"fps,frametime,cpu_load,elapsed\n10,100,1,0\n10,100,1,230000001\n":             "sampled",
		`[{"name":"frame 1","ph":"X","ts":0},{"name":"frame 3","ph":"X","ts":9}]`:      "lacks 1 of 3 frames",
		"delta_us\n16,667\n16,500\n":                                                   "thousands separator",
	} {
		r, err := read(text, trace.Options{})
		require.NoError(t, err, text)
		assert.Contains(t, r.warnings, want)
		assert.LessOrEqual(t, slices.Max(r.walls), 0.3, text)
	}
}

func TestFaultsNameThePlaceAndTheRemedy(t *testing.T) {
	long := strings.Repeat("1,16\n", 3000)
	for text, want := range map[string]string{
		"":                              "t.csv: the file is empty",
		"dt\n":                          "no frames",
		"hello\n":                       "no frames",
		"time\n":                        "no frames",
		"dt\n0.1\nslow\n":               `t.csv:3: dt is "slow"; expected a frame time`,
		"dt\n0.1\n-0.1\n":               `t.csv:3: dt is "-0.1"`,
		"dt\n0.1\nNaN\n":                `t.csv:3: dt is "NaN"`,
		"dt\n0.1\n1e999\n":              `t.csv:3: dt is "1e999"`,
		"dt\n0.1\n#DIV/0!\n0.1\n":       `t.csv:3: dt is "#DIV/0!"`,
		"#N/A\n0.1\n":                   `t.csv:1: column 1 is "#N/A"`,
		"dt,event\n0.1,\n#####,\n":      `t.csv:3: dt is "#####"`,
		"n,ms\n" + long + "2,x\n":       "t.csv:3002:",
		"n,ms\n" + long + "2,1,016.5\n": "t.csv:3002: a row has more cells",
		"frame,ms\n1,16\n2,16,7\n":      "t.csv:3: a row has more cells",
		"dt\n" + strings.Repeat("0\n", 1300) + "16\n": "--unit",
		"fps\n60\n0\n":                            "above 0",
		"x\n0.5\n":                                "--unit",
		"frametime\n1.9\n":                        "--unit",
		"a,b\n3,4\n3,4\n":                         "--column: a, b",
		"frame\n1\n2\n":                           "--column",
		"dt,paused\n0.1,maybe\n":                  "true or false",
		"dt,x\n0.1,\"a\n0.1,b\n":                  "t.csv:2: a quote",
		"time\n1\n2\n3\n4\n5\n6\n7\n0\n":          "--unit",
		"time_s\n1\n2\n3\n4\n5\n6\n7\n0\n":        "t.csv:9:",
		"dt\n0.1\n" + strings.Repeat("1", 17<<20): "limit of 16 MiB",
		`[{"ph":"X","name":"` + strings.Repeat("a", 17<<20) + `"}]`:                "limit of 16 MiB",
		`{"traceEvents":[{"name":"DrawFrame","ts":1}`:                              "ends too soon",
		`[{"name":"Paint","ts":1}]`:                                                "--event",
		"\x1f\x8b\x08\x00":                                                         "ends too soon",
		"d\x00t\x00\n\x001\x006\x00":                                               "UTF-16 without a byte-order mark",
		"Name; Median Time; Min Time\n\"Update\";16.5;8.1\n":                       "Single Frame Times",
		"version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 1234\n": "git lfs pull",
		"PK\x03\x04": "workbook",
		"00, 01-01-2026, Hardware monitoring log v1.6\n":                                            "polls, not frames",
		"0.1% Min FPS,1% Min FPS\n50,55\n":                                                          "MangoHud's summary",
		"TimeStamp,Application,Log Name\n1,a,b\n":                                                   "FrameView's summary",
		"2026-01-01 10:00:00 - game\nFrames: 600 - Time: 10000ms - Avg: 60.0 - Min: 58 - Max: 61\n": "FRAPS summary",
		"Frame Offset;Left Frame Time (ms);Right Frame Time (ms)\n0;16;17\n":                        "--column",
	} {
		_, err := read(text, trace.Options{})
		assert.ErrorContains(t, err, want, text[:min(len(text), 80)])
	}
}

func TestEachCaptureFormat(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.*")
	require.NoError(t, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		format, _, _ := strings.Cut(filepath.Base(path), ".")
		if !slices.Contains(trace.Formats(), format) {
			format, _, _ = strings.Cut(format, "-")
		}
		for _, opts := range []trace.Options{{}, {Format: format}} {
			r, err := read(string(data), opts)
			require.NoError(t, err, path)
			assert.Equal(t, format, r.Format, path)
			assert.InDeltaSlice(t, want, r.walls, 1e-15, path)
			assert.Len(t, r.walls, len(want), path)
			assert.Equal(t, strings.Contains(path, "sampled"), r.warnings != "", r.warnings)
		}
	}
}

func TestAnOptionThatWouldBeIgnoredIsRefused(t *testing.T) {
	const chrome = `[{"name":"DrawFrame","ts":0},{"name":"DrawFrame","ts":9}]`
	const presentMon = "MsBetweenPresents\n16\n"
	for _, c := range []struct {
		text string
		opts trace.Options
		flag string
	}{
		{"dt\n0.1\n", trace.Options{Process: "game"}, "--process"},
		{"dt\n0.1\n", trace.Options{Event: "Tick"}, "--event"},
		{chrome, trace.Options{Swapchain: "0x1"}, "--swapchain"},
		{chrome, trace.Options{Column: "ts"}, "--column"},
		{chrome, trace.Options{Unit: "ms"}, "--unit"},
		{presentMon, trace.Options{Cumulative: true}, "--cumulative"},
	} {
		_, err := read(c.text, c.opts)
		assert.ErrorContains(t, err, c.flag+" does not apply")
	}
}

func TestStreams(t *testing.T) {
	capture := func(game, overlay, dwm int) string {
		return "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n" + strings.Repeat("game.exe,7,0x0A,10\n", game/2) +
			strings.Repeat("game.exe,7,0x0B,20\n", overlay) + strings.Repeat("game.exe,7,0x0A,10\n", game-game/2) + strings.Repeat("dwm.exe,1,0x1,30\n", dwm)
	}
	for _, c := range []struct {
		text string
		opts trace.Options
		want float64
	}{
		{text: capture(8, 2, 99), want: 0.01},
		{text: capture(0, 0, 3), want: 0.03},
		{text: capture(1e6, 0, 0) + "dwm.exe,1,0x1,bad\n", want: 0.01},
		{capture(8, 2, 1), trace.Options{Process: "DWM"}, 0.03},
		{capture(5, 5, 0), trace.Options{Process: "7", Swapchain: "b"}, 0.02},
	} {
		r, err := read(c.text, c.opts)
		require.NoError(t, err)
		assert.Equal(t, []float64{c.want}, slices.Compact(r.walls))
	}
	_, err := read(capture(79, 21, 0), trace.Options{})
	require.ErrorContains(t, err, "--process 7 --swapchain 0x0B  frames: 21")
	r, err := read("MsBetweenPresents\n"+strings.Repeat("0.2\n15\n", 9), trace.Options{})
	require.NoError(t, err)
	assert.Contains(t, r.warnings, "generated frames")
}

func TestRealCaptures(t *testing.T) {
	const dir = "../../../shared/data/captures/"
	table, err := os.ReadFile(dir + "expected.tsv")
	if err != nil {
		t.Skip("no reference data")
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		data, err := os.ReadFile(dir + cells[0])
		require.NoError(t, err)
		r, err := read(string(data), trace.Options{Process: strings.TrimPrefix(cells[1], "--process ")})
		if reason, refused := strings.CutPrefix(cells[2], "refused: "); refused {
			assert.ErrorContains(t, err, strings.Replace(reason, "lists the streams", "--process 11100", 1))
			continue
		}
		require.NoError(t, err, line)
		sum := 0.0
		for _, wall := range r.walls {
			sum += wall
		}
		assert.Equal(t, strings.Join(cells[3:6], " "), fmt.Sprintf("%d %.6f %.7f", len(r.walls), sum, slices.Max(r.walls)), cells[0])
		if strings.HasSuffix(cells[2], "sampled") {
			assert.Equal(t, []string{"sampled"}, r.doubts, cells[0])
		} else {
			assert.Empty(t, r.warnings, cells[0])
		}
	}
}

func TestPattern(t *testing.T) {
	frames := func(text string, jitter float64, seed uint64) []float64 {
		tr, err := trace.Pattern(text, jitter, seed)
		require.NoError(t, err)
		r, err := drain(tr)
		require.NoError(t, err)
		return r.walls
	}
	assert.Equal(t, []float64{0.02, 0.02, 1.016, 0.5}, frames("50fps * 2, 1.016s 0.5", 0, 1))
	noisy := frames("10ms*100000", 0.002, 1)
	end := 0.0
	for i, wall := range noisy {
		end += wall
		require.InDelta(t, 0.01*float64(i+1), end, 0.001+1e-9, "no drift")
	}
	assert.Greater(t, slices.Max(noisy), 0.0119)
	end = 0
	for _, wall := range frames("1ms*1000", 0.01, 1) {
		end += wall
	}
	assert.InDelta(t, 1, end, 0.005, "no drift, even where the noise is longer than a frame")
	assert.Equal(t, noisy[:9], frames("10ms*9", 0.002, 1))
	assert.NotEqual(t, noisy[:9], frames("10ms*9", 0.002, 2))
	for text, want := range map[string]string{
		"": "no frames", "16": "needs a unit", "1s*0": "from 1 up", "1s*99999999999999999999": "limit", "0,016": "decimal comma", "1s*1,000": "thousands",
	} {
		_, err := trace.Pattern(text, 0, 1)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzOpen(f *testing.F) {
	detected := uint8(len(trace.Formats())) // the options that name no format
	paths, _ := filepath.Glob("testdata/*.*")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		f.Add(string(data), detected)
	}
	f.Add("title\nframe;dt (ms);event;scale\n#;ms\n1;\"16,7\";pause;1\n# c\n2;1.016,5;;\n", detected)
	f.Add("n  time  paused\n1  0.1  true\n2  0.3  false\n", detected)
	f.Add("Sat Jan 31 12:00:01.2 W/Game: frame 1 dt=16.7ms id=1f\nsaved in 3 ms\nI0131 12:00:01.3 frame 2 dt=1m2s raw_dt=900ms\n", detected)
	f.Add(`time=2026-01-31T12:00:01Z level=INFO msg="frame done" n=1 took=16ms paused=true`+"\nRenderer FPS: 59.9\n", detected)
	f.Add(`{"ts":1.5,"msg":"frame","n":1,"perf":{"dt":16}}`+"\nchatter\n"+`{"ts":1.6,"n":2,"dt":{"secs":0,"nanos":5},"pos":[1,2]}`+"\n", detected)
	f.Add(`{"run":{"time":[0,0.1],"dt":[0.1,0.2]},"rows":[[1,16],[2,17]]}`, detected)
	f.Fuzz(func(t *testing.T, text string, options uint8) {
		formats := append(trace.Formats(), "")
		opts := trace.Options{Format: formats[int(options&15)%len(formats)], Cumulative: options&16 != 0}
		if options&32 != 0 {
			opts.Column = "2"
		}
		r, err := read(text, opts)
		require.True(t, err != nil || len(r.walls) > 0)
		for _, wall := range r.walls {
			require.True(t, wall >= 0 && wall <= 2*clock.MaxDuration, wall)
		}
	})
}
