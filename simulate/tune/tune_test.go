package tune

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aego-tools/aego/aegofile"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/validate"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// configure takes settings and cues of the Aego clock, such as "fixedHz=30 5:pause".
func configure(t require.TestingT, words string) simulate.Config {
	model := clock.Default()
	config := simulate.Config{Model: model, Settings: schema.ModelValues(model.Name, nil)}
	for word := range strings.FieldsSeq(words) {
		if strings.Contains(word, ":") {
			cue, err := model.ParseCue(word, clock.Cast{})
			require.NoError(t, err)
			config.Cues = append(config.Cues, cue)
			continue
		}
		key, value, _ := strings.Cut(word, "=")
		_, err := config.Settings.Set(key, value)
		require.NoError(t, err)
	}
	return config
}

func open(t require.TestingT, pattern string) *trace.Trace {
	frames, err := trace.Pattern(pattern, 0, 1)
	require.NoError(t, err)
	return frames
}

func record(t require.TestingT, patterns ...string) []*Recording {
	var recordings []*Recording
	for _, pattern := range patterns {
		r, err := Record(open(t, pattern))
		require.NoError(t, err)
		recordings = append(recordings, r)
	}
	return recordings
}

// tune also returns the answer as "HZ STEPS DELTA", or "nothing".
func tune(t require.TestingT, config simulate.Config, budget simulate.Budget, rates []float64, patterns ...string) (*Result, string) {
	tuning, err := Search(config, record(t, patterns...), budget, rates)
	require.NoError(t, err)
	if !tuning.Fits {
		return tuning, "nothing"
	}
	s := tuning.Settings
	return tuning, fmt.Sprint(s.Number("fixedHz"), s.Number("maxFixedSteps"), s.Number("maxFrameDelta"))
}

var nothingLost = simulate.Budget{Lost: new(0.0)}

func TestTune(t *testing.T) {
	for name, c := range map[string]struct {
		patterns []string
		cost     float64
		budget   simulate.Budget
		want     string
	}{
		"nothing is lowered":          {patterns: []string{"60fps*9"}, want: "60 4 0.1"},
		"no tick is dropped":          {patterns: []string{"60fps*9 0.5s"}, want: "60 6 0.1"},
		"every trace fits":            {patterns: []string{"0.2s", "0.2505s"}, budget: nothingLost, want: "60 15 0.251"},
		"each has its own budget":     {patterns: []string{"60fps", "0.5s"}, want: "60 6 0.1"},
		"no clamp hides a spiral":     {patterns: []string{"8ms*300"}, cost: 0.018, want: "nothing"},
		"a limit is lowered for fps":  {patterns: []string{"0.5s 1ms"}, cost: 0.01, budget: simulate.Budget{Dropped: new(int64(9)), Lost: new(1.0), MinFPS: new(3.8)}, want: "60 2 0.034"},
		"the floor is 30 fps":         {patterns: []string{"60fps*9 0.5s 60fps*99"}, cost: 0.002, want: "60 6 0.1"},
		"no setting speeds up frames": {patterns: []string{"50fps*9"}, budget: simulate.Budget{MinFPS: new(51.0)}, want: "nothing"},
		"a floor may be met exactly":  {patterns: []string{"50fps*9"}, budget: simulate.Budget{MinFPS: new(50.0)}, want: "60 4 0.1"},
	} {
		_, got := tune(t, simulate.Config{StepCost: c.cost}, c.budget, nil, c.patterns...)
		assert.Equal(t, c.want, got, name)
	}
}

func TestTuneReachesTheHighestLimits(t *testing.T) {
	_, got := tune(t, configure(t, "fixedHz=64"), nothingLost, nil, "1s")
	assert.Equal(t, "64 64 1", got)
}

func TestTuneTriesTodaysRateAndThenTheHighest(t *testing.T) {
	for _, c := range []struct {
		rates []float64
		cost  float64
		want  string
	}{
		{rates: []float64{120, 60, 30}, want: "60 4 0.1"},
		{rates: []float64{30, 120, 50}, want: "120 4 0.1"},
		{rates: []float64{240}, want: "240 8 0.1"},
		{rates: []float64{30, 60, 40}, cost: 0.018, want: "40 4 0.1"},
	} {
		_, got := tune(t, simulate.Config{StepCost: c.cost}, nothingLost, c.rates, "8ms*300")
		assert.Equal(t, c.want, got, c.rates)
	}
}

