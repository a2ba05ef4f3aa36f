package timing

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

func TestEveryHeadingOfEveryModelNamesANumber(t *testing.T) {
	for _, model := range clock.Models() {
		run, err := simulate.NewRun(simulate.Config{Model: model})
		require.NoError(t, err)
		for _, heading := range model.Headings {
			assert.NotNil(t, numberNamed(heading.Column, run.Columns()), "%s has no column %s", model.Name, heading.Column)
		}
	}
}

func TestAnUnknownModelIsShownFromWhatItDeclares(t *testing.T) {
	headings := []clock.Heading{{Column: "fixed_time", Title: "fixedTime"}, {Column: "nothing", Title: "left out"}}
	extra := []clock.Column{
		{Owner: "a", Field: "dt", Kind: clock.Seconds},
		{Owner: "a", Field: "runs", Kind: clock.Count},
		{Owner: "b", Field: "sleep", Kind: clock.Seconds},
		{Owner: "b", Field: "jumps", Kind: clock.Count},
	}
	row := clock.Row{FixedTime: 1.5, Steps: 2, Alpha: 0.25}
	row.Extra = []clock.Cell{{Number: 0.02}, {Number: 2}, {Number: 0.005}, {}}
	var cells []string
	for _, column := range slices.Concat(timeColumns(headings, extra, false), stepColumns(clock.Limits{}, stepsCell), memberColumns(extra)) {
		cells = append(cells, column.title+"="+string(column.cell(nil, &row)))
	}
	assert.Equal(t, []string{"fixedTime=1.500", "run=2", "alpha=0.25", "ms=2×20.0", "sleep=5.0", "jumps=·"}, cells)
}

func TestTroubleIsNamedAndExplained(t *testing.T) {
	limits := clock.Limits{MaxDelta: 0.05, DeltaSetting: "delta", StepsSetting: "cap"}
	cases := []struct {
		row           clock.Row
		trouble, want string
	}{
		{clock.Row{WallDt: 0.09, Scale: 1, Clamped: 1, Steps: 1}, "clamped", "90 ms frame: cut to 50 ms by delta; 1 step run"},
		{clock.Row{WallDt: 0.04, Scale: 2, Dropped: 3}, "dropped", "40 ms frame, 80 ms at scale 2: 0 steps run (cap), 3 dropped"},
		{clock.Row{WallDt: 0.04, Scale: 1, Lost: 0.01}, "capped", "40 ms frame: 0 steps run (cap), 10 ms dropped"},
	}
	for _, c := range cases {
		assert.Equal(t, c.trouble, lossLabel(&c.row))
		assert.Equal(t, c.want, explainLoss(&c.row, limits))
	}
}
