package simulate

import (
	"math"

	"github.com/aego-tools/aego/internal/tolerance"
	"github.com/aego-tools/aego/simulate/clock"
)

// A loopModel is a simplified clock on which advice is tried. Under vsync, costly
// steps can hold frames at any of several lengths, which no formula gives.
type loopModel struct {
	owed  float64 // the part of a step that is left over
	steps float64 // those that the last frame ran, which lengthen the next
}

// advance runs a frame, and reports whether a limit took time from it.
func (m *loopModel) advance(wall, pace float64, l clock.Limits) (isLosing bool) {
	wanted := float64(wall * pace)
	given := min(wanted, longestGameDelta(l, pace))
	m.owed += given / l.Step
	losesFraction := l.CapsFraction && l.MaxSteps > 0 && m.owed > float64(l.MaxSteps)-tolerance.Slack
	if losesFraction {
		m.owed = float64(l.MaxSteps)
	}
	due := math.Floor(m.owed + tolerance.Slack)
	m.owed = max(m.owed-due, 0)
	m.steps = due
	if l.MaxSteps > 0 {
		m.steps = min(due, float64(l.MaxSteps))
	}
	return losesFraction || m.steps < due || given < wanted-tolerance.Slack
}

func longestGameDelta(l clock.Limits, pace float64) float64 {
	switch {
	case l.MaxDelta == 0:
		return math.Inf(1)
	case l.ScaledDelta:
		return l.MaxDelta
	}
	return float64(l.MaxDelta * pace)
}

// A steadyState is where a load's frames end up.
type steadyState struct {
	rate              float64
	shortest, longest float64
	isFullSpeed       bool
}

// settle runs the load from a hitch on, since a game must recover from those too.
func (l StepLoad) settle() steadyState {
	const hitch = 1 // second
	return l.settleAfter(hitch)
}

// settleAfter runs the load from a frame of that length on.
func (l StepLoad) settleAfter(first float64) steadyState {
	const (
		settling = 600
		watched  = 240
	)
	var m loopModel
	m.advance(first, l.Pace, l.Limits)
	state := steadyState{shortest: math.Inf(1), isFullSpeed: true}
	total := 0.0
	for frame := range settling + watched {
		wall := untilRefresh(l.Work+float64(m.steps*l.StepCost), l.Refresh)
		isLosing := m.advance(wall, l.Pace, l.Limits)
		if frame < settling {
			continue
		}
		total += wall
		state.shortest = min(state.shortest, wall)
		state.longest = max(state.longest, wall)
		state.isFullSpeed = state.isFullSpeed && !isLosing
	}
	state.rate = watched / total
	return state
}

// reaches reports whether it keeps full speed at a frame rate that rounds to that one or more.
func (s steadyState) reaches(rate float64) bool { return s.isFullSpeed && s.rate >= rate-0.5 }
