// Package simulate replays a trace through a clock and sums up what happened.
//
// A replay is a stream: trace, clock, row, sinks. Nothing holds all frames, so a
// trace may be of any length. [Replay] reads a trace once and drives any number
// of [Run] values from it.
package simulate

import (
	"errors"
	"io"

	"github.com/aego-tools/aego/simulate/trace"
)

// Replay feeds every frame of t to each run, and then ends the runs. It stops at
// the first error of the trace, a run or a run's sink.
func Replay(t *trace.Trace, runs ...*Run) error {
	if err := checkReplay(t, runs); err != nil {
		return err
	}
	// Reading costs about as much as replaying, so it runs ahead on its own core.
	type result struct {
		batch *trace.Batch
		err   error
	}
	const inFlight = 4
	filled, empty := make(chan result, inFlight), make(chan *trace.Batch, inFlight)
	defer close(empty)
	for range inFlight {
		empty <- &trace.Batch{}
	}
	go func() {
		for batch := range empty {
			err := t.Read(batch)
			if filled <- (result{batch, err}); err != nil {
				return
			}
		}
	}()
	for {
		next := <-filled
		if next.err != nil && !errors.Is(next.err, io.EOF) {
			return next.err
		}
		for _, run := range runs {
			err := run.feed(t.Info(), next.batch)
			if err == nil && next.err != nil {
				err = run.end(t.Info(), t.Warnings())
			}
			if err != nil {
				return err
			}
		}
		if next.err != nil {
			return nil
		}
		empty <- next.batch
	}
}
