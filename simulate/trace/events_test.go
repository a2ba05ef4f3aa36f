package trace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate/trace"
)

// marksAt returns events of one name on a thread, at those milliseconds.
func marksAt(name string, pid, tid int, times ...int) []string {
	var list []string
	for _, ms := range times {
		list = append(list, fmt.Sprintf(`{"name":%q,"ph":"I","pid":%d,"tid":%d,"ts":%d}`, name, pid, tid, 1000*ms))
	}
	return list
}

// loopAt returns an animation loop whose frames start at those milliseconds. Each
// callback takes 2 ms, and asks for its successor if requests are recorded.
func loopAt(tid, callbacks int, withRequests bool, times ...int) []string {
	const event = `{"name":"%sAnimationFrame","ph":"X","pid":1,"tid":%d,"ts":%d,"dur":2000,"args":{"data":{"id":%d}}}`
	var list []string
	for i, ms := range times {
		for c := range callbacks {
			id := 10*ms + c + 1
			requested := 1000*ms - 500
			if i > 0 {
				requested = 1000*times[i-1] + 2050*c + 100
			}
			if withRequests {
				list = append(list, fmt.Sprintf(event, "Request", tid, requested, id))
			}
			list = append(list, fmt.Sprintf(event, "Fire", tid, 1000*ms+2050*c, id))
		}
	}
	return list
}

func engineAt(first int, times ...int) []string {
	var list []string
	for i, ms := range times {
		list = append(list, fmt.Sprintf(`{"name":"frame %d","ph":"X","pid":1,"tid":1,"ts":%d}`, first+i, 1000*ms))
	}
	return list
}

// eventFile lists the events last first, since nothing promises an order.
func eventFile(lists ...[]string) string {
	all := slices.Concat(lists...)
	slices.Reverse(all)
	return `{"traceEvents":[` + strings.Join(all, ",\n") + "]}\n"
}

func runsFile(runs ...string) string {
	return `{"Hash":"0","Info":{},"Runs":[{"CaptureData":{` + strings.Join(runs, `}},{"CaptureData":{`) + `}}]}`
}

