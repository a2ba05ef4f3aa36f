package clock_test

import (
	"encoding/csv"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// frame is the length of a frame at 60 fps.
const frame = 1.0 / 60

// A rig drives a clock.
type rig struct {
	clock.Clock
	t     require.TestingT
	model *clock.Model
	cast  clock.Cast
	frame int64
}

// configure takes "MODEL KEY=VALUE...".
func configure(t require.TestingT, spec string) (*clock.Model, *schema.Values) {
	name, assignments, _ := strings.Cut(spec, " ")
	model, err := clock.Lookup(name)
	require.NoError(t, err)
	settings := schema.ModelValues(name, nil)
	for assignment := range strings.FieldsSeq(assignments) {
		key, value, _ := strings.Cut(assignment, "=")
		_, err := settings.Set(key, value)
		require.NoError(t, err)
	}
	return model, settings
}

func start(t require.TestingT, spec string, cast clock.Cast) *rig {
	model, settings := configure(t, spec)
	c, err := model.New(settings, cast)
	require.NoError(t, err)
	return &rig{Clock: c, t: t, model: model, cast: cast}
}

// run applies the events, which spaces separate, and then runs one frame.
func (r *rig) run(wall float64, events string) *clock.Row {
	for text := range strings.FieldsSeq(events) {
		e, err := r.model.ParseEvent(text, r.cast)
		require.NoError(r.t, err)
		r.Apply(e)
	}
	r.frame++
	return r.Advance(r.frame, wall)
}

// repeat runs frames without events, and returns the last.
func (r *rig) repeat(wall float64, frames int) *clock.Row {
	for range frames - 1 {
		r.run(wall, "")
	}
	return r.run(wall, "")
}

// cell returns the number in an added column.
func (r *rig) cell(row *clock.Row, name string) float64 {
	i := slices.IndexFunc(r.Columns(), func(c clock.Column) bool { return c.Name() == name })
	require.GreaterOrEqual(r.t, i, 0, "there is no column %s", name)
	return row.Extra[i].Number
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
	header := records[0]
	var rows []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, key := range header {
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

func TestFixedTimeIsSummedOrMultipliedAsInEachEngine(t *testing.T) {
	const summed = 0.9999999999999999 // ten times 0.1, one at a time
	for _, c := range []struct {
		spec   string
		frames int
		want   float64
	}{
		{"aego fixedHz=10", 10, summed},
		{"unity fixedDeltaTime=0.1", 11, 1}, // no time passes in its first frame
		{"wyrd fixedTimestep=0.1", 10, 1},
		{"statement targetFps=10", 10, 1},
	} {
		row := start(t, c.spec, clock.Cast{}).repeat(0.1, c.frames)
		assert.EqualValues(t, 10, row.Tick, c.spec)
		assert.InDelta(t, c.want, row.FixedTime, 0, c.spec)
	}
}

func TestASumJustShortOfAStepEarnsIt(t *testing.T) {
	for _, spec := range []string{
		"aego fixedHz=1 maxFrameDelta=1",
		"unity fixedDeltaTime=1 maximumDeltaTime=1",
		"statement mode=elapsed targetFps=1",
	} {
		for wall, want := range map[float64]int64{1 - 0.5e-9: 1, 1 - 2e-9: 0} {
			r := start(t, spec, clock.Cast{})
			r.run(0, "")
			assert.Equal(t, want, r.run(wall, "").Steps, "%s after %v s", spec, wall)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		spec                        string
		scale, dropsFrom, lowestFps float64
	}{
		{"aego fixedHz=50", 1, 0.08, 12.5},
		{"aego fixedHz=50", 2, 0.04, 25},
		{"aego fixedHz=50 maxFixedSteps=5", 1, 0, 10}, // the delta limit comes first
		{"unity maximumDeltaTime=0.25", 2, 0, 8},
		{"unity maximumDeltaTime=0.25 clampFirst=true", 2, 0, 4},
		{"wyrd fixedTimestep=0.02", 1, 0.1, 10},
		{"statement mode=elapsed targetFps=80", 1, 0.1, 10},
		{"statement mode=event targetFps=80", 1, 0, 10},
	} {
		limits := start(t, c.spec, clock.Cast{}).Limits()
		assert.InDelta(t, c.dropsFrom, limits.DropsFrom(c.scale), 1e-9, c.spec)
		assert.InDelta(t, c.lowestFps, limits.LowestFullSpeed(c.scale), 1e-9, c.spec)
	}
}
