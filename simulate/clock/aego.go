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
	OnUnevenSteps: "For smooth motion, set interpolate=true on each physics.Body2D that moves.",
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
	return newStage(c, cast), nil
}

// SetAccumulator puts the seconds that no step has simulated yet, less than one step,
// into an Aego clock. It leaves any other clock as it is.
func SetAccumulator(c Clock, seconds float64) {
	switch c := c.(type) {
	case *aego:
		c.accumulator = c.fraction(seconds)
	case *stage:
		c.accumulator = c.fraction(seconds)
	}
}

func (c *aego) Limits() Limits    { return aegoLimits(c.step, c.maxDelta, c.maxSteps) }
func (c *aego) Columns() []Column { return nil }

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
		// This branch runs for nearly every frame, so it is not a call.
		gameDt := float64(r.RealDt * c.scale)
		if gameDt != 0 {
			c.lastGameDt = gameDt
		}
		accumulator := c.accumulator + gameDt
		owed := stepsIn(accumulator+slack, c.step)
		steps := min(owed, c.maxSteps)
		simulated := float64(float64(steps) * c.step)
		accumulator -= simulated
		if accumulator < 0 || accumulator >= c.step {
			accumulator = c.fraction(accumulator)
		}
		r.GameDt = gameDt
		r.Steps = steps
		r.Dropped = owed - steps
		r.lose(float64(wall*c.scale) - simulated - (accumulator - c.accumulator))
		c.accumulator = accumulator
	}
	r.RealTime += r.RealDt
	r.GameTime += r.GameDt
	r.Tick += r.Steps
	r.FixedTime += float64(float64(r.Steps) * c.step) // summed, as in the engine; Tick times the step differs
	r.Alpha = c.accumulator / c.step
	return r
}

// A Coaster is a clock that can run usual frames without making their rows, which is several times quicker.
type Coaster interface {
	// Coast runs frames, and puts the steps of each in steps, until either ends. It stops before one that is
	// longer than longest, or that a limit or a pause touches. It returns how many ran. Of the clock's
	// row, only the totals follow.
	Coast(walls []float64, longest float64, steps []int64) int
}

// CoasterOf returns nil for a clock that must make every row.
func CoasterOf(c Clock) Coaster {
	if plain, isAego := c.(*aego); isAego {
		return plain
	}
	return nil
}

// Coast is Advance's arithmetic for a frame that meets no limit. A test holds the two to the same bits.
func (c *aego) Coast(walls []float64, longest float64, steps []int64) int {
	if c.paused {
		return 0
	}
	longest = min(longest, c.maxDelta)
	r := &c.row
	count := min(len(walls), len(steps))
	for i, wall := range walls[:count] {
		gameDt := float64(wall * c.scale)
		accumulator := c.accumulator + gameDt
		owed := stepsIn(accumulator+slack, c.step)
		simulated := float64(float64(owed) * c.step)
		accumulator -= simulated
		isUsual := wall <= longest && gameDt > 0 && owed <= c.maxSteps && accumulator >= 0 && accumulator < c.step
		if !isUsual {
			return i
		}
		c.accumulator = accumulator
		c.lastGameDt = gameDt
		steps[i] = owed
		r.WallTime += wall
		r.RealTime += wall
		r.GameTime += gameDt
		r.Tick += owed
		r.FixedTime += simulated
	}
	return count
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
	return math.Mod(max(accumulator, 0), c.step)
}
