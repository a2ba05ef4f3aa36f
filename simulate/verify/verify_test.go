package verify_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/simulate/verify"
)

func Example() {
	scenario := verify.Scenario{
		File:   "boss",
		Budget: simulate.Budget{Frame: new(0.1)},
		Inputs: []verify.Input{verify.File("../../testdata/hitch.csv", trace.Options{})},
	}
	report := verify.Run(slices.Values([]verify.Scenario{scenario}))
	fmt.Println(report.Status() == verify.Passed)
	fmt.Println(report.Scenarios[0].Traces[0].Limits[0].Breach)
	// Output:
	// false
	// frame 4 took 0.412 s, 0.312 s more than the 0.1 s allowed
}

func TestTheGravestStatusWins(t *testing.T) {
	good := verify.Pattern("60fps*9")
	bad := verify.Pattern("1s")
	doubted := verify.Pattern("60fps*9")
	doubted.Doubts = []trace.Doubt{{Kind: "defaults"}}
	strict := simulate.Budget{Dropped: new(int64)}
	for name, c := range map[string]struct {
		verify.Scenario
		want verify.Status
	}{
		"kept":            {verify.Scenario{Budget: strict, Inputs: []verify.Input{good}}, verify.Passed},
		"broken":          {verify.Scenario{Budget: strict, Inputs: []verify.Input{good, bad}}, verify.Failed},
		"a mistake":       {verify.Scenario{Mistake: errors.New("x"), Inputs: []verify.Input{good}}, verify.Failed},
		"in doubt":        {verify.Scenario{Inputs: []verify.Input{doubted}}, verify.Unjudged},
		"broken in doubt": {verify.Scenario{Budget: simulate.Budget{Frame: new(0.01)}, Inputs: []verify.Input{doubted}}, verify.Failed},
		"doubts allowed":  {verify.Scenario{Budget: simulate.Budget{AllowDoubts: true}, Inputs: []verify.Input{doubted}}, verify.Passed},
		"unreadable":      {verify.Scenario{Budget: strict, Inputs: []verify.Input{verify.File("none", trace.Options{}), bad}}, verify.Unjudged},
		"an empty input":  {verify.Scenario{Inputs: []verify.Input{{}}}, verify.Unjudged},
		"no input":        {verify.Scenario{}, verify.Unjudged},
	} {
		assert.Equal(t, c.want, verify.Run(slices.Values([]verify.Scenario{c.Scenario})).Status(), name)
	}
	assert.Equal(t, verify.Unjudged, verify.Run(slices.Values([]verify.Scenario{})).Status())
}

// A played is a trace. Left out, it has 6,000 frames of 10 ms, and a 1% low of 50 fps.
type played struct {
	file                             string
	frames, mean, low, lost, stutter float64
	stalls                           int64
	stallTime                        float64
}

func (p played) summary() simulate.Summary {
	frames := cmp.Or(p.frames, 6000)
	mean := cmp.Or(p.mean, 10) / 1e3
	return simulate.Summary{
		Frames: int64(frames), WallTime: frames * mean, MeanFrame: mean, MedianFrame: mean, Low1FPS: cmp.Or(p.low, 50),
		LostTime: p.lost / 100 * frames * mean, StutterRate: p.stutter, Stalls: p.stalls, StallTime: p.stallTime,
	}
}

func baselineText(traces ...played) string {
	var objects []string
	for i, p := range traces {
		s := p.summary()
		objects = append(objects, fmt.Sprintf(`{"file":%q,"ok":true,"summary":{"frames":%d,"wall_time":%g,"lost_time":%g,"stutter_rate":%g,`+
			`"low_1_fps":%g,"stalls":%d,"mean_frame":%g,"median_frame":%[8]g,"stall_time":%g}}`,
			cmp.Or(p.file, fmt.Sprint(i)), s.Frames, s.WallTime, s.LostTime, s.StutterRate, s.Low1FPS, s.Stalls, s.MeanFrame, s.StallTime))
	}
	return `{"version":1,"scenarios":[{"file":"a","traces":[` + strings.Join(objects, ",") + `]}]}`
}

func heldTo(t *testing.T, text string, traces ...played) *verify.Report {
	t.Helper()
	baseline, err := verify.ReadBaseline(strings.NewReader(text))
	require.NoError(t, err)
	scenario := verify.ScenarioResult{Scenario: verify.Scenario{File: "a"}}
	for i, p := range traces {
		scenario.Traces = append(scenario.Traces, verify.TraceResult{File: cmp.Or(p.file, fmt.Sprint(i)), Summary: p.summary()})
	}
	report := &verify.Report{Scenarios: []verify.ScenarioResult{scenario}}
	report.HoldTo(baseline, verify.DefaultTolerance)
	return report
}

