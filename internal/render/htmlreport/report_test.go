package htmlreport

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/internal/render/timing"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// reportOf replays a pattern, and returns the page.
func reportOf(t *testing.T, pattern string, config simulate.Config, setup timing.Setup) string {
	t.Helper()
	frames, err := trace.Pattern(pattern, setup.Jitter, 1)
	require.NoError(t, err)
	setup.Run, err = simulate.NewRun(config)
	require.NoError(t, err)
	var out strings.Builder
	sink := New(&out, setup)
	setup.Run.Sink = sink.Row
	require.NoError(t, simulate.Replay(frames, setup.Run))
	require.NoError(t, sink.End(setup.Run.Result()))
	return out.String()
}

func plainReport(t *testing.T, pattern string) string {
	t.Helper()
	return reportOf(t, pattern, simulate.Config{}, timing.Setup{})
}

func withCues(t *testing.T, texts ...string) simulate.Config {
	t.Helper()
	var config simulate.Config
	for _, text := range texts {
		cue, err := clock.Default().ParseCue(text, clock.Cast{})
		require.NoError(t, err)
		config.Cues = append(config.Cues, cue)
	}
	return config
}

// A readOutline is the part of an outline that these tests read.
type readOutline struct {
	Lanes []struct {
		Bars      int `json:"count"`
		TimeTitle string
		Marks     []markOutline
		Episodes  []struct{ Account string }
	}
}

// outlineOf unpacks what the page gives its script.
func outlineOf(t *testing.T, page string) readOutline {
	t.Helper()
	packed, err := base64.StdEncoding.DecodeString(regexp.MustCompile(`id="outline">([^<]*)`).FindStringSubmatch(page)[1])
	require.NoError(t, err)
	text, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	var found readOutline
	require.NoError(t, json.NewDecoder(text).Decode(&found))
	return found
}

func TestEveryEpisodeIsListedWithTheCostliestFirst(t *testing.T) {
	page := plainReport(t, strings.Repeat("60fps*199 0.2s ", 33)+"60fps*199 0.5s 60fps*9")
	rows := regexp.MustCompile(`<tr id="(episode-\d+)">`).FindAllStringSubmatch(page, -1)
	require.Len(t, rows, 34)
	assert.Equal(t, "episode-6800", rows[0][1])
	assert.Equal(t, keepUnits("<p>Frame 6800 took 0.5 s: 2 fps and 13.3% speed. It cost the player 0.483 s, and lost 0.433 s of simulation time.</p>"),
		outlineOf(t, page).Lanes[0].Episodes[0].Account)
}

func TestALongListSaysWhatItLeavesOut(t *testing.T) {
	assert.Contains(t, plainReport(t, strings.Repeat("60fps*130 0.2s ", 1010)), "These are the costliest 1,000 of 1,010.")
}

func TestEveryOneOf250000NoisyFramesFits(t *testing.T) {
	page := reportOf(t, "90ms*250000", withCues(t, "1:scale=0.9"), timing.Setup{Jitter: 0.08})
	assert.LessOrEqual(t, len(page), 3_000_000)
	assert.Equal(t, 250_000, outlineOf(t, page).Lanes[0].Bars)
}

func TestFramesThatWouldNotFitBecomeStretches(t *testing.T) {
	config := withCues(t, "1:scale=0.9")
	config.Model, _ = clock.Lookup("wyrd")
	page := reportOf(t, "90000000s*250000", config, timing.Setup{Jitter: 8e7})
	assert.LessOrEqual(t, len(page), 3_000_000)
	assert.Contains(t, page, "too long to keep every frame")
}

func TestPausesScalesAndStallsAreMarked(t *testing.T) {
	config := withCues(t, "4:pause", "6:resume", "8:scale=0.5")
	config.Stall = 2
	var titles []string
	for _, mark := range outlineOf(t, reportOf(t, "3s 0.1s*9 4s", config, timing.Setup{})).Lanes[0].Marks {
		titles = append(titles, mark.Title)
	}
	assert.Equal(t, []string{
		"paused: 0:03.2 to 0:03.4", "scale 0.5: 0:03.6 to 0:03.9",
		"stall, left out: 0:00.0 to 0:03.0", "stall, left out: 0:03.9 to 0:07.9",
	}, titles)
}

func TestOnlyTroubleHasAColourAndALimit(t *testing.T) {
	drawn := func(pattern string) []string {
		var classes []string
		for _, found := range regexp.MustCompile(`<path class="(\w+)" d="M|<div class="limit (\w+)`).FindAllStringSubmatch(plainReport(t, pattern), -1) {
			classes = append(classes, found[1]+found[2])
		}
		return classes
	}
	assert.Equal(t, []string{"calm", "run"}, drawn("60fps*900"))
	assert.Equal(t, []string{"long", "run"}, drawn("24fps*900"))
	assert.Equal(t, []string{"long", "calm", "run"}, drawn("60fps*9000 40ms 60fps*9000"))
	assert.Equal(t, []string{"losing", "calm", "clamp", "drop", "dropped", "run"}, drawn("60fps*90 1s 60fps*90"))
}

