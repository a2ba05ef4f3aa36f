package tune_test

import (
	"fmt"
	"log"

	"github.com/aego-tools/aego/simulate"
	"github.com/aego-tools/aego/simulate/trace"
	"github.com/aego-tools/aego/simulate/tune"
)

// The lowest limits under which a frame of 150 ms loses no time.
func Example() {
	frames, err := trace.Pattern("60fps*60 150ms 60fps*60", 0, 1)
	if err != nil {
		log.Fatal(err)
	}
	recording, err := tune.Record(frames)
	if err != nil {
		log.Fatal(err)
	}
	budget := simulate.Budget{Lost: new(0.0)}
	result, err := tune.Search(simulate.Config{}, []*tune.Recording{recording}, budget, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Fits, result.Settings.Number("maxFixedSteps"), result.Settings.Number("maxFrameDelta"))
	// Output: true 9 0.15
}
