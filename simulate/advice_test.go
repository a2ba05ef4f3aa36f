package simulate_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// variousSettings are, for each model, settings under which a step cap can drop ticks.
var variousSettings = map[string][]string{
	"aego":      {"", "fixedHz=120", "fixedHz=50 maxFixedSteps=2", "maxFixedSteps=1 maxFrameDelta=0.25"},
	"statement": {"", "mode=elapsed maxUpdatesPerCall=2", "mode=elapsed maxUpdatesPerCall=1"},
	"wyrd":      {"", "maxSubstepsPerUpdate=2"},
}

func drawScenario(t *rapid.T, model *clock.Model) string {
	spec := model.Name
	if choices := variousSettings[model.Name]; choices != nil {
		spec += " " + rapid.SampledFrom(choices).Draw(t, "settings")
	}
	for range rapid.IntRange(0, 2).Draw(t, "scales") {
		when := rapid.SampledFrom([]string{"1", "2", "3", "7", "20", "0.3s", "1s"}).Draw(t, "when")
		scale := rapid.SampledFrom([]float64{0.25, 0.5, 1, 1.5, 2, 4}).Draw(t, "scale")
		spec += fmt.Sprintf(" %s:scale=%g", when, scale)
	}
	return spec
}

// advised returns the setting that a result advises, if any.
func advised(t require.TestingT, result simulate.Result) (key string, value float64) {
	for _, f := range result.Findings {
		for k, v := range f.Set {
			require.Empty(t, key, "a run advises one setting at most")
			key, value = k, v
		}
	}
	return key, value
}

func TestAdvisedSettingsEndTheDroppedTicks(t *testing.T) {
	followed := 0
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		spec, pattern := drawScenario(t, model), drawPattern(t)
		cost := rapid.SampledFrom([]float64{0, 0, 0.0005, 0.002, 0.005, 0.02}).Draw(t, "cost")
		refresh := rapid.SampledFrom([]float64{0, 0, 60}).Draw(t, "refresh")
		replayWith := func(settings string) simulate.Result {
			config := configure(t, spec+" "+settings)
			config.StepCost = cost
			config.Refresh = refresh
			return resultOf(t, config, open(t, pattern, 0))
		}
		before := replayWith("")
		key, value := advised(t, before)
		if key == "" {
			return
		}
		followed++
		assert.NotContains(t, key, "Delta", "the delta limit is never raised")
		after := replayWith(fmt.Sprintf("%s=%g", key, value))
		assert.Positive(t, float64(before.Summary.Dropped)+before.Summary.LostTime)
		assert.True(t, before.Summary.Dropped > 0 || model.Name == "wyrd", "only its cap cuts off fractions")
		assert.Zero(t, after.Summary.Dropped)
		for _, f := range before.Findings {
			if strings.Contains(f.Advice, "restores full speed") {
				isSlowed := func(e simulate.Episode) bool { return e.Kind == "slow" && e.LostTime > 0 }
				assert.False(t, slices.ContainsFunc(after.Episodes, isSlowed), f.Advice)
			}
		}
		if cost == 0 {
			assert.Less(t, after.Summary.LostTime, before.Summary.LostTime+1e-9)
		}
		if model.Name == "aego" && cost == 0 {
			assert.Positive(t, replayWith(fmt.Sprintf("%s=%g", key, value-1)).Summary.Dropped, "a lower cap would do")
		}
	})
	assert.Positive(t, followed)
}

func TestAdviceOnCostlyStepsEndsASpiral(t *testing.T) {
	maxCost := regexp.MustCompile(`cost at most ([\d.]+) ms`)
	fittingRate := regexp.MustCompile(`or run \d+ steps a second \((\S+)\)`)
	followed := 0
	rapid.Check(t, func(t *rapid.T) {
		work := rapid.IntRange(2, 40)
		pattern := fmt.Sprintf("%dms*200 %dms*200", work.Draw(t, "ms"), work.Draw(t, "later ms"))
		refresh := rapid.SampledFrom([]float64{0, 0, 60, 144}).Draw(t, "refresh")
		spec := rapid.SampledFrom([]string{
			"aego", "aego fixedHz=50", "aego fixedHz=120", "aego fixedHz=240", "unity", "wyrd", "statement mode=elapsed",
		}).Draw(t, "spec")
		cost := float64(rapid.IntRange(2, 30).Draw(t, "cost")) / 1e3
		replayWith := func(settings string, cost float64) simulate.Result {
			config := configure(t, spec+" "+settings)
			config.StepCost = cost
			config.Refresh = refresh
			return resultOf(t, config, open(t, pattern, 0))
		}
		findings := replayWith("", cost).Findings
		isSlowByItself := func(f simulate.Finding) bool { return f.Kind == "slow" || strings.Contains(f.Advice, "shortened too") }
		if len(findings) == 0 || findings[0].Kind != "spiral" || slices.ContainsFunc(findings, isSlowByItself) {
			return
		}
		assertMended := func(after simulate.Result) {
			assert.Zero(t, after.Summary.Dropped, findings[0].Advice)
			for _, e := range after.Episodes {
				assert.NotEqual(t, "spiral", e.Kind, findings[0].Advice)
			}
		}
		if match := maxCost.FindStringSubmatch(findings[0].Advice); match != nil {
			ms, err := strconv.ParseFloat(match[1], 64)
			require.NoError(t, err)
			assertMended(replayWith("", ms/1e3))
			followed++
		}
		if match := fittingRate.FindStringSubmatch(findings[0].Advice); match != nil {
			assertMended(replayWith(match[1], cost))
		}
	})
	assert.Positive(t, followed)
}
