package simulate_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/simulate/clock"
)

// A findingsCase is a replay, and the findings that it must give.
type findingsCase struct {
	pattern, spec string
	jitter, cost  float64
	kinds, says   string
}

func (c findingsCase) check(t *testing.T) {
	config := configure(t, c.spec)
	config.StepCost = c.cost
	var kinds, messages []string
	for _, f := range resultOf(t, config, open(t, c.pattern, c.jitter)).Findings {
		kinds = append(kinds, f.Kind)
		messages = append(messages, f.Message)
		assert.NotEmpty(t, f.Frames)
		assert.LessOrEqual(t, len(f.Frames), 20)
	}
	assert.Equal(t, c.kinds, strings.Join(kinds, " "), "%+v", c)
	assert.Contains(t, strings.Join(messages, " "), c.says)
}

func TestHealthyRunsHaveNoFindings(t *testing.T) {
	for _, c := range []findingsCase{
		{pattern: "60fps*5000", spec: "aego"},
		{pattern: "16.667ms*100000", spec: "aego"},
		{pattern: "60fps*600", spec: "aego 1:scale=0.25"},
		{pattern: "60fps*10 1s*20", spec: "aego 11:pause"},
		{pattern: "60fps*600 25ms*9 60fps*600", spec: "aego"},
		{pattern: "62fps*5000", spec: "aego"},
		{pattern: "8ms*300", spec: "aego", cost: 0.0146},
		{pattern: "144fps*600", spec: "statement"},
		{pattern: "50fps*5", spec: "unity"},
	} {
		c.check(t)
	}
}

func TestFindings(t *testing.T) {
	for _, c := range []findingsCase{
		{
			pattern: "60fps*60 0.5s 60fps*60", spec: "aego", kinds: "hitch",
			says: "Frame 61 took 0.5 s and lost 0.433 s of simulation time: 0.4 s cut off by maxFrameDelta and 2 ticks",
		},
		{pattern: "1s*9 60fps 2s*9", spec: "aego", kinds: "hitch", says: "2 hitches"},
		{pattern: "0.5s 60fps 0.3s 0.4s", spec: "aego 3:scale=4 4:scale=1", kinds: "hitch", says: "the worst, frame 3,"},
		{
			pattern: "282ms*2", spec: "wyrd maxDelta=0.282 maxSubstepsPerUpdate=17", kinds: "hitch",
			says: "catch up with maxSubstepsPerUpdate=18.",
		},
		{pattern: "1s*10", spec: "aego", kinds: "slow", says: "7% speed"},
		{
			pattern: "60fps*600", spec: "aego fixedHz=500", kinds: "slow",
			says: "48% speed for 10 s (frames 1-600): it gets 60 fps, and the lowest rate at full speed is 125 fps",
		},
		{pattern: "60fps*600", spec: "aego 1:scale=8", kinds: "slow", says: "50% speed"},
		{pattern: "0.1s*30", spec: "aego", cost: 0.02, kinds: "slow", says: "higher limits only make it worse"},
		{pattern: "0.2s*30", spec: "aego", cost: 0.001, kinds: "slow", says: "33% speed"},
		{pattern: "59.94fps*5000", spec: "aego", kinds: "beat", says: "doubled every 16.7 s"},
		{pattern: "60.01fps*50000", spec: "aego", kinds: "beat", says: "every 100 s"},
		{pattern: "61fps*5000", spec: "aego", kinds: "beat", says: "missed every 1 s"},
		{pattern: "60fps*2000", spec: "aego", jitter: 0.0002, kinds: "jitter", says: "241 times"},
		{pattern: "59.94fps*5000", spec: "aego", jitter: 0.002, kinds: "jitter", says: "0 then 2"},
		{pattern: "144fps*1000", spec: "aego", kinds: "stepless", says: "58% of running frames"},
		{pattern: "8ms*300", spec: "aego", cost: 0.018, kinds: "spiral", says: "12.5 fps"},
		{pattern: "8ms*300", spec: "aego maxFixedSteps=64", cost: 0.018, kinds: "spiral", says: "at most 15.3 ms"},
	} {
		c.check(t)
	}
}

// Each case has one pattern just inside a threshold, and one just outside it. A step is 20 ms.
func TestFindingThresholds(t *testing.T) {
	const calm = "20ms*100 "
	flips := func(pair string, count int) string { return calm + strings.Repeat(pair+" ", count) }
	for name, c := range map[string]struct {
		kind, inside, outside string
		instead               string // what the outside gives
		cost                  float64
	}{
		"ten slow frames":       {kind: "slow", inside: "1s*10", outside: "1s*9", instead: "hitch"},
		"ten induced frames":    {kind: "spiral", inside: "80ms 20ms*10", outside: "80ms 20ms*9", instead: "hitch", cost: 0.03},
		"three flips":           {kind: "jitter", inside: flips("19ms 21ms", 3), outside: flips("19ms 21ms", 2)},
		"within half a step":    {kind: "jitter", inside: flips("11ms 29ms", 3), outside: flips("9ms 31ms", 3)},
		"one frame in ten":      {kind: "stepless", inside: "0 20ms*9", outside: "0 20ms*10"},
		"more than rounding":    {kind: "beat", inside: "20.0012ms*30000", outside: "20.0008ms*30000"},
		"at most 3% off":        {kind: "beat", inside: "51.5fps*1000", outside: "51.6fps*1000"},
		"four frames in five":   {kind: "beat", inside: "20.2ms*400 40ms*100", outside: "20.2ms*400 40ms*101"},
		"a whole step of drift": {kind: "beat", inside: "19.8ms*101", outside: "19.8ms*99"},
		"three times the noise": {kind: "beat", inside: "20ms*1000 25ms*9", outside: "20ms*1000 25ms*8"},
	} {
		t.Run(name, func(t *testing.T) {
			const spec = "aego fixedHz=50"
			findingsCase{pattern: c.inside, spec: spec, cost: c.cost, kinds: c.kind}.check(t)
			findingsCase{pattern: c.outside, spec: spec, cost: c.cost, kinds: c.instead}.check(t)
		})
	}
}

func TestASuggestedRemedyWorks(t *testing.T) {
	suggestion := regexp.MustCompile(`\w+=[\d.]*\d`)
	checkEveryModel(t, func(t *rapid.T, model *clock.Model) {
		pattern := drawPattern(t)
		cost := rapid.SampledFrom([]float64{0, 0.003, 0.008}).Draw(t, "cost")
		spec := model.Name
		// The slow stretch and the hitches each have a remedy. Each may take a second
		// where the cap also counts the fraction of a step left from the frame before.
		const mostRemedies = 4
		for range mostRemedies + 1 {
			config := configure(t, spec)
			config.StepCost = cost
			result := resultOf(t, config, open(t, pattern, 0))
			if result.Summary.LostTime == 0 {
				return
			}
			remedy := suggestion.FindAllString(result.Findings[0].Message, -1)
			if remedy == nil {
				return
			}
			spec += " " + strings.Join(remedy, " ")
		}
		t.Fatalf("%s still loses time with %s", pattern, spec)
	})
}
