package simulate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/internal/words"
	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/internal/cause"
	"github.com/aego-tools/aego/simulate/internal/measured"
	"github.com/aego-tools/aego/simulate/trace"
)

// A recorded is what the engine's own trace adds to a run. Frame n is at index n-1 of each slice.
type recorded struct {
	profile *trace.Profile
	walls   []float64
	// costs is nil if no step was timed, or if Config.StepCost overrules them.
	costs *measured.Costs
	// starts holds the accumulator for each frame that does not follow a replayed one.
	starts     map[int64]float64
	isCompared bool // the clock is the engine's, so its steps should be the recorded ones

	index      int       // of the current frame
	lastFrame  int64     // that was replayed
	lastSteps  int64     // that it brought due
	stepShares []float64 // the replayed steps' time over the recorded steps'

	compared, matched, timedSteps int64
	stepTime                      float64
	// catchUpCost is the most that a step cost in a frame that would have run dropped ticks.
	catchUpCost float64
	// firstFalseLoss is the first row that lost time although the engine ran fewer steps, and was not
	// at its cap; nil if none did.
	firstFalseLoss *clock.Row
	mostSteps      int64 // that a frame was recorded to run
}

const nothingMeasured = "--step-cost measured needs the engine's own trace, with the zones of its fixed steps; " +
	"record one with `aego run --trace`, or give a step's cost, such as --step-cost 2ms"

// takeProfile prepares the run for the batch that holds a profile's frames.
func (r *Run) takeProfile(info trace.Info, b *trace.Batch) error {
	rec := &recorded{
		profile:    b.Profile,
		walls:      slices.Clone(b.Walls),
		stepShares: slices.Repeat([]float64{1}, len(b.Walls)),
		isCompared: r.config.Model.Name == clock.Default().Name,
	}
	for _, f := range b.Profile.Frames {
		rec.mostSteps = max(rec.mostSteps, f.NextSteps)
	}
	if r.config.StepCost == 0 {
		rec.costs = measured.CostsOf(b.Profile, rec.walls)
	}
	if rec.costs != nil {
		r.observer.demand.Lengthen = r.lengthenForAdvice
	}
	r.recorded = rec
	if !rec.isCompared {
		return nil
	}
	return rec.fitStarts(r.config, info, b)
}

// fitStarts replays the frames as they were recorded, to learn the game time that each gave the accumulator.
func (rec *recorded) fitStarts(config Config, info trace.Info, b *trace.Batch) error {
	config.StepCost = 0
	config.MeasuredCost = false
	config.Refresh = 0
	rehearsal, err := NewRun(config)
	if err != nil {
		return err
	}
	stretches := map[int64][]measured.Sample{} // by first frame
	var first, last int64
	rehearsal.Sink = func(row *clock.Row) error {
		if !rec.follows(row.Frame, last) {
			first = row.Frame
		}
		last = row.Frame
		stretches[first] = append(stretches[first], measured.Sample{GameDt: row.GameDt, Steps: rec.profile.Frames[row.Frame-1].NextSteps})
		return nil
	}
	err = rehearsal.feed(info, &trace.Batch{Walls: b.Walls, Controls: b.Controls})
	rec.starts = map[int64]float64{}
	for frame, samples := range stretches {
		rec.starts[frame] = measured.BestStart(samples, rehearsal.Limits())
	}
	return err
}

// follows reports whether a frame came right after another in the engine too.
func (rec *recorded) follows(frame, last int64) bool {
	return last > 0 && frame == last+1 && rec.engineFrame(frame) == rec.engineFrame(last)+1
}

func (rec *recorded) engineFrame(frame int64) int64 { return rec.profile.Frames[frame-1].Number }

// begin sets the clock for a frame.
func (rec *recorded) begin(frame int64, c clock.Clock) {
	rec.index = int(frame - 1)
	if start, ok := rec.starts[frame]; ok {
		clock.SetAccumulator(c, start)
	}
	if !rec.follows(frame, rec.lastFrame) { // its steps came of a frame that was not replayed
		rec.lastSteps = rec.profile.Frames[rec.index].Steps
	}
}

