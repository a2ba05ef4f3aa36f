package trace_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/trace"
)

// lines writes the frames of `want` with a format that may use the frame's number,
// its milliseconds, its seconds and its rate, as arguments 1 to 4.
func lines(format string) string {
	var text strings.Builder
	for i, ms := range []float64{16.7, 1016.5, 16} {
		line := fmt.Sprintf("%[1]d%[2]g%[3]g%[4]g\x00"+format+"\n", i+1, ms, want[i], 1000/ms)
		_, line, _ = strings.Cut(line, "\x00") // what stands before it only uses every argument
		text.WriteString(line)
	}
	return text.String()
}

func TestEveryFormOfLogLineGivesTheSameFrames(t *testing.T) {
	for _, format := range []string{
		"frame %[1]d dt=%[2]gms",
		"frame=%[1]d, dt=%[3]g, draws=120",
		"dt: %[3]g",
		"DEBUG:SCRIPT: %[3]g",
		"Frame: %[2]g ms",
		"Frame %[1]d: %[2]gms",
		"frame %[1]d | %[2]g ms | 60 fps",
		"frame %[1]d fps 60 ms %[2]g",
		"60 fps %[2]g ms",
		"Application average %[2]g ms/frame (60.0 FPS)",
		"Project FPS: 60 (%[2]g mspf)",
		"#%[1]d dt=%[2]gms",
		"(%[1]d, %[2]g)",
		"fps=60 frame time (ms): %[2]g",
		"avg frame time 17 ms, frame time %[2]g ms, gpu time 3 ms",
		"INFO frame %[1]d took %[2]g ms fps=60",
		"main.go:42: frame #%[1]d at 1080p, id 0x1F: elapsed=%[2]gms",
		"\x1b[32mINF\x1b[0m frame \x1b[36mdt=\x1b[0m%[2]g",
		`level=INFO msg="frame done" scene=cave n=%[1]d dt=%[3]ge0`,
		`level=INFO msg="frame %[1]d took %[2]g ms"`,
	} {
		r, err := read(lines(format), trace.Options{})
		if assert.NoError(t, err, format) {
			assert.Equal(t, want, r.walls, format)
			assert.Equal(t, "log", r.Format, format)
			assert.Empty(t, r.warnings, format)
		}
	}
}

func TestEveryFormOfJSONGivesTheSameFrames(t *testing.T) {
	for _, text := range []string{
		`[16.7, 1016.5, 16]`,
		"[\n 0.0167,\n 1.0165,\n 0.016\n]\n",
		`["16.7ms", "1.0165s", "16ms"]`,
		`{"frames": [16.7, 1016.5, 16]}`,
		`{"version": 2, "run": {"time": [0, 0.0167, 1.0332, 1.0492], "fps": [60, 60, 60], "dt": [0.0167, 1.0165, 0.016]}}`,
		`{"timestamp": [5000, 5016.7, 6033.2, 6049.2]}`,
		`{"tags": ["a", "b", "c", "d"], "frames": [{"dt": 16.7}, {"dt": 1016.5, "gc": 1}, {"dt": 16}]}`,
		`[[1, 16.7], [2, 1016.5], [3, 16]]`,
		"[1, 16.7]\n[2, 1016.5]\n[3, 16]\n",
		`[{"dt": 16.7, "pos": [1, 2]}, {"frame": 1, "dt": 1016.5}, {"frame": 2, "dt": 16}]`,
		lines(`{"frame": %[1]d, "dt_ms": %[2]g}`),
		lines(`{"frame": %[1]d, "dt_ms": %[2]g},`),
		lines("{\n  \"frame\": {\"n\": %[1]d, \"dt\": %[3]g}\n}"),
		lines(`{"event": "frame", "duration": %[2]g}`),
		lines(`{"physics": {"dt": 0.02}, "frame_ms": %[2]g}`),
		`[{"dt":{"secs":0,"nanos":16700000}},{"dt":{"secs":1,"nanos":16500000}},{"dt":{"secs":0,"nanos":16000000}}]`,
	} {
		r, err := read(text, trace.Options{})
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, r.walls, text)
			assert.Equal(t, "json", r.Format, text)
			assert.Empty(t, r.warnings, text)
			assert.Empty(t, r.controls, text)
		}
	}
}

