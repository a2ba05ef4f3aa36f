package simulate

import (
	"fmt"
	"slices"

	"github.com/aego-tools/aego/simulate/trace"
)

// A Recording is a whole trace in memory, at 8 bytes a frame, for [Tune] to replay many times.
type Recording struct {
	info     trace.Info
	warnings []string
	doubts   []trace.Doubt
	batches  []trace.Batch
}

// MaxRecorded is the most frames that a [Recording] holds. A row with an event,
// a scale or a pause counts as eight.
const MaxRecorded = 25_000_000

// controlCost is how many frames' worth of memory a control takes.
const controlCost = 7

// Record reads the rest of t. A trace that has been used gives [trace.ErrUsed].
func Record(t *trace.Trace) (*Recording, error) {
	if t == nil {
		return nil, errNoTrace
	}
	r := &Recording{info: t.Info()}
	size := 0
	for b, err := range t.Batches() {
		if err != nil {
			return nil, err
		}
		size += len(b.Walls) + controlCost*len(b.Controls)
		if size > MaxRecorded {
			return nil, fmt.Errorf("%s: tuning holds a trace in memory, and this one is over the limit of %d frames; "+
				"tune on the part with the hitches", r.info.Name, MaxRecorded)
		}
		r.batches = append(r.batches, trace.Batch{Walls: slices.Clone(b.Walls), Controls: slices.Clone(b.Controls)})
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
