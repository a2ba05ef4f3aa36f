package simulate

import (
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
	// guard, if set, may stop the run. Unlike Sink it can miss usual rows, which
	// lose nothing, set no record and keep the pace. That lets the run coast.
	guard func(*clock.Row) error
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
	// Doubts are reasons to think that the figures are not the game's.
	Doubts []trace.Doubt
	// Warnings are what else a user should know. They do not repeat the doubts.
	Warnings []string
}

// WithDoubts returns the result with more doubts after its own.
func (r Result) WithDoubts(doubts []trace.Doubt) Result {
	r.Doubts = slices.Concat(r.Doubts, doubts)
	return r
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
func (r *Run) end(info trace.Info, otherWarnings []string, doubts []trace.Doubt) error {
	if r.tally.frames == 0 {
		return r.whyNoFrames(info)
	}
	r.result = Result{
		Trace:    info,
		Summary:  r.summary(),
		Warnings: slices.Concat(otherWarnings, clock.Warnings(r.clock), r.unappliedCues(), r.doubtRefresh()),
	}
	if r.recorded != nil {
		r.recorded.sumUp(r.config, &r.result)
	}
	r.result = r.result.WithDoubts(doubts)
	r.observer.finish(r.config, r.window.firstFrame, r.recorded, &r.result)
	return nil
}
