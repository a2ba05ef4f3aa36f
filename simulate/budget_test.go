package simulate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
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
	enough := simulate.Summary{AvgFPS: 30, Frames: 100, WallTime: 1}
	assert.Equal(t, simulate.InBudget, budget.Judge(simulate.Result{Summary: enough}))
	for _, short := range []simulate.Summary{{AvgFPS: 30, Frames: 99, WallTime: 1}, {AvgFPS: 30, Frames: 100, WallTime: 0.99}} {
		assert.Equal(t, simulate.InDoubt, budget.Judge(simulate.Result{Summary: short}))
	}
}

func TestEachLimitOfAScenarioIsBrokenJustPastItsFigure(t *testing.T) {
	config := configure(t, "aego 3:pause 4:resume")
	config.Stall = 2
	// The longest frame is paused, and one is a stall.
	result := resultOf(t, config, open(t, "20ms*2 0.9s 20ms*20 3s 0.3s 20ms*20", 0))
	limits := map[string][3]string{
		"maxDropped": {"2", "1", "2 ticks dropped, 1 more than the 1 allowed, in frame 25"},
		"maxLost":    {"12%", "11%", "0.233 s lost, 8.93 ms more than the 0.224 s (11%) allowed, in frame 25"},
		"maxStutter": {"246", "245", "a stutter rate of 246 ms/s, 0.614 more than the 245 allowed, from 1 spike"},
		"maxFrame":   {"300ms", "299ms", "frame 25 took 0.3 s, 1 ms more than the 0.299 s allowed"},
		"maxStalls":  {"1", "0", "1 stall left out, 1 more than the 0 allowed, in frame 24"},
		"minFps":     {"37.7", "37.8", "an average of 37.7 fps, 0.0807 less than the 37.8 required"},
		"minLowFps":  {"3.3", "3.4", "a 1% low of 3.33 fps, 0.0667 less than the 3.4 required"},
		"minFrames":  {"44", "45", "44 frames replayed, 1 fewer than the 45 required"},
	}
	for _, setting := range schema.Scenario().Block("budget").Settings {
		budgetOf := func(value string) simulate.Budget {
			if !setting.IsNumeric() {
				value = aegofile.Quote(value)
			}
			file, err := aegofile.Parse([]byte("scenario { budget { " + setting.Name + "=" + value + " } }"))
			require.NoError(t, err)
			return simulate.BudgetOf(schema.Resolve(file, ""))
		}
		want := limits[setting.Name]
		assert.Equal(t, simulate.InBudget, budgetOf(want[0]).Judge(result), setting.Name)
		assert.Equal(t, []string{want[2]}, budgetOf(want[1]).Breaches(result.Summary))
	}
}

func TestAScenarioTakesEveryUnitOfATrace(t *testing.T) {
	assert.Equal(t, trace.Units(), schema.Scenario().Setting("unit").Choices)
}
