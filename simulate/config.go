package simulate

import (
	"fmt"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

// A Config says how to replay. The zero value is the Aego clock with its defaults.
type Config struct {
	Model    *clock.Model
	Settings *schema.Values // from [schema.ModelValues]
	Cast     clock.Cast
	// Cues apply in this order within a frame, after the trace's own events.
	Cues []clock.Cue
	// Skip leaves out the frames that start before this wall time, in seconds.
	Skip float64
	// StepCost is how many seconds each fixed step adds to the next frame.
	StepCost float64
}

// withDefaults fills in the model and its settings where they are nil.
func (c Config) withDefaults() Config {
	if c.Model == nil {
		c.Model = clock.Default()
	}
	if c.Settings == nil {
		c.Settings = schema.ModelValues(c.Model.Name, nil)
	}
	return c
}

// FromScenario returns the configuration that the values of a scenario file
// describe. A model that is not nil overrides the file's. Check the file first:
// a value that is not valid has become its default.
func FromScenario(v *schema.Values, model *clock.Model) (Config, error) {
	if v.Section != schema.Scenario() {
		return Config{}, fmt.Errorf("expected a scenario, but the root block is %q", v.Section.Name)
	}
	if model == nil {
		model = schema.ScenarioModel(v)
	}
	config := Config{Model: model, Cast: schema.ScenarioCast(v)}
	for _, item := range v.Entry("events").Value.Items {
		cue, err := model.ParseCue(item.Text, config.Cast)
		if err != nil {
			return config, err
		}
		config.Cues = append(config.Cues, cue)
	}
	return config, model.Admits(config.Cast)
}
