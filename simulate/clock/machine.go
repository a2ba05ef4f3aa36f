package clock

import "math"

// The events of a machine, besides those that every model has.
const (
	changeState = "change-state"
	setAge      = "age"
	hostLeave   = "host-leave"
	hostEnter   = "host-enter"
	timerStart  = "timer-start"
	timerPause  = "timer-pause"
	timerResume = "timer-resume"
	timerStop   = "timer-stop"
	setTimer    = "timer"
	debugPause  = "debug-pause"
	debugResume = "debug-resume"
	debugStep   = "debug-step"
)

var (
	debugPauseForm  = eventForm{name: debugPause, lasts: true}
	debugResumeForm = eventForm{name: debugResume, lasts: true}
	debugStepForm   = eventForm{name: debugStep}
)

var machineEvents = []eventForm{
	pauseForm,
	resumeForm,
	scaleForm,
	{name: changeState, value: &valueForm{placeholder: "NAME"}, lasts: true, mayOmitValue: true},
	{name: setAge, value: countValue},
	{name: hostLeave, lasts: true},
	{name: hostEnter, lasts: true},
	{name: timerStart},
	{name: timerPause},
	{name: timerResume},
	{name: timerStop},
	{name: setTimer, value: countValue},
	debugPauseForm,
	debugResumeForm,
	debugStepForm,
}

// A machine is a running Statement state machine. It counts in float64, because
// the caps of nested machines multiply past any integer.
type machine struct {
	Machine
	children []*machine

	ownPause    bool
	hostLeft    bool // the state that hosts it is not active
	debugPaused bool
	stepPending bool // a debug-step waits for the next call

	states stateRunner
	credit float64 // the fraction of an update that it has earned

	// Of the last frame:
	updates, dropped float64
	owedPerCall      float64 // the most that one call was owed
	paused           bool    // for any cause
}

func newMachine(spec Machine) *machine { return &machine{Machine: spec, states: newStateRunner(spec)} }

func (m *machine) columns() []Column {
	columns := []Column{
		{Owner: m.Name, Field: "updates", Kind: Count},
		{Owner: m.Name, Field: "age", Kind: Count},
		{Owner: m.Name, Field: "timer", Kind: Count},
		{Owner: m.Name, Field: "credit", Kind: Amount},
		{Owner: m.Name, Field: "paused", Kind: Flag},
	}
	if len(m.States) > 0 {
		columns = append(columns, Column{Owner: m.Name, Field: "state", Kind: Words})
	}
	return columns
}

// appendCells adds a cell for each of the machine's columns.
func (m *machine) appendCells(cells []Cell) []Cell {
	cells = append(cells,
		Cell{Number: m.updates},
		Cell{Number: m.states.age},
		Cell{Number: m.states.timer},
		Cell{Number: m.credit},
		Cell{Number: oneIf(m.paused)},
	)
	if len(m.States) > 0 {
		cells = append(cells, Cell{Text: m.states.active().Name})
	}
	return cells
}

// isPausedItself reports whether the machine is paused whatever its parent does.
func (m *machine) isPausedItself() bool { return m.ownPause || m.hostLeft }

// call gives the machine a number of calls that each earn it the same credit, and
// each take at most maxUpdates. One sum can stand for a loop over them, because
// either every call reaches that cap or none does.
func (m *machine) call(calls, earned, maxUpdates float64, parentPaused bool) {
	if m.hostLeft {
		m.skipFrame(parentPaused)
		return
	}
	m.beginFrame(parentPaused)

	// An opportunity is an update unless the machine is paused. Hosted children get it either way.
	opportunities := 0.0
	switch {
	case m.stepPending:
		m.stepPending = false
		opportunities = oneIf(!m.paused)
	case !m.debugPaused:
		m.credit += float64(calls * earned * m.Scale)
		owed := math.Floor(m.credit + slack)
		m.credit = max(m.credit-owed, 0)
		opportunities = min(owed, calls*maxUpdates)
		m.dropped = owed - opportunities
		m.owedPerCall = math.Ceil(owed / max(calls, 1))
	}
	if m.paused {
		m.dropped = 0
	} else {
		m.updates = opportunities
	}
	m.states.update(m.updates)
	for _, child := range m.children {
		if child.Hosted {
			child.call(opportunities, 1, maxUpdates, m.paused)
		} else {
			child.call(m.updates, 1, maxUpdates, false)
		}
	}
}

func (m *machine) beginFrame(parentPaused bool) {
	inheritsPause := parentPaused && m.Hosted && m.InheritPause
	m.paused = m.isPausedItself() || inheritsPause
	m.updates = 0
	m.dropped = 0
}

// skipFrame gives a machine, and all below it, a frame with no opportunity. Not even a debugger's step gets through.
func (m *machine) skipFrame(parentPaused bool) {
	m.beginFrame(parentPaused)
	m.stepPending = false
	for _, child := range m.children {
		child.skipFrame(m.paused)
	}
}

func (m *machine) apply(e Event) {
	switch e.Name {
	case Pause, Resume:
		m.ownPause = e.Name == Pause
	case hostLeave, hostEnter:
		m.hostLeft = e.Name == hostLeave
	case debugPause, debugResume:
		m.debugPaused = e.Name == debugPause
	case debugStep:
		m.stepPending = true
	case Scale:
		m.Scale = max(e.Number, 0)
	default:
		m.states.apply(e)
	}
}
