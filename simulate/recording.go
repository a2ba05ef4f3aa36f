package simulate

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/aego-tools/aego/simulate/trace"
)

// A Recording is a whole trace in memory, at 8 bytes a frame, for [Tune] to replay many times.
type Recording struct {
	info     trace.Info
	warnings []string
	batches  []trace.Batch
}

// MaxRecorded is the most frames that a [Recording] holds. A row with an event,
// a scale or a pause counts as eight.
const MaxRecorded = 25_000_000

// Record reads the rest of t.
func Record(t *trace.Trace) (*Recording, error) {
	r := &Recording{info: t.Info()}
	var b trace.Batch
	for size := 0; ; {
		switch err := t.Read(&b); {
		case errors.Is(err, io.EOF):
			r.warnings = t.Warnings()
			return r, nil
		case err != nil:
			return nil, err
		}
		if size += len(b.Walls) + 7*len(b.Controls); size > MaxRecorded {
			return nil, fmt.Errorf("%s: tuning holds a trace in memory, and this one is over the limit of %d frames; tune on the part with the hitches", r.info.Name, MaxRecorded)
		}
		r.batches = append(r.batches, trace.Batch{Walls: slices.Clone(b.Walls), Controls: slices.Clone(b.Controls)})
	}
}

func (r *Recording) replay(run *Run) error {
	for i := range r.batches {
		if err := run.feed(r.info, &r.batches[i]); err != nil {
			return err
		}
	}
	return run.end(r.info, r.warnings)
}
