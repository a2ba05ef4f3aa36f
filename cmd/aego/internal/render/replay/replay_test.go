package replay

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/cmd/aego/internal/render/internal/rowview"
	"github.com/aego-tools/aego/cmd/aego/internal/render/terminal"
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
	table, _, _ := strings.Cut(output(t, Table, pattern, rows), "\nFrames ")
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

	sixHitches := "60fps*49 2s 60fps*49 3s 60fps*49 1s 60fps*49 4s 60fps*49 5s 60fps*49 6s 60fps*9"
	assert.Equal(t, around(50, 100, 200, 250, 300), tableFrames(t, sixHitches, RowChoice{}))
	assert.Equal(t, around(7), tableFrames(t, sixHitches, RowChoice{From: 5, To: 9}))
	assert.Empty(t, tableFrames(t, sixHitches, RowChoice{None: true}))
	for last := 200; last <= 204; last++ { // where holding rows turns into streaming them
		assert.Len(t, tableFrames(t, sixHitches, RowChoice{From: 1, To: int64(last)}), last)
	}
}

func TestALongTableSaysWhatItLeavesOut(t *testing.T) {
	table := output(t, Table, "60fps*500 1s 60fps*500 1s 60fps*2", RowChoice{})
	assert.Contains(t, table, "Showing 10 of 1,004 frames: the worst hitches")
	assert.Equal(t, 1, strings.Count(table, "…\n"))
}

func TestABurstIsExplainedOnlyWhereItGetsFarWorse(t *testing.T) {
	explanations := func(pattern string) int { return strings.Count(output(t, Table, pattern, RowChoice{}), "└") }
	assert.Equal(t, 1, explanations("1s 1.5s 2s"))
	assert.Equal(t, 2, explanations("1s 2.1s"))
	assert.Equal(t, 2, explanations("1s 60fps 1s"))
}

func TestColumnsOfLowPriorityGiveWayFirst(t *testing.T) {
	columns := []rowview.Column{
		{Title: "kept", Priority: rowview.Essential},
		{Title: "less", Priority: 1},
		{Title: "more", Priority: 2},
	}
	assert.Equal(t, "kept  less  more", newGrid(columns, nil, 16).titleLine())
	assert.Equal(t, "kept  more", newGrid(columns, nil, 15).titleLine())
	assert.Equal(t, "kept", newGrid(columns, nil, 1).titleLine())
}

func TestEachCellStandsUnderItsName(t *testing.T) {
	row := clock.Row{
		Frame: 1, WallDt: 2, WallTime: 3, RealDt: 4, RealTime: 5, GameDt: 6, GameTime: 7,
		Steps: 8, Tick: 9, FixedTime: 10, Dropped: 11, Alpha: 1e-7, Scale: 13, Paused: true,
		Events: []clock.Event{{Target: "a", Name: "b", Value: "1"}, {Name: "c"}},
	}
	encoder := newRowEncoder(nil, func(name string) string { return name + ":" }, appendCSVText)
	want := "frame:1,wall_dt:2,wall_time:3,real_dt:4,real_time:5,game_dt:6,game_time:7,steps:8,tick:9," +
		"fixed_time:10,dropped:11,alpha:1e-07,scale:13,paused:true,update:false,event:a.b=1 c"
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

func TestSparklineKeepsSpikesAndHidesNoise(t *testing.T) {
	assert.Equal(t, "▁▁▃█", sparkline([]float64{0.5, 1.1, 2, 8}, 1))
	assert.Equal(t, "▁▃", sparkline([]float64{1, 2}, 1))
	peaks := make([]float64, 500)
	peaks[499] = 100
	assert.Equal(t, strings.Repeat("▁", 59)+"█", sparkline(peaks, 1))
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
	writeSideBySide(&out, terminal.Style{}, []summaryColumn{
		newSummaryColumn(title, simulate.Summary{Ticks: 1}),
		newSummaryColumn(title, simulate.Summary{Ticks: 1}),
		newSummaryColumn(title, simulate.Summary{Ticks: 2}),
	})
	assert.Equal(t, 2, strings.Count(out.String(), "steps run"))
	assert.Equal(t, 1, strings.Count(out.String(), "*"))
	assert.Contains(t, out.String(), "2 *\n")
}

func TestAVariantIsHeadedByItsModelOrItsPath(t *testing.T) {
	assert.Equal(t, "aego", Variant{Name: "aego:fixedHz=120", Model: "aego"}.shortName())
	assert.Equal(t, `C:\game`, Variant{Name: `C:\game`, Model: "aego"}.shortName())
}

func TestAStreamedTableStaysAlignedAsItsNumbersGrow(t *testing.T) {
	table := output(t, Table, "60fps*1000", RowChoice{From: 1, To: 1000})
	assert.Contains(t, table, "\n      1  ")
	assert.Contains(t, table, "\n   1000  ")
}

func TestABurstIsExplainedAgainAfterAGap(t *testing.T) {
	table := output(t, Table, "60fps*99 1s*9 60fps*99 1s*5 1.5s 60fps*9", RowChoice{})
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
