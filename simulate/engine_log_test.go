package simulate_test

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// A loggedGame runs a loop like the engine's, with the frame logger in its Update.
type loggedGame struct {
	frames     int
	limit      float64
	isHeadless bool
	// work returns the seconds of a frame before the logger and after it.
	work func(frame int) (before, after float64)
	// controls returns the scale and the pause that the logger sees in a frame.
	controls func(frame int) (scale float64, isPaused bool)

	walls map[int]float64 // the true length that led up to each frame
}

func (g *loggedGame) run() string {
	var log strings.Builder
	backend := "sdl3"
	if g.isHeadless {
		backend = "headless"
	}
	fmt.Fprintf(&log, "0.001 INFO  [engine] aego started version=0.12.5\n0.001 INFO  [engine] platform backend=%s workers=1\n", backend)
	g.walls = map[int]float64{}
	now := 0.25
	for frame := 1; frame <= g.frames; frame++ {
		dt := g.walls[frame]
		if g.isHeadless && frame > 1 {
			dt = 1.0 / 60
		}
		scale, isPaused := 1.0, false
		if g.controls != nil {
			scale, isPaused = g.controls(frame)
		}
		before, after := g.work(frame)
		fmt.Fprintf(&log, "%.3f INFO  [script] frame %d dt=%v scale=%v paused=%t\n", now+before, frame, float32(min(dt, g.limit)), scale, isPaused)
		g.walls[frame+1] = before + after
		now += before + after
	}
	return log.String()
}

// steadyWork is about 60 fps, with these seconds more after the logger in some frames.
func steadyWork(stalls map[int]float64) func(int) (float64, float64) {
	return func(frame int) (float64, float64) {
		return 0.002, 0.0146 + 1e-5*math.Sin(float64(frame)) + stalls[frame]
	}
}

func TestALogGivesBackTheTrueFrames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const frames = 150
		type stall struct {
			first, count  int
			before, after float64
		}
		var stalls []stall
		for first := 10; first < frames-30; first += rapid.IntRange(12, 60).Draw(t, "calm frames") {
			s := stall{first: first, count: rapid.SampledFrom([]int{1, 1, 2, 9}).Draw(t, "count")}
			length := rapid.Float64Range(0.001, 3).Draw(t, "length")
			s.before = length * rapid.SampledFrom([]float64{0, 0.5, 1}).Draw(t, "share before the logger")
			s.after = length - s.before
			stalls = append(stalls, s)
		}
		usual := rapid.SampledFrom([]float64{0.002, 1.0 / 144, 1.0 / 60, 1.0 / 30}).Draw(t, "usual")
		pause := rapid.IntRange(2, frames).Draw(t, "pause")
		slowed := rapid.IntRange(2, frames).Draw(t, "slow motion")
		game := &loggedGame{
			frames: frames,
			limit:  float64(rapid.IntRange(1, 1000).Draw(t, "limit")) / 1e3,
			work: func(frame int) (before, after float64) {
				before = 0.0005 + 0.0003*math.Sin(float64(frame))
				after = usual - before + 1e-4*math.Cos(float64(frame))
				for _, s := range stalls {
					if s.first <= frame && frame < s.first+s.count {
						return before + s.before, after + s.after
					}
				}
				return before, after
			},
			controls: func(frame int) (float64, bool) {
				scale := 1.0
				if frame >= slowed {
					scale = 0.25
				}
				return scale, pause <= frame && frame < pause+20
			},
		}
		result, rows := rowsOf(t, simulate.Config{}, game.run(), 0)
		require.Len(t, rows, frames-1)
		assert.Empty(t, result.Doubts)
		total := 0.0
		for i, row := range rows {
			frame := i + 2
			require.EqualValues(t, frame, row.Frame)
			scale, isPaused := game.controls(frame - 1)
			require.InDelta(t, scale, row.Scale, 0, "frame %d", frame)
			require.Equal(t, isPaused, row.Paused, "frame %d", frame)
			total += game.walls[frame]
			// Where every frame is cut, nothing says on which side of the logger a stall fell, so it may move by a frame.
			if game.limit < usual+0.003 {
				require.LessOrEqual(t, row.WallDt, max(game.walls[frame-1], game.walls[frame], game.walls[frame+1])+game.limit+0.003, "frame %d", frame)
				continue
			}
			require.InDelta(t, game.walls[frame], row.WallDt, 0.003, "frame %d", frame)
		}
		assert.InDelta(t, total, result.Summary.WallTime, 0.005+0.002*float64(len(stalls)))
	})
}

