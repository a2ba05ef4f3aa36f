package simulate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

func TestBreachesSayByHowMuchAndWhere(t *testing.T) {
	summary := simulate.Summary{
		Dropped:  1200,
		Dropping: simulate.Frames{Count: 1, First: []int64{4}, Last: 4},
		LostTime: 0.75,
		Losing:   simulate.Frames{Count: 2, First: []int64{4, 9}, Last: 9},
	}
	budget := simulate.Budget{Dropped: new(int64(900)), Lost: new(0.5)}
	assert.Equal(t, []string{
		"1,200 ticks dropped, 300 more than the 900 allowed, in frame 4",
		"0.75 s lost, 0.25 s more than the 0.5 s allowed, in frames 4, 9",
	}, budget.Breaches(summary))
}

func TestABudgetThatIsMetExactlyHolds(t *testing.T) {
	budget := simulate.Budget{Dropped: new(int64(2)), Lost: new(0.3)}
	assert.Empty(t, budget.Breaches(simulate.Summary{Dropped: 2, LostTime: 0.3}))
	assert.Empty(t, budget.Breaches(simulate.Summary{LostTime: 0.3 + 1e-12}), "a long sum is rounded")
	assert.Len(t, budget.Breaches(simulate.Summary{Dropped: 3}), 1)
	assert.Len(t, budget.Breaches(simulate.Summary{LostTime: 0.3 + 1e-8}), 1)
}

func TestAnEmptyBudgetAllowsAnything(t *testing.T) {
	assert.Empty(t, simulate.Budget{}.Breaches(simulate.Summary{Dropped: 9, LostTime: 9}))
}

func TestNoBudgetPassesInDoubt(t *testing.T) {
	result, err := simulate.ReplayFile("trace/testdata/mangohud-sampled.csv", trace.Options{}, simulate.Config{})
	require.NoError(t, err)
	require.Len(t, result.Doubts, 1)
	assert.Equal(t, "sampled", result.Doubts[0].Kind)

	assert.Equal(t, simulate.NoBudget, simulate.Budget{AllowDoubts: true}.Judge(result))
	assert.Equal(t, simulate.InDoubt, simulate.Budget{Lost: new(5.0)}.Judge(result))
	assert.Equal(t, simulate.InBudget, simulate.Budget{Lost: new(5.0), AllowDoubts: true}.Judge(result))
	assert.Equal(t, simulate.OverBudget, simulate.Budget{Lost: new(0.1)}.Judge(result))
	assert.Equal(t, simulate.OverBudget, simulate.Budget{Lost: new(0.1), AllowDoubts: true}.Judge(result))
	result.Doubts = nil
	assert.Equal(t, simulate.InBudget, simulate.Budget{Lost: new(5.0)}.Judge(result))
}

func TestABudgetMayBoundTheFrameRate(t *testing.T) {
	budget := simulate.Budget{MinFPS: new(30.0)}
	slow := simulate.Result{Summary: simulate.Summary{AvgFPS: 25.6}}
	assert.Equal(t, simulate.OverBudget, budget.Judge(slow))
	assert.Equal(t, []string{"an average of 25.6 fps, 4.4 less than the 30 required"}, budget.Breaches(slow.Summary))
	assert.Equal(t, simulate.InBudget, budget.Judge(simulate.Result{Summary: simulate.Summary{AvgFPS: 30}}))
}
