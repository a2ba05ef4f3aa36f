package trace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate/trace"
)

// A flaw is something wrong at one row of a capture.
type flaw struct {
	// needs is what a writer's row must have one of, for the flaw to show.
	needs []string
	apply func(rows []row, at int)
	// verdict is the kind of doubt that it gives, or "refused".
	verdict string
}

var flaws = map[string]flaw{
	"a gap": {needs: []string{"{Ts}", "{Tms}", "{Tns}", "{stamp}"}, verdict: "sampled", apply: func(rows []row, at int) {
		for i := at; i < len(rows); i++ {
			rows[i].end += 300_000
		}
	}},
	"a skipped number": {needs: []string{"{n}"}, verdict: "sampled", apply: func(rows []row, at int) {
		for i := at; i < len(rows); i++ {
			rows[i].number++
		}
	}},
	"a repeated number": {needs: []string{"{n}"}, verdict: "clock", apply: func(rows []row, at int) {
		for i := at; i < len(rows); i++ {
			rows[i].number--
		}
	}},
	"a bad cell": {needs: []string{"{ms}", "{s}"}, verdict: "refused", apply: func(rows []row, at int) { rows[at].length = -5000 }},
}

func TestAFlawGivesTheSameVerdictAtAnyRow(t *testing.T) {
	const frames = 14_000 // more than a sample, and several blocks
	for name, flaw := range flaws {
		shows := func(w writer) bool {
			return !w.isRunningClock && slices.ContainsFunc(flaw.needs, func(name string) bool { return strings.Contains(w.row, name) })
		}
		able := slices.DeleteFunc(slices.Clone(writers), func(w writer) bool { return !shows(w) })
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				w := able[rapid.Uint64().Draw(t, "writer")%uint64(len(able))]
				t.Logf("%+v", w)
				rows := make([]row, rapid.SampledFrom([]int{50, 1300, 1300, 1300, frames}).Draw(t, "frames"))
				var end int64
				for i := range rows {
					length := int64(16_400 + i*i%701)
					end += length
					rows[i] = row{number: int64(i + 1), length: length, end: end, style: plainStyle}
				}
				at := rapid.IntRange(1, len(rows)-1).Draw(t, "row")
				if rapid.Bool().Draw(t, "from the end") { // small numbers are drawn most
					at = len(rows) - at
				}
				flaw.apply(rows, at)
				r, err := read(w.write(rows), trace.Options{})
				if err != nil {
					r.doubts = []string{"refused"}
				}
				require.Equal(t, []string{flaw.verdict}, r.doubts, "%v %s", err, r.warnings)
			})
		})
	}
}

// TestAnHonestClockRaisesNoDoubt covers where in its frame a game reads its clock, and how finely.
func TestAnHonestClockRaisesNoDoubt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lengths := rapid.SliceOfN(rapid.SampledFrom([]int64{16_667, 16_667, 16_667, 16_667, 16_667, 8000, 33_000, 150_000, 600_000, 2_300_000}), 200, 400).Draw(t, "frames")
		tick := rapid.SampledFrom([]int64{1, 1000, 15_625, 100_000, 1_000_000}).Draw(t, "tick")
		place := rapid.SampledFrom([]string{"start", "end", "during the next"}).Draw(t, "place")
		start := rapid.Int64Range(0, 1_000_000).Draw(t, "start")
		var rows []row
		for i, length := range lengths[:len(lengths)-1] {
			stamp := start
			if place != "start" {
				stamp += length
			}
			if place == "during the next" && i+2 < len(lengths) {
				stamp += lengths[i+1] * rapid.Int64Range(0, 4).Draw(t, "quarters") / 4
			}
			rows = append(rows, row{length: length, end: stamp / tick * tick, style: plainStyle})
			start += length
		}
		r, err := read(writer{header: "time_s,dt_ms", row: "{Ts},{ms}"}.write(rows), trace.Options{})
		require.NoError(t, err)
		require.Empty(t, r.doubts, r.warnings)
	})
}
