package simulate_test

import (
	"fmt"
	"log"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

func ExampleReplay() {
	frames, err := trace.Pattern("60fps*7 1s 60fps*8", 0, 1)
	if err != nil {
		log.Fatal(err)
	}
	run, err := simulate.NewRun(simulate.Config{})
	if err != nil {
		log.Fatal(err)
	}
	run.Sink = func(r *clock.Row) error {
		if r.Troubled() {
			fmt.Printf("frame %d ran %d steps and dropped %d\n", r.Frame, r.Steps, r.Dropped)
		}
		return nil
	}
	if err := simulate.Replay(frames, run); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f s lost\n", run.Result().Summary.LostTime)
	// Output:
	// frame 8 ran 4 steps and dropped 2
	// 0.933 s lost
}
