// Package clock holds the clock models: each turns the wall time of a frame into
// a [Row] of real time, game time and fixed steps. It does no I/O.
//
// Results do not depend on the processor: every product that feeds a sum is
// wrapped in float64(), which forbids a fused multiply-add.
package clock

import (
	"fmt"
	"strings"
)

// A Clock is one run of a [Model].
type Clock interface {
	// Apply takes an event, from the model's ParseEvent, before the next frame.
	Apply(Event)
	// Advance runs the frame of that number, which took wall seconds. The row is
	// the clock's own, and the next call overwrites it.
	Advance(frame int64, wall float64) *Row
	// Controls returns the time scale and the pause as they stand.
	Controls() (scale float64, paused bool)
	// Limits returns the step and what bounds a frame.
	Limits() Limits
	// Columns describes Row.Extra.
	Columns() []Column
}

// Settings gives a model its valid settings by name.
type Settings interface {
	Number(name string) float64
	Bool(name string) bool
	Text(name string) string
}

// A Model is one engine's way of keeping time.
type Model struct {
	Name  string
	Title string // as a sentence names it
	// Headings are the engine's own names for columns of a row, in its own order.
	Headings []Heading
	// ReadsProject is set if the model takes its settings from the `engine`
	// section of a project file.
	ReadsProject bool
	// Tunable is set if simulate.Tune can search the model's settings.
	Tunable bool

	start              func(Settings, Cast) (Clock, error)
	events             []string
	minScale, maxScale float64
	roles              []string // the kinds of cast member that it runs
}

// largestScale is our bound where an engine has none. It keeps sums finite.
const largestScale = 1e6

// New starts a clock at time zero. It fails if settings contradict each other,
// or if the cast belongs to another model.
func (m *Model) New(s Settings, cast Cast) (Clock, error) {
	if err := m.Admits(cast); err != nil {
		return nil, err
	}
	return m.start(s, cast)
}

// A Heading is an engine's name for a column.
type Heading struct{ Column, Title string }

// Default returns the model that runs when none is named: the Aego engine's.
func Default() *Model { return &aegoModel }

// IsDefault reports whether m is the model that [Default] returns.
func (m *Model) IsDefault() bool { return m == Default() }

// Models lists every model. The first is the default.
func Models() []*Model { return []*Model{&aegoModel, &unityModel, &wyrdModel, &statementModel} }

// Lookup returns the model of that name.
func Lookup(name string) (*Model, error) {
	var names []string
	for _, m := range Models() {
		if m.Name == name {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return nil, fmt.Errorf("there is no model %q; the models are %s", name, strings.Join(names, ", "))
}

// Limits are what bounds one frame of a clock, with the settings that set them.
type Limits struct {
	Step     float64 // seconds
	MaxDelta float64 // seconds; 0 if frames are never cut
	MaxSteps int64   // 0 if there is no cap
	// ScaledDelta is set when MaxDelta applies after the time scale, not before it.
	ScaledDelta bool
	// FollowsFrames is set when steps follow the count of frames, not their length.
	FollowsFrames bool

	StepSetting, DeltaSetting, StepsSetting string
}

// DropsFrom returns the frame time above which ticks can be dropped at the given
// time scale, or 0 if none ever is.
func (l Limits) DropsFrom(scale float64) float64 {
	span := float64(l.MaxSteps) * l.Step / scale
	if l.FollowsFrames || l.MaxDelta > 0 && l.MaxDelta <= span+slack {
		return 0
	}
	return span
}

// LowestFullSpeed returns the frame rate below which the simulation runs slow
// at the given time scale, or 0 if no rate is too low.
func (l Limits) LowestFullSpeed(scale float64) float64 {
	fps := 0.0
	if l.MaxSteps > 0 {
		fps = scale / (float64(l.MaxSteps) * l.Step)
	}
	if l.ScaledDelta {
		return max(fps, scale/l.MaxDelta)
	}
	if l.MaxDelta > 0 {
		return max(fps, 1/l.MaxDelta)
	}
	return fps
}

// slack lets a sum that rounding left a hair short of a step still earn it.
const slack = 1e-9

// controls are the pause and the time scale. Pausing keeps the scale.
type controls struct {
	scale  float64
	paused bool
}

func (c *controls) Controls() (scale float64, paused bool) { return c.scale, c.paused }

func (c *controls) Apply(e Event) {
	switch e.Name {
	case Pause, Resume:
		c.paused = e.Name == Pause
	case Scale:
		c.scale = e.Number
	}
}
