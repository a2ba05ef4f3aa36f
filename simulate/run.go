package simulate

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Run is one replay of one trace. Make it with [NewRun]; it can be used once.
type Run struct {
	// Sink, if set, gets each row as it is made. The row is valid only during the call.
	Sink func(*clock.Row) error
	// OnWait, if set, is called when Sink has had every row so far, and a live
	// source has no more yet. That is the time to flush what Sink has buffered.
	OnWait func() error
	// OnStall, if set, gets each frame that Config.Stall leaves out: when it began, and its length.
	OnStall func(start, length float64)
	// KeepRows, if set before the replay, has the costliest episodes keep their Rows.
	KeepRows bool

	config   Config
	clock    clock.Clock
	timeline timeline
	coaster  clock.Coaster // the clock, if it can coast
	coasted  [256]int64    // the steps of the frames that it coasted through last
	tally    tally
	observer observer

	frame        int64     // the last one read, skipped or not
	elapsed      float64   // the wall time at its end
	stepsCost    float64   // what its steps add to the next frame
	costedWalls  []float64 // a reused buffer for frame times with that cost added
	narrowMisses int64     // frames that are just too long for a refresh
	window       window
	recorded     *recorded // nil unless the trace is the engine's own
	// hasFreeSteps is set to replay the engine's own trace as if its steps took no time.
	hasFreeSteps bool
	// wakeTimes holds the end of each frame in which a coroutine woke; nil if there are none.
	wakeTimes map[int64]float64

	used     bool // it has been fed
	progress atomic.Int64
	result   Result
}

// A Result is what a run came to.
type Result struct {
	Trace   trace.Info
	Summary Summary
	// Findings are the problems, costliest first, and then at most one note.
	Findings []Finding
	// Episodes are the costliest 1,000, in order of time.
	Episodes []Episode
	Warnings []string // the message of each doubt included
	// Doubts are reasons to think that the figures are not the game's.
	Doubts []trace.Doubt
}

// OtherWarnings returns the warnings that do not repeat one of the doubts.
func (r Result) OtherWarnings() []string {
	return slices.DeleteFunc(slices.Clone(r.Warnings), func(warning string) bool {
		return slices.ContainsFunc(r.Doubts, func(d trace.Doubt) bool { return d.Message == warning })
	})
}

// NewRun prepares a replay. It fails if a part of config is out of range, or
// belongs to another model.
func NewRun(config Config) (*Run, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	c, err := config.Model.New(config.Settings, config.Cast)
	if err != nil {
		return nil, err
	}
	r := &Run{config: config, clock: c, coaster: clock.CoasterOf(c), timeline: newTimeline(config, c)}
	r.observer.start(config, c.Limits())
	if len(config.Cast.Coroutines) > 0 {
		r.wakeTimes = map[int64]float64{}
	}
	return r, nil
}

// Config returns the run's configuration, with the defaults filled in.
func (r *Run) Config() Config { return r.config }

// Limits returns the clock's step and what bounds a frame.
func (r *Run) Limits() clock.Limits {
	if r.clock == nil {
		return clock.Limits{}
	}
	return r.clock.Limits()
}

// Columns describes the Extra of the run's rows.
func (r *Run) Columns() []clock.Column {
	if r.clock == nil {
		return nil
	}
	return r.clock.Columns()
}

// Progress returns the number of a frame that was read lately, and at the end that
// of the last. It may be called during [Replay].
func (r *Run) Progress() int64 { return r.progress.Load() }

// Result returns what the run came to, once [Replay] has succeeded.
func (r *Run) Result() Result { return r.result }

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
	err := r.timeline.applyControl(c, r.isSkipping())
	if c.Events != "" {
		r.observer.setLimits(r.clock.Limits(), r.frame+1)
	}
	return err
}

// play runs frames of which none is left out, and between which the trace has no event.
func (r *Run) play(walls []float64) error {
	isLengthened := r.config.StepCost > 0 || r.config.Refresh > 0 || r.recorded != nil
	if isLengthened { // that is done in place, and other runs share the batch
		r.costedWalls = append(r.costedWalls[:0], walls...)
		walls = r.costedWalls
	}
	isWatched := r.Sink != nil || r.KeepRows || r.wakeTimes != nil
	if !isLengthened && !isWatched {
		r.playUnwatched(walls)
	} else if err := r.playEach(walls, isLengthened, isWatched); err != nil {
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
		own := work
		if isLengthened {
			wall, own = r.beginCosted(work)
			walls[i] = wall
		}
		row := r.clock.Advance(r.frame, wall)
		row.Start = r.elapsed
		r.elapsed += wall
		r.note(row, own)
		if isLengthened {
			r.endCosted(row, work)
		} else if row.Troubled() {
			r.observer.demand.Add(row, work, r.observer.limits)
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
func (r *Run) playUnwatched(walls []float64) {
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
		r.note(row, wall)
		if row.Troubled() {
			r.observer.demand.Add(row, wall, r.observer.limits)
		}
	}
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

// note counts a row, whose frame would have lasted own seconds without the cost of steps.
func (r *Run) note(row *clock.Row, own float64) {
	r.tally.add(row)
	r.observer.add(row, own)
}

// beginCosted returns how long the current frame lasts, and how long it would without its steps.
func (r *Run) beginCosted(work float64) (wall, own float64) {
	if r.recorded != nil {
		r.recorded.begin(r.frame, r.clock)
	}
	if r.hasMeasuredCosts() {
		wall, own = r.measuredLengths(work)
	} else {
		wall = r.config.untilRefresh(work + r.stepsCost)
		own = r.config.untilRefresh(work)
	}
	if r.config.Refresh > 0 && !r.config.MeasuredCost && isJustPastRefresh(work, r.config.Refresh) {
		r.narrowMisses++
	}
	if r.observer.limits.FollowsFrames { // a long frame owes no more steps, so they start no spiral
		own = wall
	}
	return min(wall, clock.MaxDuration), own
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

// summary needs at least one frame.
func (r *Run) summary() Summary {
	const minute = 60
	s := r.tally.summary()
	s.Wakes = clock.Wakes(r.clock)
	for i := range s.Wakes {
		s.Wakes[i].Time = r.wakeTimes[s.Wakes[i].Frame]
	}
	s.Stalls = r.window.stalls.Count
	s.Stalling = r.window.stalls
	s.StallTime = r.window.stallTime
	s.Start = r.window.start
	s.End = r.window.end
	s.Timed = r.elapsed > minute+timeSlack
	for _, frames := range []*Frames{&s.Dropping, &s.Losing, &s.Longest, &s.Stalling} {
		frames.isTimed = s.Timed
	}
	return s
}

// end makes the result, once every batch has been fed.
func (r *Run) end(info trace.Info, warnings []string, doubts []trace.Doubt) error {
	if r.tally.frames == 0 {
		return r.whyNoFrames(info)
	}
	r.result = Result{
		Trace:    info,
		Summary:  r.summary(),
		Warnings: slices.Concat(warnings, clock.Warnings(r.clock), r.unappliedCues(), r.doubtRefresh()),
		Doubts:   slices.Clone(doubts),
	}
	if r.recorded != nil {
		r.recorded.sumUp(r.config, &r.result)
	}
	r.observer.finish(r.config, r.window.firstFrame, r.recorded, &r.result)
	return nil
}
