package simulate_test

import (
	"fmt"
	"log"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/clock"
	"github.com/aego-tools/aego/simulate/trace"
)

// A project file and a trace file give a result.
func Example() {
	config, err := simulate.ReadProject("../testdata/project.aego")
	if err != nil {
		log.Fatal(err)
	}
	result, err := simulate.ReplayFile("../testdata/hitch.csv", trace.Options{}, config)
	if err != nil {
		log.Fatal(err)
	}
	summary := result.Summary
	fmt.Printf("%d ticks dropped and %.3f s lost, in %s\n", summary.Dropped, summary.LostTime, summary.Losing)
	// Output: 2 ticks dropped and 0.345 s lost, in frame 4
}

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
