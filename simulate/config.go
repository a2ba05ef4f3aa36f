package simulate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// engineSection is the section of a project file that holds the clock's settings.
const engineSection = "engine"

// A Config says how to replay. The zero value is the Aego clock with its defaults.
type Config struct {
	Model *clock.Model
	// Settings are the model's, from [schema.ModelValues]. For a model that reads
	// the project, the values of its `engine` section will do too.
	Settings *schema.Values
	Cast     clock.Cast
	// Cues apply in this order within a frame, after the trace's own events.
	Cues []clock.Cue
	// Skip leaves out the frames that start before this wall time, in seconds.
	Skip float64
	// StepCost is how many seconds each fixed step adds to the next frame.
	StepCost float64
	// MeasuredCost takes the place of StepCost, for the engine's own trace: each frame
	// loses the time of its recorded steps, and gains that of the replayed ones.
	MeasuredCost bool
	// FreeSteps replays the frames as if steps took no time. StepCost is then ignored,
	// and MeasuredCost only takes the recorded steps out.
	FreeSteps bool
	// Until, if above 0, leaves out the frames that start at or after this time of the trace.
	Until float64
	// Stall, if above 0, leaves out the frames that are at least this long, such as
	// loading screens. Their events still apply, and the rest keep their numbers.
	Stall float64
	// Refresh, if above 0, is the display's rate: each frame, with its step cost, lasts until the next refresh.
	Refresh float64
	// TargetFPS, if above 0, is the frame rate that the game is meant to hold. Otherwise that
	// is the best rate of any 5 s of running frames so far, and at most 60.
	TargetFPS float64
	// OnUnevenSteps, if set, gives the advice of a note in place of the model's. It is called only for a note.
	OnUnevenSteps func() string
}

// highestRefresh is far past any display's, in Hz.
const highestRefresh = 100_000

// HasCost reports whether the replayed steps lengthen frames.
func (c Config) HasCost() bool { return c.StepCost > 0 || c.MeasuredCost }

// For returns the configuration under which a replay takes a trace. A headless run's
// frames wait for a display of the rate that its clock assumed, unless Refresh gives another.
func (c Config) For(info trace.Info) Config {
	if info.Headless && c.Refresh == 0 {
		c.Refresh = trace.HeadlessRate
	}
	return c
}