func TestEveryFormOfListGivesTheSameFrames(t *testing.T) {
	for _, text := range []string{
		"16.7,1016.5,16", "16.7, 1016.5, 16,\n", "16,7;1016,5;16\r\n", "16,7 1016,5 16", "[16.7ms 1.0165s 16ms]\n", "dt\n0.0167,1.0165,0.016\n",
	} {
		r, err := read(text, trace.Options{})
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, r.walls, text)
			assert.Equal(t, "list", r.Format, text)
		}
	}
}

func TestOneLongLineIsAListOrIsRefused(t *testing.T) {
	const items = 3_500_000 // 17.5 MB, which is over the limit for a line of CSV
	r, err := read(strings.Repeat("16.7,", items), trace.Options{})
	require.NoError(t, err)
	assert.Len(t, r.walls, items)
	_, err = read(strings.Repeat("word,", items), trace.Options{})
	assert.ErrorContains(t, err, "limit of 16 MiB")
}

// TestWhatGoGamesWrite logs the frames with the standard library itself.
func TestWhatGoGamesWrite(t *testing.T) {
	type frame struct {
		N  int           `json:"frame,omitempty"`
		Dt time.Duration `json:"dt"`
	}
	frames := []frame{{0, 16_700 * time.Microsecond}, {1, 61500 * time.Millisecond}, {2, 850 * time.Microsecond}, {3, 16 * time.Millisecond}}
	withSlog := func(newHandler func(*bytes.Buffer) slog.Handler) func(*bytes.Buffer) {
		return func(out *bytes.Buffer) {
			handler := newHandler(out)
			now := time.Date(2026, 1, 31, 23, 59, 30, 0, time.FixedZone("", 3600))
			write := func(message string, attrs ...slog.Attr) {
				record := slog.NewRecord(now, slog.LevelInfo, message, 0)
				record.AddAttrs(attrs...)
				require.NoError(t, handler.Handle(t.Context(), record))
			}
			write("level loaded", slog.Duration("dt", time.Second))
			for _, f := range frames {
				now = now.Add(f.Dt)
				write("frame", slog.Int("n", f.N), slog.Duration("dt", f.Dt))
			}
		}
	}
	for name, write := range map[string]func(*bytes.Buffer){
		"slog text": withSlog(func(out *bytes.Buffer) slog.Handler { return slog.NewTextHandler(out, nil) }),
		"slog JSON": withSlog(func(out *bytes.Buffer) slog.Handler { return slog.NewJSONHandler(out, nil) }),
		"log": func(out *bytes.Buffer) {
			for _, f := range frames {
				log.New(out, "game: ", log.Lshortfile).Printf("frame %d: %v", f.N, f.Dt)
			}
		},
		"Printf of a struct": func(out *bytes.Buffer) {
			for _, f := range frames {
				fmt.Fprintf(out, "%+v\n", f)
			}
		},
		"Println": func(out *bytes.Buffer) {
			for _, f := range frames {
				fmt.Fprintln(out, f.Dt)
			}
		},
		"Marshal": func(out *bytes.Buffer) { require.NoError(t, json.NewEncoder(out).Encode(frames)) },
		"Encoder with indent": func(out *bytes.Buffer) {
			encoder := json.NewEncoder(out)
			encoder.SetIndent("", "\t")
			for _, f := range frames {
				require.NoError(t, encoder.Encode(f))
			}
		},
	} {
		var out bytes.Buffer
		write(&out)
		r, err := read(out.String(), trace.Options{})
		if assert.NoError(t, err, name) {
			assert.Equal(t, []float64{0.0167, 61.5, 0.00085, 0.016}, r.walls, name)
			assert.Empty(t, r.doubts, name)
		}
	}
}

