package tune

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
)

// A Recording is a whole trace in memory, at 8 bytes a frame, for [Search] to replay many times.
// It is a [simulate.Source].
type Recording struct {
	info     trace.Info
	warnings []string
	doubts   []trace.Doubt
	batches  []trace.Batch
	size     int // as MaxRecorded counts
}

// MaxRecorded is the most frames that the recordings of one search hold together.
// A row with an event, a scale or a pause counts as eight.
const MaxRecorded = 25_000_000

// controlCost is how many frames' worth of memory a control takes.
const controlCost = 7

// Record reads the rest of t. The earlier recordings of the same search count towards
// [MaxRecorded]. A trace that has been used gives [trace.ErrUsed].
func Record(t *trace.Trace, earlier ...*Recording) (*Recording, error) {
	if t == nil {
		return nil, errors.New("the trace is nil; make one with trace.Open or trace.Pattern")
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

// Info describes the trace.
func (r *Recording) Info() trace.Info { return r.info }

// Warnings returns those of the trace.
func (r *Recording) Warnings() []string { return r.warnings }

// Doubts returns those of the trace.
func (r *Recording) Doubts() []trace.Doubt { return r.doubts }

// Batches yields the frames from the start, each time that it is called. They must not be changed.
func (r *Recording) Batches() iter.Seq2[*trace.Batch, error] {
	return func(yield func(*trace.Batch, error) bool) {
		for i := range r.batches {
			if !yield(&r.batches[i], nil) {
				return
			}
		}
	}
}

// withOwnCost returns config with the trace's own measured cost and refresh rate, unless it gives others.
func (r *Recording) withOwnCost(config simulate.Config) simulate.Config {
	config.MeasuredCost = config.MeasuredCost || config.StepCost == 0 && simulate.CanMeasureCost(r.batches[0].Profile)
	return config.For(r.info)
}

// hasControls reports whether the trace itself pauses, scales or has events.
func (r *Recording) hasControls() bool {
	return slices.ContainsFunc(r.batches, func(b trace.Batch) bool { return len(b.Controls) > 0 })
}