func TestAnEpisodeShowsWhatAScenariosMembersDid(t *testing.T) {
	config := simulate.Config{Cast: clock.Cast{Systems: []clock.System{{Name: "Physics", Phase: "fixed"}}}}
	text := outlineOf(t, reportOf(t, "60fps*9 1s 60fps*9", config, timing.Setup{})).Lanes[0].Episodes[0].Account
	assert.Contains(t, text, "<tr><th>frame</th><th>Physics ms</th></tr>")
	assert.Contains(t, text, "<tr><td>10</td><td>4×16.7</td></tr>")
}

func TestASummaryHasNoScript(t *testing.T) {
	page := reportOf(t, "60fps*9 1s", simulate.Config{}, timing.Setup{Rows: timing.RowChoice{None: true}})
	assert.NotContains(t, page, "<script")
	assert.Contains(t, page, `<tr id="episode-10">`)
}

func TestTheVerdictIsColouredByTheBudget(t *testing.T) {
	setup := timing.Setup{Budget: simulate.Budget{Lost: new(float64)}}
	assert.Contains(t, reportOf(t, "1s", simulate.Config{}, setup), `class="grave"><b>Over budget`)
	assert.Contains(t, reportOf(t, "60fps", simulate.Config{}, setup), `class="fine"><b>In budget`)
}

func TestAFileNameStaysText(t *testing.T) {
	page := reportOf(t, "60fps", simulate.Config{}, timing.Setup{Trace: trace.Info{Name: "<img>\x1b"}})
	assert.Contains(t, page, `<h1>&lt;img&gt;\x1b</h1>`)
	assert.NotContains(t, page, "\x1b")
}

func TestOnlyAScaledDeltaLimitMovesWithThePace(t *testing.T) {
	config := withCues(t, "1:scale=2")
	assert.Contains(t, reportOf(t, "1s", config, timing.Setup{}), "clamped above 0.1 s (maxFrameDelta, at time scale 2)")
	config.Model, _ = clock.Lookup("unity")
	assert.Contains(t, reportOf(t, "60fps 1s", config, timing.Setup{}), "clamped above 0.167 s (maximumDeltaTime, at time scale 2)")
}

func TestARareCountOfStepsIsNotRoundedAway(t *testing.T) {
	assert.Equal(t, "<0.1%", describeShare(1, 2001))
	assert.Equal(t, "0.1%", describeShare(1, 2000))
}

func TestAnEpisodeGivesItsLengthRateAndSpeed(t *testing.T) {
	page := plainReport(t, "60fps*100 12fps*120 60fps*100")
	assert.Contains(t, outlineOf(t, page).Lanes[0].Episodes[0].Account,
		keepUnits("It lasts 10 s, over frames 101-220. Its 120 long frames run at 12 fps and 80.2% speed"))
}

func TestAFrameNumberIsNotTakenForACount(t *testing.T) {
	assert.Contains(t, plainReport(t, "60fps*3 1s 60fps*9"), `>frame 4</td>`)
}

func TestTheTimeColumnHasTheTerminalsTitle(t *testing.T) {
	assert.Equal(t, "time", outlineOf(t, plainReport(t, "60fps")).Lanes[0].TimeTitle)
	unity, _ := clock.Lookup("unity")
	assert.Equal(t, "at", outlineOf(t, reportOf(t, "60fps", simulate.Config{Model: unity}, timing.Setup{})).Lanes[0].TimeTitle)
}

func TestThePlacesThatAFindingNamesAreLinks(t *testing.T) {
	assert.Equal(t, []phrase{
		{}, {Text: "Frame 21", Address: "frame=21"},
		{Text: " ("}, {Text: "engine frame 921"},
		{Text: ") stutters "}, {Text: "from 59:00.0 to 1:01:00.5", Address: "view=59:00.0-1:01:00.5"},
		{Text: ", in "}, {Text: "frames 5-9", Address: "frame=5"},
		{Text: "."},
	}, linkPlaces("Frame 21 (engine frame 921) stutters from 59:00.0 to 1:01:00.5, in frames 5-9."))
}

func TestOnlyTheLongestFramesWaitForTheirCause(t *testing.T) {
	var r Recording
	for i := range int64(10 * maxCauses) {
		r.addLongFrame(simulate.LongFrame{Number: i, Length: float64(i % 7)})
		require.Less(t, len(r.longFrames), 2*maxCauses)
	}
	r.keepLongest(maxCauses)
	assert.InDelta(t, 6, r.longFrames[maxCauses-1].Length, 0)
}

func TestMarksAreListedOnceForAllLanes(t *testing.T) {
	line := timeline{Time: timeAxis{To: 1000}}
	for index := range 4 {
		line.addMark(timeMark{Kind: pauseMark, End: 1})
		for i := range maxMarks {
			start := float64(1 + 4*i + index)
			line.addMark(timeMark{Kind: stallMark, Start: start, End: start + 1})
		}
		line.Lanes = append(line.Lanes, lane{})
	}
	table := line.MarkTable()
	assert.Equal(t, []string{"", "[1]", "[2]"}, []string{table.Rows[0].Lanes, table.Rows[1].Lanes, table.Rows[2].Lanes})
	assert.Equal(t, 201, table.More)
}
