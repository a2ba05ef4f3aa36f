package trace_test

import (
	"flag"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate/trace"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// A writer is one way to write a trace. In its row, {n} is the frame's number, {ms}
// and {s} its length, {fps} its rate, {Tms}, {Ts} and {Tns} the time at its end,
// {stamp} the same as a time of day, and a comma stands for the separator.
type writer struct {
	format         string
	above, header  string
	row, between   string
	below          string
	isBare         bool // it has no clock or counter, so nothing can tell samples from frames
	isRunningClock bool // its first row only starts the clock
}

var writers = []writer{
	{format: "csv", header: "frame,dt", row: "{n},{s}"},
	{format: "csv", header: "frame,frametime_ms,fps", row: "{n},{ms},{fps}"},
	{format: "csv", header: "dt_ms,scene,time", row: "{ms},cave,{Ts}"},
	{format: "csv", header: "time_ms,draws,Frame (ms)", row: "{Tms},812,{ms}"},
	{format: "csv", header: "when,delta", row: "{stamp},{ms}"},
	{format: "csv", row: "{n},{ms}", isBare: true},
	{format: "csv", row: "{ms}", isBare: true},
	{format: "csv", header: "frame,timestamp_s", row: "{n},{Ts}", isRunningClock: true},
	{format: "fraps", header: "Frame,Time (ms)", row: "{n},{Tms}", isRunningClock: true},
	{format: "presentmon", header: "Application,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents,MsInPresentAPI", row: "g.exe,40,0x1F,{Ts},{ms},1"},
	{format: "presentmon", header: "Application,ProcessID,SwapChainAddress,CPUStartTime,FrameTime", row: "g.exe,40,0x1F,{Tms},{ms}"},
	{format: "mangohud", above: "os,cpu,gpu\nLinux,a,b\n", header: "fps,frametime,cpu_load,elapsed", row: "{fps},{ms},12,{Tns}"},
	{format: "unity", header: "Frame Offset,Frame Time (ms),Time from first frame (ms)", row: "{n},{ms},{Tms}"},
	{format: "unreal", header: "EVENTS,FrameTime,Draws", row: ",{ms},812", below: "EVENTS,FrameTime,Draws\n[HasHeaderRowAtEnd],1\n", isBare: true},
	{format: "unreal", header: "Time (sec),Frame (ms),GT (ms)", row: "{Ts},{ms},4"},
	{format: "log", row: "frame {n} dt={ms}ms"},
	{format: "log", row: "[{stamp}] INFO frame took {ms} ms"},
	{format: "log", row: "t={Ts}, dt={s}"},
	{format: "list", row: "{ms}", between: ", ", below: "\n", isBare: true},
	{format: "json", row: `{"frame":{n},"dt":{s}}`},
	{format: "json", above: "[", row: `{"time":{Ts},"frame_ms":{ms}}`, between: ",\n", below: "]\n"},
	{format: "json", above: `{"frames":[`, row: `{"frame":{n},"dt_ms":{ms}}`, between: ",", below: "]}\n"},
	{format: "json", above: "[", row: `"{ms}"`, between: ",", below: "]\n", isBare: true},
	{format: "aego", above: `{"traceEvents":[`, row: `{"name":"frame {n}","ph":"X","ts":{Tus}}`, between: ",", below: "]}\n", isRunningClock: true},
	{format: "chrome", above: `{"traceEvents":[`, row: `{"name":"DrawFrame","ph":"I","ts":{Tus}}`, between: ",", below: "]}\n", isRunningClock: true, isBare: true},
	{format: "capframex", above: `{"Hash":"1","Info":{},"Runs":[{"CaptureData":{"MsBetweenPresents":[`, row: `{ms}`, between: ",", below: "]}}]}\n", isBare: true},
}

// A style is how rows are written from some point on.
type style struct {
	separator string
	decimal   string
	groups    bool // thousands have a comma
}

var plainStyle = style{separator: ",", decimal: "."}

func (s style) number(microseconds int64, unit float64, decimals int) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(float64(microseconds)/unit, 'f', decimals, 64), ".")
	for at := len(whole) - 3; s.groups && at > 0; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	return whole + s.decimal + fraction
}

// A row is a frame in microseconds, with its number and the time at its end.
type row struct {
	number, length, end int64
	style               style
}