// Line 50 is late for good, but no frame was cut.
func TestMoreWorkBeforeTheLoggerIsNoStall(t *testing.T) {
	game := &loggedGame{frames: 100, limit: 0.1, work: func(frame int) (float64, float64) {
		if frame < 50 {
			return 0.002, 0.01461234
		}
		return 0.04, 0.00512345 - float64(frame)*1e-6
	}}
	result, _ := rowsOf(t, simulate.Config{}, game.run(), 0)
	assert.InDelta(t, game.walls[51], result.Summary.MaxDt, 1e-6)
	assert.Empty(t, result.Doubts)
}

func TestOnlyAFrameThatBeganPausedIsNoHitch(t *testing.T) {
	for stalled, want := range map[int]float64{49: 0.9166, 50: 0.9166, 51: 0.0166, 59: 0.0166, 60: 0.9166} {
		game := &loggedGame{frames: 100, limit: 0.1, work: steadyWork(map[int]float64{stalled: 0.9})}
		game.controls = func(frame int) (float64, bool) { return 1, 50 <= frame && frame < 60 }
		result, _ := rowsOf(t, simulate.Config{}, game.run(), 0)
		assert.InDelta(t, want, result.Summary.MaxRunningDt, 0.003, "frame %d", stalled)
	}
}

func TestAHeadlessLogIsItsWorkAt60Hz(t *testing.T) {
	for _, usual := range []float64{0.0002, 0.004} {
		game := &loggedGame{frames: 301, limit: 0.1, isHeadless: true, work: func(frame int) (float64, float64) {
			if frame == 200 {
				return 0, 0.04
			}
			return 0, usual
		}}
		result, rows := rowsOf(t, simulate.Config{Skip: 1, Until: 4}, game.run(), 0)
		assert.True(t, result.Trace.Headless)
		assert.Empty(t, result.Doubts)
		assert.Empty(t, result.Warnings)
		assert.EqualValues(t, 62, rows[0].Frame)
		assert.Len(t, rows, 180)
		assert.InDelta(t, 182.0/60, result.Summary.WallTime, 1e-9)
		assert.InDelta(t, (179*usual+0.04)/180, result.Summary.MeanFrame, 1e-5)
		assert.InDelta(t, 0.04, result.Summary.MaxFrame, 0.001)

		result, _ = rowsOf(t, simulate.Config{Refresh: 30}, game.run(), 0)
		assert.InDelta(t, 301.0/30, result.Summary.WallTime, 1e-9)
	}
}

func TestALogAccountsForItself(t *testing.T) {
	log := (&loggedGame{frames: 100, limit: 0.1, work: steadyWork(nil)}).run()
	lines := strings.SplitAfter(log, "\n")
	headless := (&loggedGame{frames: 100, limit: 0.1, isHeadless: true, work: func(int) (float64, float64) { return 0, 0.001 }}).run()
	for name, c := range map[string]struct {
		log    string
		frames int64
		doubt  string
	}{
		"CRLF and a CI job's times": {"09:30:01 " + strings.ReplaceAll(log, "\n", "\r\n09:30:01 "), 99, ""},
		"two runs":                  {log + log, 198, ""},
		"the logger on two nodes":   {strings.Join(lines[:9], "") + strings.Join(lines[8:], ""), 99, ""},
		"a cut last line":           {log + "1.912 INFO  [script] frame 101 dt=0.01", 99, ""},
		"a script's own error":      {log + "1.900 ERROR [script] no save file\n", 99, ""},
		"a very long line":          {strings.Join(lines[:9], "") + strings.Repeat("x", 200_000) + "\n" + strings.Join(lines[9:], ""), 99, ""},
		"a stopped script":          {log + "1.900 ERROR [script] script stopped: nil node code=AES6010\n", 99, "fault"},
		"a script that never ran":   {log + "1.900 WARN  [script] script type is not compiled, the attachment does nothing\n", 99, "fault"},
		"a logger that stopped":     {log + "7.000 INFO  [game] level 2\n", 99, "partial"},
		"a freeze at the end":       {log + "3.912 INFO  [script] frame 101 dt=0.0166 scale=1 paused=false\n", 100, "partial"},
		"a scene with no logger":    {strings.Join(lines[:30], "") + strings.Join(lines[60:], ""), 69, "sampled"},
		"a scaled delta":            {strings.ReplaceAll(log, "dt=0.016", "dt=0.008"), 99, "sampled"},
		"headless, with no header":  {strings.SplitAfterN(headless, "\n", 3)[2], 99, "clock"},
		"headless, and then not":    {headless + log, 198, "partial"},
	} {
		result, _ := rowsOf(t, simulate.Config{}, c.log, 0)
		assert.Equal(t, "aego-log", result.Trace.Format, name)
		assert.Equal(t, c.frames, result.Summary.Frames, name)
		var kinds []string
		for _, doubt := range result.Doubts {
			kinds = append(kinds, doubt.Kind)
		}
		assert.Equal(t, c.doubt, strings.Join(kinds, " "), name)
	}
}

