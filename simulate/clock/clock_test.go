package clock_test

import (
	"encoding/csv"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// A rig drives a clock.
type rig struct {
	clock.Clock
	t     require.TestingT
	model *clock.Model
	cast  clock.Cast
	frame int64
}

// start takes "MODEL KEY=VALUE...".
func start(t require.TestingT, spec string, cast clock.Cast) *rig {
	words := strings.Fields(spec)
	model, err := clock.Lookup(words[0])
	require.NoError(t, err)
	settings := schema.ModelValues(model.Name, nil)
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		_, err := settings.Set(key, value)
		require.NoError(t, err)
	}
	c, err := model.New(settings, cast)
	require.NoError(t, err)
	return &rig{Clock: c, t: t, model: model, cast: cast}
}

func (r *rig) run(wall float64, events string) *clock.Row {
	for text := range strings.FieldsSeq(events) {
		e, err := r.model.ParseEvent(text, r.cast)
		require.NoError(r.t, err)
		r.Apply(e)
	}
	r.frame++
	return r.Advance(r.frame, wall)
}

func (r *rig) cell(row *clock.Row, name string) float64 {
	return row.Extra[slices.IndexFunc(r.Columns(), func(c clock.Column) bool { return c.Name() == name })].Number
}

// reference reads a table of the engines' own output, which is not part of a checkout.
func reference(t *testing.T, name string) []map[string]string {
	f, err := os.Open("../../../shared/data/" + name)
	if err != nil {
		t.Skip("no reference data")
	}
	defer f.Close()
	r := csv.NewReader(f)
	if strings.HasSuffix(name, ".tsv") {
		r.Comma = '\t'
	}
	records, err := r.ReadAll()
	require.NoError(t, err)
	var rows []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, key := range records[0] {
			row[key] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func number(t *testing.T, text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	require.NoError(t, err)
	return x
}

func engineSpecs(t *testing.T) map[string]string {
	specs := map[string]string{}
	for _, s := range reference(t, "engine/clock/settings.tsv") {
		specs[s["file"]] = fmt.Sprintf("aego fixedHz=%s maxFrameDelta=%s maxFixedSteps=%s", s["fixedHz"], s["maxFrameDelta"], s["maxFixedSteps"])
	}
	return specs
}

func TestAegoMatchesTheEngineBitForBit(t *testing.T) {
	for file, spec := range engineSpecs(t) {
		r := start(t, spec, clock.Cast{})
		for _, want := range reference(t, "engine/clock/"+file) {
			row := r.run(number(t, want["wall_dt"]), want["event"])
			for key, got := range map[string]float64{
				"real_dt": row.RealDt, "game_dt": row.GameDt, "steps": float64(row.Steps), "dropped": float64(row.Dropped), "alpha": row.Alpha,
				"real_time": row.RealTime, "game_time": row.GameTime, "fixed_time": row.FixedTime, "tick": float64(row.Tick), "scale": row.Scale,
			} {
				require.Equal(t, number(t, want[key]), got, "%s of frame %d in %s", key, row.Frame, file) //nolint:testifylint // bit for bit
			}
			require.Equal(t, want["paused"]+want["update"], fmt.Sprintf("%t%t", row.Paused, row.Update))
		}
	}
}

const frame = 1.0 / 60

func TestAegoStall(t *testing.T) {
	row := start(t, "aego", clock.Cast{}).run(1, "")
	assert.Equal(t, "0.1 4 2", fmt.Sprint(row.RealDt, row.Steps, row.Dropped))
}

func TestAegoCountsATickTwiceAtAnExactMultiple(t *testing.T) {
	r := start(t, "aego fixedHz=10 maxFrameDelta=1 maxFixedSteps=2", clock.Cast{})
	row := r.run(0.5, "")
	assert.EqualValues(t, 3, row.Dropped)
	assert.InDelta(t, 1, row.Alpha, 1e-12)
	assert.InDelta(t, 0.2, row.Lost, 1e-12, "one of the three runs after all")
	assert.EqualValues(t, 2, r.run(0.1, "").Steps)
}

func TestAegoStepping(t *testing.T) {
	r := start(t, "aego fixedHz=10 maxFrameDelta=1", clock.Cast{})
	for _, c := range []struct {
		wall         float64
		events, want string // game delta, steps, alpha, update, game time
	}{
		{0.5, "pause step-frame", "0.10 1 0.0 true 0.10"},
		{0.06, "resume step-fixed", "0.06 0 0.6 true 0.16"},
		{0.5, "pause", "0.00 0 0.6 false 0.16"},
		{0.5, "step-frame step-fixed", "0.00 1 0.6 false 0.26"},
		{0.5, "step-fixed step-frame", "0.06 1 0.2 true 0.32"},
		{0.5, "", "0.00 0 0.2 false 0.32"},
		{0.5, "step-frame pause scale=0.5", "0.00 0 0.2 false 0.32"},
		{0.2, "resume", "0.10 1 0.2 true 0.42"},
	} {
		row := r.run(c.wall, c.events)
		assert.Equal(t, c.want, fmt.Sprintf("%.2f %d %.1f %t %.2f", row.GameDt, row.Steps, row.Alpha, row.Update, row.GameTime), c.events)
	}
}

func TestEveryClockKeepsItsBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hz, steps := rapid.IntRange(1, 1000).Draw(t, "hz"), rapid.IntRange(1, 64).Draw(t, "steps")
		r := start(t, rapid.SampledFrom([]string{
			fmt.Sprintf("aego fixedHz=%d maxFixedSteps=%d maxFrameDelta=0.3", hz, steps), "unity", "unity clampFirst=true",
			fmt.Sprintf("wyrd maxSubstepsPerUpdate=%d", steps), fmt.Sprintf("statement mode=elapsed targetFps=%d maxUpdatesPerCall=%d", hz, steps),
		}).Draw(t, "model"), clock.Cast{})
		events := []string{"", "", "", "pause", "resume", "scale=0", "scale=0.3", "scale=8"}
		if r.model.Name == "aego" {
			events = append(events, "step-frame", "step-fixed")
		}
		for range 50 {
			row := r.run(rapid.OneOf(rapid.Float64Range(0, 2), rapid.Just(1/float64(hz))).Draw(t, "wall"), rapid.SampledFrom(events).Draw(t, "event"))
			require.True(t, row.Steps >= 0 && (row.Steps <= r.Limits().MaxSteps || r.Limits().MaxSteps == 0), "steps never pass the cap")
			require.True(t, 0 <= row.Alpha && row.Alpha <= 1, "alpha is %v", row.Alpha)
		}
	})
}

func TestAPauseNeverPilesUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spec := rapid.SampledFrom([]string{"aego", "unity", "wyrd"}).Draw(t, "model")
		paused, steady := start(t, spec, clock.Cast{}), start(t, spec, clock.Cast{})
		walls := rapid.SliceOfN(rapid.Float64Range(0, 0.5), 1, 10)
		for _, wall := range walls.Draw(t, "before") {
			paused.run(wall, "")
			steady.run(wall, "")
		}
		for _, wall := range walls.Draw(t, "during") {
			require.Zero(t, paused.run(wall, "pause").Steps)
		}
		a, b := paused.run(frame, "resume"), steady.run(frame, "")
		require.Equal(t, fmt.Sprint(b.Steps, b.Alpha, b.GameTime), fmt.Sprint(a.Steps, a.Alpha, a.GameTime))
	})
}

func TestEventsThatAModelLacks(t *testing.T) {
	for spec, want := range map[string]string{
		"aego scale=8.01": "range, 0 to 8", "aego scale=-1": "range, 0 to 8", "aego scale=NaN": "needs a number", "aego scale": "scale=X",
		"aego pause=1": "must be written pause", "aego mode=event": "pause, resume, scale=X, step-frame, step-fixed", "unity step-fixed": "pause, resume, scale=X",
		"wyrd scale=-1": "outside", "statement mode=fast": "event, elapsed", "statement a.pause": "no machine",
	} {
		name, event, _ := strings.Cut(spec, " ")
		model, err := clock.Lookup(name)
		require.NoError(t, err)
		_, err = model.ParseEvent(event, clock.Cast{})
		assert.ErrorContains(t, err, want)
	}
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]float64{"0.1s": 0.1, "16.7ms": 0.0167, "250us": 0.00025, "60fps": frame, "0.5": 0.5, "0": 0, "1e2MS": 0.1} {
		got, err := clock.ParseDuration(text)
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprint(want), fmt.Sprint(got))
	}
	for text, want := range map[string]string{"1": "needs a unit", "-1s": "negative", "0fps": "too long", "1e9s": "too long", "": "not a duration", "nans": "not a duration", "2min": "not a duration"} {
		_, err := clock.ParseDuration(text)
		assert.ErrorContains(t, err, want)
	}
}
