package clock

import (
	"errors"
	"math"
)

// The events that advance a paused game by one frame, or by one fixed step.
const (
	stepFrame = "step-frame"
	stepFixed = "step-fixed"
)

var aegoModel = Model{
	Name:          "aego",
	Title:         "Aego",
	ReadsProject:  true,
	Tunable:       true,
	OnUnevenSteps: "For smooth motion, set interpolate=true on each moving physics.Body2D.",
	OnRateChange: "Retest the physics if fixedHz changes: it limits how stiff a contact and how fast a body can be. " +
		"Recorded input reproduces a run only at the same rate.",
	start:       newAego,
	events:      []eventForm{pauseForm, resumeForm, scaleForm, {name: stepFrame}, {name: stepFixed}},
	maxScale:    8,
	roles:       []string{roleSystem, roleScript, roleCoroutine},
	hasAllModes: true,
}

// aego follows the engine operation for operation: the order of the arithmetic
// is part of the result.
type aego struct {
	defaults
	controls
	row         Row
	step        float64 // seconds
	maxDelta    float64
	maxSteps    int64
	accumulator float64 // game time that no step has simulated yet
	lastGameDt  float64 // the last one above 0, which Step Frame advances by
	pendingStep string  // the step event that waits for the next frame
}

// AegoLimits returns the limits that an `engine` block sets.
func AegoLimits(s Settings) Limits {
	return aegoLimits(1/s.Number("fixedHz"), s.Number("maxFrameDelta"), int64(s.Number("maxFixedSteps")))
}

func aegoLimits(step, maxDelta float64, maxSteps int64) Limits {
	return Limits{
		Step: step, StepSetting: "fixedHz", StepSettingIsRate: true,
		MaxDelta: maxDelta, DeltaSetting: "maxFrameDelta",
		MaxSteps: maxSteps, StepsSetting: "maxFixedSteps",
	}
}

func newAego(s Settings, cast Cast) (Clock, error) {
	limits := AegoLimits(s)
	if limits.Step > MaxDuration {
		return nil, errors.New("fixedHz is so low that no step would ever run; it is steps per second, such as 60")
	}
	c := &aego{
		controls:   controls{scale: 1},
		step:       limits.Step,
		maxDelta:   limits.MaxDelta,
		maxSteps:   limits.MaxSteps,
		lastGameDt: limits.Step,
	}
	if cast.size() == 0 {
		return c, nil
	}
	return newAegoWithCast(c, cast), nil
}

func (c *aego) SetAccumulator(seconds float64) { c.accumulator = c.fraction(seconds) }

func (c *aego) Limits() Limits { return aegoLimits(c.step, c.maxDelta, c.maxSteps) }

func (c *aego) Apply(e Event) {
	c.controls.Apply(e)
	switch e.Name {
	case Pause, Resume:
		c.pendingStep = ""
	case stepFrame, stepFixed:
		if c.paused {
			c.pendingStep = e.Name
		}
	}
}

func (c *aego) Advance(frame int64, wall float64) *Row {
	r := &c.row
	r.begin(frame, wall, c.controls)
	r.RealDt = wall
	if wall > c.maxDelta {
		r.RealDt = c.maxDelta
		r.Clamped = wall - c.maxDelta
	}
	r.Update = !c.paused
	if c.paused {
		c.stepWhilePaused(r)
	} else {
		gameDt := float64(r.RealDt * c.scale)
		if gameDt != 0 {
			c.lastGameDt = gameDt
		}
		fed := c.accumulator + gameDt
		owed := stepsIn(fed+slack, c.step)
		steps := min(owed, c.maxSteps)
		simulated := float64(float64(steps) * c.step)
		left := fed - simulated
		if left < 0 || left >= c.step {
			left = c.fraction(left)
		}
		r.GameDt = gameDt
		r.Steps = steps
		r.Dropped = owed - steps
		r.lose(float64(wall*c.scale) - simulated - (left - c.accumulator))
		c.accumulator = left
	}
	r.RealTime += r.RealDt
	r.GameTime += r.GameDt
	r.Tick += r.Steps
	r.FixedTime += float64(float64(r.Steps) * c.step) // summed, as in the engine; Tick times the step differs
	r.Alpha = c.accumulator / c.step
	return r
}

// stepsIn returns how many whole steps fit in a time. The usual answer, 1, is
// given without a slow division wherever rounding cannot make it 2.
func stepsIn(seconds, step float64) int64 {
	const surelyUnderTwo = 1.99
	if seconds < step || seconds > surelyUnderTwo*step {
		return int64(seconds / step)
	}
	return 1
}

// stepWhilePaused carries out the pending step event, if there is one.
func (c *aego) stepWhilePaused(r *Row) {
	switch c.pendingStep {
	case stepFixed:
		r.Steps = 1
		r.GameTime += c.step
	case stepFrame:
		r.Update = true
		r.GameDt = c.lastGameDt
		c.accumulator += r.GameDt
		if c.accumulator+slack >= c.step {
			r.Steps = 1
		}
		c.accumulator = c.fraction(c.accumulator - float64(float64(r.Steps)*c.step))
	}
	c.pendingStep = ""
}

// fraction returns what stays in the accumulator once steps have been taken from
// it: whole steps that are left are dropped.
func (c *aego) fraction(accumulator float64) float64 {
	switch {
	case accumulator < 0:
		return 0
	case accumulator < c.step:
		return accumulator
	}
	return math.Mod(accumulator, c.step)
}
