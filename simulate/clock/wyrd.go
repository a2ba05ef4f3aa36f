package clock

import "math"

var wyrdModel = Model{
	Name:          "wyrd",
	Title:         "Wyrd",
	OnUnevenSteps: "For smooth motion, blend by FixedStepAlpha.",
	start:         newWyrd,
	events:        []eventForm{pauseForm, resumeForm, scaleForm},
	maxScale:      largestScale,
	roles:         []string{roleSystem},
}

// A timeSpan counts .NET's units of time, of 100 ns each.
type timeSpan int64

const unitsPerSecond = 1e7

func (t timeSpan) seconds() float64 { return float64(t) / unitsPerSecond }

// wyrd follows Wyrd.Ecs, which keeps time in integers.
type wyrd struct {
	defaults
	controls
	row                Row
	cast               Cast
	step, maxDelta     timeSpan
	maxSteps           int64
	accumulator        timeSpan // game time that no step has simulated yet
	realTime, gameTime timeSpan
}

func newWyrd(s Settings, cast Cast) (Clock, error) {
	return &wyrd{
		controls: controls{scale: 1},
		row:      Row{Update: true},
		cast:     cast,
		step:     timeSpan(s.Number("fixedTimestep") * unitsPerSecond), // cut, not rounded, as in .NET
		maxDelta: timeSpan(s.Number("maxDelta") * unitsPerSecond),
		maxSteps: int64(s.Number("maxSubstepsPerUpdate")),
	}, nil
}

func (c *wyrd) Columns() []Column { return memberColumns(c.cast) }

func (c *wyrd) Limits() Limits {
	return Limits{
		Step: c.step.seconds(), StepSetting: "fixedTimestep",
		MaxDelta: c.maxDelta.seconds(), DeltaSetting: "maxDelta",
		MaxSteps: c.maxSteps, StepsSetting: "maxSubstepsPerUpdate",
		CapsFraction: true,
	}
}

func (c *wyrd) Advance(frame int64, wall float64) *Row {
	r := &c.row
	r.begin(frame, wall, c.controls)
	wallDt := timeSpan(math.Round(wall * unitsPerSecond))
	realDt := min(wallDt, c.maxDelta)
	var gameDt timeSpan
	if !c.paused {
		gameDt = timeSpan(math.RoundToEven(float64(realDt) * c.scale))
	}

	// The cap takes all that is over it, the fraction of a step too.
	overCap := max(c.accumulator+gameDt-timeSpan(c.maxSteps)*c.step, 0)
	c.accumulator += gameDt - overCap
	r.Steps = int64(c.accumulator / c.step)
	r.Dropped = int64(overCap / c.step)
	c.accumulator %= c.step

	c.realTime += realDt
	c.gameTime += gameDt
	r.RealDt = realDt.seconds()
	r.RealTime = c.realTime.seconds()
	r.GameDt = gameDt.seconds()
	r.GameTime = c.gameTime.seconds()
	r.Tick += r.Steps
	r.FixedTime = (timeSpan(r.Tick) * c.step).seconds()
	r.Alpha = float64(c.accumulator) / float64(c.step)
	r.Clamped = (wallDt - realDt).seconds()
	if !c.paused {
		r.lose(float64(r.Clamped*c.scale) + overCap.seconds())
	}
	c.runSystems(r)
	return r
}

// runSystems runs a fixed system once a step, and any other once a frame, paused or not.
func (c *wyrd) runSystems(r *Row) {
	r.Extra = r.Extra[:0]
	for _, system := range c.cast.Systems {
		if system.Phase == phaseFixed {
			r.Extra = appendRuns(r.Extra, float64(r.Steps), c.step.seconds())
		} else {
			r.Extra = appendRuns(r.Extra, 1, r.GameDt)
		}
	}
}
