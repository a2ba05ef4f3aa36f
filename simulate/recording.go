package simulate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/advice"
	"github.com/aego-tools/aego/simulate/internal/episode"
	"github.com/aego-tools/aego/simulate/internal/measured"
	"github.com/aego-tools/aego/simulate/internal/timed"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Recording is a whole trace in memory, at 8 bytes a frame, for [Tune] to replay many times.
type Recording struct {
	info     trace.Info
	warnings []string
	doubts   []trace.Doubt
	batches  []trace.Batch
	size     int // as MaxRecorded counts
}

// MaxRecorded is the most frames that a [Recording] holds, or that those of [RecordAfter]
// hold together. A row with an event, a scale or a pause counts as eight.
const MaxRecorded = 25_000_000

// controlCost is how many frames' worth of memory a control takes.
const controlCost = 7

// Record reads the rest of t. A trace that has been used gives [trace.ErrUsed].
func Record(t *trace.Trace) (*Recording, error) { return RecordAfter(nil, t) }

// RecordAfter is [Record] for one of several traces, which bounds the memory of them all.
func RecordAfter(earlier []*Recording, t *trace.Trace) (*Recording, error) {
	if t == nil {
		return nil, errNoTrace
	}
	r := &Recording{info: t.Info()}
	room := MaxRecorded
	for _, other := range earlier {
		if other != nil {
			room -= other.size
		}
	}
	for b, err := range t.Batches() {
		if err != nil {
			return nil, err
		}
		r.size += len(b.Walls) + controlCost*len(b.Controls)
		if r.size > room {
			return nil, fmt.Errorf("%s: tuning holds its traces in memory, and with this one they are over the limit of %d frames; "+
				"tune on fewer, or on a file of just the part with the hitches", r.info.Name, MaxRecorded)
		}
		r.batches = append(r.batches, trace.Batch{Walls: slices.Clone(b.Walls), Controls: slices.Clone(b.Controls), Profile: b.Profile})
	}
	r.warnings = t.Warnings()
	r.doubts = t.Doubts()
	return r, nil
}

// replay feeds every frame to the run, and ends it.
func (r *Recording) replay(run *Run) error {
	for i := range r.batches {
		if err := run.feed(r.info, &r.batches[i]); err != nil {
			return err
		}
	}
	return run.end(r.info, r.warnings, r.doubts)
}

// measuredCosts returns nil unless the trace timed its steps.
func (r *Recording) measuredCosts() *measured.Costs {
	if p := r.batches[0].Profile; p != nil {
		return measured.CostsOf(p, r.batches[0].Walls)
	}
	return nil
}

// costed returns config with the trace's own measured cost, unless it gives another.
func (r *Recording) costed(config Config) Config {
	config.MeasuredCost = config.MeasuredCost || config.StepCost == 0 && r.measuredCosts() != nil
	return config
}

// stepCost returns what a step costs in the frames from first to last.
func (r *Recording) stepCost(config Config, first, last int64) float64 {
	if costs := r.measuredCosts(); costs != nil && config.StepCost == 0 {
		return costs.Median(first-1, last-1)
	}
	return config.StepCost
}

// runWithFreeSteps returns a run in which steps add nothing to a frame, be their cost given or measured.
func (r *Recording) runWithFreeSteps(config Config) (*Run, error) {
	config = r.costed(config)
	isMeasured := config.MeasuredCost
	config.StepCost = 0
	run, err := NewRun(config)
	if err != nil {
		return nil, err
	}
	run.hasFreeSteps = isMeasured
	return run, nil
}

