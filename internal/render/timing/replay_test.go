package timing

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/internal/term"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// output replays a pattern on the default clock, and returns what the sink wrote.
func output(t *testing.T, newSink func(io.Writer, Setup) Sink, pattern string, rows RowChoice) string {
	t.Helper()
	frames, err := trace.Pattern(pattern, 0, 1)
	require.NoError(t, err)
	run, err := simulate.NewRun(simulate.Config{})
	require.NoError(t, err)
	var out strings.Builder
	sink := newSink(&out, Setup{Run: run, Trace: frames.Info(), Rows: rows})
	run.Sink = sink.Row
	require.NoError(t, simulate.Replay(frames, run))
	require.NoError(t, sink.End(run.Result()))
	return out.String()
}

// tableFrames returns the frames that have a row in the table of a pattern.
func tableFrames(t *testing.T, pattern string, rows RowChoice) []int {
	t.Helper()
	table, _, _ := strings.Cut(output(t, Table, pattern, rows), "\nVerdict ")
	var frames []int
	for line := range strings.Lines(table) {
		first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		if frame, err := strconv.Atoi(first); err == nil {
			frames = append(frames, frame)
		}
	}
	return frames
}

// around returns the frames with two neighbours on each side.
func around(centres ...int) []int {
	var frames []int
	for _, c := range centres {
		frames = append(frames, c-2, c-1, c, c+1, c+2)
	}
	return frames
}

func TestWhichRowsATableShows(t *testing.T) {
	assert.Len(t, tableFrames(t, "60fps*200", RowChoice{}), 200)
	assert.Equal(t, around(100), tableFrames(t, "60fps*99 30ms 60fps*101", RowChoice{}))

	sixHitches := "60fps*199 2s 60fps*199 3s 60fps*199 1s 60fps*199 4s 60fps*199 5s 60fps*199 6s 60fps*9"
	assert.Equal(t, around(200, 400, 800, 1000, 1200), tableFrames(t, sixHitches, RowChoice{}))
	assert.Equal(t, around(7), tableFrames(t, sixHitches, RowChoice{From: 5, To: 9}))
	assert.Empty(t, tableFrames(t, sixHitches, RowChoice{None: true}))
	for last := 200; last <= 204; last++ { // where holding rows turns into streaming them
		assert.Len(t, tableFrames(t, "1s*300", RowChoice{From: 1, To: int64(last)}), last)
	}
}

func TestALongTableSaysWhatItLeavesOut(t *testing.T) {
	table := output(t, Table, "60fps*500 1s 60fps*500 1s 60fps*2", RowChoice{})
	assert.Contains(t, table, "Showing 10 of 1,004 frames: around the worst of each episode")
	assert.Equal(t, 1, strings.Count(table, "…\n"))
}

func TestABurstIsExplainedOnlyWhereItGetsFarWorse(t *testing.T) {
	explanations := func(pattern string) int { return strings.Count(output(t, Table, pattern, RowChoice{}), "└") }
	assert.Equal(t, 1, explanations("1s 1.5s 2s"))
	assert.Equal(t, 2, explanations("1s 2.1s"))
	assert.Equal(t, 2, explanations("1s 60fps 1s"))
}

func TestColumnsOfLowPriorityGiveWayFirst(t *testing.T) {
	columns := []tableColumn{
		{title: "kept", priority: essential},
		{title: "less", priority: 1},
		{title: "more", priority: 2},
	}
	assert.Equal(t, "kept  less  more", newGrid(columns, nil, 16).titleLine())
	assert.Equal(t, "kept  more", newGrid(columns, nil, 15).titleLine())
	assert.Equal(t, "kept", newGrid(columns, nil, 1).titleLine())
}

