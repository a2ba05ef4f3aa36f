// Package simulate replays a trace through a clock and sums up what happened.
//
// A replay is a stream: trace, clock, row, sinks. Nothing holds all frames, so a
// trace may be of any length. [Replay] reads a trace once and drives any number
// of [Run] values from it.
package simulate

import "github.com/aego-tools/aego/simulate/trace"

// Replay feeds every frame of t to each run, and then ends the runs. It stops at
// the first error of the trace, a run or a run's sink. Either way the trace and
// the runs are used up, and the trace reads no more.
func Replay(t *trace.Trace, runs ...*Run) error {
	if err := checkReplay(t, runs); err != nil {
		return err
	}
	for batch, err := range t.Batches() {
		if err != nil {
			return err
		}
		for _, run := range runs {
			if err := run.feed(t.Info(), batch); err != nil {
				return err
			}
		}
	}
	for _, run := range runs {
		if err := run.end(t.Info(), t.Warnings(), t.Doubts()); err != nil {
			return err
		}
	}
	return nil
}
