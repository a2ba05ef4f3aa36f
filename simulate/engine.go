package simulate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// An engineTrace is what the engine's own trace adds to a run. Frame n is at index n-1 of each slice.
type engineTrace struct {
	profile *trace.Profile
	walls   []float64
	// costs is nil if no step was timed, or if Config.StepCost overrides them.
	costs *measuredCosts
	// starts holds the accumulator for each frame that does not follow a replayed one.
	starts     map[int64]float64
	isCompared bool // the clock is the engine's and got the frames' lengths, so its steps should be the recorded ones

	index      int       // of the current frame
	lastFrame  int64     // the last that was replayed
	lastSteps  int64     // the steps that it made due
	stepShares []float64 // the replayed steps' time over the recorded steps'

	compared, matched, timedSteps int64
	stepTime                      float64
	// catchUpCost is the most that a step cost in a frame that would have run dropped ticks.
	catchUpCost float64
	// firstFalseLoss is the first row that lost time although the engine ran fewer steps, and was not
	// at its cap; nil if none did.
	firstFalseLoss *clock.Row
	maxSteps       int64 // the most that a frame was recorded to run
}

// hasCosts reports whether the cost of steps is measured. The receiver may be nil.
func (e *engineTrace) hasCosts() bool { return e != nil && e.costs != nil }

const nothingMeasured = "--step-cost measured needs the engine's own trace, with the zones of its fixed steps; " +
	"record one with `aego run --trace`, or give a step's cost, such as --step-cost 2ms"

// takeProfile prepares the run for the batch that holds a profile's frames.
func (r *Run) takeProfile(info trace.Info, b *trace.Batch) error {
	e := &engineTrace{
		profile:    b.Profile,
		walls:      slices.Clone(b.Walls),
		stepShares: slices.Repeat([]float64{1}, len(b.Walls)),
		isCompared: r.config.Model.Name == clock.Default().Name && !info.Headless,
	}
	for _, f := range b.Profile.Frames {
		e.maxSteps = max(e.maxSteps, f.NextSteps)
	}
	if r.config.StepCost == 0 {
		e.costs = measureCosts(b.Profile, e.walls)
	}
	if e.costs != nil {
		r.observer.adviser.lengthen = r.lengthenForAdvice
	}
	r.capture = e
	if !e.isCompared {
		return nil
	}
	return e.fitStarts(r.config, info, b)
}

// fitStarts replays the frames as they were recorded, to learn the game time that each gave the accumulator.
func (e *engineTrace) fitStarts(config Config, info trace.Info, b *trace.Batch) error {
	config.StepCost = 0
	config.MeasuredCost = false
	config.Refresh = 0
	firstPass, err := NewRun(config)
	if err != nil {
		return err
	}
	sequences := map[int64][]stepSample{} // of consecutive frames, by the first of each
	var first, last int64
	firstPass.Sink = func(row *clock.Row) error {
		if !e.follows(row.Frame, last) {
			first = row.Frame
		}
		last = row.Frame
		sequences[first] = append(sequences[first], stepSample{gameDt: row.GameDt, steps: e.profile.Frames[row.Frame-1].NextSteps})
		return nil
	}
	err = firstPass.feed(info, &trace.Batch{Walls: b.Walls, Controls: b.Controls})
	e.starts = map[int64]float64{}
	for frame, samples := range sequences {
		e.starts[frame] = bestStart(samples, firstPass.Limits())
	}
	return err
}

// follows reports whether a frame came right after another in the engine too.
func (e *engineTrace) follows(frame, last int64) bool {
	return last > 0 && frame == last+1 && e.engineFrame(frame) == e.engineFrame(last)+1
}

func (e *engineTrace) engineFrame(frame int64) int64 { return e.profile.Frames[frame-1].Number }

// begin moves to a frame, and sets the clock's accumulator if the frame before was not replayed.
func (e *engineTrace) begin(frame int64, c clock.Clock) {
	e.index = int(frame - 1)
	if start, ok := e.starts[frame]; ok {
		c.SetAccumulator(start)
	}
	if !e.follows(frame, e.lastFrame) { // its steps were made due by a frame that was not replayed
		e.lastSteps = e.profile.Frames[e.index].Steps
	}
}

