package clock

import "math"

var wyrdModel = Model{
	Name: "wyrd", Title: "Wyrd", start: newWyrd,
	events: []string{Pause, Resume, "scale=X"}, maxScale: largestScale,
}

// ticks are .NET's unit of time, 100 ns.
type ticks int64

const ticksPerSecond = 1e7

func (t ticks) seconds() float64 { return float64(t) / ticksPerSecond }

type wyrd struct {
	controls
	row                   Row
	step, maxDelta        ticks
	maxSteps              int64
	acc, realSum, gameSum ticks
}

func newWyrd(s Settings, _ Cast) (Clock, error) {
	return &wyrd{
		controls: controls{scale: 1}, row: Row{Update: true},
		step:     ticks(s.Number("fixedTimestep") * ticksPerSecond), // cut, not rounded
		maxDelta: ticks(s.Number("maxDelta") * ticksPerSecond),
		maxSteps: int64(s.Number("maxSubstepsPerUpdate")),
	}, nil
}

func (c *wyrd) Columns() []Column { return nil }

func (c *wyrd) Limits() Limits {
	return Limits{
		Step: c.step.seconds(), MaxDelta: c.maxDelta.seconds(), MaxSteps: c.maxSteps,
		StepSetting: "fixedTimestep", DeltaSetting: "maxDelta", StepsSetting: "maxSubstepsPerUpdate",
	}
}

func (c *wyrd) Advance(frame int64, wall float64) *Row {
	r := &c.row
	r.begin(frame, wall, c.controls)
	whole := ticks(math.Round(wall * ticksPerSecond))
	realDt, gameDt := min(whole, c.maxDelta), ticks(0)
	if !c.paused {
		gameDt = ticks(math.RoundToEven(float64(realDt) * c.scale))
	}
	removed := max(c.acc+gameDt-ticks(c.maxSteps)*c.step, 0)
	c.acc += gameDt - removed
	r.Steps, r.Dropped = int64(c.acc/c.step), int64(removed/c.step)
	c.acc %= c.step

	c.realSum += realDt
	c.gameSum += gameDt
	r.RealDt, r.RealTime = realDt.seconds(), c.realSum.seconds()
	r.GameDt, r.GameTime = gameDt.seconds(), c.gameSum.seconds()
	r.Tick += r.Steps
	r.FixedTime = (ticks(r.Tick) * c.step).seconds()
	r.Alpha = float64(c.acc) / float64(c.step)
	r.Clamped = (whole - realDt).seconds()
	if !c.paused {
		r.lose(float64(r.Clamped*c.scale) + removed.seconds())
	}
	return r
}
