package simulate

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/aego-tools/aego/schema"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Config says how to replay. The zero value is the Aego clock with its defaults.
type Config struct {
	Model    *clock.Model
	Settings *schema.Values // from [schema.ModelValues]
	Cast     clock.Cast
	// Cues apply in this order within a frame, after the trace's own events.
	Cues []clock.Cue
	// Skip leaves out the frames that start before this wall time, in seconds.
	Skip float64
	// StepCost is how many seconds each fixed step adds to the next frame.
	StepCost float64
}

// A Run is one replay of one trace.
type Run struct {
	// Sink, if set, gets each row as it is made. The row is valid only during the call.
	Sink func(*clock.Row) error

	config   Config
	clock    clock.Clock
	timeline timeline
	tally    tally
	watch    watch
	frame    int64   // the last one read, skipped or not
	elapsed  float64 // the wall time at its end
	debt     float64 // what its steps add to the next frame
	costed   []float64
	progress atomic.Int64
	result   Result
}

// A Result is what a run came to.
type Result struct {
	Trace    trace.Info
	Summary  Summary
	Findings []Finding
	Warnings []string
}

// NewRun prepares a replay. It fails if the model refuses the settings or the cast.
func NewRun(config Config) (*Run, error) {
	if config.Model == nil {
		config.Model = clock.Default()
	}
	if config.Settings == nil {
		config.Settings = schema.ModelValues(config.Model.Name, nil)
	}
	c, err := config.Model.New(config.Settings, config.Cast)
	if err != nil {
		return nil, err
	}
	return &Run{config: config, clock: c, timeline: newTimeline(config, c), watch: newWatch(c.Limits())}, nil
}

// Config returns the run's configuration, with the defaults filled in.
func (r *Run) Config() Config { return r.config }

// Limits returns the clock's step and what bounds a frame.
func (r *Run) Limits() clock.Limits { return r.clock.Limits() }

// Columns describes the Extra of the run's rows.
func (r *Run) Columns() []clock.Column { return r.clock.Columns() }

// Progress returns about how many frames have been read. It may be called during [Replay].
func (r *Run) Progress() int64 { return r.progress.Load() }

// Result returns what the run came to, once [Replay] has succeeded.
func (r *Run) Result() Result { return r.result }

func (r *Run) feed(info trace.Info, b *trace.Batch) error {
	walls, done := b.Walls, 0
	for _, control := range b.Controls {
		if err := r.advance(walls[done:control.Index]); err != nil {
			return err
		}
		done = control.Index
		if err := r.timeline.control(control, r.skipping()); err != nil {
			return &trace.Error{Name: info.Name, Line: control.Line, Message: fmt.Sprintf("at frame %d, %v", r.frame+1, err)}
		}
	}
	err := r.advance(walls[done:])
	r.progress.Store(r.frame)
	return err
}

// timeSlack lets a frame start "at" a time that the sum of its predecessors misses by rounding.
const timeSlack = 1e-9

func (r *Run) skipping() bool { return r.elapsed+timeSlack < r.config.Skip }

// advance runs frames between which the trace has no event.
func (r *Run) advance(walls []float64) error {
	for ; len(walls) > 0 && r.skipping(); walls = walls[1:] {
		r.frame++
		r.timeline.cue(r.frame, r.elapsed, true)
		r.elapsed += walls[0]
	}
	if r.config.StepCost > 0 { // the cost is added in place, and other runs share the batch
		r.costed = append(r.costed[:0], walls...)
		walls = r.costed
	}
	for i, wall := range walls {
		if r.frame++; r.timeline.isDue(r.frame, r.elapsed) {
			r.timeline.cue(r.frame, r.elapsed, false)
		}
		if r.debt > 0 {
			wall = min(wall+r.debt, clock.MaxDuration)
			walls[i] = wall
		}
		r.elapsed += wall
		row := r.clock.Advance(r.frame, wall)
		r.tally.add(row)
		r.watch.add(row, r.debt)
		r.debt = float64(float64(row.Steps) * r.config.StepCost)
		if r.Sink != nil {
			row.Events, r.timeline.applied = r.timeline.applied, r.timeline.applied[:0]
			if err := r.Sink(row); err != nil {
				return err
			}
		}
	}
	if len(walls) > 0 {
		r.timeline.applied = r.timeline.applied[:0]
	}
	r.tally.addWalls(walls)
	return nil
}

func (r *Run) end(info trace.Info, warnings []string) error {
	if r.tally.frames == 0 {
		return fmt.Errorf("--skip leaves no frames: %s is only %.4g s long", info.Name, r.elapsed)
	}
	r.result = Result{Trace: info, Summary: r.tally.summary(), Warnings: slices.Clone(warnings)}
	r.watch.limits = r.clock.Limits() // an event may have changed the mode
	r.result.Summary.Wakes, r.result.Findings = clock.Wakes(r.clock), r.watch.findings(r.config)
	for _, cue := range r.timeline.pending() {
		r.result.Warnings = append(r.result.Warnings,
			fmt.Sprintf("the event %q is past the end of the trace (frame %d, %.4g s), and was not applied", cue.Text, r.frame, r.elapsed))
	}
	return nil
}
