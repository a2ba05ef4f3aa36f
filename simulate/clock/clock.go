// Package clock holds the clock models: each turns the wall time of a frame into
// a [Row] of real time, game time and fixed steps. It does no I/O.
//
// Results do not depend on the processor: every product that feeds a sum is
// wrapped in float64(), which forbids a fused multiply-add.
package clock

import "github.com/aego-tools/aego/internal/tolerance"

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
	// Warnings says what the clock has had to change of its settings so far.
	Warnings() []string
	// Wakes lists every yield of the clock's coroutines, in order.
	Wakes() []Wake
	// SetAccumulator sets the seconds that no step has simulated yet, modulo a step.
	// Only the Aego clock takes it; the others ignore it.
	SetAccumulator(seconds float64)
}

// defaults gives a clock that embeds it the methods of [Clock] that only some models need.
type defaults struct{}

func (defaults) Columns() []Column      { return nil }
func (defaults) Warnings() []string     { return nil }
func (defaults) Wakes() []Wake          { return nil }
func (defaults) SetAccumulator(float64) {}

// Limits are what bounds one frame of a clock, with the settings that set them.
type Limits struct {
	Step     float64 // seconds
	MaxDelta float64 // seconds; 0 if frames are never cut
	MaxSteps int64   // 0 if there is no cap
	// ScaledDelta is set when MaxDelta applies after the time scale, not before it.
	ScaledDelta bool
	// FollowsFrames is set when steps follow the count of frames, not their length.
	FollowsFrames bool
	// CapsFraction is set when a frame that meets MaxSteps loses the fraction of a step too.
	CapsFraction bool

	// The settings behind Step, MaxDelta and MaxSteps. A limit that the clock
	// lacks has no name.
	StepSetting, DeltaSetting, StepsSetting string
	// StepSettingIsRate is set if StepSetting counts steps a second, and not the seconds of a step.
	StepSettingIsRate bool
}

// DropsFrom returns the frame time above which ticks can be dropped at the given
// time scale, or 0 if none ever is.
func (l Limits) DropsFrom(scale float64) float64 {
	covered := float64(l.MaxSteps) * l.Step / scale
	isCutFirst := l.MaxDelta > 0 && l.MaxDelta <= covered+slack
	if l.FollowsFrames || isCutFirst {
		return 0
	}
	return covered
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

// PlayableFPS is the frame rate down to which a game should keep full speed.
const PlayableFPS = 30

// KeepsFullSpeedAt reports whether frames at that rate lose no time at scale 1.
func (l Limits) KeepsFullSpeedAt(fps float64) bool { return l.LowestFullSpeed(1) <= fps+slack }

// slack lets a sum that rounding left just short of a step still earn it.
const slack = tolerance.Slack

// controls are the pause and the time scale. Pausing keeps the scale. A clock
// that embeds them has the Controls and Apply methods of [Clock].
type controls struct {
	scale  float64
	paused bool
}

func (c *controls) Controls() (scale float64, paused bool) { return c.scale, c.paused }

func (c *controls) Apply(e Event) {
	switch e.Name {
	case Pause:
		c.paused = true
	case Resume:
		c.paused = false
	case Scale:
		c.scale = e.Number
	}
}