func TestEachCellStandsUnderItsName(t *testing.T) {
	row := clock.Row{
		Frame: 1, WallDt: 2, WallTime: 3, RealDt: 4, RealTime: 5, GameDt: 6, GameTime: 7,
		Steps: 8, Tick: 9, FixedTime: 10, Dropped: 11, Alpha: 1e-7, Scale: 13, Paused: true,
		Events:      []clock.Event{{Target: "a", Name: "b", Value: "1"}, {Name: "c"}},
		EngineFrame: 14, RecordedSteps: -1,
	}
	run, err := simulate.NewRun(simulate.Config{})
	require.NoError(t, err)
	setup := Setup{Run: run, Trace: trace.Info{Profiled: true}}
	encoder := setup.newRowEncoder(func(name string) string { return name + ":" }, appendCSVText, "?")
	want := "frame:1,wall_dt:2,wall_time:3,real_dt:4,real_time:5,game_dt:6,game_time:7,steps:8,tick:9," +
		"fixed_time:10,dropped:11,alpha:1e-07,scale:13,paused:true,update:false,event:a.b=1 c,engine_frame:14,recorded_steps:?"
	line := encoder.appendRow(nil, &row)
	assert.Equal(t, want, string(line))
	assert.Zero(t, testing.AllocsPerRun(10, func() { encoder.appendRow(line[:0], &row) }))
}

