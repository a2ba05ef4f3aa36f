package clock

import "math"

const (
	modeEvent   = "event"
	modeElapsed = "elapsed"
)

var statementModel = Model{
	Name: "statement", Title: "Statement", start: newStatement, roles: []string{"machine"},
	events:   []string{Pause, Resume, "scale=X", "mode=M", "debug-pause", "debug-resume", "debug-step"},
	minScale: -largestScale, maxScale: largestScale,
}

var machineEvents = []string{
	Pause, Resume, "scale=X", "change-state", "age=N", "host-leave", "host-enter",
	"timer-start", "timer-pause", "timer-resume", "timer-stop", "timer=N", "debug-pause", "debug-resume", "debug-step",
}

type statement struct {
	row      Row
	mode     string
	fps      float64
	cap      float64
	scale    float64
	roots    []*machine
	declared []*machine // those of the cast, parents first
}

func newStatement(s Settings, cast Cast) (Clock, error) {
	c := &statement{row: Row{Update: true}, mode: s.Text("mode"), fps: s.Number("targetFps"), cap: s.Number("maxUpdatesPerCall"), scale: 1}
	if c.roots = c.declare(cast.Machines); len(c.roots) == 0 {
		c.roots = []*machine{{Machine: Machine{Scale: 1}}}
	}
	return c, nil
}

func (c *statement) declare(specs []Machine) []*machine {
	var machines []*machine
	for _, spec := range specs {
		m := &machine{Machine: spec}
		c.declared, machines = append(c.declared, m), append(machines, m)
		m.children = c.declare(spec.Children)
	}
	return machines
}

func (c *statement) Controls() (scale float64, paused bool) { return c.scale, c.roots[0].held() }

func (c *statement) Limits() Limits {
	return Limits{
		Step: 1 / c.fps, MaxSteps: int64(c.cap), FollowsFrames: c.mode == modeEvent,
		StepSetting: "targetFps", StepsSetting: "maxUpdatesPerCall",
	}
}

func (c *statement) Columns() []Column {
	var columns []Column
	for _, m := range c.declared {
		columns = append(columns, Column{m.Name, "updates", Count}, Column{m.Name, "age", Count},
			Column{m.Name, "timer", Count}, Column{m.Name, "credit", Amount}, Column{m.Name, "paused", Flag})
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
	case e.Name == "mode":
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
		earned = wall * c.fps * c.scale
	}
	for _, m := range c.roots {
		m.call(1, earned, c.cap, false)
	}
	r, first := &c.row, c.roots[0]
	r.begin(frame, wall, controls{c.scale, first.paused})
	r.Pace *= first.Scale * flag(!first.debugPaused)
	r.RealDt, r.RealTime = wall, r.WallTime
	r.Steps, r.Dropped = int64(first.updates), int64(first.dropped)
	r.Tick += r.Steps
	r.GameDt, r.FixedTime = first.updates/c.fps, float64(r.Tick)/c.fps
	r.GameTime, r.Alpha, r.Lost = r.FixedTime, first.credit, first.dropped/c.fps
	r.Extra = r.Extra[:0]
	for _, m := range c.declared {
		r.Extra = append(r.Extra, Cell{Number: m.updates}, Cell{Number: m.age}, Cell{Number: m.timer}, Cell{Number: m.credit}, Cell{Number: flag(m.paused)})
	}
	return r
}

// A machine counts in float64, because nested caps multiply past any integer.
type machine struct {
	Machine
	children []*machine

	ownPause, hostLeft, debugPaused, debugStep bool
	timerEnabled, timerRuns                    bool
	credit, age, timer                         float64

	updates, dropped float64 // in the last frame
	paused           bool    // in the last frame, for any cause
}

func (m *machine) held() bool { return m.ownPause || m.hostLeft }

// call gives the machine a number of calls that each earn it some credit. They
// are summed, not looped over: either every one of them meets the cap or none does.
func (m *machine) call(calls, earned, limit float64, parentPaused bool) {
	m.paused = m.held() || parentPaused && m.Hosted && m.InheritPause
	opportunities := 0.0
	m.updates, m.dropped = 0, 0
	switch {
	case m.debugStep:
		m.debugStep, opportunities = false, flag(!m.paused)
	case !m.debugPaused:
		m.credit += float64(calls * earned * m.Scale)
		owed := math.Floor(m.credit + slack)
		m.credit = max(m.credit-owed, 0)
		opportunities = min(owed, calls*limit)
		m.dropped = owed - opportunities
	}
	if m.paused {
		m.dropped = 0
	} else {
		m.updates = opportunities
	}
	m.age += m.updates
	if m.timerRuns {
		m.timer += m.updates
	}
	for _, child := range m.children {
		if child.Hosted {
			child.call(opportunities, 1, limit, m.paused)
		} else {
			child.call(m.updates, 1, limit, false)
		}
	}
}

func (m *machine) apply(e Event) {
	switch e.Name {
	case Pause, Resume:
		m.ownPause = e.Name == Pause
	case "host-leave", "host-enter":
		m.hostLeft = e.Name == "host-leave"
	case "debug-pause", "debug-resume":
		m.debugPaused = e.Name == "debug-pause"
	case "debug-step":
		m.debugStep = true
	case Scale:
		m.Scale = max(e.Number, 0)
	case "change-state":
		m.age, m.timer, m.timerRuns = 0, 0, m.timerEnabled
	case "age":
		m.age = e.Number
	case "timer":
		m.timer = e.Number
	case "timer-start", "timer-stop":
		m.timerEnabled = e.Name == "timer-start"
		m.timer, m.timerRuns = 0, m.timerEnabled
	case "timer-pause", "timer-resume":
		m.timerRuns = m.timerEnabled && e.Name == "timer-resume"
	}
}