func TestTuneMarksJustWhatItChanges(t *testing.T) {
	tuning, _ := tune(t, configure(t, "fixedHz=50"), simulate.Budget{}, nil, "0.5s")
	for _, e := range tuning.Settings.Entries {
		assert.Equal(t, e.Name == "maxFixedSteps", e.Overridden, e.Name)
	}
}

func TestTuneSaysWhyNothingFits(t *testing.T) {
	tuning, got := tune(t, simulate.Config{}, nothingLost, nil, "60fps", "60fps*9 3s")
	assert.Equal(t, "nothing", got)
	assert.Contains(t, tuning.Why, "a frame of 3 s")
	assert.Equal(t, []string{"--max-lost", "2s"}, tuning.Accept)
	assert.Contains(t, strings.Join(tuning.Notes, " "), "--stall 1s")
	assert.InDelta(t, 2, tuning.After[1].Summary.LostTime, 1e-9, "as close as it gets")
	assert.InDelta(t, 60, tuning.Settings.Number("maxFixedSteps"), 0, "and no higher than that needs")

	tuning, _ = tune(t, configure(t, "1:scale=4"), nothingLost, nil, "0.9s")
	assert.Contains(t, tuning.Why, "owe more steps than the 64")
	assert.Zero(t, tuning.After[0].Summary.Dropped)

	tuning, _ = tune(t, simulate.Config{StepCost: 0.018}, nothingLost, nil, "8ms*300")
	assert.Contains(t, tuning.Why, "18 ms")
	assert.Equal(t, []string{"--hz", "40"}, tuning.Accept)
}

func TestTuneKeepsTheFrameRate(t *testing.T) {
	config := simulate.Config{StepCost: 0.003}
	tuning, got := tune(t, config, simulate.Budget{}, []float64{120, 240}, "25ms*600")
	assert.Equal(t, "nothing", got)
	assert.InDelta(t, 25.6, tuning.After[0].Summary.AvgFPS, 0.1, "25 ms of work in the 64% that steps leave")
	assert.Equal(t, []string{"--min-fps", "25.6"}, tuning.Accept)
	assert.Equal(t, []string{clock.Default().OnRateChange}, tuning.Notes)

	_, got = tune(t, config, simulate.Budget{MinFPS: new(25.0)}, []float64{120, 240}, "25ms*600")
	assert.Equal(t, "120 5 0.1", got)
}

// Frames of 40 ms spiral at the defaults. Under a clamp of 34 ms they are quicker,
// and merely slow, since they pass the limit even without their steps.
func TestALowerLimitDoesNotHideASpiral(t *testing.T) {
	budget := simulate.Budget{Dropped: new(int64(1e6)), Lost: new(1e6), MinFPS: new(15.0)}
	tuning, got := tune(t, simulate.Config{StepCost: 0.01}, budget, nil, "40ms*100")
	assert.True(t, hasEpisode(tuning.Before[0], "spiral"))
	assert.Equal(t, "nothing", got)
}

func TestTuneSaysWhatALongDeltaDoes(t *testing.T) {
	tuning, _ := tune(t, simulate.Config{}, nothingLost, nil, "0.5s")
	assert.Equal(t, []string{noteLongDelta(0.5)}, tuning.Notes)
}

func TestTuneSaysWhenItsAnswerHasAPrice(t *testing.T) {
	config := configure(t, "fixedHz=120")
	config.Refresh = 60
	config.StepCost = 0.005
	tuning, _ := tune(t, config, simulate.Budget{}, nil, "4ms*30000 100ms 4ms*3000")
	require.Len(t, tuning.Notes, 1)
	assert.Contains(t, tuning.Notes[0], "today's may be the better choice. The game gets only 20 fps")

	config.StepCost = 0.006
	tuning, _ = tune(t, config, simulate.Budget{}, nil, "8ms*300 100ms 8ms*1000")
	assert.Equal(t, []string{noteShortDelta(0.034)}, tuning.Notes)
}

func TestTuneRefusesARateThatEarnsAWarning(t *testing.T) {
	_, err := Search(simulate.Config{}, record(t, "60fps"), simulate.Budget{}, []float64{0.02})
	assert.ErrorContains(t, err, "would add a warning")
}

