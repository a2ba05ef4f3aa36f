package clock

import "math"

// A stateRunner keeps a machine's active state, with its age and its timer. Both count logical updates.
//
// Each state has a timer of its own. Leaving a state zeroes its timer, so all that
// is kept of the others is whether theirs is enabled.
type stateRunner struct {
	states       []State
	next         []int // the index of each state's Next
	timerEnabled []bool

	current    int
	age, timer float64
	timerRuns  bool
}

func newStateRunner(spec Machine) stateRunner {
	r := stateRunner{states: spec.States}
	if len(r.states) == 0 {
		r.states = []State{{}}
	}
	for _, s := range r.states {
		r.next = append(r.next, spec.stateNamed(s.Next))
	}
	r.timerEnabled = make([]bool, len(r.states))
	r.enter(0)
	return r
}

func (r *stateRunner) active() *State { return &r.states[r.current] }

func (r *stateRunner) enter(index int) {
	r.current = index
	r.age = 0
	r.resetTimer(r.timerEnabled[index] || r.active().StartsTimer)
}

func (r *stateRunner) resetTimer(isEnabled bool) {
	r.timerEnabled[r.current] = isEnabled
	r.timerRuns = isEnabled
	r.timer = 0
}

// update takes any number of logical updates, a state at a time.
func (r *stateRunner) update(count float64) {
	// After as many changes as there are states, they go round in a loop. Whole laps
	// change nothing, and passing over them bounds the work, however high the count.
	var lapState int
	var lapStart float64
	for changes := 0; count >= r.untilEnd(); changes++ {
		count -= r.untilEnd()
		r.enter(r.next[r.current])
		switch {
		case changes == len(r.states):
			lapState = r.current
			lapStart = count
		case changes > len(r.states) && r.current == lapState:
			// A count too high to subtract from gives a lap of 0.
			count = math.Mod(count, max(lapStart-count, 1))
		}
	}
	r.age += count
	if r.timerRuns {
		r.timer += count
	}
}

// untilEnd returns in how many updates the active state ends, which may be infinitely many.
// One that an event has set past its end goes in the next.
func (r *stateRunner) untilEnd() float64 {
	s := r.active()
	left := math.Inf(1)
	if s.After > 0 {
		left = float64(s.After) - r.age
	}
	if toGo := float64(s.AfterTimer) - r.timer; s.AfterTimer > 0 && (r.timerRuns || toGo <= 0) {
		left = min(left, toGo)
	}
	return max(left, 1)
}

func (r *stateRunner) apply(e Event) {
	switch e.Name {
	case changeState:
		r.changeTo(e.Value)
	case setAge:
		r.age = e.Number
	case setTimer:
		r.timer = e.Number
	case timerStart, timerStop:
		r.resetTimer(e.Name == timerStart)
	case timerPause:
		r.timerRuns = false
	case timerResume:
		r.timerRuns = r.timerEnabled[r.current]
	}
}

// changeTo enters the state of that name or, with none, the active one anew.
func (r *stateRunner) changeTo(name string) {
	index := Machine{States: r.states}.stateNamed(name)
	if index < 0 {
		index = r.current
	}
	r.enter(index)
}
