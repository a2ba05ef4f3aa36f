// Package simulate replays a trace through a clock and sums up what happened.
//
// A replay is a stream: trace, clock, row, sinks. Nothing holds all frames, so a
// trace may be of any length. [Replay] reads a trace once and drives any number
// of [Run] values from it.
package simulate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// Replay feeds every frame of t to each run, and then ends the runs. It stops at
// the first error of the trace, a run or a run's sink. Either way the trace and
// the runs are used up, and the trace reads no more.
func Replay(t *trace.Trace, runs ...*Run) error {
	if err := checkReplay(t, runs); err != nil {
		return err
	}
	for batch, err := range t.Batches() {
		if err != nil {
			return err
		}
		for _, run := range runs {
			if err := run.feed(t.Info(), batch); err != nil {
				return err
			}
		}
	}
	for _, run := range runs {
		if err := run.end(t.Info(), t.Warnings(), t.Doubts()); err != nil {
			return err
		}
	}
	return nil
}

var errNoTrace = errors.New("the trace is nil; make one with trace.Open or trace.Pattern")

// checkReplay refuses a missing trace, and runs that cannot start.
func checkReplay(t *trace.Trace, runs []*Run) error {
	if t == nil {
		return errNoTrace
	}
	for i, run := range runs {
		switch {
		case run == nil || run.clock == nil:
			return fmt.Errorf("run %d is nil or empty; make it with simulate.NewRun", i+1)
		case run.used:
			return fmt.Errorf("run %d has been used; make a new one for each replay with simulate.NewRun", i+1)
		case slices.Contains(runs[:i], run):
			return fmt.Errorf("run %d is run %d again, and a run can be used once; make another with simulate.NewRun",
				i+1, slices.Index(runs, run)+1)
		}
	}
	return nil
}

// feed runs the frames of a batch, with each of its controls in its place.
func (r *Run) feed(info trace.Info, b *trace.Batch) error {
	if r.KeepRows && !r.used {
		r.observer.keepRows()
	}
	r.used = true
	if err := r.takeDetails(info, b); err != nil {
		return err
	}
	done := 0
	for _, control := range b.Controls {
		if err := r.advance(b.Walls[done:control.Index]); err != nil {
			return err
		}
		done = control.Index
		if err := r.applyControl(control); err != nil {
			message := fmt.Sprintf("at frame %d, %v", r.frame+1, err)
			return &trace.Error{Name: info.Name, Line: control.Line, Message: message}
		}
	}
	err := r.advance(b.Walls[done:])
	r.progress.Store(r.frame)
	if err != nil || !b.Waiting || r.OnWait == nil {
		return err
	}
	return r.OnWait()
}

// takeDetails takes what a batch knows of its frames beside their length.
func (r *Run) takeDetails(info trace.Info, b *trace.Batch) error {
	r.observer.addLoads(b.Loads, r.frame+1)
	if b.Profile != nil {
		if err := r.takeProfile(info, b); err != nil {
			return err
		}
	}
	if r.config.MeasuredCost && !r.hasMeasuredCosts() {
		return &trace.Error{Name: info.Name, Message: nothingMeasured}
	}
	return nil
}

func (r *Run) hasMeasuredCosts() bool { return r.recorded != nil && r.recorded.costs != nil }

// highestFrame is the highest number that a trace may give a frame. JSON's readers
// hold it exactly, and counting on from it cannot overflow.
const highestFrame = 1 << 53

// applyControl takes what a row says beside its frame time. Frame numbers never go back.
func (r *Run) applyControl(c trace.Control) error {
	if c.Frame > highestFrame {
		return fmt.Errorf("the frame number %d is too high; expected at most %d", c.Frame, int64(highestFrame))
	}
	if c.Frame > r.frame {
		r.frame = c.Frame - 1
	}
	if r.isPastEnd() {
		return nil
	}
	if c.Ended != nil && !r.isSkipping() {
		r.resumeAccumulator(*c.Ended)
	}
	err := r.timeline.applyControl(c, r.isSkipping())
	if c.Events != "" {
		r.observer.setLimits(r.clock.Limits(), r.frame+1)
	}
	return err
}

// resumeAccumulator gives the clock what it must have held for the next frame to end like that.
// Under another step than the file's there may be no such amount, and the clock stays as it is.
func (r *Run) resumeAccumulator(e trace.Ending) {
	step := r.clock.Limits().Step
	if held := float64(e.Owed*step) - e.GameDt; held > 0 && held < step {
		clock.SetAccumulator(r.clock, held)
	}
}

// play runs frames of which none is left out, and between which the trace has no event.
func (r *Run) play(walls []float64) error {
	isLengthened := r.config.StepCost > 0 || r.config.Refresh > 0 || r.recorded != nil
	if isLengthened { // that is done in place, and other runs share the batch
		r.costedWalls = append(r.costedWalls[:0], walls...)
		walls = r.costedWalls
	}
	isWatched := r.Sink != nil || r.KeepRows || r.wakeTimes != nil
	var err error
	if isLengthened || isWatched {
		err = r.playEach(walls, isLengthened, isWatched)
	} else {
		err = r.playUnwatched(walls)
	}
	if err != nil {
		return err
	}
	if len(walls) > 0 { // without a sink, the events would pile up
		r.timeline.forgetApplied()
	}
	r.tally.addWalls(walls)
	return nil
}