// ownFrames describes the frames of a trace as they are without a step cost.
type ownFrames struct {
	summary               Summary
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

// ownFrames replays the trace without its step cost. Frames past longestDelta share a group.
func (r *Recording) ownFrames(config Config, longestDelta float64) (ownFrames, error) {
	floor := timed.FloorOf(config.Cues, r.costed(config).hasCost(), r.hasControls())
	var own ownFrames
	if config.Refresh == 0 {
		own.addedPerStep = config.StepCost
	}
	run, err := r.runWithFreeSteps(config)
	if err != nil {
		return ownFrames{}, err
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
		own.highestPace = max(own.highestPace, row.Pace)
		lowest := floor.At(row)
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
	if err := r.replay(run); err != nil {
		return ownFrames{}, err
	}
	summary := run.Result().Summary
	own.summary = summary
	own.frames = float64(summary.Frames)
	own.wall = summary.WallTime
	own.longest = summary.MaxDt
	own.meanPace = paces / max(running, 1)
	for _, g := range byKey {
		own.groups = append(own.groups, *g)
	}
	return own, nil
}

// hasControls reports whether the trace itself pauses, scales or has events.
func (r *Recording) hasControls() bool {
	return slices.ContainsFunc(r.batches, func(b trace.Batch) bool { return len(b.Controls) > 0 })
}

// loadOf describes the running frames from first to last under those limits: their heaviest
// stretch that could keep full speed if steps were free, or failing that their mean.
func (r *Recording) loadOf(config Config, limits clock.Limits, first, last int64) (*advice.Load, error) {
	load := &advice.Load{Model: config.Model, Limits: limits, StepCost: r.stepCost(config, first, last), Refresh: config.Refresh}
	config.Refresh = 0
	run, err := r.runWithFreeSteps(config)
	if err != nil {
		return nil, err
	}
	var frames, work, pace float64
	var heaviest episode.Sustained
	run.Sink = func(row *clock.Row) error {
		if row.Pace == 0 || row.Frame < first || row.Frame > last {
			return nil
		}
		own := row.WallDt
		if rec := run.recorded; run.hasFreeSteps { // a wait for the display is time that steps could have
			own = rec.costs.Work(rec.index, rec.walls[rec.index])
		}
		frames++
		work += own
		pace += row.Pace
		if row.WallDt <= longestAtFullSpeed(limits, row.Pace) {
			heaviest.Add(own)
		}
		return nil
	}
	err = r.replay(run)
	if run.hasFreeSteps && run.recorded != nil {
		load.Refresh = cmp.Or(load.Refresh, run.recorded.profile.Refresh)
	}
	load.OwnWork = cmp.Or(heaviest.Most, work/max(frames, 1))
	load.Pace = pace / max(frames, 1)
	return load, err
}

// These margins keep the bounds below the truth, whatever the clock rounds away.
const (
	stepsMargin   = 1e-6
	secondsMargin = 2e-6 // for each frame
)

// leastStepsCost returns the least that steps add to the wall time, if no more than
// so much is lost. The rest must be simulated, and so must the time that this adds.
func (own *ownFrames) leastStepsCost(lost float64, c candidate) float64 {
	var owed, running float64
	lowestPace := math.Inf(1)
	for _, g := range own.groups {
		owed += float64(g.wall*g.pace) - float64(g.frames*secondsMargin)
		running += g.frames
		lowestPace = min(lowestPace, g.pace)
	}
	if running < own.frames { // the cost may fall in a pause
		lowestPace = 0
	}
	// A fraction of a step is left at the end, and the last frame's steps lengthen no frame.
	steps := max(float64((owed-lost)*c.hz)-1-c.steps, 0)
	spare := 1 - float64(own.addedPerStep*c.hz*lowestPace)
	if spare <= 0 {
		spare = 1
	}
	return steps * own.addedPerStep / spare
}

// mustBreak reports whether c breaks the budget whatever the accumulator holds. A
// step cost only lengthens frames, so the bounds hold with one too.
func (own *ownFrames) mustBreak(budget Budget, c candidate) bool {
	if budget.MinFPS != nil && own.wall+own.leastStepsCost(*budget.Lost, c) > budget.longestWall(own.frames) {
		return true
	}
	var leastDropped, leastLost float64
	for _, g := range own.groups {
		owed := math.Floor(float64(min(g.shortest, c.delta)*g.pace*c.hz) - stepsMargin)
		leastDropped += float64(g.frames * max(owed-c.steps, 0))
		// A frame simulates at most its clamped length, and at most its steps and a fraction.
		kept := min(c.delta*g.pace, (c.steps+1)/c.hz)
		leastLost += max(float64(g.wall*g.pace)-float64(g.frames*(kept+secondsMargin)), 0)
	}
	return budget.isBrokenBy(int64(leastDropped), leastLost)
}