// verdicts lists the figures that are worse, and with a question mark those that are unsure.
func verdicts(report *verify.Report) string {
	var names []string
	for _, change := range report.Scenarios[0].Comparison.Changes {
		if mark, isUp := map[verify.Verdict]string{verify.Worse: "", verify.Unsure: "?"}[change.Verdict]; isUp {
			names = append(names, string(change.Name)+mark)
		}
	}
	return strings.Join(names, " ")
}

func thrice(p played) []played { return []played{p, p, p} }

func means(milliseconds ...float64) []played {
	var traces []played
	for _, ms := range milliseconds {
		traces = append(traces, played{mean: ms})
	}
	return traces
}

func TestWhatIsWorse(t *testing.T) {
	for _, c := range []struct {
		before, after []played
		want          string
	}{
		// A tail figure must pass both the tolerance and its floor.
		{thrice(played{}), thrice(played{lost: 0.05}), ""},
		{thrice(played{}), thrice(played{lost: 0.051}), "lost_share"},
		{thrice(played{lost: 2}), thrice(played{lost: 2.2}), ""},
		{thrice(played{lost: 2}), thrice(played{lost: 2.21}), "lost_share"},
		{thrice(played{stutter: 1}), thrice(played{stutter: 2}), ""},
		{thrice(played{stutter: 1}), thrice(played{stutter: 2.1}), "stutter_rate"},
		{thrice(played{low: 500}), thrice(played{low: 334}), ""},
		{thrice(played{low: 55}), thrice(played{low: 49.9}), "low_1_fps"},
		{thrice(played{stalls: 1, stallTime: 1}), thrice(played{stalls: 1, stallTime: 120}), "stall_time"},
		{thrice(played{lost: 9, stutter: 9, low: 9, stalls: 9, mean: 20}), thrice(played{}), ""},
		// With few runs the floors are five times as high.
		{[]played{{stutter: 1}}, thrice(played{stutter: 5.9}), ""},
		{[]played{{stutter: 1}}, thrice(played{stutter: 6.1}), "stutter_rate"},
		// Runs that overlap show nothing.
		{[]played{{stutter: 1}, {stutter: 1}, {stutter: 4}}, []played{{stutter: 1}, {stutter: 4}, {stutter: 4}}, "stutter_rate?"},
		// A typical figure needs its median past the tolerance, and the test past half of it.
		{means(10), means(11), ""},
		{means(10), means(11.1), "mean_frame median_frame"},
		{means(10, 10, 10), means(10.6, 11.1, 11.1), "mean_frame median_frame"},
		{means(10, 10, 10), means(10.4, 11.1, 11.1), "mean_frame? median_frame?"},
		{means(10, 10.1, 10.2, 10.3, 11.5), means(11.9, 11.8, 12.5, 12.6, 12.4), "mean_frame median_frame"},
		// A folder may mix levels.
		{means(8, 16, 12), means(8, 200, 12), "mean_frame median_frame?"},
		{thrice(played{stalls: 1, stallTime: 1}), []played{{stalls: 1, stallTime: 1}, {stalls: 1, stallTime: 1}, {stalls: 1, stallTime: 120}}, "stall_time"},
		// So may a game be far worse in some runs only.
		{thrice(played{}), []played{{}, {}, {stutter: 60}}, "stutter_rate?"},
		{slices.Repeat([]played{{}}, 21), slices.Repeat([]played{{}, {}, {stutter: 60}}, 7), "stutter_rate"},
		{means(8, 16, 12), means(9, 18, 13.5), "mean_frame? median_frame? each_mean_frame"},
		{means(8, 16), means(9, 18), "mean_frame? median_frame?"},
		// A run is cut short by both its frames and its time.
		{thrice(played{}), []played{{}, {}, {frames: 2}}, "frames"},
		{thrice(played{}), []played{{}, {}, {frames: 3000}}, ""},
		// One more stall anywhere fails, but a trace that is added or removed does not.
		{thrice(played{}), []played{{}, {}, {stalls: 1}}, "stalls"},
		{[]played{{stalls: 1}}, []played{{stalls: 1}, {stalls: 1}}, ""},
		{[]played{{stalls: 1}}, []played{{stalls: 2}, {}, {}, {}}, "stalls"},
		{[]played{{stalls: 1}, {}}, []played{{stalls: 1}}, ""},
		{[]played{{stalls: 2}, {stalls: 2}}, []played{{stalls: 3}}, "stalls"},
		{[]played{{stalls: 2}, {stalls: 2}}, []played{{stalls: 3}, {stalls: 1}}, ""},
		{[]played{{file: "old", stalls: 2}, {stalls: 2}}, []played{{stalls: 3}}, "stalls"},
	} {
		assert.Equal(t, c.want, verdicts(heldTo(t, baselineText(c.before...), c.after...)), "%v to %v", c.before, c.after)
	}
}

