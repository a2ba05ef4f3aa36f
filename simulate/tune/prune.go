package tune

import (
	"math"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
)

// baseFrames describes the frames of a trace as they are without a step cost. From that, many
// candidates can be ruled out without a replay, which makes the search of a long trace quick.
type baseFrames struct {
	summary               simulate.Summary
	frames, wall, longest float64
	meanPace, highestPace float64 // of the frames that are not paused
	// groups hold the frames that run in every replay, at the lowest pace that any gives them.
	groups []frameGroup
	// addedPerStep is the least that each step adds to the wall time. With vsync it may add nothing.
	addedPerStep float64
}

// A frameGroup is frames of about one pace and one length.
type frameGroup struct {
	frames, wall float64 // their number and summed length
	shortest     float64
	pace         float64 // at most theirs
}

// Frames are grouped by whole milliseconds of length, and by eighths of pace.
const paceDivisions = 8

// baseFrames replays the trace without its step cost. Frames past longestDelta share a group.
func (r *Recording) baseFrames(config simulate.Config, longestDelta float64) (baseFrames, error) {
	config = r.withOwnCost(config)
	floor := newPaceFloor(config.Cues, config.HasCost(), r.hasControls())
	var base baseFrames
	if config.Refresh == 0 {
		base.addedPerStep = config.StepCost
	}
	config.FreeSteps = true
	run, err := simulate.NewRun(config)
	if err != nil {
		return baseFrames{}, err
	}
	type groupKey struct{ ms, pace int32 }
	byKey := map[groupKey]*frameGroup{}
	var running, paces float64
	run.Sink = func(row *clock.Row) error {
		if row.Pace == 0 {
			return nil
		}
		running++
		paces += row.Pace
		base.highestPace = max(base.highestPace, row.Pace)
		lowest := floor.at(row)
		if lowest == 0 {
			return nil
		}
		key := groupKey{
			ms:   int32(min(row.WallDt, longestDelta) * 1e3),
			pace: int32(lowest * paceDivisions),
		}
		g := byKey[key]
		if g == nil {
			g = &frameGroup{shortest: row.WallDt, pace: float64(key.pace) / paceDivisions}
			byKey[key] = g
		}
		g.frames++
		g.wall += row.WallDt
		g.shortest = min(g.shortest, row.WallDt)
		return nil
	}
	if err := simulate.Replay(r, run); err != nil {
		return baseFrames{}, err
	}
	summary := run.Result().Summary
	base.summary = summary
	base.frames = float64(summary.Frames)
	base.wall = summary.WallTime
	base.longest = summary.MaxDt
	base.meanPace = paces / max(running, 1)
	for _, g := range byKey {
		base.groups = append(base.groups, *g)
	}
	return base, nil
}

// These margins keep the bounds below the truth, whatever the clock rounds away.
const (
	stepsMargin   = 1e-6
	secondsMargin = 2e-6 // for each frame
)

// minStepsCost returns the least that steps add to the wall time, if no more than
// so much is lost. The rest must be simulated, and so must the time that this adds.
func (base *baseFrames) minStepsCost(lost float64, c candidate) float64 {
	var owed, running float64
	lowestPace := math.Inf(1)
	for _, g := range base.groups {
		owed += float64(g.wall*g.pace) - float64(g.frames*secondsMargin)
		running += g.frames
		lowestPace = min(lowestPace, g.pace)
	}
	if running < base.frames { // the cost may fall in a pause
		lowestPace = 0
	}
	// A fraction of a step is left at the end, and the last frame's steps lengthen no frame.
	steps := max(float64((owed-lost)*c.hz)-1-c.steps, 0)
	spare := 1 - float64(base.addedPerStep*c.hz*lowestPace)
	if spare <= 0 {
		spare = 1
	}
	return steps * base.addedPerStep / spare
}

// mustBreak reports whether c breaks the budget whatever the accumulator holds. A
// step cost only lengthens frames, so the bounds hold with one too.
func (base *baseFrames) mustBreak(budget simulate.Budget, c candidate) bool {
	if budget.MinFPS != nil && base.wall+base.minStepsCost(*budget.Lost, c) > longestWall(budget, base.frames) {
		return true
	}
	var minDropped, minLost float64
	for _, g := range base.groups {
		owed := math.Floor(float64(min(g.shortest, c.delta)*g.pace*c.hz) - stepsMargin)
		minDropped += float64(g.frames * max(owed-c.steps, 0))
		// A frame simulates at most its clamped length, and at most its steps and a fraction.
		kept := min(c.delta*g.pace, (c.steps+1)/c.hz)
		minLost += max(float64(g.wall*g.pace)-float64(g.frames*(kept+secondsMargin)), 0)
	}
	return isBrokenBy(budget, int64(minDropped), minLost)
}

// A paceFloor gives the lowest pace that a frame may have, under any settings.
//
// Costly steps lengthen frames, so an event that is timed by the wall clock comes at an earlier
// frame than in a replay with free steps, and never at a later one. Which one depends on the settings.
type paceFloor struct {
	// ahead holds, for each timed event in order, the lowest pace that it and those after it can bring.
	ahead []timedPace
	// always holds for every frame.
	always float64
}

type timedPace struct{ time, pace float64 }

// newPaceFloor takes a replay's cues, and whether its steps have a cost and its trace has events of its own.
func newPaceFloor(cues []clock.Cue, hasCost, hasOwnEvents bool) *paceFloor {
	f := &paceFloor{always: math.Inf(1)}
	lowest := math.Inf(1)
	isInOrder := true // no cost can change which of two events comes last
	for _, cue := range cues {
		lowest = min(lowest, paceAfter(cue.Event))
		last := len(f.ahead) - 1
		followsLaterCue := last >= 0 && (cue.Frame == 1 || cue.Time < f.ahead[last].time)
		if cue.Frame > 1 || followsLaterCue {
			isInOrder = false
		}
		if cue.Frame == 0 {
			f.ahead = append(f.ahead, timedPace{time: cue.Time, pace: paceAfter(cue.Event)})
		}
	}
	switch {
	case !hasCost || f.ahead == nil:
		f.ahead = nil
	case hasOwnEvents:
		f.always = 0
	case !isInOrder:
		f.always = lowest
	}
	for i := len(f.ahead) - 2; i >= 0; i-- {
		f.ahead[i].pace = min(f.ahead[i].pace, f.ahead[i+1].pace)
	}
	return f
}

// paceAfter is infinite for an event that cannot lower the pace.
func paceAfter(e clock.Event) float64 {
	switch e.Name {
	case clock.Pause:
		return 0
	case clock.Scale:
		return e.Number
	}
	return math.Inf(1)
}

// at takes the rows of a replay with free steps, in order.
func (f *paceFloor) at(row *clock.Row) float64 {
	for len(f.ahead) > 0 && f.ahead[0].time <= row.Start {
		f.ahead = f.ahead[1:]
	}
	if len(f.ahead) == 0 {
		return min(row.Pace, f.always)
	}
	return min(row.Pace, f.always, f.ahead[0].pace)
}