func TestCSVAndJSONHoldTheChosenRows(t *testing.T) {
	for count, rows := range map[int]RowChoice{0: {From: 20, To: 30}, 2: {From: 2, To: 3}, 5: {}} {
		records, err := csv.NewReader(strings.NewReader(output(t, CSV, "60fps*5", rows))).ReadAll()
		require.NoError(t, err)
		assert.Len(t, records, 1+count)

		var object struct{ Frames []json.RawMessage }
		require.NoError(t, json.Unmarshal([]byte(output(t, JSON, "60fps*5", rows)), &object))
		assert.Len(t, object.Frames, count)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	assert.Equal(t, `' =1`, string(appendCSVText(nil, []byte(" =1"))))
	assert.Equal(t, `"a;b"`, string(appendCSVText(nil, []byte("a;b"))))
	assert.Equal(t, `"'@""a"""`, string(appendCSVText(nil, []byte(`@"a"`))))
	assert.Equal(t, `&lt;b&gt; \| @&#8203;me x:&#8203;//y`, escapeMarkdown("<b> | @me x://y"))
}

func TestLongTotalsReadAsMinutes(t *testing.T) {
	for seconds, want := range map[float64]string{
		59.5: "59.5 s", 59.9999: "1 min", 90: "1 min 30 s", 1806.1671: "30 min 6.167 s", 3601: "1 h 1 s",
	} {
		assert.Equal(t, want, duration(seconds))
	}
}

func TestRowsByTime(t *testing.T) {
	assert.Equal(t, []int{61, 62, 63}, tableFrames(t, "60fps*300", RowChoice{ByTime: true, Start: 1, End: 1.05}))
	assert.Equal(t, []int{61}, tableFrames(t, "60fps*60 1s 60fps", RowChoice{ByTime: true, Start: 1.5, End: 1.5}))
}

func TestASlowStretchHasItsRows(t *testing.T) {
	assert.Equal(t, around(320), tableFrames(t, "60fps*300 13fps*19 12fps 13fps*20 60fps*300", RowChoice{}))
}

func TestEpisodesThatWereNotKeptAreCounted(t *testing.T) {
	result := simulate.Result{Summary: simulate.Summary{Episodes: 9}, Episodes: []simulate.Episode{{Kind: "a"}, {Kind: "b"}}}
	assert.Equal(t, "and 7 more episodes; --format json lists the worst 2", Setup{}.Answer(result).Worst.More)
	assert.Contains(t, Setup{Ignored: []string{"a"}}.Answer(result).Worst.More, "up to 7 more")
}

func TestCommonestSteps(t *testing.T) {
	assert.Equal(t, []int64{1, 5}, CommonestSteps(map[int64]int64{0: 1, 1: 4, 2: 4, 5: 9}, 2))
}

func TestAnUnknownTraceFormatIsDescribed(t *testing.T) {
	info := trace.Info{Name: "a.bin", Format: "new", Unit: "ticks"}
	assert.Equal(t, "a.bin: new, in ticks", describeTrace(info))
	info.Column = "t"
	info.Cumulative = true
	assert.Equal(t, `a.bin: new, differences of "t", in ticks`, describeTrace(info))
}

func TestSideBySideMarksDifferencesInEveryTable(t *testing.T) {
	title := strings.Repeat("x", 30) // two such columns fit the page
	var out strings.Builder
	rows := compareFigures(entrantsOf([]simulate.Summary{{Ticks: 1}, {Ticks: 1}, {Ticks: 2}}, false))
	writeSideBySide(&out, term.Style{}, rows, []string{title, title, title})
	assert.Equal(t, 2, strings.Count(out.String(), "steps run"))
	assert.Equal(t, 1, strings.Count(out.String(), "more"))
	assert.Contains(t, out.String(), "2 (1 more)\n")
}

func TestWhichFiguresAreBetterOrWorse(t *testing.T) {
	changes := map[string][]figureChange{}
	for _, row := range compareFigures(entrantsOf([]simulate.Summary{
		{WallTime: 60, AvgFPS: 60, Spikes: 10, MaxDt: 0.05},
		{WallTime: 60, AvgFPS: 59.5, Spikes: 5, MaxDt: 0.1},
		{Frames: 300, WallTime: 6, AvgFPS: 50, Spikes: 5, MaxDt: 0.02},
		{WallTime: 60, AvgFPS: 70, Spikes: 20, MaxDt: 0.05},
	}, false)) {
		for _, cell := range row.Cells[1:] {
			changes[row.Label] = append(changes[row.Label], cell.Change)
		}
	}
	assert.Equal(t, []figureChange{differs, worse, better}, changes["average frame rate"])
	assert.Equal(t, []figureChange{better, differs, worse}, changes["spikes"], "a shorter trace is not better for that")
	assert.Equal(t, []figureChange{worse, better, same}, changes["longest frame"])
	assert.Equal(t, []figureChange{same, differs, same}, changes["wall time"])
	assert.NotContains(t, changes, "stalls")
}

func TestTheSameFramesAreNotBetterForLastingLonger(t *testing.T) {
	changes := map[string]figureChange{}
	for _, row := range compareFigures(entrantsOf([]simulate.Summary{
		{Frames: 60, WallTime: 1, LostTime: 0.1, StutterRate: 50},
		{Frames: 60, WallTime: 5, LostTime: 0.4, StutterRate: 10},
	}, false)) {
		changes[row.Label] = row.Cells[1].Change
	}
	assert.Equal(t, worse, changes["lost time"])
	assert.Equal(t, differs, changes["stutter rate"])
}

func TestAStreamedTableStaysAlignedAsItsNumbersGrow(t *testing.T) {
	table := output(t, Table, "10fps*1000", RowChoice{From: 1, To: 1000})
	assert.Contains(t, table, "\n      1     0:00.0  ")
	assert.Contains(t, table, "\n   1000     1:39.9  ")
	assert.NotContains(t, output(t, Table, "60fps*1000", RowChoice{From: 1, To: 1000}), "0:00.0")
}

func TestABurstIsExplainedAgainAfterAGap(t *testing.T) {
	table := output(t, Table, "60fps*199 1s*9 60fps*199 1s*5 1.5s 60fps*9", RowChoice{})
	_, afterGap, _ := strings.Cut(table, "…\n")
	assert.Equal(t, 1, strings.Count(afterGap, "└"))
}

func TestTheHeadingSaysWhereEachSettingCameFrom(t *testing.T) {
	assert.Equal(t, "default", originOf(&schema.Entry{}))
	assert.Equal(t, "project", originOf(&schema.Entry{Field: &aegofile.Field{}}))
	assert.Equal(t, "--set", originOf(&schema.Entry{Field: &aegofile.Field{}, Overridden: true}))
}

func TestATableReleasesOnlyRowsThatWereAskedFor(t *testing.T) {
	for rows, want := range map[RowChoice]int{{}: 0, {From: 2, To: 9}: 2, {From: 8, To: 9}: 0} {
		frames, err := trace.Pattern("12.34ms*3", 0, 1)
		require.NoError(t, err)
		run, err := simulate.NewRun(simulate.Config{})
		require.NoError(t, err)
		var out strings.Builder
		sink := Table(&out, Setup{Run: run, Rows: rows})
		run.Sink = sink.Row
		require.NoError(t, simulate.Replay(frames, run))
		require.NoError(t, sink.Release())
		require.NoError(t, sink.Release())
		assert.Len(t, regexp.MustCompile(`(?m)^ *\d+ `).FindAllString(out.String(), -1), want, rows)
	}
}

func TestAGuessedUnitIsCalledOne(t *testing.T) {
	info := trace.Info{Name: "t.csv", Format: "csv", Column: "dt", Unit: "ms", UnitGuessed: true}
	assert.Equal(t, `t.csv: plain CSV, column "dt", in milliseconds (a guess; --unit sets it)`, describeTrace(info))
}

func TestTicksCountedTwiceAgreeWithTheRows(t *testing.T) {
	lengths := []string{"60fps", "50ms", "80ms", "91ms", "12fps", "0.1s", "1s"}
	random := rand.New(rand.NewPCG(1, 2))
	var seen int64
	for range 200 {
		var pattern []string
		for range 40 {
			pattern = append(pattern, lengths[random.IntN(len(lengths))])
		}
		frames, err := trace.Pattern(strings.Join(pattern, " "), 0, 1)
		require.NoError(t, err)
		run, err := simulate.NewRun(simulate.Config{})
		require.NoError(t, err)
		var want int64
		run.Sink = func(row *clock.Row) error {
			want += row.Dropped - int64(math.Round((row.Lost-row.Clamped)/run.Limits().Step))
			return nil
		}
		require.NoError(t, simulate.Replay(frames, run))
		assert.Equal(t, want, Setup{Run: run}.ticksCountedTwice(run.Result().Summary), pattern)
		seen += want
	}
	assert.Positive(t, seen)
}

func TestManyEventsAreCutShortAndCounted(t *testing.T) {
	var config simulate.Config
	for frame := 10; frame <= 400; frame += 10 {
		cue, err := clock.Default().ParseCue(strconv.Itoa(frame)+":scale=1", clock.Cast{})
		require.NoError(t, err)
		config.Cues = append(config.Cues, cue)
	}
	frames, err := trace.Pattern("60fps*500", 0, 1)
	require.NoError(t, err)
	run, err := simulate.NewRun(config)
	require.NoError(t, err)
	var out strings.Builder
	sink := Table(&out, Setup{Run: run})
	run.Sink = sink.Row
	require.NoError(t, simulate.Replay(frames, run))
	require.NoError(t, sink.End(run.Result()))
	assert.Regexp(t, `80:scale=1\s+and\s+32\s+more`, out.String())
	assert.Contains(t, out.String(), "the first 30 of the 40 with an event")
}

func TestACauseHangsBelowItsEpisodeIfThePageIsFull(t *testing.T) {
	lines := func(when string) []string {
		list := List{Titles: []string{"when", causeTitle}, Rows: [][]string{{when, "gpu"}, {"2 s", ""}}}
		return episodeLines(list, term.NewStyle(false))
	}
	assert.Equal(t, []string{"when  cause", "1 s   gpu", "2 s"}, lines("1 s"))
	wide := strings.Repeat("x", term.Style{}.FactWidth())
	assert.Equal(t, []string{"when", wide, "└ cause: gpu", "2 s"}, lines(wide))
}

func TestAUsualTimeMayBeUnknownOrNegligible(t *testing.T) {
	assert.Equal(t, "unknown", typicalCell(simulate.Zone{}))
	assert.Equal(t, "under 0.01 ms", typicalCell(simulate.Zone{Typical: 1.5e-7, HasTypical: true}))
}

func TestAFrameRateKeepsThreeDigits(t *testing.T) {
	assert.Equal(t, "59.9 fps", formatFPS(59.94))
	assert.Equal(t, "1235 fps", formatFPS(1234.6))
}
