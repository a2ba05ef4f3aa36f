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
	ReadsProject: true, Tunable: true,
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
		game, h := float64(r.RealDt*c.scale), c.h
		if game != 0 {
			c.lastGame = game
		}
		acc, owed := c.acc+game, int64(1) // the usual answer, without waiting for a division
		if have := acc + slack; have < h || have > 1.99*h {
			owed = int64(have / h)
		}
		steps := min(owed, c.maxSteps)
		ran := float64(float64(steps) * h)
		if acc -= ran; acc < 0 || acc >= h {
			acc = c.fraction(acc)
		}
		r.GameDt, r.Steps, r.Dropped = game, steps, owed-steps
		r.lose(float64(wall*c.scale) - ran - (acc - c.acc))
		c.acc = acc
	}
	r.RealTime += r.RealDt
	r.GameTime += r.GameDt
	r.Tick += r.Steps
	r.FixedTime += float64(float64(r.Steps) * c.h)
	r.Alpha = c.acc / c.h
	return r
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
		c.acc = c.fraction(c.acc - float64(float64(r.Steps)*c.h))
	}
	c.step = ""
}

// fraction returns what stays in the accumulator once steps have been taken from
// it: whole steps that are left are dropped.
func (c *aego) fraction(acc float64) float64 { return math.Mod(max(acc, 0), c.h) }