func TestTuneAgreesWithTheFindings(t *testing.T) {
	for _, hz := range []float64{30, 50, 60, 120} {
		for _, scale := range []float64{1, 2} {
			for _, long := range []string{"85ms", "0.1s", "0.2s"} {
				config := configure(t, fmt.Sprintf("fixedHz=%g 1:scale=%g", hz, scale))
				tuning, _ := tune(t, config, simulate.Budget{}, nil, "10ms*31 "+long+" 10ms*30")
				want := 4.0
				for _, finding := range tuning.Before[0].Findings {
					want = max(want, finding.Set["maxFixedSteps"])
				}
				assert.InDelta(t, want, tuning.Settings.Number("maxFixedSteps"), 0, "%g Hz, scale %g, %s", hz, scale, long)
				assert.InDelta(t, 0.1, tuning.Settings.Number("maxFrameDelta"), 0)
			}
		}
	}
}

func hasEpisode(r simulate.Result, kind string) bool {
	return slices.ContainsFunc(r.Episodes, func(e simulate.Episode) bool { return e.Kind == kind })
}

// A question is a random use of Search.
type question struct {
	config  simulate.Config
	scale   float64
	budget  simulate.Budget
	pattern string
}

func drawQuestion(t *rapid.T, settings string) question {
	q := question{scale: rapid.SampledFrom([]float64{1, 1, 0.3, 2}).Draw(t, "scale")}
	q.config = configure(t, fmt.Sprintf("%s 1:scale=%g", settings, q.scale))
	q.config.StepCost = rapid.SampledFrom([]float64{0, 0.002, 0.004, 0.01, 0.02}).Draw(t, "cost")
	q.config.Until = rapid.SampledFrom([]float64{0, 0, 0.3, 1}).Draw(t, "until")
	q.config.Stall = rapid.SampledFrom([]float64{0, 0, 0.06, 0.2}).Draw(t, "stall")
	q.config.Refresh = rapid.SampledFrom([]float64{0, 0, 60, 144}).Draw(t, "refresh")
	q.pattern = "10ms"
	tenthsOfMs := rapid.OneOf(rapid.IntRange(0, 500), rapid.IntRange(0, 2500))
	for _, tenths := range rapid.SliceOfN(tenthsOfMs, 1, 5).Draw(t, "frames") {
		q.pattern += fmt.Sprintf(" %gs*%d", float64(tenths)/1e4, rapid.SampledFrom([]int{1, 1, 1, 14}).Draw(t, "count"))
	}
	if rapid.Bool().Draw(t, "allows drops") {
		q.budget.Dropped = new(rapid.Int64Range(0, 30).Draw(t, "dropped"))
	}
	if rapid.Bool().Draw(t, "bounds lost time") {
		q.budget.Lost = new(float64(rapid.IntRange(0, 900).Draw(t, "lost")) / 1e3)
	}
	if rapid.Bool().Draw(t, "sets a floor") {
		q.budget.MinFPS = new(float64(rapid.IntRange(0, 30).Draw(t, "fps")))
	}
	return q
}

// follow returns the budget and the rates with the flags of Result.Accept.
func follow(t require.TestingT, flags []string, budget simulate.Budget, rates []float64) (simulate.Budget, []float64) {
	for pair := range slices.Chunk(flags, 2) {
		x, err := strconv.ParseFloat(strings.TrimSuffix(pair[1], "s"), 64)
		require.NoError(t, err)
		switch pair[0] {
		case "--hz":
			rates = append(slices.Clone(rates), x)
		case "--max-dropped":
			budget.Dropped = new(int64(x))
		case "--max-lost":
			budget.Lost = &x
		case "--min-fps":
			budget.MinFPS = &x
		}
	}
	return budget, rates
}

// warningsOf returns the rules that a project with those settings breaks, other than infos.
func warningsOf(t require.TestingT, v *schema.Values) []string {
	text := fmt.Sprintf("project { module=\"game\" engine { fixedHz=%g maxFixedSteps=%g maxFrameDelta=%g } }\n",
		v.Number("fixedHz"), v.Number("maxFixedSteps"), v.Number("maxFrameDelta"))
	f, err := aegofile.Parse([]byte(text))
	require.NoError(t, err)
	var rules []string
	for _, d := range validate.Check(f, validate.Options{}) {
		if d.Severity != aegofile.Info {
			rules = append(rules, d.Rule)
		}
	}
	return rules
}

