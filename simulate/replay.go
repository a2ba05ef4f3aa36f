// Package simulate replays a trace through a clock and sums up what happened.
//
// A replay is a stream: trace, clock, row, sinks. Nothing holds all frames, so a
// trace may be of any length. [Replay] reads a trace once and drives any number
// of [Run] values from it.
package simulate

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Source gives the frames of a trace. A [*trace.Trace] is one, and documents the methods.
type Source interface {
	Info() trace.Info
	Batches() iter.Seq2[*trace.Batch, error]
	Warnings() []string
	Doubts() []trace.Doubt
}

// Replay feeds every frame of t to each run, and then ends the runs. It stops at
// the first error of the trace, a run or a run's sink. Either way the trace and
// the runs are used up, and the trace reads no more.
func Replay(t Source, runs ...*Run) error {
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
		if err := run.end(t); err != nil {
			return err
		}
	}
	return nil
}

// checkReplay refuses a missing trace, and runs that cannot start.
func checkReplay(t Source, runs []*Run) error {
	if t == nil || t == (*trace.Trace)(nil) {
		return errors.New("the trace is nil; make one with trace.Open or trace.Pattern")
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
	if !r.used {
		r.used = true
		r.isHeadless = info.Headless
		r.config = r.config.For(info)
	}
	if err := r.takeDetails(info, b); err != nil {
		return err
	}
	done := 0
	for _, control := range b.Controls {
		if err := r.play(b.Walls[done:control.Index]); err != nil {
			return err
		}
		done = control.Index
		if err := r.applyControl(control); err != nil {
			message := fmt.Sprintf("at frame %d, %v", r.frame+1, err)
			return &trace.Error{Name: info.Name, Line: control.Line, Message: message}
		}
	}
	err := r.play(b.Walls[done:])
	r.progress.Store(r.frame)
	if err != nil || !b.Waiting || r.OnWait == nil {
		return err
	}
	return r.OnWait()
}

// takeDetails takes what a batch knows of its frames beside their length.
func (r *Run) takeDetails(info trace.Info, b *trace.Batch) error {
	r.observer.tracker.loads.add(b.Loads, r.frame+1)
	if b.Profile != nil {
		if err := r.takeProfile(info, b); err != nil {
			return err
		}
	}
	if r.config.MeasuredCost && !r.capture.hasCosts() {
		return &trace.Error{Name: info.Name, Message: nothingMeasured}
	}
	return nil
}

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
	if c.BeganRunning {
		r.lastRunning = r.frame + 1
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
		r.clock.SetAccumulator(held)
	}
}

// play replays frames between which the trace has no event. Every frame of every replay goes through it.
func (r *Run) play(walls []float64) error {
	mayLengthen := r.config.StepCost > 0 || r.config.Refresh > 0 || r.capture != nil
	mayLeaveOut := r.config.Skip > 0 || r.config.Until > 0 || r.config.Stall > 0
	for _, given := range walls {
		r.frame++
		if mayLeaveOut {
			if r.isSkipping() || r.isPastEnd() || r.isStall(given) {
				r.leaveOut(given)
				continue
			}
			r.window.traceTime += r.traceTimeOf(given)
		}
		if r.timeline.isDue(r.frame, r.elapsed) {
			r.applyCues(false)
		}
		length := frameLength{wall: given, base: given}
		if mayLengthen {
			length = r.lengthen(given)
		}

		row := r.clock.Advance(r.frame, length.wall)
		row.Start = r.elapsed
		if len(row.Events)+len(r.timeline.applied) > 0 {
			row.Events = r.timeline.takeApplied()
		}
		r.elapsed += length.wall

		row.BeganRunning = row.Paused && r.frame == r.lastRunning
		r.tally.add(row)
		r.observer.add(row, length)
		if mayLengthen {
			r.tally.addRecorded(given, row.IsIdle())
		}
		if mayLengthen || row.Troubled() {
			r.tally.addLoss(row)
			r.chargeSteps(row, given)
		}
		if r.KeepRows {
			r.observer.tracker.groups.rows.add(row)
		}
		if r.wakeTimes != nil {
			r.noteWakes(row)
		}
		if r.Sink == nil {
			continue
		}
		if err := r.Sink(row); err != nil {
			return err
		}
	}
	return nil
}

// noteWakes keeps the end time of a frame in which a coroutine woke.
func (r *Run) noteWakes(row *clock.Row) {
	if slices.ContainsFunc(row.Extra, func(c clock.Cell) bool { return c.Text != "" }) {
		r.wakeTimes[row.Frame] = r.elapsed
	}
}

// applyCues applies the cues that precede the current frame.
func (r *Run) applyCues(isSkipping bool) {
	r.timeline.applyCues(r.frame, r.elapsed, isSkipping)
	r.observer.setLimits(r.clock.Limits(), r.frame)
}
