package simulate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/simulate"
)

func TestSkipAndUntilAreTheWindow(t *testing.T) {
	_, rows := replay(t, simulate.Config{Skip: 0.2, Until: 0.4}, open(t, "0.1s*10", 0))
	assert.Equal(t, []string{"3 0.100 0.100 []", "4 0.100 0.200 []"}, rows)
}

func TestAStallIsLeftOutButItsEventsApply(t *testing.T) {
	config := configure(t, "aego 3:scale=0.5")
	config.Stall = 1
	result, rows := replay(t, config, open(t, "dt,event\n0.05,\n1,pause\n4,resume\n0.05,\n", 0))
	assert.Equal(t, []string{"1 0.050 0.050 []", "4 0.050 0.075 [pause resume scale=0.5]"}, rows)
	assert.EqualValues(t, 2, result.Summary.Stalls)
	assert.InDelta(t, 0.1, result.Summary.WallTime, 1e-12)
	assert.Zero(t, result.Summary.LostTime)
	assert.Empty(t, result.Episodes)
}

func TestTimesCountFromTheStartWhateverIsLeftOut(t *testing.T) {
	result := resultOf(t, simulate.Config{Skip: 30, Stall: 1}, open(t, "20ms*3000 5s 20ms*500 0.3s 20ms*100", 0))
	require.Len(t, result.Episodes, 1)
	assert.InDelta(t, 75, result.Episodes[0].Start, 1e-6)
	assert.Contains(t, result.Findings[0].String(), "1:15.0")
}

func TestAWindowWithoutFramesIsAnError(t *testing.T) {
	for want, config := range map[string]simulate.Config{
		"--stall leaves no frames":           {Stall: 0.5},
		"--skip and --until leave no frames": {Skip: 0.2, Until: 0.4},
		"--skip leaves no frames":            {Skip: 9},
	} {
		assert.ErrorContains(t, simulate.Replay(open(t, "1s*3", 0), newRun(t, config)), want)
	}
}

func TestAFrameLastsUntilTheNextRefresh(t *testing.T) {
	result := resultOf(t, simulate.Config{StepCost: 0.003, Refresh: 60}, open(t, "8ms*600", 0))
	assert.InDelta(t, 10, result.Summary.WallTime, 1e-9)
	assert.Empty(t, result.Findings)

	_, rows := replay(t, simulate.Config{Refresh: 50}, open(t, "20ms 21ms 1ms", 0))
	assert.Equal(t, []string{"1 0.020 0.020 []", "2 0.040 0.060 []", "3 0.020 0.080 []"}, rows)
}

func TestRefreshOnFramesThatHaveWaitedAlready(t *testing.T) {
	rounded := resultOf(t, simulate.Config{Refresh: 60}, open(t, "16.667ms*600", 0))
	assert.InDelta(t, 60, rounded.Summary.AvgFPS, 1e-6)
	assert.Empty(t, rounded.Warnings)

	noisy := resultOf(t, simulate.Config{Refresh: 60}, open(t, "60fps*600", 0.0003))
	require.Len(t, noisy.Warnings, 1)
	assert.Contains(t, noisy.Warnings[0], "leave --refresh out")
}