func TestJSONCaptures(t *testing.T) {
	const begin, fire, draw = "BeginMainThreadFrame", "FireAnimationFrame", "DrawFrame"
	times := []int{2000, 2016, 2032, 2432, 2437, 2453, 2469}
	gaps := []float64{0.016, 0.016, 0.4, 0.005, 0.016, 0.016}
	twice := slices.Concat(gaps, gaps)
	later := []int{9000, 9016, 9032, 9432, 9437, 9453, 9469}
	begun := marksAt(begin, 1, 1, times...)
	loop := loopAt(1, 2, true, times...)
	started := marksAt("TracingStartedInBrowser", 9, 9, 0)
	pageFrames := []string{`{"name":"frame 1","cat":"blink.user_timing","ph":"X","ts":1}`, `{"name":"frame 2","ph":"b","ts":2}`}
	var steady []int
	for i := range 41 {
		steady = append(steady, 10*i+10)
	}
	steadyGaps := slices.Repeat([]float64{0.01}, 40)
	const sound = `"TimeInSeconds":[0,0.016,0.032],"MsBetweenPresents":[16,16,16]`
	const thinFrames, thinTimes = `"MsBetweenPresents":[16,16,16]`, `"TimeInSeconds":[5,5.1,5.2]`
	three := []float64{0.016, 0.016, 0.016}

	for name, c := range map[string]struct {
		text, column, stream, doubt string
		opts                        trace.Options
		walls                       []float64
	}{
		"worker":                  {text: eventFile(loopAt(7, 1, true, times...), marksAt(begin, 1, 1, 0, 1000, 2000, 3000)), column: fire, stream: "PID 1, thread 7", walls: gaps},
		"two callbacks":           {text: eventFile(loop), column: fire, walls: gaps},
		"two callbacks by name":   {text: eventFile(loop, begun), opts: trace.Options{Event: fire}, column: fire, walls: gaps},
		"no requests":             {text: eventFile(loopAt(1, 2, false, times...)), column: fire, walls: gaps},
		"the page's marks":        {text: eventFile(begun, pageFrames), column: begin, walls: gaps},
		"idling at both ends":     {text: eventFile(begun, loop, marksAt(begin, 1, 1, 5, 8000)), column: begin, walls: gaps},
		"a passing request first": {text: eventFile(loop, loopAt(1, 1, true, 10, 26)), column: fire, walls: gaps},
		"a wait inside the loop":  {text: eventFile(loop, loopAt(1, 2, true, later...)), column: fire, walls: slices.Concat(gaps, []float64{6.531}, gaps)},
		"long metadata": {
			text: `{"metadata":{"source":"DevTools","x":"` + strings.Repeat("x", 100_000) + `"},` + eventFile(begun)[1:], column: begin, walls: gaps,
		},
		"an event a line":      {text: strings.Join(begun, "\n"), column: begin, walls: gaps},
		"joined":               {text: eventFile(begun) + "\uFEFF" + eventFile(marksAt(begin, 2, 2, later...)), stream: "PID 1, thread 1; PID 2, thread 2", column: begin, walls: twice},
		"joined without ends":  {text: strings.Repeat("["+strings.Join(begun, ",")+",\n", 2), column: begin, walls: twice},
		"merged":               {text: eventFile(started, begun, started), column: begin, walls: gaps, doubt: "partial"},
		"loaded again":         {text: eventFile(marksAt(begin, 2, 2, steady...), begun), column: begin, walls: steadyGaps, doubt: "partial"},
		"loaded again, chosen": {text: eventFile(marksAt(begin, 2, 2, steady...), begun), opts: trace.Options{Process: "1:1"}, column: begin, walls: gaps},
		"an unseen worker":     {text: eventFile(marksAt(draw, 1, 2, steady...), marksAt(begin, 1, 1, 0, 400)), column: begin, walls: []float64{0.4}, doubt: "partial"},
		"joined to an engine":  {text: eventFile(engineAt(1, times...)) + eventFile(begun), column: "ts", walls: gaps, doubt: "partial"},

		"ends in a long callback": {text: eventFile(loop, []string{`{"name":"FireAnimationFrame","ph":"X","pid":1,"tid":1,"ts":2469500,"dur":900000}`}), column: fire, walls: gaps, doubt: "partial"},
		"ends inside a callback": {
			text: eventFile(begun, []string{`{"name":"FireAnimationFrame","ph":"B","pid":1,"tid":1,"ts":2469500}`}, marksAt("Screenshot", 9, 9, 4000)), column: begin, walls: gaps, doubt: "partial",
		},
		"cut short":           {text: "[" + strings.Join(begun, ",") + `,{"name":"Pai`, column: begin, walls: gaps, doubt: "partial"},
		"another page's loop": {text: eventFile(loopAt(1, 1, true, steady...), []string{strings.ReplaceAll(strings.Join(loopAt(1, 1, true, 10, 90, 170, 250, 330, 400), ","), `"pid":1`, `"pid":2`)}), column: fire, walls: steadyGaps, doubt: "partial"},

		"engine joined": {text: eventFile(engineAt(1, times...)) + eventFile(engineAt(90, later...)), column: "ts", walls: twice},
		"engine gap":    {text: eventFile(engineAt(1, 0, 16), engineAt(4, 48)), column: "ts", walls: []float64{0.016, 0.032}, doubt: "sampled"},

		"CapFrameX joined":       {text: runsFile(sound) + "\uFEFF" + runsFile(sound), column: "MsBetweenPresents", walls: slices.Concat(three, three)},
		"CapFrameX in ms":        {text: runsFile(thinFrames + `,"TimeInSeconds":[0,16,32],"CPUStartQPCTimeInMs":[900,916,932]`), column: "MsBetweenPresents", walls: three},
		"CapFrameX clock first":  {text: runsFile(thinTimes + "," + thinFrames), column: "MsBetweenPresents", walls: three, doubt: "sampled"},
		"CapFrameX frames first": {text: runsFile(sound, thinFrames+","+thinTimes), column: "MsBetweenPresents", walls: slices.Concat(three, three), doubt: "sampled"},
	} {
		t.Run(name, func(t *testing.T) {
			opened, err := trace.Open(strings.NewReader(c.text), c.opts)
			require.NoError(t, err)
			r, err := drain(opened)
			require.NoError(t, err)
			assert.Equal(t, c.walls, r.walls)
			assert.Equal(t, c.column, r.Column)
			assert.Contains(t, r.Stream, c.stream)
			var kinds []string
			for _, d := range opened.Doubts() {
				kinds = append(kinds, d.Kind)
			}
			assert.Equal(t, c.doubt, strings.Join(kinds, " "))
		})
	}
}

func TestCallbacksThatNeverRestAreTakenAsFramesWithAWarning(t *testing.T) {
	r, err := read(eventFile(loopAt(1, 1, false, 10, 12, 14, 16)), trace.Options{})
	require.NoError(t, err)
	assert.Equal(t, []float64{0.002, 0.002, 0.002}, r.walls)
	assert.Contains(t, r.warnings, "which animation callbacks share a frame")
}

func TestMixedJSONCapturesAreRefused(t *testing.T) {
	const advice = ", so it has no frames; pass each capture as a file of its own, or name the right format with --trace-format"
	engine := eventFile(engineAt(1, 0, 16))
	record := runsFile(`"MsBetweenPresents":[16]`)
	for text, message := range map[string]string{
		eventFile(engineAt(1, 0, 16), engineAt(1, 500, 516)): "two captures merged",
		engine + record:        "t.csv:3: this JSON has no traceEvents" + advice,
		record + "\n" + engine: "t.csv:2: this JSON has no Runs" + advice,
	} {
		_, err := read(text, trace.Options{})
		assert.ErrorContains(t, err, message)
	}
}

func TestOtherJSONIsNoCapture(t *testing.T) {
	for _, text := range []string{
		`{"Runs":[{"dt":16},{"dt":17}]}`,
		`{"metadata":{"game":"x"},"dt":[16,17]}`,
		`[{"name":"frame 1","ts":0,"dt":16},{"name":"frame 2","ts":16,"dt":17}]`,
	} {
		r, err := read(text, trace.Options{})
		assert.NotContains(t, []string{"chrome", "aego", "capframex"}, r.Format, text)
		assert.NotContains(t, fmt.Sprint(err), "--event", text)
	}
}