func TestLinesOfAnotherShapeAreSkippedAndCounted(t *testing.T) {
	for text, warning := range map[string]string{
		"boot\nframe 1 dt=16.7ms\nloaded 12 assets in 300 ms\nframe 2 dt=1016.5ms SLOW gc=2\nhitch in frame 2 dt=1016.5ms\nframe 3 dt=16ms\n": "skipped 3 lines of another shape than the frames, the first on line 1",
		"SCRIPT: 0.0167\nSCRIPT: 1 asset loaded\nSCRIPT: 1.0165\nSCRIPT: 0.016\n":                                                             "skipped 1 line",
		"frame dt=16.7ms\nphysics dt=3ms\nframe dt=1016.5ms\nloaded level dt=1s\nframe dt=16ms\nframe dt=1":                                   "skipped 2 lines",
		"msg=frame dt=16.7ms\nmsg=hitch dt=1.02s\nmsg=frame dt=1016.5ms\nmsg=frame dt=16ms\n":                                                 "skipped 1 line",
		"Starting\n" + lines(`{"dt":%[2]g}`) + `{"dt":1`:                                                                                      "skipped 1 row that has no frame time or is cut short",
	} {
		r, err := read(text, trace.Options{})
		require.NoError(t, err, text)
		assert.Equal(t, want, r.walls, text)
		assert.Contains(t, r.warnings, warning)
		assert.Empty(t, r.doubts, text)
	}
}

func TestALineWithTheNextNumberAndALengthIsAFrame(t *testing.T) {
	for _, text := range []string{
		"frame 1 dt=16.7ms\nWARN slow Frame 2 took 1016.5 ms\nframe 3 dt=16ms\n",
		"slow frame 1 dt=16.7ms\nframe 2 dt=1016.5ms\nframe 3 dt=16ms\n",
		"frame 1 dt=16.7ms\nframe 2 dt=1016.5ms\nlast frame 3 dt=16ms\n",
		"frame 1 dt=16.7ms\nphysics frame 2 took 3ms\nframe 2 dt=1016.5ms\nframe 3 dt=16ms\n",
		`{"msg":"frame","n":1,"dt":16.7}` + "\n" + `{"msg":"hitch","n":2,"dt":1016.5}` + "\n" + `{"msg":"frame","n":3,"dt":16}` + "\n",
	} {
		r, err := read(text, trace.Options{})
		require.NoError(t, err, text)
		assert.Equal(t, want, r.walls, text)
		assert.Empty(t, r.doubts, text)
	}
}

func TestRecordsGiveControlsAndTakeOptions(t *testing.T) {
	r, err := read(`[{"dt":16},{"dt":16,"paused":true,"event":"step-frame"},{"dt":16}]`, trace.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"1:/false", "2:step-frame/true", "3:/false"}, r.controls)

	r, err = read(strings.Repeat("dt=16ms\n", 1300)+"dt=16ms scale=2\n", trace.Options{})
	require.NoError(t, err)
	assert.Contains(t, r.warnings, "scale or pause on line 1301 was not applied")

	for text, column := range map[string]string{
		lines("[update] dt=8ms\n[update] dt=8ms\n[render] dt=%[2]gms"): "render dt",
		lines("cpu=%[2]g gpu=3"):                                          "cpu",
		lines(`{"a":{"dt":%[2]g},"b":{"dt":3}}`):                          "a.dt",
		`{"before":{"dt":[1,2,3,4,5,6]},"after":{"dt":[16.7,1016.5,16]}}`: "after.dt",
	} {
		_, err := read(text, trace.Options{})
		assert.ErrorContains(t, err, "--column", text)
		r, err := read(text, trace.Options{Column: column})
		require.NoError(t, err, text)
		assert.Equal(t, want, r.walls, text)
	}
}

func TestLinesOfFixedStepsAreNoFrames(t *testing.T) {
	for _, format := range []string{
		"[physics] dt=8ms\n[physics] dt=8ms\n[render] dt=%[2]gms",
		"FixedUpdate deltaTime=20\nFixedUpdate deltaTime=20\nUpdate deltaTime=%[2]g",
		"_physics_process delta=16.6\n_process delta=%[2]g",
		`{"msg":"fixed_update","dt":20}` + "\n" + `{"msg":"fixed_update","dt":20}` + "\n" + `{"msg":"update","dt":%[2]g}`,
		"deltaTime=%[2]g fixedDeltaTime=20",
	} {
		r, err := read(lines(format), trace.Options{})
		require.NoError(t, err, format)
		assert.Equal(t, []float64{0.0167, 1.0165, 0.016}, r.walls, format)
		assert.Empty(t, r.doubts, format)
	}
}