// measuredLengths returns how long the current frame lasts, and how long it would without its steps.
func (r *Run) measuredLengths(given float64) (wall, own float64) {
	rec := r.recorded
	own = rec.costs.Length(rec.index, given, 0, r.config.Refresh)
	switch {
	case r.hasFreeSteps:
		return own, own
	case !r.config.MeasuredCost:
		return r.config.untilRefresh(given), own
	}
	stepTime := rec.costs.StepTime(rec.index, rec.lastSteps)
	if asRecorded := rec.profile.Frames[rec.index].StepTime; asRecorded > 0 {
		rec.stepShares[rec.index] = stepTime / asRecorded
	}
	return rec.costs.Length(rec.index, given, stepTime, r.config.Refresh), own
}

// lengthenForAdvice returns the longest that the current frame lasts with steps of
// that much time, so that advice holds whether or not a replay measures their cost.
func (r *Run) lengthenForAdvice(stepTime float64) float64 {
	rec := r.recorded
	given := rec.walls[rec.index]
	return max(rec.costs.Length(rec.index, given, stepTime, r.config.Refresh), r.config.untilRefresh(given))
}

// end gives a row what the trace knows of it.
func (rec *recorded) end(row *clock.Row) {
	f := &rec.profile.Frames[rec.index]
	row.EngineFrame = f.Number
	row.RecordedSteps = f.NextSteps
	rec.lastFrame = row.Frame
	rec.lastSteps = row.Steps
	if f.Steps > 0 && f.StepTime > 0 {
		rec.timedSteps += f.Steps
		rec.stepTime += f.StepTime
	}
	if rec.isCompared && f.NextSteps >= 0 {
		rec.compared++
		if f.NextSteps == row.Steps {
			rec.matched++
		} else if row.Lost > 0 && f.NextSteps < min(row.Steps, rec.mostSteps) && rec.firstFalseLoss == nil {
			rec.firstFalseLoss = new(*row)
		}
	}
	if row.Dropped > 0 && rec.costs != nil {
		rec.catchUpCost = max(rec.catchUpCost, rec.costIn(row.Frame+1, row.Frame+1))
	}
}

// costIn returns what a step cost in the frames from first to last.
func (rec *recorded) costIn(first, last int64) float64 { return rec.costs.Median(first-1, last-1) }

func (rec *recorded) causeOf(frame int64, blamesSteps bool) *cause.Cause {
	return cause.OfZones(cause.Frame{
		Profile:     rec.profile,
		Walls:       rec.walls,
		Index:       int(frame - 1),
		StepShare:   rec.stepShares[frame-1],
		BlamesSteps: blamesSteps && rec.costs != nil,
	})
}

// sumUp adds to a result what only the engine's trace can tell.
func (rec *recorded) sumUp(config Config, result *Result) {
	s := &result.Summary
	s.StepsCompared = rec.compared
	s.StepsMatched = rec.matched
	if rec.timedSteps > 0 {
		s.StepCost = rec.stepTime / float64(rec.timedSteps)
	}
	if config.StepCost > 0 && rec.timedSteps > 0 {
		result.Warnings = append(result.Warnings, "the frames of the engine's trace hold their steps already, so --step-cost adds its cost "+
			"on top of theirs; --step-cost measured puts the replayed steps in place of the recorded ones")
	} else if warning := rec.describeMismatch(config); warning != "" {
		result.Warnings = append(result.Warnings, warning)
	}
}

// describeMismatch is empty unless the replay differs from the recording, and was not meant to.
func (rec *recorded) describeMismatch(config Config) string {
	const nearlyAll = 0.95
	isWhatIf := slices.ContainsFunc(config.Settings.Entries, func(e *schema.Entry) bool { return e.Overridden })
	isMatched := float64(rec.matched) >= nearlyAll*float64(rec.compared)
	loss := rec.firstFalseLoss
	switch {
	case isWhatIf && config.MeasuredCost, isMatched && (loss == nil || isWhatIf):
		return ""
	case isMatched:
		return fmt.Sprintf("frame %d loses time in the replay, with %s where the engine recorded %d, so the game had other settings or "+
			"another time scale there; give those, with --set or --at", loss.Frame, words.Plural(loss.Steps, "step"), loss.RecordedSteps)
	}
	warning := fmt.Sprintf("%d of %s ran other steps than the engine recorded, so the trace was recorded under other settings or another time scale",
		rec.compared-rec.matched, words.Plural(rec.compared, "frame"))
	if rec.costs != nil && !config.MeasuredCost {
		warning += "; give those, or add --step-cost measured to see what these settings would do to the frames"
	}
	return warning
}
