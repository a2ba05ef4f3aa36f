package schema

import (
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/simulate/clock"
)

// Model returns the settings of the clock model of that name, or nil. Those of
// "aego" are the ones of the project file's `engine` section that keep time.
func Model(name string) *Section { return models[name] }

// ModelValues returns fresh values for the model of that name. They start from
// the project, if it is not nil and sets them; any of the project's values will
// do to name it. A name that is no model's gives values without settings.
func ModelValues(name string, project *Values) *Values {
	v := &Values{Section: models[name]}
	if v.Section == nil {
		v.Section = &Section{Name: name}
	}
	v.fill(nil)
	if project == nil {
		return v
	}
	given := project.Root().Child(engine.Name)
	for _, e := range v.Entries {
		if given != nil && e.Setting.Section == engine {
			*e = *given.Entry(e.Name)
		}
	}
	return v
}

// Has reports whether v holds a value for the setting of that name. A clock
// model asks before it reads one, so that the wrong values give an error.
func (v *Values) Has(name string) bool {
	if v == nil {
		return false
	}
	e := v.Entry(name)
	return e != nil && e.Value != nil
}

// models has a section for every model that the clock package lists.
var models = withEveryModel(modelSettings)

// withEveryModel gives an empty section to each model that has none. Such a model
// then fails to start, with an error that names what it lacks, and the rest work.
func withEveryModel(declared map[string]*Section) map[string]*Section {
	all := maps.Clone(declared)
	for _, m := range clock.Models() {
		if all[m.Name] == nil {
			all[m.Name] = &Section{Name: m.Name}
		}
	}
	return all
}

// modelSettings holds the settings of each clock model, by its name. Where an
// engine states no limit, the one here is ours, and keeps the arithmetic finite.
var modelSettings = map[string]*Section{
	"aego":      aegoSettings,
	"unity":     unitySettings,
	"wyrd":      wyrdSettings,
	"statement": statementSettings,
}

// aegoSettings is not linked: its settings still belong to the `engine` section.
var aegoSettings = &Section{
	Name: "aego", Doc: engine.Doc,
	Settings: []*Setting{
		engine.Setting("fixedHz"),
		engine.Setting("maxFrameDelta"),
		engine.Setting("maxFixedSteps"),
	},
}

var unitySettings = link(&Section{
	Name: "unity", Doc: "Unity's `Time`.",
	Settings: []*Setting{
		{
			Name: "fixedDeltaTime", Type: Float, Unit: seconds, def: number(0.02), Limits: between(clock.UnityShortestStep, clock.UnityLongestStep),
			wrongUnit: givenInMilliseconds, Example: "0.01",
			Doc: "The length of a fixed step.",
		},
		{
			Name: "maximumDeltaTime", Type: Float, Unit: seconds, def: number(1.0 / 3), Limits: between(0.0001, 3600),
			Example: "0.1",
			Doc:     "The most that `deltaTime` can be. Below `fixedDeltaTime`, it is raised to that.",
		},
		{
			Name: "captureFramerate", Type: Int, Limits: between(0, clock.UnityHighestCapture), Example: "30",
			Doc: "Above 0, every frame counts as one over this, however long it took.",
		},
		{
			Name: "clampFirst", Type: Bool, Example: "true",
			Doc: "Whether a frame is cut before the time scale applies, not after.",
		},
	},
})

var wyrdSettings = link(&Section{
	Name: "wyrd", Doc: "Wyrd.Ecs, which counts in ticks of 100 ns.",
	Settings: []*Setting{
		{
			Name: "fixedTimestep", Type: Float, Unit: seconds, def: number(1.0 / 60), Limits: between(0.000001, 3600),
			Example: "0.02",
			Doc:     "The length of a fixed step.",
		},
		{
			Name: "maxDelta", Type: Float, Unit: seconds, def: number(0.25), Limits: between(0.000001, 3600), Example: "0.1",
			Doc: "The longest frame that the clock counts.",
		},
		{
			Name: "maxSubstepsPerUpdate", Type: Int, def: number(5), Limits: between(1, 100000), Example: "8",
			Doc: "The most fixed steps that one frame runs. The rest is dropped, its fraction too.",
		},
	},
})

var statementSettings = link(&Section{
	Name: "statement", Doc: "Statement, the state machines for GameMaker.",
	Settings: []*Setting{
		{
			Name: "mode", Type: Word, def: bare("event"), Choices: []string{"event", "elapsed"}, Example: "elapsed",
			Doc: "What a call earns: one update, or its wall time's worth at `targetFps`.",
		},
		{
			Name: "targetFps", Type: Float, Unit: hertz, def: number(60), Limits: between(0.001, 10000), Example: "30",
			Doc: "Logical updates a second.",
		},
		{
			Name: "maxUpdatesPerCall", Type: Int, def: number(8), Limits: between(1, 10000), Example: "4",
			Doc: "The most updates that one call takes. Other whole ones are dropped.",
		},
	},
})

// An Equivalent is another engine's timing setting, and the one of `engine` that does its job.
type Equivalent struct {
	Engine        string // as a sentence names it
	Name, OwnName string
	// IsStepLength is set if it gives the seconds of a step, where Aego wants their rate.
	IsStepLength bool
	// NeedsSteps is set if that engine has no step cap, so that it drops nothing of the longest frame.
	NeedsSteps bool
}

var equivalents = []Equivalent{
	{Engine: "Unity", Name: "fixedDeltaTime", OwnName: "fixedHz", IsStepLength: true},
	{Engine: "Unity", Name: "maximumDeltaTime", OwnName: "maxFrameDelta", NeedsSteps: true},
	{Engine: "Wyrd", Name: "fixedTimestep", OwnName: "fixedHz", IsStepLength: true},
	{Engine: "Wyrd", Name: "maxDelta", OwnName: "maxFrameDelta"},
	{Engine: "Wyrd", Name: "maxSubstepsPerUpdate", OwnName: "maxFixedSteps"},
}

// EquivalentOf returns the other engine's setting of that name, in any case and
// with or without `Time.` before it, or nil.
func EquivalentOf(name string) *Equivalent {
	name = strings.TrimPrefix(words.Fold(name), "time.")
	for i, e := range equivalents {
		if words.Fold(e.Name) == name {
			return &equivalents[i]
		}
	}
	return nil
}

// Convert returns the value of OwnName that does what x does in the other engine, and whether that is valid.
func (e *Equivalent) Convert(x float64) (float64, bool) {
	if e.IsStepLength {
		const nearWhole = 0.0025 // 0.0167 stands for a sixtieth
		if meant, mistake := givenInMilliseconds(x); mistake != "" {
			x = meant
		}
		rate := 1 / x
		x = math.Round(rate*100) / 100
		if math.Abs(math.Round(rate)/rate-1) < nearWhole {
			x = math.Round(rate)
		}
	}
	own := engine.Setting(e.OwnName)
	isLikely := x >= 1 || x > 0 && !e.IsStepLength
	return x, isLikely && own.Limits.allow(x) && own.round(x) == x
}

// Advice names the setting to use instead.
func (e *Equivalent) Advice() string {
	text := fmt.Sprintf("that is %s's name, and Aego's is `engine.%s`", e.Engine, e.OwnName)
	if e.IsStepLength {
		text += ", in steps a second: 0.02 s is 50"
	}
	return text
}