// movableScale returns the highest time scale of the cues, if other settings can move a cue to
// another frame; else 0. That takes a step cost, and a cue that is timed by the wall clock.
func (c Config) movableScale() float64 {
	hasTimedCue := slices.ContainsFunc(c.Cues, func(cue clock.Cue) bool { return cue.Frame == 0 })
	if !hasTimedCue || !c.HasCost() {
		return 0
	}
	highest := 1.0
	for _, cue := range c.Cues {
		if cue.Event.Name == clock.Scale {
			highest = max(highest, cue.Event.Number)
		}
	}
	return highest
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

// check refuses what a replay cannot use. The model itself judges the values of
// the settings, and the cast.
func (c Config) check() error {
	if err := c.checkSettings(); err != nil {
		return err
	}
	if err := checkSeconds("Config.Skip", c.Skip, math.Inf(1)); err != nil {
		return err
	}
	if err := checkSeconds("Config.StepCost", c.StepCost, clock.MaxDuration); err != nil {
		return err
	}
	if c.MeasuredCost && c.StepCost > 0 {
		return errors.New("Config.StepCost and Config.MeasuredCost are both set; choose one")
	}
	if err := c.checkWindow(); err != nil {
		return err
	}
	for i, cue := range c.Cues {
		if err := c.checkCue(cue); err != nil {
			return fmt.Errorf("Config.Cues[%d]: %w", i, err)
		}
	}
	return nil
}

func (c Config) checkWindow() error {
	err := cmp.Or(checkSeconds("Config.Until", c.Until, math.Inf(1)), checkSeconds("Config.Stall", c.Stall, math.Inf(1)))
	isRate := c.Refresh == 0 || c.Refresh >= 1/clock.MaxDuration && c.Refresh <= highestRefresh
	switch {
	case err != nil:
		return err
	case c.Until > 0 && c.Until <= c.Skip:
		return fmt.Errorf("Config.Until is %g, which leaves no frames; it must be after Config.Skip, which is %g", c.Until, c.Skip)
	case c.TargetFPS != 0 && !(c.TargetFPS >= 1 && c.TargetFPS <= highestRefresh):
		return fmt.Errorf("Config.TargetFPS is %g; it must be a frame rate from 1 to %d, or 0 for none", c.TargetFPS, highestRefresh)
	case !isRate:
		return fmt.Errorf("Config.Refresh is %g; it must be a display's rate in Hz, up to %d, or 0 for none", c.Refresh, highestRefresh)
	}
	return nil
}

// checkSettings refuses the values of another model, or of another part of a file.
func (c Config) checkSettings() error {
	name := c.Model.Name
	if _, err := clock.Lookup(name); err != nil {
		return fmt.Errorf("Config.Model must come from the clock package: %w", err)
	}
	section := c.Settings.Section
	isEngine := section == schema.Project().Block(engineSection)
	if section == schema.Model(name) || isEngine && c.Model.ReadsProject {
		return nil
	}
	given := "no section"
	if section != nil {
		given = "`" + section.Name + "`"
	}
	project := "nil"
	if c.Model.ReadsProject {
		project = "project"
	}
	return fmt.Errorf("Config.Settings holds the values of %s, but Config.Model is %s; pass schema.ModelValues(%[2]q, %s)",
		given, name, project)
}

// checkSeconds refuses a time that is negative, NaN or above the limit.
func checkSeconds(name string, seconds, limit float64) error {
	if seconds < 0 || math.IsNaN(seconds) {
		return fmt.Errorf("%s is %g; it must be a number of seconds, 0 or more", name, seconds)
	}
	if seconds > limit {
		return fmt.Errorf("%s is %g; the limit is %.0f seconds", name, seconds, limit)
	}
	return nil
}

// checkCue refuses a cue that was made by hand, or for another model, and that
// this model's ParseCue would not give.
func (c Config) checkCue(cue clock.Cue) error {
	if cue.Frame < 0 {
		return fmt.Errorf("there is no frame %d; frames count from 1", cue.Frame)
	}
	if err := checkSeconds("its Time", cue.Time, math.Inf(1)); err != nil {
		return err
	}
	e := cue.Event
	if e.Name == clock.Scale || e.Number != 0 { // the clock goes by Number, whatever Value says
		e.Value = strconv.FormatFloat(e.Number, 'g', -1, 64)
	}
	_, err := c.Model.ParseEvent(e.String(), c.Cast)
	return err
}

// FromScenario returns the configuration that the values of a scenario file
// describe. A model that is not nil overrides the file's. Check the file first:
// a value that is not valid has become its default.
func FromScenario(v *schema.Values, model *clock.Model) (Config, error) {
	if v == nil || v.Section == nil {
		return Config{}, errors.New("expected a scenario, but got no values; make them with schema.Resolve")
	}
	if v.Section != schema.Scenario() {
		return Config{}, fmt.Errorf("expected a scenario, but the root block is %q", v.Section.Name)
	}
	if model == nil {
		model = schema.ScenarioModel(v)
	}
	config := Config{Model: model, Cast: schema.ScenarioCast(v)}
	// A setting that is not given is empty, which parses as 0 with an error.
	config.Skip, _ = clock.ParseTime(v.Text("skip"))
	config.Until, _ = clock.ParseTime(v.Text("until"))
	config.Stall, _ = clock.ParseDuration(v.Text("stall"))
	config.StepCost, _ = clock.ParseDuration(v.Text("stepCost"))
	config.MeasuredCost = v.Text("stepCost") == clock.Measured
	config.Refresh = v.Number("refresh")
	config.TargetFPS = v.Number("targetFps")
	for _, item := range v.Entry("events").Value.Items {
		cue, err := model.ParseCue(item.Text, config.Cast)
		if err != nil {
			return config, err
		}
		config.Cues = append(config.Cues, cue)
	}
	return config, model.Admits(config.Cast)
}

// highestValid returns the upper limit of a setting.
func highestValid(v *schema.Values, name string) float64 { return v.Entry(name).Setting.Limits.Max }