func TestACallbacksDeltaWinsOverAVagueName(t *testing.T) {
	for _, format := range []string{
		"update dt=%[2]gms took=2.1ms",
		"INFO update dt=%[2]gms entities=120",
		"Update: deltaTime=%[2]g fixedDeltaTime=20",
		"Update unscaledDeltaTime: %[2]g, deltaTime: 16",
		"update dt=2ms frame_ms=%[2]g",
	} {
		r, err := read(lines(format), trace.Options{})
		require.NoError(t, err, format)
		assert.Equal(t, want, r.walls, format)
	}
	_, err := read(lines("update dt=%[2]gms draw dt=%[2]gms took=2ms"), trace.Options{})
	assert.ErrorContains(t, err, "choose one with --column")
}

func TestALengthMayHaveSpacesForThousands(t *testing.T) {
	for _, space := range []string{" ", "\u00A0", "\u202F"} {
		r, err := read("Frame time: 16,7 ms\nFrame time: 1"+space+"016,5 ms\nFrame time: 16,0 ms\n", trace.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, r.walls)
	}
	r, err := read("frame 1 120 ms\nframe 2 130 ms\n", trace.Options{})
	require.NoError(t, err)
	assert.Equal(t, []float64{0.12, 0.13}, r.walls)
}

func TestTwoKindsOfDeltaAreAskedAbout(t *testing.T) {
	_, err := read(strings.Repeat("Update dt=16.6\nDraw dt=17\n", 20), trace.Options{})
	assert.ErrorContains(t, err, "--column, or leave the others out of the file: Update dt, Draw dt")
}

func TestMinutesAreNotTakenForMilliseconds(t *testing.T) {
	_, err := read(strings.Repeat("frame took 16 ms\n", 20)+"frame took 1 min 3 s\n", trace.Options{})
	assert.ErrorContains(t, err, `t.csv:21: took is "1 min"`)
}

func TestFaultsInRecordsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"dt=16ms\ndt=-3ms\n":                                    `t.csv:2: dt is "-3ms"`,
		"dt=16ms\ndt=16ms\ndt=NaN\n":                            `t.csv:3: dt is "NaN"`,
		"{\"dt\":16}\n{\"dt\":16,7}\n":                          "t.csv:2: this line is not one whole JSON object",
		"[\n16,\n\"slow\",\n16]":                                `t.csv:3: column 1 is "slow"`,
		"{\"a\":1,\n\"dt\":\n[16,\n-1]}":                        `t.csv:4: dt is "-1"`,
		`{"dt":[16,17`:                                          "ends too soon",
		`{"name":"run"}`:                                        "t.csv",
		"timestamp\n2026-01-31 10:00:00\n2026-01-31 10:00:01\n": "whole seconds",
		`[]`:                                    "no frames",
		`[{"duration":30,"frames":[16,17,18]}]`: "runs and not frames",
		"{\"dt\":[16,17,18]}\n{\"dt\":[400,1,2]}": "a file of its own",
	} {
		_, err := read(text, trace.Options{})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAStampALevelOrAValueDoesNotChangeALinesShape(t *testing.T) {
	for _, openings := range [][2]string{
		{"Sat Jan 31 23:59:59 2026", "Sun Feb  1 00:00:00 2026"},
		{"I0131 23:59:59 12 loop.cc:88]", "W0201 00:00:00 12 loop.cc:88]"},
		{"4312 4355 D Game    :", "4312 4355 W Game    :"},
		{"D/Game( 4312):", "W/Game( 4312):"},
		{"LogTemp: Display:", "LogTemp: Warning:"},
		{"FINE:", "SEVERE:"},
		{"id=1234", "id=12ab"},
		{"id=ab12", "id=1234"},
	} {
		r, err := read(fmt.Sprintf("%[1]s dt=16.7ms\n%[2]s dt=1016.5ms\n%[1]s dt=16ms\n", openings[0], openings[1]), trace.Options{})
		require.NoError(t, err, openings)
		assert.Equal(t, want, r.walls, openings)
	}
}

func TestAWordThatCouldBeALevelStillLabelsItsNumber(t *testing.T) {
	for _, label := range []string{"D", "Display"} {
		r, err := read(lines("draws 3 "+label+": %[2]g ms"), trace.Options{Column: label})
		require.NoError(t, err, label)
		assert.Equal(t, want, r.walls, label)
	}
}

func TestFramesAreFoundAfterALongStartUp(t *testing.T) {
	for _, count := range []int{1199, 3000, 20_000} {
		startUp := rows("Max FPS: 60", count, func(i int) string { return fmt.Sprintf("loaded asset %d in %d ms", i, i%9) })
		r, err := read(startUp+strings.Repeat(lines("dt=%[2]gms"), 100), trace.Options{})
		require.NoError(t, err, count)
		assert.Equal(t, slices.Repeat(want, 100), r.walls, count)
		assert.Empty(t, r.doubts, count)
	}
}

func TestAHitchThatIsLoggedApartIsADoubtAtAnyRow(t *testing.T) {
	for _, c := range []struct {
		usual, odd string
		doubts     []string
	}{
		{"dt=16ms", "dt=33ms raw_dt=0.9s", []string{"partial"}},
		{"dt=16ms", "dt=16ms gc=1 dt=900ms", []string{"partial"}},
		{"dt=16ms", "SLOW DT: 900 ms", []string{"partial"}},
		{`{"dt":16}`, `{"hitch":{"dt":900}}`, []string{"partial"}},
		{"dt=16ms", "dt=16ms frame time 17 ms", nil},
		{"dt=16ms", "dt=16ms max frame time 900 ms", nil},
		{"dt=0.016", "dt=0.016 frame_ms=16", nil},
		{`{"dt":16}`, `{"physics":{"dt":900}}`, nil},
	} {
		for _, at := range []int{0, 700, 2999} {
			text := strings.Repeat(c.usual+"\n", at) + c.odd + "\n" + strings.Repeat(c.usual+"\n", 2999-at)
			r, err := read(text, trace.Options{})
			require.NoError(t, err, c.odd)
			assert.Equal(t, c.doubts, r.doubts, "%s at row %d", c.odd, at)
		}
	}
}

func TestLinesThatLostTheirEndAreReadApart(t *testing.T) {
	for _, format := range []string{
		"frame time: %g ms", "frame time: %gms", "dt=%g", "dt: %g", "frame_ms=%g", "update took %g ms", "update took %g ms ",
		"dt=%gms scene=cave", "dt=%g ms draws=12", "INFO frame time %g ms", "INFO dt: %gms", "[game] INFO: dt=%gms fixed_dt=20ms",
	} {
		for _, at := range []int{0, 700, 2996} {
			var text strings.Builder
			var walls []float64
			for i := range 3000 {
				ms := 16.0
				if i == at+1 {
					ms = 900
				}
				walls = append(walls, ms/1000)
				fmt.Fprintf(&text, format, ms)
				if i != at && i != at+1 {
					text.WriteString("\n")
				}
			}
			r, err := read(text.String(), trace.Options{Format: "log"})
			require.NoError(t, err, format)
			assert.True(t, slices.Equal(walls, r.walls), "%s at row %d", format, at)
			assert.Empty(t, r.doubts, "%s at row %d", format, at)
		}
	}
}

func TestALabelThatEndsLikeTheFramesIsNoSecondFrame(t *testing.T) {
	for _, odd := range []string{"dt=16ms fixed_dt=20ms", "dt=16ms avg dt=17ms", "dt=16ms maxdt=17ms", "dt=16ms dt_gpu=9ms", "dt=16ms width=800"} {
		r, err := read(strings.Repeat("dt=16ms\n", 50)+odd+"\n", trace.Options{})
		require.NoError(t, err, odd)
		assert.Len(t, r.walls, 51, odd)
	}
}
