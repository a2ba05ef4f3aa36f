package clock

import (
	"errors"
	"math"
)

const (
	stepFrame = "step-frame"
	stepFixed = "step-fixed"
)

var aegoModel = Model{
	Name: "aego", Title: "Aego", start: newAego, roles: []string{"system", "script", "coroutine"},
	events: []string{Pause, Resume, "scale=X", stepFrame, stepFixed}, maxScale: 8,
}

// aego follows the engine operation for operation: the order of the arithmetic
// is part of the result.
type aego struct {
	controls
	row      Row
	h        float64
	maxDelta float64
	maxSteps int64
	acc      float64
	lastGame float64 // what Step Frame advances by
	step     string  // the step event that waits for the next frame
}

// AegoLimits returns the limits that an `engine` block sets.
func AegoLimits(s Settings) Limits {
	return aegoLimits(1/s.Number("fixedHz"), s.Number("maxFrameDelta"), int64(s.Number("maxFixedSteps")))
}

func aegoLimits(h, maxDelta float64, maxSteps int64) Limits {
	return Limits{
		Step: h, MaxDelta: maxDelta, MaxSteps: maxSteps,
		StepSetting: "fixedHz", DeltaSetting: "maxFrameDelta", StepsSetting: "maxFixedSteps",
	}
}

func newAego(s Settings, cast Cast) (Clock, error) {
	l := AegoLimits(s)
	if l.Step > MaxDuration {
		return nil, errors.New("fixedHz is so low that no step would ever run; it is steps per second, such as 60")
	}
	c := &aego{controls: controls{scale: 1}, h: l.Step, maxDelta: l.MaxDelta, maxSteps: l.MaxSteps, lastGame: l.Step}
	if cast.size() == 0 {
		return c, nil
	}
	return newStage(c, cast), nil
}

func (c *aego) Limits() Limits    { return aegoLimits(c.h, c.maxDelta, c.maxSteps) }
func (c *aego) Columns() []Column { return nil }

func (c *aego) Apply(e Event) {
	c.controls.Apply(e)
	switch {
	case e.Name == Pause || e.Name == Resume:
		c.step = ""
	case c.paused && (e.Name == stepFrame || e.Name == stepFixed):
		c.step = e.Name
	}
}

func (c *aego) Advance(frame int64, wall float64) *Row {
	r := &c.row
	r.begin(frame, wall, c.controls)
	r.RealDt = wall
	if wall > c.maxDelta {
		r.RealDt, r.Clamped = c.maxDelta, wall-c.maxDelta
	}
	r.Update = !c.paused
	if c.paused {
		c.stepWhilePaused(r)
	} else {
		c.run(r)
	}
	r.RealTime += r.RealDt
	r.GameTime += r.GameDt
	r.Tick += r.Steps
	r.FixedTime += float64(float64(r.Steps) * c.h)
	r.Alpha = c.acc / c.h
	return r
}

func (c *aego) run(r *Row) {
	before := c.acc
	r.GameDt = float64(r.RealDt * c.scale)
	if r.GameDt != 0 {
		c.lastGame = r.GameDt
	}
	c.acc += r.GameDt
	owed := int64(1) // the usual answer, without making the next frame wait for a division
	if have := c.acc + slack; have < c.h || have > 1.99*c.h {
		owed = int64(have / c.h)
	}
	r.Steps = min(owed, c.maxSteps)
	r.Dropped = owed - r.Steps
	ran := c.spend(r.Steps)
	r.lose(float64(r.WallDt*c.scale) - ran - (c.acc - before))
}

func (c *aego) stepWhilePaused(r *Row) {
	switch c.step {
	case stepFixed:
		r.Steps = 1
		r.GameTime += c.h
	case stepFrame:
		r.Update, r.GameDt = true, c.lastGame
		if c.acc += r.GameDt; c.acc+slack >= c.h {
			r.Steps = 1
		}
		c.spend(r.Steps)
	}
	c.step = ""
}

// spend takes steps from the accumulator and returns the time they cover. Of
// the rest, only the fraction of a step stays.
func (c *aego) spend(steps int64) float64 {
	ran := float64(float64(steps) * c.h)
	switch c.acc -= ran; {
	case c.acc < 0:
		c.acc = 0
	case c.acc >= c.h:
		c.acc = math.Mod(c.acc, c.h)
	}
	return ran
}