// measuredLength returns how long the current frame lasts under a configuration.
func (e *engineTrace) measuredLength(config *Config) frameLength {
	i := e.index
	base := e.costs.length(i, 0, config.Refresh)
	length := frameLength{base: base, idle: base - e.costs.work(i)}
	switch {
	case !config.MeasuredCost:
		length.wall = untilRefresh(e.walls[i], config.Refresh)
	case config.FreeSteps:
		length.wall = base
	default:
		stepTime := e.costs.stepTime(i, e.lastSteps)
		if asRecorded := e.profile.Frames[i].StepTime; asRecorded > 0 {
			e.stepShares[i] = stepTime / asRecorded
		}
		length.wall = e.costs.length(i, stepTime, config.Refresh)
	}
	return length
}

// lengthenForAdvice returns the longest that the current frame lasts with steps of
// that much time, so that advice holds whether or not a replay measures their cost.
func (r *Run) lengthenForAdvice(stepTime float64) float64 {
	e := r.capture
	refresh := r.config.Refresh
	return max(e.costs.length(e.index, stepTime, refresh), untilRefresh(e.walls[e.index], refresh))
}

// end fills in a row's recorded figures, and compares its steps with the engine's.
func (e *engineTrace) end(row *clock.Row) {
	f := &e.profile.Frames[e.index]
	row.EngineFrame = f.Number
	row.RecordedSteps = f.NextSteps
	e.lastFrame = row.Frame
	e.lastSteps = row.Steps
	if f.Steps > 0 && f.StepTime > 0 {
		e.timedSteps += f.Steps
		e.stepTime += f.StepTime
	}
	if e.isCompared && f.NextSteps >= 0 {
		e.compared++
		if f.NextSteps == row.Steps {
			e.matched++
		} else if row.Lost > 0 && f.NextSteps < min(row.Steps, e.maxSteps) && e.firstFalseLoss == nil {
			e.firstFalseLoss = new(*row)
		}
	}
	if row.Dropped > 0 && e.costs != nil {
		e.catchUpCost = max(e.catchUpCost, e.costs.median(row.Frame+1, row.Frame+1))
	}
}

func (e *engineTrace) causeOf(frame int64, blamesSteps bool) *Cause {
	return causeOfZones(zonedFrame{
		profile:     e.profile,
		walls:       e.walls,
		index:       int(frame - 1),
		stepShare:   e.stepShares[frame-1],
		blamesSteps: blamesSteps && e.costs != nil,
	})
}

// sumUp adds to a result what only the engine's trace can tell.
func (e *engineTrace) sumUp(config Config, result *Result) {
	s := &result.Summary
	s.StepsCompared = e.compared
	s.StepsMatched = e.matched
	if e.timedSteps > 0 {
		s.StepCost = e.stepTime / float64(e.timedSteps)
	}
	if config.StepCost > 0 && e.timedSteps > 0 {
		result.Warnings = append(result.Warnings, "the frames of the engine's trace hold their steps already, so --step-cost adds its cost "+
			"on top of theirs; --step-cost measured puts the replayed steps in place of the recorded ones")
	} else if warning := e.describeMismatch(config); warning != "" {
		result.Warnings = append(result.Warnings, warning)
	}
}

// describeMismatch is empty unless the replay differs from the recording, and was not meant to.
func (e *engineTrace) describeMismatch(config Config) string {
	const nearlyAll = 0.95
	isWhatIf := slices.ContainsFunc(config.Settings.Entries, func(entry *schema.Entry) bool { return entry.Overridden })
	isMatched := float64(e.matched) >= nearlyAll*float64(e.compared)
	loss := e.firstFalseLoss
	switch {
	case isWhatIf && config.MeasuredCost, isMatched && (loss == nil || isWhatIf):
		return ""
	case isMatched:
		return fmt.Sprintf("frame %d loses time in the replay, with %s where the engine recorded %d, so the game had other settings or "+
			"another time scale there; give those, with --set or --at", loss.Frame, words.Plural(loss.Steps, "step"), loss.RecordedSteps)
	}
	warning := fmt.Sprintf("%d of %s ran other steps than the engine recorded, so the trace was recorded under other settings or another time scale",
		e.compared-e.matched, words.Plural(e.compared, "frame"))
	if e.costs != nil && !config.MeasuredCost {
		warning += "; give those, or add --step-cost measured to see what these settings would do to the frames"
	}
	return warning
}