// fill returns what stands for a name in a writer's row.
func (r row) fill(name string) string {
	s := r.style
	switch name {
	case "n":
		return strconv.FormatInt(r.number, 10)
	case "ms":
		return s.number(r.length, 1e3, 3)
	case "s":
		return s.number(r.length, 1e6, 6)
	case "fps":
		return s.number(1e12/max(r.length, 1), 1e6, 1)
	case "Ts":
		return s.number(r.end, 1e6, 6)
	case "Tms":
		return s.number(r.end, 1e3, 3)
	case "Tus":
		return s.number(r.end, 1, 1)
	case "Tns":
		return strconv.FormatInt(r.end*1000, 10)
	}
	return fmt.Sprintf("10:%02d:%02d.%06d", r.end/60e6, r.end/1e6%60, r.end%1e6)
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

func (w writer) write(rows []row) string {
	texts := placeholder.Split(w.row, -1)
	names := placeholder.FindAllStringSubmatch(w.row, -1)
	var cells []string
	for _, r := range rows {
		cell := strings.ReplaceAll(texts[0], ",", r.style.separator)
		for i, name := range names {
			cell += r.fill(name[1]) + strings.ReplaceAll(texts[i+1], ",", r.style.separator)
		}
		cells = append(cells, cell)
	}
	if w.between != "" {
		return w.above + strings.Join(cells, w.between) + w.below
	}
	if w.header != "" {
		cells = slices.Insert(cells, 0, w.header)
	}
	return w.above + strings.Join(cells, "\n") + "\n" + w.below
}

// drawCapture returns a game at a steady rate, with noise and a few hitches. Some
// are longer than a sample, and than the rows that are all looked at.
func (w writer) drawCapture(t *rapid.T, usual int64) (rows []row, walls []float64) {
	count := rapid.SampledFrom([]int{40, 41, 60, 150, 150, 400, 1500, 12_000, 50}).Draw(t, "frames")
	hitches := rapid.MapOfN(rapid.IntRange(1, count), rapid.Int64Range(50_000, 2_500_000), 0, 3).Draw(t, "hitches")
	var end int64
	if w.isRunningClock {
		rows = []row{{style: plainStyle}}
	}
	for n := 1; n <= count; n++ {
		length := max(usual+int64(n*n%701), hitches[n])
		end += length
		rows = append(rows, row{number: int64(n), length: length, end: end, style: plainStyle})
		walls = append(walls, float64(length)/1e6)
	}
	return rows, walls
}

// A damage returns a file, and the frames that the game had.
type damage func(t *rapid.T, w writer, usual int64) (text string, walls []float64)

func undamaged(t *rapid.T, w writer, usual int64) (string, []float64) {
	rows, walls := w.drawCapture(t, usual)
	return w.write(rows), walls
}

func thinned(t *rapid.T, w writer, usual int64) (string, []float64) {
	rows, walls := w.drawCapture(t, usual)
	if w.isBare {
		return w.write(rows), walls
	}
	// A clock says nothing of less than a tenth of the time, so the hitches go too.
	every := rapid.SampledFrom([]int{2, 3, 10}).Draw(t, "every")
	var kept []row
	for i, r := range rows {
		if i%every == 0 {
			r.length = min(r.length, 2*usual)
			kept = append(kept, r)
		}
	}
	return w.write(kept), walls
}

func appended(t *rapid.T, w writer, usual int64) (string, []float64) {
	first, firstWalls := w.drawCapture(t, usual)
	other := w
	if rapid.Bool().Draw(t, "other columns") {
		alike := slices.DeleteFunc(slices.Clone(writers), func(o writer) bool { return o.format != w.format || (o.header == "") != (w.header == "") })
		other = rapid.SampledFrom(alike).Draw(t, "second writer")
	}
	second, secondWalls := other.drawCapture(t, usual)
	return w.write(first) + other.write(second), slices.Concat(firstWalls, secondWalls)
}

func restyled(t *rapid.T, w writer, usual int64) (string, []float64) {
	rows, walls := w.drawCapture(t, usual)
	styles := []style{
		{separator: ";", decimal: "."}, {separator: ";", decimal: ","}, {separator: "\t", decimal: ","}, {separator: "|", decimal: "."},
		{separator: " ", decimal: ","}, {separator: ",", decimal: ","}, {separator: ",", decimal: ".", groups: true},
	}
	if w.row == "{ms}" && w.between == "," { // commas that all split numbers leave a valid array of whole ones
		styles = styles[:1]
	}
	later := rapid.SampledFrom(styles).Draw(t, "style")
	for i := rapid.IntRange(2, len(rows)-1).Draw(t, "from"); i < len(rows); i++ {
		rows[i].style = later
	}
	return w.write(rows), walls
}

// TestDamageIsNeverMisreadInSilence shows that every format gives the right frames, a doubt or a refusal.
func TestDamageIsNeverMisreadInSilence(t *testing.T) {
	for name, damage := range map[string]damage{"thinned": thinned, "appended": appended, "restyled": restyled} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				text, walls := drawFile(t, damage)
				r, err := read(text, trace.Options{})
				if err == nil && len(r.doubts) == 0 {
					requireFrames(t, walls, r)
				}
			})
		})
	}
}

func TestEveryWriterIsReadRightlyWithoutDoubt(t *testing.T) {
	var formats []string
	for _, w := range writers {
		formats = append(formats, w.format)
	}
	require.Subset(t, formats, []string{"csv", "log", "list", "json", "presentmon", "mangohud", "unity", "unreal", "fraps", "aego", "chrome", "capframex"})
	rapid.Check(t, func(t *rapid.T) {
		text, walls := drawFile(t, undamaged)
		r, err := read(text, trace.Options{})
		require.NoError(t, err)
		require.Empty(t, r.warnings)
		requireFrames(t, walls, r)
	})
}

func drawFile(t *rapid.T, damage damage) (string, []float64) {
	w := writers[rapid.Uint64().Draw(t, "writer")%uint64(len(writers))]
	t.Logf("%+v", w)
	return damage(t, w, rapid.SampledFrom([]int64{6944, 16_667, 33_333}).Draw(t, "usual frame"))
}

func requireFrames(t *rapid.T, want []float64, r result) {
	require.Equal(t, len(want), len(r.walls), r.warnings) //nolint:testifylint // Len would print every frame
	for i := range want {
		if math.Abs(want[i]-r.walls[i]) > 1e-9 {
			t.Fatalf("frame %d is %v, not %v", i+1, r.walls[i], want[i])
		}
	}
}
