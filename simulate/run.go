package simulate

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/aego-tools/aego/internal/tolerance"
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
	tally    tally
	observer observer

	frame        int64   // the last one read, skipped or not
	elapsed      float64 // the wall time at its end
	stepsCost    float64 // what its steps add to the next frame
	narrowMisses int64   // frames that miss a refresh by very little
	// lastRunning is the latest frame that began before its pause did.
	lastRunning int64
	isHeadless  bool
	given       float64 // the length that the trace gave the last frame that was lengthened
	window      window
	capture     *engineTrace // nil unless the trace is the engine's own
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
	if config.FreeSteps {
		config.StepCost = 0
	}
	c, err := config.Model.New(config.Settings, config.Cast)
	if err != nil {
		return nil, err
	}
	r := &Run{config: config, clock: c, timeline: newTimeline(config, c)}
	r.observer.adviser = capAdviser{
		stepCost: config.StepCost,
		lengthen: func(work float64) float64 { return untilRefresh(work, r.config.Refresh) },
	}
	r.observer.tracker.aimAt(config.TargetFPS)
	r.observer.setLimits(c.Limits(), 0)
	if len(config.Cast.Coroutines) > 0 {
		r.wakeTimes = map[int64]float64{}
	}
	return r, nil
}

// Config returns the run's configuration, with the defaults filled in: from the first row on, those of the trace too.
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

// summary needs at least one frame, and a tracker that has finished.
func (r *Run) summary() Summary {
	const minute = 60
	s := r.tally.summary()
	s.Wakes = r.clock.Wakes()
	for i := range s.Wakes {
		s.Wakes[i].Time = r.wakeTimes[s.Wakes[i].Frame]
	}
	tracker := &r.observer.tracker
	s.Spikes = tracker.spikes
	s.StutterTime = tracker.stutterTime
	s.StutterRate = 1e3 * s.StutterTime * rate(s.ratedTime())
	s.AskedTime = r.observer.asked.at(s.WallTime)
	s.TargetFPS = tracker.target.fps
	s.Episodes = tracker.groups.kept.count
	s.Shape = tracker.shape.intervals()
	s.Stalls = r.window.stalls.Count
	s.Stalling = r.window.stalls
	s.StallTime = r.window.stallTime
	s.Timed = r.elapsed > minute+tolerance.Slack
	for _, frames := range []*Frames{&s.Dropping, &s.Losing, &s.Longest, &s.Stalling} {
		frames.isTimed = s.Timed
	}
	return s
}

// end makes the result, once every batch has been fed.
func (r *Run) end(t Source) error {
	if r.tally.totals.Frames == 0 {
		return r.whyNoFrames(t.Info())
	}
	r.observer.tracker.finish()
	summary := r.summary()
	r.result = Result{
		Trace:    t.Info(),
		Summary:  summary,
		Episodes: r.observer.tracker.groups.kept.inOrder(),
		Doubts:   slices.DeleteFunc(slices.Clone(t.Doubts()), r.hasSkipped),
		Warnings: slices.Concat(t.Warnings(), r.clock.Warnings(), r.unappliedCues(summary.End), r.warnOfRefresh()),
	}
	if r.capture != nil {
		r.capture.sumUp(r.config, &r.result)
	}
	e := r.evidence()
	for i := range r.result.Episodes {
		e.complete(&r.result.Episodes[i])
	}
	r.result.Findings = findingsOf(e)
	return nil
}

// evidence gathers what the findings need, once the result has its summary and its doubts.
func (r *Run) evidence() *evidence {
	o := &r.observer
	e := &evidence{
		model:          r.config.Model,
		summary:        &r.result.Summary,
		onUnevenSteps:  r.config.OnUnevenSteps,
		limits:         o.limits,
		history:        o.history,
		overloads:      o.overloads,
		capture:        r.capture,
		isTimed:        r.result.Summary.Timed,
		totals:         o.tracker.groups.kept.totals,
		hasGivenTarget: r.config.TargetFPS > 0,
		stepCost:       r.config.StepCost,
		refresh:        r.config.Refresh,
		dropped:        r.result.Summary.Dropped,
		capWouldHarm:   o.adviser.capWouldHarm(o.limits),
	}
	if r.capture.hasCosts() {
		e.catchUpCost = r.capture.catchUpCost
		e.refresh = cmp.Or(e.refresh, r.capture.profile.Refresh)
	}
	// A machine whose scale is too high has a finding that names its own cap, and puts every
	// frame with a step into an episode, which leaves no rhythm to judge.
	if o.overloads.byScale.Machine != "" {
		return e
	}
	if o.limits.StepsSetting != "" && o.adviser.isWorthAdvising(r.result.Summary.LostTime) {
		e.advisedCap = o.adviser.lowestCap(o.limits, r.config)
	}
	// A rhythm means nothing unless every frame was read rightly, and ran steps of one length.
	if len(r.result.Doubts) == 0 && o.history.hasOneStep(r.tally.first.frame) {
		e.rhythm, e.tally = o.tracker.rhythm.verdict()
	}
	return e
}