func TestACutFrameOfUnknownLengthIsInDoubt(t *testing.T) {
	stalling := func(before, after map[int]float64) func(int) (float64, float64) {
		return func(frame int) (float64, float64) {
			usualBefore, allAfter := steadyWork(after)(frame)
			return usualBefore + before[frame], allAfter
		}
	}
	start := &loggedGame{frames: 100, limit: 0.1, work: stalling(map[int]float64{1: 2}, nil)}
	result, _ := rowsOf(t, simulate.Config{}, start.run(), 0)
	require.Len(t, result.Doubts, 1)
	assert.Contains(t, result.Doubts[0].Message, "--skip 0.1s")
	result, _ = rowsOf(t, simulate.Config{Skip: 0.1}, start.run(), 0)
	assert.Empty(t, result.Doubts)

	for resumed, isInDoubt := range map[int]bool{60: true, 61: false} {
		game := &loggedGame{frames: 100, limit: 0.1, work: stalling(map[int]float64{60: 0.9}, map[int]float64{59: 0.2})}
		game.controls = func(frame int) (float64, bool) { return 1, 50 <= frame && frame < resumed }
		result, _ = rowsOf(t, simulate.Config{}, game.run(), 0)
		assert.Equal(t, isInDoubt, len(result.Doubts) > 0)
	}
}

func TestALogWithNoFramesSaysHowToGetThem(t *testing.T) {
	log := (&loggedGame{}).run() + "1.000 INFO  [game] coin 1 of 9\n2.000 INFO  [game] coin 2 of 9\n"
	assert.ErrorContains(t, simulate.Replay(open(t, log, 0), newRun(t, simulate.Config{})), "Attach the frame logger")
}

func TestALogsRowsComeWhileTheGameRuns(t *testing.T) {
	reader, writer := io.Pipe()
	go func() {
		_, _ = io.WriteString(writer, (&loggedGame{frames: 40, limit: 0.1, work: steadyWork(nil)}).run())
	}()
	frames, err := trace.Open(reader, trace.Options{})
	require.NoError(t, err)
	run := newRun(t, simulate.Config{})
	var early int64
	run.OnWait = func() error {
		early = run.Progress()
		return writer.Close() // the game ends only once its rows have shown
	}
	require.NoError(t, simulate.Replay(frames, run))
	assert.Positive(t, early)
	assert.EqualValues(t, 39, run.Result().Summary.Frames)
}

func TestReferenceLogs(t *testing.T) {
	const folder = "../../shared/data/engine/logs/"
	table, err := os.Open(folder + "expected.tsv")
	if err != nil {
		t.Skip("no reference data")
	}
	defer table.Close()
	lines := bufio.NewScanner(table)
	lines.Scan()
	for lines.Scan() {
		cells := strings.Split(lines.Text(), "\t")
		result, err := simulate.ReplayFile(folder+cells[0], trace.Options{}, simulate.Config{})
		require.NoError(t, err)
		if cells[2] == "doubt" {
			assert.NotEmpty(t, result.Doubts, cells[0])
			continue
		}
		assert.Empty(t, result.Doubts, cells[0])
		s := result.Summary
		for i, figure := range []struct{ got, within float64 }{{float64(s.Frames), 0}, {s.WallTime, 0.005}, {s.MaxDt, 0.003}} {
			want, err := strconv.ParseFloat(cells[3+i], 64)
			require.NoError(t, err)
			assert.InDelta(t, want, figure.got, figure.within, cells[0])
		}
	}
}