// playEach runs the frames, and leaves in walls how long each one lasted.
func (r *Run) playEach(walls []float64, isLengthened, isWatched bool) error {
	for i, work := range walls {
		r.frame++
		if r.timeline.isDue(r.frame, r.elapsed) {
			r.applyCues(false)
		}
		wall := work
		bare := bareFrame{length: work}
		if isLengthened {
			wall, bare = r.beginCosted(work)
			walls[i] = wall
		}
		row := r.clock.Advance(r.frame, wall)
		row.Start = r.elapsed
		r.elapsed += wall
		r.note(row, bare)
		if isLengthened {
			r.endCosted(row, work)
		} else if row.Troubled() {
			r.observer.demand.Add(row, work, r.observer.limits)
		}
		if err := r.askGuard(row); err != nil {
			return err
		}
		if isWatched {
			if err := r.show(row); err != nil {
				return err
			}
		}
	}
	return nil
}

// playUnwatched is playEach for frames that are taken as they are, and only summed up.
// Nearly all of a long trace goes through it, so a usual frame does as little as it can.
func (r *Run) playUnwatched(walls []float64) error {
	for len(walls) > 0 {
		wall := walls[0]
		walls = walls[1:]
		r.frame++
		if r.timeline.isDue(r.frame, r.elapsed) {
			r.applyCues(false)
		}
		row := r.clock.Advance(r.frame, wall)
		row.Start = r.elapsed
		r.elapsed += wall
		if r.tally.isUsual(row) && row.Pace == r.observer.pace {
			r.tally.fewSteps[row.Steps]++
			r.observer.describe(r.observer.tracker.Next(), row, wall)
			if r.coaster != nil {
				walls = walls[r.coast(walls, row.Pace):]
			}
			continue
		}
		r.note(row, bareFrame{length: wall})
		if row.Troubled() {
			r.observer.demand.Add(row, wall, r.observer.limits)
		}
		if err := r.askGuard(row); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) askGuard(row *clock.Row) error {
	if r.guard == nil {
		return nil
	}
	return r.guard(row)
}

// coast runs the usual frames that follow a usual one of that pace, up to the next cue, and returns how many.
func (r *Run) coast(walls []float64, pace float64) int {
	// These frames set no record, so all that the tally needs of them is their steps.
	longest := r.tally.longestUsual(pace)
	room := r.timeline.framesBeforeCue(r.frame, r.elapsed, longest)
	steps := r.coasted[:r.coaster.Coast(walls[:min(int64(len(walls)), room)], longest, r.coasted[:])]
	usual := clock.Row{Frame: r.frame, Start: r.elapsed, Pace: pace}
	for i, count := range steps {
		usual.Frame++
		usual.WallDt = walls[i]
		usual.Steps = count
		r.tally.addSteps(count)
		r.observer.describe(r.observer.tracker.Next(), &usual, usual.WallDt)
		usual.Start += usual.WallDt
	}
	r.frame = usual.Frame
	r.elapsed = usual.Start
	return len(steps)
}

// note counts a row.
func (r *Run) note(row *clock.Row, bare bareFrame) {
	r.tally.add(row)
	r.observer.add(row, bare)
}

// beginCosted returns how long the current frame lasts, and what it would be without its steps.
func (r *Run) beginCosted(work float64) (wall float64, bare bareFrame) {
	if r.recorded != nil {
		r.recorded.begin(r.frame, r.clock)
	}
	if r.hasMeasuredCosts() {
		wall, bare.length = r.measuredLengths(work)
		bare.idle = bare.length - r.recorded.costs.Work(r.recorded.index, work)
	} else {
		wall = r.config.untilRefresh(work + r.stepsCost)
		bare.length = r.config.untilRefresh(work)
		bare.idle = bare.length - work
	}
	if r.config.Refresh > 0 && !r.config.MeasuredCost && isJustPastRefresh(work, r.config.Refresh) {
		r.narrowMisses++
	}
	if r.observer.limits.FollowsFrames { // a long frame owes no more steps, so they start no spiral
		bare = bareFrame{length: wall}
	}
	return min(wall, clock.MaxDuration), bare
}

// endCosted notes what a row's steps will add to the next frame.
func (r *Run) endCosted(row *clock.Row, work float64) {
	demand := &r.observer.demand
	if r.hasMeasuredCosts() {
		demand.StepCost = r.recorded.costs.PerStep(r.recorded.index)
		work = 0 // lengthenForAdvice knows it
	}
	demand.Add(row, work, r.observer.limits)
	r.stepsCost = float64(float64(row.Steps) * r.config.StepCost)
	if r.recorded != nil {
		r.recorded.end(row)
	}
}

// applyCues applies those that precede the current frame.
func (r *Run) applyCues(isSkipping bool) {
	r.timeline.applyCues(r.frame, r.elapsed, isSkipping)
	r.observer.setLimits(r.clock.Limits(), r.frame)
}

// show gives a row to all that want more of it than its figures.
func (r *Run) show(row *clock.Row) error {
	row.Events = r.timeline.applied
	r.timeline.forgetApplied()
	if r.KeepRows {
		r.observer.remember(row)
	}
	if r.wakeTimes != nil && slices.ContainsFunc(row.Extra, func(c clock.Cell) bool { return c.Text != "" }) {
		r.wakeTimes[row.Frame] = r.elapsed
	}
	if r.Sink == nil {
		return nil
	}
	return r.Sink(row)
}