func TestRunsThatVaryTooMuchAreNotJudged(t *testing.T) {
	base := baselineText(means(10, 10, 14)...)
	assert.Equal(t, verify.Passed, heldTo(t, base, means(10, 11.9, 14)...).Status())
	assert.Equal(t, verify.Unjudged, heldTo(t, base, means(10, 12.1, 14)...).Status())
}

func TestARenamedScenarioIsKnownByItsTraces(t *testing.T) {
	text := strings.Replace(baselineText(played{}), `"file":"a"`, `"file":"old"`, 1)
	report := heldTo(t, text, played{mean: 20})
	assert.Equal(t, verify.Failed, report.Status())
	assert.Empty(t, report.Gone)
	assert.Equal(t, verify.Unjudged, heldTo(t, text, played{file: "other"}).Status())
}

// The first release wrote this file from the sample's captures.
func TestABaselineOfTheFirstReleaseServes(t *testing.T) {
	file, err := os.Open("testdata/first-release.json")
	require.NoError(t, err)
	defer file.Close()
	baseline, err := verify.ReadBaseline(file)
	require.NoError(t, err)
	scenario := verify.Scenario{File: "testdata/boss.scenario.aego", Config: simulate.Config{Stall: 1}}
	for _, name := range []string{"boss-1.csv", "boss-2.csv"} {
		scenario.Inputs = append(scenario.Inputs, verify.File("../../testdata/captures/"+name, trace.Options{Name: "testdata/captures/" + name}))
	}
	report := verify.Run(slices.Values([]verify.Scenario{scenario}))
	report.HoldTo(baseline, verify.DefaultTolerance)
	assert.Equal(t, verify.Passed, report.Status())
	assert.True(t, report.Scenarios[0].Comparison.IsOld)

	scenario.Inputs = []verify.Input{verify.Pattern("48fps*600 0.4s 48fps*9")}
	report = verify.Run(slices.Values([]verify.Scenario{scenario}))
	report.HoldTo(baseline, verify.DefaultTolerance)
	assert.Equal(t, "lost_share low_1_fps avg_fps p50_dt", verdicts(report))
}

func TestABaselineInDoubtIsNotCompared(t *testing.T) {
	text := strings.Replace(baselineText(played{lost: 50}), `"ok":true`, `"ok":false,"doubts":[{"kind":"unit"}]`, 1)
	assert.Equal(t, verify.Unjudged, heldTo(t, text, played{lost: 9}).Status())
}

func TestABaselineReadsAsWindowsSavesIt(t *testing.T) {
	text := baselineText(played{low: 60})
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{wide, "\uFEFF" + text + "\r\n"} {
		assert.Equal(t, verify.Failed, heldTo(t, saved, played{low: 30}).Status())
	}
}

func TestADamagedBaselineIsRefused(t *testing.T) {
	whole := baselineText(played{low: 77})
	for text, want := range map[string]string{
		"":                            "empty",
		whole[:len(whole)-2]:          "line 1",
		whole + whole:                 "line 1",
		"\n[]":                        "line 2 has a JSON array",
		`{"summary":{}}`:              `no "version"`,
		`{"version":1}`:               `no "scenarios"`,
		`{"version":2,"scenarios":3}`: "update aego",
		`{"version":1,"scenarios":[{"file":"a"}]}`:                     `lacks its "file" or its "traces"`,
		strings.Replace(whole, "low_1", "low", 1):                      "number 1, whose summary lacks",
		strings.Replace(whole, "77", "-77", 1):                         "number 1, whose summary lacks",
		strings.Replace(whole, "summary", "x", 1):                      "number 1, whose summary lacks",
		strings.Replace(whole, "77", `"77"`, 1):                        "has a JSON string",
		strings.Replace(whole, "[{", `[{"file":"a","traces":[]},{`, 1): "is a again",
	} {
		_, err := verify.ReadBaseline(strings.NewReader(text))
		assert.ErrorContains(t, err, want, text)
	}
}