func TestTunesAnswersAreWorthTaking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := drawQuestion(t, rapid.SampledFrom([]string{
			"fixedHz=60", "fixedHz=240", "maxFixedSteps=1", "maxFrameDelta=0.0205", "maxFixedSteps=20 maxFrameDelta=0.25",
		}).Draw(t, "settings"))
		rates := rapid.SliceOfN(rapid.SampledFrom([]float64{30, 60, 144, 500}), 0, 2).Draw(t, "rates")
		tuning, _ := tune(t, q.config, q.budget, rates, q.pattern)
		if !tuning.Fits {
			require.NotEmpty(t, tuning.Accept)
			nearest := tuning.After
			q.budget, rates = follow(t, tuning.Accept, q.budget, rates)
			tuning, _ = tune(t, q.config, q.budget, rates, q.pattern)
			require.True(t, tuning.Fits)
			require.Equal(t, nearest[0].Summary, tuning.After[0].Summary)
		}
		today := q.config.Settings
		require.Subset(t, warningsOf(t, today), warningsOf(t, tuning.Settings))
		require.LessOrEqual(t, clock.AegoLimits(tuning.Settings).LowestFullSpeed(1),
			max(30, clock.AegoLimits(today).LowestFullSpeed(1))+1e-9)
		require.False(t, hasEpisode(tuning.After[0], "spiral"))
		if q.budget.Lost == nil {
			require.LessOrEqual(t, tuning.Settings.Number("maxFrameDelta"), today.Number("maxFrameDelta"))
		}
	})
}

func TestBadArgumentsOfTuneAreErrors(t *testing.T) {
	good := record(t, "60fps")
	for want, c := range map[string]struct {
		recordings []*Recording
		budget     simulate.Budget
		rates      []float64
	}{
		"at least one trace":          {},
		"recording 1 is nil or empty": {recordings: []*Recording{{}}},
		"recording 2 is nil or empty": {recordings: append(record(t, "60fps"), nil)},
		"Budget.Dropped is -1":        {recordings: good, budget: simulate.Budget{Dropped: new(int64(-1))}},
		"Budget.Lost is -1":           {recordings: good, budget: simulate.Budget{Lost: new(-1.0)}},
		"Budget.Lost is NaN":          {recordings: good, budget: simulate.Budget{Lost: new(math.NaN())}},
		"the rate 0 cannot":           {recordings: good, rates: []float64{60, 0}},
		"the rate NaN cannot":         {recordings: good, rates: []float64{math.NaN()}},
		"at most 1000":                {recordings: good, rates: []float64{60, 1001}},
	} {
		_, err := Search(simulate.Config{}, c.recordings, c.budget, c.rates)
		assert.ErrorContains(t, err, want)
	}
}

func TestJustTheTunableModelsAreTuned(t *testing.T) {
	for _, model := range clock.Models() {
		_, err := Search(simulate.Config{Model: model}, record(t, "60fps"), simulate.Budget{}, nil)
		if model.Tunable {
			assert.NoError(t, err, "%s is Tunable, so it needs the settings that Search tries", model.Name)
		} else {
			assert.ErrorContains(t, err, "the "+model.Name+" model cannot be tuned")
		}
	}
}

func TestRecordRefusesAMissingOrUsedTrace(t *testing.T) {
	_, err := Record(nil)
	assert.ErrorContains(t, err, "the trace is nil")

	frames := open(t, "60fps")
	_, err = Record(frames)
	require.NoError(t, err)
	_, err = Record(frames)
	assert.ErrorIs(t, err, trace.ErrUsed)
}

func TestTheProjectsOwnSettingsAreLeftAsTheyWere(t *testing.T) {
	file, err := aegofile.Parse([]byte("project { engine { fixedHz=30 maxFixedSteps=1 } }"))
	require.NoError(t, err)
	engine := schema.Resolve(file, "").Child("engine")
	_, got := tune(t, simulate.Config{Settings: engine}, simulate.Budget{}, nil, "0.1s")
	assert.Equal(t, "30 3 0.1", got)
	assert.InDelta(t, 1, engine.Number("maxFixedSteps"), 0)
}
