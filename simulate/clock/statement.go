package clock

import (
	"fmt"
	"slices"
)

// setMode is the event that chooses what a call earns.
const setMode = "mode"

// The modes.
const (
	modeEvent   = "event"   // a call earns one update
	modeElapsed = "elapsed" // a call earns its wall time's worth
)

var statementModel = Model{
	Name:         "statement",
	Title:        "Statement",
	OnRateChange: "Ages and timers count updates, so lower each state's count to match, or it will last longer.",
	OnFastFrames: "its steps follow the frames, whereas mode=elapsed follows the time",
	OnSlowFrames: "Or use mode=elapsed, which counts time and not calls.",
	start:        newStatement,
	events: []eventForm{
		pauseForm,
		resumeForm,
		scaleForm,
		{name: setMode, value: &valueForm{placeholder: "M", read: readMode}, lasts: true},
		debugPauseForm,
		debugResumeForm,
		debugStepForm,
	},
	minScale: -largestScale, // a negative scale is taken as 0
	maxScale: largestScale,
	roles:    []string{roleMachine},
}

func readMode(_ *Model, e Event) (float64, error) {
	if e.Value != modeEvent && e.Value != modeElapsed {
		return 0, fmt.Errorf("there is no mode %q; the modes are %s, %s", e.Value, modeEvent, modeElapsed)
	}
	return 0, nil
}

// statement calls each root machine once a frame. A step is a logical update of
// the first root.
type statement struct {
	defaults
	row        Row
	mode       string
	targetFps  float64
	maxUpdates float64 // in one call
	scale      float64 // the global one
	roots      []*machine
	declared   []*machine // those of the cast, parents first
}

func newStatement(s Settings, cast Cast) (Clock, error) {
	c := &statement{
		row:        Row{Update: true},
		mode:       s.Text("mode"),
		targetFps:  s.Number("targetFps"),
		maxUpdates: s.Number("maxUpdatesPerCall"),
		scale:      1,
	}
	c.roots = c.declare(cast.Machines)
	if len(c.roots) == 0 {
		c.roots = []*machine{newMachine(Machine{Scale: 1})}
	}
	return c, nil
}

// declare makes a machine for each spec and for all those below it.
func (c *statement) declare(specs []Machine) []*machine {
	var machines []*machine
	for _, spec := range specs {
		m := newMachine(spec)
		c.declared = append(c.declared, m)
		machines = append(machines, m)
		m.children = c.declare(spec.Children)
	}
	return machines
}

// firstRoot is the machine that the common columns of a row describe.
func (c *statement) firstRoot() *machine { return c.roots[0] }

func (c *statement) Controls() (scale float64, paused bool) {
	return c.scale, c.firstRoot().isPausedItself()
}

func (c *statement) Limits() Limits {
	return Limits{
		Step: 1 / c.targetFps, StepSetting: "targetFps", StepSettingIsRate: true,
		MaxSteps: int64(c.maxUpdates), StepsSetting: "maxUpdatesPerCall",
		FollowsFrames: c.mode == modeEvent,
	}
}

func (c *statement) Columns() []Column {
	var columns []Column
	for _, m := range c.declared {
		columns = append(columns, m.columns()...)
	}
	return columns
}

func (c *statement) Apply(e Event) {
	switch {
	case e.Target != "":
		for _, m := range c.declared {
			if m.Name == e.Target {
				m.apply(e)
			}
		}
	case e.Name == Scale:
		c.scale = max(e.Number, 0)
	case e.Name == setMode:
		c.mode = e.Value
	default:
		for _, m := range c.roots {
			m.apply(e)
		}
	}
}

func (c *statement) Advance(frame int64, wall float64) *Row {
	earned := c.scale
	if c.mode == modeElapsed {
		earned = wall * c.targetFps * c.scale
	}
	for _, m := range c.roots {
		m.call(1, earned, c.maxUpdates, false)
	}
	root := c.firstRoot()
	r := &c.row
	r.begin(frame, wall, controls{scale: c.scale, paused: root.paused})
	r.Pace *= root.Scale * oneIf(!root.debugPaused)
	r.RealDt = wall
	r.RealTime = r.WallTime
	r.Steps = int64(root.updates)
	r.Tick += r.Steps
	r.GameDt = root.updates / c.targetFps
	r.FixedTime = float64(r.Tick) / c.targetFps
	r.GameTime = r.FixedTime
	r.Alpha = root.credit
	c.countDrops(r)
	r.Extra = r.Extra[:0]
	for _, m := range c.declared {
		r.Extra = m.appendCells(r.Extra)
	}
	return r
}

// maxDropped bounds a frame's count, which nested machines can multiply past any integer.
const maxDropped = 1e15

// countDrops adds up what every machine dropped.
func (c *statement) countDrops(r *Row) {
	r.Overload = Overload{}
	dropped := c.firstRoot().dropped
	for _, m := range c.declared {
		if m != c.firstRoot() {
			dropped += m.dropped
		}
		if m.dropped > 0 {
			r.Overload = worseOf(r.Overload, c.overloadOf(m))
		}
	}
	dropped = min(dropped, maxDropped)
	r.Dropped = int64(dropped)
	r.Lost = dropped / c.targetFps
}

// worseOf puts an overload by scale first, since that one lasts whatever the frame rate.
func worseOf(a, b Overload) Overload {
	if b.IsByScale && !a.IsByScale || b.IsByScale == a.IsByScale && b.Owed > a.Owed {
		return b
	}
	return a
}

func (c *statement) overloadOf(m *machine) Overload {
	overload := Overload{Machine: m.Name, Owed: int64(m.owedPerCall), Pace: m.Scale, Scale: m.Scale, IsByScale: true}
	if slices.Contains(c.roots, m) { // only a root earns by the mode and the global scale
		overload.Pace *= c.scale
		overload.IsByScale = c.mode == modeEvent
	}
	return overload
}
