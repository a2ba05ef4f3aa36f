package simulate

import (
	"fmt"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
)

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
